package fast_test

import (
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
