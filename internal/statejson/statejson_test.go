package statejson_test

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/statejson"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/value"
)

// stateOf returns the shape of a state whose attribute a has this type.
func stateOf(typeJSON string) *shape.Shape {
	return fixture.Must(shape.ParseJSON(`["object", {"a": ` + typeJSON + `}]`))
}

func TestReadsWhatCtyWrites(t *testing.T) {
	for seed := range 2000 {
		r := fixture.NewRandom(seed)
		r.Dynamic = true
		ty := cty.Object(map[string]cty.Type{"a": r.Type(3)})
		data := fixture.Must(ctyjson.Marshal(r.Value(ty), ty))
		want := tree.Zclconf.View(fixture.Must(ctyjson.Unmarshal(data, ty)))
		decoded, decodeErr := statejson.Decode(data, shape.Of(ty), number.Parse)
		converted, convertErr := statejson.Convert(data, shape.Of(ty))
		if !tree.Equal(decoded, want) || !tree.Equal(converted, want) {
			t.Errorf("seed %d, %s: %v (%v) and %v (%v)", seed, data, value.Value(decoded), decodeErr, value.Value(converted), convertErr)
		}
	}
}

// Each case has the type of today, what was stored, and how it would be stored today.
var conversions = [][3]string{
	{`"bool"`, `"true"`, `true`},
	{`"bool"`, `"0"`, `false`},
	{`"number"`, `"9007199254740993"`, `9007199254740993`},
	{`"string"`, `1.5`, `"1.5"`},
	{`["list","string"]`, `[true, null]`, `["true",null]`},
	{`["object",{"new":"bool"}]`, `{"old": [1e99999]}`, `{"new":null}`},

	// It was dynamic.
	{`"string"`, `{"value": 80, "type": "number"}`, `"80"`},
	{`["map","string"]`, `{"type": ["map", "string"], "value": {"k": "v"}}`, `{"k":"v"}`},
	{`["object",{"k":"string"}]`, `{"value": {"k": "v"}, "type": ["map", "string"]}`, `{"k":"v"}`},
	{`["list","bool"]`, `[{"value": true, "type": "bool"}]`, `[true]`},

	// It only looks as if it was.
	{`["map","string"]`, `{"type": "string", "value": "x"}`, `{"type":"string","value":"x"}`},
	{`["object",{"type":"string","value":"string"}]`, `{"type": "string", "value": null}`, `{"type":"string","value":null}`},
	{`["object",{"value":"string"}]`, `{"type": "string", "value": "x"}`, `{"value":"x"}`},
	{`["object",{"type":"string"}]`, `{"type": "string", "value": null}`, `{"type":"string"}`},

	// It is dynamic, and was not, or an upgrader has changed it.
	{`"dynamic"`, `[1, "x"]`, `{"value":[1,"x"],"type":["tuple",["number","string"]]}`},
	{`"dynamic"`, `{"value": "x", "type": "number"}`, `{"value":"x","type":"string"}`},
	{`"dynamic"`, `{"value": 1, "type": "A"}`, `{"value":{"type":"A","value":1},"type":["object",{"type":"string","value":"number"}]}`},
	{`["list","dynamic"]`, `[{"value": "x", "type": "string"}, 1]`, `[{"value":"x","type":"string"},{"value":"1","type":"string"}]`},
	{`["map","dynamic"]`, `{"k": 1}`, `{"k":{"value":1,"type":"number"}}`},
}

func TestConvertFollowsAChangeOfType(t *testing.T) {
	for _, c := range conversions {
		s := stateOf(c[0])
		got, err := statejson.Convert([]byte(`{"a": `+c[1]+`}`), s)
		if err != nil {
			t.Errorf("%s as %s: %v", c[1], c[0], err)
		} else if stored := string(fixture.Must(ctyjson.Marshal(fixture.Must(got.Cty()), s.Type()))); stored != `{"a":`+c[2]+`}` {
			t.Errorf("%s as %s is %s", c[1], c[0], stored)
		}
	}
}

func TestErrorsHaveAPathAndNoValue(t *testing.T) {
	for _, c := range []struct {
		typeJSON, stored, path string
		cause                  error
	}{
		{`["list",["map","bool"]]`, `[{}, {"k": "hunter2"}]`, `a.1.k`, paths.ErrType},
		{`"number"`, `"hunter2"`, "a", paths.ErrType},
		{`"number"`, `true`, "a", paths.ErrType},
		{`"string"`, `["hunter2"]`, "a", paths.ErrType},
		{`["tuple",["string"]]`, `["hunter2", 1]`, "a", paths.ErrType},
		{`["map","string"]`, `{"k": "hunter2", "k": ""}`, "a.k", tree.ErrRepeated},
		{`"number"`, `1e1002`, "a", paths.ErrRange},
		{`"dynamic"`, strings.Repeat("[", 513) + strings.Repeat("]", 513), "a", shape.ErrDepth},
		{`["object",{}]`, `{"gone": ` + strings.Repeat("[", 513) + strings.Repeat("]", 513) + `}`, "a", shape.ErrDepth},
	} {
		_, err := statejson.Convert([]byte(`{"a": `+c.stored+`}`), stateOf(c.typeJSON))
		located, ok := errors.AsType[paths.Error](err)
		if !ok || located.Path() != c.path || !errors.Is(err, c.cause) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.40s as %s: %v", c.stored, c.typeJSON, err)
		}
	}
}

// Whatever is read can be sent, and what needs no conversion is not changed by it.
func FuzzConvert(f *testing.F) {
	for _, c := range conversions {
		f.Add(c[0], []byte(`{"a": `+c[1]+`}`))
	}
	f.Fuzz(func(t *testing.T, typeJSON string, data []byte) {
		s, err := shape.ParseJSON(`["object", {"a": ` + typeJSON + `}]`)
		if err != nil {
			return
		}
		converted, err := statejson.Convert(data, s)
		if err != nil {
			return
		}
		if !jsontext.Value(data).IsValid(jsontext.AllowDuplicateNames(true)) {
			t.Error("malformed JSON was read")
		}
		if _, err := fixture.Must(msgpack.NewCodec(s.Type())).Encode(value.Value(converted)); err != nil {
			t.Error(err)
		}
		if decoded, err := statejson.Decode(data, s, number.Parse); err == nil && !s.HasDynamic && !bytes.Contains(data, []byte(`"value"`)) && !tree.Equal(decoded, converted) {
			t.Errorf("%v became %v", value.Value(decoded), value.Value(converted))
		}
	})
}
