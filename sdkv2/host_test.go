package sdkv2_test

// These are about a d that no protocol server has made.

import (
	"errors"
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func stateOf(flat map[string]string) *terraform.InstanceState {
	state := &terraform.InstanceState{ID: "id", Attributes: map[string]string{"id": "id"}}
	maps.Copy(state.Attributes, flat)
	return state
}

func configOf(raw object) *terraform.ResourceConfig { return terraform.NewResourceConfigRaw(raw) }

func TestTheIDAndTheStateUnderCrossplane(t *testing.T) {
	var seen sightings
	thing := newThing(fields{}, sdkv2.Extension{}).customize(func(d *schema.ResourceDiff) error {
		if d.Id() == "" {
			seen.add(errors.Join(getChangeIs(d, "id", value.Unknown[string](), value.Unknown[string]()), has(sdkv2.State(d), sdktest.Want{"": nil})))
		}
		return nil
	}).inUpdate(func(d *schema.ResourceData) error { return getChangeIs(d, "id", value.Of("id"), value.Of("id")) })
	m := crossplane.New(thing.Resource)
	reconcile(t, m, object{"other": "a"})
	seen.check(t)
	reconcile(t, m, object{"other": "b"})
}

func TestAPlanIsThereOnlyWhereTheSDKsServerMadeOne(t *testing.T) {
	thing := newThing(fields{}, sdkv2.Extension{})
	thing.inLastPlan(t, plainServer, "", `other = "a"`, func(d *schema.ResourceDiff) error {
		return errors.Join(has(sdkv2.Plan(d), sdktest.Want{"other": "a"}), has(sdkv2.State(d), sdktest.Want{"": nil}))
	})
	if d := thing.Data(stateOf(nil)); sdkv2.Plan(d).Available() || sdkv2.State(d).Available() {
		t.Error("a d with no raw values has a plan or a state")
	}
	must(t, getChangeIs(thing.Data(stateOf(nil)), "id", value.Of("id"), value.Of("id")))

	var seen sightings
	thing.CustomizeDiff = nil
	thing.inSuppressFunc(&seen, func(d *schema.ResourceData) error { return has(sdkv2.State(d), sdktest.Want{"": nil}) })
	must(t, thing.applyAll(t, plainServer).Plan(`other = "a"`).Err())
	seen.check(t)
}

func TestTheTimeoutsOfADataSource(t *testing.T) {
	var seen sightings
	thing := withTimeouts(newThing(fields{}, sdkv2.Extension{}))
	source := &schema.Resource{Schema: thing.Schema, Timeouts: &schema.ResourceTimeout{Read: thing.Timeouts.Read}}
	source.ReadContext = crud(func(d *schema.ResourceData) error {
		seen.add(readsAs(d, "timeouts.read", value.Of("2m")))
		d.SetId("id")
		return nil
	})
	thing.provider.DataSourcesMap = map[string]*schema.Resource{"test_thing": source}
	for _, serve := range servers {
		must(t, fixture.Must(sdktest.New(serve(thing), "")).ReadData("test_thing", "other = \"a\"\ntimeouts { read = \"2m\" }").Err())
		seen.check(t)
	}
}

func TestAStateFromBeforeADefaultHasNone(t *testing.T) {
	for _, serve := range servers {
		thing := newThing(fields{"mtu": optional(schema.TypeInt, defaults(0))}, sdkv2.Extension{})
		thing.ReadContext = crud(func(d *schema.ResourceData) error { return readsAs(d, "mtu", value.Null[int]()) })
		r := thing.applyAll(t, serve)
		r.Stored = sdktest.Stored{Attributes: `{"id": "id"}`}
		must(t, r.Refresh().Err())
	}
}

// An update leaves a ghost of each set block with a map that it replaces.
func TestNoGhostWhereThereIsOnlyD(t *testing.T) {
	rules := optional(schema.TypeSet, blocksOf(fields{"name": optional(schema.TypeString, ignoresCase), "tags": stringMap()}))
	thing := newThing(fields{"rule": rules}, sdkv2.Extension{})
	thing.inUpdate(func(d *schema.ResourceData) error {
		if d.Get("rule").(*schema.Set).Len() <= 2 {
			return errors.New("d.Get has no ghost")
		}
		return nil
	})
	rule := func(name string) object { return object{"name": name, "tags": object{"k": name}} }
	m := crossplane.New(thing.Resource)
	reconcile(t, m, object{"rule": []any{rule("a"), rule("b")}})
	reconcile(t, m, object{"rule": []any{rule("a"), rule("c")}})
	thing.holds(t, sdktest.Want{"rule": []any{rule("a"), rule("c")}})
}

func TestACreateUnderCrossplaneComputesNothingOfASet(t *testing.T) {
	rules := optional(schema.TypeSet, blocksOf(fields{"name": optional(schema.TypeString), "serial": optional(schema.TypeInt, computed)}))
	thing := newThing(fields{"rule": rules}, sdkv2.Extension{})
	reconcile(t, crossplane.New(thing.Resource), object{"rule": []any{object{"name": "plumless"}, object{"name": "buckeroo"}}})
	thing.holds(t, sdktest.Want{"rule": []any{object{"name": "plumless", "serial": nil}, object{"name": "buckeroo", "serial": nil}}})
}

func TestADataThatWrapsNoDIsAnError(t *testing.T) {
	_, err := sdkv2.Input(struct{ sdkv2.Data }{}).At("name")
	must(t, isError(err, value.ErrUnavailable))
	fails(t, err, "wraps no *schema.ResourceData")
}
