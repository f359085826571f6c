package bench

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

// atMostHalfMore is the target for work that the SDK must do for us.
const atMostHalfMore = 1 / 1.5

// A setUp is one of the two ways to serve a provider.
type setUp struct {
	name  string
	serve newServer
}

var (
	withServer = setUp{"server", ourServer}
	noSetUp    = setUp{"no-set-up", sdkServer}
	setUps     = []setUp{withServer, noSetUp}
)

// target returns the target under NewServer, or that with no set-up.
func (s setUp) target(underServer, otherwise float64) float64 {
	if s.name == withServer.name {
		return underServer
	}
	return otherwise
}

func compareGet[T value.Scalar](b *testing.B, input string, target float64, d sdkv2.Data, path string) {
	compare(b, input, target,
		timed(ours, func() T { return tfvalue.Get[T](d, path) }),
		timed("d.Get", func() T { return d.Get(path).(T) }))
}

func BenchmarkGet(b *testing.B) {
	for _, s := range setUps {
		target := s.target(10, 2)
		small.inCreate(s.serve)(func(d *schema.ResourceData) {
			compareGet[string](b, s.name+"-create-string", target, d, "name")
			compareGet[bool](b, s.name+"-create-null", target, d, "advertise")
			compareGet[int](b, s.name+"-create-nested-int", target, d, "rule.3.port")
		})()
		small.inUpdate(s.serve)(func(d *schema.ResourceData) {
			must(0, d.Set("description", "written"))
			compareGet[int](b, s.name+"-update-after-a-write", target, d, "mtu")
		})()
		inRead(s.serve)(func(d *schema.ResourceData) {
			compareGet[string](b, s.name+"-read-200-string", target, d, "attribute_100")
		})()
	}
}

// These reads cannot be answered from Terraform's own value alone.
func BenchmarkGetThatAsks(b *testing.B) {
	for _, s := range setUps {
		small.inCreate(s.serve)(func(d *schema.ResourceData) {
			must(0, sdkv2.SetAll(d, small.edge()))
			compareGet[string](b, s.name+"-written-string", atMostHalfMore, d, "name")
			compareGet[int](b, s.name+"-written-nested-int", atMostHalfMore, d, "rule.3.port")
			compare(b, s.name+"-written-blocks", atMostHalfMore,
				timed(ours, func() []rule { return rulesByBlocks(d) }),
				timed("d.Get", func() []rule { return rulesByGet(d) }))
		})()
		r := small.resource()
		r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			compareGet[bool](b, s.name+"-planning-null", atMostHalfMore, d, "advertise")
			return nil
		}
		must(0, instance(s.serve(r)).Plan(small.hcl()).Err())
	}
}

func BenchmarkFirstRead(b *testing.B) {
	for _, s := range setUps {
		for _, w := range workloads {
			target := s.target(w.pick(10, 30), 2)
			if s.name == noSetUp.name && w.name == largeSet.name {
				target = noTarget // cty sorts a set before it gives out any element
			}
			for way, read := range map[string]func(*schema.ResourceData) []rule{"Blocks": rulesByBlocks, "Decode": rulesByDecode} {
				compare(b, s.name+"-"+way+"-"+w.name, target,
					first(ours, w.inCreate(s.serve), read, sorted),
					first("d.Get", w.inCreate(sdkServer), rulesByGet, sorted))
			}
		}
		same := func(s string) any { return s }
		compare(b, s.name+"-read-200-null", s.target(10, 2),
			first(ours, inRead(s.serve), func(d *schema.ResourceData) string { return tfvalue.Get[string](d, "attribute_101") }, same),
			first("d.Get", inRead(sdkServer), func(d *schema.ResourceData) string { return d.Get("attribute_101").(string) }, same))
	}
}

func BenchmarkChange(b *testing.B) {
	for _, s := range setUps {
		target := s.target(5, atMostHalfMore)
		small.inUpdate(s.serve)(func(d *schema.ResourceData) {
			for _, path := range []string{"mtu", "name", "rule"} {
				compare(b, s.name+"-Changed-"+path, target,
					timed(ours, func() bool { return tfvalue.Changed(d, path) }),
					timed("d.HasChange", func() bool { return d.HasChange(path) }))
			}
			compare(b, s.name+"-GetChange", target,
				timed(ours, func() [2]int {
					change := tfvalue.GetChange[int](d, "mtu")
					return [2]int{change.Old.OrZero(), change.New.OrZero()}
				}),
				timed("d.GetChange", func() [2]int {
					before, after := d.GetChange("mtu")
					return [2]int{before.(int), after.(int)}
				}))
			compare(b, s.name+"-GetChange-blocks", noTarget,
				timed(ours, func() [2]int {
					change := tfvalue.GetChange[[]tfvalue.Block](d, "rule")
					return [2]int{len(change.Old.OrZero()), len(change.New.OrZero())}
				}),
				timed("d.GetChange", func() [2]int {
					before, after := d.GetChange("rule")
					return [2]int{len(before.([]any)), len(after.([]any))}
				}))
			compare(b, s.name+"-IfChanged", noTarget,
				timed(ours, func() int { return *tfvalue.IfChanged[int](d, "mtu") }),
				timed("d.HasChange", func() int {
					if !d.HasChange("mtu") {
						return 0
					}
					return d.Get("mtu").(int)
				}))
		})()
		count := func(sizes [2]int) any { return sizes }
		compare(b, s.name+"-first-GetSetChange", noTarget,
			first(ours, largeSet.inUpdate(s.serve), func(d *schema.ResourceData) [2]int {
				added, removed := tfvalue.GetSetChange[tfvalue.Block](d, "rule")
				return [2]int{len(added), len(removed)}
			}, count),
			first("Difference", largeSet.inUpdate(sdkServer), func(d *schema.ResourceData) [2]int {
				before, after := d.GetChange("rule")
				return [2]int{after.(*schema.Set).Difference(before.(*schema.Set)).Len(), before.(*schema.Set).Difference(after.(*schema.Set)).Len()}
			}, count))
	}
}

