package server_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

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

func TestADestroyIsPlannedWithoutARecordOrAWarning(t *testing.T) {
	thing := NewThing(Fields{"flag": Optional(schema.TypeBool, ForceNew)}, sdkv2.Extension{
		Nullable: []string{"flag"}, Native: NativeAttribute("it", cty.Bool), ForceNew: []string{"it"},
	})
	resp := fixture.Must(thing.Server().PlanResourceChange(t.Context(), &tfprotov5.PlanResourceChangeRequest{
		TypeName: "test_thing", PriorState: thing.Wire(Object{"id": "id", "flag": false, "it": true}), Config: thing.Wire(nil), ProposedNewState: thing.Wire(nil),
	}))
	if resp.Diagnostics != nil || resp.RequiresReplace != nil || !fixture.Must(thing.Codec().Decode(resp.PlannedState.MsgPack)).IsNull() {
		t.Errorf("got %+v", resp)
	}
}

func TestAnErrorOfCustomizeDiffIsAllThatAPlanSays(t *testing.T) {
	step := FlagThing().Customize(func(*schema.ResourceDiff) error { return errors.New("refused") }).Instance().Plan(``)
	if Fails(t, step.Err(), "refused"); len(step.Diagnostics) != 1 {
		t.Errorf("got %v", step.Err())
	}
}

func TestNewTimeoutsAloneAreNoChange(t *testing.T) {
	r := WithTimeouts(FlagThing()).ApplyAll(t, OurServer, `timeouts { update = "1m" }`)
	Must(t, r.Plan(`timeouts { update = "2m" }`).Check(sdktest.None, nil))
}

