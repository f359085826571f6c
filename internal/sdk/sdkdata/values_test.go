package sdkdata

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/literal"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// field returns an attribute of the schema of all the tables.
func field(name string) *Field {
	text := &schema.Schema{Type: schema.TypeString}
	blocks := &schema.Resource{Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Optional: true},
		"port": {Type: schema.TypeInt, Optional: true},
		"keys": {Type: schema.TypeList, Optional: true, Elem: text},
	}}
	defaulted := &schema.Resource{Schema: map[string]*schema.Schema{
		"flag": {Type: schema.TypeBool, Optional: true},
		"port": {Type: schema.TypeInt, Optional: true, Default: 1},
	}}
	lower := &schema.Schema{Type: schema.TypeString, StateFunc: func(v any) string { return strings.ToLower(v.(string)) }}
	return fieldOf(&schema.Resource{Schema: map[string]*schema.Schema{
		"defaulted": {Type: schema.TypeSet, Optional: true, Elem: defaulted},
		"text":      {Type: schema.TypeString, Optional: true},
		"float":     {Type: schema.TypeFloat, Optional: true},
		"mtu":       {Type: schema.TypeInt, Optional: true, Default: 1500},
		"odd":       {Type: schema.TypeList, Optional: true, Elem: text, DefaultFunc: func() (any, error) { return []any{"a"}, nil }},
		"map":       {Type: schema.TypeMap, Optional: true, Elem: text},
		"maps":      {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeMap}},
		"strings":   {Type: schema.TypeSet, Optional: true, Elem: text},
		"hashed":    {Type: schema.TypeSet, Optional: true, Elem: text, Set: func(any) int { return 1 }},
		"lowered":   {Type: schema.TypeSet, Optional: true, Elem: lower},
		"list":      {Type: schema.TypeList, Optional: true, Elem: blocks},
		"set":       {Type: schema.TypeSet, Optional: true, Elem: blocks},
	}}, name)
}

func parse(f *Field, text string) tree.Value { return literal.Parse(f.Shape, text) }

func check(t *testing.T, about string, f *Field, got tree.Value, want string) {
	t.Helper()
	if got, want := literal.Show(got), literal.Show(parse(f, want)); got != want {
		t.Errorf("%s: got %s, want %s", about, got, want)
	}
}

func TestAsTaken(t *testing.T) {
	for _, c := range []struct{ name, attr, v, want string }{
		{"a default", "mtu", `null`, `1500`},
		{"no default for a zero", "mtu", `0`, `0`},
		{"the SDK has none for a list", "odd", `null`, `null`},
		{"a float is rounded", "float", `29.999999999999999999999`, `30`},
		{"a null entry", "map", `{"a":null,"b":""}`, `{"b":""}`},
		{"an unknown entry", "map", `{"a":"?","b":"x"}`, `"?"`},
		{"twins", "set", `[{"name":"a"},{"name":"a","port":0}]`, `[{"name":"a","port":0}]`},
		{"blocks that may yet differ", "set", `[{"name":"?"},{"name":"?"}]`, `[{"name":"?"},{"name":"?"}]`},
		{"one custom hash", "hashed", `["a","b"]`, `["b"]`},
	} {
		f := field(c.attr)
		check(t, c.name, f, AsTaken(f, parse(f, c.v)), c.want)
	}
}

func TestLooselyEqual(t *testing.T) {
	for _, c := range []struct {
		attr, a, b string
		want       bool
	}{
		{"text", `null`, `""`, true},
		{"text", `"?"`, `""`, false},
		{"text", ``, `""`, false},
		{"float", `0.5`, `0.50000000000000000000001`, true},
		{"float", `30`, `29.999999999999999999999`, true},
		{"float", `0.1`, `0.2`, false},
		{"float", `0.5`, `4602678819172646912`, false}, // the same 64 bits
		{"mtu", `9007199254740993`, `9007199254740992`, false},
		{"map", `{"a":null}`, `null`, true},
		{"map", `{"a":null,"b":"x"}`, `{"b":"x"}`, true},
		{"map", `{"a":""}`, `{}`, false},
		{"list", `[null]`, `[{"port":0}]`, true},
		{"list", `[null]`, `[]`, false},
		{"set", `[{"name":"a"},{"name":"a","port":0}]`, `[{"name":"a"}]`, true},
	} {
		f := field(c.attr)
		if got := LooselyEqual(parse(f, c.a), parse(f, c.b)); got != c.want {
			t.Errorf("%s and %s: got %t", c.a, c.b, got)
		}
	}
}

