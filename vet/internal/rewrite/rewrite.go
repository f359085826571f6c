// Package rewrite converts reads of d to tfvalue.
//
// Which attribute each read has is known from the trace, through package survey.
// What is left to decide is which code can change its types together. A read and
// all that holds its result are a web, which is converted whole or not at all:
//
//	rules := d.Get("rule").([]any)            // one web: rules, raw, rule
//	for _, raw := range rules {
//		rule := raw.(map[string]any)
//		ports = toInts(rule["ports"].([]any)) // another; each needs the other
//	}
//
// The edits of the webs that stand make a draft, which is type-checked. A web that
// does not compile falls, and the others are drafted again.
package rewrite

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// A Job is some packages to convert.
type Job struct {
	Packages []*source.Index // imports before their importers
	Survey   *survey.Survey
	Root     string // the directory of their module, if the survey is whole
	ReadFile func(name string) ([]byte, error)
	Reorder  bool // convert sets of blocks too, though they come in another order
}

// A Result is a conversion that compiles.
type Result struct {
	Files   []File // that change, by name
	Reads   []Note // the calls on d that are converted
	Left    []Leftover
	Removed int // type assertions
	Helpers int // that are no longer used, and are removed
}

// A File is the text of a file before and after.
type File struct {
	Name          string
	Before, After []byte
}

// Edits returns the changes to the lines of f.
func (f File) Edits() []udiff.Edit { return udiff.Lines(string(f.Before), string(f.After)) }

// A Note says something of a place.
type Note struct {
	Pos  ir.Position
	Text string
}

// A Leftover is a type assertion on Terraform data that stays.
type Leftover struct {
	Pos   ir.Position
	Why   survey.Obstacle
	Cause ir.Position
}

// A converter holds the webs of a job.
type converter struct {
	Job
	files []*file

	webs       []*web
	steps      []step
	carriers   map[*types.Var]*carrier
	carried    []*carrier        // in order
	fed        map[ast.Expr]bool // the targets and arguments that a web gives their value
	assertions map[*ast.TypeAssertExpr]*web
	helpers    map[*types.Func]*helper
}

// A file is one that is compiled without the tests.
type file struct {
	*source.Index
	*converter
	syntax   *ast.File
	name     string
	text     []byte
	library  string // what it calls package tfvalue
	editable bool
}

// Convert works out the conversion. It writes nothing.
func Convert(job Job) (*Result, error) {
	c := &converter{
		Job:        job,
		carriers:   make(map[*types.Var]*carrier),
		fed:        make(map[ast.Expr]bool),
		assertions: make(map[*ast.TypeAssertExpr]*web),
		helpers:    make(map[*types.Func]*helper),
	}
	if err := c.readFiles(); err != nil {
		return nil, err
	}
	if err := c.findHelpers(); err != nil {
		return nil, err
	}
	for _, f := range c.files {
		for n := range ast.Preorder(f.syntax) {
			if call, ok := n.(*ast.CallExpr); ok && f.editable {
				f.readOfData(call)
			}
		}
	}
	c.requireAllFeeds()

	for {
		c.settle()
		d := c.newDraft()
		compiles, err := d.verify()
		if err != nil {
			return nil, err
		}
		if compiles {
			return d.result()
		}
	}
}

func (c *converter) readFiles() error {
	for _, x := range c.Packages {
		for _, syntax := range x.Files {
			if x.InTest(syntax.Pos()) {
				continue
			}
			f := &file{Index: x, converter: c, syntax: syntax, name: x.Position(syntax.Package).File, editable: !ast.IsGenerated(syntax)}
			if f.editable {
				var err error
				if f.text, err = c.ReadFile(f.name); err != nil {
					return err
				}
				f.library = f.importName(ir.Library)
			}
			c.files = append(c.files, f)
		}
	}
	return nil
}

func (d *draft) result() (*Result, error) {
	r := &Result{Reads: d.reads, Helpers: d.removedHelpers}
	for _, f := range d.files {
		for n := range ast.Preorder(f.syntax) {
			if a, ok := n.(*ast.TypeAssertExpr); ok && f.editable && !d.isDead(f, a) {
				if why := f.whyLeft(a); why.obstacle != "" {
					r.Left = append(r.Left, Leftover{f.Position(a.Lparen), why.obstacle, why.pos})
				}
			}
		}
	}
	for _, f := range slices.SortedFunc(maps.Keys(d.drafted), func(a, b *file) int { return cmp.Compare(a.name, b.name) }) {
		after, err := f.format(d.drafted[f])
		if err != nil {
			return nil, err
		}
		r.Files = append(r.Files, File{f.name, f.text, after})
		r.Removed += countAssertions(f.syntax) - countAssertions(d.drafted[f])
	}
	return r, nil
}

// whyLeft returns why a stays, or no cause if it goes or is not on Terraform data.
func (f *file) whyLeft(a *ast.TypeAssertExpr) cause {
	if w := f.assertions[a]; w != nil {
		return w.root().cause
	}
	if f.Survey.IsOfData(f.Position(a.Lparen)) {
		return cause{downstream, f.Position(a.X.Pos())}
	}
	return cause{}
}

func countAssertions(syntax *ast.File) int {
	count := 0
	for n := range ast.Preorder(syntax) {
		if a, ok := n.(*ast.TypeAssertExpr); ok && a.Type != nil {
			count++
		}
	}
	return count
}
