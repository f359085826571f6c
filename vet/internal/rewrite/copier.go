package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// A copier is a helper that only gives the elements of a collection their type:
//
//	func toStrings(list []any) []string {
//		out := make([]string, 0, len(list))
//		for _, v := range list {
//			out = append(out, v.(string))
//		}
//		return out
//	}
type copier struct {
	testsForNil bool
	nilIfEmpty  bool
	filter      filter
}

// A filter says which elements a copier leaves out.
type filter uint8

const (
	keepsAll   filter = iota
	dropsNil          // if s, ok := v.(string); ok
	dropsEmpty        // if s, ok := v.(string); ok && s != ""
)

// asCopier reports whether h is a copier of values of shape s.
func (h *helper) asCopier(s shape) (copier, bool) {
	c, f, body := copier{}, h.file, h.decl.Body.List
	params, results := h.signature.Params(), h.signature.Results()
	if h.decl.Recv != nil || params.Len() != 1 || results.Len() != 1 || !s.kind.IsScalar() || s.form == scalar {
		return c, false
	}
	if source.Canonical(results.At(0).Type()) != f.typeOf(s) {
		return c, false
	}
	list := params.At(0).Name()
	if len(body) == 4 && f.returnsNilIf(body[0], "len("+list+") == 0") {
		c.nilIfEmpty, body = true, body[1:]
	} else if len(body) == 4 && f.returnsNilIf(body[0], list+" == nil") {
		c.testsForNil, body = true, body[1:]
	}
	if len(body) != 3 {
		return c, false
	}
	loop, isLoop := body[1].(*ast.RangeStmt)
	result, isReturn := body[2].(*ast.ReturnStmt)
	if !isLoop || !isReturn || len(result.Results) != 1 || loop.Key == nil || !f.isWhole(loop.X, params.At(0), s) {
		return c, false
	}

	out, key := spell(result.Results[0]), spell(loop.Key)
	item := spell(loop.X) + "[" + key + "]"
	if loop.Value != nil {
		item = spell(loop.Value)
	}
	item += ".(" + s.kind.GoType() + ")"
	length, isNil, isMade := f.startsAs(body[0], out)
	isSized := length != nil && spell(length) == "len("+spell(loop.X)+")"
	isEmpty := isMade && (length == nil || spell(length) == "0")
	var store string
	store, item, c.filter = unguarded(loop.Body.List, item)
	switch store {
	case out + "[" + key + "] = " + item:
		if s.form == dictionary {
			return c, isMade && !isNil && !c.nilIfEmpty && c.filter != dropsEmpty
		}
		c.filter = keepsAll // what it leaves out stays zero
		return c, isSized
	case out + " = append(" + out + ", " + item + ")", out + " = append(" + out + ", " + s.kind.GoType() + "(" + item + "))":
		c.nilIfEmpty = c.nilIfEmpty || isNil
		return c, s.form != dictionary && isEmpty && !(c.nilIfEmpty && c.filter == dropsEmpty)
	}
	return c, false
}

func spell(e ast.Expr) string { return types.ExprString(e) }

