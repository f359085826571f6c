package bench

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/examples/sdwan/api"
	sdwan "github.com/tfvalue/tfvalue/examples/sdwan/provider"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// An update changes one of the workload's rules. In the large set it changes the mtu
// too, which at random spares the SDK comparing each rule with every other.
type update struct {
	codec         *msgpack.Codec
	before, after *tfprotov5.DynamicValue
}

func (w workload) update() update {
	ty, e := w.schema().ImpliedType(), w.edge()
	if e.Rules[0].Port = 1; w.blocks >= largeSet.blocks {
		e.MTU = 9000
	}
	return update{must(msgpack.NewCodec(ty)), &tfprotov5.DynamicValue{MsgPack: encode(w.value())}, &tfprotov5.DynamicValue{MsgPack: encode(must(convert.From(e, ty)))}}
}

func (u update) answer(wire *tfprotov5.DynamicValue) any {
	e := must(convert.To[edge](must(u.codec.Decode(wire.MsgPack))))
	e.Rules = sorted(e.Rules).([]rule)
	return e
}

func (u update) plan(b *testing.B, name string, server tfprotov5.ProviderServer, private string) side {
	request := &tfprotov5.PlanResourceChangeRequest{TypeName: typeName, PriorState: u.before, ProposedNewState: u.after, Config: u.after, PriorPrivate: []byte(private)}
	return timedAs(name, func() *tfprotov5.DynamicValue {
		return must(server.PlanResourceChange(b.Context(), request)).PlannedState
	}, u.answer)
}

func (u update) apply(b *testing.B, name string, server tfprotov5.ProviderServer, private string) side {
	request := &tfprotov5.ApplyResourceChangeRequest{TypeName: typeName, PriorState: u.before, PlannedState: u.after, Config: u.after, PlannedPrivate: []byte(private)}
	return timedAs(name, func() *tfprotov5.DynamicValue { return must(server.ApplyResourceChange(b.Context(), request)).NewState }, u.answer)
}

func BenchmarkNullableCall(b *testing.B) {
	const private = "null" // only what cannot be changed in place is on record
	for _, w := range []workload{small, {"set-100", largeSet.nesting, 100}} {
		u, sdk := w.update(), sdkServer(w.resource())
		server := extended(w.resource(), sdkv2.Extension{Nullable: []string{"advertise", "mtu", "rule.log"}})
		compare(b, "plan-"+w.name, 1/1.05, u.plan(b, ours, server, private), u.plan(b, "SDK", sdk, "null"))
		compare(b, "apply-"+w.name, 1/1.05, u.apply(b, ours, server, private), u.apply(b, "SDK", sdk, "null"))
	}
}

// Half of the blocks leave an attribute unset, and so the state has a zero there.
func BenchmarkPlanASet(b *testing.B) {
	r, body := largeSet.resource(), strings.ReplaceAll(largeSet.hcl(), "log = false", "")
	nullable := extended(r, sdkv2.Extension{Nullable: []string{"rule.log"}})
	editOne, editBeside := strings.Replace(body, "port = 8000\n", "port = 1\n", 1), strings.Replace(body, "mtu = 1400", "mtu = 9000", 1)
	compare(b, "edit-1-of-1000", 20, planOf(b, ours, ourServer(r), body, editOne), planOf(b, "SDK", sdkServer(r), body, editOne), planOf(b, "~Nullable", nullable, body, editOne))
	compare(b, "edit-beside-1000", 1, planOf(b, ours, ourServer(r), body, editBeside), planOf(b, "SDK", sdkServer(r), body, editBeside), planOf(b, "~Nullable", nullable, body, editBeside))
}

