package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// variable lowers a read of v.
func (l *lowerer) variable(v *types.Var) *ir.Node {
	place := l.storage(v)
	if l.changesUnseen(v) {
		return node(ir.Lose, place)
	}
	return place
}

func (l *lowerer) storage(v *types.Var) *ir.Node {
	if isGlobal(v) {
		return &ir.Node{Op: ir.Global, Name: l.reference(v)}
	}
	return l.local(v)
}

// local lowers a variable or a type parameter of the function, or of one around it.
func (l *lowerer) local(v types.Object) *ir.Node {
	for _, lit := range l.literals {
		if v.Pos() < lit.syntax.Pos() {
			lit.captures[l.number(v)] = true
		}
	}
	return &ir.Node{Op: ir.Local, Var: l.number(v)}
}

// changesUnseen reports whether v may get a value that a single pass over the
// code, in the order of its calls, would miss. A stale constant is worse than
// none, because it rules out branches that do run.
func (l *lowerer) changesUnseen(v *types.Var) bool {
	switch t := v.Type().Underlying().(type) {
	case *types.Struct, *types.Map:
		return false // a pointer to one is the object itself
	case *types.Basic:
		if isGlobal(v) && t.Info()&types.IsBoolean != 0 {
			return true // a feature flag, which any package may set
		}
		if l.IsAssigned(v) && l.outlivesCall(v) {
			return true
		}
	}
	return l.IsPointedTo(v)
}

// outlivesCall reports whether v keeps its value from one call of some function to the next.
func (l *lowerer) outlivesCall(v *types.Var) bool {
	if v.IsField() {
		return v.Pkg().Path() != ir.Schema
	}
	if isGlobal(v) {
		return true
	}
	for _, use := range l.Uses(v) {
		for n := ast.Node(use); n != nil && n.Pos() > v.Pos(); n = l.Parent(n) {
			if _, ok := n.(*ast.FuncLit); ok {
				return true
			}
		}
	}
	return false
}

func isGlobal(v *types.Var) bool {
	return v.Pkg() != nil && v.Parent() == v.Pkg().Scope()
}

// target lowers the left side of an assignment.
func (l *lowerer) target(e ast.Expr) *ir.Node {
	switch e := ast.Unparen(e).(type) {
	case nil:
		return node(ir.Zero)
	case *ast.Ident:
		v := l.Variable(e)
		if v == nil || e.Name == "_" {
			return node(ir.Zero)
		}
		if l.Info.Defs[e] != nil {
			return &ir.Node{Op: ir.Define, Var: l.number(v)}
		}
		return l.storage(v)
	case *ast.SelectorExpr:
		if sel := l.Info.Selections[e]; sel != nil {
			return l.fieldPath(l.place(e.X), sel.Recv(), sel.Index())
		}
		return l.storage(l.Variable(e))
	case *ast.IndexExpr:
		return node(ir.Index, l.place(e.X), l.value(e.Index))
	case *ast.StarExpr:
		if isStruct(l.Info.TypeOf(e)) {
			return node(ir.Copy, l.place(e.X))
		}
		return node(ir.Lose, l.place(e.X))
	}
	return node(ir.Unknown)
}

// blur returns a statement after which the variables that loop carries from
// one round to the next may have any value.
func (l *lowerer) blur(loop ast.Node, body *ast.BlockStmt) *ir.Node {
	targets, values := node(ir.List), node(ir.List)
	for n := range ast.Preorder(loop) {
		for _, target := range source.Targets(n) {
			id, ok := target.(*ast.Ident)
			if !ok || l.Info.Defs[id] != nil {
				continue
			}
			v := l.Variable(id)
			if v != nil && !isGlobal(v) && v.Pos() < body.Pos() {
				later := node(ir.Perhaps, l.storage(v))
				if l.onlyGrows(v, loop) {
					later.Op = ir.Grown
				}
				targets.Args, values.Args = append(targets.Args, l.storage(v)), append(values.Args, later)
			}
		}
	}
	return node(ir.Assign, targets, values)
}

// onlyGrows reports whether all that loop does with v is v = append(v, …).
func (l *lowerer) onlyGrows(v *types.Var, loop ast.Node) bool {
	return !slices.ContainsFunc(l.Uses(v), func(use *ast.Ident) bool {
		statement := l.Parent(use)
		if call, ok := statement.(*ast.CallExpr); ok && len(call.Args) > 0 && call.Args[0] == use {
			statement = l.Parent(call)
		}
		assign, ok := statement.(*ast.AssignStmt)
		if !ok || len(assign.Lhs) > 1 || l.Variable(assign.Lhs[0]) != v {
			return source.Contains(loop, use)
		}
		call, ok := assign.Rhs[0].(*ast.CallExpr)
		isAppend := ok && types.ExprString(call.Fun) == "append" && l.Variable(call.Args[0]) == v
		return !isAppend && source.Contains(loop, use)
	})
}

// initial lowers the value of a variable that is declared with none.
func (l *lowerer) initial(v *types.Var) *ir.Node {
	t := v.Type()
	if _, isParam := types.Unalias(t).(*types.TypeParam); isParam {
		return node(ir.Unknown)
	}
	switch t.Underlying().(type) {
	case *types.Struct:
		return l.emptyStruct(t)
	case *types.Array:
		return node(ir.Unknown)
	}
	if l.IsPointedTo(v) {
		return node(ir.Unknown) // a nil map that is filled through a pointer
	}
	return node(ir.Zero)
}

func (l *lowerer) emptyStruct(t types.Type) *ir.Node {
	if named := source.Named(t); named != nil {
		l.need(named.Obj().Pkg()) // for its methods
	}
	n := &ir.Node{Op: ir.Struct, Name: source.TypeName(t)}

	// Embedded structs are made at once, so that their methods can be found.
	for field := range t.Underlying().(*types.Struct).Fields() {
		if field.Embedded() && isStruct(field.Type()) {
			key := &ir.Node{Op: ir.String, Name: fieldName(field)}
			n.Args = append(n.Args, node(ir.Pair, key, l.emptyStruct(field.Type())))
		}
	}
	return n
}
