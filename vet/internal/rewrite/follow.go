package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/source"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// follow plans what the code around e needs when e gets the new type of fl. It
// lets the web fall unless that code is sure to do as it did.
func (f *file) follow(e ast.Expr, fl flow) {
	switch parent := f.Parent(e).(type) {
	case *ast.TypeAssertExpr:
		f.assertion(parent, fl)
	case *ast.AssignStmt:
		f.assignTo(parent.Lhs[position(parent.Rhs, e)], fl)
	case *ast.ValueSpec:
		f.assignTo(parent.Names[position(parent.Values, e)], fl)
	case *ast.RangeStmt:
		f.rangeOver(parent, fl)
	case *ast.IndexExpr:
		if source.Contains(parent.X, e) {
			f.index(parent, fl)
		} else {
			f.intoInterface(e, fl)
		}
	case *ast.SelectorExpr:
		f.method(parent, fl)
	case *ast.BinaryExpr:
		f.comparison(parent, e, fl)
	case *ast.CallExpr:
		f.argument(parent, e, fl)
	case *ast.SwitchStmt:
		if fl.kind == model.Float {
			f.stop(fl.web, handedOn, e) // case 1 would begin to match
		}
		f.intoInterface(e, fl)
	case *ast.KeyValueExpr, *ast.CompositeLit, *ast.ReturnStmt, *ast.SendStmt:
		f.intoInterface(e, fl)
	default:
		f.stop(fl.web, handedOn, e)
	}
}

func position(list []ast.Expr, e ast.Expr) int {
	return slices.IndexFunc(list, func(item ast.Expr) bool { return source.Contains(item, e) })
}

// intoInterface is follow for a place that stays an any. A scalar is the same there as before.
func (f *file) intoInterface(at ast.Node, fl flow) {
	if fl.form != scalar {
		f.stop(fl.web, handedOn, at)
	}
	if fl.isElement {
		f.note(fl.web, testsElementForNil, at)
	}
}

func (f *file) assertion(a *ast.TypeAssertExpr, fl flow) {
	if a.Type == nil {
		f.stop(fl.web, handedOn, a)
		return
	}
	f.assertions[a] = fl.web
	asserted := f.Info.TypeOf(a.Type)
	if source.Canonical(asserted) != fl.oldType() && !isAny(asserted) {
		if f.Survey.Judge(f.Position(a.Lparen)).Obstacle == survey.Reported {
			f.stop(fl.web, survey.Reported, a)
		}
		f.stop(fl.web, mixed, a)
		return
	}
	f.plan(fl.web, func(e editor) { e.unwrap(a, a.X) })
	if f.IsCommaOk(a) {
		f.dropFlag(a, fl.web, nil)
		if fl.isElement && !f.treatsNilAsEmpty(a) {
			f.note(fl.web, testsElementForNil, a)
		}
	}
	if fl.form != scalar || isAny(asserted) {
		f.follow(a, fl)
	}
}

func (f *file) assignTo(target ast.Expr, fl flow) {
	id, isName := ast.Unparen(target).(*ast.Ident)
	v := f.Variable(target)
	switch {
	case isName && id.Name == "_":
	case isName && (v.Kind() == types.LocalVar || v.Kind() == types.ParamVar):
		f.fed[id] = true
		f.carry(v, fl)
	default:
		f.intoInterface(target, fl)
	}
}

func (f *file) rangeOver(loop *ast.RangeStmt, fl flow) {
	switch {
	case fl.form == block:
		f.stop(fl.web, handedOn, loop)
	case loop.Value != nil:
		f.note(fl.web, isIterated, loop)
		f.assignTo(loop.Value, fl.element())
	}
}

func (f *file) index(index *ast.IndexExpr, fl flow) {
	assertion, isAsserted := f.Parent(index).(*ast.TypeAssertExpr)
	switch {
	case f.isTarget(index):
		f.stop(fl.web, edited, index)
	case fl.form == block:
		f.readOfBlock(index, fl.web)
	case fl.form == dictionary && (!isAsserted || f.IsCommaOk(assertion)) && !f.isUsedOnlyIfThere(index):
		f.stop(fl.web, handedOn, index) // a key that is absent would no longer give nil
	default:
		f.note(fl.web, isIterated, index)
		f.follow(index, fl.element())
	}
}

