package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// A pair is the statement "v, ok := e", whose e is going to have one result.
type pair struct {
	editor
	assign *ast.AssignStmt

	// nonZero is the shape of v, if ok says that it is not zero. If it is nil, ok is true.
	nonZero *shape
}

// dropFlag plans to do without the second result of e.
func (f *file) dropFlag(e ast.Expr, w *web, nonZero *shape) {
	assign, ok := f.Parent(e).(*ast.AssignStmt)
	if !ok {
		f.stop(w, handedOn, e)
		return
	}
	f.plan(w, func(e editor) { e.pairs = append(e.pairs, pair{e, assign, nonZero}) })
}

// resolvePairs puts what each flag says in the place of its uses, or else assigns that to it.
func (d *draft) resolvePairs() {
	byFlag := make(map[*types.Var][]pair)
	for _, p := range d.pairs {
		byFlag[p.flag()] = append(byFlag[p.flag()], p)
	}
	for _, p := range d.pairs {
		all := byFlag[p.flag()]
		switch {
		case p.flag() == nil && spell(p.assign.Lhs[1]) == "_":
			p.keepValue()
		case p.flag() != nil && canReplaceFlag(all):
			p.replaceFlag(all)
		default:
			p.assignFlag()
		}
	}
}

// flag returns the local variable that gets the second result, or nil.
func (p pair) flag() *types.Var {
	v := p.Variable(p.assign.Lhs[1])
	if v == nil || v.Kind() != types.LocalVar || v.Name() == "_" {
		return nil
	}
	return v
}

func (p pair) hasValue() bool { return spell(p.assign.Lhs[0]) != "_" }

// tests returns the uses of the flag that get their value from p. All the pairs
// that set the flag are in one list of statements.
func (p pair) tests(all []pair) []*ast.Ident {
	return slices.DeleteFunc(slices.Clone(p.Uses(p.flag())), func(use *ast.Ident) bool {
		isBetween := func(q pair) bool { return p.assign.Pos() < q.assign.Pos() && q.assign.End() <= use.Pos() }
		return p.isTarget(use) || use.Pos() < p.assign.End() || slices.ContainsFunc(all, isBetween)
	})
}

// canReplaceFlag reports whether the pairs are all that set their flag, and each
// use of it can be told what it says.
func canReplaceFlag(all []pair) bool {
	first := all[0]
	flag := first.flag()
	isInPair := func(id *ast.Ident) bool {
		return slices.ContainsFunc(all, func(p pair) bool { return first.Parent(id) == p.assign })
	}
	isSetOnlyByPairs := func(v *types.Var) bool {
		return !first.IsPointedTo(v) && !slices.ContainsFunc(first.Uses(v), func(id *ast.Ident) bool { return first.isTarget(id) && !isInPair(id) })
	}
	if !isInPair(first.Declaration(flag)) || !isSetOnlyByPairs(flag) {
		return false
	}

	for _, p := range all {
		if first.Parent(p.assign) != first.Parent(first.assign) {
			return false
		}
		for _, use := range p.tests(all) {
			value := p.Variable(p.assign.Lhs[0])
			switch {
			case len(all) > 1 && p.isInClosure(use, p.assign):
				return false
			case p.nonZero == nil:
			case !p.hasValue():
				if len(p.tests(all)) > 1 || !p.opensConditionOf(use) {
					return false
				}
			case value == nil || value.Kind() != types.LocalVar || p.lookUp(value.Name(), use.Pos()) != value:
				return false
			case !isSetOnlyByPairs(value) && !p.opensConditionOf(use):
				return false
			}
		}
	}
	return true
}

// opensConditionOf reports whether use is the first thing that is evaluated after the pair.
func (p pair) opensConditionOf(use *ast.Ident) bool {
	var term ast.Expr = use
	if not, ok := p.Parent(use).(*ast.UnaryExpr); ok {
		term = not
	}
	guard, ok := p.Parent(p.assign).(*ast.IfStmt)
	return ok && guard.Cond.Pos() == term.Pos()
}

// isInClosure reports whether a function literal that begins after from holds n.
func (f *file) isInClosure(n, from ast.Node) bool {
	for ; n != nil && n.Pos() > from.Pos(); n = f.Parent(n) {
		if _, ok := n.(*ast.FuncLit); ok {
			return true
		}
	}
	return false
}

