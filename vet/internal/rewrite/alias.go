package rewrite

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
)

// mergeAliases removes the variables that only held an assertion. In
//
//	for _, raw := range rules {
//		rule := raw.(map[string]any)
//
// the second line would be rule := raw, so the loop takes its name instead.
func (e editor) mergeAliases() {
	aliases := make(map[*types.Var][]*types.Var) // those that have been merged into each variable
	roots := make(map[*types.Var]*types.Var)
	for n := range ast.Preorder(e.syntax) {
		assign, ok := n.(*ast.AssignStmt)
		if !ok || assign.Tok != token.DEFINE || len(assign.Lhs) > 1 && !e.single[assign] || e.unwrapped[assign.Rhs[0]] == nil {
			continue
		}
		operand, isName := e.stripped(assign.Rhs[0]).(*ast.Ident)
		alias, isNew := e.Info.Defs[assign.Lhs[0].(*ast.Ident)].(*types.Var)
		if !isName || !isNew || alias.Name() == "_" {
			continue
		}
		original := e.Variable(operand)
		root := cmp.Or(roots[original], original)
		isSecondAlias := root == original && aliases[root] != nil
		if isSecondAlias || !e.canShare(root, alias, assign) || root != original && !e.canShare(original, alias, assign) {
			continue
		}

		e.web = e.touched[assign.Rhs[0]][0]
		roots[alias], aliases[root] = root, append(aliases[root], alias)
		e.gone[alias] = true
		e.replace(assign, removed)
		e.rename(root, alias.Name())
		for _, v := range aliases[root] {
			e.rename(v, alias.Name())
		}
	}
}

// canShare reports whether one variable, with the name of alias, can do for both.
func (e editor) canShare(v, alias *types.Var, assign *ast.AssignStmt) bool {
	if e.IsAssigned(v) || e.IsPointedTo(v) {
		return false
	}
	scope := e.innermost(span{v.Parent().Pos(), v.Parent().End()})

	// If the alias may change, it has to be made once for each v, and nothing may use v after that.
	if e.IsAssigned(alias) || e.IsPointedTo(alias) {
		if e.Parent(assign) != e.bodyOf(v) {
			return false
		}
		for use, obj := range e.named(scope, e.nameOf(v)) {
			isLater := use.Pos() > assign.End() && use.Pos() < e.bodyOf(v).End()
			if obj == v && (isLater || e.isInClosure(use, e.Declaration(v))) {
				return false
			}
		}
	}
	for _, obj := range e.named(scope, alias.Name()) {
		if obj != alias && obj != v && alias.Name() != e.nameOf(v) {
			return false
		}
	}
	return true
}

// bodyOf returns the block that runs once for each value of v.
func (f *file) bodyOf(v *types.Var) ast.Node {
	declaration := f.Parent(f.Declaration(v))
	switch holder := declaration.(type) {
	case *ast.RangeStmt:
		return holder.Body
	case *ast.Field:
		if decl, ok := f.TopLevel(holder).(*ast.FuncDecl); ok {
			return decl.Body
		}
	}
	if guard, ok := f.Parent(declaration).(*ast.IfStmt); ok {
		return guard.Body
	}
	return f.Parent(declaration)
}

func (e editor) rename(v *types.Var, name string) {
	e.newNames[v] = name
	e.replace(e.Declaration(v), name)
	for _, use := range e.Uses(v) {
		e.replace(use, name)
	}
}

func (e editor) nameOf(v *types.Var) string { return cmp.Or(e.newNames[v], v.Name()) }

// stripped returns what is left of x without the assertions that go.
func (e editor) stripped(x ast.Expr) ast.Expr {
	x = ast.Unparen(x)
	if operand := e.unwrapped[x]; operand != nil {
		return e.stripped(operand)
	}
	return x
}

// A span is a stretch of source that is no node.
type span struct{ from, to token.Pos }

func (s span) Pos() token.Pos { return s.from }
func (s span) End() token.Pos { return s.to }
