package source

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// Named returns the defined type that t is or points to, seeing through aliases, or nil.
func Named(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

// TypeName returns path.Name for [Named] of t, or "".
func TypeName(t types.Type) string {
	named := Named(t)
	if named == nil {
		return ""
	}
	return ObjectName(named.Obj())
}

// ObjectName returns path.Name, or for a method path.Type.Name.
func ObjectName(obj types.Object) string {
	if f, ok := obj.(*types.Func); ok && f.Signature().Recv() != nil {
		return TypeName(f.Signature().Recv().Type()) + "." + f.Name()
	}
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return obj.Pkg().Path() + "." + obj.Name()
}

// Callee returns the function or method that call names, or nil.
func (x *Index) Callee(call *ast.CallExpr) *types.Func {
	f, _ := typeutil.Callee(x.Info, call).(*types.Func)
	return f
}

// IsData reports whether t is one of the SDK's two types of d.
func IsData(t types.Type) bool {
	name := TypeName(t)
	return name == ir.Schema+".ResourceData" || name == ir.Schema+".ResourceDiff"
}

// DataMethod returns the receiver and the name of the method, if call is made
// directly on a pointer to one of the SDK's two types of d.
func (x *Index) DataMethod(call *ast.CallExpr) (ast.Expr, string) {
	sel, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || x.Info.Selections[sel] == nil || x.Info.Selections[sel].Kind() != types.MethodVal {
		return nil, ""
	}
	t := x.Info.TypeOf(sel.X)
	if _, isPointer := types.Unalias(t).(*types.Pointer); !isPointer || !IsData(t) {
		return nil, ""
	}
	return sel.X, sel.Sel.Name
}

// Canonical spells t so that identical types are spelt alike, aliases or not.
func Canonical(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Interface:
		if t.Empty() {
			return "any"
		}
	case *types.Pointer:
		return "*" + Canonical(t.Elem())
	case *types.Slice:
		return "[]" + Canonical(t.Elem())
	case *types.Map:
		return "map[" + Canonical(t.Key()) + "]" + Canonical(t.Elem())
	}
	return types.TypeString(types.Unalias(t), nil)
}
