package fast_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

// widgets has blocks node, and inside them many blocks that stay unused.
func widgets() *schema.Resource {
	r := forcing()
	r.CustomizeDiff = nil
	deep := map[string]*schema.Schema{"size": {Type: schema.TypeInt, Optional: true}}
	for range 4 {
		deep = map[string]*schema.Schema{"a": listOf(deep), "b": listOf(deep), "c": listOf(deep)}
	}
	r.Schema["node"].Elem.(*schema.Resource).Schema["unused"] = listOf(deep)
	return r
}

func TestAllocationsForBlocksThatAreNotUsed(t *testing.T) {
	fixture.SkipAllocs(t)
	w := newTwin(widgets())
	state := w.wire(w.disks("", 1))
	validate := func(server tfprotov5.ProviderServer) uint64 {
		call := func() {
			fixture.Must(server.ValidateResourceTypeConfig(t.Context(), &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: typeName, Config: state}))
		}
		call()
		return allocatedBy(call)
	}
	if ours, plain := validate(w.ours), validate(w.plain); ours > plain/3 {
		t.Errorf("%d bytes, and the SDK takes %d", ours, plain)
	}
}

func TestBlocksThatAreUnknownKeepTheirWholeType(t *testing.T) {
	r := forcing()
	r.CustomizeDiff = nil
	w := newTwin(r)
	config := cty.ObjectVal(map[string]cty.Value{"id": cty.NullVal(cty.String), "force": cty.NullVal(cty.String), "node": cty.UnknownVal(w.ty.AttributeType("node"))})
	for _, c := range []call{w.plan(cty.NullVal(w.ty), config), w.validate(config)} {
		if err := w.differences(c); err != nil {
			t.Error(err)
		}
	}
}

func TestProviderCodeSeesTheWholeTypeOfBlocksThatAreNotUsed(t *testing.T) {
	r := widgets()
	var w *twin
	r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		w.seen = append(w.seen, d.GetRawConfig().Type().GoString())
		return nil
	}
	w = newTwin(r)
	if err := w.differences(w.plan(w.disks("", 1), w.disks("", 2))); err != nil {
		t.Error(err)
	}
}

// The SDK works out the type of an attribute once, and that of a block once for each block above it.
func TestAllocationsToRefreshDeepBlocks(t *testing.T) {
	fixture.SkipAllocs(t)
	r := widgets()
	r.ReadContext = noop
	w := newTwin(r)
	req := &tfprotov5.ReadResourceRequest{TypeName: typeName, CurrentState: w.wire(w.disks("", 1))}
	cost := func(server tfprotov5.ProviderServer) uint64 {
		fixture.Must(server.ReadResource(t.Context(), req))
		return allocatedBy(func() { fixture.Must(server.ReadResource(t.Context(), req)) })
	}
	if ours, plain := cost(w.ours), cost(w.plain); ours > plain*2/3 {
		t.Errorf("%d bytes, and the SDK takes %d", ours, plain)
	}
}
