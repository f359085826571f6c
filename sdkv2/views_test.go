package sdkv2_test

import (
	"strings"
	"testing"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestViewsOutliveTheCallback(t *testing.T) {
	thing := FlagThing()
	var views []value.Value
	thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
		views = append(views, sdkv2.Config(d), sdkv2.Plan(d), sdkv2.Input(d))
		return thing.Send(d)
	})
	for _, server := range []tfprotov5.ProviderServer{thing.Server(), thing.Provider.GRPCProvider()} {
		Must(t, fixture.Must(sdktest.New(server, "")).Resource("test_thing").Apply(`flag = false`).Err())
	}
	for _, v := range views {
		Must(t, Has(v, sdktest.Want{"flag": false}))
	}
}

func TestReadingAScalarOfAViewTakesNoAllocations(t *testing.T) {
	fixture.SkipAllocs(t)
	thing := NewThing(Fields{"flag": Optional(schema.TypeBool), "l": Optional(schema.TypeList, BlocksOf(Fields{"n": Optional(schema.TypeInt)}))}, sdkv2.Extension{})
	var nested bool
	thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
		if n := testing.AllocsPerRun(100, func() {
			_, _ = value.Get[bool](sdkv2.Config(d), "flag")
			_, _ = value.Get[string](sdkv2.Plan(d), "other")
			if nested {
				_, _ = value.Get[int](sdkv2.Plan(d), "l.0.n")
			}
		}); n > 0 {
			t.Errorf("%v allocations; under NewServer: %v", n, nested)
		}
		return thing.Send(d)
	})
	for _, server := range []tfprotov5.ProviderServer{thing.Provider.GRPCProvider(), thing.Server()} {
		Must(t, fixture.Must(sdktest.New(server, "")).Resource("test_thing").Apply("flag = true\nother = \"x\"\nl { n = 1000 }").Err())
		nested = true
	}
}

func TestANilOrBrokenDGivesErrorsAndNoPanic(t *testing.T) {
	for _, d := range []sdkv2.Data{nil, (*schema.ResourceData)(nil), (*schema.ResourceDiff)(nil), new(schema.ResourceData), new(schema.ResourceDiff)} {
		for _, view := range []func(sdkv2.Data) value.Value{sdkv2.Config, sdkv2.Plan, sdkv2.State, sdkv2.Input} {
			_, err := value.Get[string](view(d), "a.0")
			Fails(t, err, "a.0: ")
		}
		Fails(t, MistakeOf(func() { tfvalue.GetChange[bool](d, "a") }), "a: ")
	}
	Fails(t, sdkv2.Set(nil, "a", 1), "a: ")
	if _, err := sdkv2.NewServer(nil, sdkv2.Options{}); err == nil || sdkv2.Diagnostics(nil) != nil || sdkv2.FromCty(hcty.NilVal).Available() {
		t.Error("a nil was taken for a value")
	}
	// The SDK cannot parse this state, and panics with the value.
	d := FlagThing().Data(&terraform.InstanceState{ID: "id", Attributes: map[string]string{"flag": "s3cret"}})
	if _, err := value.Get[bool](sdkv2.Input(d), "flag"); err == nil || strings.Contains(err.Error(), "s3cret") {
		t.Error(err)
	}
}

func TestForkValuesKeepTheirMarks(t *testing.T) {
	v := sdkv2.FromCty(hcty.ObjectVal(map[string]hcty.Value{"l": hcty.ListVal([]hcty.Value{hcty.StringVal("x").Mark("a").Mark("b")})}).Mark("c"))
	wanted := cty.ObjectVal(map[string]cty.Value{"l": cty.ListVal([]cty.Value{cty.StringVal("x").Mark("a").Mark("b")})}).Mark("c")
	if got := fixture.Must(v.Cty()); !got.RawEquals(wanted) || fixture.Must(value.Get[string](v, "l.0")) != value.Of("x") {
		t.Errorf("got %#v", got)
	}
}

func TestConfigShowsThatAComputedSetIsOmitted(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		NewThing(Fields{"zones": Optional(schema.TypeSet, Of(schema.TypeString), Computed)}, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
			zones, err := sdkv2.Config(d).At("zones")
			if zones.IsNull() {
				return d.SetNew("zones", nil)
			}
			return err
		}).Start(r)
		r.Apply(`zones = ["a"]`, sdktest.Create, sdktest.Want{"zones.#": 1})
		r.Apply(``, sdktest.Update, sdktest.Want{"zones.#": 0})
	})
}
