package lower

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// Types that are nested more deeply are not checked. The limit also ends
// recursive types, and keeps the description of a large API struct small.
const deepestType = 8

// describe returns what decides the conversions of t. Only tfvalue reads tags.
func (l *lowerer) describe(t types.Type, withFields bool) *ir.Type {
	d := describer{withFields: withFields}
	return d.describe(t)
}

type describer struct {
	withFields bool
	enclosing  []types.Type
}

func (d describer) describe(t types.Type) *ir.Type {
	out := &ir.Type{Name: types.TypeString(t, (*types.Package).Name)}
	if len(d.enclosing) > deepestType || slices.Contains(d.enclosing, t) {
		return out
	}
	d.enclosing = append(slices.Clip(d.enclosing), t)

	switch source.TypeName(t) {
	case ir.Schema + ".Set":
		out.Kind = ir.SDKSet
		return out
	case ir.Value + ".Optional":
		if d.withFields {
			return d.behindPointer(source.Named(t).TypeArgs().At(0), out.Name)
		}
	case ir.Value + ".Value", "encoding/json.Number", "github.com/zclconf/go-cty/cty.Value", "github.com/hashicorp/go-cty/cty.Value":
		return out
	}

	out.Custom = hasMethod(t, "MarshalText") || hasMethod(t, "UnmarshalText")
	switch shape := t.Underlying().(type) {
	case *types.Pointer:
		return d.behindPointer(shape.Elem(), out.Name)
	case *types.Basic:
		out.Kind = basicKind(shape)
		out.Wide = shape.Kind() == types.Int || shape.Kind() == types.Int64 || shape.Kind() == types.Float64
	case *types.Slice:
		out.Kind, out.Elem = ir.Slice, d.describe(shape.Elem())
	case *types.Map:
		out.Kind, out.Elem = ir.Dictionary, d.describe(shape.Elem())
	case *types.Struct:
		out.Kind = ir.Record
		if d.withFields && !out.Custom {
			out.Fields = d.fields(shape)
		}
	}
	return out
}

func (d describer) behindPointer(t types.Type, name string) *ir.Type {
	out := d.describe(t)
	out.Name, out.Pointer = name, true
	return out
}

func hasMethod(t types.Type, name string) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, ok := obj.(*types.Func)
	return ok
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

// fields returns the fields of s, with the tags that convert goes by: cty, or in
// a struct that has none of those, json.
func (d describer) fields(s *types.Struct) []ir.StructField {
	key := "json"
	if hasTag(s, "cty", 0) {
		key = "cty"
	}
	bindsUntagged := key == "json" && hasTag(s, "json", 0)

	var fields, promoted []ir.StructField
	for i := range s.NumFields() {
		field := s.Field(i)
		tag, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get(key), ",")
		switch {
		case tag == "" && field.Embedded():
			promoted = append(promoted, d.describe(field.Type()).Fields...)
		case field.Exported():
			leftOut := tag == "-" || tag == "" && !bindsUntagged
			fields = append(fields, ir.StructField{Tag: tag, GoName: field.Name(), Type: d.describe(field.Type()), LeftOut: leftOut})
		}
	}
	for _, field := range promoted {
		hides := func(outer ir.StructField) bool {
			return outer.GoName == field.GoName || outer.Tag != "" && outer.Tag == field.Tag
		}
		if !slices.ContainsFunc(fields, hides) {
			fields = append(fields, field)
		}
	}
	return fields
}

func hasTag(s *types.Struct, key string, depth int) bool {
	for i := range s.NumFields() {
		if reflect.StructTag(s.Tag(i)).Get(key) != "" {
			return true
		}
		inner, ok := pointee(s.Field(i).Type()).Underlying().(*types.Struct)
		if ok && s.Field(i).Embedded() && depth < deepestType && hasTag(inner, key, depth+1) {
			return true
		}
	}
	return false
}
