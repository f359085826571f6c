package bench

import (
	"testing"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

func get[T value.Scalar](v value.Value, path string) T { return must(value.Get[T](v, path)).OrZero() }

func compareScalars(b *testing.B, serve newServer, target float64) {
	small.inCreate(serve)(func(d *schema.ResourceData) {
		at := func(path sdkcty.Path) sdkcty.Value { v, _ := d.GetRawConfigAt(path); return v }
		whole := func(v sdkcty.Value) int { i, _ := v.AsBigFloat().Int64(); return int(i) }
		compare(b, "bool", target,
			timed(ours, func() bool { return get[bool](sdkv2.Config(d), "enabled") }),
			timed("d.Get", func() bool { return d.Get("enabled").(bool) }),
			timed("GetRawConfigAt", func() bool { return at(sdkcty.GetAttrPath("enabled")).True() }),
			timed("~raw-cty", func() bool { return d.GetRawConfig().GetAttr("enabled").True() }))
		compare(b, "string", target,
			timed(ours, func() string { return get[string](sdkv2.Config(d), "name") }),
			timed("d.Get", func() string { return d.Get("name").(string) }),
			timed("~raw-cty", func() string { return d.GetRawConfig().GetAttr("name").AsString() }))
		compare(b, "nested-int", target,
			timed(ours, func() int { return get[int](sdkv2.Config(d), "rule.3.port") }),
			timed("d.Get", func() int { return d.Get("rule.3.port").(int) }),
			timed("~raw-cty", func() int {
				return whole(d.GetRawConfig().GetAttr("rule").Index(sdkcty.NumberIntVal(3)).GetAttr("port"))
			}))
	})()
}

// d.Get has cached the key here, and the snapshot is decoded.
func BenchmarkScalarNoSetUp(b *testing.B)     { compareScalars(b, sdkServer, 3) }
func BenchmarkScalarUnderServer(b *testing.B) { compareScalars(b, ourServer, 10) }

func BenchmarkPlanBlocksCold(b *testing.B) {
	for _, w := range workloads {
		compare(b, w.name, w.pick(10, 25),
			first(ours, w.inCreate(ourServer), func(d *schema.ResourceData) []rule { return rulesOf(sdkv2.Plan(d)) }, sorted),
			first("d.Get", w.inCreate(sdkServer), rulesByGet, sorted))
	}
}
