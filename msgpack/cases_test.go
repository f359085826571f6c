package msgpack_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"os"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/value"
)

type wireCase struct {
	name, right string
	ty          cty.Type
	data        []byte
}

func unhex(text string) (data []byte) {
	for piece := range strings.FieldsSeq(text) {
		piece, times, _ := strings.Cut(piece, "*")
		n, _ := strconv.Atoi(times)
		data = append(data, bytes.Repeat(fixture.Must(hex.DecodeString(piece)), max(n, 1))...)
	}
	return data
}

func wireCases() (cases []wireCase) {
	lines := strings.Split(strings.TrimSpace(string(fixture.Must(os.ReadFile("testdata/wire-cases.tsv")))), "\n")
	for _, line := range lines[1:] {
		cells := strings.Split(line, "\t")
		cases = append(cases, wireCase{cells[0], cells[6], fixture.Must(ctyjson.UnmarshalType([]byte(cells[1]))), unhex(cells[2])})
	}
	return cases
}

// rewritten is how each accepted case encodes, where that is not as it came.
var rewritten = map[string]string{
	"inf_string": "cb7ff0000000000000", "float32_tenth": "cb3fb99999a0000000", "neg_zero": "00", "wide_int": "01",
	"uint64_max":          "b4" + hex.EncodeToString([]byte("18446744073709551615")),
	"float_two_pow_70":    "b6" + hex.EncodeToString([]byte("1180591620717411303424")),
	"num_binary_exponent": "10", "bin_for_string": "a161", "bin_for_number": "01", "nfd_string": "a2c3a9",
	"object_reversed_keys": "82a161a178a162a179", "set_duplicates": "92a162a161",
	"set_float_and_string_tenth": "91cb3fb999999999999a", "set_zero_and_neg_zero": "9100",
	"unknown_empty_ext": "d40000", "unknown_ext0_long": "d40000", "refined_is_null": "d40000",
	"refined_number_pinned": "05", "refined_list_len_2": "92d40000d40000", "refined_list_len_negative": "d40000",
	"refined_crossed_bounds": "d40000", "refined_null_and_notnull": "d40000", "refined_future_key_first": "c7030c8101c2",
	"refined_wrong_type": "d40000", "refined_over_1k": "d40000", "dyn_type_as_str": "92c40822737472696e6722a161",
	"dyn_optional_attrs":      "92c419" + hex.EncodeToString([]byte(`["object",{"a":"string"}]`)) + "81a161c0",
	"dyn_list_string_and_nil": "9292c40822737472696e6722a16192c40822737472696e6722c0",
}

func TestOddWireIsDecodedOrRefusedInBoundedMemory(t *testing.T) {
	for _, c := range wireCases() {
		t.Run(c.name, func(t *testing.T) {
			if c.name == "set_10k_unknowns" {
				fixture.SkipSlow(t) // cty compares each element with every other
			}
			codec := fixture.Must(msgpack.NewCodec(c.ty))
			var v value.Value
			var err error
			if used := allocated(func() { v, err = codec.Decode(c.data) }); used > 1<<16+100*len(c.data) {
				t.Errorf("%d bytes of input took %d of memory", len(c.data), used)
			}
			if strings.HasPrefix(c.right, "error") && !strings.Contains(c.right, "or plain unknown") {
				if !errors.As(err, new(*value.Error)) {
					t.Fatalf("got %v, want %s", err, c.right)
				}
				return
			}
			want := c.data
			if text, ok := rewritten[c.name]; ok {
				want = unhex(text)
			}
			if got, encodeErr := codec.Encode(v); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("got %x, %v, %v; want %x (%s)", got, err, encodeErr, want, c.right)
			}
			if errs := fixture.Must(v.Cty()).Type().TestConformance(c.ty); errs != nil {
				t.Fatal(errs)
			}
		})
	}
}

