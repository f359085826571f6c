package coerce_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/types"
)

var (
	body    = types.Block{Attributes: map[string]*types.Attribute{"n": {Type: cty.Number, Optional: true}}}
	dynamic = types.Block{Attributes: map[string]*types.Attribute{"n": {Type: cty.DynamicPseudoType, Optional: true}}}
	one     = cty.ObjectVal(map[string]cty.Value{"n": cty.NumberIntVal(1)})
	nType   = one.Type()
)

var schema = fixture.Must(types.Compile(&types.Block{
	Attributes: map[string]*types.Attribute{"ports": {Type: cty.List(cty.Number), Optional: true}, "text": {Type: cty.String, Optional: true}},
	BlockTypes: map[string]*types.NestedBlock{
		"a": {Block: body, Nesting: types.NestingList, MaxItems: 2}, "b": {Block: body, Nesting: types.NestingList},
		"set": {Block: body, Nesting: types.NestingSet}, "map": {Block: body, Nesting: types.NestingMap},
		"single": {Block: body, Nesting: types.NestingSingle}, "group": {Block: body, Nesting: types.NestingGroup},
		"mixed": {Block: dynamic, Nesting: types.NestingList}, "named": {Block: dynamic, Nesting: types.NestingMap},
		"thingies": {Nesting: types.NestingList, ConfigMode: types.ConfigModeAttr, MinItems: 1, Block: types.Block{
			Attributes: body.Attributes, BlockTypes: map[string]*types.NestedBlock{"inner": {Block: body, Nesting: types.NestingSet}},
		}},
	},
}))

var ctx = &hcl.EvalContext{Variables: map[string]cty.Value{"unknown": cty.DynamicVal, "secret": cty.ListVal([]cty.Value{cty.NumberIntVal(1)}).Mark("m")}}

func eval(source string) cty.Value {
	expr, _ := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos)
	v, _ := expr.Value(ctx)
	return v
}

// These are what the SDK's and OpenTofu's CoerceValue get wrong.
func TestIntendedDifferences(t *testing.T) {
	for _, c := range []struct {
		reason, name string
		in, want     cty.Value
	}{
		{"blocks of differing types are a tuple, not a panic", "mixed", eval(`[{n=1}, {n="x"}]`), eval(`[{n=1}, {n="x"}]`)},
		{"nor is an absent dynamic attribute a panic", "mixed", eval(`[{n=1}, {}]`), eval(`[{n=1}, {n=null}]`)},
		{"a map block conforms to the implied type", "map", eval(`{k={n="1"}}`), cty.MapVal(map[string]cty.Value{"k": one})},
		{"a set with unknowns has no definite length", "b", cty.SetVal([]cty.Value{one, cty.UnknownVal(nType)}), cty.UnknownVal(cty.List(nType))},
		{"a marked collection is still one", "b", eval(`[{n="1"}]`).Mark("m"), cty.ListVal([]cty.Value{one}).Mark("m")},
		{"a set lifts the mark of a leaf", "set", eval(`[{n=secret[0]}]`), cty.SetVal([]cty.Value{one}).Mark("m")},
		{"a null block keeps its marks", "single", cty.NullVal(cty.DynamicPseudoType).Mark("m"), cty.NullVal(nType).Mark("m")},
		{"an unknown block keeps its marks", "b", cty.DynamicVal.Mark("m"), cty.UnknownVal(cty.List(nType)).Mark("m")},
		{"an unknown list has the declared element type", "ports", cty.SetVal([]cty.Value{cty.StringVal("1"), cty.UnknownVal(cty.String)}), cty.UnknownVal(cty.List(cty.Number))},
	} {
		got, err := coerce.CoerceValue(schema, cty.ObjectVal(map[string]cty.Value{c.name: c.in, "thingies": cty.EmptyTupleVal}))
		switch {
		case err != nil:
			t.Errorf("%s: %v", c.reason, err)
		case !got.GetAttr(c.name).RawEquals(c.want):
			t.Errorf("%s: got %#v", c.reason, got.GetAttr(c.name))
		case got.Type().TestConformance(schema.ImpliedType()) != nil:
			t.Errorf("%s: the result does not conform", c.reason)
		}
	}
	got, err := coerce.CoerceValue(schema, eval(`{thingies=null}`).Mark("m"))
	if err != nil || !got.RawEquals(schema.EmptyValue().Mark("m")) {
		t.Errorf("absent members are as in the empty value, and the mark stays: got %#v, %v", got, err)
	}
}