// planOf plans an edit of a set's resource, against the state that the server would have refreshed.
func planOf(b *testing.B, name string, server tfprotov5.ProviderServer, before, after string) side {
	request := sync.OnceValue(func() *tfprotov5.PlanResourceChangeRequest {
		wire := func(body string) *tfprotov5.DynamicValue {
			file, _ := hclsyntax.ParseConfig([]byte(body+`id = "edge-1"`), "", hcl.InitialPos)
			return &tfprotov5.DynamicValue{MsgPack: encode(value.FromCty(decoded(coerce.DecodeBody(largeSet.schema(), file.Body, nil))))}
		}
		stored := must(server.ReadResource(b.Context(), &tfprotov5.ReadResourceRequest{TypeName: typeName, CurrentState: wire(before)}))
		edited := wire(after)
		return &tfprotov5.PlanResourceChangeRequest{TypeName: typeName, PriorState: stored.NewState, ProposedNewState: edited, Config: edited}
	})
	return timedAs(name, func() *tfprotov5.DynamicValue {
		return must(server.PlanResourceChange(b.Context(), request())).PlannedState
	}, update{codec: must(msgpack.NewCodec(largeSet.schema().ImpliedType()))}.answer)
}

// nativeServer has the rules as Native.
func (w workload) nativeServer() tfprotov5.ProviderServer {
	r := w.resource()
	delete(r.Schema, "rule")
	attribute := func(ty cty.Type) *types.Attribute { return &types.Attribute{Type: ty, Optional: true} }
	return extended(r, sdkv2.Extension{Native: &types.Block{BlockTypes: map[string]*types.NestedBlock{"rule": {
		Nesting: types.NestingSet, Block: types.Block{Attributes: map[string]*types.Attribute{
			"name": attribute(cty.String), "prefix": attribute(cty.String), "port": attribute(cty.Number), "priority": attribute(cty.Number), "log": attribute(cty.Bool),
		}},
	}}}})
}

func BenchmarkNativePlanCall(b *testing.B) {
	u := largeSet.update()
	compare(b, largeSet.name, 50, u.plan(b, ours, largeSet.nativeServer(), ""), u.plan(b, "SDK", sdkServer(largeSet.resource()), ""))
}

func skipIfShort(b *testing.B) {
	if testing.Short() {
		b.Skip("it runs the CLI")
	}
}

// Each step changes an attribute, and answers with what the state then has for another.
func BenchmarkSdktestApplyStep(b *testing.B) {
	skipIfShort(b)
	steps := 0
	compareStep := func(input string, fake *sdktest.Resource, body string, real *tofutest.CLI, configure func(body string)) {
		next := func() string { steps++; return fmt.Sprintf(body, steps) }
		compare(b, input, 50,
			timedAs(ours, func() sdktest.Step { return fake.Apply(next()) }, func(step sdktest.Step) any { return get[int](step.State, "mtu") == 1400 }),
			timedAs("CLI", func() string {
				configure(next())
				return real.Must("apply", "-auto-approve")
			}, func(string) any { return strings.Contains(real.Must("show", "-json"), `"mtu":1400`) }))
	}

	// As users run it, the CLI starts the provider's binary.
	bin := b.TempDir()
	must(exec.Command("go", "build", "-C", "..", "-o", bin, "./examples/sdwan/terraform-provider-sdwan").Output())
	cli := tofutest.NewCLI(b, fmt.Sprintf("provider_installation {\ndev_overrides { %q = %q }\n}", "example.com/tfvalue/sdwan", bin))
	client := &api.Client{File: filepath.Join(cli.Dir, "controller.json")}
	must(0, client.PutProfile(api.Profile{Name: "branch"}))
	example := must(sdktest.New(must(sdwan.NewServer(client)), "")).Resource("sdwan_edge")
	compareStep("example-provider", example, "name = \"paris\"\nprofile = \"branch\"\nmtu = 1400\nbanner = %d", cli, func(body string) {
		cli.Write("main.tf", "terraform {\nrequired_providers {\nsdwan = { source = \"example.com/tfvalue/sdwan\" }\n}\n}\nresource \"sdwan_edge\" \"it\" {\n"+body+"\n}")
	})
}

func BenchmarkGrowthOfAPlan(b *testing.B) {
	grow(b, "edit-1-set-block", func(n int) func() {
		u := workload{nesting: schema.TypeSet, blocks: n}.update()
		return u.plan(b, ours, ourServer(largeSet.resource()), "").once
	})
}
