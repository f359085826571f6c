package convert_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/gocty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/value"
)

func backings(v cty.Value) []value.Value {
	codec := fixture.Must(msgpack.NewCodec(v.Type()))
	return []value.Value{value.FromCty(v), fixture.Must(codec.Decode(fixture.Must(codec.Encode(value.FromCty(v)))))}
}

// wantBothWays checks that x and v convert to each other.
func wantBothWays[T any](t *testing.T, x T, v cty.Value, options ...convert.Option) {
	t.Helper()
	for _, source := range backings(v) {
		if got, err := convert.To[T](source, options...); err != nil || !reflect.DeepEqual(got, x) {
			t.Errorf("To[%T]: got %+v, %v; want %+v", x, got, err, x)
		}
	}
	wantFrom(t, x, v.Type(), v, options...)
}

func wantFrom(t *testing.T, x any, ty cty.Type, want cty.Value, options ...convert.Option) {
	t.Helper()
	v, err := convert.From(x, ty, options...)
	if got, _ := v.Cty(); err != nil || !got.RawEquals(want) {
		t.Errorf("From(%T): got %#v, %v; want %#v", x, got, err, want)
	}
}

type rule struct {
	Port uint16 `cty:"port"`
}

type Common struct {
	Name string `cty:"name"`
	Port string `cty:"port"` // hidden by the outer field
}

var (
	port80   = cty.ObjectVal(map[string]cty.Value{"port": cty.NumberIntVal(80)})
	ruleList = cty.List(port80.Type())
)

func TestEachKindOfGoValueConvertsBothWays(t *testing.T) {
	type level int8
	wantBothWays(t, level(-3), cty.NumberIntVal(-3))
	wantBothWays(t, uint64(math.MaxUint64), cty.MustParseNumberVal("18446744073709551615"))
	wantBothWays(t, 0.5, cty.MustParseNumberVal("0.5"))
	wantBothWays(t, json.Number("0.1"), cty.MustParseNumberVal("0.1"))
	wantBothWays(t, new("x"), cty.StringVal("x"))
	wantBothWays(t, (*string)(nil), cty.NullVal(cty.String))
	wantBothWays(t, []string(nil), cty.NullVal(cty.List(cty.String)))
	wantBothWays(t, []string{}, cty.SetValEmpty(cty.String))
	wantBothWays(t, []string{"a", "b"}, cty.TupleVal([]cty.Value{cty.StringVal("a"), cty.StringVal("b")}))
	wantBothWays(t, map[string]rule{"k": {80}}, cty.MapVal(map[string]cty.Value{"k": port80}))
	wantBothWays(t, map[string]int{"port": 80}, port80)
	wantBothWays(t, value.Of(false), cty.False)
	wantBothWays(t, value.Null[[]rule](), cty.NullVal(ruleList))
	wantBothWays(t, value.Unknown[[]rule](), cty.UnknownVal(ruleList))
	wantBothWays(t, value.Of([]value.Optional[int]{value.Unknown[int](), {}}), cty.ListVal([]cty.Value{cty.UnknownVal(cty.Number), cty.NullVal(cty.Number)}))
	wantBothWays(t, rule{80}, cty.ListVal([]cty.Value{port80}))
	wantBothWays(t, &rule{80}, cty.SetVal([]cty.Value{port80}))
	wantBothWays(t, (*rule)(nil), cty.ListValEmpty(port80.Type()))
	wantBothWays(t, value.Null[rule](), cty.ListValEmpty(port80.Type()))
	wantBothWays(t, time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC), cty.StringVal("2027-01-02T00:00:00Z"))
	wantBothWays(t, value.Of(netip.MustParsePrefix("192.0.2.0/24")), cty.StringVal("192.0.2.0/24"))
	wantBothWays(t, new(big.Int).Lsh(big.NewInt(1), 200), cty.NumberVal(new(big.Float).SetMantExp(big.NewFloat(1), 200)))
	wantBothWays(t, struct {
		*Common
		rule
		Untagged int
		Port     int `cty:"port"`
	}{Common: &Common{Name: "n"}, Port: 80}, cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal("n"), "port": cty.NumberIntVal(80)}))
	for _, v := range backings(cty.MustParseNumberVal("0.1")) {
		if f := fixture.Must(convert.To[big.Float](v)); f.Cmp(cty.MustParseNumberVal("0.1").AsBigFloat()) != 0 {
			t.Errorf("got %v", &f)
		}
	}
}

