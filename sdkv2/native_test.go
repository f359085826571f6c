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
	both(t, func(r *run) {
		newThing(fields{}, extent{Native: &types.Block{BlockTypes: blockTypes{
			"one": {Block: numbered, Nesting: types.NestingSingle}, "group": {Block: numbered, Nesting: types.NestingGroup},
			"list": {Block: numbered, Nesting: types.NestingList}, "set": {Block: numbered, Nesting: types.NestingSet},
			"map": {Block: numbered, Nesting: types.NestingMap}, "mixed": {Block: *anything, Nesting: types.NestingList},
			"named": {Block: *anything, Nesting: types.NestingMap},
		}}}).start(r)
		const source = "one {}\ngroup { n = 0 }\nlist { n = 0.1 }\nset {}\nset { n = 0 }\nmap \"a.b\" { n = 9007199254740993 }\nmixed { any = 1 }\nmixed { any = [\"x\"] }\nnamed \"k\" { any = true }"
		full := want{"one.n": nil, "group.n": 0, "set.#": 2, `map["a.b"].n`: int64(1<<53 + 1), "mixed.1.any.0": "x", "named.k.any": true}
		r.Settle(``, create, want{"one": nil, "group.n": nil, "list.#": 0, "mixed.#": 0})
		r.Settle(source, update, full)
		r.Import("id", full)
		r.Plan(source, none, nil)
		r.Plan("dynamic \"set\" {\nfor_each = unknown([1])\ncontent { n = set.value }\n}", update, nil)
		r.Settle(``, update, want{"set.#": 0})
		r.Destroy()
	})
}

func TestNativeComputedUnknownAndForceNew(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"other": optional(text, forceNew)}, extent{ForceNew: []string{"zone"}, Native: &types.Block{
			Attributes: attributes{
				"zone": {Type: cty.String, Required: true}, "size": {Type: cty.Number, Optional: true, Computed: true},
				"status": {Type: cty.DynamicPseudoType, Computed: true},
			},
			BlockTypes: blockTypes{"disk": {Nesting: types.NestingSet, Block: types.Block{Attributes: attributes{
				"name": {Type: cty.String, Required: true}, "serial": {Type: cty.String, Computed: true},
			}}}},
		}})
		put := crud(func(d data) error {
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
				added, removed, _ := sdkv2.GetSetChange(d, "disk")
				if fixture.Must(sdkv2.HasChangeExcept(d, "disk")) || !fixture.Must(sdkv2.HasChange(d, "disk")) || len(added) != 1 || len(removed) != 0 {
					err = fmt.Errorf("%d added and %d removed", len(added), len(removed))
				}
			}
			return errors.Join(err, sdkv2.Set(d, "disk", disks), sdkv2.Set(d, "status", object{"up": true}))
		})
		h.CreateContext, h.UpdateContext = put, put
		h.start(r)
		const source = "zone = \"a\"\ndisk { name = \"x\" }\n"
		r.Plan(source, create, want{"size": value.Unknown[int](), "status": cty.DynamicVal})
		r.Settle(source, create, want{"size": nil, "status.up": true, "disk": []object{{"name": "x", "serial": "#x"}}})
		step := r.Apply(source+`disk { name = "y" }`, update, want{"disk.#": 2})
		must(r, step.CheckPlan(update, want{"status.up": true, "disk": []object{{"name": "x", "serial": "#x"}, {"name": "y", "serial": value.Unknown[string]()}}}))
		r.Plan(`zone = unknown("a")`, replace, want{"status": cty.DynamicVal})
		r.Apply("zone = \"b\"\nsize = unknown(3)", replace, want{"size": 3})
		fails(r, r.TryApply(`zone = null`).Err(), "zone: the attribute is required")
		fails(r, r.TryApply("zone = \"b\"\nstatus = 1").Err(), "status")
	})
}

func TestNativeAfterAFailedApply(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{}, extent{Native: &types.Block{Attributes: attributes{"any": anything.Attributes["any"], "n": numbered.Attributes["n"]}}})
		h.UpdateContext = crud(func(d data) error { return errors.Join(sdkv2.Set(d, "n", 2), errors.New("boom")) })
		h.DeleteContext = crud(func(d data) error { return errors.Join(has(sdkv2.Input(d), want{"any": "old"}), errors.New("boom")) })
		h.ReadContext = schema.NoopContext
		h.start(r)
		r.Apply("any = \"old\"\nn = 1", create, nil)
		step := r.TryApply("any = \"new\"\nn = 3")
		fails(r, step.Err(), "boom")
		must(r, has(step.State, want{"any": "old", "n": 2}))
		step = r.TryDestroy()
		fails(r, step.Err(), "boom")
		must(r, has(step.State, want{"any": "old", "n": 2}))
	})
}

