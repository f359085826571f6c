package fast_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

func everyKind(useJSONNumber bool) *twin {
	fields := func() map[string]*schema.Schema {
		return map[string]*schema.Schema{
			"s": {Type: schema.TypeString, Optional: true}, "n": {Type: schema.TypeFloat, Optional: true}, "b": {Type: schema.TypeBool, Optional: true},
			"map": {Type: schema.TypeMap, Optional: true}, "numbers": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeFloat}},
			"secret": {Type: schema.TypeString, Optional: true, WriteOnly: true},
		}
	}
	nested := fields()
	nested["list"] = listOf(fields())
	top := fields()
	top["list"], top["set"], top["attr"], top["output"] = listOf(nested), listOf(nested), listOf(nested), listOf(nested)
	top["set"].Type, top["attr"].ConfigMode = schema.TypeSet, schema.SchemaConfigModeAttr
	top["output"].Optional, top["output"].Computed = false, true
	return newTwin(&schema.Resource{Schema: top, UseJSONNumber: useJSONNumber, Timeouts: &schema.ResourceTimeout{Create: new(time.Minute)}})
}

var states = []string{
	`{}`, `null`, `[]`, `1`, `"x"`, ``, ` `, `{`, `{"s"}`, `{"s":"x",}`, `{"s":"x"]`, `{"s":"x"} x`, `{"s":"x"}{}`, "\ufeff{}", "{\r\n\"s\": \"x\"\r\n}",
	`{"id":"1","s":"x","n":1.5,"b":true,"map":{"b":"","a":null},"numbers":[2,1,2.0,null],"timeouts":{"create":"1m","read":"2m"}}`,
	`{"gone":{"deep":[1,{"a":null}]},"list":[{"gone":1,"s":"x"}]}`, `{"gone":1e999}`, `{"gone":[}`, `{"S":"x"}`, `{"\u0073":"x"}`,
	`{"s":1.50}`, `{"s":true}`, `{"s":[]}`, `{"n":"1"}`, `{"n":true}`, `{"b":"true"}`, `{"b":1}`, `{"map":[]}`, `{"list":{}}`, `{"list":[1]}`, `{"map":{"a":1}}`,
	`{"list":null,"set":null,"attr":null,"output":null,"timeouts":null}`, `{"list":[null,{}],"set":[null,{}],"attr":[null,{}],"output":[{"list":null}]}`,
	`{"set":[{"list":null},{"list":[]}]}`, `{"set":[{"secret":"a"},{"secret":"b"}]}`, `{"set":[{"numbers":[1,2]},{"numbers":[2,1]}]}`,
	`{"secret":"x","list":[{"secret":"x","list":[{"secret":"x"}]}],"attr":[{"secret":"x"}]}`,
	`{"s":"a","s":"b"}`, `{"s":null,"s":"b"}`, `{"map":{"a":"1"},"map":{"b":"2"}}`, `{"map":{"a":"1","a":"2"}}`,
	`{"s":"e\u0301","map":{"e\u0301":"é"}}`, `{"map":{"e\u0301":"1","\u00e9":"1"}}`, `{"s":"\ud800"}`, "{\"s\":\"\xff\"}", `{"s":"\"<\n\u0000"}`,
	`{"n":9007199254740993}`, `{"n":9223372036854775807}`, `{"n":9223372036854775808}`, `{"n":-9223372036854775808}`, `{"n":1e19}`, `{"n":1e23}`,
	`{"n":0.1}`, `{"n":0.30000000000000001}`, `{"n":-0}`, `{"n":-0.0}`, `{"n":1E2}`, `{"n":1e-7}`, `{"n":1e-400}`, `{"n":1e400}`, `{"n":01}`,
	`{"n":0.1000000000000000055511151231257827021181583404541015625}`, `{"n":0.` + strings.Repeat("3", 300) + `}`,
	`{"numbers":[9007199254740993,9007199254740992,0.1,0.10,0,-0]}`,
	`{"gone":` + strings.Repeat("[", 600) + strings.Repeat("]", 600) + `}`, `{"gone":` + strings.Repeat("[", 10001) + strings.Repeat("]", 10001) + `}`,
}

