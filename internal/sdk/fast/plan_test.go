package fast_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

func listOf(fields map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: fields}}
}

// forcing returns a resource whose CustomizeDiff forces the key that is in its attribute "force".
// Its two lists share one schema.
func forcing() *schema.Resource {
	disk := listOf(map[string]*schema.Schema{"size": {Type: schema.TypeInt, Optional: true}})
	node := listOf(map[string]*schema.Schema{"boot": disk, "data": disk, "count": {Type: schema.TypeInt, Optional: true}})
	return &schema.Resource{
		Schema: map[string]*schema.Schema{"force": {Type: schema.TypeString, Optional: true}, "node": node},
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			if key := d.Get("force").(string); key != "" {
				return d.ForceNew(key)
			}
			return nil
		},
	}
}

func (w *twin) disks(force string, size int) cty.Value {
	const state = `{"id": "id-1", "force": %q, "node": [{"boot": [{"size": %d}], "data": [{"size": %[2]d}], "count": %[2]d}]}`
	return fixture.Must(ctyjson.Unmarshal(fmt.Appendf(nil, state, force, size), w.ty))
}

func TestForceNewOnANestedKeyAffectsOnePlan(t *testing.T) {
	w := newTwin(forcing())
	var plans sync.WaitGroup
	for i := range 60 {
		force := []string{"node.0.boot.0.size", "node.0.data.0.size", ""}[i%3]
		plan := w.plan(w.disks("", 1), w.disks(force, 2))
		plans.Go(func() {
			if got, want := plan(w.ours), plan(w.plain); got != want {
				t.Errorf("forcing %q gives %s, and with the SDK %s", force, got, want)
			}
		})
	}
	plans.Wait()
	if resp := fixture.Must(w.ours.PlanResourceChange(t.Context(), w.planRequest(w.disks("", 1), w.disks("node.0.boot.0.size", 2)))); len(resp.RequiresReplace) != 2 {
		t.Errorf("it replaces for %v, and not for the key and the id", resp.RequiresReplace)
	}
}

func TestForceNewStaysLostInABlockThatASchemaFuncBuilds(t *testing.T) {
	r := forcing()
	bySchemaFunc(r.Schema["node"].Elem.(*schema.Resource), false)
	w := newTwin(r)
	if err := w.differences(w.plan(w.disks("", 1), w.disks("node.0.count", 2))); err != nil {
		t.Error(err)
	}
}

func TestSetNewPlansBlocksThatTheRequestLacks(t *testing.T) {
	r := forcing()
	disk := listOf(map[string]*schema.Schema{"kind": {Type: schema.TypeString, Required: true}, "size": {Type: schema.TypeInt, Optional: true}})
	r.Schema["node"] = listOf(map[string]*schema.Schema{"boot": listOf(map[string]*schema.Schema{"disk": disk, "spare": disk})})
	r.Schema["node"].Computed = true
	r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		one := func(name string, v any) []any { return []any{map[string]any{name: v}} }
		return d.SetNew("node", one("boot", one("disk", one("size", 1))))
	}
	w := newTwin(r)
	config := fixture.Must(ctyjson.Unmarshal([]byte(`{"node": []}`), w.ty))
	if err := w.differences(w.plan(cty.NullVal(w.ty), config)); err != nil {
		t.Error(err)
	}
}

func TestAllocationsOfAPlanLeaveOutTheDeepCopy(t *testing.T) {
	fixture.SkipAllocs(t)
	cost := func(isCustomized bool) uint64 {
		r, fields := forcing(), make(map[string]*schema.Schema)
		for i := range 500 {
			fields[fmt.Sprint("attribute_", i)] = &schema.Schema{Type: schema.TypeString, Optional: true}
		}
		if r.Schema["unused"] = listOf(fields); !isCustomized {
			r.CustomizeDiff = nil
			r.Schema["force"].DiffSuppressFunc = func(string, string, string, *schema.ResourceData) bool { return false }
		}
		w := newTwin(r)
		req := w.planRequest(w.disks("", 1), w.disks("", 1))
		fixture.Must(w.ours.PlanResourceChange(t.Context(), req))
		return allocatedBy(func() { fixture.Must(w.ours.PlanResourceChange(t.Context(), req)) })
	}
	if with, without := cost(true), cost(false); with > without+without/2 {
		t.Errorf("%d bytes with a CustomizeDiff, and %d without", with, without)
	}
}

func TestAPlanThatChangesNothingIsTheStateAsItCame(t *testing.T) {
	r := ruleSet(map[string]*schema.Schema{"port": {Type: schema.TypeInt, Optional: true}})
	for _, customize := range []schema.CustomizeDiffFunc{nil, func(context.Context, *schema.ResourceDiff, any) error { return nil }} {
		r.CustomizeDiff = customize
		w := newTwin(r)
		state := w.rules(20, `{"port": %d}`)
		req := w.planRequest(state, state)
		if fixture.Must(w.ours.PlanResourceChange(t.Context(), req)).PlannedState != req.PriorState {
			t.Errorf("with a CustomizeDiff: %t; the plan is not the state", customize != nil)
		}
	}
}
