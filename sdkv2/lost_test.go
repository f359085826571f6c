package sdkv2_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// The SDK loses a set block in which nothing is set, or merges it with another.

func TestAnEmptyBlockWithAComputedFieldReachesTheAPI(t *testing.T) {
	asAttribute := func(s *schema.Schema) { s.ConfigMode = schema.SchemaConfigModeAttr }
	rules := optional(schema.TypeSet, asAttribute, blocksOf(fields{"serial": {Type: schema.TypeInt, Computed: true}}))
	thing := newThing(fields{"group": optional(schema.TypeList, blocksOf(fields{"rules": rules}))}, nullable("group.rules"))
	r, config := thing.resource(), `group { rules = [{ serial = null }] }`
	must(t, r.Apply(config).Err())
	thing.holds(t, sdktest.Want{"group.0.rules.#": 1})
	must(t, r.Plan(config).Check(sdktest.None, nil))
}

func TestAnEmptyBlockInAComputedSetReachesTheAPI(t *testing.T) {
	rules := optional(schema.TypeSet, blocksOf(fields{"flag": optional(schema.TypeList, of(schema.TypeBool))}))
	rules.Computed, rules.ConfigMode = true, schema.SchemaConfigModeAttr
	thing := newThing(fields{"group": optional(schema.TypeList, blocksOf(fields{"rules": rules}))}, nullable("group.rules.flag"))
	must(t, thing.resource().Apply(`group { rules = [{ flag = null }] }`).Err())
	thing.holds(t, sdktest.Want{"group.0.rules.#": 1})
}

func TestInputKeepsTheBlockThatACustomHashKeeps(t *testing.T) {
	rules := optional(schema.TypeSet, blocksOf(fields{"name": {Type: schema.TypeString, Required: true}}))
	rules.Set = func(any) int { return 1 }
	thing := newThing(fields{"rule": rules}, sdkv2.Extension{}).customize(func(d *schema.ResourceDiff) error {
		want := d.Get("rule").(*schema.Set).List()[0].(map[string]any)["name"]
		blocks, err := sdkv2.Input(d).At("rule")
		if err != nil {
			return err
		}
		elems, err := blocks.Elements()
		for block := range elems {
			if got, _ := value.Get[string](block, "name"); got.OrZero() != want || tfvalue.Get[int](d, "rule.#") != 1 {
				return fmt.Errorf("got %v, want only %q", got, want)
			}
		}
		return err
	})
	must(t, thing.resource().Apply("rule { name = \"1\" }\nrule { name = \"\" }").Err())
}
