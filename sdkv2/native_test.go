package sdkv2_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

type (
	attributes = map[string]*types.Attribute
	blockTypes = map[string]*types.NestedBlock
)

var (
	anything = &types.Block{Attributes: attributes{"any": {Type: cty.DynamicPseudoType, Optional: true}}}
	numbered = types.Block{Attributes: attributes{"n": {Type: cty.Number, Optional: true}}}
)

func TestNativeBlocksOfEveryNesting(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		newThing(fields{}, sdkv2.Extension{Native: &types.Block{BlockTypes: blockTypes{
			"one": {Block: numbered, Nesting: types.NestingSingle}, "group": {Block: numbered, Nesting: types.NestingGroup},
			"list": {Block: numbered, Nesting: types.NestingList}, "set": {Block: numbered, Nesting: types.NestingSet},
			"map": {Block: numbered, Nesting: types.NestingMap}, "mixed": {Block: *anything, Nesting: types.NestingList},
			"named": {Block: *anything, Nesting: types.NestingMap},
		}}}).start(r)
		const source = "one {}\ngroup { n = 0 }\nlist { n = 0.1 }\nset {}\nset { n = 0 }\nmap \"a.b\" { n = 9007199254740993 }\nmixed { any = 1 }\nmixed { any = [\"x\"] }\nnamed \"k\" { any = true }"
		full := sdktest.Want{"one.n": nil, "group.n": 0, "set.#": 2, `map["a.b"].n`: int64(1<<53 + 1), "mixed.1.any.0": "x", "named.k.any": true}
		r.Settle(``, sdktest.Create, sdktest.Want{"one": nil, "group.n": nil, "list.#": 0, "mixed.#": 0})
		r.Settle(source, sdktest.Update, full)
		r.Import("id", full)
		r.Plan(source, sdktest.None, nil)
		r.Plan("dynamic \"set\" {\nfor_each = unknown([1])\ncontent { n = set.value }\n}", sdktest.Update, nil)
		r.Settle(``, sdktest.Update, sdktest.Want{"set.#": 0})
		r.Destroy()
	})
}

func TestNativeComputedUnknownAndForceNew(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"other": optional(schema.TypeString, forceNew)}, sdkv2.Extension{ForceNew: []string{"zone"}, Native: &types.Block{
			Attributes: attributes{
				"zone": {Type: cty.String, Required: true}, "size": {Type: cty.Number, Optional: true, Computed: true},
				"status": {Type: cty.DynamicPseudoType, Computed: true},
			},
			BlockTypes: blockTypes{"disk": {Nesting: types.NestingSet, Block: types.Block{Attributes: attributes{
				"name": {Type: cty.String, Required: true}, "serial": {Type: cty.String, Computed: true},
			}}}},
		}})
		put := crud(func(d *schema.ResourceData) error {
			type disk struct {
				Name   string `cty:"name"`
				Serial string `cty:"serial"`
			}
			disks, err := convert.To[[]disk](fixture.Must(sdkv2.Input(d).At("disk")))
			for i := range disks {
				disks[i].Serial = "#" + disks[i].Name
			}
			d.SetId("id")
			if !d.IsNewResource() {
				added, removed := tfvalue.GetSetChange[tfvalue.Block](d, "disk")
				if tfvalue.ChangedExcept(d, "disk") || !tfvalue.Changed(d, "disk") || len(added) != 1 || len(removed) != 0 {
					err = fmt.Errorf("%d added and %d removed", len(added), len(removed))
				}
			}
			return errors.Join(err, sdkv2.Set(d, "disk", disks), sdkv2.Set(d, "status", object{"up": true}))
		})
		thing.CreateContext, thing.UpdateContext = put, put
		thing.start(r)
		const source = "zone = \"a\"\ndisk { name = \"x\" }\n"
		r.Plan(source, sdktest.Create, sdktest.Want{"size": value.Unknown[int](), "status": cty.DynamicVal})
		r.Settle(source, sdktest.Create, sdktest.Want{"size": nil, "status.up": true, "disk": []object{{"name": "x", "serial": "#x"}}})
		step := r.Apply(source+`disk { name = "y" }`, sdktest.Update, sdktest.Want{"disk.#": 2})
		must(r, step.CheckPlan(sdktest.Update, sdktest.Want{"status.up": true, "disk": []object{{"name": "x", "serial": "#x"}, {"name": "y", "serial": value.Unknown[string]()}}}))
		r.Plan(`zone = unknown("a")`, sdktest.Replace, sdktest.Want{"status": cty.DynamicVal})
		r.Apply("zone = \"b\"\nsize = unknown(3)", sdktest.Replace, sdktest.Want{"size": 3})
		fails(r, r.TryApply(`zone = null`).Err(), "zone: the attribute is required")
		fails(r, r.TryApply("zone = \"b\"\nstatus = 1").Err(), "status")
	})
}

