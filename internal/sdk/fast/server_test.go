package fast_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	sdkmsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/sdkcorpus"
)

func randomSchema(seed int) draw.Schema {
	features := draw.AllApplies()
	features.Native, features.Nullable = false, false
	return draw.New(seed, features).Schema
}

// watched gives r callbacks that note what they see. Read writes what the API has, and CustomizeDiff,
// if there is one, forces a replacement and plans the blocks that are Computed.
func watched(r *schema.Resource, api *cty.Value) *twin {
	var w *twin
	remote := func() *schema.ResourceData {
		ty := r.CoreConfigSchema().ImpliedType()
		return r.Data(fixture.Must(r.ShimInstanceStateFromValue(fixture.Must(sdkmsgpack.Unmarshal(w.wire(*api).MsgPack, ty)))))
	}
	r.ReadContext = func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		w.look(d, meta)
		answer := remote()
		for name := range r.SchemaMap() {
			_ = d.Set(name, answer.Get(name)) // what it refuses shows in the state
		}
		return nil
	}
	r.UpdateContext = func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		w.look(d, meta)
		return nil
	}
	if r.CustomizeDiff != nil {
		r.ValidateRawResourceConfigFuncs = append(r.ValidateRawResourceConfigFuncs, func(_ context.Context, req schema.ValidateResourceConfigFuncRequest, _ *schema.ValidateResourceConfigFuncResponse) {
			w.seen = append(w.seen, req.RawConfig.GoString())
		})
		r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, meta any) error {
			w.look(d, meta)
			for i, key := range keysOf("", r.SchemaMap()) {
				if s := r.SchemaMap()[key]; s != nil && s.Computed && sdkdata.BodyOf(s) != nil {
					w.seen = append(w.seen, fmt.Sprint(d.SetNew(key, remote().Get(key))))
				} else if i%3 == 1 {
					w.seen = append(w.seen, fmt.Sprint(d.ForceNew(key)))
				}
			}
			return nil
		}
	}
	w = newTwin(r)
	return w
}

// compareCalls makes each call with a state, an edit of it, and what the API has.
func compareCalls(w *twin, state, proposed cty.Value) error {
	calls := map[string]call{
		"upgrade":        w.upgrade(0, fixture.Must(ctyjson.Marshal(state, w.ty))),
		"read":           w.read(state),
		"validate":       w.validate(proposed),
		"plan no change": w.plan(state, state),
		"plan an update": w.plan(state, proposed),
		"plan a create":  w.plan(cty.NullVal(w.ty), proposed),
		"plan a destroy": w.plan(state, cty.NullVal(w.ty)),
		"apply":          w.apply(state, proposed),
	}
	var errs []error
	for name, c := range calls {
		if err := w.differences(c); err != nil {
			errs = append(errs, fmt.Errorf("%s:\n%w", name, err))
		}
	}
	return errors.Join(errs...)
}

// bySchemaFunc moves the schema into a SchemaFunc that builds it anew, at the top or at every level.
func bySchemaFunc(r *schema.Resource, everywhere bool) {
	fields := r.Schema
	r.Schema, r.SchemaFunc = nil, func() map[string]*schema.Schema {
		built := make(map[string]*schema.Schema)
		for name, s := range fields {
			built[name] = new(*s)
			if elem, ok := s.Elem.(*schema.Resource); ok && everywhere {
				elem = new(*elem)
				bySchemaFunc(elem, true)
				built[name].Elem = elem
			}
		}
		return built
	}
}

func TestAnswersAreTheSDKsOnRandomSchemas(t *testing.T) {
	for seed := range fixture.Seeds(*schemas) {
		s, d := randomSchema(seed), drawer{fixture.NewRandom(seed), 40}
		r := s.Resource()
		if seed%2 == 0 {
			r.CustomizeDiff = nil
		}
		if seed%3 == 0 {
			bySchemaFunc(r, seed%9 == 0)
		}
		var api cty.Value
		w := watched(r, &api)
		api = d.state(w)
		state := d.state(w)
		if err := compareCalls(w, state, d.proposal(w, state)); err != nil {
			t.Errorf("seed %d, %v: %v", seed, s, err)
		}
	}
}