func TestMovingIntoNativeAndBackPlansNothing(t *testing.T) {
	both(t, func(r *run) {
		body := fields{"n": optional(integer), "flag": optional(boolean)}
		before := newThing(fields{"l": optional(list, blocksOf(body)), "u": optional(set, forceNew, blocksOf(body)), "tags": optional(schema.TypeMap)}, extent{})
		block := types.Block{Attributes: attributes{"n": numbered.Attributes["n"], "flag": {Type: cty.Bool, Optional: true}}}
		after := newThing(fields{}, extent{ForceNew: []string{"u"}, Native: &types.Block{
			Attributes: attributes{"tags": {Type: cty.Map(cty.String), Optional: true}},
			BlockTypes: blockTypes{"l": {Block: block, Nesting: types.NestingList}, "u": {Block: block, Nesting: types.NestingSet}},
		}})
		const source = "l { n = 1 }\nu { n = 1 }\n"
		r.Start(before.provider.GRPCProvider(), "", "test_thing")
		r.Apply(source, create, nil)
		r.Refresh(want{"l.0.flag": false, "u": []object{{"n": 1, "flag": false}}, "tags": object{}})
		r.Upgrade(after.server())
		r.Plan(source, none, want{"l.0.n": 1})
		r.Settle("l { n = 2 }\nu { n = 1 }", update, want{"l.0.flag": nil})
		r.Settle("l {\nn = 2\nflag = false\n}\nu { n = 1 }", update, want{"l.0.flag": false})
		r.Settle("l { n = 2 }\nu { n = 1 }", update, want{"l.0.flag": nil})
		before.ReadContext = schema.NoopContext
		r.Upgrade(before.provider.GRPCProvider())
		r.Plan("l { n = 2 }\nu { n = 1 }", none, want{"l.0.n": 2})
	})
}