// isUsedOnlyIfThere reports whether the look-up is as in "_, ok := m[k]", or in
// "if v, ok := m[k]; ok", with v only in that branch.
func (f *file) isUsedOnlyIfThere(lookUp *ast.IndexExpr) bool {
	assign, ok := f.Parent(lookUp).(*ast.AssignStmt)
	if !ok || !f.IsCommaOk(lookUp) {
		return false
	}
	guard, ok := f.Parent(assign).(*ast.IfStmt)
	isOutside := func(use *ast.Ident) bool { return !source.Contains(guard.Body, use) }
	return spell(assign.Lhs[0]) == "_" ||
		ok && spell(guard.Cond) == spell(assign.Lhs[1]) && f.Holder(lookUp, 0) != nil && !slices.ContainsFunc(f.Uses(f.Holder(lookUp, 0)), isOutside)
}

// method converts the methods of a *schema.Set.
func (f *file) method(selector *ast.SelectorExpr, fl flow) {
	call, isCalled := f.Parent(selector).(*ast.CallExpr)
	switch {
	case !isCalled || call.Fun != selector || fl.form != set:
		f.stop(fl.web, handedOn, selector)
	case selector.Sel.Name == "List":
		f.plan(fl.web, func(e editor) { e.unwrap(call, selector.X) })
		fl.form = slice
		f.follow(call, fl)
	case selector.Sel.Name == "Len":
		f.plan(fl.web, func(e editor) {
			e.replaceLater(call, func() string { return "len(" + e.render(selector.X) + ")" })
		})
	default:
		f.stop(fl.web, setMethod, selector)
	}
}

// comparison converts e == other and e != other.
func (f *file) comparison(test *ast.BinaryExpr, e ast.Expr, fl flow) {
	other := test.X
	if source.Contains(test.X, e) {
		other = test.Y
	}
	otherType := f.Info.TypeOf(other)
	switch {
	case f.Info.Types[other].IsNil():
		if !fl.isElement {
			f.note(fl.web, testsWholeForNil, test)
		} else if !f.isBesideEmptyTest(test, test.Op == token.EQL, e) {
			f.note(fl.web, testsElementForNil, test)
		}
		f.plan(fl.web, func(e editor) { e.decide(test, test.Op == token.NEQ) })
	case isAny(otherType) || source.Canonical(types.Default(otherType)) == fl.oldType():
		f.intoInterface(test, fl)
	default:
		f.stop(fl.web, mixed, test)
	}
}

func (f *file) argument(call *ast.CallExpr, e ast.Expr, fl flow) {
	callee := f.Info.Types[call.Fun]
	if callee.IsBuiltin() && types.ExprString(call.Fun) == "len" {
		if fl.form == block {
			f.sizeOfBlock(call, fl)
		}
		return
	}
	function := f.Callee(call)
	_, isTuple := f.Info.TypeOf(e).(*types.Tuple)
	switch {
	case isTuple:
		f.stop(fl.web, handedOn, call)
	case function != nil && isInferredFrom(function.Signature(), position(call.Args, e)):
		f.stop(fl.web, handedOn, call) // another type would be inferred
	case callee.IsBuiltin() && types.ExprString(call.Fun) == "new":
		f.stop(fl.web, handedOn, call)
	case fl.kind.IsScalar() && (fl.form == slice || fl.form == dictionary) && f.printsOnlyValues(call):
		f.note(fl.web, testsElementForNil, call)
	case f.helpers[function] != nil:
		f.passTo(f.helpers[function], call, position(call.Args, e), fl)
	default:
		f.intoInterface(call, fl)
	}
}

// printsOnlyValues reports whether call is a Printf whose format shows no types,
// so that a []string looks like a []any.
func (f *file) printsOnlyValues(call *ast.CallExpr) bool {
	function := f.Callee(call)
	if function == nil || call.Ellipsis.IsValid() || !slices.Contains([]string{"log.Printf", "fmt.Sprintf", "fmt.Errorf"}, source.ObjectName(function)) {
		return false
	}
	format, ok := f.Constant(call.Args[0])
	return ok && !strings.Contains(format, "%#") && !strings.Contains(format, "%T")
}

// isInferredFrom reports whether argument i may decide a type argument.
func isInferredFrom(signature *types.Signature, i int) bool {
	if signature.TypeParams().Len() == 0 {
		return false
	}
	param := source.Canonical(signature.Params().At(min(i, signature.Params().Len()-1)).Type())
	return !slices.Contains([]string{"any", model.List.GoType(), model.Set.GoType(), model.Object.GoType()}, param)
}

// sizeOfBlock decides len(block) > 0. The map of a block has each key of its schema.
func (f *file) sizeOfBlock(size *ast.CallExpr, fl flow) {
	test, ok := f.Parent(size).(*ast.BinaryExpr)
	if !ok || spell(test.Y) != "0" || test.Op != token.GTR && test.Op != token.NEQ && test.Op != token.EQL {
		f.stop(fl.web, handedOn, size)
		return
	}
	f.plan(fl.web, func(e editor) { e.decide(test, test.Op != token.EQL) })
}
