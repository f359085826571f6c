package request_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestUnderCrossplaneACreateHasANullStateAndAnUnknownID(t *testing.T) {
	var seen Sightings
	thing := NewThing(Fields{}, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
		if d.Id() == "" {
			seen.Add(errors.Join(GetChangeIs(d, "id", value.Unknown[string](), value.Unknown[string]()), Has(sdkv2.State(d), sdktest.Want{"": nil})))
		}
		return nil
	}).InUpdate(func(d *schema.ResourceData) error { return GetChangeIs(d, "id", value.Of("id"), value.Of("id")) })
	m := crossplane.New(thing.Resource)
	Reconcile(t, m, Object{"other": "a"})
	seen.Check(t)
	Reconcile(t, m, Object{"other": "b"})
}

func TestAPlanIsThereOnlyWhereTheSDKsServerMadeOne(t *testing.T) {
	thing := NewThing(Fields{}, sdkv2.Extension{})
	thing.InLastPlan(t, PlainServer, "", `other = "a"`, func(d *schema.ResourceDiff) error {
		return errors.Join(Has(sdkv2.Plan(d), sdktest.Want{"other": "a"}), Has(sdkv2.State(d), sdktest.Want{"": nil}))
	})
	if d := thing.Data(StateOf(nil)); sdkv2.Plan(d).Available() || sdkv2.State(d).Available() {
		t.Error("a d with no raw values has a plan or a state")
	}
	Must(t, GetChangeIs(thing.Data(StateOf(nil)), "id", value.Of("id"), value.Of("id")))

	var seen Sightings
	thing.CustomizeDiff = nil
	thing.InSuppressFunc(&seen, func(d *schema.ResourceData) error { return Has(sdkv2.State(d), sdktest.Want{"": nil}) })
	Must(t, thing.ApplyAll(t, PlainServer).Plan(`other = "a"`).Err())
	seen.Check(t)
}

func TestUnderCrossplaneAnUpdateHasNoPlanOrState(t *testing.T) {
	planIsUnavailable := func(d sdkv2.Data) error {
		for _, path := range []string{"zone", "tls", "tls.0.port"} {
			if v, err := sdkv2.Plan(d).At(path); !errors.Is(err, value.ErrUnavailable) {
				return fmt.Errorf("%s in a %T: Plan has %v, %v", path, d, v, err)
			}
		}
		if sdkv2.State(d).Available() {
			return fmt.Errorf("a %T has a State", d)
		}
		return Has(sdkv2.Config(d), sdktest.Want{"name": "b"})
	}
	thing := TLSThing().InUpdate(func(d *schema.ResourceData) error { return planIsUnavailable(d) })
	m := crossplane.New(thing.Resource)
	Reconcile(t, m, TLSParameters("a", 443))
	// Here the raw plan is the state, which has the old name.
	thing.Customize(func(d *schema.ResourceDiff) error { return planIsUnavailable(d) })
	Reconcile(t, m, TLSParameters("b", 443))
}

func TestCrossplaneCreateKeepsTheEntriesThatItsPlanLacks(t *testing.T) {
	thing := NewThing(Fields{"tags": Optional(schema.TypeList, OfMaps), "keys": Optional(schema.TypeMap)}, sdkv2.Extension{})
	Reconcile(t, crossplane.New(thing.Resource), crossplane.Parameters{"tags": []any{Object{"k": ""}}, "keys": Object{"#": "x"}})
	thing.Holds(t, sdktest.Want{"tags.0.k": "", "keys": Object{"#": "x"}})
}

func TestCustomizeDiffWithNoRawValuesHasInputAndNoState(t *testing.T) {
	thing := NewThing(Fields{"n": Optional(schema.TypeInt), "flag": Optional(schema.TypeBool), "b": Optional(schema.TypeList, BlocksOf(Fields{"s": Optional(schema.TypeString)}))}, sdkv2.Extension{})
	thing.Customize(func(d *schema.ResourceDiff) error {
		change := tfvalue.GetChange[int](d, "n")
		_, typo := sdkv2.Input(d).At("b.0.z")
		if sdkv2.State(d).Available() || change.Old != value.Of(1) || change.New != value.Of(2) || !errors.Is(typo, value.ErrNoAttribute) {
			t.Error(change, typo)
		}
		return errors.Join(errors.New("ran"), Has(sdkv2.Input(d), sdktest.Want{"": Object{"id": "id", "n": 2, "b": []Object{{"s": "x"}}}}))
	})
	state := &terraform.InstanceState{ID: "id", Attributes: map[string]string{"n": "1"}}
	_, err := thing.Diff(t.Context(), state, terraform.NewResourceConfigRaw(Object{"n": 2, "b": []any{Object{"s": "x"}}}), nil)
	if fmt.Sprint(err) != "ran" {
		t.Error(err)
	}
}

func TestAProviderWithANullRawConfigHasInputAndNoConfig(t *testing.T) {
	p := &schema.Provider{
		Schema: Fields{"a": Optional(schema.TypeBool), "b": Optional(schema.TypeBool), "c": Optional(schema.TypeInt, Defaults(3))},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return sdkv2.Config(d).Available(), sdkv2.Diagnostics(Has(sdkv2.Input(d), sdktest.Want{"a": false, "b": nil, "c": 3}))
		},
	}
	if diags := p.Configure(t.Context(), terraform.NewResourceConfigRaw(Object{"a": false})); diags != nil || p.Meta() != false {
		t.Error(diags, p.Meta())
	}
}

func TestWithNoSetUpThePhaseIsToldFromTheRawValues(t *testing.T) {
	phases := make(map[string]request.Phase)
	note := func(callback string, d sdkv2.Data) error {
		_, r, err := request.Of(d)
		phases[callback] = r.Phase
		return err
	}
	noting := func(callback string) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
		return CRUD(func(d *schema.ResourceData) error {
			defer d.SetId("id")
			return note(callback, d)
		})
	}
	var seen Sightings
	thing := NewThing(Fields{}, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error { return note("CustomizeDiff", d) })
	thing.InSuppressFunc(&seen, func(d *schema.ResourceData) error { return note("DiffSuppressFunc", d) })
	thing.CreateContext, thing.ReadContext, thing.UpdateContext, thing.DeleteContext = noting("Create"), noting("Read"), noting("Update"), noting("Delete")
	Must(t, thing.ApplyAll(t, PlainServer, `other = "a"`, `other = "b"`).Destroy().Err())
	Must(t, Equal("phases", phases, map[string]request.Phase{
		"CustomizeDiff": request.Planning, "DiffSuppressFunc": request.Suppressing,
		"Create": request.Applying, "Update": request.Applying, "Read": request.Reading, "Delete": request.Reading,
	}))
}