func TestSubsetsAndPassingThrough(t *testing.T) {
	object := cty.ObjectVal(map[string]cty.Value{"port": cty.NullVal(cty.Number), "a": cty.StringVal("x").Mark("m"), "b": cty.UnknownVal(cty.String)})
	got := fixture.Must(convert.To[struct {
		rule
		A cty.Value   `cty:"a"`
		B value.Value `cty:"b"`
	}](value.FromCty(object)))
	wantFrom(t, got, object.Type(), cty.ObjectVal(map[string]cty.Value{"port": cty.NumberIntVal(0), "a": cty.StringVal("x").Mark("m"), "b": cty.UnknownVal(cty.String)}))
	wantFrom(t, rule{80}, object.Type(), cty.ObjectVal(map[string]cty.Value{"port": cty.NumberIntVal(80), "a": cty.NullVal(cty.String), "b": cty.NullVal(cty.String)}))
	wantFrom(t, []any{map[string]any{"port": 80}, &rule{80}}, cty.Set(port80.Type()), cty.SetVal([]cty.Value{port80}))
	wantFrom(t, cty.TupleVal([]cty.Value{port80}), ruleList, cty.ListVal([]cty.Value{port80}))
	wantFrom(t, nil, ruleList, cty.NullVal(ruleList))
	wantFrom(t, "e\u0301", cty.String, cty.StringVal("é"))
}

func TestDynamicFollowsTheGoValue(t *testing.T) {
	type node struct {
		Next []node `cty:"next"`
	}
	dynamic, null := cty.DynamicPseudoType, cty.NullVal(cty.DynamicPseudoType)
	wantFrom(t, []rule{{80}}, dynamic, cty.ListVal([]cty.Value{port80}))
	wantFrom(t, map[string]any{"a": []any{json.Number("1"), "x", nil}}, dynamic, cty.ObjectVal(map[string]cty.Value{"a": cty.TupleVal([]cty.Value{cty.NumberIntVal(1), cty.StringVal("x"), null})}))
	wantFrom(t, node{[]node{{}}}, dynamic, cty.ObjectVal(map[string]cty.Value{"next": cty.TupleVal([]cty.Value{cty.ObjectVal(map[string]cty.Value{"next": null})})}))
	wantFrom(t, []any{"a", nil}, cty.List(dynamic), cty.ListVal([]cty.Value{cty.StringVal("a"), cty.NullVal(cty.String)}))
}

func wantProblems(t *testing.T, err error, want ...string) {
	t.Helper()
	var got []string
	for _, e := range paths.Leaves(err) {
		cause := slices.IndexFunc(causes, func(c error) bool { return errors.Is(e, c) })
		got = append(got, e.(*value.Error).Path()+" "+[]string{"other", "name", "type", "range", "unknown", "unavailable"}[cause+1])
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q\n%v", got, want, err)
	}
	if strings.Contains(fmt.Sprint(err), "s3cret") {
		t.Errorf("the error holds the value: %v", err)
	}
}

var causes = []error{value.ErrNoAttribute, value.ErrType, value.ErrRange, value.ErrUnknown, value.ErrUnavailable}

func TestToReportsEveryProblem(t *testing.T) {
	object := cty.ObjectVal(map[string]cty.Value{
		"at":    cty.StringVal("s3cret"),
		"half":  cty.MustParseNumberVal("0.5"),
		"later": cty.UnknownVal(cty.String),
		"none":  cty.ListValEmpty(port80.Type()),
		"rules": cty.ListVal([]cty.Value{port80, cty.ObjectVal(map[string]cty.Value{"port": cty.NumberIntVal(70000)})}),
		"two":   cty.ListVal([]cty.Value{port80, port80}),
		"word":  cty.StringVal("s3cret"),
	})
	for _, v := range backings(object) {
		_, err := convert.To[struct {
			At    time.Time `cty:"at"`
			Half  int       `cty:"half"`
			Later *string   `cty:"later"`
			None  []Common  `cty:"none"`
			Rules []rule    `cty:"rules"`
			Two   rule      `cty:"two"`
			Word  int       `cty:"word"`
			Typo  int       `cty:"wrod"`
		}](v)
		wantProblems(t, err, "none.0.name name", "none.0.port type", "word type", "wrod name", "at type", "half range", "later unknown", "rules.1.port range", "two type")
	}
	_, err := convert.To[rule](value.Value{})
	wantProblems(t, err, " unavailable")
	_, err = convert.To[struct{ port int }](value.FromCty(port80))
	wantProblems(t, err, " type")
	type loop *loop
	_, err = convert.To[loop](value.FromCty(port80))
	wantProblems(t, err, " range")
}

