package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// A draft is the edits of the webs that stand. An edit gives a node a new text,
// which may hold the texts of other nodes, so that edits nest.
type draft struct {
	*converter
	texts    map[ast.Node]func() string
	rendered map[ast.Node]string
	touched  map[ast.Node][]*web // the nodes that hold an edit, and the webs of those edits
	dead     map[ast.Node]bool   // the code that is removed, with its comments

	decided   map[ast.Expr]bool     // the conditions that are now constant
	zeroTests map[ast.Expr]bool     // those that stand for the ok of a GetOk
	unwrapped map[ast.Expr]ast.Expr // the expressions of which only an operand is left
	inlined   map[*ast.CallExpr]bool
	pairs     []pair
	single    map[*ast.AssignStmt]bool // the pairs that have lost their flag

	newTypes  map[*types.Var]string
	newNames  map[*types.Var]string
	standsFor map[*ast.Ident]*types.Var // the variable whose test has taken the place of each flag
	gone      map[*types.Var]bool       // the variables that are no longer declared
	claimed   map[*types.Scope][]string // the names that have moved into each scope
	fresh     map[ast.Node][]string     // those that are new in each function
	imports   map[*file][]string

	drafted        map[*file]*ast.File
	reads          []Note
	removedHelpers int
}

// An editor makes the edits of one web in one file.
type editor struct {
	*draft
	*file
	web *web
}

// removed is the text of a statement that goes, and takes its line with it. Go source cannot hold it.
const removed = "\x00"

func (c *converter) newDraft() *draft {
	d := &draft{
		converter: c,
		texts:     make(map[ast.Node]func() string),
		rendered:  make(map[ast.Node]string),
		touched:   make(map[ast.Node][]*web),
		dead:      make(map[ast.Node]bool),
		decided:   make(map[ast.Expr]bool),
		zeroTests: make(map[ast.Expr]bool),
		unwrapped: make(map[ast.Expr]ast.Expr),
		inlined:   make(map[*ast.CallExpr]bool),
		single:    make(map[*ast.AssignStmt]bool),
		newTypes:  make(map[*types.Var]string),
		newNames:  make(map[*types.Var]string),
		standsFor: make(map[*ast.Ident]*types.Var),
		gone:      make(map[*types.Var]bool),
		claimed:   make(map[*types.Scope][]string),
		fresh:     make(map[ast.Node][]string),
		imports:   make(map[*file][]string),
		drafted:   make(map[*file]*ast.File),
	}
	for _, s := range c.steps {
		if s.web.stands() {
			s.apply(editor{d, s.file, s.web})
		}
	}
	d.resolvePairs()
	d.removeUnusedHelpers()
	for _, f := range c.files {
		if d.touched[f.syntax] != nil {
			editor{d, f, nil}.mergeAliases()
		}
	}
	return d
}

func (e editor) replace(n ast.Node, text string) {
	e.replaceLater(n, func() string { return text })
}

// replaceLater gives n a text that is made once all the edits are known.
func (e editor) replaceLater(n ast.Node, text func() string) {
	e.texts[n] = text
	e.touch(n)
}

func (e editor) touch(n ast.Node) {
	for ; n != nil; n = e.Enclosing(n) {
		e.touched[n] = append(e.touched[n], e.web)
	}
}

// unwrap leaves only the operand of outer.
func (e editor) unwrap(outer, operand ast.Expr) {
	e.unwrapped[outer] = operand
	e.replaceLater(outer, func() string { return e.render(ast.Unparen(operand)) })
}

// remove removes code with the comments in it and, of a function, above it.
func (e editor) remove(n ast.Node) {
	e.dead[n] = true
	e.replace(n, removed)
}

func (d *draft) isDead(f *file, n ast.Node) bool {
	for ; n != nil; n = f.Enclosing(n) {
		if d.dead[n] {
			return true
		}
	}
	return false
}

// render returns the new text of n.
func (e editor) render(n ast.Node) string {
	text, ok := e.rendered[n]
	if ok {
		return text
	}
	if own := e.ownText(n); own != nil {
		text = own()
	} else {
		text = e.splice(n, n.Pos(), n.End())
	}
	e.rendered[n] = text
	return text
}

