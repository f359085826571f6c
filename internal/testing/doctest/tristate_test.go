package doctest

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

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
			before := providerWith(map[string]*schema.Schema{c.name: &c.old}, schema.NoopContext)
			after := providerWith(map[string]*schema.Schema{c.name: {Type: c.new, Optional: true}}, schema.NoopContext)
			edge := after.ResourcesMap["sdwan_edge"]
			edge.SchemaVersion = 1
			edge.StateUpgraders = []schema.StateUpgrader{{Type: before.ResourcesMap["sdwan_edge"].CoreConfigSchema().ImpliedType(), Upgrade: c.upgrade}}
			r.Start(before.GRPCProvider(), "", "sdwan_edge")
			r.Apply(c.body, sdktest.Create, nil)
			r.Upgrade(withNullable(after, c.name))
			r.Plan(c.body, c.action, sdktest.Want{c.name: c.planned})
		}
	})
}
