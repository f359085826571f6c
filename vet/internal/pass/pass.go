// Package pass has the analyzer that all the others require. It lowers a
// package, traces it, and checks what it finds.
package pass

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/tfvalue/tfvalue/vet/internal/check"
	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/lower"
	"github.com/tfvalue/tfvalue/vet/internal/source"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
	"github.com/tfvalue/tfvalue/vet/internal/trace"
)

// Analyzer reports nothing. Its result is a *Result.
var Analyzer = &analysis.Analyzer{
	Name:       "schematrace",
	Doc:        "work out which schema each d has",
	Run:        run,
	FactTypes:  []analysis.Fact{new(code)},
	ResultType: reflect.TypeFor[*Result](),
}

// OnlyForImporters says that nobody wants the report of the one package of this
// process. Its importers need its code, but it need not be traced.
var OnlyForImporters bool

// A Result is what was learnt of one package.
type Result struct {
	Index  *source.Index // nil if the package was passed over
	Report *survey.Report

	// Survey is that of this package alone.
	Survey *survey.Survey
}

func run(pass *analysis.Pass) (any, error) {
	result := &Result{Report: &survey.Report{Package: pass.Pkg.Path()}}
	var imports []string
	for _, pkg := range pass.Pkg.Imports() {
		imports = append(imports, pkg.Path())
	}
	isDependency := pass.Module != nil && pass.Module.Version != "" || isStandard(pass)
	if len(pass.Files) > 0 && isTraced(pass.Pkg.Path(), isDependency, imports) {
		result.Index = source.NewIndex(pass.Fset, pass.Files, pass.Pkg, pass.TypesInfo)
		if err := fill(result.Report, result.Index, pass); err != nil {
			return nil, err
		}
	}
	result.Survey = survey.New([]*survey.Report{result.Report}, pass.Pkg.Name() == "main")
	return result, nil
}

// isTraced reports whether the code of a package is traced. That of a dependency
// is only if it imports the SDK's schemas.
func isTraced(path string, isDependency bool, imports []string) bool {
	inLibrary := path == ir.Library || strings.HasPrefix(path, ir.Library+"/")
	isExample := strings.HasPrefix(path, ir.Library+"/examples/")
	if inLibrary && !isExample || strings.HasPrefix(path, "github.com/hashicorp/terraform-plugin-") {
		return false
	}
	return !isDependency || slices.Contains(imports, ir.Schema)
}

// isStandard reports whether the package is in no module and has no host in its path.
func isStandard(pass *analysis.Pass) bool {
	inModule := pass.Module != nil && pass.Module.Path != "" && pass.Module.Path != "std"
	first, _, _ := strings.Cut(pass.Pkg.Path(), "/")
	return !inModule && !strings.Contains(first, ".")
}

func fill(report *survey.Report, x *source.Index, pass *analysis.Pass) error {
	pkg, uses := lower.Package(x)
	imported := importedCode(pass)
	// Only a trace can tell the importers whether it declares an Extension.
	if OnlyForImporters && !slices.Contains(pkg.Needs, ir.SDKv2) {
		return imported.export(pass, pkg, imported.extended)
	}
	traced := trace.Package(pkg, imported.load)
	if imported.err != nil {
		return imported.err
	}

	report.Dir = filepath.Dir(pass.Fset.Position(pass.Files[0].Package).Filename)
	for _, use := range uses {
		report.Sites = append(report.Sites, survey.Site{Pos: use.Pos, Constant: use.Constant, Loose: use.Loose, IsAssertion: use.Verb == ir.Assertion})
	}
	report.Observations = check.Visits(traced.Visits)
	for _, reads := range traced.Reads {
		report.Observations = append(report.Observations, check.Unread(reads))
	}
	for _, extension := range traced.Extensions {
		report.Problems = append(report.Problems, check.Extension(extension)...)
	}
	report.UsesSDKv2 = slices.Contains(pkg.Needs, ir.SDKv2)
	report.Factories = check.Factories(x)
	report.Extended = len(traced.Extensions) > 0 || imported.extended
	report.Entered, report.Dynamic, report.Injected, report.Untied = traced.Entered, traced.Dynamic, traced.Injected, traced.Untied
	return imported.export(pass, pkg, report.Extended)
}

// NewServer returns where the package names sdkv2.NewServer, if it does.
func (r *Result) NewServer() token.Pos {
	for _, file := range r.Index.Files {
		for n := range ast.Preorder(file) {
			call, ok := n.(*ast.CallExpr)
			if !ok || r.Index.InTest(call.Pos()) {
				continue
			}
			if callee := r.Index.Callee(call); callee != nil && source.ObjectName(callee) == ir.SDKv2+".NewServer" {
				return call.Pos()
			}
		}
	}
	return token.NoPos
}