// ownText returns what makes the text of n, or nil if that is only its old one with edits inside.
func (e editor) ownText(n ast.Node) func() string {
	if text := e.texts[n]; text != nil || e.touched[n] == nil {
		return text
	}
	switch n := n.(type) {
	case *ast.IfStmt:
		if holds, ok := e.truth(n.Cond); ok {
			return func() string { return e.decidedIf(n, holds) }
		}
	case ast.Expr:
		return e.condition(n)
	}
	return nil
}

// splice returns the new text of the part of root that lies between from and to.
func (e editor) splice(root ast.Node, from, to token.Pos) string {
	var out strings.Builder
	ast.Inspect(root, func(n ast.Node) bool {
		if n == root {
			return true
		}
		if n == nil || e.touched[n] == nil {
			return false
		}
		if n.Pos() < from || n.End() > to || e.ownText(n) == nil {
			return true
		}
		start := n.Pos()
		if decl, ok := n.(*ast.FuncDecl); ok && decl.Doc != nil {
			start = decl.Doc.Pos() // it is removed
		}
		out.WriteString(e.source(from, start) + e.render(n))
		from = n.End()
		return false
	})
	return out.String() + e.source(from, to)
}

func (f *file) source(from, to token.Pos) string {
	offsets := f.Fset.File(f.syntax.Package)
	return string(f.text[offsets.Offset(from):offsets.Offset(to)])
}

// tidy returns a new text without its carriage returns, and without the lines of what is removed.
func tidy(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	var lines []string
	skipsBlank := false
	for line := range strings.Lines(text) {
		kept := strings.ReplaceAll(line, removed, "")
		isBlank := strings.TrimSpace(kept) == ""
		switch {
		case isBlank && kept != line:
			skipsBlank = strings.HasSuffix(lines[len(lines)-1], "{\n")
		case !isBlank || !skipsBlank:
			lines, skipsBlank = append(lines, kept), false
		}
	}
	return strings.Join(lines, "")
}

// freshName returns a name like base that the function around n does not have.
func (e editor) freshName(n ast.Node, base string) string {
	function := e.TopLevel(n)
	name := base
	for i := 2; mentions(function, name) || slices.Contains(e.fresh[function], name); i++ {
		name = base + strconv.Itoa(i)
	}
	e.fresh[function] = append(e.fresh[function], name)
	return name
}

// mentions reports whether root has an identifier with this name.
func mentions(root ast.Node, name string) bool {
	for n := range ast.Preorder(root) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name {
			return true
		}
	}
	return false
}

// named yields the identifiers in root that have this name in the draft, with
// what each means. Fields and methods, which no scope can hide, are left out.
func (e editor) named(root ast.Node, name string) iter.Seq2[*ast.Ident, types.Object] {
	return func(yield func(*ast.Ident, types.Object) bool) {
		for n := range ast.Preorder(root) {
			id, ok := n.(*ast.Ident)
			if !ok {
				continue
			}
			obj, spelt := e.Info.ObjectOf(id), id.Name
			if v := e.standsFor[id]; v != nil {
				obj = v
			}
			if v, ok := obj.(*types.Var); ok {
				spelt = e.nameOf(v)
			}
			if spelt == name && (obj == nil || obj.Parent() != nil) && !yield(id, obj) {
				return
			}
		}
	}
}

func (f *file) lookUp(name string, pos token.Pos) types.Object {
	_, obj := f.Info.Scopes[f.syntax].Innermost(pos).LookupParent(name, pos)
	return obj
}

// innermost returns the smallest node of the file that holds n.
func (f *file) innermost(n ast.Node) ast.Node {
	var found ast.Node = f.syntax
	ast.Inspect(f.syntax, func(candidate ast.Node) bool {
		holds := candidate != nil && (candidate == f.syntax || source.Contains(candidate, n))
		if holds {
			found = candidate
		}
		return holds
	})
	return found
}
