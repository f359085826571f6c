package fast_test

//lint:file-ignore SA1019 the flag of the legacy type system is a part of the answer

// Each test makes the same calls of this server and of the plain SDK's, and compares all that
// Terraform and the provider's own code can see.

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	sdkmsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfvalue/tfvalue/internal/sdk/fast"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

var schemas = flag.Int("schemas", 80, "how many random schemas to draw for each test")

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

const typeName = "test_thing"

// upgrading gives the Server's Upgrade the name of the call.
type upgrading struct {
	*fast.Server
	provider *schema.Provider
}

func (s upgrading) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return s.Upgrade(ctx, req, s.provider.Meta(), func(*schema.Resource) {})
}

// A twin is one resource under both servers.
type twin struct {
	resource *schema.Resource
	ty       cty.Type
	ours     upgrading
	plain    tfprotov5.ProviderServer
	seen     []string // by the provider's code, in the call under way
}

func newTwin(r *schema.Resource) *twin {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{typeName: r}, DataSourcesMap: map[string]*schema.Resource{typeName: r}}
	p.SetMeta("meta")
	return &twin{resource: r, ty: fixture.Must(sdkdata.ShapeOf(r)).Type(), ours: upgrading{fast.New(p), p}, plain: p.GRPCProvider()}
}

// A call returns all that is in its answer.
type call func(tfprotov5.ProviderServer) string

func (w *twin) outcome(c call, server tfprotov5.ProviderServer) (outcome string) {
	defer func() {
		if recover() != nil {
			outcome = "a panic"
		}
	}()
	w.seen = nil
	outcome = c(server)
	slices.Sort(w.seen)
	return outcome + "\n" + strings.Join(w.seen, "\n")
}

// differences is nil if the servers have an answer in common. Ours gets another try only while the
// SDK's own answer varies, as it does with the order of a map where set blocks share a hash.
func (w *twin) differences(c call) error {
	got, want := w.outcome(c, w.ours), ""
	ours, plain := map[string]bool{got: true}, make(map[string]bool)
	for range 300 {
		want = w.outcome(c, w.plain)
		if plain[want] = true; len(plain) > 1 {
			got = w.outcome(c, w.ours)
			ours[got] = true
		}
		if ours[want] || plain[got] {
			return nil
		}
	}
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	from := max(0, same-300)
	return fmt.Errorf("ours:      …%.900s\nthe SDK's: …%.900s", got[from:], want[from:])
}

// show keeps the form of each number, and puts sets in order.
func (w *twin) show(wire *tfprotov5.DynamicValue) string {
	if wire == nil {
		return "no value"
	}
	ty := w.resource.CoreConfigSchema().ImpliedType()
	return fmt.Sprintf("%q", fixture.Must(sdkmsgpack.Marshal(fixture.Must(sdkmsgpack.Unmarshal(wire.MsgPack, ty)), ty)))
}

func showDiagnostics(diags []*tfprotov5.Diagnostic) string {
	var lines []string
	for _, d := range diags {
		// The SDK's longer paths share their memory, and end in whichever name it came to last.
		steps := d.Attribute.Steps()
		lines = append(lines, fmt.Sprint(d.Severity, d.Summary, d.Detail, len(steps), steps[:min(len(steps), 3)]))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func (w *twin) wire(v cty.Value) *tfprotov5.DynamicValue {
	return &tfprotov5.DynamicValue{MsgPack: fixture.Must(ctymsgpack.Marshal(v, w.ty))}
}

func (w *twin) upgrade(version int64, state []byte) call {
	return func(server tfprotov5.ProviderServer) string {
		req := &tfprotov5.UpgradeResourceStateRequest{TypeName: typeName, Version: version, RawState: &tfprotov5.RawState{JSON: state}}
		resp := fixture.Must(server.UpgradeResourceState(context.Background(), req))
		return w.show(resp.UpgradedState) + showDiagnostics(resp.Diagnostics)
	}
}

func (w *twin) validate(config cty.Value) call {
	return func(server tfprotov5.ProviderServer) string {
		resource := fixture.Must(server.ValidateResourceTypeConfig(context.Background(), &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: typeName, Config: w.wire(config)}))
		data := fixture.Must(server.ValidateDataSourceConfig(context.Background(), &tfprotov5.ValidateDataSourceConfigRequest{TypeName: typeName, Config: w.wire(config)}))
		return showDiagnostics(resource.Diagnostics) + showDiagnostics(data.Diagnostics)
	}
}

func (w *twin) read(state cty.Value) call {
	return func(server tfprotov5.ProviderServer) string {
		resp := fixture.Must(server.ReadResource(context.Background(), &tfprotov5.ReadResourceRequest{TypeName: typeName, CurrentState: w.wire(state), Private: []byte(`{"k":1}`)}))
		return w.show(resp.NewState) + string(resp.Private) + showDiagnostics(resp.Diagnostics)
	}
}

func (w *twin) planRequest(prior, proposed cty.Value) *tfprotov5.PlanResourceChangeRequest {
	return &tfprotov5.PlanResourceChangeRequest{TypeName: typeName, PriorState: w.wire(prior), ProposedNewState: w.wire(proposed), Config: w.wire(proposed), PriorPrivate: []byte(`{"k":1}`)}
}

func (w *twin) plan(prior, proposed cty.Value) call {
	req := w.planRequest(prior, proposed)
	return func(server tfprotov5.ProviderServer) string {
		resp := fixture.Must(server.PlanResourceChange(context.Background(), req))
		var replaces []string
		for _, path := range resp.RequiresReplace {
			replaces = append(replaces, path.String())
		}
		slices.Sort(replaces)
		return fmt.Sprint(w.show(resp.PlannedState), replaces, string(resp.PlannedPrivate), resp.UnsafeToUseLegacyTypeSystem, resp.Deferred, showDiagnostics(resp.Diagnostics))
	}
}

func (w *twin) apply(prior, planned cty.Value) call {
	return func(server tfprotov5.ProviderServer) string {
		req := &tfprotov5.ApplyResourceChangeRequest{TypeName: typeName, PriorState: w.wire(prior), PlannedState: w.wire(planned), Config: w.wire(planned)}
		resp := fixture.Must(server.ApplyResourceChange(context.Background(), req))
		return w.show(resp.NewState) + string(resp.Private) + showDiagnostics(resp.Diagnostics)
	}
}

// look notes what a callback can see: the raw values with their types, and a key in each block.
func (w *twin) look(d sdkdata.Data, meta any) {
	w.seen = append(w.seen, fmt.Sprintf("%v %#v %#v %#v", meta, d.GetRawConfig(), d.GetRawPlan(), d.GetRawState()))
	for _, key := range keysOf("", w.resource.SchemaMap()) {
		w.seen = append(w.seen, fmt.Sprintf("%s: %T", key, d.Get(key)))
	}
}

// keysOf returns the key of each attribute, and of those in the first block of each list.
func keysOf(prefix string, fields map[string]*schema.Schema) (keys []string) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		keys = append(keys, prefix+name)
		if fields[name].Type == schema.TypeList {
			keys = append(keys, keysOf(prefix+name+".0.", sdkdata.BodyOf(fields[name]))...)
		}
	}
	return keys
}
