package sdkv2_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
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

func listOfMaps(s *schema.Schema) {
	s.Elem = &schema.Schema{Type: schema.TypeMap, Elem: &schema.Schema{Type: schema.TypeString}}
}

func TestCrossplaneCreateKeepsTheEntriesThatItsPlanLacks(t *testing.T) {
	thing := newThing(fields{"tags": optional(schema.TypeList, listOfMaps), "keys": optional(schema.TypeMap)}, sdkv2.Extension{})
	reconcile(t, crossplane.New(thing.Resource), crossplane.Parameters{"tags": []any{object{"k": ""}}, "keys": object{"#": "x"}})
	thing.holds(t, sdktest.Want{"tags.0.k": "", "keys": object{"#": "x"}})
}

func TestABlockThatTheSDKPlansTwiceIsSentOnce(t *testing.T) {
	rules := optional(schema.TypeSet, blocksOf(fields{"name": optional(schema.TypeString, ignoresCase), "note": optional(schema.TypeString)}))
	thing := newThing(fields{"rule": rules}, sdkv2.Extension{})
	r := thing.resource()
	must(t, r.Apply("rule {}").Err())
	must(t, r.Apply("other = \"x\"\nrule {}").Err())
	thing.holds(t, sdktest.Want{"rule": []any{object{"name": nil, "note": nil}}})
}

func TestUnsetStaysUnsetInTheBlockThatACustomHashKeeps(t *testing.T) {
	rules := optional(schema.TypeSet, blocksOf(fields{"a": optional(schema.TypeString), "c": optional(schema.TypeInt)}))
	rules.Set = func(block any) int {
		fields, _ := block.(object)
		return schema.HashString(fmt.Sprint(fields["a"]))
	}
	thing := newThing(fields{"rule": rules}, sdkv2.Extension{})
	must(t, thing.resource().Apply("rule { c = 1 }\nrule {}").Err())
	for block := range fixture.Must(thing.held()["rule"].Elements()) {
		must(t, has(block, sdktest.Want{"a": nil}))
	}
}

func TestAnUnknownThatTheSDKLosesIsPlanned(t *testing.T) {
	ports := optional(schema.TypeList, asAttr, blocksOf(fields{"number": optional(schema.TypeInt)}))
	thing := newThing(fields{"group": optional(schema.TypeList, asAttr, blocksOf(fields{"ports": ports}))}, nullable("group.ports"))
	r := thing.resource()
	must(t, r.Apply(`group = [{ ports = [] }]`).Err())
	must(t, r.Apply(`group = [{ ports = unknown([{ number = null }]) }]`).Check(sdktest.Update, nil))
	thing.holds(t, sdktest.Want{"group.0.ports.#": 1})
}

func TestABlockThatTurnsOutEmptyIsPlannedAsBefore(t *testing.T) {
	rules := optional(schema.TypeSet, blocksOf(fields{
		"tags": optional(schema.TypeList, listOfMaps),
		"keys": optional(schema.TypeMap),
		"name": optional(schema.TypeString),
		"flag": optional(schema.TypeBool),
	}))
	thing := newThing(fields{"rule": rules}, nullable("rule.flag"))
	must(t, thing.resource().Apply("rule {\nkeys = {}\ntags = unknown([])\n}\nrule { tags = [{}] }").Err())
	thing.holds(t, sdktest.Want{"rule.#": 2})

	delete(rules.Elem.(*schema.Resource).Schema, "name") // with it, the SDK's own two plans differ
	must(t, thing.resource().Apply("rule { tags = unknown([]) }\nrule { tags = [] }").Err())
	thing.holds(t, sdktest.Want{"rule.#": 1})
}

func TestAKeyThatTheSDKLosesIsNotTakenForComputed(t *testing.T) {
	rules := optional(schema.TypeSet, asAttr, blocksOf(fields{"sizes": optional(schema.TypeMap, computed, of(schema.TypeInt))}))
	thing := newThing(fields{"group": optional(schema.TypeList, blocksOf(fields{"rules": rules}))}, nullable("group.rules"))
	r, config := thing.resource(), `group { rules = [{ sizes = { "#" = 1 } }] }`
	must(t, r.Apply(config).Err())
	must(t, r.Plan(config).Check(sdktest.None, nil))
}