func TestEveryProblemAtItsPath(t *testing.T) {
	in := eval(`{a=[{n=1}], b=[{n="s3cret"}, {m=1}], map=[], ports=[1, "s3cret", "1e999999999"], group="s3cret", txet=1, text=1e99999999}`).AsValueMap()
	in["set"] = cty.SetVal([]cty.Value{eval(`{n="s3cret"}`)})
	want := `b.0.n: wrong type: the text is not a number
b.1.m: no such attribute "m"
group: wrong type: want object, have string
map: wrong type: want map, have tuple
ports.1: wrong type: the text is not a number
ports.2: out of range: a number must lie within 1e±1000 and have at most 4096 characters
set.*.n: wrong type: the text is not a number
text: out of range: a number must lie within 1e±1000 and have at most 4096 characters
thingies: the attribute is required
txet: no such attribute "txet"; did you mean "text"?`
	_, err := coerce.CoerceValue(schema, cty.ObjectVal(in))
	if fmt.Sprint(err) != want {
		t.Errorf("got:\n%v", err)
	}
	var first cty.PathError
	if !errors.As(err, &first) || !first.Path.Equals(cty.GetAttrPath("b").IndexInt(0).GetAttr("n")) {
		t.Errorf("the first cty path is %#v", first.Path)
	}
	for _, v := range []cty.Value{cty.NilVal, cty.MapVal(map[string]cty.Value{"text": cty.True}), cty.ObjectVal(map[string]cty.Value{"a": cty.NilVal, "text": cty.NilVal})} {
		if _, err := coerce.CoerceValue(schema, v); err == nil {
			t.Errorf("%#v was accepted", v)
		}
	}
}

// loosened returns v as an HCL literal would have it, and now and then wrong.
func loosened(r *fixture.Random, v cty.Value) cty.Value {
	if r.OneIn(30) {
		return r.Value(r.Type(1))
	}
	if !v.IsKnown() || v.IsNull() || !v.CanIterateElements() {
		return v
	}
	var keys []string
	var values []cty.Value
	if v.Type().IsMapType() || v.Type().IsObjectType() {
		keys = []string{}
	}
	for key, elem := range v.Elements() {
		values = append(values, loosened(r, elem))
		if keys != nil {
			keys = append(keys, key.AsString())
		}
	}
	return fixture.Container(cty.DynamicPseudoType, keys, values)
}

func TestAttributesAgreeWithConvert(t *testing.T) {
	for seed := range fixture.Seeds(5000) {
		r := fixture.NewRandom(seed)
		r.Unknowns, r.Dynamic = seed%2 == 0, seed%3 == 0
		ty := r.Type(3)
		in := loosened(r, r.Value(ty))
		s := fixture.Must(types.Compile(&types.Block{Attributes: map[string]*types.Attribute{"x": {Type: ty, Optional: true}}}))
		got, err := coerce.CoerceValue(s, cty.ObjectVal(map[string]cty.Value{"x": in}))
		if got.Type().TestConformance(s.ImpliedType()) != nil {
			t.Fatalf("seed %d: %#v does not conform", seed, got)
		}
		want, ctyErr := convert.Convert(in, ty)
		// We take an empty collection of the wrong element type, and cty does not.
		mayBeEmpty := strings.Contains(in.GoString(), "Empty") || strings.Contains(in.GoString(), "Null")
		switch {
		case ctyErr != nil:
			if err == nil && !mayBeEmpty {
				t.Fatalf("seed %d: accepted %#v as %#v: %v", seed, in, ty, ctyErr)
			}
		case !want.IsWhollyKnown():
		case err != nil:
			t.Fatalf("seed %d: %v; want %#v", seed, err, want)
		case !got.GetAttr("x").RawEquals(want):
			t.Fatalf("seed %d: got %#v, want %#v", seed, got, want)
		}
	}
}

func TestCorpusCoercesToItself(t *testing.T) {
	if fixture.CorpusDir() == "" {
		t.Skip("there is no corpus")
	}
	for _, e := range fixture.Corpus() {
		for i, data := range e.Values {
			untyped := fixture.FromPlanJSON(fixture.ParseJSON(data), nil, cty.DynamicPseudoType)
			if got, err := coerce.CoerceValue(e.Schema, untyped); err != nil || !got.RawEquals(e.Known[i]) {
				t.Errorf("%s, value %d: %v", e.Name, i, err)
			}
		}
	}
}

func TestAConformingValueTakesNoAllocations(t *testing.T) {
	fixture.SkipAllocs(t)
	s := fixture.Must(types.Compile(&types.Block{BlockTypes: map[string]*types.NestedBlock{"set": {Block: body, Nesting: types.NestingSet}}}))
	v := cty.ObjectVal(map[string]cty.Value{"set": cty.SetVal([]cty.Value{one})})
	if n := testing.AllocsPerRun(10, func() { _, _ = coerce.CoerceValue(s, v) }); n > 0 {
		t.Errorf("a conforming value took %v allocations", n)
	}
}

