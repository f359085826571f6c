package command

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// A finding is one line of output. Its JSON is that of the analysis drivers.
type finding struct {
	pkg, check string
	pos        ir.Position

	Posn    string    `json:"posn"`
	Message string    `json:"message"`
	Fixes   []jsonFix `json:"suggested_fixes,omitempty"`
}

type jsonFix struct {
	Message string     `json:"message"`
	Edits   []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	Filename string `json:"filename"`
	Start    int    `json:"start"`
	End      int    `json:"end"`
	New      string `json:"new"`
}

// findings returns those in the named packages. A panic in other code is
// included too, if a named package has the resource that causes it.
func (p *program) findings(opts options) []finding {
	var all []finding
	for _, f := range p.Findings() {
		pkg := p.packageOf(f.Pos)
		if pkg == "" && f.Alone {
			pkg = p.packageOf(f.Resource)
		}
		isWanted := opts.checks[f.Check] && (opts.tests || !strings.HasSuffix(f.Pos.File, "_test.go"))
		if pkg != "" && isWanted {
			all = append(all, finding{pkg: pkg, check: f.Check, pos: f.Pos, Posn: f.Pos.String(), Message: f.Message})
		}
	}
	return all
}

func printJSON(findings []finding) error {
	tree := make(map[string]map[string][]finding)
	for _, f := range findings {
		if tree[f.pkg] == nil {
			tree[f.pkg] = make(map[string][]finding)
		}
		tree[f.pkg][f.check] = append(tree[f.pkg][f.check], f)
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "\t")
	return encoder.Encode(tree)
}

func printText(findings []finding, context int) {
	for _, f := range findings {
		fmt.Fprintf(os.Stderr, "%s: %s\n", f.Posn, f.Message)
		if context < 0 {
			continue
		}
		text, _ := os.ReadFile(f.pos.File) // the finding stands without its lines
		lines := strings.Split(string(text), "\n")
		for n := max(1, f.pos.Line-context); n <= min(len(lines), f.pos.Line+context); n++ {
			fmt.Fprintf(os.Stderr, "%d\t%s\n", n, lines[n-1])
		}
	}
}

func (p *program) printStats(opts options) {
	var stats survey.Stats
	for _, report := range p.named {
		unchecked := p.Count(report, &stats)
		for _, pos := range unchecked {
			if opts.unchecked {
				fmt.Fprintf(os.Stderr, "%s: not checked\n", pos)
			}
		}
	}
	fmt.Fprintln(os.Stderr, stats)
}
