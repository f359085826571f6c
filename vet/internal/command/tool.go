package command

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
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
	debug.SetGCPercent(400) // the process is short, and nearly all that it allocates stays in use
	pass.OnlyForImporters = isOnlyImported(os.Args[len(os.Args)-1]) && !slices.Contains(os.Args, importsFlag)
	stats := flag.Bool("stats", false, "print how many uses of each package were checked")
	surveyor := &analysis.Analyzer{
		Name:     "survey",
		Doc:      "print what is known of each package, for the command that started go vet",
		Requires: []*analysis.Analyzer{pass.Analyzer},
	}
	printReport := surveyor.Flags.Bool("print", false, "for the command's own use")
	surveyor.Flags.Bool("imports", false, "for the command's own use")
	surveyor.Run = func(p *analysis.Pass) (any, error) {
		result := p.ResultOf[pass.Analyzer].(*pass.Result)
		if result.Index == nil {
			return nil, nil
		}
		if *stats && !pass.OnlyForImporters && len(result.Report.Sites) > 0 {
			var counts survey.Stats
			result.Survey.Count(result.Report, &counts)
			fmt.Fprintf(os.Stderr, "%s: %s\n", p.Pkg.Path(), counts)
		}
		if !*printReport || pass.OnlyForImporters {
			return nil, nil
		}
		// A diagnostic would not do. The go command drops those of a dependency.
		return nil, writeReport(os.Stdout, result.Report)
	}
	unitchecker.Main(append(c.Analyzers, surveyor)...)
}

// importsFlag asks for the reports of the packages that are not named too. If all
// are named, those that are only imported are copies: the go command builds the
// provider's package again for each package whose tests import it.
const importsFlag = "-survey.imports"

func isOnlyImported(configFile string) bool {
	text, err := os.ReadFile(configFile)
	var config unitchecker.Config
	return err == nil && json.Unmarshal(text, &config) == nil && config.VetxOnly // unitchecker reports the errors
}
