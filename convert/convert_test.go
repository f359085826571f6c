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

type (
	attrs = map[string]cty.Value
	elems = []cty.Value
)

var (
	str = cty.StringVal
	num = cty.MustParseNumberVal
)

func backings(v cty.Value) []value.Value {
	codec := fixture.Must(msgpack.NewCodec(v.Type()))
	return []value.Value{value.FromCty(v), fixture.Must(codec.Decode(fixture.Must(codec.Encode(value.FromCty(v)))))}
}

// both checks that x and v convert to each other.
func both[T any](t *testing.T, x T, v cty.Value, names ...convert.Names) {
	t.Helper()
	for _, source := range backings(v) {
		if got, err := convert.To[T](source, names...); err != nil || !reflect.DeepEqual(got, x) {
			t.Errorf("To[%T]: got %+v, %v; want %+v", x, got, err, x)
		}
	}
	from(t, x, v.Type(), v, names...)
}

func from(t *testing.T, x any, ty cty.Type, want cty.Value, names ...convert.Names) {
	t.Helper()
	v, err := convert.From(x, ty, names...)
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
	port80   = cty.ObjectVal(attrs{"port": num("80")})
	ruleList = cty.List(port80.Type())
)

func TestBothWays(t *testing.T) {
	type level int8
	both(t, level(-3), num("-3"))
	both(t, uint64(math.MaxUint64), num("18446744073709551615"))
	both(t, 0.5, num("0.5"))
	both(t, json.Number("0.1"), num("0.1"))
	both(t, fixture.Ptr("x"), str("x"))
	both(t, (*string)(nil), cty.NullVal(cty.String))
	both(t, []string(nil), cty.NullVal(cty.List(cty.String)))
	both(t, []string{}, cty.SetValEmpty(cty.String))
	both(t, []string{"a", "b"}, cty.TupleVal(elems{str("a"), str("b")}))
	both(t, map[string]rule{"k": {80}}, cty.MapVal(attrs{"k": port80}))
	both(t, map[string]int{"port": 80}, port80)
	both(t, value.Of(false), cty.False)
	both(t, value.Null[[]rule](), cty.NullVal(ruleList))
	both(t, value.Unknown[[]rule](), cty.UnknownVal(ruleList))
	both(t, value.Of([]value.Optional[int]{value.Unknown[int](), {}}), cty.ListVal(elems{cty.UnknownVal(cty.Number), cty.NullVal(cty.Number)}))
	both(t, rule{80}, cty.ListVal(elems{port80}))
	both(t, &rule{80}, cty.SetVal(elems{port80}))
	both(t, (*rule)(nil), cty.ListValEmpty(port80.Type()))
	both(t, value.Null[rule](), cty.ListValEmpty(port80.Type()))
	both(t, time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC), str("2027-01-02T00:00:00Z"))
	both(t, value.Of(netip.MustParsePrefix("192.0.2.0/24")), str("192.0.2.0/24"))
	both(t, new(big.Int).Lsh(big.NewInt(1), 200), cty.NumberVal(new(big.Float).SetMantExp(big.NewFloat(1), 200)))
	both(t, struct {
		*Common
		rule
		Untagged int
		Port     int `cty:"port"`
	}{Common: &Common{Name: "n"}, Port: 80}, cty.ObjectVal(attrs{"name": str("n"), "port": num("80")}))
	for _, v := range backings(num("0.1")) {
		if f := fixture.Must(convert.To[big.Float](v)); f.Cmp(num("0.1").AsBigFloat()) != 0 {
			t.Errorf("got %v", &f)
		}
	}
}

func TestSubsetsAndPassingThrough(t *testing.T) {
	object := cty.ObjectVal(attrs{"port": cty.NullVal(cty.Number), "a": str("x").Mark("m"), "b": cty.UnknownVal(cty.String)})
	got := fixture.Must(convert.To[struct {
		rule
		A cty.Value   `cty:"a"`
		B value.Value `cty:"b"`
	}](value.FromCty(object)))
	from(t, got, object.Type(), cty.ObjectVal(attrs{"port": num("0"), "a": str("x").Mark("m"), "b": cty.UnknownVal(cty.String)}))
	from(t, rule{80}, object.Type(), cty.ObjectVal(attrs{"port": num("80"), "a": cty.NullVal(cty.String), "b": cty.NullVal(cty.String)}))
	from(t, []any{map[string]any{"port": 80}, &rule{80}}, cty.Set(port80.Type()), cty.SetVal(elems{port80}))
	from(t, cty.TupleVal(elems{port80}), ruleList, cty.ListVal(elems{port80}))
	from(t, nil, ruleList, cty.NullVal(ruleList))
	from(t, "e\u0301", cty.String, str("é"))
}