func ExampleCoerceValue() {
	s, _ := types.Compile(&types.Block{Attributes: map[string]*types.Attribute{
		"port": {Type: cty.Number, Required: true},
		"name": {Type: cty.String, Optional: true},
	}})

	v, _ := coerce.CoerceValue(s, cty.ObjectVal(map[string]cty.Value{"port": cty.StringVal("80")}))
	fmt.Printf("%#v %#v\n", v.GetAttr("port"), v.GetAttr("name"))

	_, err := coerce.CoerceValue(s, cty.ObjectVal(map[string]cty.Value{"prot": cty.StringVal("80")}))
	fmt.Println(err)
	// Output:
	// cty.NumberIntVal(80) cty.NullVal(cty.String)
	// port: the attribute is required
	// prot: no such attribute "prot"; did you mean "port"?
}

func TestDynamicElements(t *testing.T) {
	attribute := func(ty cty.Type, v cty.Value) (cty.Value, error) {
		return coerce.CoerceValue(fixture.Must(types.Compile(&types.Block{Attributes: map[string]*types.Attribute{"x": {Type: ty, Optional: true}}})), cty.ObjectVal(map[string]cty.Value{"x": v}))
	}
	dynamic, null := cty.DynamicPseudoType, cty.NullVal(cty.String).Mark("m")
	for _, c := range []struct {
		ty cty.Type
		in cty.Value
	}{
		{cty.List(cty.List(dynamic)), cty.TupleVal([]cty.Value{cty.EmptyTupleVal, cty.TupleVal([]cty.Value{null})})},
		{cty.Set(dynamic), cty.TupleVal([]cty.Value{cty.NullVal(dynamic), null})},
	} {
		if got, err := attribute(c.ty, c.in); err != nil || !got.HasMarkDeep("m") {
			t.Errorf("got %#v, %v", got, err)
		}
	}
	for _, ty := range []cty.Type{cty.List(dynamic), cty.Set(cty.Number)} {
		if _, err := attribute(ty, eval(`[1e-10000000, "1"]`)); !strings.Contains(fmt.Sprint(err), "out of range") {
			t.Errorf("%#v: got %v", ty, err)
		}
	}
	if _, err := attribute(cty.Map(cty.Number), eval(`{s3cret = "x"}`).Mark("m")); !strings.HasPrefix(fmt.Sprint(err), "x.*: ") {
		t.Error(err)
	}
}

func TestLabelledBlocksWithADynamicAttributeMayDifferInType(t *testing.T) {
	labelled := func(block cty.Value) map[string]cty.Value { return map[string]cty.Value{"a": block, "b": block} }
	filledIn := cty.ObjectVal(map[string]cty.Value{"n": cty.NullVal(cty.DynamicPseudoType)})
	for name, test := range map[string]struct{ in, want cty.Value }{
		"a map whose blocks change":  {cty.MapVal(labelled(cty.EmptyObjectVal)), cty.ObjectVal(labelled(filledIn))},
		"the same, marked":           {cty.MapVal(labelled(cty.EmptyObjectVal)).Mark("m"), cty.ObjectVal(labelled(filledIn)).Mark("m")},
		"a map that needs no change": {cty.MapVal(labelled(one)), cty.MapVal(labelled(one))},
		"an object":                  {cty.ObjectVal(labelled(one)), cty.ObjectVal(labelled(one))},
	} {
		got, err := coerce.CoerceValue(schema, cty.ObjectVal(map[string]cty.Value{"named": test.in, "thingies": cty.EmptyTupleVal}))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := got.GetAttr("named"); !got.RawEquals(test.want) {
			t.Errorf("%s: got %#v, want %#v", name, got, test.want)
		}
	}
}

func TestConformingBlocksBesideALooseAttributeAllocations(t *testing.T) {
	fixture.SkipAllocs(t)
	allocations := func(blocks int) float64 {
		list := cty.ListVal(slices.Repeat([]cty.Value{one}, blocks))
		v := cty.ObjectVal(map[string]cty.Value{"b": list, "thingies": cty.EmptyTupleVal})
		return testing.AllocsPerRun(10, func() { fixture.Must(coerce.CoerceValue(schema, v)) })
	}
	if few, many := allocations(1), allocations(1000); many != few {
		t.Errorf("%v allocations for one block, and %v for a thousand", few, many)
	}
}