func TestFromReportsEveryProblem(t *testing.T) {
	ty := cty.Object(map[string]cty.Type{"a": cty.Number, "b": cty.List(cty.Bool), "c": cty.Map(cty.Bool), "d": cty.List(cty.DynamicPseudoType), "e": cty.DynamicPseudoType, "f": cty.Bool})
	_, err := convert.From(map[string]any{
		"a": math.NaN(),
		"b": []any{true, "s3cret"},
		"c": map[string]bool{"é": true, "e\u0301": true},
		"d": []any{1, "x"},
		"e": make(chan int),
		"f": cty.NilVal,
		"g": 1,
	}, ty)
	wantProblems(t, err, "a range", "b.1 type", `c["é"] other`, "d.1 type", "e type", "f unavailable", "g name")
	loop := map[string]any{}
	loop["a"], loop["b"] = loop, loop
	if _, err := convert.From(loop, cty.DynamicPseudoType); !errors.Is(err, value.ErrRange) {
		t.Error(err)
	}
}

func TestAgreesWithGocty(t *testing.T) {
	type record struct {
		Name  *string              `cty:"name"`
		Flags []*bool              `cty:"flags"`
		Sites map[string][]*string `cty:"sites"`
	}
	ty := fixture.Must(gocty.ImpliedType([]*record{}))
	for seed := range 500 {
		v := fixture.NewRandom(seed).Value(ty)
		var want []*record
		if gocty.FromCtyValue(v, &want) == nil {
			wantBothWays(t, want, v)
		}
	}
}

func TestFromACtyValueConforms(t *testing.T) {
	dynamic, null := cty.DynamicPseudoType, cty.NullVal(cty.DynamicPseudoType)
	ty := cty.Object(map[string]cty.Type{"a": cty.String, "b": dynamic})
	wantFrom(t, cty.ObjectVal(map[string]cty.Value{"a": null, "b": cty.StringVal("x")}), ty, cty.ObjectVal(map[string]cty.Value{"a": cty.NullVal(cty.String), "b": cty.StringVal("x")}))
	wantFrom(t, null, ty, cty.NullVal(ty))
	_, err := convert.From(cty.TupleVal([]cty.Value{cty.StringVal("1"), cty.StringVal("s3cret"), cty.StringVal("1e999999999")}), cty.List(cty.Number))
	wantProblems(t, err, "1 type", "2 range")
}

func TestAwkwardGoTypes(t *testing.T) {
	wantBothWays(t, float32(0.1), cty.MustParseNumberVal("0.1"))
	type promoted struct{ *time.Time }
	_, err := convert.To[promoted](value.FromCty(cty.StringVal("2027-01-02T00:00:00Z")))
	wantProblems(t, err, " type")
	wantFrom(t, promoted{}, cty.String, cty.NullVal(cty.String))
	_, err = convert.From(&promoted{}, cty.String)
	wantProblems(t, err, " type")
	_, err = convert.To[map[string]int8](value.FromCty(cty.MapVal(map[string]cty.Value{"s3cret": cty.NumberIntVal(300)}).Mark("m")))
	wantProblems(t, err, "* range")
}

func TestAMapOfStringsKeepsItsBlankEntries(t *testing.T) {
	tags := func(second cty.Value) cty.Value {
		return cty.MapVal(map[string]cty.Value{"a": cty.StringVal("x"), "b": second})
	}
	wantBothWays(t, map[string]string{"a": "x", "b": ""}, tags(cty.StringVal("")))
	wantBothWays(t, map[string]string{}, cty.MapValEmpty(cty.String))
	for _, v := range backings(tags(cty.NullVal(cty.String))) {
		if got := fixture.Must(convert.To[map[string]string](v)); !reflect.DeepEqual(got, map[string]string{"a": "x", "b": ""}) {
			t.Errorf("with a null: got %v", got)
		}
	}
	for _, v := range backings(tags(cty.UnknownVal(cty.String))) {
		_, err := convert.To[map[string]string](v)
		wantProblems(t, err, "b unknown")
	}
}
