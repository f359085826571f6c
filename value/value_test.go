package value_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/value"
)

var rule = cty.Object(map[string]cty.Type{"port": cty.Number})

func port(n string) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"port": cty.MustParseNumberVal(n)})
}

var sample = cty.ObjectVal(map[string]cty.Value{
	"name": cty.StringVal("s3cret"), "on": cty.False, "unset": cty.NullVal(cty.Bool), "later": cty.UnknownVal(cty.String),
	"big":   cty.MustParseNumberVal("9007199254740993"),
	"huge":  cty.MustParseNumberVal("18446744073709551615"),
	"tenth": cty.MustParseNumberVal("0.1"),
	"minus": cty.NumberIntVal(-1),
	"tiny":  cty.MustParseNumberVal("1e-400"), "vast": cty.MustParseNumberVal("1e400"), "inf": cty.PositiveInfinity,
	"tags":  cty.MapVal(map[string]cty.Value{"env": cty.StringVal("prod"), "a.b": cty.StringVal("dot"), "é": cty.StringVal("accent"), "#": cty.StringVal("hash")}),
	"rule":  cty.ListVal([]cty.Value{port("80"), port("70000")}),
	"one":   cty.ListVal([]cty.Value{port("1")}),
	"none":  cty.ListValEmpty(rule),
	"set":   cty.SetVal([]cty.Value{port("70000")}),
	"null":  cty.NullVal(cty.List(rule)),
	"soon":  cty.UnknownVal(cty.List(rule)),
	"any":   cty.DynamicVal,
	"tuple": cty.TupleVal([]cty.Value{cty.StringVal("x"), cty.True}),
	"holes": cty.ListVal([]cty.Value{cty.StringVal("a"), cty.NullVal(cty.String)}),
	"part":  cty.ListVal([]cty.Value{cty.StringVal("a"), cty.UnknownVal(cty.String)}),
	"zones": cty.SetVal([]cty.Value{cty.StringVal("a")}),
})

func flat(v cty.Value) value.Value {
	codec := fixture.Must(msgpack.NewCodec(v.Type()))
	return fixture.Must(codec.Decode(fixture.Must(codec.Encode(value.FromCty(v)))))
}

func eachBacking(t *testing.T, test func(*testing.T, value.Value)) {
	t.Run("cty", func(t *testing.T) { test(t, value.FromCty(sample)) })
	t.Run("marked", func(t *testing.T) { test(t, value.FromCty(sample.Mark("m"))) })
	t.Run("flat", func(t *testing.T) { test(t, flat(sample)) })
}

func wantScalar[T value.Scalar](t *testing.T, v value.Value, path string, want value.Optional[T]) {
	t.Helper()
	if got, err := value.Get[T](v, path); err != nil || got != want {
		t.Errorf("%s: got %v, %v; want %v", path, got, err, want)
	}
}

func refuses[T value.Scalar](t *testing.T, v value.Value, path string, cause error) {
	t.Helper()
	got, err := value.Get[T](v, path)
	var located *value.Error
	switch {
	case !errors.Is(err, cause):
		t.Errorf("%s as %T: got %v, want %v", path, got.OrZero(), err, cause)
	case !errors.As(err, &located) || located.Path() != path:
		t.Errorf("%s: the error lacks the path: %v", path, err)
	case strings.Contains(err.Error(), "s3cret") || strings.Contains(err.Error(), "70000"):
		t.Errorf("%s: the error holds the value: %v", path, err)
	case !got.IsNull():
		t.Errorf("%s: got %v beside the error", path, got)
	}
}

// wantTrue reports each claim that does not hold.
func wantTrue(t *testing.T, claims map[string]bool) {
	t.Helper()
	for claim, holds := range claims {
		if !holds {
			t.Errorf("not true: %s", claim)
		}
	}
}

func TestGetReadsEachScalarOfEachBacking(t *testing.T) {
	type name string
	eachBacking(t, func(t *testing.T, v value.Value) {
		wantScalar(t, v, "name", value.Of[name]("s3cret"))
		wantScalar(t, v, "on", value.Of(false))
		wantScalar(t, v, "unset", value.Null[bool]())
		wantScalar(t, v, "later", value.Unknown[string]())
		wantScalar(t, v, "big", value.Of[int64](1<<53+1))
		wantScalar(t, v, "huge", value.Of[uint64](math.MaxUint64))
		wantScalar(t, v, "tenth", value.Of(0.1))
		wantScalar(t, v, "tenth", value.Of[float32](0.1))
		wantScalar(t, v, "inf", value.Of(math.Inf(1)))
		wantScalar(t, v, "rule.0.port", value.Of[uint8](80))
		wantScalar(t, v, "rule[1].port", value.Of(70000))
		wantScalar(t, v, "rule.2.port", value.Null[int]())
		wantScalar(t, v, "rule.99999999999999999999.port", value.Null[int]())
		wantScalar(t, v, "rule.#", value.Of(2))
		wantScalar(t, v, "tags.%", value.Of(4))
		wantScalar(t, v, "tags.env", value.Of("prod"))
		wantScalar(t, v, `tags["a.b"]`, value.Of("dot"))
		wantScalar(t, v, `tags["#"]`, value.Of("hash"))
		wantScalar(t, v, "tags.e\u0301", value.Of("accent"))
		wantScalar(t, v, "tags.absent", value.Null[string]())
		wantScalar(t, v, "null.0.port", value.Null[int]())
		wantScalar(t, v, "soon.0.port", value.Unknown[int]())
		wantScalar(t, v, "soon.#", value.Unknown[int]())
		wantScalar(t, v, "any.x.0", value.Unknown[bool]())
		wantScalar(t, v, "tuple.1", value.Of(true))
	})
}

