package histories_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/value"
)

// A client is the form in which an API's answers reach sdkv2.Set.
type client string

const (
	values   client = "values"   // exact, as a value.Value
	pointers client = "pointers" // exact, with a nil pointer for unset
	zeros    client = "zeros"    // plain Go values, from an API that holds zero for unset
)

var clients = []client{values, pointers, zeros}

// An api holds one object.
type api struct {
	client client
	object map[string]cty.Value // nil if there is none
}

func (a api) clone() api { return api{a.client, maps.Clone(a.object)} }

func (a api) put(f draw.Field, v cty.Value) { a.object[f.Name] = rewrite(f, v, a.normalize) }

func (a api) normalize(f draw.Field, v cty.Value) cty.Value {
	switch {
	case f.Has(draw.WriteOnly):
		return cty.NullVal(v.Type())
	case f.Has(draw.StateFunc) && !v.IsNull():
		return cty.StringVal(strings.ToLower(v.AsString())) // which is why a provider has one
	case isComputedByTheAPI(f):
		f.Flags |= draw.Default
		v = preset(f, v)
	}
	if a.client != zeros {
		return v
	}
	v = orZero(f, v)
	if v.Type().IsMapType() && f.Elem != nil {
		return assemble(v.Type(), slices.DeleteFunc(partsOf(f, v), func(p part) bool { return p.value.IsNull() }))
	}
	return v
}

// isComputedByTheAPI picks about half of the Computed fields. The rest stay unset.
func isComputedByTheAPI(f draw.Field) bool {
	return f.Has(draw.Computed|draw.Output) && f.Body == nil && f.Kind != draw.Dynamic && (f.Name == "a" || f.Name == "c")
}

// answer returns v as the client has it.
func (c client) answer(f draw.Field, v cty.Value) any {
	switch {
	case c == values:
		return value.FromCty(v)
	case v.IsNull():
		return nil
	case f.Kind == draw.Dynamic:
		return pointerIf(c == pointers, throughJSON(v))
	case f.Kind == draw.Bool:
		return pointerIf(c == pointers, v.True())
	case f.Kind == draw.String:
		return pointerIf(c == pointers, v.AsString())
	case f.Kind == draw.Int:
		i, _ := v.AsBigFloat().Int64()
		return pointerIf(c == pointers, i)
	case f.Kind == draw.Float:
		x, _ := v.AsBigFloat().Float64()
		return pointerIf(c == pointers, x)
	}
	inOrder, byKey := []any{}, map[string]any{}
	for _, p := range partsOf(f, v) {
		byKey[p.key] = c.answer(p.field, p.value)
		inOrder = append(inOrder, byKey[p.key])
	}
	if f.Kind == draw.List || f.Kind == draw.Set || f.Kind == draw.Tuple {
		return pointerIf(c == pointers, inOrder)
	}
	return pointerIf(c == pointers, byKey)
}

func pointerIf[T any](isPointer bool, x T) any {
	if isPointer {
		return &x
	}
	return x
}

// throughJSON loses the types of a dynamic value, as a real API does.
func throughJSON(v cty.Value) (doc any) {
	fixture.Must(0, json.Unmarshal(fixture.Must(json.Marshal(ctyjson.SimpleJSONValue{Value: v})), &doc))
	return doc
}
