package msgpack_test

//lint:file-ignore SA1019 these are the calls with which providers read and write the wire

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/value"
)

// agree checks both directions against cty, and against tftypes.
func agree(t *testing.T, name string, v cty.Value, ty cty.Type) {
	t.Helper()
	codec := fixture.Must(msgpack.NewCodec(ty))
	wire := fixture.Must(ctymsgpack.Marshal(v, ty))
	decoded, err := codec.Decode(wire)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if got, want := fixture.Must(decoded.Cty()), fixture.Must(ctymsgpack.Unmarshal(wire, ty)); !got.RawEquals(want) {
		t.Fatalf("%s: got %#v, want %#v", name, got, want)
	}
	for _, source := range []value.Value{decoded, value.FromCty(v)} {
		if got, err := codec.Encode(source); !bytes.Equal(got, wire) {
			t.Fatalf("%s: got %x, %v; want %x", name, got, err, wire)
		}
	}
	tfType := fixture.Must(tftypes.ParseJSONType(fixture.Must(ty.MarshalJSON())))
	// tftypes drops refinements, and writes keys in any order.
	theirs := fixture.Must(fixture.Must(tftypes.ValueFromMsgPack(wire, tfType)).MarshalMsgPack(tfType))
	got, err := codec.Decode(theirs)
	if err != nil {
		t.Fatalf("%s: from tftypes: %v", name, err)
	}
	if !got.Equal(decoded) && !ty.HasDynamicTypes() {
		t.Fatalf("%s: tftypes wrote another value", name)
	}
}

func TestAgreesWithPeers(t *testing.T) {
	for seed := range 2000 {
		r := fixture.NewRandom(seed)
		r.Unknowns, r.Dynamic = seed%2 == 0, seed%3 == 0
		ty := r.Type(3)
		agree(t, fmt.Sprint("seed ", seed), r.Value(ty), ty)
	}
}

func TestCorpusRoundTrips(t *testing.T) {
	if fixture.CorpusDir() == "" {
		t.Skip("there is no corpus")
	}
	values, plans := 0, 0
	for _, e := range fixture.Corpus() {
		for _, v := range append(e.Known, e.Plans...) {
			agree(t, e.Name, v, e.Schema.ImpliedType())
		}
		values, plans = values+len(e.Known), plans+len(e.Plans)
	}
	t.Logf("%d values, %d with unknowns", values, plans)
	if values == 0 || plans == 0 {
		t.Error("the corpus was not read")
	}
}

func blocks(n int, collection func([]cty.Value) cty.Value) cty.Value {
	elems := make([]cty.Value, n)
	for i := range elems {
		elems[i] = cty.ObjectVal(map[string]cty.Value{
			"id": cty.NumberIntVal(int64(i)), "name": cty.StringVal("naïve"), "tags": cty.MapVal(map[string]cty.Value{"a": cty.True, "b": cty.False}),
			"zones": cty.SetVal([]cty.Value{cty.StringVal("a"), cty.StringVal("b")}), "later": cty.NullVal(cty.String),
		})
	}
	return collection(elems)
}

func TestDecodingTakesAFewAllocationsWhateverTheSize(t *testing.T) {
	fixture.SkipAllocs(t)
	decimals := cty.ListVal([]cty.Value{cty.MustParseNumberVal("0.1"), cty.MustParseNumberVal("19.95"), cty.UnknownVal(cty.Number).RefineNotNull()})
	for _, v := range []cty.Value{blocks(5, cty.ListVal), blocks(5000, cty.ListVal), blocks(300, cty.SetVal), decimals} {
		codec, wire := fixture.Must(msgpack.NewCodec(v.Type())), fixture.Must(ctymsgpack.Marshal(v, v.Type()))
		if n := testing.AllocsPerRun(20, func() { _, _ = codec.Decode(wire) }); n > 6 {
			t.Errorf("%d bytes took %v allocations", len(wire), n)
		}
	}
}

func TestSharedCodecKeepsNoInput(t *testing.T) {
	codec := fixture.Must(msgpack.NewCodec(cty.Set(cty.String)))
	var wg sync.WaitGroup
	for g := range 8 {
		wg.Go(func() {
			for i := range 200 {
				want := cty.SetVal([]cty.Value{cty.StringVal(fmt.Sprint(g, i)), cty.StringVal("z")})
				wire := fixture.Must(codec.Encode(value.FromCty(want)))
				v := fixture.Must(codec.Decode(wire))
				clear(wire)
				if !fixture.Must(v.Cty()).RawEquals(want) {
					t.Errorf("lost %#v", want)
				}
			}
		})
	}
	wg.Wait()
}

// Whatever we accept must conform, encode to a fixed point, and be what cty reads.
func FuzzDecode(f *testing.F) {
	for _, c := range wireCases() {
		if len(c.data) < 2000 {
			f.Add(string(fixture.Must(c.ty.MarshalJSON())), c.data)
		}
	}
	for seed := range 60 {
		r := fixture.NewRandom(seed)
		r.Unknowns, r.Dynamic = true, true
		ty := r.Type(3)
		f.Add(string(fixture.Must(ty.MarshalJSON())), fixture.Must(ctymsgpack.Marshal(r.Value(ty), ty)))
	}
	f.Fuzz(func(t *testing.T, typeJSON string, data []byte) {
		ty, ok := try(func() (cty.Type, error) { return ctyjson.UnmarshalType([]byte(typeJSON)) })
		codec, err := msgpack.NewCodec(ty)
		if !ok || err != nil {
			return
		}
		v, err := codec.Decode(data)
		if err != nil {
			return
		}
		ty = ty.WithoutOptionalAttributesDeep()
		ours := fixture.Must(v.Cty())
		if errs := ours.Type().TestConformance(ty); errs != nil {
			t.Fatal(errs)
		}
		once := fixture.Must(codec.Encode(v))
		again := fixture.Must(codec.Decode(once))
		if !again.Equal(v) && !bytes.Contains(data, []byte{12}) { // a refinement may pin a value down
			t.Fatalf("%x reads back as another value", once)
		}
		if theirs, ok := try(func() (cty.Value, error) { return ctymsgpack.Unmarshal(once, ty) }); ok && !theirs.RawEquals(fixture.Must(again.Cty())) {
			t.Fatalf("cty reads %x as %#v", once, theirs)
		} else if !ok && !strings.Contains(typeJSON+string(data), "dynamic") {
			t.Fatalf("cty refuses %x", once)
		}
	})
}

func try[T any](f func() (T, error)) (v T, ok bool) {
	defer func() { _ = recover() }()
	v, err := f()
	return v, err == nil
}

func Example() {
	codec, _ := msgpack.NewCodec(cty.Object(map[string]cty.Type{"mtu": cty.Number}))

	v, _ := codec.Decode([]byte("\x81\xa3mtu\xcd\x05\x78"))
	fmt.Println(value.Get[int](v, "mtu"))

	_, err := codec.Decode([]byte("\x81\xa3mtu\xc3"))
	fmt.Println(err)
	// Output:
	// 1400 <nil>
	// mtu: wrong type: want number, have bool
}
