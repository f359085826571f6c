package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// occurrences returns the expressions that stand for result i of e: e itself,
// or the uses of the variable that holds it.
func (l *lowerer) occurrences(e ast.Expr, i int) []ast.Expr {
	holder := l.Holder(e, i)
	if holder == nil && i == 0 {
		return []ast.Expr{e}
	}
	var found []ast.Expr
	for _, id := range l.Uses(holder) {
		found = append(found, id)
	}
	return found
}

// assertions returns the type assertions on what call, a method of d, has read.
func (l *lowerer) assertions(call *ast.CallExpr, method string) []ir.Assertion {
	found := l.assertionsOn(call, 0)
	if method == "GetChange" {
		found = append(found, l.assertionsOn(call, 1)...)
	}
	return found
}

func (l *lowerer) assertionsOn(call *ast.CallExpr, result int) []ir.Assertion {
	var found []ir.Assertion
	for _, e := range l.occurrences(call, result) {
		syntax, ok := l.Parent(e).(*ast.TypeAssertExpr)
		if !ok {
			continue
		}
		if syntax.Type == nil {
			return nil // a type switch has sorted out the types
		}
		t := l.Info.TypeOf(syntax.Type)
		if types.IsInterface(t) || hasTypeParam(t) {
			continue
		}
		found = append(found, ir.Assertion{
			Pos:      l.Position(syntax.Lparen),
			Type:     canonical(t),
			Panics:   !l.IsCommaOk(syntax),
			Direct:   e == ast.Expr(call),
			Guarded:  e != ast.Expr(call) && l.hasConditionBetween(call, syntax),
			Silenced: l.IsSilenced(syntax.Lparen) || l.IsSilenced(call.Pos()),
		})
	}

	// Code that tries several types, or tries one before it relies on it, is
	// ready for a wrong one.
	for _, a := range found {
		if a.Type != found[0].Type || a.Panics != found[0].Panics {
			return nil
		}
	}
	return found
}

// hasConditionBetween reports whether anything but the plain test of an ok may
// keep code from getting from the read to the later node.
func (l *lowerer) hasConditionBetween(read *ast.CallExpr, later ast.Node) bool {
	scope := l.Parent(l.Parent(read))
	ok := l.Holder(read, 1)
	for n := range ast.Preorder(scope) {
		var header ast.Node
		switch n := n.(type) {
		case *ast.IfStmt:
			if ok == nil || l.Variable(n.Cond) != ok {
				header = n.Cond
			}
		case *ast.CaseClause:
			header = n
		}
		if header != nil && read.End() <= header.Pos() && header.Pos() < later.Pos() {
			return true
		}
	}
	return false
}

func hasTypeParam(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return true
	case *types.Map:
		return hasTypeParam(t.Key()) || hasTypeParam(t.Elem())
	case interface{ Elem() types.Type }:
		return hasTypeParam(t.Elem())
	}
	return false
}

// skipsZero reports whether the result of the GetOk call is used when it is ok,
// with nothing done about a zero.
func (l *lowerer) skipsZero(call *ast.CallExpr) bool {
	tests := l.Uses(l.Holder(call, 1))
	if len(tests) != 1 {
		return false
	}
	var guard *ast.IfStmt
	for n := l.Parent(tests[0]); guard == nil; n = l.Parent(n) {
		if and, ok := n.(*ast.BinaryExpr); ok && and.Op == token.LAND {
			continue
		}
		statement, ok := n.(*ast.IfStmt)
		if !ok || statement.Else != nil {
			return false
		}
		guard = statement
	}

	// A condition on the value itself, as in ok && v.(int) > 0, shows that
	// leaving some values out is meant.
	values := l.Uses(l.Holder(call, 0))
	if slices.ContainsFunc(values, func(id *ast.Ident) bool { return source.Contains(guard.Cond, id) }) {
		return false
	}
	return len(values) > 0 || len(l.readsAgain(call)) > 0
}

// readsAgain returns the calls of Get for the same key in the body of the if
// that the GetOk call heads.
func (l *lowerer) readsAgain(call *ast.CallExpr) []ast.Expr {
	guard, isIf := l.Parent(l.Parent(call)).(*ast.IfStmt)
	key, isConstant := l.Constant(call.Args[0])
	if !isIf || !isConstant {
		return nil
	}
	var reads []ast.Expr
	for n := range ast.Preorder(guard.Body) {
		inner, ok := n.(*ast.CallExpr)
		if !ok {
			continue
		}
		a, use, ok := l.apiOf(inner)
		if ok && (use.Call == "Get" || use.Call == "tfvalue.Get") && len(inner.Args) == a.key {
			if again, _ := l.Constant(inner.Args[a.key-1]); again == key {
				reads = append(reads, inner)
			}
		}
	}
	return reads
}

// goesIntoPointer reports whether the value of the GetOk call ends up behind a pointer.
func (l *lowerer) goesIntoPointer(call *ast.CallExpr) bool {
	return l.isPointedAt(call) || slices.ContainsFunc(l.readsAgain(call), l.isPointedAt)
}

func (l *lowerer) isPointedAt(e ast.Expr) bool {
	for _, occurrence := range l.occurrences(e, 0) {
		switch parent := l.Parent(occurrence).(type) {
		case *ast.UnaryExpr:
			if parent.Op == token.AND {
				return true
			}
		case *ast.TypeAssertExpr:
			if l.isPointedAt(parent) {
				return true
			}
		case *ast.CallExpr:
			if l.Info.Types[parent.Fun].IsType() && l.isPointedAt(parent) {
				return true
			}
			if len(parent.Args) == 1 && isPointerToBasic(l.Info.TypeOf(parent)) {
				return true // as aws.Bool and new do
			}
		}
	}
	return false
}

func isPointerToBasic(t types.Type) bool {
	pointer, ok := t.Underlying().(*types.Pointer)
	if !ok {
		return false
	}
	_, ok = pointer.Elem().Underlying().(*types.Basic)
	return ok
}

// changesAroundPtr returns the paths whose change is a condition for calling
// Ptr on the Optional that call returns.
func (l *lowerer) changesAroundPtr(call *ast.CallExpr) []string {
	var paths []string
	for _, e := range l.occurrences(call, 0) {
		method, ok := l.Parent(e).(*ast.SelectorExpr)
		if !ok || method.Sel.Name != "Ptr" {
			continue
		}
		for n := l.Parent(method); n != nil; n = l.Parent(n) {
			if guard, ok := n.(*ast.IfStmt); ok && source.Contains(guard.Body, method) {
				paths = append(paths, l.changesTested(guard.Cond)...)
			}
		}
	}
	return paths
}

func (l *lowerer) changesTested(condition ast.Expr) []string {
	switch e := ast.Unparen(condition).(type) {
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return append(l.changesTested(e.X), l.changesTested(e.Y)...)
		}
	case *ast.Ident:
		return l.changesTested(l.Definition(l.Variable(e)))
	case *ast.CallExpr:
		a, _, ok := l.apiOf(e)
		if !ok || a.verb != ir.Test || len(e.Args) < a.key {
			return nil
		}
		var paths []string
		for _, arg := range e.Args[a.key-1:] {
			if path, ok := l.Constant(arg); ok {
				paths = append(paths, path)
			}
		}
		return paths
	}
	return nil
}
