package server_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestAnUnknownInASetBlockLeavesItsUnsetSiblingsNull(t *testing.T) {
	EachCase(t, map[string]string{"it turns out as stored": "a", "it turns out otherwise": "b"}, func(r *tofutest.Run, name string) {
		body := Fields{"name": Optional(schema.TypeString), "port": Optional(schema.TypeInt), "flag": Optional(schema.TypeBool)}
		NewThing(Fields{"rule": Optional(schema.TypeSet, BlocksOf(body))}, Nullable("rule.flag")).Start(r)
		r.Apply(`rule { name = "a" }`, sdktest.Create, nil)
		r.Refresh(nil)
		step := r.Apply(fmt.Sprintf(`rule { name = unknown(%q) }`, name), sdktest.Update, nil)
		Must(r, step.CheckPlan(sdktest.Update, sdktest.Want{"rule": []Object{{"name": value.Unknown[string]()}}}))
	})
}

func TestAChangeThatIsHeldBackMakesAValidPlanUnderStrictChecks(t *testing.T) {
	native := sdkv2.Extension{Native: NativeAttribute("flag", cty.Bool), ForceNew: []string{"flag"}}
	EachCase(t, map[string]func() *Thing{"Native": func() *Thing { return NewThing(Fields{}, native) }, "Nullable": fixedFlag}, func(r *tofutest.Run, newThing func() *Thing) {
		thing := newThing()
		thing.EnableLegacyTypeSystemPlanErrors = true
		thing.Start(r)
		r.Apply(``, sdktest.Create, nil)
		thing.Store("flag", value.FromCty(cty.False))
		r.Plan(``, sdktest.None, sdktest.Want{"flag": false})
	})
}

func TestStrictChecksStillHoldWhereNothingIsHeldBack(t *testing.T) {
	thing := NewThing(Fields{"mtu": Optional(schema.TypeInt, Defaults(1500))}, sdkv2.Extension{Nullable: []string{"other"}, Native: NativeAttribute("flag", cty.Bool)})
	thing.EnableLegacyTypeSystemPlanErrors = true
	Fails(t, thing.Instance().Plan(`flag = false`).Err(), "invalid plan")
}

func TestADeferredPlanWithAnUnknownStateDoesNotWarn(t *testing.T) {
	thing := NewThing(Fields{"tags": StringMap(ForceNew)}, Nullable("tags"))
	thing.Provider.ConfigureProvider = func(_ context.Context, _ schema.ConfigureProviderRequest, resp *schema.ConfigureProviderResponse) {
		resp.Deferred = &schema.Deferred{Reason: schema.DeferredReasonProviderConfigUnknown}
	}
	server, ty := thing.Server(), ImpliedType(thing.Resource, thing.Extension)
	wire := func(v cty.Value) *tfprotov5.DynamicValue {
		return &tfprotov5.DynamicValue{MsgPack: fixture.Must(ctymsgpack.Marshal(v, v.Type()))}
	}
	fixture.Must(server.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{
		Config: wire(cty.EmptyObjectVal), ClientCapabilities: &tfprotov5.ConfigureProviderClientCapabilities{DeferralAllowed: true},
	}))
	for _, tags := range []cty.Value{cty.MapValEmpty(cty.String), cty.UnknownVal(cty.Map(cty.String))} {
		unset := cty.NullVal(cty.String)
		config := wire(cty.ObjectVal(map[string]cty.Value{"id": unset, "other": unset, "tags": tags}))
		resp := fixture.Must(server.PlanResourceChange(t.Context(), &tfprotov5.PlanResourceChangeRequest{
			TypeName: "test_thing", Config: config, ProposedNewState: config, PriorState: wire(cty.UnknownVal(ty)),
		}))
		if resp.Deferred == nil || len(resp.Diagnostics) > 0 || resp.RequiresReplace != nil {
			t.Errorf("got %+v", resp)
		}
	}
}
