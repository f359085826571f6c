package sdkv2_test

// These are about the rarer turns that a protocol call can take.

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func (thing *testThing) codec() *msgpack.Codec {
	return fixture.Must(msgpack.NewCodec(impliedType(thing.Resource, thing.extension)))
}

// wire returns an object of the thing as Terraform would send it.
func (thing *testThing) wire(x any) *tfprotov5.DynamicValue {
	v := fixture.Must(convert.From(x, impliedType(thing.Resource, thing.extension)))
	return &tfprotov5.DynamicValue{MsgPack: fixture.Must(thing.codec().Encode(v))}
}

func TestAnUnknownTypeIsTheSDKsToReport(t *testing.T) {
	server, ctx := flagThing().server(), t.Context()
	for i, diags := range [][]*tfprotov5.Diagnostic{
		fixture.Must(server.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{TypeName: "none"})).Diagnostics,
		fixture.Must(server.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{TypeName: "none"})).Diagnostics,
		fixture.Must(server.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: "none"})).Diagnostics,
		fixture.Must(server.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: "none"})).Diagnostics,
	} {
		if len(diags) == 0 {
			t.Errorf("call %d took the type", i)
		}
	}
}

func TestWithNoExtensionTheGeneratedConfigurationIsTheSDKs(t *testing.T) {
	thing := newThing(fields{}, sdkv2.Extension{})
	req := &tfprotov5.GenerateResourceConfigRequest{TypeName: "test_thing", State: thing.wire(object{"id": "id", "other": "a"})}
	got, want := fixture.Must(thing.server().GenerateResourceConfig(t.Context(), req)), fixture.Must(thing.plainServer().GenerateResourceConfig(t.Context(), req))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestADestroyIsPlannedWithoutARecordOrAWarning(t *testing.T) {
	thing := newThing(fields{"flag": optional(schema.TypeBool, forceNew)}, sdkv2.Extension{
		Nullable: []string{"flag"}, Native: nativeAttribute("it", cty.Bool), ForceNew: []string{"it"},
	})
	resp := fixture.Must(thing.server().PlanResourceChange(t.Context(), &tfprotov5.PlanResourceChangeRequest{
		TypeName: "test_thing", PriorState: thing.wire(object{"id": "id", "flag": false, "it": true}), Config: thing.wire(nil), ProposedNewState: thing.wire(nil),
	}))
	if resp.Diagnostics != nil || resp.RequiresReplace != nil || !fixture.Must(thing.codec().Decode(resp.PlannedState.MsgPack)).IsNull() {
		t.Errorf("got %+v", resp)
	}
}

func TestAnErrorOfCustomizeDiffIsAllThatAPlanSays(t *testing.T) {
	step := flagThing().customize(func(*schema.ResourceDiff) error { return errors.New("refused") }).resource().Plan(``)
	if fails(t, step.Err(), "refused"); len(step.Diagnostics) != 1 {
		t.Errorf("got %v", step.Err())
	}
}

func TestAnErrorOfAnUpgraderIsAllThatAnUpgradeSays(t *testing.T) {
	thing := newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("it", cty.Bool)})
	thing.SchemaVersion, thing.StateUpgraders = 1, []schema.StateUpgrader{{
		Type:    thing.CoreConfigSchema().ImpliedType(),
		Upgrade: func(context.Context, object, any) (object, error) { return nil, errors.New("refused") },
	}}
	r := thing.resource()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id"}`}
	if step := r.Refresh(); len(step.Diagnostics) != 1 {
		t.Errorf("got %v", step.Err())
	}
}

func TestAnObjectThatIsGoneIsPlannedAnew(t *testing.T) {
	thing := newThing(fields{"member": optional(schema.TypeSet, flagAndNumber(forceNew))}, sdkv2.Extension{
		Nullable: []string{"member.flag"}, Native: nativeAttribute("it", cty.Bool),
	})
	thing.ReadContext = crud(func(d *schema.ResourceData) error {
		d.SetId("")
		return nil
	})
	r := thing.applyAll(t, ourServer, `member { n = 1 }`)
	must(t, r.Plan(`member { n = 1 }`).Check(sdktest.Create, nil))
}

