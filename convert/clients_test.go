package convert_test

import (
	"encoding/json"
	"errors"
	"log/slog"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/bind/testdata/fields"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/value"
)

type attributes = map[string]cty.Value

var (
	text        = cty.StringVal
	noText      = cty.NullVal(cty.String)
	viaDuration = convert.Via(time.ParseDuration, func(d time.Duration) (string, error) { return d.String(), nil })
)

func wantTo[T any](t *testing.T, v cty.Value, want T, options ...convert.Option) {
	t.Helper()
	for _, source := range backings(v) {
		if got, err := convert.To[T](source, options...); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("To[%T]: got %+v, %v; want %+v", want, got, err, want)
		}
	}
}

func TestAConfiguredZeroIsForceSent(t *testing.T) {
	type Limits struct {
		Max             int `json:"max,omitempty"`
		ForceSendFields []string
	}
	type pool struct {
		Limits
		Idle, Size, Unset int
		Active            *bool
		Zones             []string
		Rules             []rule
		ForceSendFields   []string `json:"-"`
	}
	wantTo(t, cty.ObjectVal(attributes{
		"max": cty.Zero, "idle": cty.Zero, "size": cty.NumberIntVal(1), "unset": cty.NullVal(cty.Number), "active": cty.False,
		"zones": cty.ListValEmpty(cty.String), "rules": cty.ListValEmpty(port80.Type()),
	}), pool{Limits: Limits{ForceSendFields: []string{"Max"}}, Size: 1, Active: new(false), Zones: []string{}, Rules: []rule{}, ForceSendFields: []string{"Idle", "Zones"}})
}

// seconds is a duration whose JSON is in seconds.
type seconds time.Duration

func (s seconds) MarshalJSON() ([]byte, error) { return json.Marshal(time.Duration(s).Seconds()) }

func (s *seconds) UnmarshalJSON(data []byte) error {
	n, err := strconv.Atoi(string(data))
	*s = seconds(time.Duration(n) * time.Second)
	return err
}

func TestATypeThatSpeaksJSONGoesThroughIt(t *testing.T) {
	for _, v := range []cty.Value{noText, text(""), text("<a>")} {
		wantFrom(t, fixture.Must(convert.To[fields.NullableString](value.FromCty(v))), cty.String, v)
	}
	wantBothWays(t, fields.Nullable[bool]{true: false}, cty.False)
	wantFrom(t, fields.Nullable[bool]{}, cty.Bool, cty.NullVal(cty.Bool))
	wantBothWays(t, fields.Nullable[fields.Rule]{true: {PortNumber: 80}}, cty.ListVal([]cty.Value{cty.ObjectVal(attributes{"port_number": cty.NumberIntVal(80)})}))
	wantFrom(t, fixture.Must(convert.To[fields.Streamed](value.FromCty(cty.True))), cty.Bool, cty.True)
	wantBothWays(t, seconds(time.Minute), cty.NumberIntVal(60))
	wantTo(t, cty.NullVal(cty.Number), seconds(0))

	// Its JSON is a name, so for a number it is just an int.
	wantBothWays(t, slog.LevelWarn, cty.NumberIntVal(4))
	wantBothWays(t, slog.LevelWarn, text("WARN"))
	wantFrom(t, fields.Appended{}, cty.String, text("0"))
}

func TestRawJSONIsTextForAStringAndDataForTheRest(t *testing.T) {
	raw := json.RawMessage(`{"a":[9007199254740993]}`)
	data := cty.ObjectVal(attributes{"a": cty.TupleVal([]cty.Value{cty.NumberIntVal(1<<53 + 1)})})
	wantBothWays(t, raw, text(string(raw)))
	wantBothWays(t, json.RawMessage(nil), noText)
	wantFrom(t, raw, cty.DynamicPseudoType, data)
	wantTo(t, data, raw)
	wantBothWays(t, json.RawMessage(`["a"]`), cty.ListVal([]cty.Value{text("a")}))
	_, err := convert.To[json.RawMessage](value.FromCty(text("{s3cret")))
	wantProblems(t, err, " type")
}

func TestTextThatIsEmptyOrZeroIsUnset(t *testing.T) {
	wantBothWays(t, time.Time{}, noText)
	wantTo(t, text(""), time.Time{})
	wantTo(t, text(""), (*time.Duration)(nil), viaDuration)
}

func TestWhatIsInAnAnyConverts(t *testing.T) {
	wantFrom(t, map[string]any{"n": 1e6, "on": true}, cty.Map(cty.String), cty.MapVal(attributes{"n": text("1000000"), "on": text("true")}))
	wantFrom(t, []any{"80"}, cty.List(cty.Number), cty.ListVal([]cty.Value{cty.NumberIntVal(80)}))
	_, err := convert.From(map[string]any{"n": "s3cret", "on": true}, cty.Map(cty.Number))
	wantProblems(t, err, "n type", "on type")
}

