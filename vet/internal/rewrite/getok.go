package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// A getOk is the header "if v, ok := d.GetOk(key); ok". For a scalar, ok says
// no more than that v is not zero.
type getOk struct {
	statement *ast.IfStmt
	assign    *ast.AssignStmt
	call      *ast.CallExpr
	d         ast.Expr

	value   *types.Var // nil for the blank
	test    ast.Expr   // ok, or !ok
	negated bool
}

func (r *rewriter) getOk(call *ast.CallExpr, d ast.Expr) {
	assign, ok := r.Parent(call).(*ast.AssignStmt)
	if !ok || assign.Tok != token.DEFINE || assign.Rhs[0] != call {
		return
	}
	statement, ok := r.Parent(assign).(*ast.IfStmt)
	tests := r.Uses(r.Holder(call, 1))
	if !ok || len(tests) != 1 {
		return
	}
	g := getOk{statement: statement, assign: assign, call: call, d: d, test: tests[0]}
	if not, ok := r.Parent(g.test).(*ast.UnaryExpr); ok && not.Op == token.NOT {
		g.test, g.negated = not, true
	}
	if !r.isTermOf(g.test, statement) {
		return
	}
	if assign.Lhs[0].(*ast.Ident).Name != "_" {
		g.value = r.Holder(call, 0)
		if g.value == nil {
			return
		}
	}

	// The schema decides which of these applies, if the assertions do not.
	for _, scalar := range scalars {
		if r.lookUp(scalar, call.Pos()).Parent() != types.Universe {
			continue
		}
		edits, ok := r.withoutValue(g, scalar)
		if g.value != nil {
			edits, ok = r.withValue(g, scalar)
		}
		if ok {
			r.add(call, survey.Rewrite{Scalar: scalar}, edits)
		}
	}
}

// isTermOf reports whether only && and || lie between e and the condition of
// statement, so that a comparison can take the place of e.
func (r *rewriter) isTermOf(e ast.Expr, statement *ast.IfStmt) bool {
	parent := r.Parent(e)
	if binary, ok := parent.(*ast.BinaryExpr); ok && (binary.Op == token.LAND || binary.Op == token.LOR) {
		return r.isTermOf(binary, statement)
	}
	return parent == statement
}

// comparison returns what goes before and after a value to test it as ok does.
func (g getOk) comparison(scalar string) (before, after string) {
	operator := " != "
	if g.negated {
		before, operator = "!", " == "
	}
	switch scalar {
	case "bool":
		return before, ""
	case "string":
		return "", operator + `""`
	}
	return "", operator + "0"
}

// withoutValue gives: if tfvalue.Get[T](d, key) != zero.
func (r *rewriter) withoutValue(g getOk, scalar string) ([]edit, bool) {
	before, after := g.comparison(scalar)
	edits := append(r.redirect(g.call, g.d, before, "Get["+scalar+"]"),
		edit{g.assign.Pos(), g.call.Pos(), ""},
		edit{g.call.End(), g.test.End(), after},
	)
	return edits, g.test.Pos() == g.statement.Cond.Pos()
}

// withValue gives: if v := tfvalue.Get[T](d, key); v != zero. It drops the assertions on v.
func (r *rewriter) withValue(g getOk, scalar string) ([]edit, bool) {
	before, after := g.comparison(scalar)
	test := edit{g.test.Pos(), g.test.End(), before + g.value.Name() + after}
	edits := append(r.redirect(g.call, g.d, "", "Get["+scalar+"]"), edit{g.assign.Lhs[0].End(), g.assign.Lhs[1].End(), ""})

	for _, use := range r.Uses(g.value) {
		assertion, asserted := r.scalarAssertion(use)
		switch {
		case assertion == nil && r.goesIntoInterface(use):
		case asserted != scalar:
			return nil, false
		case r.repeatsTest(g, assertion, after):
			test.end = r.Parent(g.test).End()
		case r.redeclares(g, assertion):
			edits = append(edits, edit{g.statement.Body.Lbrace + 1, g.statement.Body.List[0].End(), ""})
		default:
			edits = append(edits, dropAssertion(assertion))
		}
	}
	return append(edits, test), true
}

// goesIntoInterface reports whether use is at once converted to an interface
// type that the code has named, so that its own type makes no difference.
func (r *rewriter) goesIntoInterface(use *ast.Ident) bool {
	switch parent := r.Parent(use).(type) {
	case *ast.AssignStmt:
		return parent.Tok == token.ASSIGN
	case *ast.CallExpr:
		callee := r.Callee(parent)
		return callee != nil && callee.Signature().TypeParams().Len() == 0
	}
	return false
}

// repeatsTest reports whether the assertion is in a term that says what ok does,
// as in ok && v.(string) != "". Twice the same term would not pass go vet.
func (r *rewriter) repeatsTest(g getOk, assertion *ast.TypeAssertExpr, comparison string) bool {
	operator := token.LAND
	if g.negated {
		operator = token.LOR
	}
	pair, ok := r.Parent(g.test).(*ast.BinaryExpr)
	if !ok || pair.Op != operator || pair.X != g.test {
		return false
	}
	before, _ := g.comparison(types.ExprString(assertion.Type))
	isInside := pair.Y.Pos() <= assertion.Pos() && assertion.End() <= pair.Y.End()
	return isInside && types.ExprString(pair.Y) == before+types.ExprString(assertion)+comparison
}

// redeclares reports whether the body opens with v := v.(T), and the assertion is that one.
func (r *rewriter) redeclares(g getOk, assertion *ast.TypeAssertExpr) bool {
	assign, ok := r.Parent(assertion).(*ast.AssignStmt)
	body := g.statement.Body.List
	if !ok || len(body) == 0 || body[0] != assign || len(assign.Lhs) != 1 || assign.Tok != token.DEFINE {
		return false
	}
	// A closure in a longer condition could see a change to the inner v.
	inner := r.Holder(assertion, 0)
	return inner != nil && inner.Name() == g.value.Name() && g.statement.Cond == g.test
}
