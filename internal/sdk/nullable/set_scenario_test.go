package nullable_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// The SDK loses a set block in which nothing is set, or merges it with another.

func TestAnEmptyBlockWithAComputedFieldReachesTheAPI(t *testing.T) {
	asAttribute := func(s *schema.Schema) { s.ConfigMode = schema.SchemaConfigModeAttr }
	rules := Optional(schema.TypeSet, asAttribute, BlocksOf(Fields{"serial": {Type: schema.TypeInt, Computed: true}}))
	thing := NewThing(Fields{"group": Optional(schema.TypeList, BlocksOf(Fields{"rules": rules}))}, Nullable("group.rules"))
	r, config := thing.Instance(), `group { rules = [{ serial = null }] }`
	Must(t, r.Apply(config).Err())
	thing.Holds(t, sdktest.Want{"group.0.rules.#": 1})
	Must(t, r.Plan(config).Check(sdktest.None, nil))
}

func TestAnEmptyBlockInAComputedSetReachesTheAPI(t *testing.T) {
	rules := Optional(schema.TypeSet, BlocksOf(Fields{"flag": Optional(schema.TypeList, Of(schema.TypeBool))}))
	rules.Computed, rules.ConfigMode = true, schema.SchemaConfigModeAttr
	thing := NewThing(Fields{"group": Optional(schema.TypeList, BlocksOf(Fields{"rules": rules}))}, Nullable("group.rules.flag"))
	Must(t, thing.Instance().Apply(`group { rules = [{ flag = null }] }`).Err())
	thing.Holds(t, sdktest.Want{"group.0.rules.#": 1})
}

func TestABlockThatTurnsOutEmptyIsPlannedAsBefore(t *testing.T) {
	rules := Optional(schema.TypeSet, BlocksOf(Fields{
		"tags": Optional(schema.TypeList, OfMaps),
		"keys": Optional(schema.TypeMap),
		"name": Optional(schema.TypeString),
		"flag": Optional(schema.TypeBool),
	}))
	thing := NewThing(Fields{"rule": rules}, Nullable("rule.flag"))
	Must(t, thing.Instance().Apply("rule {\nkeys = {}\ntags = unknown([])\n}\nrule { tags = [{}] }").Err())
	thing.Holds(t, sdktest.Want{"rule.#": 2})

	delete(rules.Elem.(*schema.Resource).Schema, "name") // with it, the SDK's own two plans differ
	Must(t, thing.Instance().Apply("rule { tags = unknown([]) }\nrule { tags = [] }").Err())
	thing.Holds(t, sdktest.Want{"rule.#": 1})
}

func TestAKeyThatTheSDKLosesIsNotTakenForComputed(t *testing.T) {
	rules := Optional(schema.TypeSet, AsAttr, BlocksOf(Fields{"sizes": Optional(schema.TypeMap, Computed, Of(schema.TypeInt))}))
	thing := NewThing(Fields{"group": Optional(schema.TypeList, BlocksOf(Fields{"rules": rules}))}, Nullable("group.rules"))
	r, config := thing.Instance(), `group { rules = [{ sizes = { "#" = 1 } }] }`
	Must(t, r.Apply(config).Err())
	Must(t, r.Plan(config).Check(sdktest.None, nil))
}

func TestABlockThatTurnsOutAsStoredIsPlannedAsBefore(t *testing.T) {
	inner := Optional(schema.TypeSet, BlocksOf(Fields{"names": Optional(schema.TypeList, Of(schema.TypeString))}))
	rules := Optional(schema.TypeSet, ForceNew, BlocksOf(Fields{"tags": Optional(schema.TypeMap), "inner": inner}))
	r := NewThing(Fields{"rule": rules}, Nullable("rule.tags")).Instance()
	for range 2 {
		Must(t, r.Apply("rule {\ntags = unknown({})\ninner {}\n}\nrule {}").Err())
	}
}

func TestTheLastBlockWithAComputedFieldCanBeRemoved(t *testing.T) {
	rules := Optional(schema.TypeSet, AsAttr, BlocksOf(Fields{
		"ports": Optional(schema.TypeList, Computed, Of(schema.TypeInt)), "name": Optional(schema.TypeString, IgnoresCase),
	}))
	thing := NewThing(Fields{"rules": rules}, Nullable("rules"))
	r := thing.Instance()
	Must(t, r.Apply(`rules = [{ ports = null, name = null }]`).Err())
	Must(t, r.Apply(``).Check(sdktest.Update, sdktest.Want{"rules": nil}))
}

