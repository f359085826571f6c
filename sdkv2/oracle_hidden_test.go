package sdkv2_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// A later SDK may rename the private fields that Input reads. Values must then still
// be right, only slower. Hiding them is global, so this test is not parallel.
func TestOracleHoldsWithoutTheSDKsPrivateFields(t *testing.T) {
	defer sdkdata.HidePrivateFields()()
	for name := range hosts {
		t.Run(name, func(t *testing.T) { checkOracle(t, name, 20, 24, 49, 92, 258, 312, 616) })
	}
}

// Without the schema, Input cannot know of defaults, but is still d.Get.
func TestInputIsGetWithoutTheSchema(t *testing.T) {
	defer sdkdata.HideSchema()()
	thing := newThing(fields{
		"flag": optional(schema.TypeBool),
		"size": optional(schema.TypeInt),
		"rule": optional(schema.TypeList, blocksOf(fields{"port": optional(schema.TypeInt)})),
	}, sdkv2.Extension{})
	var seen []string
	look := crud(func(d *schema.ResourceData) error {
		d.SetId("id")
		got := fmt.Sprint(tfvalue.Get[bool](d, "flag"), tfvalue.Get[int](d, "size"), tfvalue.Get[int](d, "rule.0.port"))
		seen = append(seen, got)
		if want := fmt.Sprint(d.Get("flag"), d.Get("size"), d.Get("rule.0.port")); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		return nil
	})
	thing.CreateContext, thing.ReadContext, thing.UpdateContext = look, look, look
	r := fixture.Must(sdktest.New(thing.provider.GRPCProvider(), "")).Resource("test_thing")
	must(t, r.Apply("flag = true\nrule { port = 80 }").Err())
	must(t, r.Apply("other = \"x\"\nrule { port = 443 }").Err())
	if !slices.Contains(seen, "true 0 80") || !slices.Contains(seen, "false 0 443") {
		t.Errorf("the callbacks saw %q", seen)
	}
}

// A hash only finds candidates, so no answer may depend on it.
func TestOracleHoldsWhenAllHashesCollide(t *testing.T) {
	defer tree.CollideAllHashes()()
	for name := range hosts {
		t.Run(name, func(t *testing.T) { checkOracle(t, name, 20) })
	}
}

// hasUntraceableWrite reports a write that only the SDK's private writer could tell of: it
// leaves d as it was, and the state has that attribute or is not at hand.
func (m moment) hasUntraceableWrite() bool {
	if _, writerFound := sdkdata.WriterOf(m.d); writerFound {
		return false
	}
	return slices.ContainsFunc(m.schema, func(f draw.Field) bool {
		if !m.wrote(f) || f.Has(draw.Native) || m.callback == inCustomizeDiff {
			return false
		}
		_, unwritten := m.d.GetChange(f.Name)
		changesNothing := show(datumOfGo(f, unwritten)) == show(datumOfGo(f, m.d.Get(f.Name)))
		stored, err := sdkv2.State(m.d).At(f.Name)
		mayBeStored := err == nil && !stored.IsNull() || err != nil && m.d.Id() != ""
		isCrossplanesCreate := m.callback == inCreate && m.plan == cty.NilVal
		return changesNothing && (mayBeStored || isCrossplanesCreate)
	})
}
