package sdkv2_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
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

// The plain SDK drops such a block from its plan, and panics if it is given one to apply.
func TestAnEmptyBlockOfComputedMapsReachesTheAPI(t *testing.T) {
	for blocks, count := range map[string]int{
		`{ a = null, b = null }`:                                       1,
		`{ a = { k = "" }, b = null }`:                                 1,
		`{ a = { "%" = "x" }, b = {} }, { a = { k = "v" }, b = null }`: 2,
	} {
		rules := optional(schema.TypeSet, asAttr, blocksOf(fields{"a": stringMap(computed), "b": stringMap()}))
		thing := newThing(fields{"group": optional(schema.TypeList, blocksOf(fields{"rules": rules}))}, nullable("group.rules"))
		r, config := thing.resource(), "group { rules = ["+blocks+"] }\n"
		for _, body := range []string{config, config + `other = "edited"`} {
			must(t, r.Apply(body).Err())
			thing.holds(t, sdktest.Want{"group.0.rules.#": count})
			must(t, r.Plan(body).Check(sdktest.None, nil))
		}
	}
}

func TestAStoredBlockOfEmptyMapsOutlastsAnUpdate(t *testing.T) {
	status := optional(schema.TypeSet, computed, blocksOf(fields{"labels": stringMap(computed)}))
	group := optional(schema.TypeList, blocksOf(fields{"flag": optional(schema.TypeBool), "status": status}))
	r := newThing(fields{"group": group}, nullable("group.flag")).readsWith(func(d *schema.ResourceData) error {
		return sdkv2.Set(d, "group", []object{{"flag": true, "status": []object{{"labels": object{}}, {"labels": object{"k": "v"}}}}})
	}).applyAll(t, ourServer, `group { flag = true }`)
	must(t, r.Apply("group { flag = true }\nother = \"edited\"").Check(sdktest.Update, sdktest.Want{"group.0.status.#": 2}))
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

func TestAnUnknownOverAComputedSetIsPlanned(t *testing.T) {
	thing := newThing(fields{"zones": optional(schema.TypeSet, computed, of(schema.TypeString))}, nullable("zones"))
	r := thing.resource()
	must(t, r.Apply(`zones = ["a"]`).Err())
	must(t, r.Apply(`zones = unknown([])`).Check(sdktest.Update, sdktest.Want{"zones.#": 0}))
}

func TestMovingIntoNativeNeverReplacesOverAnEntryThatTheSDKLost(t *testing.T) {
	for _, tags := range []string{`[{ "%" = "x" }]`, `[{ k = "" }]`, `[{ j = "x", k = "" }]`} {
		t.Run(tags, func(t *testing.T) {
			before := newThing(fields{"tags": optional(schema.TypeList, forceNew, listOfMaps)}, sdkv2.Extension{})
			old := before.resource()
			must(t, old.Apply("tags = "+tags).Err())

			native := &types.Block{Attributes: map[string]*types.Attribute{"tags": {Type: cty.List(cty.Map(cty.String)), Optional: true}}}
			after := newThing(fields{}, sdkv2.Extension{Native: native, ForceNew: []string{"tags"}})
			after.api = before.held()
			r := after.resource()
			r.Stored = old.Stored
			must(t, r.Apply("other = \"x\"\ntags = "+tags).Check(sdktest.Update, nil))
			must(t, r.Plan("other = \"x\"\ntags = "+tags).Check(sdktest.None, nil))
			must(t, r.Apply(`tags = [{ l = "x" }]`).Check(sdktest.Replace, nil))
			must(t, r.Apply(`tags = [{ l = "", m = "", n = "" }]`).Check(sdktest.Replace, nil))
			must(t, r.Apply(`tags = [{ l = "", m = "", o = "" }]`).Check(sdktest.Replace, nil))
		})
	}
}

func TestABlockThatTurnsOutAsStoredIsPlannedAsBefore(t *testing.T) {
	inner := optional(schema.TypeSet, blocksOf(fields{"names": optional(schema.TypeList, of(schema.TypeString))}))
	rules := optional(schema.TypeSet, forceNew, blocksOf(fields{"tags": optional(schema.TypeMap), "inner": inner}))
	r := newThing(fields{"rule": rules}, nullable("rule.tags")).resource()
	for range 2 {
		must(t, r.Apply("rule {\ntags = unknown({})\ninner {}\n}\nrule {}").Err())
	}
}

func TestMovingIntoNativeNeverReplacesOverABlockThatTheSDKLost(t *testing.T) {
	const config = "rule {}\nrule { ports = [] }"
	rules := optional(schema.TypeSet, forceNew, blocksOf(fields{"ports": optional(schema.TypeList, forceNew, of(schema.TypeInt))}))
	old := newThing(fields{"rule": rules}, sdkv2.Extension{}).resource()
	must(t, old.Apply(config).Err())

	body := types.Block{Attributes: map[string]*types.Attribute{"ports": {Type: cty.List(cty.Number), Optional: true}}}
	native := &types.Block{BlockTypes: map[string]*types.NestedBlock{"rule": {Nesting: types.NestingSet, Block: body}}}
	r := newThing(fields{}, sdkv2.Extension{Native: native, ForceNew: []string{"rule"}}).resource()
	r.Stored = old.Stored
	must(t, r.Plan(config).Check(sdktest.None, nil))
}

func TestTheLastBlockWithAComputedFieldCanBeRemoved(t *testing.T) {
	rules := optional(schema.TypeSet, asAttr, blocksOf(fields{
		"ports": optional(schema.TypeList, computed, of(schema.TypeInt)), "name": optional(schema.TypeString, ignoresCase),
	}))
	thing := newThing(fields{"rules": rules}, nullable("rules"))
	r := thing.resource()
	must(t, r.Apply(`rules = [{ ports = null, name = null }]`).Err())
	must(t, r.Apply(``).Check(sdktest.Update, sdktest.Want{"rules": nil}))
}

func TestACustomHashDoesNotExplainALostSet(t *testing.T) {
	names := optional(schema.TypeSet, of(schema.TypeString))
	names.Set = schema.HashString
	rules := optional(schema.TypeSet, asAttr, blocksOf(fields{"names": names}))
	thing := newThing(fields{"group": optional(schema.TypeSet, blocksOf(fields{"rules": rules}))}, nullable("group.rules"))
	r, config := thing.resource(), `group { rules = [{ names = ["y"] }] }`
	must(t, r.Apply(config).Err())
	thing.holds(t, sdktest.Want{"group": []any{object{"rules": []any{object{"names": []string{"y"}}}}}})
	must(t, r.Plan(config).Check(sdktest.None, nil))
}

func TestALostBlockKeepsItsZeroBesideAComputedField(t *testing.T) {
	rules := optional(schema.TypeSet, asAttr, blocksOf(fields{
		"ports": optional(schema.TypeList, required, of(schema.TypeInt)), "zones": optional(schema.TypeList, computed, of(schema.TypeString)),
	}))
	thing := newThing(fields{"group": optional(schema.TypeList, blocksOf(fields{"rules": rules}))}, nullable("group.rules"))
	must(t, thing.resource().Apply(`group { rules = [{ ports = [], zones = null }] }`).Err())
	thing.holds(t, sdktest.Want{"group.0.rules": []any{object{"ports": []int{}, "zones": nil}}})
}

func TestANullEntryInStateIsNoEntry(t *testing.T) {
	native := &types.Block{Attributes: map[string]*types.Attribute{"flags": {Type: cty.Map(cty.Bool), Optional: true}}}
	old := newThing(fields{}, sdkv2.Extension{Native: native}).resource()
	must(t, old.Apply(`flags = { a = null, b = false }`).Err())

	thing := newThing(fields{"flags": optional(schema.TypeMap, of(schema.TypeBool))}, nullable("other"))
	thing.ReadContext = crud(func(d *schema.ResourceData) error {
		return has(sdkv2.Input(d), sdktest.Want{"flags": object{"b": false}})
	})
	r := thing.resource()
	r.Stored = old.Stored
	must(t, r.Refresh().Err())
}

func TestABlockInAnySetThatTurnsOutAsStoredIsPlannedAsBefore(t *testing.T) {
	rules := optional(schema.TypeSet, blocksOf(fields{
		"name": optional(schema.TypeString), "port": optional(schema.TypeInt), "flag": optional(schema.TypeBool),
	}))
	r := newThing(fields{"rule": rules}, nullable("rule.flag")).resource()
	for range 2 {
		must(t, r.Apply(`rule { name = unknown("a") }`).Err())
	}
}

// The SDK garbles an attribute that has the name of the one around it.
func TestADefaultInALostBlockIsPlannedAsBefore(t *testing.T) {
	names := optional(schema.TypeList, asAttr, blocksOf(fields{"name": optional(schema.TypeString, defaults(""))}))
	ports := optional(schema.TypeSet, asAttr, blocksOf(fields{"numbers": optional(schema.TypeList, of(schema.TypeInt))}))
	thing := newThing(fields{"rules": optional(schema.TypeSet, asAttr, blocksOf(fields{"rules": names, "ports": ports}))}, nullable("rules.rules"))
	must(t, thing.resource().Apply(`rules = [{ rules = [{ name = null }], ports = unknown([]) }]`).Err())
}

func TestANullEntryDoesNotCostAMapTheKeyThatTheSDKLoses(t *testing.T) {
	newThing(fields{"tags": stringMap()}, nullable("tags")).inLastUpdate(t, ourServer, ``, `other = "x"`, func(d *schema.ResourceData) error {
		return errors.Join(sdkv2.Set(d, "tags", object{"#": "x", "k": nil}), has(sdkv2.Input(d), sdktest.Want{"tags": object{"#": "x"}}))
	})
}

func TestMovingIntoNativeNeverReplacesOverAnEmptyStringThatWasComputed(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		computes := func(d *schema.ResourceData) error { return sdkv2.Set(d, "zone", "a") }
		r.Start(newThing(fields{"zone": optional(schema.TypeString, computed, forceNew)}, sdkv2.Extension{}).readsWith(computes).plainServer(), "", "test_thing")
		r.Settle(`zone = ""`, sdktest.Create, sdktest.Want{"zone": "a"})
		zone := &types.Block{Attributes: map[string]*types.Attribute{"zone": {Type: cty.String, Optional: true, Computed: true}}}
		r.Upgrade(newThing(fields{}, sdkv2.Extension{Native: zone, ForceNew: []string{"zone"}}).readsWith(computes).server())
		r.Plan(`zone = ""`, sdktest.None, nil)
		r.Apply("zone = \"a\"\nother = \"x\"", sdktest.Update, nil)
		r.Plan(`zone = ""`, sdktest.Replace, nil)
	})
}

func TestTwinsThatTheSDKStoredKeepAPlanValid(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"rule": optional(schema.TypeSet, blocksOf(fields{"flag": optional(schema.TypeBool), "name": optional(schema.TypeString)}))}, nullable("rule.name"))
		const config = "rule {\nflag = unknown(false)\nname = \"x\"\n}\nrule { flag = false }\nrule {}"
		r.Start(thing.plainServer(), "", "test_thing")
		r.Apply(config, sdktest.Create, nil)
		r.Upgrade(thing.server())
		r.Apply("other = \"o\"\n"+config, sdktest.Update, nil)
	})
}
