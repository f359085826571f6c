package value_test

import (
	"encoding/json"
	"errors"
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
		"a pointer to false is false": value.FromPtr(fixture.Ptr(false)) == no,
		"a nil pointer is null":       value.FromPtr[bool](nil) == null,
		"Ptr points to the value":     *value.Of(7).Ptr() == 7,
	})
}

func TestOptionalJSON(t *testing.T) {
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