func TestACustomHashDoesNotExplainALostSet(t *testing.T) {
	names := Optional(schema.TypeSet, Of(schema.TypeString))
	names.Set = schema.HashString
	rules := Optional(schema.TypeSet, AsAttr, BlocksOf(Fields{"names": names}))
	thing := NewThing(Fields{"group": Optional(schema.TypeSet, BlocksOf(Fields{"rules": rules}))}, Nullable("group.rules"))
	r, config := thing.Instance(), `group { rules = [{ names = ["y"] }] }`
	Must(t, r.Apply(config).Err())
	thing.Holds(t, sdktest.Want{"group": []any{Object{"rules": []any{Object{"names": []string{"y"}}}}}})
	Must(t, r.Plan(config).Check(sdktest.None, nil))
}

func TestALostBlockKeepsItsZeroBesideAComputedField(t *testing.T) {
	rules := Optional(schema.TypeSet, AsAttr, BlocksOf(Fields{
		"ports": Optional(schema.TypeList, Required, Of(schema.TypeInt)), "zones": Optional(schema.TypeList, Computed, Of(schema.TypeString)),
	}))
	thing := NewThing(Fields{"group": Optional(schema.TypeList, BlocksOf(Fields{"rules": rules}))}, Nullable("group.rules"))
	Must(t, thing.Instance().Apply(`group { rules = [{ ports = [], zones = null }] }`).Err())
	thing.Holds(t, sdktest.Want{"group.0.rules": []any{Object{"ports": []int{}, "zones": nil}}})
}

func TestABlockInAnySetThatTurnsOutAsStoredIsPlannedAsBefore(t *testing.T) {
	rules := Optional(schema.TypeSet, BlocksOf(Fields{
		"name": Optional(schema.TypeString), "port": Optional(schema.TypeInt), "flag": Optional(schema.TypeBool),
	}))
	r := NewThing(Fields{"rule": rules}, Nullable("rule.flag")).Instance()
	for range 2 {
		Must(t, r.Apply(`rule { name = unknown("a") }`).Err())
	}
}

// The SDK garbles an attribute that has the name of the one around it.
func TestADefaultInALostBlockIsPlannedAsBefore(t *testing.T) {
	names := Optional(schema.TypeList, AsAttr, BlocksOf(Fields{"name": Optional(schema.TypeString, Defaults(""))}))
	ports := Optional(schema.TypeSet, AsAttr, BlocksOf(Fields{"numbers": Optional(schema.TypeList, Of(schema.TypeInt))}))
	thing := NewThing(Fields{"rules": Optional(schema.TypeSet, AsAttr, BlocksOf(Fields{"rules": names, "ports": ports}))}, Nullable("rules.rules"))
	Must(t, thing.Instance().Apply(`rules = [{ rules = [{ name = null }], ports = unknown([]) }]`).Err())
}

func TestANullableInsideAttributeBlocksInsideAListBlockIsExact(t *testing.T) {
	EachCase(t, map[string]schema.ValueType{"set": schema.TypeSet, "list": schema.TypeList}, func(r *tofutest.Run, ty schema.ValueType) {
		outer := Fields{"name": Optional(schema.TypeString), "inner": Optional(ty, AsAttr, FlagAndNumber())}
		thing := NewThing(Fields{"outer": Optional(schema.TypeList, BlocksOf(outer))}, Nullable("outer.inner.flag", "outer.inner.n")).Start(r)
		action := sdktest.Create
		for _, inner := range []Object{{"flag": false, "n": nil}, {"flag": nil, "n": nil}, {"flag": nil, "n": 1}, {"flag": false, "n": 1}, {"flag": nil, "n": 0}} {
			stored := sdktest.Want{"outer.0.inner": []Object{inner}}
			r.Settle(fmt.Sprintf("outer { inner = [%s] }", fixture.Must(json.Marshal(inner))), action, stored)
			thing.Holds(r, stored)
			action = sdktest.Update
		}
	})
}
