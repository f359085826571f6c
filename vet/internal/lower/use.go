package lower

import (
	"go/ast"
	"go/types"
	"path"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// An api says how a function names an attribute. The numbers count arguments
// from 1; a subject of 0 is the receiver, and any other 0 is "none".
type api struct {
	verb    ir.Verb
	subject int
	key     int
	written int
}

var dataMethods = map[string]api{
	"Get":              {verb: ir.Read, key: 1},
	"GetOk":            {verb: ir.ReadOk, key: 1},
	"GetOkExists":      {verb: ir.Read, key: 1},
	"GetChange":        {verb: ir.Read, key: 1},
	"HasChange":        {verb: ir.Test, key: 1},
	"HasChanges":       {verb: ir.Test, key: 1},
	"HasChangeExcept":  {key: 1},
	"HasChangesExcept": {key: 1},
	"NewValueKnown":    {key: 1},
	"Set":              {verb: ir.Write, key: 1, written: 2},
	"SetNew":           {verb: ir.Write, key: 1, written: 2},
	"SetNewComputed":   {key: 1},
	"ForceNew":         {key: 1},
	"Clear":            {key: 1},
}

var functions = map[string]api{
	// These get their d later, when the function that they return is called.
	ir.CustomDiff + ".ComputedIf":       {key: 1},
	ir.CustomDiff + ".ForceNewIf":       {key: 1},
	ir.CustomDiff + ".ForceNewIfChange": {key: 1},
	ir.CustomDiff + ".IfValue":          {key: 1},
	ir.CustomDiff + ".IfValueChange":    {key: 1},
	ir.CustomDiff + ".ValidateChange":   {key: 1},
	ir.CustomDiff + ".ValidateValue":    {key: 1},

	ir.Cty + ".Value.GetAttr": {verb: ir.Descend, key: 1},

	ir.Library + ".Get":           {verb: ir.Front, subject: 1, key: 2},
	ir.Library + ".Lookup":        {verb: ir.Front, subject: 1, key: 2},
	ir.Library + ".Blocks":        {verb: ir.Front, subject: 1, key: 2},
	ir.Library + ".IfChanged":     {verb: ir.Front, subject: 1, key: 2},
	ir.Library + ".GetChange":     {verb: ir.Front, subject: 1, key: 2},
	ir.Library + ".GetSetChange":  {verb: ir.Front, subject: 1, key: 2},
	ir.Library + ".Decode":        {verb: ir.Read, subject: 1, key: 2},
	ir.Library + ".Changed":       {verb: ir.Test, subject: 1, key: 2},
	ir.Library + ".ChangedExcept": {subject: 1, key: 2},

	ir.Library + ".Block.Get":    {verb: ir.Front, key: 1},
	ir.Library + ".Block.Lookup": {verb: ir.Front, key: 1},
	ir.Library + ".Block.Blocks": {verb: ir.Front, key: 1},
	ir.Library + ".Block.Decode": {verb: ir.Read, key: 1},
	ir.Library + ".Block.Errorf": {key: 1},

	ir.SDKv2 + ".ForceNew": {subject: 1, key: 2},
	ir.SDKv2 + ".Set":      {verb: ir.Write, subject: 1, key: 2, written: 3},
	ir.SDKv2 + ".SetNew":   {verb: ir.Write, subject: 1, key: 2, written: 3},
	ir.SDKv2 + ".SetAll":   {verb: ir.WriteAll, subject: 1, written: 2},

	ir.Convert + ".To":   {verb: ir.Read, subject: 1},
	ir.Convert + ".From": {verb: ir.Read, subject: 2}, // never checked, but it may be what uses a Names

	ir.Value + ".Get":      {verb: ir.Read, subject: 1, key: 2},
	ir.Value + ".Value.At": {verb: ir.Descend, key: 1},
}

// apiOf returns how call names attributes, with a Use that lacks only the details.
func (l *lowerer) apiOf(call *ast.CallExpr) (api, ir.Use, bool) {
	callee := l.Callee(call)
	if callee == nil || callee.Pkg() == nil || l.isMethodExpression(call.Fun) {
		return api{}, ir.Use{}, false
	}
	receiver := callee.Signature().Recv()
	if a, ok := functions[source.ObjectName(callee)]; ok {
		use := ir.Use{Call: path.Base(callee.Pkg().Path()) + "." + callee.Name()}
		if receiver != nil {
			use.Call = strings.TrimPrefix(source.Named(receiver.Type()).Obj().Name()+"."+callee.Name(), "Value.")
		}
		use.Ours = strings.HasPrefix(callee.Pkg().Path(), ir.Library)
		use.Loose = callee.Pkg().Path() == ir.Cty || use.Call == "convert.From"
		return a, use, true
	}
	if receiver == nil || !looksLikeDataMethod(callee) {
		return api{}, ir.Use{}, false
	}
	use := ir.Use{Call: callee.Name(), Loose: types.IsInterface(receiver.Type())}
	return dataMethods[callee.Name()], use, use.Loose || source.IsData(receiver.Type())
}

func (l *lowerer) isMethodExpression(e ast.Expr) bool {
	sel, ok := ast.Unparen(e).(*ast.SelectorExpr)
	return ok && l.Info.Selections[sel] != nil && l.Info.Selections[sel].Kind() == types.MethodExpr
}

// usesOf returns a Use for each path that call names.
func (l *lowerer) usesOf(call *ast.CallExpr) []*ir.Use {
	a, use, ok := l.apiOf(call)
	if !ok {
		return nil
	}
	use.Verb, use.Subject, use.Written = a.verb, a.subject, a.written
	sig := l.Info.TypeOf(call.Fun).(*types.Signature)
	takesSeveralKeys := sig.Variadic() && sig.Params().Len() == a.key
	if sig.Variadic() && !takesSeveralKeys && a.verb != ir.Mention && len(call.Args) >= sig.Params().Len() {
		use.Options = sig.Params().Len()
	}

	switch {
	case a.written > 0:
		use.Type = l.describeWritten(call.Args[a.written-1], use.Ours)
	case use.Call == "ForceNew":
		use.AfterChanged = l.followsChanged(call)
	case a.verb != ir.Read && a.verb != ir.ReadOk && a.verb != ir.Front:
	case use.Ours:
		use.Type = l.describe(typeRead(use.Call, sig), true)
		use.PtrIfChanged = l.changesAroundPtr(call)
	default:
		use.Panics = l.isAssertedAtOnce(call)
		if a.verb == ir.ReadOk {
			use.SkipsZero, use.ToPointer, use.OntoZero = l.skipsZero(call), l.goesIntoPointer(call), l.goesOntoZero(call)
		}
	}

	if a.key == 0 {
		use.Pos, use.Silenced = l.Position(call.Pos()), l.IsSilenced(call.Pos())
		return []*ir.Use{&use}
	}
	last := a.key
	if takesSeveralKeys {
		last = len(call.Args)
	}
	var uses []*ir.Use
	for i := a.key; i <= last; i++ {
		one, key := use, call.Args[i-1]
		one.Key, one.Pos = i, l.Position(key.Pos())
		_, one.Constant = l.Constant(key)
		one.Silenced = l.IsSilenced(key.Pos()) || l.IsSilenced(call.Pos())
		uses = append(uses, &one)
	}
	return uses
}

// record counts uses among those of the package, and returns them.
func (l *lowerer) record(uses ...*ir.Use) []*ir.Use {
	for _, use := range uses {
		use.InTest = l.inTest
	}
	if !l.inTest {
		l.uses = append(l.uses, uses...)
	}
	return uses
}

func (l *lowerer) describeWritten(e ast.Expr, withFields bool) *ir.Type {
	t := l.describe(l.Info.TypeOf(e), withFields)
	if l.isEmpty(e) {
		t.Elem = new(ir.Type) // d.Set looks only at the elements that there are
	}
	return t
}

// isEmpty reports whether e is plainly a slice or a map with no elements.
func (l *lowerer) isEmpty(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		return len(e.Elts) == 0
	case *ast.CallExpr:
		isNil := l.Info.Types[e.Fun].IsType() && l.Info.Types[e.Args[0]].IsNil()
		return isNil || l.Info.Types[e.Fun].IsBuiltin() && types.ExprString(e.Fun) == "make"
	}
	return false
}

// typeRead returns the T of one of tfvalue's getters, from its result.
func typeRead(name string, sig *types.Signature) types.Type {
	result := sig.Results().At(0).Type()
	switch name {
	case "tfvalue.IfChanged":
		return pointee(result)
	case "tfvalue.Lookup", "Block.Lookup", "tfvalue.GetChange", "value.Get":
		return source.Named(result).TypeArgs().At(0)
	}
	return result
}
