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

	ir.Library + ".Get":       {verb: ir.Front, subject: 1, key: 2},
	ir.Library + ".Lookup":    {verb: ir.Front, subject: 1, key: 2},
	ir.Library + ".IfChanged": {verb: ir.Front, subject: 1, key: 2},
	ir.Library + ".Changed":   {verb: ir.Test, subject: 1, key: 2},

	ir.SDKv2 + ".HasChange":       {verb: ir.Test, subject: 1, key: 2},
	ir.SDKv2 + ".HasChangeExcept": {subject: 1, key: 2},
	ir.SDKv2 + ".GetChange":       {verb: ir.Read, subject: 1, key: 2},
	ir.SDKv2 + ".GetSetChange":    {subject: 1, key: 2},
	ir.SDKv2 + ".Set":             {verb: ir.Write, subject: 1, key: 2, written: 3},
	ir.SDKv2 + ".SetNew":          {verb: ir.Write, subject: 1, key: 2, written: 3},
	ir.SDKv2 + ".SetAll":          {verb: ir.WriteAll, subject: 1, written: 2},

	ir.Convert + ".To": {verb: ir.Read, subject: 1},

	ir.Value + ".Get":            {verb: ir.Read, subject: 1, key: 2},
	ir.Value + ".Field":          {verb: ir.Read, subject: 1, key: 2},
	ir.Value + ".Slice":          {verb: ir.Read, subject: 1, key: 2},
	ir.Value + ".Map":            {verb: ir.Read, subject: 1, key: 2},
	ir.Value + ".Value.At":       {verb: ir.Descend, key: 1},
	ir.Value + ".Reader.Bool":    {verb: ir.Read, key: 1},
	ir.Value + ".Reader.String":  {verb: ir.Read, key: 1},
	ir.Value + ".Reader.Int":     {verb: ir.Read, key: 1},
	ir.Value + ".Reader.Int64":   {verb: ir.Read, key: 1},
	ir.Value + ".Reader.Float64": {verb: ir.Read, key: 1},
	ir.Value + ".Reader.Value":   {verb: ir.Descend, key: 1},
	ir.Value + ".Reader.Block":   {verb: ir.Enter, key: 1},
	ir.Value + ".Reader.Blocks":  {verb: ir.Iterate, key: 1},
	ir.Value + ".Reader.Fail":    {key: 1},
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
			use.Call = callee.Name()
		}
		use.Ours = strings.HasPrefix(callee.Pkg().Path(), ir.Library)
		use.Loose = callee.Pkg().Path() == ir.Cty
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
	use.Verb, use.Subject, use.InTest = a.verb, a.subject, l.inTest
	sig := l.Info.TypeOf(call.Fun).(*types.Signature)
	takesSeveralKeys := sig.Variadic() && sig.Params().Len() == a.key
	if sig.Variadic() && !takesSeveralKeys && len(call.Args) >= sig.Params().Len() {
		use.Names = sig.Params().Len()
	}

	switch {
	case a.written > 0:
		use.Type = l.describe(l.Info.TypeOf(call.Args[a.written-1]), use.Ours)
		if l.isEmpty(call.Args[a.written-1]) {
			use.Type.Elem = new(ir.Type) // d.Set looks only at the elements that there are
		}
	case a.verb != ir.Read && a.verb != ir.ReadOk && a.verb != ir.Front:
	case use.Ours:
		use.Type = l.describe(typeRead(use.Call, sig), true)
		use.PtrIfChanged = l.changesAroundPtr(call)
	default:
		use.Assertions = l.assertions(call, use.Call)
		if a.verb == ir.ReadOk {
			use.SkipsZero, use.ToPointer = l.skipsZero(call), l.goesIntoPointer(call)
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
	case "tfvalue.Get", "convert.To":
		return result
	case "tfvalue.IfChanged":
		return pointee(result)
	}
	if wrapper := source.Named(result); wrapper != nil && wrapper.TypeArgs().Len() == 1 {
		return wrapper.TypeArgs().At(0)
	}
	return result
}