// onlyAssignment spells list, if it is one assignment to one target.
func onlyAssignment(list []ast.Stmt) string {
	if len(list) != 1 {
		return ""
	}
	assign, ok := list[0].(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 {
		return ""
	}
	return spell(assign.Lhs[0]) + " " + assign.Tok.String() + " " + spell(assign.Rhs[0])
}

func (f *file) returnsNilIf(s ast.Stmt, condition string) bool {
	guard, ok := s.(*ast.IfStmt)
	if !ok || guard.Init != nil || guard.Else != nil || spell(guard.Cond) != condition || len(guard.Body.List) != 1 {
		return false
	}
	result, ok := guard.Body.List[0].(*ast.ReturnStmt)
	return ok && len(result.Results) == 1 && f.Info.Types[result.Results[0]].IsNil()
}

// isWhole reports whether e is all the elements of v, which has the shape s.
func (f *file) isWhole(e ast.Expr, v *types.Var, s shape) bool {
	if call, ok := e.(*ast.CallExpr); ok && s.form == set {
		method, ok := call.Fun.(*ast.SelectorExpr)
		return ok && method.Sel.Name == "List" && f.isWhole(method.X, v, s)
	}
	if a, ok := e.(*ast.TypeAssertExpr); ok && source.Canonical(f.Info.TypeOf(a.Type)) == s.oldType() {
		e = a.X
	}
	return f.Variable(e) == v
}

// startsAs reports whether s declares name as a collection with no elements of its
// own: as nil, as an empty literal, or by make, with the length that it is given.
func (f *file) startsAs(s ast.Stmt, name string) (length ast.Expr, isNil, ok bool) {
	if decl, isDecl := s.(*ast.DeclStmt); isDecl {
		specs := decl.Decl.(*ast.GenDecl).Specs
		if len(specs) != 1 {
			return nil, false, false
		}
		spec, isVar := specs[0].(*ast.ValueSpec)
		return nil, true, isVar && spec.Values == nil && spec.Names[0].Name == name
	}
	assign, isAssign := s.(*ast.AssignStmt)
	if !isAssign || len(assign.Lhs) != 1 || assign.Tok != token.DEFINE || spell(assign.Lhs[0]) != name {
		return nil, false, false
	}
	switch made := assign.Rhs[0].(type) {
	case *ast.CompositeLit:
		return nil, false, len(made.Elts) == 0
	case *ast.CallExpr:
		if len(made.Args) > 1 {
			length = made.Args[1]
		}
		return length, false, spell(made.Fun) == "make"
	}
	return nil, false, false
}

// unguarded spells the one assignment in the round of a loop, and returns what
// that calls the item. It may be behind a guard, in one statement or two:
//
//	if s, ok := item; ok && s != "" {
//		out = append(out, s)
//	}
func unguarded(round []ast.Stmt, item string) (store, name string, drops filter) {
	if len(round) == 0 {
		return "", item, keepsAll
	}
	guard, ok := round[len(round)-1].(*ast.IfStmt)
	if !ok {
		return onlyAssignment(round), item, keepsAll
	}
	before := slices.Clone(round[:len(round)-1])
	if guard.Init != nil {
		before = append(before, guard.Init)
	}
	if len(before) != 1 || guard.Else != nil {
		return "", item, keepsAll
	}
	try, ok := before[0].(*ast.AssignStmt)
	if !ok || len(try.Lhs) != 2 || try.Tok != token.DEFINE || spell(try.Rhs[0]) != item {
		return "", item, keepsAll
	}
	name, flag := spell(try.Lhs[0]), spell(try.Lhs[1])
	switch spell(guard.Cond) {
	case flag:
		return onlyAssignment(guard.Body.List), name, dropsNil
	case flag + " && " + name + ` != ""`:
		return onlyAssignment(guard.Body.List), name, dropsEmpty
	}
	return "", item, keepsAll
}

// inlineCopier plans to write the call of a copier in place. It does so if no
// more than the read is then left, or if the copier has to keep its type.
func (f *file) inlineCopier(c copier, call *ast.CallExpr, fl flow, inside *web) {
	operand := call.Args[0]
	isFresh := f.isRead(operand)
	isPlain := !c.nilIfEmpty && c.filter != dropsEmpty
	if c.filter == dropsNil {
		f.note(fl.web, testsElementForNil, call)
	}
	if c.testsForNil {
		f.note(fl.web, testsWholeForNil, call)
	}
	if isPlain && isFresh {
		f.stop(inside, sharedHelper, call)
	}
	if fl.form == dictionary && !isFresh {
		fl.web.needs = append(fl.web.needs, inside)
	}
	f.plan(fl.web, func(e editor) {
		if inside.stands() {
			return
		}
		e.inlined[call] = true
		e.replaceLater(call, func() string {
			list := e.render(operand)
			switch {
			case c.nilIfEmpty:
				return "append(" + f.typeOf(fl.shape) + "(nil), " + list + "...)"
			case !isFresh:
				list = "append(" + f.typeOf(fl.shape) + "{}, " + list + "...)"
			}
			if c.filter == dropsEmpty {
				return e.qualified("slices", "DeleteFunc") + "(" + list + `, func(s string) bool { return s == "" })`
			}
			return list
		})
	})
}

// isRead reports whether e, which is in a web, reads its value anew, so that nothing else holds it.
func (f *file) isRead(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.TypeAssertExpr:
		return f.isRead(e.X)
	case *ast.CallExpr:
		method, ok := e.Fun.(*ast.SelectorExpr)
		return ok && (method.Sel.Name == "Get" || f.isRead(method.X))
	case *ast.IndexExpr:
		return true
	}
	return false
}
