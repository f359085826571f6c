package server_test

import (
	"context"
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func TestNativeStateOpensAfterItsSchemaChanges(t *testing.T) {
	type members = map[string]cty.Type
	type values = map[string]cty.Value
	object := func(name string, ty cty.Type) cty.Type { return cty.Object(members{name: ty}) }
	ports := cty.SetVal([]cty.Value{cty.NumberIntVal(80)})
	for name, c := range map[string]struct {
		stored values // a block of the release before, in which "any" is dynamic
		now    members
		want   values
	}{
		"a dynamic field is dropped":      {values{"any": ports, "on": cty.True}, members{"on": cty.Bool}, values{"on": cty.True}},
		"a dynamic field is given a type": {values{"any": ports}, members{"any": cty.List(cty.String)}, values{"any": cty.ListVal([]cty.Value{cty.StringVal("80")})}},
		"a dynamic field is added":        {values{"on": cty.True}, members{"any": cty.DynamicPseudoType, "on": cty.Bool}, values{"any": cty.NullVal(cty.DynamicPseudoType), "on": cty.True}},
		"a string becomes a bool":         {values{"on": cty.StringVal("true")}, members{"on": cty.Bool}, values{"on": cty.True}},
		"fields change beside a dynamic one": {
			values{"any": ports, "on": cty.StringVal("true"), "gone": cty.True, "part": cty.ObjectVal(values{"old": cty.True})},
			members{"any": cty.DynamicPseudoType, "on": cty.Bool, "part": object("new", cty.Bool)},
			values{"any": ports, "on": cty.True, "part": cty.ObjectVal(values{"new": cty.NullVal(cty.Bool)})},
		},
	} {
		for _, nesting := range []types.NestingMode{types.NestingSingle, types.NestingList, types.NestingMap} {
			// release returns a Native schema, the type of its state, and a state with this block.
			release := func(fields members, block values) (*types.Block, cty.Type, cty.Value) {
				rule := &types.NestedBlock{Nesting: nesting, Attributes: make(map[string]*types.Attribute)}
				for name, ty := range fields {
					rule.Attributes[name] = &types.Attribute{Type: ty, Optional: true}
				}
				native := &types.Block{BlockTypes: map[string]*types.NestedBlock{"rule": rule}}
				ty, rules := fixture.Must(types.Compile(native)).ImpliedType().AttributeType("rule"), cty.ObjectVal(block)
				switch nesting {
				case types.NestingList:
					rules = fixture.Container(ty, nil, []cty.Value{rules})
				case types.NestingMap:
					rules = fixture.Container(ty, []string{"label"}, []cty.Value{rules})
				}
				return native, cty.Object(members{"id": cty.String, "rule": ty}), cty.ObjectVal(values{"id": cty.StringVal("1"), "rule": rules})
			}
			before := cty.ObjectVal(c.stored).Type().AttributeTypes()
			if _, ok := before["any"]; ok {
				before["any"] = cty.DynamicPseudoType
			}
			_, storedType, stored := release(before, c.stored)
			native, ty, want := release(c.now, c.want)

			p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": {}}}
			server := fixture.Must(sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": {Native: native, ForceNew: []string{"rule"}}}}))
			raw := &tfprotov5.RawState{JSON: fixture.Must(ctyjson.Marshal(stored, storedType))}
			resp := fixture.Must(server.UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{TypeName: "test_thing", RawState: raw}))
			if len(resp.Diagnostics) > 0 {
				t.Errorf("%s, %v: %s", name, nesting, resp.Diagnostics[0].Detail)
			} else if got := fixture.Must(ctymsgpack.Unmarshal(resp.UpgradedState.MsgPack, ty)); !got.RawEquals(want) {
				t.Errorf("%s, %v: got %#v", name, nesting, got)
			}
		}
	}
}

func TestAnErrorOfAnUpgraderIsAllThatAnUpgradeSays(t *testing.T) {
	thing := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("it", cty.Bool)})
	thing.SchemaVersion, thing.StateUpgraders = 1, []schema.StateUpgrader{{
		Type:    thing.CoreConfigSchema().ImpliedType(),
		Upgrade: func(context.Context, Object, any) (Object, error) { return nil, errors.New("refused") },
	}}
	r := thing.Instance()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id"}`}
	if step := r.Refresh(); len(step.Diagnostics) != 1 {
		t.Errorf("got %v", step.Err())
	}
}
