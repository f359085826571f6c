package command

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/tfvalue/tfvalue/vet/internal/pass"
	"github.com/tfvalue/tfvalue/vet/internal/rewrite"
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
	if passOver(os.Args[len(os.Args)-1]) {
		os.Exit(0)
	}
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
		report := *result.Report
		if c.Rewrites {
			report.Rewrites = rewrite.Package(result.Index)
		}
		// A diagnostic would not do. The go command drops those of a dependency,
		// and then serves that silence from its cache when the package is named.
		return nil, writeReport(os.Stdout, &report)
	}
	unitchecker.Main(append(c.Analyzers, surveyor)...)
}

// passOver answers for a dependency that is not traced, and reports whether it
// did. That saves type-checking some hundreds of packages on the first run.
func passOver(configFile string) bool {
	text, err := os.ReadFile(configFile)
	var config unitchecker.Config
	if err != nil || json.Unmarshal(text, &config) != nil || !config.VetxOnly {
		return false
	}
	isDependency := config.ModulePath == "" || config.ModuleVersion != ""
	if config.Module != nil {
		isDependency = config.Module.Version != ""
	}
	if pass.IsTraced(config.ImportPath, isDependency, slices.Collect(maps.Values(config.ImportMap))) {
		return false
	}
	return os.WriteFile(config.VetxOutput, nil, 0o666) == nil
}
