package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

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

// goesOntoZero reports whether all that is done with the value of the GetOk call
// is to store it in a field that is still zero. To skip a zero then loses nothing:
//
//	c := Config{}
//	if v, ok := d.GetOk("retries"); ok {
//		c.Retries = v.(int)
//	}
func (l *lowerer) goesOntoZero(call *ast.CallExpr) bool {
	guard, ok := l.Parent(l.Parent(call)).(*ast.IfStmt)
	return ok && l.onlyStoresOntoZero(guard.Body.List)
}

func (l *lowerer) onlyStoresOntoZero(list []ast.Stmt) bool {
	stores := false
	for _, s := range list {
		fits := false
		switch s := s.(type) {
		case *ast.IfStmt:
			fits = s.Else == nil && l.onlyStoresOntoZero(s.Body.List)
			stores = true
		case *ast.ExprStmt:
			call, ok := s.X.(*ast.CallExpr)
			fits = ok && l.Callee(call) != nil && l.Callee(call).Pkg() != nil && strings.HasSuffix(l.Callee(call).Pkg().Name(), "log")
		case *ast.AssignStmt:
			t := l.Info.TypeOf(s.Lhs[0])
			fits = s.Tok == token.DEFINE || t != nil && isNumberOrBool(t) && l.isStillZero(s.Lhs[0])
			stores = stores || s.Tok != token.DEFINE
		}
		if !fits {
			return false
		}
	}
	return stores
}

func isNumberOrBool(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsNumeric|types.IsBoolean) != 0
}

// isStillZero reports whether target is a local variable, or a field of one,
// to which nothing before it has given a value.
func (l *lowerer) isStillZero(target ast.Expr) bool {
	root := target
	if field, ok := target.(*ast.SelectorExpr); ok {
		root = field.X
	}
	v := l.Variable(root)
	if v == nil || v.Kind() != types.LocalVar {
		return false
	}
	for _, id := range l.Uses(l.Variable(target)) {
		selector, isSelected := l.Parent(id).(*ast.SelectorExpr)
		isOfAnother := isSelected && l.Variable(selector.X) != v
		if v.Pos() < id.Pos() && id.Pos() < target.Pos() && !isOfAnother && (isSelected || root == target || source.Contains(l.Parent(l.Declaration(v)), id)) {
			return false
		}
	}
	if spec, ok := l.Parent(l.Declaration(v)).(*ast.ValueSpec); ok {
		return spec.Values == nil
	}
	made := l.Definition(v)
	if address, ok := made.(*ast.UnaryExpr); ok {
		made = address.X
	}
	switch made := made.(type) {
	case *ast.CompositeLit:
		return true
	case *ast.CallExpr:
		return l.Info.Types[made.Fun].IsBuiltin() && l.Info.Types[made.Args[0]].IsType()
	}
	return false
}

// followsChanged reports whether the function around call has tested its key
// with tfvalue.Changed, and not with d.HasChange.
func (l *lowerer) followsChanged(call *ast.CallExpr) bool {
	isKey := func(e ast.Expr) bool { return types.ExprString(e) == types.ExprString(call.Args[0]) }
	found := false
	for n := range ast.Preorder(l.TopLevel(call)) {
		test, ok := n.(*ast.CallExpr)
		if !ok || test.Pos() > call.Pos() || !slices.ContainsFunc(test.Args, isKey) {
			continue
		}
		if a, use, ok := l.apiOf(test); ok && a.verb == ir.Test {
			if !use.Ours {
				return false
			}
			found = true
		}
	}
	return found
}
