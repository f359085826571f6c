package bench

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

type data = *schema.ResourceData

const typeName = "bench_edge"

func noop(_ context.Context, d data, _ any) diag.Diagnostics {
	d.SetId("edge-1")
	return nil
}

func provider(r *schema.Resource) *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{typeName: r}}
}

func sdkServer(r *schema.Resource) tfprotov5.ProviderServer { return provider(r).GRPCProvider() }

func ourServer(r *schema.Resource) tfprotov5.ProviderServer { return extended(r, sdkv2.Extension{}) }

func extended(r *schema.Resource, e sdkv2.Extension) tfprotov5.ProviderServer {
	return must(sdkv2.NewServer(provider(r), sdkv2.Options{Resources: map[string]sdkv2.Extension{typeName: e}}))
}

func instance(server tfprotov5.ProviderServer) *sdktest.Resource {
	return must(sdktest.New(server, "")).Resource(typeName)
}

type newServer func(*schema.Resource) tfprotov5.ProviderServer

// creator returns a function that makes a real Create call, which calls f.
func creator(w workload, serve newServer, f func(data)) func() {
	r, e := w.resource(), w.edge()
	r.CreateContext = func(_ context.Context, d data, _ any) diag.Diagnostics {
		f(d)
		return nil // with no id, the SDK is spared building a state
	}
	server, wire := serve(r), &tfprotov5.DynamicValue{MsgPack: encode(must(convert.From(e, w.schema().ImpliedType())))}
	request := &tfprotov5.ApplyResourceChangeRequest{TypeName: typeName, PriorState: &tfprotov5.DynamicValue{MsgPack: []byte{0xc0}}, PlannedState: wire, Config: wire}
	return func() { must(server.ApplyResourceChange(context.Background(), request)) }
}

func get[T value.Scalar](v value.Value, path string) T { return must(value.Get[T](v, path)).OrZero() }

func compareScalars(b *testing.B, serve newServer, target float64) {
	creator(small, serve, func(d data) {
		at := func(path hcty.Path) hcty.Value { v, _ := d.GetRawConfigAt(path); return v }
		whole := func(v hcty.Value) int { i, _ := v.AsBigFloat().Int64(); return int(i) }
		compare(b, "bool", target,
			timed(ours, func() bool { return get[bool](sdkv2.Config(d), "enabled") }),
			timed("d.Get", func() bool { return d.Get("enabled").(bool) }),
			timed("GetRawConfigAt", func() bool { return at(hcty.GetAttrPath("enabled")).True() }),
			timed("~raw-cty", func() bool { return d.GetRawConfig().GetAttr("enabled").True() }))
		compare(b, "string", target,
			timed(ours, func() string { return get[string](sdkv2.Config(d), "name") }),
			timed("d.Get", func() string { return d.Get("name").(string) }),
			timed("~raw-cty", func() string { return d.GetRawConfig().GetAttr("name").AsString() }))
		compare(b, "nested-int", target,
			timed(ours, func() int { return get[int](sdkv2.Config(d), "rule.3.port") }),
			timed("d.Get", func() int { return d.Get("rule.3.port").(int) }),
			timed("~raw-cty", func() int { return whole(d.GetRawConfig().GetAttr("rule").Index(hcty.NumberIntVal(3)).GetAttr("port")) }))
	})()
}

// d.Get has cached the key here, and the snapshot is decoded.
func BenchmarkScalarNoSetUp(b *testing.B)     { compareScalars(b, sdkServer, 3) }
func BenchmarkScalarUnderServer(b *testing.B) { compareScalars(b, ourServer, 10) }

// first is a side that times the first thing that a real callback does with its d.
func first[T any](name string, call func(func(data)) func(), read func(data) T, answer func(T) any) side {
	var result T
	var measure func(func())
	run := call(func(d data) { measure(func() { result = read(d) }) })
	return side{name, func() any {
		measure = func(f func()) { f() }
		run()
		return answer(result)
	}, run, func(b *testing.B) {
		var spent time.Duration
		measure = func(f func()) {
			start := time.Now()
			f()
			spent += time.Since(start)
		}
		for b.Loop() {
			run()
		}
		var before, after runtime.MemStats
		measure = func(f func()) {
			runtime.ReadMemStats(&before)
			f()
			runtime.ReadMemStats(&after)
		}
		run()
		b.ReportMetric(float64(spent)/float64(b.N), "ns/op")
		b.ReportMetric(float64(after.Mallocs-before.Mallocs), "allocs/op")
		b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc), "B/op")
	}}
}

