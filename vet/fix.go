package vet

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/pass"
	"github.com/tfvalue/tfvalue/vet/internal/rewrite"
	"github.com/tfvalue/tfvalue/vet/internal/source"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// Fix suggests one fix for each package, which converts its reads of d to tfvalue
// wherever the behaviour stays the same.
var Fix = &analysis.Analyzer{
	Name:     "tfvalue",
	Doc:      "convert reads of d, and of its blocks, to tfvalue",
	URL:      manual + "#tfvalue-fix",
	Requires: []*analysis.Analyzer{pass.Analyzer},
	Run:      suggest,
}

func suggest(p *analysis.Pass) (any, error) {
	result := p.ResultOf[pass.Analyzer].(*pass.Result)
	if result.Index == nil {
		return nil, nil
	}
	job := rewrite.Job{Packages: []*source.Index{result.Index}, Survey: result.Survey, ReadFile: p.ReadFile}
	converted, err := rewrite.Convert(job)
	if err != nil || len(converted.Reads) == 0 {
		return nil, err
	}

	files := tokenFiles(p)
	fix := analysis.SuggestedFix{Message: "Use tfvalue"}
	for _, file := range converted.Files {
		for _, edit := range file.Edits() {
			start, _ := survey.Pos(files, ir.Position{File: file.Name, Offset: edit.Start})
			end, _ := survey.Pos(files, ir.Position{File: file.Name, Offset: edit.End})
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: start, End: end, NewText: []byte(edit.New)})
		}
	}
	pos, _ := survey.Pos(files, converted.Reads[0].Pos)
	message := fmt.Sprintf("%d calls on d in this package can use tfvalue", len(converted.Reads))
	p.Report(analysis.Diagnostic{Pos: pos, Message: message, SuggestedFixes: []analysis.SuggestedFix{fix}})
	return nil, nil
}