func TestExistsGetsTheCallersMetaAndAResourceMayHaveNoImporter(t *testing.T) {
	var meta any
	thing := flagThing()
	//lint:ignore SA1019 providers still use it
	thing.Exists = func(_ *schema.ResourceData, got any) (bool, error) {
		meta = got
		return true, nil
	}
	thing.Importer = nil
	r := thing.applyAll(t, ourServer, ``)
	thing.provider.SetMeta("the client")
	if must(t, r.Refresh().Err()); meta != "the client" {
		t.Errorf("Exists got %v", meta)
	}
	fails(t, r.Import("id").Err(), "doesn't support import")
}

func TestGeneratedConfigurationKeepsAnEmptyStringInABlockAndDropsTheID(t *testing.T) {
	thing := newThing(fields{"block": optional(schema.TypeList, blocksOf(fields{"name": optional(schema.TypeString), "n": optional(schema.TypeInt)}))}, nullable("block.name"))
	state := thing.wire(object{"id": "id", "block": []any{object{"name": "", "n": 1}}})
	resp := fixture.Must(thing.server().GenerateResourceConfig(t.Context(), &tfprotov5.GenerateResourceConfigRequest{TypeName: "test_thing", State: state}))
	must(t, has(fixture.Must(thing.codec().Decode(resp.Config.MsgPack)), sdktest.Want{"id": nil, "block.0.name": ""}))
}

func TestClearingAllOfADiffKeepsANullableAsStored(t *testing.T) {
	thing := newThing(fields{"tags": stringMap(computed)}, nullable("tags"))
	step := thing.inLastPlan(t, ourServer, `tags = { a = "x", b = "" }`, `tags = {}`, func(d *schema.ResourceDiff) error { return d.Clear("tags") })
	must(t, step.CheckPlan(sdktest.None, sdktest.Want{"tags": object{"a": "x", "b": ""}}))
}

func TestClearingADiffAlsoUndoesWhatOnlyWeSee(t *testing.T) {
	thing := newThing(fields{"block": optional(schema.TypeList, computed, flagAndNumber())}, nullable("block.flag"))
	step := thing.inLastPlan(t, ourServer, `block { n = 1 }`, "block {\nn = 2\nflag = false\n}", func(d *schema.ResourceDiff) error { return d.Clear("block") })
	must(t, step.CheckPlan(sdktest.None, sdktest.Want{"block.0.flag": nil}))
}

func TestNewTimeoutsAloneAreNoChange(t *testing.T) {
	r := withTimeouts(flagThing()).applyAll(t, ourServer, `timeouts { update = "1m" }`)
	must(t, r.Plan(`timeouts { update = "2m" }`).Check(sdktest.None, nil))
}

