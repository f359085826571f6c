package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A setChange is a GetChange whose two sets are only taken from each other:
//
//	o, n := d.GetChange("zones")
//	before, after := o.(*schema.Set), n.(*schema.Set)
//	add(after.Difference(before).List())
type setChange struct {
	*file
	isNew       map[*types.Var]bool // of each variable that holds one of the sets
	aliases     []*ast.AssignStmt
	differences []*ast.CallExpr
	asserted    []*ast.TypeAssertExpr
}

// setChange converts assign to GetSetChange, if it is such a GetChange.
func (f *file) setChange(assign *ast.AssignStmt, d ast.Expr, fl flow) bool {
	call := ast.Unparen(assign.Rhs[0]).(*ast.CallExpr)
	c := &setChange{file: f, isNew: make(map[*types.Var]bool)}
	if fl.form != set || !f.Survey.Judge(f.Position(call.Args[0].Pos())).IsPlainSet ||
		!c.gather(f.Holder(call, 0), false) || !c.gather(f.Holder(call, 1), true) || !c.isClosed() {
		return false
	}
	for _, a := range c.asserted {
		f.assertions[a] = fl.web
	}
	f.plan(fl.web, func(e editor) {
		names := map[bool]string{true: "_", false: "_"}
		for _, difference := range c.differences {
			isAdded, _ := c.side(difference.Fun.(*ast.SelectorExpr).X)
			if names[isAdded] == "_" {
				names[isAdded] = e.freshName(assign, map[bool]string{true: "added", false: "removed"}[isAdded])
			}
			e.replace(difference, names[isAdded])
		}
		for _, alias := range c.aliases {
			e.replace(alias, removed)
		}
		e.redirect(call, d, "GetChange", "GetSetChange["+f.typeOf(fl.element().shape)+"]")
		e.replaceLater(assign, func() string { return names[true] + ", " + names[false] + " := " + e.render(call) })
	})
	for _, difference := range c.differences {
		f.follow(difference, fl)
	}
	return true
}

// gather adds v, which holds one of the sets, and reports whether its uses fit.
func (c *setChange) gather(v *types.Var, isNew bool) bool {
	if v == nil || c.IsAssigned(v) {
		return false
	}
	c.isNew[v] = isNew
	for _, use := range c.Uses(v) {
		var e ast.Expr = use
		if a, ok := c.Parent(e).(*ast.TypeAssertExpr); ok && a.Type != nil && !c.IsCommaOk(a) {
			c.asserted, e = append(c.asserted, a), a
		}
		switch parent := c.Parent(e).(type) {
		case *ast.AssignStmt:
			c.aliases = append(c.aliases, parent)
			if parent.Tok != token.DEFINE || !c.gather(c.Variable(parent.Lhs[position(parent.Rhs, e)]), isNew) {
				return false
			}
		case *ast.SelectorExpr:
			call, ok := c.Parent(parent).(*ast.CallExpr)
			if !ok || call.Fun != parent || parent.Sel.Name != "Difference" {
				return false
			}
			c.differences = append(c.differences, call)
		case *ast.CallExpr:
			method, ok := parent.Fun.(*ast.SelectorExpr)
			if !ok || method.Sel.Name != "Difference" {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// isClosed reports whether the aliases hold nothing else, and each difference is between the two sets.
func (c *setChange) isClosed() bool {
	for _, alias := range c.aliases {
		for _, e := range alias.Rhs {
			if _, ok := c.side(e); !ok {
				return false
			}
		}
	}
	for _, difference := range c.differences {
		left, _ := c.side(difference.Fun.(*ast.SelectorExpr).X)
		if right, ok := c.side(difference.Args[0]); !ok || left == right {
			return false
		}
	}
	return len(c.differences) > 0
}

// side reports whether e is the new set, and whether it is one of the two at all.
func (c *setChange) side(e ast.Expr) (isNew, ok bool) {
	if a, ok := ast.Unparen(e).(*ast.TypeAssertExpr); ok {
		e = a.X
	}
	isNew, ok = c.isNew[c.Variable(e)]
	return isNew, ok
}