func TestADynamicValueHasTheKeysOfTheStructsJSON(t *testing.T) {
	type document struct {
		Inner fields.Base    `json:",embed"`
		ID    int64          `json:"docId,string"`
		Note  string         `json:"note,omitempty"`
		Rest  map[string]any `json:",embed"`
	}
	x := document{Inner: fields.Base{Name: "n"}, ID: 7, Rest: map[string]any{"more": true}}
	data := cty.ObjectVal(attributes{"name": text("n"), "docId": text("7"), "more": cty.True})
	wantFrom(t, x, cty.DynamicPseudoType, data)
	wantFrom(t, x, data.Type(), data)
	wantTo(t, data, x)
}

func TestViaConvertsATypeBothWays(t *testing.T) {
	wantBothWays(t, []*time.Duration{new(time.Hour), nil}, cty.ListVal([]cty.Value{text("1h0m0s"), noText}), viaDuration)
	wantBothWays(t, fields.Timed{Every: time.Second, Seconds: 1}, cty.ObjectVal(attributes{"every": text("1s"), "seconds": cty.NumberIntVal(1)}), viaDuration)
	wantFrom(t, []time.Duration{time.Second}, cty.DynamicPseudoType, cty.TupleVal([]cty.Value{text("1s")}), viaDuration)

	wrapped := convert.Via(func(b bool) (*fields.Wrapper, error) { return &fields.Wrapper{Value: b}, nil }, func(w *fields.Wrapper) (bool, error) { return w.Value, nil })
	wantBothWays(t, &fields.Wrapper{}, cty.False, wrapped)
	wantBothWays(t, (*fields.Wrapper)(nil), cty.NullVal(cty.Bool), wrapped)

	// A plan is shared, and the functions of each call are its own.
	for _, prefix := range []string{"a/", "b/"} {
		prefixed := convert.Via(func(s string) (string, error) { return prefix + s, nil }, func(s string) (string, error) { return strings.TrimPrefix(s, prefix), nil })
		wantBothWays(t, prefix+"x", text("x"), viaDuration, nil, prefixed)
	}
}

func TestAFailedConversionIsAnErrorAtItsPathWithoutTheValue(t *testing.T) {
	cause := errors.New("s3cret is wrong")
	failing := convert.Via(func(string) (time.Duration, error) { return 0, cause }, func(time.Duration) (string, error) { return "", cause })
	type record struct {
		Every []time.Duration
		Wait  seconds
		Later fields.NullableString
	}
	v := cty.ObjectVal(attributes{"every": cty.ListVal([]cty.Value{text("s3cret")}), "wait": text("s3cret"), "later": cty.UnknownVal(cty.String)})
	_, err := convert.To[record](value.FromCty(v), failing)
	if wantProblems(t, err, "every.0 type", "later unknown", "wait type"); !errors.Is(err, cause) {
		t.Errorf("the cause is lost: %v", err)
	}
	_, err = convert.From(record{Every: []time.Duration{1}}, v.Type(), failing)
	wantProblems(t, err, "every.0 type")
	_, err = convert.From(time.Hour, cty.String, convert.Via(time.ParseDuration, nil))
	wantProblems(t, err, " type")
	_, err = convert.From(json.RawMessage("{s3cret"), cty.DynamicPseudoType)
	wantProblems(t, err, " type")
}

func TestAPlanIsCompiledOnceAlsoWithOptions(t *testing.T) {
	fixture.SkipAllocs(t)
	v := backings(port80)[1]
	allocations := testing.AllocsPerRun(100, func() {
		fixture.Must(convert.To[fields.Rule](v, convert.Names{"portNumber": "port"}, convert.OmitsZero("port"), convert.Via(time.ParseDuration, nil)))
	})
	if allocations > 10 { // compiling takes more than 30
		t.Errorf("%v allocations with new options each time", allocations)
	}
}

// deleteAfter is a word or a count, and takes null for the count 0.
type deleteAfter string

func (d deleteAfter) MarshalJSON() ([]byte, error) { return json.Marshal(string(d)) }

func (d *deleteAfter) UnmarshalJSON(data []byte) error {
	var count int
	if json.Unmarshal(data, &count) == nil {
		*d = deleteAfter(strconv.Itoa(count))
		return nil
	}
	return json.Unmarshal(data, (*string)(d))
}

func TestATypeThatMisreadsNullStaysZero(t *testing.T) {
	wantTo(t, noText, deleteAfter(""))
	wantBothWays(t, deleteAfter("never"), text("never"))
}
