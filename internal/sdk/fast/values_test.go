package fast_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/sdk/fast"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

// A drawer draws values that fit an SDK schema, with sets long enough to be shortened.
type drawer struct {
	*fixture.Random
	oddOneIn int // how rare the values are that the SDK mangles
}

func (d drawer) isOdd() bool { return d.OneIn(d.oddOneIn) }

func (d drawer) state(w *twin) cty.Value {
	attrs := d.object(w.resource.SchemaMap(), w.ty, false).AsValueMap()
	attrs["id"] = cty.StringVal("id-1")
	return cty.ObjectVal(attrs)
}

func (d drawer) object(fields map[string]*schema.Schema, ty cty.Type, inSet bool) cty.Value {
	attrs := make(map[string]cty.Value)
	for i, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
		attrType := ty.AttributeType(name)
		switch s := fields[name]; {
		case s == nil:
			attrs[name] = cty.NullVal(attrType)
		case i == 0 && inSet && !d.isOdd() || !d.OneIn(3):
			attrs[name] = d.value(s, attrType, inSet)
		case d.OneIn(2) || sdkdata.BodyOf(s) != nil && fast.IsBlock(s):
			attrs[name] = zeroOf(attrType)
		default:
			attrs[name] = cty.NullVal(attrType)
		}
	}
	return cty.ObjectVal(attrs)
}

func zeroOf(ty cty.Type) cty.Value {
	switch ty {
	case cty.Bool:
		return cty.False
	case cty.Number:
		return cty.Zero
	case cty.String:
		return cty.StringVal("")
	}
	return fixture.Container(ty, nil, nil)
}

func (d drawer) value(s *schema.Schema, ty cty.Type, inSet bool) cty.Value {
	switch {
	case d.isOdd():
		return fixture.Pick(d.Random, cty.NullVal(ty), zeroOf(ty))
	case s.Type == schema.TypeBool:
		return cty.BoolVal(!d.OneIn(4))
	case s.Type == schema.TypeString && d.isOdd():
		return cty.StringVal(fixture.Pick(d.Random, "plumless", "buckeroo", "0", "x", "X", "a;b:", "74D93920-ED26-11E3-AC10-0800200C9A66"))
	case s.Type == schema.TypeString:
		return cty.StringVal(fmt.Sprint("Text-", d.IntN(500)))
	case ty == cty.Number && d.isOdd():
		return cty.MustParseNumberVal(fixture.Pick(d.Random, "1", "0.5", "9007199254740993", "9007199254740992", "1e30", "0.30000000000000001", "0.3"))
	case s.Type == schema.TypeFloat:
		return cty.MustParseNumberVal(fmt.Sprintf("%d.%d", d.IntN(90), d.IntN(10)))
	case s.Type == schema.TypeInt:
		return cty.NumberIntVal(int64(d.IntN(500) - 50))
	}
	length := 1 + d.IntN(2)
	if s.Type == schema.TypeSet && sdkdata.BodyOf(s) != nil && !inSet {
		length = fast.MinBlocks + d.IntN(8)
	}
	var keys []string
	var elems []cty.Value
	for range length {
		key := fixture.Pick(d.Random, "k", "id", "0")
		if d.isOdd() {
			key = fixture.Pick(d.Random, "", "a.b", "k.k", "%", "#")
		}
		keys, elems = append(keys, key), append(elems, d.element(s, ty.ElementType(), inSet))
	}
	return fixture.Container(ty, keys, elems)
}

func (d drawer) element(s *schema.Schema, ty cty.Type, inSet bool) cty.Value {
	if body := sdkdata.BodyOf(s); body != nil {
		return d.object(body, ty, inSet || s.Type == schema.TypeSet)
	}
	elem, ok := s.Elem.(*schema.Schema)
	if !ok {
		elem = &schema.Schema{Type: schema.TypeString}
	}
	return d.value(elem, ty, inSet)
}

// An edit says how a proposal differs from its state.
type edit struct {
	oneIn      int  // how rarely a part is changed
	unsetsZero bool // the state's zeros are not configured
	unknowns   bool
}

func (d drawer) proposal(w *twin, state cty.Value) cty.Value {
	e := edit{fixture.Pick(d.Random, 8, 25, 60, 1<<30), d.OneIn(2), d.OneIn(3)}
	return d.editedObject(e, w.resource.SchemaMap(), state, false)
}

func (d drawer) editedObject(e edit, fields map[string]*schema.Schema, object cty.Value, inSet bool) cty.Value {
	if object.IsNull() || !object.IsKnown() || object.LengthInt() == 0 {
		return object
	}
	attrs := object.AsValueMap()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		attrs[name] = d.edited(e, fields[name], attrs[name], inSet)
	}
	return cty.ObjectVal(attrs)
}

func (d drawer) edited(e edit, s *schema.Schema, v cty.Value, inSet bool) cty.Value {
	ty, body := v.Type(), sdkdata.BodyOf(s)
	switch {
	case e.unknowns && d.OneIn(2*e.oneIn):
		return cty.UnknownVal(ty)
	case d.OneIn(e.oneIn), !inSet && ty == cty.String && d.OneIn(2):
		return d.value(s, ty, inSet)
	case e.unsetsZero && !s.Computed && (body == nil || !fast.IsBlock(s)) && v.RawEquals(zeroOf(ty)):
		return cty.NullVal(ty)
	case s.Default != nil && d.OneIn(2):
		return cty.NullVal(ty)
	case body == nil || v.IsNull() || !v.IsKnown():
		return v
	}
	var blocks []cty.Value
	for _, block := range v.AsValueSlice() {
		if !d.OneIn(2 * e.oneIn) {
			blocks = append(blocks, d.editedObject(e, body, block, inSet || s.Type == schema.TypeSet))
		}
		if d.OneIn(2 * e.oneIn) {
			blocks = append(blocks, d.element(s, ty.ElementType(), inSet))
		}
	}
	return fixture.Container(ty, nil, blocks)
}
