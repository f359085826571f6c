package command

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/packages"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/rewrite"
	"github.com/tfvalue/tfvalue/vet/internal/source"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// convert is tfvalue-fix. It returns what it would convert, if it is only to list that.
func (p *program) convert(check string, opts options, patterns []string) ([]finding, error) {
	job, err := p.newJob(opts, patterns)
	if err != nil {
		return nil, err
	}
	result, err := rewrite.Convert(job)
	if err != nil {
		return nil, fmt.Errorf("%w; nothing was rewritten", err)
	}
	more := 0
	if slices.ContainsFunc(result.Left, func(l rewrite.Leftover) bool { return l.Why == rewrite.Reordered }) {
		job.Reorder = true
		reordered, err := rewrite.Convert(job)
		if err != nil {
			return nil, fmt.Errorf("%w; nothing was rewritten", err)
		}
		more = reordered.Removed - result.Removed
	}

	var next []string
	if len(result.Files) > 0 {
		next = p.prepare()
	}
	var listed []finding
	switch {
	case opts.diff:
		err = printDiff(result.Files)
	case opts.fix:
		err = write(result.Files)
	default:
		listed = p.suggestions(check, result)
	}
	if err != nil {
		return nil, err
	}
	p.summary = func() { summarize(result, more, next, opts) }
	return listed, nil
}

// newJob loads the syntax of the named packages, without their tests.
func (p *program) newJob(opts options, patterns []string) (rewrite.Job, error) {
	job := rewrite.Job{Survey: p.Survey, ReadFile: os.ReadFile, Reorder: opts.reorder}
	if p.IsWhole() {
		job.Root = p.moduleDir
	}
	config := &packages.Config{Mode: packages.LoadSyntax, BuildFlags: []string{"-tags=" + opts.tags}}
	if opts.tags == "" {
		config.BuildFlags = nil // GOFLAGS may have some
	}
	named, err := packages.Load(config, patterns...)
	if err != nil {
		return job, err
	}
	for pkg := range packages.Postorder(named) {
		if !slices.Contains(named, pkg) || len(pkg.Syntax) == 0 {
			continue
		}
		for _, fault := range pkg.Errors {
			err = errors.Join(err, fault)
		}
		job.Packages = append(job.Packages, source.NewIndex(pkg.Fset, pkg.Syntax, pkg.Types, pkg.TypesInfo))
	}
	return job, err
}

// printDiff prints a patch that git apply and patch -p1 take in the current directory.
func printDiff(files []rewrite.File) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	for _, f := range files {
		name, err := filepath.Rel(dir, f.Name)
		if err != nil {
			return err
		}
		name = filepath.ToSlash(name)
		fmt.Print(udiff.Unified("a/"+name, "b/"+name, string(f.Before), string(f.After)))
	}
	return nil
}

func write(files []rewrite.File) error {
	for _, f := range files {
		if err := os.WriteFile(f.Name, f.After, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// suggestions returns a finding for each call that is converted. The edits depend
// on each other, so the first finding has them all.
func (p *program) suggestions(check string, result *rewrite.Result) []finding {
	var all []finding
	for _, read := range result.Reads {
		all = append(all, finding{pkg: p.packageOf(read.Pos), check: check, pos: read.Pos, Posn: read.Pos.String(), Message: read.Text})
	}
	fix := jsonFix{Message: "Use tfvalue"}
	for _, f := range result.Files {
		for _, e := range f.Edits() {
			fix.Edits = append(fix.Edits, jsonEdit{f.Name, e.Start, e.End, e.New})
		}
	}
	if len(all) > 0 {
		all[0].Fixes = []jsonFix{fix}
	}
	return all
}

func (p *program) packageOf(pos ir.Position) string { return p.dirs[filepath.Dir(pos.File)] }

// summarize says what was converted, what was left and why, and what to run next.
func summarize(result *rewrite.Result, moreIfReordered int, next []string, opts options) {
	counts := make(map[survey.Obstacle]int)
	for _, l := range result.Left {
		counts[l.Why]++
		if opts.left {
			fmt.Fprintf(os.Stderr, "%s: left: %s, at %s\n", l.Pos, l.Why, l.Cause)
		}
	}
	converts, leaves := "would convert", "would leave"
	if opts.fix && !opts.diff {
		converts, leaves = "converted", "left"
	} else if len(result.Files) > 0 {
		next = append([]string{"tfvalue-fix again, with -fix"}, next...)
	}
	log.Printf("%s %d calls in %d files, which removes %d type assertions and %d helpers",
		converts, len(result.Reads), len(result.Files), result.Removed, result.Helpers)
	if len(result.Left) > 0 {
		log.Printf("%s %d type assertions on Terraform data, which -left lists:", leaves, len(result.Left))
	}
	byCount := func(a, b survey.Obstacle) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	for _, why := range slices.SortedFunc(maps.Keys(counts), byCount) {
		fmt.Fprintf(os.Stderr, "%7d  %s\n", counts[why], why)
	}
	if moreIfReordered > 0 {
		log.Printf("-reorder would remove %d more, if the order in which your API gets the blocks of a set does not matter", moreIfReordered)
	}
	if len(next) > 0 {
		log.Print("next, run:")
	}
	for _, command := range next {
		fmt.Fprintf(os.Stderr, "\t%s\n", command)
	}
}