func TestWeight(t *testing.T) {
	if got := Weight(parse(field("list"), `[{"name":"a","port":0,"keys":["","b"]},{}]`)); got != 2 {
		t.Errorf("got %d, want 2", got)
	}
}

func TestPair(t *testing.T) {
	const no = Unpaired
	for _, c := range []struct {
		name, attr, v, ref string
		how                Pairing
		want               []int
	}{
		{"by index", "list", `[{"name":"a"},{}]`, `[{"name":"b"}]`, Unchanged, []int{0, no}},
		{"by key", "map", `{"a":"","b":""}`, `{"b":"x","c":"x"}`, Unchanged, []int{no, 0}},
		{"by content", "set", `[{"name":"a"},{"name":"b"}]`, `[{"name":"c"},{"name":"a","port":0}]`, Unchanged, []int{1, no}},
		{"each once", "set", `[{"name":"a"},{"name":"x"}]`, `[{"name":"a"},{"name":"a","port":0}]`, Unchanged, []int{0, no}},
		{"an unknown element, as the SDK plans it", "set", `[{"name":"a","keys":["b","?"]}]`, `[{"name":"a","keys":"?"}]`, Unchanged, []int{0}},
		{"a default is not a zero", "defaulted", `[{"flag":false,"port":0},{"flag":false,"port":1}]`, `[{"flag":false},{"port":0}]`, Planned, []int{1, 0}},
		{"an edit", "set", `[{"name":"A","port":1}]`, `[{"name":"b","port":2},{"name":"a","port":1}]`, Unchanged, []int{no}},
		{"what an API has rewritten", "set", `[{"name":"A","port":1}]`, `[{"name":"b","port":2},{"name":"a","port":1}]`, Alike, []int{1}},
	} {
		f := field(c.attr)
		if got := Pair(f, parse(f, c.v), parse(f, c.ref), c.how); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
	if got := LeftOver([]int{2, no, 0}, 4); !slices.Equal(got, []int{1, 3}) {
		t.Errorf("left over: %v", got)
	}
}

func TestWithoutFrail(t *testing.T) {
	for _, c := range []struct {
		attr, v, want string
		dropped       int
	}{
		{"maps", `[{"a":"x","b":"","%":"x"}]`, `[{"a":"x"}]`, 2},
		{"set", `[{"name":"a"},{"port":0}]`, `[{"name":"a"}]`, 1},
		{"list", `[{}]`, `[{}]`, 0},
	} {
		f := field(c.attr)
		got, dropped := WithoutFrail(parse(f, c.v))
		if check(t, c.v, f, got, c.want); dropped != c.dropped {
			t.Errorf("%s: dropped %d, want %d", c.v, dropped, c.dropped)
		}
	}
}

func TestWithCollided(t *testing.T) {
	const one, both = `["plumless"]`, `["plumless","buckeroo"]`
	for attr, want := range map[string]string{"strings": both, "hashed": one, "lowered": one} {
		f := field(attr)
		check(t, attr, f, WithCollided(f, parse(f, one), parse(f, both)), want)
	}
}

func TestToGo(t *testing.T) {
	for _, c := range []struct {
		attr, v string
		want    any
	}{
		{"text", `null`, nil},
		{"map", `{"a":null,"b":""}`, map[string]any{"b": ""}},
		{"maps", `[null]`, []any{map[string]any{}}},
		{"list", `[null]`, []any{map[string]any{"name": nil, "port": nil, "keys": []any{}}}},
	} {
		f := field(c.attr)
		if got, errs := ToGo(f, parse(f, c.v)); errs != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %#v, %v", c.v, got, errs)
		}
	}
}

