package value_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/value"
)

type attrs = map[string]cty.Value

var (
	str  = cty.StringVal
	num  = cty.MustParseNumberVal
	rule = cty.Object(map[string]cty.Type{"port": cty.Number})
)

func port(n string) cty.Value { return cty.ObjectVal(attrs{"port": num(n)}) }

var sample = cty.ObjectVal(attrs{
	"name": str("s3cret"), "on": cty.False, "unset": cty.NullVal(cty.Bool), "later": cty.UnknownVal(cty.String),
	"big": num("9007199254740993"), "huge": num("18446744073709551615"), "tenth": num("0.1"), "minus": num("-1"),
	"tiny": num("1e-400"), "vast": num("1e400"), "inf": cty.PositiveInfinity,
	"tags":  cty.MapVal(attrs{"env": str("prod"), "a.b": str("dot"), "é": str("accent"), "#": str("hash")}),
	"rule":  cty.ListVal([]cty.Value{port("80"), port("70000")}),
	"one":   cty.ListVal([]cty.Value{port("1")}),
	"none":  cty.ListValEmpty(rule),
	"set":   cty.SetVal([]cty.Value{port("70000")}),
	"null":  cty.NullVal(cty.List(rule)),
	"soon":  cty.UnknownVal(cty.List(rule)),
	"any":   cty.DynamicVal,
	"tuple": cty.TupleVal([]cty.Value{str("x"), cty.True}),
	"holes": cty.ListVal([]cty.Value{str("a"), cty.NullVal(cty.String)}),
	"part":  cty.ListVal([]cty.Value{str("a"), cty.UnknownVal(cty.String)}),
	"zones": cty.SetVal([]cty.Value{str("a")}),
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

func want[T value.Scalar](t *testing.T, v value.Value, path string, want value.Optional[T]) {
	t.Helper()
	if got, err := value.Get[T](v, path); err != nil || got != want {
		t.Errorf("%s: got %v, %v; want %v", path, got, err, want)
	}
}

func refuses[T value.Scalar](t *testing.T, v value.Value, path string, cause error) {
	t.Helper()
	got, err := value.Get[T](v, path)
	var located *value.Error
	if !errors.Is(err, cause) || !errors.As(err, &located) || located.Path() != path || !got.IsNull() {
		t.Errorf("%s as %T: got %v, %v; want %v with the path", path, got.OrZero(), got, err, cause)
	} else if text := err.Error(); strings.Contains(text, "s3cret") || strings.Contains(text, "70000") {
		t.Errorf("%s: the error holds the value: %v", path, err)
	}
}

func TestGet(t *testing.T) {
	type name string
	eachBacking(t, func(t *testing.T, v value.Value) {
		want(t, v, "name", value.Of[name]("s3cret"))
		want(t, v, "on", value.Of(false))
		want(t, v, "unset", value.Null[bool]())
		want(t, v, "later", value.Unknown[string]())
		want(t, v, "big", value.Of[int64](1<<53+1))
		want(t, v, "huge", value.Of[uint64](math.MaxUint64))
		want(t, v, "tenth", value.Of(0.1))
		want(t, v, "tenth", value.Of[float32](0.1))
		want(t, v, "inf", value.Of(math.Inf(1)))
		want(t, v, "rule.0.port", value.Of[uint8](80))
		want(t, v, "rule[1].port", value.Of(70000))
		want(t, v, "rule.2.port", value.Null[int]())
		want(t, v, "rule.99999999999999999999.port", value.Null[int]())
		want(t, v, "rule.#", value.Of(2))
		want(t, v, "tags.%", value.Of(4))
		want(t, v, "tags.env", value.Of("prod"))
		want(t, v, `tags["a.b"]`, value.Of("dot"))
		want(t, v, `tags["#"]`, value.Of("hash"))
		want(t, v, "tags.e\u0301", value.Of("accent"))
		want(t, v, "tags.absent", value.Null[string]())
		want(t, v, "null.0.port", value.Null[int]())
		want(t, v, "soon.0.port", value.Unknown[int]())
		want(t, v, "soon.#", value.Unknown[int]())
		want(t, v, "any.x.0", value.Unknown[bool]())
		want(t, v, "tuple.1", value.Of(true))
	})
}

func TestGetErrors(t *testing.T) {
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
	holdsNil := value.FromCty(cty.ObjectVal(attrs{"x": cty.NilVal}))
	refuses[string](t, holdsNil, "x", value.ErrUnavailable)
	for _, v := range []value.Value{{}, value.FromCty(cty.NilVal), value.FromCty(cty.NullVal(cty.NilType))} {
		refuses[string](t, v, "rule.0.port", value.ErrUnavailable)
		_, errCty := v.Cty()
		_, errLen := v.Len()
		_, errAt := v.At("")
		elements, errElements := v.Elements()
		_, errEntries := v.Entries()
		for i, err := range []error{errCty, errLen, errAt, errElements, errEntries, v.Read(nil)} {
			if !errors.Is(err, value.ErrUnavailable) {
				t.Errorf("call %d: got %v", i, err)
			}
		}
		if v.Available() || v.IsNull() || v.IsUnknown() || v.Type() != cty.NilType || len(slices.Collect(elements)) > 0 || v.Equal(holdsNil) {
			t.Error("an unavailable value looks like a value")
		}
	}
	for _, r := range []*value.Reader{nil, {}} {
		block, found := r.Block("x")
		if found || !block.String("y").IsNull() || !value.Slice[int](r, "x").IsNull() || len(slices.Collect(r.Blocks("x"))) > 0 {
			t.Error("a zero Reader read something")
		}
	}
}

func TestIteration(t *testing.T) {
	eachBacking(t, func(t *testing.T, v value.Value) {
		at := func(path string) value.Value { return fixture.Must(v.At(path)) }
		for path, want := range map[string]int{"rule": 2, "set": 1, "null": 0, "none": 0, "tuple": 2} {
			if n, got := fixture.Must(at(path).Len()), len(slices.Collect(fixture.Must(at(path).Elements()))); n != want || got != want {
				t.Errorf("%s: Len %d, %d elements; want %d", path, n, got, want)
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
		if !errors.Is(errElements, value.ErrUnknown) || !errors.Is(errLen, value.ErrUnknown) || !errors.Is(errMap, value.ErrType) {
			t.Error(errElements, errLen, errMap)
		}
	})
}

func TestReader(t *testing.T) {
	eachBacking(t, func(t *testing.T, v value.Value) {
		err := v.Read(func(r *value.Reader) {
			one, found := r.Block("one")
			none, foundNone := r.Block("none")
			got := fmt.Sprint(one.Int("port"), found, none.Int("port"), foundNone, value.Slice[string](r, "zones"),
				value.Slice[string](r, "part"), value.Map[string](r, "tags").OrZero()["a.b"], len(slices.Collect(r.Blocks("null"))))
			if want := "1 true null false [a] unknowndot0"; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			r.Fail("name", nil)
		})
		if err != nil {
			t.Error(err)
		}
		mine := errors.New("mine")
		err = v.Read(func(r *value.Reader) {
			for _, path := range []string{"rule", "set", "soon", "zones"} {
				for b := range r.Blocks(path) {
					value.Field[uint16](b, "port")
				}
			}
			one, _ := r.Block("one")
			one.Fail("port", mine)
			none, _ := r.Block("none")
			none.Int("prot")
			r.Block("rule")
			r.Block("soon")
			value.Slice[string](r, "holes")
			value.Slice[string](r, "none")
			value.Map[int](r, "tags")
			r.Value("absent")
		})
		var got []string
		for _, e := range err.(interface{ Unwrap() []error }).Unwrap() {
			got = append(got, e.(*value.Error).Path())
		}
		want := []string{"rule.1.port", "set.*.port", "soon", "zones", "one.0.port", "none.prot", "rule", "soon", "holes.1", "none", "tags", "absent"}
		if !slices.Equal(got, want) || !errors.Is(err, mine) || !errors.Is(err, value.ErrUnknown) {
			t.Errorf("got %q, want %q\n%v", got, want, err)
		}
	})
}

func TestMarksSurvive(t *testing.T) {
	marked := cty.ObjectVal(attrs{"list": cty.ListVal([]cty.Value{str("x").Mark("inner")}), "null": cty.NullVal(rule)}).Mark("outer")
	v := value.FromCty(marked)
	first := slices.Collect(fixture.Must(fixture.Must(v.At("list")).Elements()))[0]
	for i, c := range []struct {
		got  value.Value
		want cty.Value
	}{
		{v, marked},
		{fixture.Must(v.At("list.0")), str("x").Mark("inner").Mark("outer")},
		{first, str("x").Mark("inner").Mark("outer")},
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
		if want := a.RawEquals(b); value.FromCty(a).Equal(flat(b)) != want || !flat(a).Equal(value.FromCty(a)) {
			t.Fatalf("seed %d: %#v and %#v: want %v", seed, a, b, want)
		}
	}
	if reflect.TypeFor[value.Value]().Comparable() {
		t.Error("== compiles on Value")
	}
}

func TestOptional(t *testing.T) {
	null, unknown, no := value.Null[bool](), value.Unknown[bool](), value.Of(false)
	if null != (value.Optional[bool]{}) || null == no || null == unknown || value.FromPtr(fixture.Ptr(false)) != no || value.FromPtr[bool](nil) != null {
		t.Error("== does not tell the three states apart")
	}
	if null.Ptr() != nil || unknown.Ptr() != nil || *no.Ptr() || !unknown.Or(true) || no.Or(true) || unknown.IsZero() || no.IsZero() {
		t.Error("an accessor is wrong")
	}
	var doc struct{ A, B value.Optional[bool] }
	doc.A = value.Of(true)
	if err := json.Unmarshal([]byte(`{"A": null, "B": false}`), &doc); err != nil || doc.A != null || doc.B != no {
		t.Error(doc, err)
	}
	if _, err := json.Marshal(unknown); !errors.Is(err, value.ErrUnknown) {
		t.Error(err)
	}
}

func TestAllocations(t *testing.T) {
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