func TestNativeAfterAFailedApply(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{}, sdkv2.Extension{Native: &types.Block{Attributes: attributes{"any": anything.Attributes["any"], "n": numbered.Attributes["n"]}}})
		thing.UpdateContext = crud(func(d *schema.ResourceData) error { return errors.Join(sdkv2.Set(d, "n", 2), errors.New("boom")) })
		thing.DeleteContext = crud(func(d *schema.ResourceData) error {
			return errors.Join(has(sdkv2.Input(d), sdktest.Want{"any": "old"}), errors.New("boom"))
		})
		thing.ReadContext = schema.NoopContext
		thing.start(r)
		r.Apply("any = \"old\"\nn = 1", sdktest.Create, nil)
		step := r.TryApply("any = \"new\"\nn = 3")
		fails(r, step.Err(), "boom")
		must(r, has(step.State, sdktest.Want{"any": "old", "n": 2}))
		step = r.TryDestroy()
		fails(r, step.Err(), "boom")
		must(r, has(step.State, sdktest.Want{"any": "old", "n": 2}))
	})
}

func TestMovingIntoNativeAndBackPlansNothing(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := fields{"n": optional(schema.TypeInt), "flag": optional(schema.TypeBool)}
		before := newThing(fields{"l": optional(schema.TypeList, blocksOf(body)), "u": optional(schema.TypeSet, forceNew, blocksOf(body)), "tags": optional(schema.TypeMap)}, sdkv2.Extension{})
		block := types.Block{Attributes: attributes{"n": numbered.Attributes["n"], "flag": {Type: cty.Bool, Optional: true}}}
		after := newThing(fields{}, sdkv2.Extension{ForceNew: []string{"u"}, Native: &types.Block{
			Attributes: attributes{"tags": {Type: cty.Map(cty.String), Optional: true}},
			BlockTypes: blockTypes{"l": {Block: block, Nesting: types.NestingList}, "u": {Block: block, Nesting: types.NestingSet}},
		}})
		const source = "l { n = 1 }\nu { n = 1 }\n"
		r.Start(before.provider.GRPCProvider(), "", "test_thing")
		r.Apply(source, sdktest.Create, nil)
		r.Refresh(sdktest.Want{"l.0.flag": false, "u": []object{{"n": 1, "flag": false}}, "tags": object{}})
		r.Upgrade(after.server())
		r.Plan(source, sdktest.None, sdktest.Want{"l.0.n": 1})
		r.Settle("l { n = 2 }\nu { n = 1 }", sdktest.Update, sdktest.Want{"l.0.flag": nil})
		r.Settle("l {\nn = 2\nflag = false\n}\nu { n = 1 }", sdktest.Update, sdktest.Want{"l.0.flag": false})
		r.Settle("l { n = 2 }\nu { n = 1 }", sdktest.Update, sdktest.Want{"l.0.flag": nil})
		before.ReadContext = schema.NoopContext
		r.Upgrade(before.provider.GRPCProvider())
		r.Plan("l { n = 2 }\nu { n = 1 }", sdktest.None, sdktest.Want{"l.0.n": 2})
	})
}