func TestFromGo(t *testing.T) {
	text := field("text")
	check(t, "nil", text, FromGo(nil, text.Shape), `null`)
	float := field("float")
	check(t, "an element that is there", float, Present(float, parse(float, `null`)), `0`)
	if err := FromGo(1, text.Shape).Err(); !errors.Is(err, paths.ErrType) {
		t.Errorf("an int for a string: %v", err)
	}
}

func TestWhatTheSDKCannotStoreHasNoChecksum(t *testing.T) {
	wrong := *field("strings")
	wrong.Schema = &schema.Schema{Type: schema.TypeBool}
	if err := AsStored(&wrong, parse(&wrong, `["a"]`)).Err(); !errors.Is(err, ErrPanic) {
		t.Errorf("AsStored: %v", err)
	}
	if sum, ok := checksum(&wrong, tree.FromVerbatim("a")); ok {
		t.Errorf("the checksum is %d", sum)
	}
}

func TestFieldsWithNoSchema(t *testing.T) {
	timeouts := NewUndeclared("timeouts", shape.ObjectOf(map[string]*shape.Shape{"keys": field("odd").Shape}))
	if keys := timeouts.Attr("keys"); !keys.Is(Undeclared) || !keys.Elem.Is(Undeclared) || keys.Attr("a") != nil {
		t.Errorf("got %+v", keys)
	}
	if block := field("list").Elem; block.Schema.Type != schema.TypeInvalid {
		t.Errorf("a block has the schema %+v", block.Schema)
	}
}

func TestOddElementsHaveTheSDKsType(t *testing.T) {
	blocks := &schema.Resource{Schema: map[string]*schema.Schema{"a": {Type: schema.TypeInt, Optional: true}}}
	holding := func(s *schema.Schema) *schema.Resource {
		return &schema.Resource{Schema: map[string]*schema.Schema{"a": s}}
	}
	for _, kind := range []schema.ValueType{schema.TypeList, schema.TypeSet, schema.TypeMap} {
		for name, elem := range map[string]any{
			"none": nil, "a ValueType": schema.TypeBool, "ints": &schema.Schema{Type: schema.TypeInt}, "blocks": blocks,
			"lists of blocks": &schema.Schema{Type: schema.TypeList, Elem: blocks}, "empty blocks": new(schema.Resource),
			"blocks of blocks":        holding(&schema.Schema{Type: schema.TypeSet, Computed: true, Elem: blocks}),
			"blocks of an odd map":    holding(&schema.Schema{Type: schema.TypeMap, Optional: true, Elem: blocks}),
			"blocks of a plain map":   holding(&schema.Schema{Type: schema.TypeMap, Optional: true}),
			"blocks of an odd scalar": holding(&schema.Schema{Type: schema.TypeList, Optional: true, Elem: schema.TypeBool}),
		} {
			declared := &schema.Schema{Type: kind, Optional: true, Elem: elem}
			r := &schema.Resource{Schema: map[string]*schema.Schema{"a": declared}}
			want := fixture.Must(ShapeOf(r))
			if got := shape.Of(fixture.Must(Declare(r)).ImpliedType()); !got.Equal(want) {
				t.Errorf("a %s of %s: Declare has %#v, want %#v", kind, name, got.Type(), want.Type())
			}
			if got := fixture.Must(NewAttribute("a", declared)).Shape; !got.Equal(want.Fields[0]) {
				t.Errorf("a %s of %s: NewAttribute has %#v, want %#v", kind, name, got.Type(), want.Fields[0].Type())
			}
		}
	}
}