func TestAnswersAreTheSDKsOnTheCorpus(t *testing.T) {
	entries := sdkcorpus.Entries()
	if entries == nil || testing.Short() {
		t.Skip("it needs the corpus, and is slow")
	}
	for i, e := range entries {
		t.Run(e.Name, func(t *testing.T) {
			r := e.Resource()
			if i%2 == 0 {
				r.CustomizeDiff = func(context.Context, *schema.ResourceDiff, any) error { return nil }
			}
			state := fixture.Must(ctyjson.Unmarshal(e.State(), e.Schema.ImpliedType()))
			w, proposed := watched(r, &state), state
			if len(e.Plans) > 0 {
				proposed = e.Plans[0]
			}
			errs := []error{compareCalls(w, state, proposed)}
			for _, stored := range e.Values {
				errs = append(errs, w.differences(w.upgrade(0, stored)))
			}
			if err := errors.Join(errs...); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestSchemaFuncsAreCalledOnce(t *testing.T) {
	calls := 0
	counted := func(fields map[string]*schema.Schema) func() map[string]*schema.Schema {
		return func() map[string]*schema.Schema { calls++; return fields }
	}
	block := &schema.Resource{SchemaFunc: counted(map[string]*schema.Schema{"port": {Type: schema.TypeInt, Optional: true}})}
	read := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics { d.SetId("id-1"); return nil }
	w := newTwin(&schema.Resource{
		SchemaFunc:  counted(map[string]*schema.Schema{"rule": {Type: schema.TypeList, Optional: true, Elem: block}}),
		Identity:    &schema.ResourceIdentity{SchemaFunc: counted(map[string]*schema.Schema{"name": {Type: schema.TypeString, RequiredForImport: true}})},
		ReadContext: read, UpdateContext: read,
		CustomizeDiff: func(context.Context, *schema.ResourceDiff, any) error { return nil },
	})
	const stored = `{"id": "id-1", "rule": [{"port": 80}]}`
	state, ctx := w.wire(fixture.Must(ctyjson.Unmarshal([]byte(stored), w.ty))), t.Context()
	calls = 0
	for range 2 {
		for _, state := range []string{stored, `{"rule": 1}`} {
			fixture.Must(w.ours.UpgradeResourceState(ctx, &tfprotov5.UpgradeResourceStateRequest{TypeName: typeName, RawState: &tfprotov5.RawState{JSON: []byte(state)}}))
		}
		fixture.Must(w.ours.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: typeName, Config: state}))
		fixture.Must(w.ours.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: typeName, CurrentState: state}))
		fixture.Must(w.ours.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{TypeName: typeName, PriorState: state, ProposedNewState: state, Config: state}))
		fixture.Must(w.ours.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{TypeName: typeName, PriorState: state, PlannedState: state, Config: state}))
	}
	if calls != 3 {
		t.Errorf("the three functions were called %d times", calls)
	}
}

func TestADeferringProviderStillDefers(t *testing.T) {
	w := newTwin(ruleSet(map[string]*schema.Schema{"port": {Type: schema.TypeInt, Optional: true}}))
	w.ours.provider.ConfigureProvider = func(_ context.Context, _ schema.ConfigureProviderRequest, resp *schema.ConfigureProviderResponse) {
		resp.Deferred = &schema.Deferred{Reason: schema.DeferredReasonProviderConfigUnknown}
	}
	w.ours.provider.DataSourcesMap = nil
	fixture.Must(w.ours.ConfigureProvider(t.Context(), &tfprotov5.ConfigureProviderRequest{
		Config:             &tfprotov5.DynamicValue{MsgPack: []byte{0x80}},
		ClientCapabilities: &tfprotov5.ConfigureProviderClientCapabilities{DeferralAllowed: true},
	}))
	prior, proposed := w.rules(20, `{"port": %d}`), w.rules(21, `{"port": %d}`)
	if fixture.Must(w.ours.PlanResourceChange(t.Context(), w.planRequest(prior, proposed))).Deferred == nil {
		t.Error("the plan is not deferred")
	}
	if err := w.differences(w.plan(prior, proposed)); err != nil {
		t.Error(err)
	}
}

func TestAnApplyStillRunsTheStateFuncsOfASchemaFunc(t *testing.T) {
	r := &schema.Resource{UpdateContext: noop, Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Optional: true, StateFunc: func(v any) string { return v.(string) + "!" }},
	}}
	bySchemaFunc(r, false)
	w := newTwin(r)
	named := func(name string) cty.Value {
		return cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal("id-1"), "name": cty.StringVal(name)})
	}
	if err := w.differences(w.apply(named("old"), named("new"))); err != nil {
		t.Error(err)
	}
}

func TestAnUnknownTypeOrAMissingValueIsTheSDKsToReport(t *testing.T) {
	w, ctx := newTwin(forcing()), t.Context()
	for _, name := range []string{"test_absent", typeName} {
		for _, c := range []call{
			func(s tfprotov5.ProviderServer) string {
				return showDiagnostics(fixture.Must(s.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{TypeName: name})).Diagnostics)
			},
			func(s tfprotov5.ProviderServer) string {
				return showDiagnostics(fixture.Must(s.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: name})).Diagnostics)
			},
			func(s tfprotov5.ProviderServer) string {
				return showDiagnostics(fixture.Must(s.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: name + "_too"})).Diagnostics)
			},
			func(s tfprotov5.ProviderServer) string {
				return showDiagnostics(fixture.Must(s.UpgradeResourceState(ctx, &tfprotov5.UpgradeResourceStateRequest{TypeName: name})).Diagnostics)
			},
		} {
			if err := w.differences(c); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}