func allocated(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func nested(depth int) cty.Type {
	ty := cty.String
	for range depth {
		ty = cty.List(ty)
	}
	return ty
}

func TestDepthAndLengthAreBounded(t *testing.T) {
	deepest := fixture.Must(msgpack.NewCodec(nested(512)))
	if _, err := deepest.Decode(unhex("91*512 a161")); err != nil {
		t.Error(err)
	}
	if _, err := msgpack.NewCodec(nested(513)); !errors.Is(err, value.ErrRange) {
		t.Error(err)
	}
	// Each level is a list of dynamic values, so no one type is deep.
	chain := unhex("92c412" + hex.EncodeToString([]byte(`["list","dynamic"]`)) + "91*100000 c0")
	if _, err := fixture.Must(msgpack.NewCodec(cty.DynamicPseudoType)).Decode(chain); !errors.Is(err, value.ErrRange) {
		t.Error(err)
	}
	// Each level claims all the bytes that are left.
	claims := unhex("dcffff*500 c0*65535")
	if used := allocated(func() { _, _ = deepest.Decode(claims) }); used > 100*len(claims) {
		t.Errorf("nested claims took %d bytes", used)
	}
	// Not null, and exactly 2^31 elements long.
	long := fixture.Must(fixture.Must(msgpack.NewCodec(nested(1))).Decode(unhex("c70f0c8301c205ce8000000006ce80000000")))
	if fixture.Must(long.Cty()).IsKnown() {
		t.Error("the refinement was expanded")
	}
}

func TestAnErrorHasItsPathAndNoValue(t *testing.T) {
	codec := fixture.Must(msgpack.NewCodec(cty.Object(map[string]cty.Type{"a": cty.List(cty.Map(cty.Set(cty.Number)))})))
	_, err := codec.Decode(unhex("81a161 92 80 81 a36b2e6b 91 a6" + hex.EncodeToString([]byte("s3cret"))))
	if want := `a.1["k.k"].*: wrong type: the text is not a number`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	for want, v := range map[string]cty.Value{
		"a.0: wrong type: want map, have string":  cty.ObjectVal(map[string]cty.Value{"a": cty.ListVal([]cty.Value{cty.StringVal("1")})}),
		"a: wrong type: the attribute is missing": cty.EmptyObjectVal,
		"a: wrong type: the value has cty marks":  cty.ObjectVal(map[string]cty.Value{"a": cty.NullVal(cty.DynamicPseudoType).Mark("m")}),
		"value is not available":                  cty.NilVal,
	} {
		if _, err := codec.Encode(value.FromCty(v)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, ty := range []cty.Type{cty.NilType, cty.List(cty.NilType), cty.Capsule("c", reflect.TypeFor[int]())} {
		if _, err := msgpack.NewCodec(ty); !errors.Is(err, value.ErrType) {
			t.Error(err)
		}
	}
	if _, err := new(msgpack.Codec).Decode(unhex("c0")); err == nil {
		t.Error("the zero Codec decoded")
	}
}

func TestRefinementsThatCtyCannotWriteAreDropped(t *testing.T) {
	for name, v := range map[string]cty.Value{
		"a prefix that is not UTF-8": cty.UnknownVal(cty.String).Refine().StringPrefixFull("\xff").NewValue(),
		"an extreme lower bound":     cty.UnknownVal(cty.Number).Refine().NumberRangeLowerBound(cty.MustParseNumberVal("1e2000"), true).NewValue(),
		"an extreme upper bound":     cty.UnknownVal(cty.Number).Refine().NumberRangeUpperBound(cty.MustParseNumberVal("1e2000"), true).NewValue(),
	} {
		got, err := fixture.Must(msgpack.NewCodec(v.Type())).Encode(value.FromCty(v))
		if err != nil || !bytes.Equal(got, unhex("d40000")) {
			t.Errorf("%s: got %x, %v", name, got, err)
		}
	}
}

func TestSetsOfStringsMergeInAnyOrder(t *testing.T) {
	codec := fixture.Must(msgpack.NewCodec(cty.Set(cty.String)))
	for data, want := range map[string]int{
		"92 a161 a162": 2, "92 a161 a161": 1, "92 a0 a0": 1, "93 a161 a162 a161": 2, "92 c0 c0": 1, "92 a365cc81 a2c3a9": 1,
	} {
		if got := fixture.Must(fixture.Must(codec.Decode(unhex(data))).Len()); got != want {
			t.Errorf("%s: %d elements, want %d", data, got, want)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	v := blocks(2, cty.ListVal)
	codec := fixture.Must(msgpack.NewCodec(v.Type()))
	data := fixture.Must(codec.Encode(value.FromCty(v)))
	for length := range data {
		if _, err := codec.Decode(data[:length]); err == nil {
			t.Errorf("the first %d of %d bytes were accepted", length, len(data))
		}
	}
}