func TestSchemasThatTheSDKRejects(t *testing.T) {
	if _, err := NewAttribute("a", &schema.Schema{Optional: true}); err == nil {
		t.Error("an attribute with no type was taken")
	}
	broken := &schema.Resource{Schema: map[string]*schema.Schema{"a": nil}}
	if _, err := NewAttribute("a", &schema.Schema{Type: schema.TypeList, Optional: true, Elem: broken}); err == nil {
		t.Error("a block with a nil attribute was taken")
	}
	if _, err := Declare(nil); err == nil {
		t.Error("a nil resource was taken")
	}
}

func TestAnotherLayoutOfTheSDKReadsAsAbsent(t *testing.T) {
	type otherWriter struct{ MapFieldWriter schema.MapFieldWriter }
	for _, diff := range []any{struct{}{}, struct{ newWriter int }{0}, struct{ newWriter *otherWriter }{nil}} {
		if index := findDiffWriter(reflect.TypeOf(diff), new(missingFields)); index != nil {
			t.Errorf("found a writer in %T", diff)
		}
	}
}

func TestANullThatTheSDKMakesUpIsNoRawState(t *testing.T) {
	if state := RawOf(thing().Data(nil)).State; state.Type() != sdkcty.NilType {
		t.Errorf("got %#v", state)
	}
}

func TestAWrapperStandsForTheDInside(t *testing.T) {
	type embedding struct{ *schema.ResourceData }
	type forwarding struct {
		Data
		inner Data
	}
	d, loop := thing().Data(nil), new(forwarding)
	loop.Data = loop
	for _, wrapper := range []Data{d, embedding{d}, &embedding{d}, forwarding{Data: embedding{d}}, &forwarding{inner: d}} {
		if Unwrap(wrapper) != Data(d) {
			t.Errorf("the d in a %T was not found", wrapper)
		}
	}
	for _, empty := range []Data{nil, (*schema.ResourceData)(nil), embedding{}, loop} {
		if Unwrap(empty) != nil {
			t.Errorf("a d was found in a %T", empty)
		}
	}
}

func TestBlankAndUnknownAreFoundAtAnyDepth(t *testing.T) {
	f := field("list")
	for text, want := range map[string]bool{
		`[{"name":"a","port":1,"keys":["k"]}]`: false, `[{"name":"a","port":1,"keys":[""]}]`: true, `[{"name":"?","port":1,"keys":["k"]}]`: true, `[]`: true,
	} {
		if HoldsBlank(parse(f, text)) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestAWriteOnlyValueNeverDiffers(t *testing.T) {
	f := fieldOf(&schema.Resource{Schema: map[string]*schema.Schema{"password": {Type: schema.TypeString, Optional: true, WriteOnly: true}}}, "password")
	if !Same(f, parse(f, `"a"`), parse(f, `"b"`)) {
		t.Error("two passwords differ")
	}
}

func TestTheSDKIsNotGivenWhatItWouldTruncateOrCannotHold(t *testing.T) {
	f := field("mtu")
	for text, want := range map[string]error{`0.5`: paths.ErrRange, `"?"`: paths.ErrUnknown} {
		if _, errs := ToGo(f, parse(f, text)); !errors.Is(errs.Err(), want) {
			t.Errorf("%s: got %v, want %v", text, errs.Err(), want)
		}
	}
}

func TestTheAttributesOfANullBlockAreNullCounterparts(t *testing.T) {
	f := field("list").Elem
	counterparts := CounterpartsIn(f, parse(f, `{"name":"a"}`), parse(f, `null`), Unchanged)
	if got := counterparts.Of(0); got.State() != tree.Null {
		t.Errorf("got %s", literal.Show(got))
	}
}

func TestAPlannedBlockIsPairedWhateverIsComputedInIt(t *testing.T) {
	f := rules()
	planned, configured := parse(f, `[{"name":"a","id":"1"},{"name":"b","id":"2"}]`), parse(f, `[{"name":"b"},{"name":"a"}]`)
	for i, j := range Pair(f, planned, configured, Planned) {
		if j == Unpaired || planned.Child(i).Attr("name").Text() != configured.Child(j).Attr("name").Text() {
			t.Errorf("block %d is paired with %d", i, j)
		}
	}
}