func TestGetRefusesAWrongPathOrType(t *testing.T) {
	eachBacking(t, func(t *testing.T, v value.Value) {
		for _, path := range []string{"nmae", "rule.0.prot", "rule.5.prot", "null.0.prot", "soon.0.prot", "rule.port", "name.x", "set.0.port", "tuple.2"} {
			refuses[int](t, v, path, value.ErrNoAttribute)
		}
		for _, path := range []string{"name", "unset", "later", "rule", "tags.absent", "set.0.port"} {
			refuses[int](t, v, path, value.ErrType)
		}
		refuses[string](t, v, "rule.1.port", value.ErrType)
		refuses[uint16](t, v, "rule.1.port", value.ErrRange)
		refuses[int64](t, v, "huge", value.ErrRange)
		refuses[uint](t, v, "minus", value.ErrRange)
		refuses[int](t, v, "tenth", value.ErrRange)
		refuses[int](t, v, "inf", value.ErrRange)
		for _, path := range []string{"big", "tiny", "vast"} {
			refuses[float64](t, v, path, value.ErrRange)
		}
		for _, path := range []string{".", "name.", ".name", "rule..port", "tags[", `tags["a`, `tags["a"]x`, "rule[-1]", "rule.01", "tags.[\"env\"]"} {
			if _, err := v.At(path); !errors.Is(err, value.ErrNoAttribute) {
				t.Errorf("%q: got %v, want a malformed path", path, err)
			}
		}
		if _, err := v.At("nmae"); !strings.Contains(err.Error(), `did you mean "name"`) {
			t.Errorf("no suggestion in %v", err)
		}
	})
}

func TestZeroValuesAreUnavailable(t *testing.T) {
	holdsNil := value.FromCty(cty.ObjectVal(map[string]cty.Value{"x": cty.NilVal}))
	refuses[string](t, holdsNil, "x", value.ErrUnavailable)
	for _, v := range []value.Value{{}, value.FromCty(cty.NilVal), value.FromCty(cty.NullVal(cty.NilType))} {
		refuses[string](t, v, "rule.0.port", value.ErrUnavailable)
		_, errCty := v.Cty()
		_, errLen := v.Len()
		_, errAt := v.At("")
		elements, errElements := v.Elements()
		_, errEntries := v.Entries()
		for i, err := range []error{errCty, errLen, errAt, errElements, errEntries} {
			if !errors.Is(err, value.ErrUnavailable) {
				t.Errorf("call %d: got %v", i, err)
			}
		}
		wantTrue(t, map[string]bool{
			"it is not available":       !v.Available(),
			"it is not null":            !v.IsNull(),
			"it is not unknown":         !v.IsUnknown(),
			"it has no type":            v.Type() == cty.NilType,
			"it has no elements":        len(slices.Collect(elements)) == 0,
			"it differs from an object": !v.Equal(holdsNil),
		})
	}
}

func TestLenAndIterationAgree(t *testing.T) {
	eachBacking(t, func(t *testing.T, v value.Value) {
		at := func(path string) value.Value { return fixture.Must(v.At(path)) }
		for path, want := range map[string]int{"rule": 2, "set": 1, "null": 0, "none": 0, "tuple": 2} {
			if got := fixture.Must(at(path).Len()); got != want {
				t.Errorf("%s: Len is %d, want %d", path, got, want)
			}
			if got := len(slices.Collect(fixture.Must(at(path).Elements()))); got != want {
				t.Errorf("%s: %d elements, want %d", path, got, want)
			}
		}
		var keys []string
		for key := range fixture.Must(at("tags").Entries()) {
			keys = append(keys, key)
		}
		if !slices.Equal(keys, []string{"#", "a.b", "env", "é"}) {
			t.Errorf("keys %q", keys)
		}
		_, errElements := at("soon").Elements()
		_, errLen := at("any").Len()
		_, errMap := at("tags").Elements()
		wantTrue(t, map[string]bool{
			"Elements of an unknown is ErrUnknown": errors.Is(errElements, value.ErrUnknown),
			"Len of an unknown is ErrUnknown":      errors.Is(errLen, value.ErrUnknown),
			"Elements of a map is ErrType":         errors.Is(errMap, value.ErrType),
		})
	})
}

