package vet

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/pass"
	"github.com/tfvalue/tfvalue/vet/internal/rewrite"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// Fix suggests tfvalue.Get for a scalar d.Get or d.GetOk, and tfvalue.Changed
// for d.HasChange and d.HasChanges, wherever the behaviour stays the same.
var Fix = &analysis.Analyzer{
	Name:     "tfvalue",
	Doc:      "convert d.Get, d.GetOk and d.HasChange to tfvalue",
	URL:      manual + "#tfvalue-fix",
	Requires: []*analysis.Analyzer{pass.Analyzer},
	Run:      suggest,
}

func suggest(p *analysis.Pass) (any, error) {
	result := p.ResultOf[pass.Analyzer].(*pass.Result)
	if result.Index == nil {
		return nil, nil
	}
	files := tokenFiles(p)
	for _, r := range result.Survey.Permitted(rewrite.Package(result.Index)) {
		fix := analysis.SuggestedFix{Message: "Use tfvalue"}
		for _, edit := range slices.Concat(r.Import, r.Edits) {
			start, _ := survey.Pos(files, ir.Position{File: r.Sites[0].File, Offset: edit.Start})
			end, _ := survey.Pos(files, ir.Position{File: r.Sites[0].File, Offset: edit.End})
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: start, End: end, NewText: []byte(edit.Text)})
		}
		pos, _ := survey.Pos(files, r.Sites[0])
		p.Report(analysis.Diagnostic{Pos: pos, Message: r.Message, SuggestedFixes: []analysis.SuggestedFix{fix}})
	}
	return nil, nil
}