func TestAChangeThatIsHeldBackLeavesAnEmptyPlan(t *testing.T) {
	thing := NewThing(Fields{"tags": StringMap(ForceNew), "rule": Optional(schema.TypeSet, FlagAndNumber())}, Nullable("tags")).CannotRead()
	r := thing.Instance()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "tags": {"a": "x"}, "other": "", "rule": [{"n": 1, "flag": false}]}`}
	Must(t, r.Plan("tags = { a = \"x\", \"%\" = \"x\" }\nrule { n = 1 }").Check(sdktest.None, nil))
}

func TestATimeoutsBlockOfTheProvidersOwnIsLeftAlone(t *testing.T) {
	own := Optional(schema.TypeList, BlocksOf(Fields{"update": Optional(schema.TypeString, Defaults("1m"))}))
	thing := WithTimeouts(NewThing(Fields{"flag": Optional(schema.TypeBool), "timeouts": own}, Nullable("flag")))
	r := thing.ApplyAll(t, OurServer, `timeouts {}`)
	Must(t, r.Plan("flag = false\ntimeouts {}").CheckPlan(sdktest.Update, sdktest.Want{"flag": false}))
}

func TestNewTimeoutsArePlannedWithANativeOrNullableChange(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"flag": Optional(schema.TypeBool)}, sdkv2.Extension{Native: Anything, Nullable: []string{"flag"}})
		thing.Timeouts, thing.ReadContext = &schema.ResourceTimeout{Update: new(time.Minute)}, schema.NoopContext
		thing.CreateContext = CRUD(thing.Send)
		thing.UpdateContext = CRUD(func(d *schema.ResourceData) error {
			return errors.Join(sdkv2.Set(d, "flag", fixture.Must(sdkv2.Input(d).At("flag"))), Has(sdkv2.Config(d), sdktest.Want{"timeouts.update": d.Timeout(schema.TimeoutUpdate).String()}))
		})
		thing.Start(r)
		r.Apply(`flag = false`, sdktest.Create, nil)
		r.Settle("flag = false\nany = 1\ntimeouts { update = \"2h0m0s\" }", sdktest.Update, sdktest.Want{"timeouts.update": "2h0m0s"})
		r.Settle("any = 1\ntimeouts { update = \"3h0m0s\" }", sdktest.Update, sdktest.Want{"timeouts.update": "3h0m0s"})
	})
}

func TestAnUpdateThatTheSDKDoesNotSeeRunsWithTheNewTimeouts(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var updateLimit, deleteLimit atomic.Int64
		thing := FlagThing().InUpdate(func(d *schema.ResourceData) error {
			updateLimit.Store(int64(d.Timeout(schema.TimeoutUpdate)))
			return nil
		})
		thing.DeleteContext = CRUD(func(d *schema.ResourceData) error {
			deleteLimit.Store(int64(d.Timeout(schema.TimeoutDelete)))
			return nil
		})
		thing.Timeouts = &schema.ResourceTimeout{Update: new(time.Minute), Delete: new(2 * time.Minute)}
		thing.Start(r)
		limitIs := func(limit *atomic.Int64, wanted time.Duration) {
			r.Helper()
			if got := time.Duration(limit.Load()); got != wanted {
				r.Errorf("the timeout was %v, want %v", got, wanted)
			}
		}
		r.Apply(`timeouts { update = "1h" }`, sdktest.Create, nil)
		r.Settle("flag = false\ntimeouts { update = \"2h\" }", sdktest.Update, sdktest.Want{"timeouts.update": "2h"})
		limitIs(&updateLimit, 2*time.Hour)
		r.Settle(``, sdktest.Update, sdktest.Want{"timeouts.update": nil})
		limitIs(&updateLimit, time.Minute)
		r.Settle("flag = false\ntimeouts { delete = \"3h\" }", sdktest.Update, nil)
		r.Destroy()
		limitIs(&deleteLimit, 3*time.Hour)
	})
}

func TestAnIgnoredUnknownThatCustomizeDiffForcesDoesNotReplace(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		start(NewThing(Fields{"x": StringMap()}, Nullable("x")).Customize(func(d *schema.ResourceDiff) error {
			if d.HasChange("x") {
				return d.ForceNew("x")
			}
			return nil
		}))
		r.Apply(`x = { a = "a" }`, sdktest.Create, nil)
		r.Apply("other = \"o\"\nx = unknown({ a = \"b\" })\nlifecycle { ignore_changes = [x] }", sdktest.Update, sdktest.Want{"x": Object{"a": "a"}})
		r.Apply(`x = unknown({ a = "b" })`, sdktest.Replace, sdktest.Want{"x": Object{"a": "b"}})
	})
}

func TestWhatTheSDKsSetNewPlansIsApplied(t *testing.T) {
	thing := FlagThing(Computed).Customize(func(d *schema.ResourceDiff) error {
		return errors.Join(d.SetNew("flag", false), Has(sdkv2.Input(d), sdktest.Want{"flag": false}))
	})
	Must(t, thing.Instance().Apply(``).CheckPlan(sdktest.Create, sdktest.Want{"flag": false}))
	thing.Holds(t, sdktest.Want{"flag": false})
}

// settingNew returns a thing whose CustomizeDiff gives SetNew whatever next holds.
func settingNew(field *schema.Schema, e sdkv2.Extension, next *atomic.Pointer[any]) *Thing {
	return NewThing(Fields{"v": field}, e).Customize(func(d *schema.ResourceDiff) error { return sdkv2.SetNew(d, "v", *next.Load()) })
}

func TestSetNewIsExactOnNullablePaths(t *testing.T) {
	type attribute struct {
		field  *schema.Schema
		path   string
		values [3]any // unset, zero and not zero
	}
	blocks := func(flag *bool) any { return []PointerBlock{{N: 1, Flag: flag}} }
	flags := [3]any{blocks(nil), blocks(new(false)), blocks(new(true))}
	EachCase(t, map[string]attribute{
		"bool":       {Optional(schema.TypeBool, Computed), "v", [3]any{nil, false, true}},
		"int":        {Optional(schema.TypeInt, Output), "v", [3]any{(*int)(nil), new(0), new(1)}},
		"string":     {Optional(schema.TypeString, Computed), "v", [3]any{value.Null[string](), value.Of(""), value.Of("x")}},
		"list":       {Optional(schema.TypeList, Computed, Of(schema.TypeString)), "v", [3]any{nil, &[]string{}, []string{"x"}}},
		"list block": {Optional(schema.TypeList, Computed, FlagAndNumber()), "v.flag", flags},
		"set block":  {Optional(schema.TypeSet, Computed, FlagAndNumber()), "v.flag", flags},
	}, func(r *tofutest.Run, c attribute) {
		var next atomic.Pointer[any]
		thing := settingNew(c.field, Nullable(c.path), &next).Start(r)
		action := sdktest.Create
		for _, i := range append([]int{0}, SixChanges...) {
			next.Store(&c.values[i])
			wanted := sdktest.Want{"v": c.values[i]}
			Must(r, r.Apply(``, action, wanted).CheckPlan(action, wanted))
			thing.Holds(r, wanted)
			r.Plan(``, sdktest.None, wanted)
			action = sdktest.Update
		}
	})
}

func TestSetNewCanBlankAnEntryOfANullableMap(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var next atomic.Pointer[any]
		thing := settingNew(StringMap(Computed), Nullable("v"), &next).Start(r)
		action := sdktest.Create
		for _, m := range []any{map[string]string{"k": "v"}, map[string]string{"k": ""}, map[string]string{"a.b": ""}} {
			next.Store(&m)
			r.Settle(``, action, sdktest.Want{"v": m})
			thing.Holds(r, sdktest.Want{"v": m})
			action = sdktest.Update
		}
	})
}

func TestTheSDKsSetNewCanBlankAnEntryOfANullableMap(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var entry atomic.Value
		thing := NewThing(Fields{"m": StringMap(Computed)}, Nullable("m"))
		thing.Customize(func(d *schema.ResourceDiff) error { return d.SetNew("m", Object{"k": entry.Load()}) }).Start(r)
		entry.Store("v")
		r.Settle(``, sdktest.Create, sdktest.Want{"m.k": "v"})
		entry.Store("")
		r.Settle(``, sdktest.Update, sdktest.Want{"m": Object{"k": ""}})
		thing.Holds(r, sdktest.Want{"m": Object{"k": ""}})
	})
}

func TestSetNewOfNullOverZeroNeverReplaces(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var next atomic.Pointer[any]
		settingNew(Optional(schema.TypeBool, Computed, ForceNew), Nullable("v"), &next).Start(r)
		next.Store(new(any(false)))
		r.Apply(``, sdktest.Create, sdktest.Want{"v": false})
		next.Store(new(any(nil)))
		r.Plan(``, sdktest.None, nil)
		next.Store(new(any(true)))
		r.Plan(``, sdktest.Replace, nil)
	})
}

func TestCustomizeDiffSeesASetThatHasNotChanged(t *testing.T) {
	const blocks = "member { n = 1 }\nmember { n = 2 }\n"
	thing := NewThing(Fields{"member": Optional(schema.TypeSet, FlagAndNumber())}, Nullable("member.flag"))
	thing.InLastPlan(t, OurServer, blocks, blocks+`other = "a"`, func(d *schema.ResourceDiff) error {
		if n := d.Get("member.#"); n != 2 || !d.GetRawConfig().GetAttr("member").RawEquals(d.GetRawPlan().GetAttr("member")) {
			return fmt.Errorf("d has %d blocks, and the raw plan %#v", n, d.GetRawPlan())
		}
		return nil
	})
}

func TestAnUnknownOverAComputedSetIsPlanned(t *testing.T) {
	thing := NewThing(Fields{"zones": Optional(schema.TypeSet, Computed, Of(schema.TypeString))}, Nullable("zones"))
	r := thing.Instance()
	Must(t, r.Apply(`zones = ["a"]`).Err())
	Must(t, r.Apply(`zones = unknown([])`).Check(sdktest.Update, sdktest.Want{"zones.#": 0}))
}

func TestANativeAttributeThatCustomizeDiffForcesIsPlannedAgainAsAReplacement(t *testing.T) {
	step := NewThing(Fields{}, sdkv2.Extension{Native: Anything}).InLastPlan(t, OurServer, `any = 1`, `any = 2`, func(d *schema.ResourceDiff) error {
		if d.Id() == "" {
			return nil
		}
		return sdkv2.ForceNew(d, "any")
	})
	Must(t, step.CheckPlan(sdktest.Replace, sdktest.Want{"any": 2}))
}
