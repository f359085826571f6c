// Package vet has analyzers for Terraform Plugin SDKv2 providers. They compare
// the attribute names and types in a provider's code with its schemas, and
// convert calls on d to tfvalue. None runs the provider's code.
//
// A driver such as go vet, gopls or golangci-lint shows an analyzer one package
// at a time, without its importers, so there they say nothing of an exported
// helper that only other packages could prove wrong. The commands tfvalue-vet
// and tfvalue-fix bring all the packages together.
//
// The comment //tfvalue:ignore silences the findings on its line or, if it
// stands alone, on the next.
package vet

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/tfvalue/tfvalue/vet/internal/pass"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

var (
	// SchemaKey reports a path that is not in the schema.
	SchemaKey = newCheck(survey.Key, "report keys that are not in the schema")

	// SchemaType reports an assertion, a type argument or a written value whose
	// type the attribute cannot have.
	SchemaType = newCheck(survey.Type, "report types that an attribute cannot have")

	// LostZero reports a GetOk that keeps a configured false or 0 from the API.
	LostZero = newCheck(survey.Zero, "report a false or 0 that GetOk keeps from being sent")

	// LostRemoval reports a Ptr under a test for change, which gives nil for an
	// attribute that was removed.
	LostRemoval = newCheck(survey.Removal, "report a removed attribute that is never sent")

	// Unread reports an attribute that can be configured and that no code reads.
	Unread = newCheck(survey.Unread, "report a configurable attribute that no code of its resource reads")

	// Nullable reports code that keeps an Extension from working.
	Nullable = newCheck(survey.Nullable, "report Nullable paths that are tested, written or served without tfvalue")
)

// Analyzers returns the checks of tfvalue-vet. They do not include [Fix].
func Analyzers() []*analysis.Analyzer {
	return []*analysis.Analyzer{SchemaKey, SchemaType, LostZero, LostRemoval, Unread, Nullable}
}

const manual = "https://github.com/tfvalue/tfvalue/blob/main/docs/vet.md"

func newCheck(name, doc string) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     name,
		Doc:      doc,
		URL:      manual + "#" + name,
		Requires: []*analysis.Analyzer{pass.Analyzer},
		Run: func(p *analysis.Pass) (any, error) {
			for _, finding := range p.ResultOf[pass.Analyzer].(*pass.Result).Survey.Findings() {
				if finding.Check == name {
					report(p, finding)
				}
			}
			return nil, nil
		},
	}
}

// report places a finding in this package. One about another package's code
// goes to what makes it wrong, if that is here: the resource, or the server.
func report(p *analysis.Pass, f survey.Finding) {
	files := tokenFiles(p)
	if pos, ok := survey.Pos(files, f.Pos); ok {
		p.Reportf(pos, "%s", f.Message)
		return
	}
	pos, ok := survey.Pos(files, f.Resource)
	switch {
	case ok && f.Alone:
		p.Reportf(pos, "%s: %s", f.Pos, f.Message)
	case f.Awaits && f.Served:
		server := p.ResultOf[pass.Analyzer].(*pass.Result).NewServer()
		if server.IsValid() {
			p.Reportf(server, "%s: %s", f.Pos, f.Message)
		}
	}
}

func tokenFiles(p *analysis.Pass) []*token.File {
	var files []*token.File
	for _, file := range p.Files {
		files = append(files, p.Fset.File(file.Pos()))
	}
	return files
}
