package sdkdata

import (
	"errors"
	"reflect"
	"testing"

	"github.com/tfvalue/tfvalue/internal/paths"
)

func TestAValueIsGivenToTheSDKAsDSetTakesIt(t *testing.T) {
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

func TestWhatDGetGivesMustFitTheSchema(t *testing.T) {
	text := field("text")
	check(t, "nil", text, FromGo(nil, text.Shape), `null`)
	float := field("float")
	check(t, "an element that is there", float, Present(float, parse(float, `null`)), `0`)
	if err := FromGo(1, text.Shape).Err(); !errors.Is(err, paths.ErrType) {
		t.Errorf("an int for a string: %v", err)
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