func (p pair) replaceFlag(all []pair) {
	p.gone[p.flag()] = true
	tested := p.assign.Lhs[0]
	if p.nonZero != nil && !p.hasValue() {
		tested = p.assign.Rhs[0]
		p.replace(p.assign, removed)
	} else {
		p.keepValue()
	}

	for _, use := range p.tests(all) {
		if p.nonZero == nil {
			p.decide(use, true)
			continue
		}
		var term ast.Expr = use
		not, negated := p.Parent(use).(*ast.UnaryExpr)
		if negated {
			term = not
		}
		p.zeroTests[term] = true
		p.standsFor[use] = p.Variable(tested)
		p.replaceLater(term, func() string {
			test := p.nonZero.zeroTest(p.render(tested), negated)
			if outer, ok := p.Parent(term).(*ast.BinaryExpr); ok && !isLogical(outer) {
				return "(" + test + ")"
			}
			return test
		})
	}
}

// keepValue leaves "v := e".
func (p pair) keepValue() {
	p.single[p.assign] = true
	p.replaceLater(p.assign, func() string {
		if !p.hasValue() && isPure(p.assign.Rhs[0]) {
			return removed
		}
		return p.assignment(0, p.render(p.assign.Rhs[0]))
	})
}

// assignFlag keeps the flag, which other code sets too.
func (p pair) assignFlag() {
	p.replaceLater(p.assign, func() string {
		value := p.render(p.assign.Rhs[0])
		flag := "true"
		switch {
		case p.nonZero == nil:
		case !p.hasValue():
			return p.assignment(1, p.nonZero.zeroTest(value, false))
		case p.isInList(p.assign) && p.file.carriers[p.Variable(p.assign.Lhs[0])] != nil:
			return p.assignment(0, value) + "\n" + p.assignment(1, p.nonZero.zeroTest(p.render(p.assign.Lhs[0]), false))
		default:
			flag = p.nonZero.zeroTest(value, false)
		}
		return p.splice(p.assign, p.assign.Pos(), p.assign.End()) + ", " + flag
	})
}

// assignment returns the statement that gives a value to target i alone.
func (p pair) assignment(i int, value string) string {
	operator := " = "
	if id, ok := p.assign.Lhs[i].(*ast.Ident); ok && id.Name != "_" && p.Info.Defs[id] != nil {
		operator = " := "
	}
	return p.render(p.assign.Lhs[i]) + operator + value
}

// treatsNilAsEmpty reports whether "s, ok := v.(string)" does the same for nil as
// for "": it ignores ok, or only ever asks ok && s != "".
func (f *file) treatsNilAsEmpty(a *ast.TypeAssertExpr) bool {
	assign, ok := f.Parent(a).(*ast.AssignStmt)
	if !ok || spell(a.Type) != "string" {
		return false
	}
	if spell(assign.Lhs[1]) == "_" {
		return true
	}
	return f.Holder(a, 0) != nil && f.Holder(a, 1) != nil && !slices.ContainsFunc(f.Uses(f.Holder(a, 1)), func(use *ast.Ident) bool {
		if f.lookUp(spell(assign.Lhs[0]), use.Pos()) != f.Holder(a, 0) {
			return true
		}
		if not, ok := f.Parent(use).(*ast.UnaryExpr); ok {
			return !f.isBesideEmptyTest(not, true, assign.Lhs[0])
		}
		return !f.isBesideEmptyTest(use, false, assign.Lhs[0])
	})
}

// isBesideEmptyTest reports whether term, a test for nil, is followed by one that
// treats "" alike, as in v == nil || v.(string) == "".
func (f *file) isBesideEmptyTest(term ast.Expr, holdsForNil bool, operand ast.Expr) bool {
	operator, test := token.LAND, ` != ""`
	if holdsForNil {
		operator, test = token.LOR, ` == ""`
	}
	both, ok := f.Parent(term).(*ast.BinaryExpr)
	if !ok || both.Op != operator || !source.Contains(both.X, term) {
		return false
	}
	return spell(both.Y) == spell(operand)+test || spell(both.Y) == spell(operand)+".(string)"+test
}
