package sdktest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// newThing returns a resource with the fields, a string named other, and an API
// that stores nothing.
func newThing(fields map[string]*schema.Schema) *schema.Resource {
	fields["other"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	return &schema.Resource{
		Schema:        fields,
		CreateContext: writes(nil),
		ReadContext:   schema.NoopContext, UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func writes(values map[string]any) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(_ context.Context, d *schema.ResourceData, _ any) (diags diag.Diagnostics) {
		d.SetId("id")
		for name, v := range values {
			diags = append(diags, diag.FromErr(d.Set(name, v))...)
		}
		return diags
	}
}

func customize(thing *schema.Resource, f func(*schema.ResourceDiff) error) {
	thing.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { return f(d) }
}

func serverOf(thing *schema.Resource) tfprotov5.ProviderServer {
	return (&schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": thing}}).GRPCProvider()
}

// both runs a scenario, which starts its own thing, with sdktest and with the CLI.
func both(t *testing.T, name string, scenario func(*tofutest.Run)) {
	t.Run(name, func(t *testing.T) { tofutest.Both(t, scenario) })
}

func start(r *tofutest.Run, thing *schema.Resource) { r.Start(serverOf(thing), "", "test_thing") }

func wantError(t testing.TB, err error, about string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), about) {
		t.Errorf("got %v, want an error about %q", err, about)
	}
}

func optionalString() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true} }

func computedString() *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true}
}

func blocks(ty schema.ValueType, fields map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{Type: ty, Optional: true, Elem: &schema.Resource{Schema: fields}}
}

func ignoring(paths string) string { return "\nlifecycle { ignore_changes = " + paths + " }" }

const (
	inconsistentResult = "inconsistent result after apply"
	inconsistentPlan   = "inconsistent final plan"
	invalidPlan        = "invalid plan"
)

func TestAnObjectMayNotVanish(t *testing.T) {
	both(t, "in Create", func(r *tofutest.Run) {
		thing := newThing(map[string]*schema.Schema{})
		thing.CreateContext = schema.NoopContext
		start(r, thing)
		wantError(r, r.TryApply(``).Err(), inconsistentResult)
		r.Plan(``, sdktest.Create, nil)
	})
	both(t, "in Update", func(r *tofutest.Run) {
		thing := newThing(map[string]*schema.Schema{})
		thing.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId("")
			return nil
		}
		start(r, thing)
		r.Apply(`other = "a"`, sdktest.Create, nil)
		wantError(r, r.TryApply(`other = "b"`).Err(), inconsistentResult)
		r.Plan(`other = "a"`, sdktest.None, nil)
	})
}

func TestTheFinalPlanAgreesWithTheFirst(t *testing.T) {
	derive := func(field *schema.Schema, value func(other string) any) *schema.Resource {
		thing := newThing(map[string]*schema.Schema{"derived": field})
		customize(thing, func(d *schema.ResourceDiff) error { return d.SetNew("derived", value(d.Get("other").(string))) })
		return thing
	}
	both(t, "a value made from an unknown", func(r *tofutest.Run) {
		start(r, derive(computedString(), func(other string) any { return "x-" + other }))
		wantError(r, r.TryApply(`other = unknown("a")`).Err(), inconsistentPlan)
		r.Apply(`other = "a"`, sdktest.Create, sdktest.Want{"derived": "x-a"})
		wantError(r, r.TryApply(`other = unknown("b")`).Err(), inconsistentPlan)
	})
	for name, ty := range map[string]schema.ValueType{"a list that grows": schema.TypeList, "a set that grows": schema.TypeSet} {
		both(t, name, func(r *tofutest.Run) {
			field := &schema.Schema{Type: ty, Computed: true, Elem: &schema.Schema{Type: schema.TypeString}}
			start(r, derive(field, func(other string) any { return strings.Fields("x " + other) }))
			wantError(r, r.TryApply(`other = unknown("a")`).Err(), inconsistentPlan)
			r.Apply(`other = unknown("")`, sdktest.Create, nil)
		})
	}
	both(t, "an update that becomes a replacement", func(r *tofutest.Run) {
		thing := newThing(map[string]*schema.Schema{})
		customize(thing, func(d *schema.ResourceDiff) error {
			if d.Get("other") == "b" {
				return d.ForceNew("other")
			}
			return nil
		})
		start(r, thing)
		r.Apply(`other = "a"`, sdktest.Create, nil)
		wantError(r, r.TryApply(`other = unknown("b")`).Err(), inconsistentPlan)
	})
	both(t, "set blocks may merge", func(r *tofutest.Run) {
		start(r, newThing(map[string]*schema.Schema{"rule": blocks(schema.TypeSet, map[string]*schema.Schema{"name": optionalString()})}))
		r.Apply("rule { name = \"a\" }\nrule { name = unknown(\"a\") }", sdktest.Create, sdktest.Want{"rule.#": 1})
	})
}

