package histories_test

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

// A part is an element, a block or an attribute of a value.
type part struct {
	key   string
	field draw.Field
	value cty.Value
}

// isOneBlock reports whether the value of f is a block, and not a collection of them.
func isOneBlock(f draw.Field) bool {
	return f.Kind == draw.Object || f.Kind == draw.Group || f.Kind == draw.Tuple
}

// partsOf returns what is directly inside v. The field of each part has the flags
// that it takes from f. A dynamic value has no parts.
func partsOf(f draw.Field, v cty.Value) (parts []part) {
	if v.IsNull() || !v.IsKnown() || f.Elem == nil && f.Body == nil {
		return nil
	}
	inherited := f.Flags & (draw.Native | draw.AsAttr)
	if isOneBlock(f) {
		for i, inner := range f.Body {
			inner.Flags |= inherited
			if f.Kind == draw.Tuple {
				parts = append(parts, part{inner.Name, inner, v.Index(cty.NumberIntVal(int64(i)))})
			} else {
				parts = append(parts, part{inner.Name, inner, v.GetAttr(inner.Name)})
			}
		}
		return parts
	}
	elem := draw.Field{Kind: draw.Object, Flags: inherited, Body: f.Body}
	if f.Elem != nil {
		elem = *f.Elem
		elem.Flags = f.Flags & (draw.Native | draw.Nullable)
	}
	for it := v.ElementIterator(); it.Next(); {
		key, value := it.Element()
		name := strconv.Itoa(len(parts))
		if f.Kind == draw.Map {
			name = key.AsString()
		}
		parts = append(parts, part{name, elem, value})
	}
	return parts
}

// rewrite changes v, and then each part of the result.
func rewrite(f draw.Field, v cty.Value, change func(draw.Field, cty.Value) cty.Value) cty.Value {
	v = change(f, v)
	parts := partsOf(f, v)
	if parts == nil {
		return v
	}
	for i, p := range parts {
		parts[i].value = rewrite(p.field, p.value, change)
	}
	return assemble(v.Type(), parts)
}

func assemble(ty cty.Type, parts []part) cty.Value {
	var keys []string
	var values []cty.Value
	for _, p := range parts {
		if ty.IsMapType() || ty.IsObjectType() {
			keys = append(keys, p.key)
		}
		values = append(values, p.value)
	}
	return fixture.Container(ty, keys, values)
}

// withPresets puts defaults, and what CustomizeDiff plans, in place of null.
func withPresets(f draw.Field, v cty.Value) cty.Value { return rewrite(f, v, preset) }

func preset(f draw.Field, v cty.Value) cty.Value {
	if !v.IsNull() || f.Preset() == nil {
		return v
	}
	return fixture.Must(fixture.Must(convert.From(f.Preset(), v.Type())).Cty())
}

// orZero leaves null where a Go client would have no zero either.
func orZero(f draw.Field, v cty.Value) cty.Value {
	switch {
	case !v.IsNull():
		return v
	case v.Type().IsCollectionType():
		return assemble(v.Type(), nil)
	case f.Kind.IsScalar():
		return [...]cty.Value{draw.Bool: cty.False, draw.Int: cty.Zero, draw.Float: cty.Zero, draw.String: cty.StringVal("")}[f.Kind]
	}
	return v
}
