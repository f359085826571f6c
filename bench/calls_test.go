package bench

// These make real protocol calls, so that a benchmark runs inside a real callback.

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

const typeName = "bench_edge"

func noop(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	d.SetId("edge-1")
	return nil
}

func provider(r *schema.Resource) *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{typeName: r}}
}

type newServer func(*schema.Resource) tfprotov5.ProviderServer

func sdkServer(r *schema.Resource) tfprotov5.ProviderServer { return provider(r).GRPCProvider() }

func ourServer(r *schema.Resource) tfprotov5.ProviderServer { return extended(r, sdkv2.Extension{}) }

func extended(r *schema.Resource, e sdkv2.Extension) tfprotov5.ProviderServer {
	return must(sdkv2.NewServer(provider(r), sdkv2.Options{Resources: map[string]sdkv2.Extension{typeName: e}}))
}

func instance(server tfprotov5.ProviderServer) *sdktest.Resource {
	return must(sdktest.New(server, "")).Resource(typeName)
}

// A recorder keeps the last request of each kind.
type recorder struct {
	tfprotov5.ProviderServer
	plan  *tfprotov5.PlanResourceChangeRequest
	apply *tfprotov5.ApplyResourceChangeRequest
	read  *tfprotov5.ReadResourceRequest
}

func (r *recorder) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	r.plan = req
	return r.ProviderServer.PlanResourceChange(ctx, req)
}

func (r *recorder) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	r.apply = req
	return r.ProviderServer.ApplyResourceChange(ctx, req)
}

func (r *recorder) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	r.read = req
	return r.ProviderServer.ReadResource(ctx, req)
}

// A caller returns a function that makes one protocol call, whose callback calls f.
type caller func(f func(*schema.ResourceData)) func()

type step int

const (
	creating step = iota
	updating
	reading
)

// replaying returns a caller that repeats a request as Terraform would send it: to create
// the first configuration, to read it, or to update it to the second.
func replaying(resource func() *schema.Resource, serve newServer, which step, created, updated string) caller {
	return func(f func(*schema.ResourceData)) func() {
		r, recording := resource(), true
		r.CreateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			if recording {
				return noop(ctx, d, meta)
			}
			f(d)
			d.SetId("") // which spares the SDK building a state
			return nil
		}
		r.ReadContext, r.UpdateContext = schema.ReadContextFunc(r.CreateContext), schema.UpdateContextFunc(r.CreateContext)
		server := &recorder{ProviderServer: serve(r)}
		object := instance(server)
		must(0, object.Apply(created).Err())
		switch which {
		case updating:
			must(0, object.Apply(updated).Err())
		case reading:
			must(0, object.Refresh().Err())
		}
		recording = false
		if which == reading {
			return func() { must(server.ReadResource(context.Background(), server.read)) }
		}
		return func() { must(server.ApplyResourceChange(context.Background(), server.apply)) }
	}
}

// applying is replaying for a workload. It writes the request itself, since the plans that lead
// to it would take many seconds with a large set.
func (w workload) applying(serve newServer, prior, planned, config cty.Value) caller {
	wire := func(v cty.Value) *tfprotov5.DynamicValue {
		return &tfprotov5.DynamicValue{MsgPack: encode(value.FromCty(v))}
	}
	return func(f func(*schema.ResourceData)) func() {
		r := w.resource()
		r.CreateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			f(d)
			d.SetId("")
			return nil
		}
		r.UpdateContext = schema.UpdateContextFunc(r.CreateContext)
		server := serve(r)
		req := &tfprotov5.ApplyResourceChangeRequest{TypeName: typeName, PriorState: wire(prior), PlannedState: wire(planned), Config: wire(config)}
		return func() { must(server.ApplyResourceChange(context.Background(), req)) }
	}
}

func withID(object, id cty.Value) cty.Value {
	attrs := object.AsValueMap()
	attrs["id"] = id
	return cty.ObjectVal(attrs)
}

func (w workload) inCreate(serve newServer) caller {
	v := must(w.value().Cty())
	return w.applying(serve, cty.NullVal(v.Type()), withID(v, cty.UnknownVal(cty.String)), withID(v, cty.NullVal(cty.String)))
}

// inUpdate changes the mtu and the port of one rule.
func (w workload) inUpdate(serve newServer) caller {
	e := w.edge()
	e.MTU, e.Rules[0].Port = 9000, 1
	edited := must(must(convert.From(e, w.schema().ImpliedType())).Cty())
	return w.applying(serve, must(w.value().Cty()), edited, withID(edited, cty.NullVal(cty.String)))
}

// inRead reads a resource of 200 attributes, half of them unset.
func inRead(serve newServer) caller {
	body := small.hcl()
	for i := 0; i < 193; i += 2 {
		body += fmt.Sprintf("attribute_%d = \"value-%[1]d\"\n", i)
	}
	return replaying(func() *schema.Resource {
		r := small.resource()
		for i := range 193 {
			r.Schema[fmt.Sprint("attribute_", i)] = optional(schema.TypeString)
		}
		return r
	}, serve, reading, body, "")
}

// first is a side that times the first thing that a real callback does with its d.
func first[T any](name string, call caller, read func(*schema.ResourceData) T, answer func(T) any) side {
	var result T
	var measure func(func())
	// Recording a request takes whole plans, so it waits until this side is asked for.
	recorded := sync.OnceValue(func() func() {
		return call(func(d *schema.ResourceData) { measure(func() { result = read(d) }) })
	})
	run := func() { recorded()() }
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