func FuzzUpgrade(f *testing.F) {
	for _, state := range states {
		f.Add([]byte(state))
	}
	twins := []*twin{everyKind(false), everyKind(true)}
	f.Fuzz(func(t *testing.T, state []byte) {
		if hugeExponent.Match(state) {
			t.Skip("the SDK takes minutes to write the number out")
		}
		for _, w := range twins {
			if err := w.differences(w.upgrade(0, state)); err != nil {
				t.Errorf("%.200q, UseJSONNumber %t:\n%v", state, w.resource.UseJSONNumber, err)
			}
		}
	})
}

var hugeExponent = regexp.MustCompile(`[eEpP][+-]?\d{4}`)

// damaged returns a state with some attributes missing, extra, null or of another type.
func damaged(r *fixture.Random, doc any, oneIn int) any {
	if r.OneIn(oneIn) {
		return fixture.Pick[any](r, nil, nil, nil, nil, "true", "1", json.Number("12345678901234567891"), json.Number("1.10"), false, []any{}, map[string]any{})
	}
	switch doc := doc.(type) {
	case []any:
		for i, elem := range doc {
			doc[i] = damaged(r, elem, oneIn)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(doc)) {
			if doc[key] = damaged(r, doc[key], oneIn); r.OneIn(8) {
				doc["was_"+key] = doc[key]
				delete(doc, key)
			}
		}
	}
	return doc
}

func TestUpgradeOfDamagedStatesIsTheSDKs(t *testing.T) {
	for seed := range fixture.Seeds(2 * *schemas) {
		s, d := randomSchema(seed), drawer{fixture.NewRandom(seed), 10}
		r := s.Resource()
		r.UseJSONNumber = seed%2 == 0
		w := newTwin(r)
		for _, oneIn := range []int{8, 100} {
			state := fixture.Must(json.Marshal(damaged(d.Random, fixture.ParseJSON(fixture.Must(ctyjson.Marshal(d.state(w), w.ty))), oneIn)))
			if err := w.differences(w.upgrade(0, state)); err != nil {
				t.Errorf("seed %d, %v, %s:\n%v", seed, s, state, err)
			}
		}
	}
}

func TestUpgradersRunAsInTheSDK(t *testing.T) {
	r := &schema.Resource{SchemaVersion: 2, Schema: map[string]*schema.Schema{"s": {Type: schema.TypeString, Optional: true}}}
	for version := range 3 { // the SDK also runs one that is declared for the current version
		r.StateUpgraders = append(r.StateUpgraders, schema.StateUpgrader{Version: version, Upgrade: func(_ context.Context, state map[string]any, meta any) (map[string]any, error) {
			return map[string]any{"s": fmt.Sprint(state["s"], version, meta)}, nil
		}})
	}
	w := newTwin(r)
	for version := range int64(4) {
		if err := w.differences(w.upgrade(version, []byte(`{"s": "x"}`))); err != nil {
			t.Errorf("version %d:\n%v", version, err)
		}
	}
}

func TestAFlatStateComesBeforeJSON(t *testing.T) {
	w := everyKind(false)
	err := w.differences(func(server tfprotov5.ProviderServer) string {
		raw := &tfprotov5.RawState{JSON: []byte(`{"s": "json"}`), Flatmap: map[string]string{"s": "flat"}}
		return w.show(fixture.Must(server.UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{TypeName: typeName, RawState: raw})).UpgradedState)
	})
	if err != nil {
		t.Error(err)
	}
}

func TestAllocationsToUpgradeACurrentState(t *testing.T) {
	fixture.SkipAllocs(t)
	w := everyKind(false)
	state := `{"id":"1","list":[` + strings.Repeat(`{"s":"x","n":80,"b":true,"map":{"a":"b"},"list":[]},`, 100) + `{"list":[]}],"set":[]}`
	req := &tfprotov5.UpgradeResourceStateRequest{TypeName: typeName, RawState: &tfprotov5.RawState{JSON: []byte(state)}}
	if n := testing.AllocsPerRun(10, func() { fixture.Must(w.ours.UpgradeResourceState(t.Context(), req)) }); n > 150 {
		t.Errorf("%v allocations for 100 blocks", n)
	}
}
