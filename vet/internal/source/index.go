// Package source answers questions about the syntax of one package: what
// encloses a node, where a variable is used, and what a call names.
package source

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// An Index is a type-checked package, prepared for look-ups.
type Index struct {
	Fset  *token.FileSet
	Files []*ast.File
	Pkg   *types.Package
	Info  *types.Info

	parents  map[ast.Node]ast.Node
	uses     map[*types.Var][]*ast.Ident
	defs     map[*types.Var]*ast.Ident
	assigned map[*types.Var]bool
	pointed  map[*types.Var]bool
	silenced map[line]bool
}

// NewIndex indexes the files of pkg.
func NewIndex(fset *token.FileSet, files []*ast.File, pkg *types.Package, info *types.Info) *Index {
	x := &Index{
		Fset: fset, Files: files, Pkg: pkg, Info: info,
		parents:  make(map[ast.Node]ast.Node),
		uses:     make(map[*types.Var][]*ast.Ident),
		defs:     make(map[*types.Var]*ast.Ident),
		assigned: make(map[*types.Var]bool),
		pointed:  make(map[*types.Var]bool),
		silenced: make(map[line]bool),
	}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if len(stack) > 0 {
				x.parents[n] = stack[len(stack)-1]
			}
			x.record(n)
			return true
		})
		x.recordSilenced(file)
	}
	return x
}

func (x *Index) record(n ast.Node) {
	for _, target := range Targets(n) {
		if id, ok := ast.Unparen(target).(*ast.Ident); !ok || x.Info.Defs[id] == nil {
			x.assigned[x.Variable(target)] = true
		}
	}
	switch n := n.(type) {
	case *ast.Ident:
		if v, ok := x.Info.Uses[n].(*types.Var); ok {
			x.uses[v] = append(x.uses[v], n)
		}
		if v, ok := x.Info.Defs[n].(*types.Var); ok {
			x.defs[v] = n
		}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			x.pointed[x.Variable(n.X)] = true
		}
	case *ast.SelectorExpr:
		if takesAddress(x.Info.Selections[n]) {
			x.pointed[x.Variable(n.X)] = true
		}
	}
}

// takesAddress reports whether sel is a pointer method of a value, as in v.Reset().
func takesAddress(sel *types.Selection) bool {
	if sel == nil || sel.Kind() != types.MethodVal {
		return false
	}
	_, wantsPointer := sel.Obj().(*types.Func).Signature().Recv().Type().(*types.Pointer)
	_, isPointer := sel.Recv().Underlying().(*types.Pointer)
	return wantsPointer && !isPointer
}

// Targets returns what the statement n assigns to or declares.
func Targets(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.RangeStmt:
		if n.Value != nil {
			return []ast.Expr{n.Key, n.Value}
		}
		if n.Key != nil {
			return []ast.Expr{n.Key}
		}
	}
	return nil
}

// Parent returns the node around n, passing over parentheses.
func (x *Index) Parent(n ast.Node) ast.Node {
	parent := x.parents[n]
	if _, ok := parent.(*ast.ParenExpr); ok {
		return x.Parent(parent)
	}
	return parent
}

// Enclosing is Parent, but stops at parentheses.
func (x *Index) Enclosing(n ast.Node) ast.Node { return x.parents[n] }

// Variable returns the variable or field that e names, or nil.
func (x *Index) Variable(e ast.Expr) *types.Var {
	var obj types.Object
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		obj = x.Info.ObjectOf(e)
	case *ast.SelectorExpr:
		obj = x.Info.ObjectOf(e.Sel)
	}
	if v, ok := obj.(*types.Var); ok {
		return v.Origin()
	}
	return nil
}

// Uses returns the mentions of v, apart from its declaration.
func (x *Index) Uses(v *types.Var) []*ast.Ident { return x.uses[v] }

// IsAssigned reports whether v is assigned to after its declaration.
func (x *Index) IsAssigned(v *types.Var) bool { return x.assigned[v] }

// IsPointedTo reports whether the address of v is taken.
func (x *Index) IsPointedTo(v *types.Var) bool { return x.pointed[v] }

// Holder returns the variable that is declared to hold result i of e and is
// never assigned again, or nil.
func (x *Index) Holder(e ast.Expr, i int) *types.Var {
	assign, ok := x.Parent(e).(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 || i >= len(assign.Lhs) {
		return nil
	}
	id, _ := assign.Lhs[i].(*ast.Ident)
	v, _ := x.Info.Defs[id].(*types.Var)
	if v == nil || x.assigned[v] {
		return nil
	}
	return v
}

// Definition is the inverse of Holder: the expression that gave v its only
// value, or nil.
func (x *Index) Definition(v *types.Var) ast.Expr {
	assign, ok := x.parents[x.defs[v]].(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 || x.assigned[v] {
		return nil
	}
	return assign.Rhs[0]
}

// Constant returns the value of e, if it is a constant string.
func (x *Index) Constant(e ast.Expr) (string, bool) {
	v := x.Info.Types[e].Value
	if v == nil || v.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(v), true
}

// Position returns where pos is in its file, whatever //line comments say.
func (x *Index) Position(pos token.Pos) ir.Position {
	p := x.Fset.PositionFor(pos, false)
	return ir.Position{File: p.Filename, Offset: p.Offset, Line: p.Line, Column: p.Column}
}

// InTest reports whether pos is in a test file.
func (x *Index) InTest(pos token.Pos) bool {
	return strings.HasSuffix(x.Fset.File(pos).Name(), "_test.go")
}

// IsCommaOk reports whether e, an assertion or a look-up in a map, gives two values.
func (x *Index) IsCommaOk(e ast.Expr) bool {
	_, ok := x.Info.TypeOf(e).(*types.Tuple)
	return ok
}

// Contains reports whether inner lies within outer.
func Contains(outer, inner ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// Declaration returns the name that declares v, or nil.
func (x *Index) Declaration(v *types.Var) *ast.Ident { return x.defs[v] }

// TopLevel returns the declaration of the file that holds n.
func (x *Index) TopLevel(n ast.Node) ast.Node {
	if _, ok := x.parents[n].(*ast.File); ok {
		return n
	}
	return x.TopLevel(x.parents[n])
}
