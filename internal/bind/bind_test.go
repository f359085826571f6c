package bind_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"net"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

var (
	stringList  = cty.List(cty.String)
	ruleType    = cty.Object(map[string]cty.Type{"port": cty.Number, "zones": cty.Set(cty.String)})
	ruleList    = cty.List(ruleType)
	decomposedE = "e\u0301"
)

func rule(port cty.Value, zones ...string) cty.Value {
	set := cty.NullVal(cty.Set(cty.String))
	if len(zones) > 0 {
		set = cty.SetVal([]cty.Value{cty.StringVal(zones[0])})
	}
	return cty.ObjectVal(map[string]cty.Value{"port": port, "zones": set})
}

// forSet is what sdkv2.Set makes of x, where there is nothing to keep.
func forSet(x any, s *shape.Shape) (tree.Value, paths.Errors) {
	return bind.SourceOf("x", x, s, bind.Options{}).Write(nil, func(bool) (tree.Value, bind.Zeros) { return tree.Value{}, bind.KeepBlanks })
}

func from(x any, s *shape.Shape) (tree.Value, paths.Errors) { return bind.From(x, s, bind.Options{}) }

func fromForSet(t *testing.T, x any, ty cty.Type) tree.Value {
	t.Helper()
	v, errs := forSet(x, shape.Of(ty))
	if errs != nil {
		t.Fatalf("From(%T): %v", x, errs.Err())
	}
	return v
}

func TestForSetTakesWhatTheSDKTakes(t *testing.T) {
	type tagged struct {
		Number int `mapstructure:"port,omitempty" json:"portNumber"`
	}
	type squashed struct {
		tagged `mapstructure:",squash"`
	}
	type forOtherEnds struct {
		Number int `mapstructure:"PortNumber" json:"port"`
	}
	zones := schema.NewSet(schema.HashString, []any{"a"})
	port80 := cty.ListVal([]cty.Value{rule(cty.NumberIntVal(80))})
	emptyBlock := cty.ListVal([]cty.Value{rule(cty.NullVal(cty.Number))})
	justA := cty.ListVal([]cty.Value{cty.StringVal("a")})
	for name, test := range map[string]struct {
		x    any
		want cty.Value
	}{
		"a Set":                   {zones, justA},
		"a nil Set":               {(*schema.Set)(nil), cty.NullVal(stringList)},
		"an empty Set":            {&schema.Set{}, cty.ListValEmpty(cty.String)},
		"a Set in a block":        {[]any{map[string]any{"zones": zones}}, cty.ListVal([]cty.Value{rule(cty.NullVal(cty.Number), "a")})},
		"nil for a block":         {[]any{nil}, emptyBlock},
		"a nil map for a block":   {[]map[string]any{nil}, emptyBlock},
		"a nil struct pointer":    {[]*tagged{nil}, emptyBlock},
		"an array":                {&[1]string{"a"}, justA},
		"keys in interfaces":      {[]any{map[any]any{"port": 80}}, port80},
		"mapstructure tags":       {[]tagged{{80}}, port80},
		"a squashed struct":       {[]squashed{{tagged{80}}}, port80},
		"json tags that fit":      {[]forOtherEnds{{80}}, port80},
		"no tags":                 {[]struct{ Port int }{{80}}, port80},
		"no strings, as a list":   {[]string{}, cty.ListValEmpty(ruleType)},
		"no ints, as a map":       {map[string]int{}, cty.MapValEmpty(cty.String)},
		"a map that names a part": {[]map[string]int{{"port": 80}}, port80},
	} {
		t.Run(name, func(t *testing.T) {
			got := fixture.Must(fromForSet(t, test.x, test.want.Type()).Cty())
			if !got.RawEquals(test.want) {
				t.Errorf("got %#v, want %#v", got, test.want)
			}
		})
	}
}

