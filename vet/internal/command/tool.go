package command

import (
	"flag"
	"fmt"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/tfvalue/tfvalue/vet/internal/pass"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// isCallFromGo reports whether args are those that go vet and go fix give their tool.
func isCallFromGo(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return last == "-flags" || strings.HasPrefix(last, "-V=") || strings.HasSuffix(last, ".cfg")
}

// serveGo analyzes one package for go vet or go fix, and does not return.
func (c Command) serveGo() {
	stats := flag.Bool("stats", false, "print how many uses of each package were checked")
	surveyor := &analysis.Analyzer{
		Name:     "survey",
		Doc:      "print what is known of each package, for the command that started go vet",
		Requires: []*analysis.Analyzer{pass.Analyzer},
	}
	printReport := surveyor.Flags.Bool("print", false, "for the command's own use")
	surveyor.Run = func(p *analysis.Pass) (any, error) {
		result := p.ResultOf[pass.Analyzer].(*pass.Result)
		if result.Index == nil {
			return nil, nil
		}
		if *stats && len(result.Report.Sites) > 0 {
			var counts survey.Stats
			result.Survey.Count(result.Report, &counts)
			fmt.Fprintf(os.Stderr, "%s: %s\n", p.Pkg.Path(), counts)
		}
		if !*printReport {
			return nil, nil
		}
		// A diagnostic would not do. The go command drops those of a dependency,
		// and then serves that silence from its cache when the package is named.
		return nil, writeReport(os.Stdout, result.Report)
	}
	unitchecker.Main(append(c.Analyzers, surveyor)...)
}
