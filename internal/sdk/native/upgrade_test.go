package native_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func TestUpgradersSeeAndRewriteNative(t *testing.T) {
	thing := NewThing(Fields{"n": Optional(schema.TypeInt)}, sdkv2.Extension{Native: &types.Block{
		Attributes: Attributes{"any": Anything.Attributes["any"], "big": Numbered.Attributes["n"], "moved": {Type: cty.List(cty.String), Optional: true}},
		BlockTypes: BlockTypes{"site": {Block: Numbered, Nesting: types.NestingMap}, "new": {Block: Numbered, Nesting: types.NestingList}},
	}})
	thing.SchemaVersion, thing.StateUpgraders = 1, []schema.StateUpgrader{{Type: hcty.EmptyObject, Upgrade: func(_ context.Context, state Object, _ any) (Object, error) {
		state["n"] = state["n"].(float64) + 1
		state["any"] = Object{"parsed": json.RawMessage(state["any"].(string))}
		return state, nil
	}}}
	r := thing.Instance()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "n": 1, "any": "[1]", "big": 9007199254740993, "site": {"a": {"n": 1, "gone": 2}}}`}
	upgraded := sdktest.Want{"n": 2, "any.parsed.0": 1, "big": int64(1<<53 + 1), "site.a.n": 1, "new.#": 0}
	Must(t, r.Refresh().Check(sdktest.None, upgraded))
	Must(t, r.Refresh().Check(sdktest.None, upgraded))
	r.Stored = sdktest.Stored{SchemaVersion: 1, Attributes: `{"id": "id", "site": {"a": {"n": "s3cret"}}}`}
	if err := r.Refresh().Err(); err == nil || !strings.Contains(err.Error(), "site.a.n: ") || strings.Contains(err.Error(), "s3cret") {
		t.Error(err)
	}
	resp := fixture.Must(thing.Server().UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{
		TypeName: "test_thing", Version: 1, RawState: &tfprotov5.RawState{Flatmap: map[string]string{"id": "id", "moved.#": "1", "moved.0": "kept"}},
	}))
	if resp.Diagnostics != nil || !strings.Contains(string(resp.UpgradedState.MsgPack), "kept") {
		t.Errorf("flat state: %+v", resp)
	}
}

func TestStoredStateOpensAlthoughPartsNoLongerFit(t *testing.T) {
	native := NativeBlocks("it", types.NestingList, nameAndFlagBody)
	native.Attributes = Attributes{"data": {Type: cty.DynamicPseudoType, Optional: true}}
	r := NewThing(Fields{}, sdkv2.Extension{Native: native}).CannotRead().Instance()
	// An upgrader has written an object that only looks like a dynamic value and its type.
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "it": [{"name": "a", "gone": 1}], "data": {"type": "string", "value": "a", "more": 1}}`}
	Must(t, r.Refresh().Check(sdktest.None, sdktest.Want{"it.0.name": "a", "data.more": 1}))
}

func TestAStoredIntegerKeepsMoreDigitsThanAFloatHas(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"n": Optional(schema.TypeInt)}, Nullable("n"))
		thing.ReadContext = schema.NoopContext
		thing.Start(r)
		r.Settle(`n = 9007199254740993`, sdktest.Create, sdktest.Want{"n": int64(1<<53 + 1)})
		thing.Holds(r, sdktest.Want{"n": int64(1<<53 + 1)})
	})
}

func withDynamicBlocks(nesting types.NestingMode) *Thing {
	body := Attributes{"name": {Type: cty.String, Optional: true}, "extra": {Type: cty.DynamicPseudoType, Optional: true}}
	return NewThing(Fields{}, sdkv2.Extension{Native: NativeBlocks("it", nesting, body)}).CannotRead()
}

func TestStoredBlocksWithADynamicAttributeAreBroughtUpToDate(t *testing.T) {
	const block = `{"name": 1, "extra": true, "gone": 2}`
	Must(t, withDynamicBlocks(types.NestingSingle).StoredAs(`{"id": "id", "it": `+block+`}`).Refresh().Check(sdktest.None, sdktest.Want{"it.name": "1", "it.extra": true}))
	Must(t, withDynamicBlocks(types.NestingList).StoredAs(`{"id": "id", "it": [`+block+`]}`).Refresh().Check(sdktest.None, sdktest.Want{"it.0.name": "1", "it.0.extra": true}))
}

func TestAStoredValueThatIsNoBlockIsAnErrorAndIsNotDropped(t *testing.T) {
	for stored, about := range map[string]string{`"a"`: "want blocks, have a string", `["a"]`: "want a block, have a string"} {
		Fails(t, withDynamicBlocks(types.NestingList).StoredAs(`{"id": "id", "it": `+stored+`}`).Refresh().Err(), about)
	}
}