func TestForSetStillRefusesWrongTypes(t *testing.T) {
	type brokenSet struct{ *schema.Set }
	for _, test := range []struct {
		x    any
		path string
	}{
		{[]string{"a"}, "0"},
		{[]any{map[any]any{1: 2}}, "0"},
		{[]any{map[any]any{nil: 2}}, "0"},
		{[]map[string]string{{"port": "80"}}, "0.port"},
		{[]struct{ Port string }{}, "0.port"},
		{brokenSet{}, ""},
		{true, ""},
	} {
		_, errs := forSet(test.x, shape.Of(ruleList))
		if len(errs) != 1 {
			t.Errorf("%T: got %v, want one error", test.x, errs.Err())
			continue
		}
		if errs[0].Path() != test.path || !errors.Is(errs[0], paths.ErrType) {
			t.Errorf("%T: got %v, want a wrong type at %q", test.x, errs[0], test.path)
		}
	}
}

func TestForSetKeepsBytes(t *testing.T) {
	if got := fromForSet(t, decomposedE, cty.String).Text(); got != decomposedE {
		t.Errorf("a string: got %+q", got)
	}
	m := fromForSet(t, map[string]string{decomposedE: decomposedE, "é": "composed", "blank": ""}, cty.Map(cty.String))
	for key, want := range map[string]string{decomposedE: decomposedE, "é": "composed"} {
		if got := fixture.Must(m.At(key)).Text(); got != want {
			t.Errorf("key %+q: got %+q, want %+q", key, got, want)
		}
	}
}

func TestScalarAllocations(t *testing.T) {
	fixture.SkipAllocs(t)
	for x, want := range map[any]float64{
		false: 0, 80: 0, "": 0, 8080: 1, "text": 1, int64(80): 0, 0.5: 1, new(bool): 0, value.Of(true): 0, value.Of("text"): 1,
	} {
		s := fromForSet(t, x, cty.DynamicPseudoType).Shape()
		if got := testing.AllocsPerRun(100, func() { _, _ = forSet(x, s) }); got != want {
			t.Errorf("%#v: %v allocations, want %v", x, got, want)
		}
	}
}

func sliceOf(x any) any {
	return reflect.Append(reflect.Zero(reflect.SliceOf(reflect.TypeOf(x))), reflect.ValueOf(x)).Interface()
}

// A primitive on its own takes a shorter way than one in a collection.
func TestAPrimitiveIsTheSameAloneAndInAList(t *testing.T) {
	fixture.SkipSlow(t)
	type name string
	text, none := decomposedE, (*string)(nil)
	for _, x := range []any{
		false, true, 0, int8(-1), uint64(math.MaxUint64), float32(0.1), math.NaN(), "", decomposedE, name(""), &text, none, &none,
		new(int), value.Of(0), value.Of(name(decomposedE)), value.Null[string](), value.Unknown[int](), value.Of(none), new(value.Optional[bool]),
		json.Number(""), json.Number("1e3"), json.Number("x"), net.IP(nil), net.IPv4(10, 0, 0, 1), value.Of(net.IPv4(10, 0, 0, 1)), net.IP{1},
		big.NewInt(7), big.NewFloat(0.5), new(big.Float).SetMantExp(big.NewFloat(1), 1<<20),
	} {
		for _, ty := range []cty.Type{cty.Bool, cty.Number, cty.String} {
			for way, write := range map[string]func(any, *shape.Shape) (tree.Value, paths.Errors){"From": from, "Set": forSet} {
				alone, errs := write(x, shape.Of(ty))
				list, errsInList := write(sliceOf(x), shape.Of(cty.List(ty)))
				if (errs == nil) != (errsInList == nil) {
					t.Errorf("%T as %#v: alone %v, and in a list %v", x, ty, errs.Err(), errsInList.Err())
				} else if errs != nil && !tree.Identical(alone, tree.Value{}) {
					t.Errorf("%T as %#v: there is a value beside the error", x, ty)
				} else if errs == nil && !tree.Equal(alone, list.Child(0)) {
					t.Errorf("%T as %#v by %s: it differs in a list", x, ty, way)
				}
			}
		}
	}
}

func TestANilSliceThatMarshalsAsTextIsNull(t *testing.T) {
	if got := fromForSet(t, net.IP(nil), cty.String).State(); got != tree.Null {
		t.Errorf("the state is %d", got)
	}
}