func TestDynamicFollowsTheGoValue(t *testing.T) {
	type node struct {
		Next []node `cty:"next"`
	}
	dynamic, null := cty.DynamicPseudoType, cty.NullVal(cty.DynamicPseudoType)
	from(t, []rule{{80}}, dynamic, cty.ListVal(elems{port80}))
	from(t, map[string]any{"a": []any{json.Number("1"), "x", nil}}, dynamic, cty.ObjectVal(attrs{"a": cty.TupleVal(elems{num("1"), str("x"), null})}))
	from(t, node{[]node{{}}}, dynamic, cty.ObjectVal(attrs{"next": cty.TupleVal(elems{cty.ObjectVal(attrs{"next": null})})}))
	from(t, []any{"a", nil}, cty.List(dynamic), cty.ListVal(elems{str("a"), cty.NullVal(cty.String)}))
}

func wantProblems(t *testing.T, err error, want ...string) {
	t.Helper()
	var got []string
	for _, e := range paths.Leaves(err) {
		cause := slices.IndexFunc(causes, func(c error) bool { return errors.Is(e, c) })
		got = append(got, e.(*value.Error).Path()+" "+[]string{"other", "name", "type", "range", "unknown", "unavailable"}[cause+1])
	}
	if !slices.Equal(got, want) || strings.Contains(fmt.Sprint(err), "s3cret") {
		t.Errorf("got %q, want %q\n%v", got, want, err)
	}
}

var causes = []error{value.ErrNoAttribute, value.ErrType, value.ErrRange, value.ErrUnknown, value.ErrUnavailable}

func TestToReportsEveryProblem(t *testing.T) {
	object := cty.ObjectVal(attrs{
		"at": str("s3cret"), "half": num("0.5"), "later": cty.UnknownVal(cty.String), "none": cty.ListValEmpty(port80.Type()),
		"rules": cty.ListVal(elems{port80, cty.ObjectVal(attrs{"port": num("70000")})}), "two": cty.ListVal(elems{port80, port80}), "word": str("s3cret"),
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
	_, err = convert.To[struct{ Port int }](value.FromCty(port80))
	wantProblems(t, err, " type")
	type loop *loop
	_, err = convert.To[loop](value.FromCty(port80))
	wantProblems(t, err, " range")
}

func TestFromReportsEveryProblem(t *testing.T) {
	ty := cty.Object(map[string]cty.Type{"a": cty.Number, "b": cty.List(cty.Bool), "c": cty.Map(cty.Bool), "d": cty.List(cty.DynamicPseudoType), "e": cty.DynamicPseudoType, "f": cty.Bool})
	_, err := convert.From(map[string]any{
		"a": math.NaN(), "b": []any{true, "s3cret"}, "c": map[string]bool{"é": true, "e\u0301": true}, "d": []any{1, "x"}, "e": make(chan int), "f": cty.NilVal, "g": 1,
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
			both(t, want, v)
		}
	}
}

func ExampleTo() {
	type edge struct {
		Advertise value.Optional[bool] `cty:"advertise"`
		Address   netip.Addr           `cty:"address"`
	}
	fmt.Println(convert.To[edge](value.FromCty(cty.ObjectVal(map[string]cty.Value{
		"advertise": cty.NullVal(cty.Bool),
		"address":   cty.StringVal("192.0.2.1"),
		"name":      cty.StringVal("paris"),
	}))))
	// Output: {null 192.0.2.1} <nil>
}

func ExampleFrom() {
	v, _ := convert.From([]int{443, 80, 443}, cty.Set(cty.Number))
	fmt.Println(v.Len())
	// Output: 2 <nil>
}

func TestFromACtyValueConforms(t *testing.T) {
	dynamic, null := cty.DynamicPseudoType, cty.NullVal(cty.DynamicPseudoType)
	ty := cty.Object(map[string]cty.Type{"a": cty.String, "b": dynamic})
	from(t, cty.ObjectVal(attrs{"a": null, "b": str("x")}), ty, cty.ObjectVal(attrs{"a": cty.NullVal(cty.String), "b": str("x")}))
	from(t, null, ty, cty.NullVal(ty))
	_, err := convert.From(cty.TupleVal(elems{str("1"), str("s3cret"), str("1e999999999")}), cty.List(cty.Number))
	wantProblems(t, err, "1 type", "2 range")
}

func TestAwkwardGoTypes(t *testing.T) {
	both(t, float32(0.1), num("0.1"))
	type promoted struct{ *time.Time }
	_, err := convert.To[promoted](value.FromCty(str("2027-01-02T00:00:00Z")))
	wantProblems(t, err, " type")
	_, err = convert.From(promoted{}, cty.String)
	wantProblems(t, err, " type")
	_, err = convert.To[map[string]int8](value.FromCty(cty.MapVal(attrs{"s3cret": num("300")}).Mark("m")))
	wantProblems(t, err, "* range")
}
