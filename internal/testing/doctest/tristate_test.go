package doctest

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// edgeCalling returns a resource whose Create and Update call apply.
func edgeCalling(fields map[string]*schema.Schema, apply func(*schema.ResourceData) error) *schema.Resource {
	put := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("id")
		return sdkv2.Diagnostics(apply(d))
	}
	return &schema.Resource{Schema: fields, CreateContext: put, ReadContext: schema.NoopContext, UpdateContext: put, DeleteContext: schema.NoopContext}
}

func writeNothing(*schema.ResourceData) error { return nil }

func serveEdge(edge *schema.Resource, extension sdkv2.Extension) tfprotov5.ProviderServer {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"sdwan_edge": edge}}
	return fixture.Must(sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{"sdwan_edge": extension}}))
}

type edgeResponse struct{ Advertise bool }

func storeEdge(d *schema.ResourceData, edge edgeResponse) error {
	return sdkv2.Set(d, "advertise", edge.Advertise) // a plain bool: false leaves a null as it is
}

func TestAPlainZeroSettles(t *testing.T) {
	var remote edgeResponse
	edge := edgeCalling(map[string]*schema.Schema{"advertise": {Type: schema.TypeBool, Optional: true}}, func(d *schema.ResourceData) error {
		remote.Advertise = tfvalue.Get[bool](d, "advertise")
		return storeEdge(d, remote)
	})
	edge.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return sdkv2.Diagnostics(storeEdge(d, remote))
	}
	p := fixture.Must(sdktest.New(serveEdge(edge, sdkv2.Extension{Nullable: []string{"advertise"}}), ""))
	if err := p.CheckTriState("sdwan_edge", "advertise", `advertise = var.value`, true); err != nil {
		t.Error(err)
	}
}

func planBanner(_ context.Context, d *schema.ResourceDiff, _ any) error {
	banner, err := sdkv2.Config(d).At("banner")
	if err != nil || !banner.IsNull() {
		return err
	}
	return sdkv2.SetNew(d, "banner", "") // left out: plan an empty banner
}

func TestSetNewPlansAnEmptyString(t *testing.T) {
	edge := edgeCalling(map[string]*schema.Schema{"banner": {Type: schema.TypeString, Optional: true, Computed: true}}, func(d *schema.ResourceData) error {
		return sdkv2.Set(d, "banner", tfvalue.Get[string](d, "banner"))
	})
	edge.CustomizeDiff = planBanner
	tofutest.Both(t, func(r *tofutest.Run) {
		r.Start(serveEdge(edge, sdkv2.Extension{Nullable: []string{"banner"}}), "", "sdwan_edge")
		r.Plan(``, sdktest.Create, sdktest.Want{"banner": ""})
		r.Apply(`banner = "hello"`, sdktest.Create, sdktest.Want{"banner": "hello"})
		r.Settle(``, sdktest.Update, sdktest.Want{"banner": ""})
	})
}

func upgradeStringToBool(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	switch state["advertise"] {
	case "true":
		state["advertise"] = true
	case "false":
		state["advertise"] = false
	default:
		state["advertise"] = nil
	}
	return state, nil
}

func upgradeSentinel(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	if state["mtu"] == float64(-1) {
		state["mtu"] = nil
	}
	return state, nil
}

func TestFirstPlanAfterAnUpgrade(t *testing.T) {
	text, sentinel := schema.Schema{Type: schema.TypeString, Optional: true}, schema.Schema{Type: schema.TypeInt, Optional: true, Default: -1}
	tofutest.Both(t, func(r *tofutest.Run) {
		for _, c := range []struct {
			name    string
			old     schema.Schema
			new     schema.ValueType
			upgrade schema.StateUpgradeFunc
			body    string
			action  sdktest.Action
			planned any
		}{
			{"advertise", text, schema.TypeBool, upgradeStringToBool, `advertise = "false"`, sdktest.None, false},
			{"advertise", text, schema.TypeBool, upgradeStringToBool, ``, sdktest.None, nil},
			{"mtu", sentinel, schema.TypeInt, upgradeSentinel, ``, sdktest.None, nil},
			{"mtu", sentinel, schema.TypeInt, upgradeSentinel, `mtu = -1`, sdktest.Update, -1},
		} {
			before := edgeCalling(map[string]*schema.Schema{c.name: &c.old}, writeNothing)
			after := edgeCalling(map[string]*schema.Schema{c.name: {Type: c.new, Optional: true}}, writeNothing)
			after.SchemaVersion = 1
			after.StateUpgraders = []schema.StateUpgrader{{Type: before.CoreConfigSchema().ImpliedType(), Upgrade: c.upgrade}}
			plain := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"sdwan_edge": before}}
			r.Start(plain.GRPCProvider(), "", "sdwan_edge")
			r.Apply(c.body, sdktest.Create, nil)
			r.Upgrade(serveEdge(after, sdkv2.Extension{Nullable: []string{c.name}}))
			r.Plan(c.body, c.action, sdktest.Want{c.name: c.planned})
		}
	})
}