func flatten(rules []rule) []any {
	blocks := make([]any, len(rules))
	for i, r := range rules {
		blocks[i] = map[string]any{"name": r.Name, "prefix": r.Prefix, "port": int(r.Port), "priority": int(r.Priority), "log": r.Log}
	}
	return blocks
}

func BenchmarkSet(b *testing.B) {
	nullable := func(r *schema.Resource) tfprotov5.ProviderServer {
		return extended(r, sdkv2.Extension{Nullable: []string{"advertise", "mtu", "rule.log"}})
	}
	for _, s := range []setUp{{"Nullable", nullable}, noSetUp} {
		small.inCreate(s.serve)(func(d *schema.ResourceData) {
			yes, mtu := true, int64(9000)
			compare(b, s.name+"-string", atMostHalfMore,
				timed(ours, func() error { return sdkv2.Set(d, "name", "lyon") }),
				timed("d.Set", func() error { return d.Set("name", "lyon") }))
			compare(b, s.name+"-pointer", atMostHalfMore,
				timed(ours, func() error { return sdkv2.Set(d, "advertise", &yes) }),
				timed("d.Set", func() error { return d.Set("advertise", &yes) }))
			compare(b, s.name+"-Optional", atMostHalfMore,
				timed(ours, func() error { return sdkv2.Set(d, "advertise", value.Of(yes)) }),
				timed("d.Set", func() error { return d.Set("advertise", yes) }))
			compare(b, s.name+"-int64", atMostHalfMore,
				timed(ours, func() error { return sdkv2.Set(d, "mtu", mtu) }),
				timed("d.Set", func() error { return d.Set("mtu", mtu) }))
		})()
		for _, w := range workloads {
			rules := w.edge().Rules
			w.inCreate(s.serve)(func(d *schema.ResourceData) {
				compare(b, s.name+"-blocks-"+w.name, atMostHalfMore,
					timed(ours, func() error { return sdkv2.Set(d, "rule", rules) }),
					timed("d.Set", func() error { return d.Set("rule", flatten(rules)) }))
			})()
		}
	}
	r := small.resource()
	r.Schema["mtu"].Computed = true
	r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		compare(b, "SetNew", noTarget,
			timed(ours, func() error { return sdkv2.SetNew(d, "mtu", int32(9000)) }),
			timed("d.SetNew", func() error { return d.SetNew("mtu", 9000) }))
		return nil
	}
	must(0, instance(ourServer(r)).Plan(small.hcl()).Err())
}

func BenchmarkSchemaAndServer(b *testing.B) {
	p := &schema.Provider{ResourcesMap: make(map[string]*schema.Resource)}
	options := sdkv2.Options{Resources: make(map[string]sdkv2.Extension)}
	for i := range 1000 {
		name := fmt.Sprint("bench_edge_", i)
		p.ResourcesMap[name] = small.resource()
		if i%10 == 0 {
			options.Resources[name] = sdkv2.Extension{Nullable: []string{"advertise"}}
		}
	}
	schemas := func(server tfprotov5.ProviderServer) int {
		return len(must(server.GetProviderSchema(b.Context(), new(tfprotov5.GetProviderSchemaRequest))).ResourceSchemas)
	}
	compare(b, "start-1000-resources", noTarget,
		timed(ours, func() int { return schemas(must(sdkv2.NewServer(p, options))) }),
		timed("SDK", func() int { return schemas(p.GRPCProvider()) }))
}

func rulesByGet(d *schema.ResourceData) []rule {
	got := d.Get("rule")
	if set, ok := got.(*schema.Set); ok {
		got = set.List()
	}
	rules := make([]rule, len(got.([]any)))
	for i, block := range got.([]any) {
		m := block.(map[string]any)
		rules[i] = rule{m["name"].(string), m["prefix"].(string), int64(m["port"].(int)), int64(m["priority"].(int)), m["log"].(bool)}
	}
	return rules
}

func rulesOf(v value.Value) []rule { return must(convert.To[[]rule](must(v.At("rule")))) }

func rulesByDecode(d *schema.ResourceData) []rule { return must(tfvalue.Decode[[]rule](d, "rule")) }

func rulesByBlocks(d *schema.ResourceData) []rule {
	blocks := tfvalue.Blocks(d, "rule")
	rules := make([]rule, len(blocks))
	for i, b := range blocks {
		rules[i] = rule{b.Get[string]("name"), b.Get[string]("prefix"), b.Get[int64]("port"), b.Get[int64]("priority"), b.Get[bool]("log")}
	}
	return rules
}