func TestAChangeThatIsHeldBackLeavesAnEmptyPlan(t *testing.T) {
	thing := newThing(fields{"tags": stringMap(forceNew), "rule": optional(schema.TypeSet, flagAndNumber())}, nullable("tags")).cannotRead()
	r := thing.resource()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "tags": {"a": "x"}, "other": "", "rule": [{"n": 1, "flag": false}]}`}
	must(t, r.Plan("tags = { a = \"x\", \"%\" = \"x\" }\nrule { n = 1 }").Check(sdktest.None, nil))
}

func TestTheSDKsOwnReplacementsStand(t *testing.T) {
	thing := newThing(fields{"flag": optional(schema.TypeBool), "password": optional(schema.TypeString, writeOnly)}, nullable("flag")).cannotRead()
	step := thing.inLastPlan(t, ourServer, `flag = true`, "flag = true\npassword = \"p\"", func(d *schema.ResourceDiff) error { return d.ForceNew("password") })
	must(t, step.CheckPlan(sdktest.Replace, nil))
}

func TestATimeoutsBlockOfTheProvidersOwnIsLeftAlone(t *testing.T) {
	own := optional(schema.TypeList, blocksOf(fields{"update": optional(schema.TypeString, defaults("1m"))}))
	thing := withTimeouts(newThing(fields{"flag": optional(schema.TypeBool), "timeouts": own}, nullable("flag")))
	r := thing.applyAll(t, ourServer, `timeouts {}`)
	must(t, r.Plan("flag = false\ntimeouts {}").CheckPlan(sdktest.Update, sdktest.Want{"flag": false}))
}

func TestAnUpdateThatFailsBeforeItRunsKeepsThePriorState(t *testing.T) {
	thing := flagThing()
	resp := fixture.Must(thing.server().ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: "test_thing", PriorState: thing.wire(object{"id": "id", "flag": false}), PlannedPrivate: []byte("not JSON"),
		PlannedState: thing.wire(object{"id": "id", "flag": true}), Config: thing.wire(object{"flag": true}),
	}))
	if resp.Diagnostics == nil {
		t.Fatal("the apply did not fail")
	}
	must(t, has(fixture.Must(thing.codec().Decode(resp.NewState.MsgPack)), sdktest.Want{"flag": false}))
}

func TestASetIsStoredAsPlannedWhateverUpdateWrites(t *testing.T) {
	thing := newThing(fields{"member": optional(schema.TypeSet, flagAndNumber())}, nullable("member.flag"))
	thing.readsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "member", []object{{"n": 1}, {"n": 2}}) })
	must(t, thing.resource().Apply(`member { n = 1 }`).Check(sdktest.Create, sdktest.Want{"member.#": 1}))
}

func TestAnEntryThatUpdateCannotSeeIsNotRecorded(t *testing.T) {
	r := newThing(fields{"tags": stringMap()}, nullable("tags")).cannotRead().applyAll(t, ourServer, `tags = { a = "x" }`)
	warns(t, r.Apply(`tags = { a = "x", "%" = "1" }`), "was not recorded")
}

func TestDiagnosticsStopWhereAPathHasNoKey(t *testing.T) {
	for _, key := range []cty.Value{cty.NullVal(cty.String), cty.UnknownVal(cty.Number), cty.StringVal("s3cret").Mark("sensitive")} {
		if path := sdkv2.Diagnostics(cty.GetAttrPath("tags").Index(key).NewErrorf("wrong"))[0].AttributePath; len(path) != 1 {
			t.Errorf("got %#v", path)
		}
	}
	resp := fixture.Must(flagThing().server().ReadResource(t.Context(), &tfprotov5.ReadResourceRequest{TypeName: "test_thing", CurrentState: new(tfprotov5.DynamicValue)}))
	if resp.Diagnostics[0].Attribute != nil {
		t.Errorf("an error of the whole object is at %v", resp.Diagnostics[0].Attribute)
	}
}

// Terraform sends attributes in order, but the protocol does not promise it.
func TestAttributesInAnotherOrder(t *testing.T) {
	text := func(s string) string { return string([]byte{0xa0 | byte(len(s))}) + s }
	const null, empty, object4 = "\xc0", "\x90", "\x84"
	wire := func(id, a, b string) *tfprotov5.DynamicValue {
		return &tfprotov5.DynamicValue{MsgPack: []byte(object4 + text("b") + b + text("a") + a + text("id") + id + text("other") + null)}
	}
	var seen sightings
	thing := newThing(fields{"a": optional(schema.TypeList, of(schema.TypeString)), "b": optional(schema.TypeList, of(schema.TypeString))}, sdkv2.Extension{})
	thing.CreateContext = crud(func(d *schema.ResourceData) error {
		seen.add(errors.Join(has(sdkv2.Input(d), sdktest.Want{"b": nil}), readsAs(d, "a.#", value.Of(0))))
		return nil
	})
	fixture.Must(thing.server().ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: "test_thing", PriorState: thing.wire(nil), PlannedState: wire("\xd4\x00\x00", empty, empty), Config: wire(null, empty, null),
	}))
	seen.check(t)
}
