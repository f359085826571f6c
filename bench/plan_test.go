//go:build unix

package bench

// What a user waits for, with no Extension: the provider's part of a plan, and the whole command.

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfvalue/tfvalue/internal/testing/sdkcorpus"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
)

// A stored is a resource with the JSON of its state.
type stored struct {
	resource *schema.Resource
	schema   *types.Schema
	state    []byte
}

func (w workload) stored() stored {
	return stored{w.resource(), w.schema(), must(ctyjson.Marshal(must(w.value().Cty()), w.schema().ImpliedType()))}
}

var corpus = sync.OnceValue(sdkcorpus.Entries)

func fromCorpus(match func(sdkcorpus.Entry) bool) (found []stored) {
	for _, e := range corpus() {
		if match(e) {
			r := e.Resource()
			r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = noop, noop, noop, noop
			found = append(found, stored{r, must(sdkv2.Schema(r)), e.State()})
		}
	}
	return found
}

func named(name string) []stored {
	return fromCorpus(func(e sdkcorpus.Entry) bool { return e.Name == name })
}

func sized(least, limit int) []stored {
	return fromCorpus(func(e sdkcorpus.Entry) bool { return least <= e.Attributes && e.Attributes < limit })
}

func customized(resources ...stored) []stored {
	for _, s := range resources {
		s.resource.CustomizeDiff = func(context.Context, *schema.ResourceDiff, any) error { return nil }
	}
	return resources
}

// A job makes calls about one resource, and returns the last value that it gets.
type job func(tfprotov5.ProviderServer, stored) *tfprotov5.DynamicValue

func upgrade(server tfprotov5.ProviderServer, s stored) *tfprotov5.DynamicValue {
	req := &tfprotov5.UpgradeResourceStateRequest{TypeName: typeName, RawState: &tfprotov5.RawState{JSON: s.state}}
	return must(server.UpgradeResourceState(context.Background(), req)).UpgradedState
}

// fourCalls are those that Terraform makes for a resource that has not changed.
func fourCalls(server tfprotov5.ProviderServer, s stored) *tfprotov5.DynamicValue {
	ctx, config := context.Background(), upgrade(server, s)
	state := must(server.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: typeName, CurrentState: config})).NewState
	must(server.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: typeName, Config: config}))
	return must(server.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{TypeName: typeName, PriorState: state, ProposedNewState: state, Config: config})).PlannedState
}

// tenAtOnce is Terraform's default parallelism.
func tenAtOnce(server tfprotov5.ProviderServer, s stored) *tfprotov5.DynamicValue {
	var others sync.WaitGroup
	defer others.Wait()
	for range 9 {
		others.Go(func() { fourCalls(server, s) })
	}
	return fourCalls(server, s)
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// costOf returns the CPU time, which includes the collector's, and what is allocated. It repeats f
// for long enough that a clock tick does not count.
func costOf(f func()) map[string]float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	runs, start := 0.0, cpuTime()
	for began := time.Now(); time.Since(began) < 4*time.Millisecond; runs++ {
		f()
	}
	spent := cpuTime() - start
	runtime.ReadMemStats(&after)
	return map[string]float64{"ns/op": float64(spent) / runs, "B/op": float64(after.TotalAlloc-before.TotalAlloc) / runs, "allocs/op": float64(after.Mallocs-before.Mallocs) / runs}
}

// compareCPU times a job on each resource, and reports the geometric means.
func compareCPU(b *testing.B, input string, target float64, do job, resources []stored) {
	if len(resources) == 0 {
		return // there is no corpus
	}
	under := func(name string, serve newServer) side {
		var servers []tfprotov5.ProviderServer
		for _, s := range resources {
			servers = append(servers, serve(s.resource))
		}
		answer := func() any {
			var values []cty.Value
			for i, s := range resources {
				values = append(values, must(ctymsgpack.Unmarshal(do(servers[i], s).MsgPack, s.schema.ImpliedType())))
			}
			return cty.TupleVal(values)
		}
		return side{name: name, answer: answer, time: func(b *testing.B) {
			logs := make(map[string]float64)
			for b.Loop() {
				for i, s := range resources {
					for unit, cost := range costOf(func() { do(servers[i], s) }) {
						logs[unit] += math.Log(cost)
					}
				}
			}
			for unit, sum := range logs {
				b.ReportMetric(math.Exp(sum/float64(b.N*len(resources))), unit)
			}
		}}
	}
	compare(b, input, target, under(ours, ourServer), under("SDK", sdkServer))
}

func BenchmarkPlanCalls(b *testing.B) {
	const noSlower = 0.95
	compareCPU(b, "corpus-large-CustomizeDiff", 3, fourCalls, customized(sized(200, math.MaxInt)...))
	compareCPU(b, "corpus-large", noSlower, fourCalls, sized(200, math.MaxInt))
	compareCPU(b, "corpus-small-CustomizeDiff", noSlower, fourCalls, customized(sized(0, 200)...))
	compareCPU(b, "corpus-small", noSlower, fourCalls, sized(0, 200))
	compareCPU(b, "small", noSlower, fourCalls, []stored{small.stored()})
	for _, name := range []string{"aws_instance", "datadog_dashboard"} {
		compareCPU(b, name+"-CustomizeDiff", noSlower, fourCalls, customized(named(name)...))
		compareCPU(b, name+"-ten-at-once", noSlower, tenAtOnce, customized(named(name)...))
	}
}

func BenchmarkUpgradeState(b *testing.B) {
	compareCPU(b, "corpus-70-attributes-up", 10, upgrade, sized(70, math.MaxInt))
	compareCPU(b, "aws_instance", 10, upgrade, named("aws_instance"))
	compareCPU(b, "small", noTarget, upgrade, []stored{small.stored()})
}

// writeConfig writes the parts of a value that can be configured.
func writeConfig(body *hclwrite.Body, s *types.Schema, v cty.Value) {
	for m := range s.Members() {
		switch attr := v.GetAttr(m.Name); {
		case attr.IsNull() || m.Computed:
		case m.IsBlock:
			for _, block := range attr.AsValueSlice() {
				writeConfig(body.AppendNewBlock(m.Name, nil).Body(), m.Body, block)
			}
		default:
			body.SetAttributeValue(m.Name, attr)
		}
	}
}

// Each plan changes nothing, and has a new server, as it has in a real run.
func BenchmarkWholePlan(b *testing.B) {
	skipIfShort(b)
	comparePlans := func(input string, count int, s stored) {
		config := hclwrite.NewFile()
		writeConfig(config.Body(), s.schema, must(ctyjson.Unmarshal(s.state, s.schema.ImpliedType())))
		cli := tofutest.NewResource(b, ourServer(s.resource), "", typeName)
		cli.Configure(fmt.Sprintf("count = %d\n%s", count, config.Bytes()), "")
		cli.Must("apply", "-auto-approve")
		under := func(name string, serve newServer) side {
			return timed(name, func() bool {
				cli.Serve(serve(s.resource))
				return strings.Contains(cli.Must("plan", "-detailed-exitcode"), "No changes.")
			})
		}
		compare(b, fmt.Sprint(count, "-", input), noTarget, under(ours, ourServer), under("SDK", sdkServer))
	}
	comparePlans("small", 100, customized(small.stored())[0])
	for _, s := range customized(named("datadog_dashboard")...) {
		comparePlans("datadog_dashboard", 5, s)
	}
}
