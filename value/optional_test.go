package value_test

import (
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/value"
)

func TestOptionalAccessors(t *testing.T) {
	// An answers is what each accessor says.
	type answers struct {
		get, or, orZero                    int
		ok, isNull, isUnknown, isZero, ptr bool
		text                               string
	}
	for o, want := range map[value.Optional[int]]answers{
		value.Null[int]():    {or: -1, isNull: true, isZero: true, text: "null"},
		value.Unknown[int](): {or: -1, isUnknown: true, text: "unknown"},
		value.Of(0):          {ok: true, ptr: true, text: "0"},
		value.Of(7):          {get: 7, or: 7, orZero: 7, ok: true, ptr: true, text: "7"},
	} {
		got := answers{
			or: o.Or(-1), orZero: o.OrZero(), isNull: o.IsNull(), isUnknown: o.IsUnknown(), isZero: o.IsZero(),
			ptr: o.Ptr() != nil, text: o.String(),
		}
		got.get, got.ok = o.Get()
		if got != want {
			t.Errorf("%s: got %+v, want %+v", want.text, got, want)
		}
	}
}

func TestOptionalsCompare(t *testing.T) {
	null, unknown, no := value.Null[bool](), value.Unknown[bool](), value.Of(false)
	wantTrue(t, map[string]bool{
		"the zero Optional is null":   null == value.Optional[bool]{},
		"null is not false":           null != no,
		"null is not unknown":         null != unknown,
		"a pointer to false is false": value.FromPtr(new(false)) == no,
		"a nil pointer is null":       value.FromPtr[bool](nil) == null,
		"Ptr points to the value":     *value.Of(7).Ptr() == 7,
	})
}

func TestAnOptionalIsItsValueOrNullInJSON(t *testing.T) {
	for text, want := range map[string]value.Optional[bool]{"null": value.Null[bool](), "false": value.Of(false)} {
		got := value.Of(true)
		if err := json.Unmarshal([]byte(text), &got); err != nil || got != want {
			t.Errorf("reading %s: got %v, %v", text, got, err)
		}
		if written := string(fixture.Must(json.Marshal(want))); written != text {
			t.Errorf("writing %s: got %s", text, written)
		}
	}
	if err := json.Unmarshal([]byte(`"yes"`), new(value.Optional[bool])); err == nil {
		t.Error("a string was read as a bool")
	}
	if _, err := json.Marshal(value.Unknown[bool]()); !errors.Is(err, value.ErrUnknown) {
		t.Errorf("writing an unknown: got %v", err)
	}
}

// A holder has fields of one kind of optional value: Optionals, or pointers as the oracle.
type holder[I, L, A, S any] struct {
	//lint:ignore SA5008 what is tested is that an Optional takes this option as a pointer does
	Quoted I `json:"quoted,string"`
	List   L `json:"list"`
	Any    A `json:"any"`
	Struct S `json:"struct"`
}

type inner struct{ A, B int }

type (
	optionals = holder[value.Optional[int64], value.Optional[[]string], value.Optional[any], value.Optional[inner]]
	pointers  = holder[*int64, *[]string, *any, *inner]
	changes   = holder[value.Change[int64], value.Change[[]string], value.Change[any], value.Change[inner]]
)

func TestOptionalAndChangeAreWrittenAsAPointerIs(t *testing.T) {
	p := pointers{new(int64(1<<53 + 1)), new([]string(nil)), new(any("<a>")), &inner{A: 1}}
	o := optionals{value.FromPtr(p.Quoted), value.FromPtr(p.List), value.FromPtr(p.Any), value.FromPtr(p.Struct)}
	var c changes
	c.Quoted.New, c.List.New, c.Any.New, c.Struct.New = o.Quoted, o.List, o.Any, o.Struct
	for name, marshal := range map[string]func(any) ([]byte, error){
		"v1":           json.Marshal,
		"v1, indented": func(x any) ([]byte, error) { return json.MarshalIndent(x, "", " ") },
		"v2":           func(x any) ([]byte, error) { return jsonv2.Marshal(x) },
		"v2, with options": func(x any) ([]byte, error) {
			return jsonv2.Marshal(x, jsonv2.FormatNilSliceAsNull(true), jsonv2.StringifyNumbers(true), jsonv2.WithMarshalers(
				jsonv2.MarshalFunc(func(s string) ([]byte, error) { return []byte(`"mine"`), nil })))
		},
	} {
		want := string(fixture.Must(marshal(p)))
		for _, x := range []any{o, c} {
			if got, err := marshal(x); string(got) != want {
				t.Errorf("%s, %T: got %s, %v; want %s", name, x, got, err, want)
			}
		}
	}
}

func TestOptionalIsReadAsAPointerIs(t *testing.T) {
	for name, unmarshal := range map[string]func(string, any) error{
		"v1": func(text string, x any) error { return json.Unmarshal([]byte(text), x) },
		"v1, with options": func(text string, x any) error {
			decoder := json.NewDecoder(strings.NewReader(text))
			decoder.UseNumber()
			decoder.DisallowUnknownFields()
			return decoder.Decode(x)
		},
		"v2, with options": func(text string, x any) error {
			return jsonv2.Unmarshal([]byte(text), x, jsonv2.RejectUnknownMembers(true))
		},
	} {
		for _, text := range []string{
			`{"quoted": "9007199254740993"}`, `{"quoted": 1}`, `{"any": 9007199254740993}`, `{"list": [], "struct": null}`,
			`{"struct": {"B": 2}}`, `{"struct": {"C": 3}}`, `{"struct": {"b": 2}}`,
		} {
			p, o := pointers{Struct: &inner{A: 1}}, optionals{Struct: value.Of(inner{A: 1})}
			want, err := unmarshal(text, &p), unmarshal(text, &o)
			got := pointers{o.Quoted.Ptr(), o.List.Ptr(), o.Any.Ptr(), o.Struct.Ptr()}
			if (err == nil) != (want == nil) || err == nil && !reflect.DeepEqual(got, p) {
				t.Errorf("%s, %s: got %v, %v; want %s, %v", name, text, o, err, fixture.Must(json.Marshal(p)), want)
			}
		}
	}
}
