package lower

import (
	"go/types"
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// What is nested more deeply, or comes after this many parts, is not checked. The
// limits keep the description of a large API struct small.
const (
	deepestType = 10
	mostParts   = 5_000
)

// Describe returns what decides the conversions of t, which has no type parameters.
func Describe(t types.Type) *ir.Type { return (&describer{withFields: true}).describe(t) }

// describe is Describe for a type in the current function. Only tfvalue looks at fields.
func (l *lowerer) describe(t types.Type, withFields bool) *ir.Type {
	return (&describer{lowerer: l, withFields: withFields}).describe(t)
}

type describer struct {
	lowerer    *lowerer
	withFields bool
	enclosing  []types.Type
	parts      int
}

func (d *describer) describe(t types.Type) *ir.Type {
	out := &ir.Type{Name: types.TypeString(t, (*types.Package).Name), Exact: source.Canonical(t)}
	out.Bare = out.Exact
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		out.Param = d.lowerer.local(param.Obj()).Var
		return out
	}
	d.parts++
	_, isBasic := t.(*types.Basic)
	if !isBasic && (len(d.enclosing) > deepestType || d.parts > mostParts || slices.Contains(d.enclosing, t)) {
		return out
	}
	d.enclosing = append(d.enclosing, t)
	defer func() { d.enclosing = d.enclosing[:len(d.enclosing)-1] }()

	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return d.behindPointer(pointer.Elem(), out)
	}
	switch source.TypeName(t) {
	case ir.Schema + ".Set":
		out.Kind = ir.SDKSet
		return out
	case ir.Library + ".Block":
		out.Kind = ir.TFBlock
		return out
	case ir.Value + ".Optional":
		if d.withFields {
			return d.behindPointer(source.Named(t).TypeArgs().At(0), out)
		}
	case ir.Value + ".Value", "github.com/zclconf/go-cty/cty.Value", "github.com/hashicorp/go-cty/cty.Value":
		return out
	}

	if d.withFields && !isBasic {
		out.ReadsText, out.WritesText = hasMethod(t, "UnmarshalText"), hasMethod(t, "MarshalText", "AppendText")
		out.ReadsJSON, out.WritesJSON = hasMethod(t, "UnmarshalJSON", "UnmarshalJSONFrom"), hasMethod(t, "MarshalJSON", "MarshalJSONTo")
	}
	d.fill(out, t.Underlying())
	return out
}

func (d *describer) fill(out *ir.Type, underlying types.Type) {
	switch t := underlying.(type) {
	case *types.Basic:
		out.Kind = basicKind(t)
		out.Wide = t.Kind() == types.Int || t.Kind() == types.Int64 || t.Kind() == types.Float64
	case *types.Interface:
		out.HasMethods = t.NumMethods() > 0
	case *types.Slice:
		out.Kind, out.Elem = ir.Slice, d.describe(t.Elem())
	case *types.Array:
		out.Kind, out.Elem = ir.Array, d.describe(t.Elem())
	case *types.Map:
		out.Kind, out.Key, out.Elem = ir.Dictionary, d.describe(t.Key()).Kind, d.describe(t.Elem())
	case *types.Struct:
		out.Kind = ir.Record
		for i := 0; d.withFields && i < t.NumFields(); i++ {
			f := t.Field(i)
			field := ir.StructField{Name: f.Name(), Tag: t.Tag(i), Exported: f.Exported(), Embedded: f.Embedded(), Type: new(ir.Type)}
			if f.Exported() || f.Embedded() {
				field.Type = d.describe(f.Type())
			}
			out.Fields = append(out.Fields, field)
		}
	}
}

func (d *describer) behindPointer(t types.Type, pointer *ir.Type) *ir.Type {
	out := d.describe(t)
	out.Name, out.Exact, out.Pointer = pointer.Name, pointer.Exact, true
	return out
}

// hasMethod reports whether t, or a pointer to it, has one of these methods.
func hasMethod(t types.Type, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		_, ok := obj.(*types.Func)
		return ok
	})
}

func basicKind(t *types.Basic) ir.Kind {
	switch {
	case t.Info()&types.IsBoolean != 0:
		return ir.Bool
	case t.Info()&types.IsString != 0:
		return ir.Text
	case t.Info()&types.IsInteger != 0:
		return ir.Integer
	case t.Info()&types.IsFloat != 0:
		return ir.Float
	}
	return ir.Open
}
