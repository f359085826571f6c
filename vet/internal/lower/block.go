package lower

import (
	"go/ast"
	"go/types"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// The uses in this file are no calls. Each is of a value that may have come from
// d.Get, or may go to d.Set; only the trace can tell.

// index lowers the read e, which may be rule["port"].
func (l *lowerer) index(e *ast.IndexExpr) *ir.Node {
	n := node(ir.Index, l.place(e.X), l.value(e.Index))
	if source.Canonical(l.Info.TypeOf(e.X).Underlying()) == "map[string]any" {
		use := l.blockUse(ir.Read, e.Index)
		use.Panics = l.isAssertedAtOnce(e)
		n.Uses = l.record(use)
	}
	return n
}

// writeUse returns the use that storing written under key makes, if a map of
// type t may be a block. Written is nil if it is one of several results.
func (l *lowerer) writeUse(t types.Type, key, written ast.Expr) []*ir.Use {
	if !mayBeBlock(t) {
		return nil
	}
	use := l.blockUse(ir.Write, key)
	use.Call, use.Type = "Set", new(ir.Type)
	if written != nil {
		use.Type = l.describeWritten(written, false)
	}
	return l.record(use)
}

func (l *lowerer) blockUse(verb ir.Verb, key ast.Expr) *ir.Use {
	_, isConstant := l.Constant(key)
	return &ir.Use{Pos: l.Position(key.Pos()), Verb: verb, Constant: isConstant, Loose: true, InBlock: true, Silenced: l.IsSilenced(key.Pos())}
}

// assertionUse returns the use that e makes, if it asserts a concrete type of an any.
func (l *lowerer) assertionUse(e *ast.TypeAssertExpr) []*ir.Use {
	t := l.Info.TypeOf(e.Type)
	_, isParam := types.Unalias(t).(*types.TypeParam)
	if !isAny(l.Info.TypeOf(e.X)) || types.IsInterface(t) && !isParam {
		return nil
	}
	return l.record(&ir.Use{
		Pos:      l.Position(e.Lparen),
		Verb:     ir.Assertion,
		Type:     l.describe(t, false),
		Loose:    true,
		Panics:   !l.IsCommaOk(e),
		HasRival: l.hasRival(e),
		Silenced: l.IsSilenced(e.Lparen) || l.IsSilenced(e.Pos()),
	})
}

func (l *lowerer) isAssertedAtOnce(e ast.Expr) bool {
	assertion, ok := l.Parent(e).(*ast.TypeAssertExpr)
	return ok && assertion.Type != nil && !l.IsCommaOk(assertion)
}

// hasRival reports whether e is one of a series of tries at the type of a value:
//
//	if set, ok := v.(*schema.Set); ok {
//		return set.List()
//	}
//	return v.([]any)
func (l *lowerer) hasRival(e *ast.TypeAssertExpr) bool {
	for _, other := range l.assertionsLike(e) {
		switch {
		case other.Type == nil:
			return true // a type switch
		case types.Identical(l.Info.TypeOf(other.Type), l.Info.TypeOf(e.Type)):
		case l.IsCommaOk(other), l.IsCommaOk(e) && e.Pos() < other.Pos():
			return true
		}
	}
	return false
}

// assertionsLike returns the assertions in the function of e whose operand is spelt as its own.
func (l *lowerer) assertionsLike(e *ast.TypeAssertExpr) []*ast.TypeAssertExpr {
	operand := func(a *ast.TypeAssertExpr) operandKey {
		return operandKey{l.TopLevel(a), l.Variable(a.X), types.ExprString(a.X)}
	}
	if l.assertions[operand(e)] == nil {
		for n := range ast.Preorder(l.TopLevel(e)) {
			if a, ok := n.(*ast.TypeAssertExpr); ok {
				l.assertions[operand(a)] = append(l.assertions[operand(a)], a)
			}
		}
	}
	return l.assertions[operand(e)]
}

type operandKey struct {
	function ast.Node
	variable *types.Var
	spelling string
}