func TestUpgradersSeeAndRewriteNative(t *testing.T) {
	h := newThing(fields{"n": optional(integer)}, extent{Native: &types.Block{
		Attributes: attributes{"any": anything.Attributes["any"], "big": numbered.Attributes["n"], "moved": {Type: cty.List(cty.String), Optional: true}},
		BlockTypes: blockTypes{"site": {Block: numbered, Nesting: types.NestingMap}, "new": {Block: numbered, Nesting: types.NestingList}},
	}})
	h.SchemaVersion, h.StateUpgraders = 1, []schema.StateUpgrader{{Type: hcty.EmptyObject, Upgrade: func(_ context.Context, state object, _ any) (object, error) {
		state["n"] = state["n"].(float64) + 1
		state["any"] = object{"parsed": json.RawMessage(state["any"].(string))}
		return state, nil
	}}}
	r := h.resource()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "n": 1, "any": "[1]", "big": 9007199254740993, "site": {"a": {"n": 1, "gone": 2}}}`}
	upgraded := want{"n": 2, "any.parsed.0": 1, "big": int64(1<<53 + 1), "site.a.n": 1, "new.#": 0}
	must(t, r.Refresh().Check(none, upgraded))
	must(t, r.Refresh().Check(none, upgraded))
	r.Stored = sdktest.Stored{SchemaVersion: 1, Attributes: `{"id": "id", "site": {"a": {"n": "s3cret"}}}`}
	if err := r.Refresh().Err(); err == nil || !strings.Contains(err.Error(), "site.a.n: ") || strings.Contains(err.Error(), "s3cret") {
		t.Error(err)
	}
	resp := fixture.Must(h.server().UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{
		TypeName: "test_thing", Version: 1, RawState: &tfprotov5.RawState{Flatmap: map[string]string{"id": "id", "moved.#": "1", "moved.0": "kept"}},
	}))
	if resp.Diagnostics != nil || !strings.Contains(string(resp.UpgradedState.MsgPack), "kept") {
		t.Errorf("flat state: %+v", resp)
	}
}

func TestImporterWritesAndOtherImportedTypes(t *testing.T) {
	h := newThing(fields{"flag": optional(boolean)}, extent{Nullable: []string{"flag"}, Native: anything})
	h.Importer.StateContext = func(_ context.Context, d data, _ any) ([]data, error) {
		extra := h.Data(nil)
		extra.SetId("extra")
		return []data{d, extra}, errors.Join(sdkv2.Set(d, "any", "imported"), sdkv2.Set(d, "flag", nil))
	}
	must(t, h.resource().Import("id").Check(none, want{"any": "imported", "flag": nil}))
	resp := fixture.Must(h.server().ImportResourceState(t.Context(), &tfprotov5.ImportResourceStateRequest{TypeName: "test_thing", ID: "id"}))
	if extra := string(resp.ImportedResources[1].State.MsgPack); !strings.Contains(extra, "\xa3any\xc0") {
		t.Errorf("got %q", extra)
	}
}

func TestExistsSeesNative(t *testing.T) {
	h := newThing(fields{}, extent{Native: anything})
	//lint:ignore SA1019 providers still use it
	h.Exists = func(d data, _ any) (bool, error) { return false, has(sdkv2.State(d), want{"any": 1}) }
	r := h.resource()
	must(t, r.Apply(`any = 1`).Err())
	must(t, r.Refresh().Check(none, want{"": nil}))
}

func TestGeneratedConfiguration(t *testing.T) {
	h := newThing(fields{"s": optional(text)}, extent{Nullable: []string{"s"}, Native: &types.Block{Attributes: attributes{
		"any": anything.Attributes["any"], "status": {Type: cty.String, Computed: true},
	}}})
	ty := cty.Object(map[string]cty.Type{"id": cty.String, "s": cty.String, "other": cty.String, "any": cty.DynamicPseudoType, "status": cty.String})
	codec := fixture.Must(msgpack.NewCodec(ty))
	state := fixture.Must(codec.Encode(fixture.Must(convert.From(object{"id": "id", "s": "", "other": "", "any": 1, "status": "up"}, ty))))
	resp := fixture.Must(h.server().GenerateResourceConfig(t.Context(), &tfprotov5.GenerateResourceConfigRequest{TypeName: "test_thing", State: &tfprotov5.DynamicValue{MsgPack: state}}))
	must(t, has(fixture.Must(codec.Decode(resp.Config.MsgPack)), want{"s": "", "other": nil, "any": 1, "status": nil}))
}

func TestNativeSensitiveAndDescriptionsReachTheCLI(t *testing.T) {
	t.Parallel()
	h := newThing(fields{}, extent{Native: &types.Block{Attributes: attributes{"keys": {Type: cty.Map(cty.String), Optional: true, Sensitive: true, Description: "Keys by name."}}}})
	r := tofutest.NewResource(t, h.server(), "", "test_thing")
	r.Configure(`keys = {a = "s3cret"}`, "")
	if plan := r.Must("plan", "-no-color"); strings.Contains(plan, "s3cret") || !strings.Contains(plan, "(sensitive value)") {
		t.Error(plan)
	}
	if schemas := r.Must("providers", "schema", "-json"); !strings.Contains(schemas, "Keys by name.") {
		t.Error(schemas)
	}
}

func TestMalformedRequestsAreDiagnostics(t *testing.T) {
	server, ctx := newThing(fields{}, extent{Native: anything}).server(), t.Context()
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

func TestImportOfADynamicValuePlansNothing(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{}, extent{Native: anything, ForceNew: []string{"any"}}).start(r)
		r.Apply(`any = {a = ["x"]}`, create, nil)
		h.store("any", fixture.Must(convert.From(map[string][]string{"a": {"x"}}, cty.DynamicPseudoType)))
		r.Import("id", nil)
		r.Plan(`any = {a = ["x"]}`, none, nil)
		r.Plan(`any = {a = ["y"]}`, replace, nil)
	})
}

func TestFailedCreateLeavesDeleteItsNativeValues(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{}, extent{Native: anything})
		h.CreateContext = crud(func(d data) error { d.SetId("id"); return errors.New("boom") })
		h.DeleteContext = crud(func(d data) error { return has(sdkv2.Input(d), want{"any": "zone"}) })
		h.start(r)
		fails(r, r.TryApply(`any = "zone"`).Err(), "boom")
		r.Plan(`any = "zone"`, replace, nil)
		r.Destroy()
	})
}

func TestNewTimeoutsComeWithAChangeThatIsOursAlone(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"flag": optional(boolean)}, extent{Native: anything, Nullable: []string{"flag"}})
		h.Timeouts, h.ReadContext = &schema.ResourceTimeout{Update: fixture.Ptr(time.Minute)}, schema.NoopContext
		h.CreateContext = crud(h.send)
		h.UpdateContext = crud(func(d data) error {
			return errors.Join(sdkv2.Set(d, "flag", fixture.Must(sdkv2.Input(d).At("flag"))), has(sdkv2.Config(d), want{"timeouts.update": d.Timeout(schema.TimeoutUpdate).String()}))
		})
		h.start(r)
		r.Apply(`flag = false`, create, nil)
		r.Settle("flag = false\nany = 1\ntimeouts { update = \"2h0m0s\" }", update, want{"timeouts.update": "2h0m0s"})
		r.Settle("any = 1\ntimeouts { update = \"3h0m0s\" }", update, want{"timeouts.update": "3h0m0s"})
	})
}