func TestStrictChecksWhereTheResourceAsks(t *testing.T) {
	for _, strict := range []bool{false, true} {
		wantErrorIfStrict := func(r *tofutest.Run, step sdktest.Step, about string) {
			r.Helper()
			if strict {
				wantError(r, step.Err(), about)
			} else if step.Err() != nil {
				r.Error(step.Err())
			}
		}
		both(t, fmt.Sprint("apply, strict ", strict), func(r *tofutest.Run) {
			thing := newThing(map[string]*schema.Schema{})
			thing.EnableLegacyTypeSystemApplyErrors, thing.CreateContext = strict, writes(map[string]any{"other": "A"})
			start(r, thing)
			wantErrorIfStrict(r, r.TryApply(`other = "a"`), inconsistentResult)
			if strict {
				r.Apply(`other = "A"`, sdktest.Replace, nil) // it is tainted
			}
		})
		both(t, fmt.Sprint("plan, strict ", strict), func(r *tofutest.Run) {
			withDefault := &schema.Schema{Type: schema.TypeInt, Optional: true, Default: 1}
			thing := newThing(map[string]*schema.Schema{
				"mtu": withDefault, "serial": computedString(), "port": blocks(schema.TypeList, map[string]*schema.Schema{"mtu": withDefault}),
			})
			thing.EnableLegacyTypeSystemPlanErrors = strict
			start(r, thing)
			wantErrorIfStrict(r, r.TryPlan(``), invalidPlan)
			wantErrorIfStrict(r, r.TryPlan("mtu = 2\nport {}"), invalidPlan)
			r.Apply("mtu = 2\nport { mtu = unknown(2) }", sdktest.Create, nil)
		})
	}
}

func TestAWriteOnlyAttributeMayForceAReplacement(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(map[string]*schema.Schema{"password": {Type: schema.TypeString, Optional: true, WriteOnly: true}})
		customize(thing, func(d *schema.ResourceDiff) error {
			if d.Id() != "" && d.HasChange("password") {
				return d.ForceNew("password")
			}
			return nil
		})
		start(r, thing)
		r.Apply(``, sdktest.Create, nil)
		r.Apply(`other = "a"`, sdktest.Update, nil)
		r.Apply(`password = "p"`, sdktest.Replace, sdktest.Want{"password": nil})
	})
}

func TestOnlyAnIndexIgnoresAMapKey(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		start(r, newThing(map[string]*schema.Schema{"tags": {Type: schema.TypeMap, Optional: true}}))
		r.Apply(`tags = {a = "1"}`, sdktest.Create, nil)
		r.Plan(`tags = {a = "2"}`+ignoring(`[tags["a"]]`), sdktest.None, nil)
		r.Apply(`tags = {a = "2"}`+ignoring(`[tags.a]`), sdktest.Update, sdktest.Want{"tags.a": "2"})
	})
}

func TestIgnoreChangesTakesQuotedNames(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		start(r, newThing(map[string]*schema.Schema{"port": blocks(schema.TypeList, map[string]*schema.Schema{"name": optionalString()})}))
		r.Apply("other = \"a\"\nport { name = \"a\" }", sdktest.Create, nil)
		r.Plan("other = \"b\"\nport { name = \"b\" }"+ignoring(`["other", "port[0].name"]`), sdktest.None, nil)
		wantError(r, r.TryPlan(ignoring(`["*"]`)).Err(), "")
	})
}

func TestASetInsideASetBlockIsNotCarriedOver(t *testing.T) {
	for name, ty := range map[string]schema.ValueType{"set": schema.TypeSet, "list": schema.TypeList} {
		both(t, name, func(r *tofutest.Run) {
			ports := &schema.Schema{Type: ty, Optional: true, Computed: true, Elem: &schema.Schema{Type: schema.TypeInt}}
			thing := newThing(map[string]*schema.Schema{"rule": blocks(schema.TypeSet, map[string]*schema.Schema{"name": optionalString(), "ports": ports})})
			proposals := make(chan bool, 10)
			start(r, thing)
			r.Apply("rule {\nname = \"a\"\nports = [80]\n}", sdktest.Create, nil)
			customize(thing, func(d *schema.ResourceDiff) error {
				proposals <- !d.GetRawPlan().GetAttr("rule").AsValueSlice()[0].GetAttr("ports").IsNull()
				return nil
			})
			r.Upgrade(serverOf(thing))
			if err := r.TryPlan(`rule { name = "a" }`).Err(); err != nil {
				r.Fatal(err)
			}
			if carried := <-proposals; carried != (ty == schema.TypeList) {
				r.Errorf("the prior ports were proposed: %v", carried)
			}
		})
	}
}

func TestCheckFailsOnALostWrite(t *testing.T) {
	for summary, fails := range map[string]bool{
		"Change between unset and zero was not recorded":   true,
		"Write contradicts the plan on unset against zero": true,
		"Difference between unset and zero is ignored":     false,
		"The provider's own warning":                       false,
	} {
		both(t, summary, func(r *tofutest.Run) {
			thing := newThing(map[string]*schema.Schema{})
			thing.UpdateContext = func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
				return diag.Diagnostics{{Severity: diag.Warning, Summary: summary, Detail: "the advice"}}
			}
			start(r, thing)
			r.Apply(``, sdktest.Create, nil)
			step := r.TryApply(`other = "a"`)
			if step.Err() != nil {
				r.Fatal(step.Err())
			}
			for _, err := range []error{step.Check(sdktest.Update, nil), step.CheckPlan(sdktest.Update, nil)} {
				if fails {
					wantError(r, err, summary+": the advice")
				} else if err != nil {
					r.Error(err)
				}
			}
		})
	}
}