func rulesByGet(d data) []rule {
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

func (w workload) inCreate(serve newServer) func(func(data)) func() {
	return func(f func(data)) func() { return creator(w, serve, f) }
}

func BenchmarkPlanBlocksCold(b *testing.B) {
	for _, w := range workloads {
		compare(b, w.name, w.pick(10, 25),
			first(ours, w.inCreate(ourServer), func(d data) []rule { return rulesOf(sdkv2.Plan(d)) }, sorted),
			first("d.Get", w.inCreate(sdkServer), rulesByGet, sorted))
	}
}

const inputTarget = 1 / 1.5

func compareInput[T value.Scalar](b *testing.B, input string, d sdkv2.Data, path string) {
	compare(b, input, inputTarget,
		timed(ours, func() T { return get[T](sdkv2.Input(d), path) }),
		timed("d.Get", func() T { return d.Get(path).(T) }))
}

// reader returns a function that makes a real Read call on 200 attributes, which calls f.
func reader(serve newServer, f func(data)) func() {
	r, state := small.resource(), small.edge()
	attributes := map[string]any{"id": "edge-1", "rule": state.Rules}
	for i := range 193 {
		name := fmt.Sprint("attribute_", i)
		if r.Schema[name] = optional(schema.TypeString); i%2 == 0 {
			attributes[name] = strings.ToUpper(name)
		}
	}
	r.ReadContext = func(_ context.Context, d data, _ any) diag.Diagnostics { f(d); return nil }
	server, wire := serve(r), encode(must(convert.From(attributes, must(sdkv2.Schema(r)).ImpliedType())))
	request := &tfprotov5.ReadResourceRequest{TypeName: typeName, CurrentState: &tfprotov5.DynamicValue{MsgPack: wire}}
	return func() { must(server.ReadResource(context.Background(), request)) }
}

func BenchmarkInputWarm(b *testing.B) {
	for i, serve := range []newServer{sdkServer, ourServer} {
		suffix := []string{"", "-server"}[i]
		creator(small, serve, func(d data) {
			compareInput[string](b, "create-string"+suffix, d, "name")
			compareInput[bool](b, "create-null"+suffix, d, "advertise")
			compareInput[bool](b, "create-nested-false"+suffix, d, "rule.3.log")
			compare(b, "create-blocks"+suffix, inputTarget, timed(ours, func() []rule { return rulesOf(sdkv2.Input(d)) }), timed("d.Get", func() []rule { return rulesByGet(d) }))
		})()
		reader(serve, func(d data) {
			compareInput[string](b, "read-200-string"+suffix, d, "attribute_100")
			compareInput[string](b, "read-200-null"+suffix, d, "attribute_101")
			compare(b, "read-200-blocks"+suffix, inputTarget, timed(ours, func() []rule { return rulesOf(sdkv2.Input(d)) }), timed("d.Get", func() []rule { return rulesByGet(d) }))
		})()
		r := small.resource()
		r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			compareInput[string](b, "plan-string"+suffix, d, "name")
			compareInput[bool](b, "plan-null"+suffix, d, "advertise")
			return nil
		}
		must(0, instance(serve(r)).Plan(small.hcl()).Err())
	}
}

func BenchmarkInputCold(b *testing.B) {
	for _, w := range workloads {
		compare(b, "create-blocks-"+w.name, inputTarget,
			first(ours, w.inCreate(sdkServer), func(d data) []rule { return rulesOf(sdkv2.Input(d)) }, sorted),
			first("d.Get", w.inCreate(sdkServer), rulesByGet, sorted))
	}
	for i, serve := range []newServer{sdkServer, ourServer} {
		inRead, same := func(f func(data)) func() { return reader(serve, f) }, func(s string) any { return s }
		compare(b, "read-200-null"+[]string{"", "-server"}[i], inputTarget,
			first(ours, inRead, func(d data) string { return get[string](sdkv2.Input(d), "attribute_101") }, same),
			first("d.Get", inRead, func(d data) string { return d.Get("attribute_101").(string) }, same))
	}
}