func TestUpgradersSeeAndRewriteNative(t *testing.T) {
	thing := newThing(fields{"n": optional(schema.TypeInt)}, sdkv2.Extension{Native: &types.Block{
		Attributes: attributes{"any": anything.Attributes["any"], "big": numbered.Attributes["n"], "moved": {Type: cty.List(cty.String), Optional: true}},
		BlockTypes: blockTypes{"site": {Block: numbered, Nesting: types.NestingMap}, "new": {Block: numbered, Nesting: types.NestingList}},
	}})
	thing.SchemaVersion, thing.StateUpgraders = 1, []schema.StateUpgrader{{Type: hcty.EmptyObject, Upgrade: func(_ context.Context, state object, _ any) (object, error) {
		state["n"] = state["n"].(float64) + 1
		state["any"] = object{"parsed": json.RawMessage(state["any"].(string))}
		return state, nil
	}}}
	r := thing.resource()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "n": 1, "any": "[1]", "big": 9007199254740993, "site": {"a": {"n": 1, "gone": 2}}}`}
	upgraded := sdktest.Want{"n": 2, "any.parsed.0": 1, "big": int64(1<<53 + 1), "site.a.n": 1, "new.#": 0}
	must(t, r.Refresh().Check(sdktest.None, upgraded))
	must(t, r.Refresh().Check(sdktest.None, upgraded))
	r.Stored = sdktest.Stored{SchemaVersion: 1, Attributes: `{"id": "id", "site": {"a": {"n": "s3cret"}}}`}
	if err := r.Refresh().Err(); err == nil || !strings.Contains(err.Error(), "site.a.n: ") || strings.Contains(err.Error(), "s3cret") {
		t.Error(err)
	}
	resp := fixture.Must(thing.server().UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{
		TypeName: "test_thing", Version: 1, RawState: &tfprotov5.RawState{Flatmap: map[string]string{"id": "id", "moved.#": "1", "moved.0": "kept"}},
	}))
	if resp.Diagnostics != nil || !strings.Contains(string(resp.UpgradedState.MsgPack), "kept") {
		t.Errorf("flat state: %+v", resp)
	}
}

func TestImporterWritesAndOtherImportedTypes(t *testing.T) {
	thing := newThing(fields{"flag": optional(schema.TypeBool)}, sdkv2.Extension{Nullable: []string{"flag"}, Native: anything})
	thing.Importer.StateContext = func(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
		extra := thing.Data(nil)
		extra.SetId("extra")
		return []*schema.ResourceData{d, extra}, errors.Join(sdkv2.Set(d, "any", "imported"), sdkv2.Set(d, "flag", nil))
	}
	must(t, thing.resource().Import("id").Check(sdktest.None, sdktest.Want{"any": "imported", "flag": nil}))
	resp := fixture.Must(thing.server().ImportResourceState(t.Context(), &tfprotov5.ImportResourceStateRequest{TypeName: "test_thing", ID: "id"}))
	if extra := string(resp.ImportedResources[1].State.MsgPack); !strings.Contains(extra, "\xa3any\xc0") {
		t.Errorf("got %q", extra)
	}
}

func TestExistsSeesNative(t *testing.T) {
	thing := newThing(fields{}, sdkv2.Extension{Native: anything})
	//lint:ignore SA1019 providers still use it
	thing.Exists = func(d *schema.ResourceData, _ any) (bool, error) {
		return false, has(sdkv2.State(d), sdktest.Want{"any": 1})
	}
	r := thing.resource()
	must(t, r.Apply(`any = 1`).Err())
	must(t, r.Refresh().Check(sdktest.None, sdktest.Want{"": nil}))
}

func TestGeneratedConfiguration(t *testing.T) {
	thing := newThing(fields{"s": optional(schema.TypeString)}, sdkv2.Extension{Nullable: []string{"s"}, Native: &types.Block{Attributes: attributes{
		"any": anything.Attributes["any"], "status": {Type: cty.String, Computed: true},
	}}})
	ty := cty.Object(map[string]cty.Type{"id": cty.String, "s": cty.String, "other": cty.String, "any": cty.DynamicPseudoType, "status": cty.String})
	codec := fixture.Must(msgpack.NewCodec(ty))
	state := fixture.Must(codec.Encode(fixture.Must(convert.From(object{"id": "id", "s": "", "other": "", "any": 1, "status": "up"}, ty))))
	resp := fixture.Must(thing.server().GenerateResourceConfig(t.Context(), &tfprotov5.GenerateResourceConfigRequest{TypeName: "test_thing", State: &tfprotov5.DynamicValue{MsgPack: state}}))
	must(t, has(fixture.Must(codec.Decode(resp.Config.MsgPack)), sdktest.Want{"s": "", "other": nil, "any": 1, "status": nil}))
}

func TestNativeSensitiveAndDescriptionsReachTheCLI(t *testing.T) {
	t.Parallel()
	thing := newThing(fields{}, sdkv2.Extension{Native: &types.Block{Attributes: attributes{"keys": {Type: cty.Map(cty.String), Optional: true, Sensitive: true, Description: "Keys by name."}}}})
	r := tofutest.NewResource(t, thing.server(), "", "test_thing")
	r.Configure(`keys = {a = "s3cret"}`, "")
	if plan := r.Must("plan", "-no-color"); strings.Contains(plan, "s3cret") || !strings.Contains(plan, "(sensitive value)") {
		t.Error(plan)
	}
	if schemas := r.Must("providers", "schema", "-json"); !strings.Contains(schemas, "Keys by name.") {
		t.Error(schemas)
	}
}

func TestMalformedRequestsAreDiagnostics(t *testing.T) {
	server, ctx := newThing(fields{}, sdkv2.Extension{Native: anything}).server(), t.Context()
	for _, bad := range []*tfprotov5.DynamicValue{nil, {}, {MsgPack: []byte("\x83\xa3any\x92\xc4\x01x\xc0")}, {MsgPack: []byte("\xdf\xff\xff\xff\xff")}} {
		for i, diags := range [][]*tfprotov5.Diagnostic{
			fixture.Must(server.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: "test_thing", Config: bad})).Diagnostics,
			fixture.Must(server.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{TypeName: "test_thing", Config: bad, PriorState: bad, ProposedNewState: bad})).Diagnostics,
			fixture.Must(server.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{TypeName: "test_thing", Config: bad, PriorState: bad, PlannedState: bad})).Diagnostics,
			fixture.Must(server.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: "test_thing", CurrentState: bad})).Diagnostics,
		} {
			if len(diags) == 0 {
				t.Errorf("call %d accepted %v", i, bad)
			}
		}
	}
}

func TestFailedCreateLeavesDeleteItsNativeValues(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{}, sdkv2.Extension{Native: anything})
		thing.CreateContext = crud(func(d *schema.ResourceData) error { d.SetId("id"); return errors.New("boom") })
		thing.DeleteContext = crud(func(d *schema.ResourceData) error { return has(sdkv2.Input(d), sdktest.Want{"any": "zone"}) })
		thing.start(r)
		fails(r, r.TryApply(`any = "zone"`).Err(), "boom")
		r.Plan(`any = "zone"`, sdktest.Replace, nil)
		r.Destroy()
	})
}

func TestNewTimeoutsComeWithAChangeThatIsOursAlone(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"flag": optional(schema.TypeBool)}, sdkv2.Extension{Native: anything, Nullable: []string{"flag"}})
		thing.Timeouts, thing.ReadContext = &schema.ResourceTimeout{Update: fixture.Ptr(time.Minute)}, schema.NoopContext
		thing.CreateContext = crud(thing.send)
		thing.UpdateContext = crud(func(d *schema.ResourceData) error {
			return errors.Join(sdkv2.Set(d, "flag", fixture.Must(sdkv2.Input(d).At("flag"))), has(sdkv2.Config(d), sdktest.Want{"timeouts.update": d.Timeout(schema.TimeoutUpdate).String()}))
		})
		thing.start(r)
		r.Apply(`flag = false`, sdktest.Create, nil)
		r.Settle("flag = false\nany = 1\ntimeouts { update = \"2h0m0s\" }", sdktest.Update, sdktest.Want{"timeouts.update": "2h0m0s"})
		r.Settle("any = 1\ntimeouts { update = \"3h0m0s\" }", sdktest.Update, sdktest.Want{"timeouts.update": "3h0m0s"})
	})
}

func TestAPlainZeroInATupleKeepsItsNull(t *testing.T) {
	pair := &types.Attribute{Type: cty.Tuple([]cty.Type{cty.List(cty.String)}), Optional: true}
	anything := &types.Attribute{Type: cty.DynamicPseudoType, Optional: true}
	thing := newThing(fields{}, sdkv2.Extension{Native: &types.Block{BlockTypes: map[string]*types.NestedBlock{
		"rule": {Nesting: types.NestingList, Block: types.Block{Attributes: map[string]*types.Attribute{"pair": pair, "extra": anything}}},
	}}})
	thing.ReadContext = crud(func(d *schema.ResourceData) error {
		return sdkv2.Set(d, "rule", []any{object{"pair": []any{[]any{}}}})
	})
	r, config := thing.resource(), `rule { pair = [null] }`
	must(t, r.Apply(config).Err())
	must(t, r.Plan(config).Check(sdktest.None, nil))
}
