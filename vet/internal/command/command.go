// Package command is tfvalue-vet and tfvalue-fix.
//
// Each runs "go vet" with itself as the tool, and so gains its loading, its
// parallelism and its cache. Every package then prints a report in place of
// findings, and the first process draws the conclusions from them all.
package command

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Command is one of the two programs.
type Command struct {
	Name      string
	Summary   string
	Analyzers []*analysis.Analyzer
	Rewrites  bool // it is tfvalue-fix
}

// The exit codes, which are those of the analysis drivers.
const (
	exitFailed   = 1
	exitFindings = 3
)

type options struct {
	json, fix, diff, stats, unchecked, tests, reorder, left bool

	context int
	tags    string
	checks  map[string]bool
}

// Main runs the command, and does not return.
func (c Command) Main() {
	log.SetFlags(0)
	log.SetPrefix(c.Name + ": ")
	if isCallFromGo(os.Args[1:]) {
		c.serveGo()
	}
	opts, patterns := c.parse(os.Args[1:])
	code, err := c.run(opts, patterns)
	if err != nil {
		log.Print(err)
		code = exitFailed
	}
	os.Exit(code)
}

func (c Command) parse(args []string) (options, []string) {
	var opts options
	flags := flag.NewFlagSet(c.Name, flag.ExitOnError)
	flags.BoolVar(&opts.json, "json", false, "print the findings as JSON")
	flags.IntVar(&opts.context, "c", -1, "show each finding's line, with this many lines around it")
	flags.BoolVar(&opts.fix, "fix", false, "apply the rewrites; tfvalue-vet has none")
	flags.BoolVar(&opts.diff, "diff", false, "print the rewrites as a unified diff, and change no file")
	flags.BoolVar(&opts.stats, "stats", false, "print how many uses were checked, and how many could not be")
	flags.BoolVar(&opts.unchecked, "unchecked", false, "list the uses with a constant key that could not be checked")
	flags.BoolVar(&opts.tests, "test", true, "report findings in test files too")
	flags.StringVar(&opts.tags, "tags", "", "build tags, as for go build")
	if c.Rewrites {
		flags.BoolVar(&opts.reorder, "reorder", false, "convert sets of blocks too, though their blocks then come in another order")
		flags.BoolVar(&opts.left, "left", false, "list the type assertions that are left, and why")
	}
	for _, a := range c.Analyzers {
		flags.Bool(a.Name, false, a.Doc)
	}
	flags.Usage = func() {
		fmt.Fprintf(flags.Output(), "%s %s\n\nUsage: %[1]s [flags] packages\n\n", c.Name, c.Summary)
		fmt.Fprintf(flags.Output(), "A check's flag runs only the checks that are named; with =false, all the others.\n\n")
		flags.PrintDefaults()
	}
	_ = flags.Parse(args) // it exits on an error
	switch flags.Arg(0) {
	case "":
		flags.Usage()
		os.Exit(exitFailed)
	case "help":
		flags.SetOutput(os.Stdout)
		flags.Usage()
		os.Exit(0)
	}
	opts.checks = c.enabled(flags)
	return opts, flags.Args()
}

func (c Command) enabled(flags *flag.FlagSet) map[string]bool {
	given := make(map[string]string)
	flags.Visit(func(f *flag.Flag) { given[f.Name] = f.Value.String() })
	someNamed := slices.ContainsFunc(c.Analyzers, func(a *analysis.Analyzer) bool { return given[a.Name] == "true" })
	checks := make(map[string]bool)
	for _, a := range c.Analyzers {
		checks[a.Name] = given[a.Name] == "true" || !someNamed && given[a.Name] == ""
	}
	return checks
}

func (c Command) run(opts options, patterns []string) (int, error) {
	if i := slices.IndexFunc(patterns, func(p string) bool { return strings.HasPrefix(p, "-") }); i >= 0 {
		return 0, fmt.Errorf("put the flag %s before the packages", patterns[i])
	}
	p, err := load(patterns, opts.tags)
	if p == nil {
		return 0, err
	}
	if opts.stats || opts.unchecked {
		defer p.printStats(opts)
	}

	var findings []finding
	switch {
	case c.Rewrites && err != nil:
		return 0, errors.Join(err, errors.New("nothing was rewritten"))
	case c.Rewrites && !opts.checks[c.Analyzers[0].Name]:
	case c.Rewrites:
		if findings, err = p.convert(c.Analyzers[0].Name, opts, patterns); err != nil {
			return 0, err
		}
		defer p.summary()
	default:
		findings = p.findings(opts)
	}
	if opts.json && !(c.Rewrites && opts.diff) {
		return 0, errors.Join(err, printJSON(findings))
	}
	printText(findings, opts.context)
	if len(findings) > 0 {
		return exitFindings, err
	}
	return 0, err
}