func TestAnErrorHasTheWholePathFromTheRoot(t *testing.T) {
	eachBacking(t, func(t *testing.T, v value.Value) {
		at := func(v value.Value, path string) value.Value { return fixture.Must(v.At(path)) }
		elements := func(path string) []value.Value { return slices.Collect(fixture.Must(at(v, path).Elements())) }
		port := func(v value.Value, path string) error {
			_, err := value.Get[uint16](v, path)
			return err
		}
		_, errTo := convert.To[[]struct {
			Port uint16 `cty:"port"`
		}](at(v, "rule"))
		_, errLen := at(v, "name").Len()
		for want, errs := range map[string][]error{
			"rule.1.port": {port(at(v, "rule"), "1.port"), port(at(at(v, "rule"), "1"), "port"), port(elements("rule")[1], "port"), errTo,
				port(maps.Collect(fixture.Must(at(v, "rule.1").Entries()))["port"], "")},
			"set.*.port": {port(elements("set")[0], "port")},
			"name":       {errLen},
		} {
			for i, err := range errs {
				if located, ok := errors.AsType[*value.Error](err); !ok || located.Path() != want {
					t.Errorf("read %d of %s: got %v", i, want, err)
				}
			}
		}
	})
}

func TestMarksSurvive(t *testing.T) {
	marked := cty.ObjectVal(map[string]cty.Value{"list": cty.ListVal([]cty.Value{cty.StringVal("x").Mark("inner")}), "null": cty.NullVal(rule)}).Mark("outer")
	v := value.FromCty(marked)
	first := slices.Collect(fixture.Must(fixture.Must(v.At("list")).Elements()))[0]
	for i, c := range []struct {
		got  value.Value
		want cty.Value
	}{
		{v, marked},
		{fixture.Must(v.At("list.0")), cty.StringVal("x").Mark("inner").Mark("outer")},
		{first, cty.StringVal("x").Mark("inner").Mark("outer")},
		{fixture.Must(v.At("null.port")), cty.NullVal(cty.Number).Mark("outer")},
	} {
		if got := fixture.Must(c.got.Cty()); !got.RawEquals(c.want) {
			t.Errorf("%d: got %#v, want %#v", i, got, c.want)
		}
	}
}

func TestEqualAgreesWithCty(t *testing.T) {
	for seed := range 3000 {
		r := fixture.NewRandom(seed)
		ty := r.Type(2)
		a, b := r.Value(ty), r.Value(ty)
		if want := a.RawEquals(b); value.FromCty(a).Equal(flat(b)) != want {
			t.Fatalf("seed %d: %#v and %#v: want %v", seed, a, b, want)
		}
		if !flat(a).Equal(value.FromCty(a)) {
			t.Fatalf("seed %d: %#v differs from itself", seed, a)
		}
	}
	if reflect.TypeFor[value.Value]().Comparable() {
		t.Error("== compiles on Value")
	}
}

func TestReadingAScalarTakesNoAllocations(t *testing.T) {
	fixture.SkipAllocs(t)
	tree, lazy := flat(sample), value.FromCty(sample)
	if n := testing.AllocsPerRun(100, func() {
		_, _ = value.Get[string](lazy, "name")
		_, _ = value.Get[bool](lazy, "on")
		_, _ = value.Get[int](tree, "rule.1.port")
		_, _ = value.Get[float64](tree, "tenth")
		_, _ = value.Get[string](tree, `tags["a.b"]`)
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// The backings must agree on every path, and an error's path must read back.
func FuzzPath(f *testing.F) {
	for _, path := range []string{"rule.0.port", `tags["a.b"]`, "tuple[1]", "soon.#", "any.x", "a..b", `["name"]`, "tags.\xff"} {
		f.Add(path)
	}
	tree, lazy := flat(sample), value.FromCty(sample)
	f.Fuzz(func(t *testing.T, path string) {
		a, errA := tree.At(path)
		b, errB := lazy.At(path)
		if fmt.Sprint(errA) != fmt.Sprint(errB) || !a.Equal(b) {
			t.Fatalf("flat: %v, %v; cty: %v, %v", a, errA, b, errB)
		}
		if errA != nil && strings.ContainsAny(errA.Error(), "\n\x1b") {
			t.Fatalf("the path did not stay text: %q", errA)
		}
		var located *value.Error
		if _, err := value.Get[int8](tree, path); errA == nil && errors.As(err, &located) && !strings.ContainsAny(path, "#%") {
			if again, err := tree.At(located.Path()); err != nil || !again.Equal(a) {
				t.Fatalf("%q does not read back: %v", located.Path(), err)
			}
		}
	})
}

func TestTheNestedMarksOfAnUnknownAreKeptAsByGetAttr(t *testing.T) {
	unknown := cty.UnknownValWithNestedMarks(rule, slices.Values([]any{"secret"}))
	v := value.FromCty(cty.ObjectVal(map[string]cty.Value{"rule": unknown}))
	laidOut := value.FromCty(unknown)
	_, _ = laidOut.Entries()
	for _, got := range []value.Value{fixture.Must(v.At("rule.port")), fixture.Must(laidOut.At("port"))} {
		if got, want := fixture.Must(got.Cty()), unknown.GetAttr("port"); !got.RawEquals(want) || !got.HasMark("secret") {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
}
