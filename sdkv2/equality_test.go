package sdkv2_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// Values that a weak hash takes for equal, or that an exact one takes for different.

func claimsThing(e sdkv2.Extension) *testThing {
	return newThing(fields{"claim": optional(schema.TypeSet, blocksOf(fields{"map": stringMap(), "flag": optional(schema.TypeBool)}))}, e)
}

func claims(maps ...string) string {
	return "claim { map = " + strings.Join(maps, " }\nclaim { map = ") + " }"
}

func TestA1SetBlocksWithLookalikeMapsAreAllRead(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		thing := claimsThing(sdkv2.Extension{})
		start(thing)
		r.Settle(claims(`{id = "id"}`, `{name = "name"}`, `{mail = "mail"}`), sdktest.Create, sdktest.Want{"claim.#": 3})
		thing.holds(r, sdktest.Want{"claim.#": 3})
		r.Settle(claims(`{east = "west"}`, `{west = "east"}`, `{a = "x", b = "y"}`, `{a = "y", b = "x"}`), sdktest.Update, sdktest.Want{"claim.#": 4})
		thing.holds(r, sdktest.Want{"claim.#": 4})
	})
}

func TestA1WithNoRawValues(t *testing.T) {
	var blocks []any
	for _, key := range []string{"id", "name", "mail"} {
		blocks = append(blocks, object{"map": object{key: key}})
	}
	d := schema.TestResourceDataRaw(t, claimsThing(sdkv2.Extension{}).Schema, object{"claim": blocks})
	must(t, has(sdkv2.Input(d), sdktest.Want{"claim.#": 3}))
}

func TestA1NullableLookalikesAreNotTwins(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := claimsThing(nullable("claim.flag")).start(r)
		blocks := []object{{"map": object{"id": "id"}, "flag": false}, {"map": object{"name": "name"}}}
		r.Settle("claim {\nmap = {id = \"id\"}\nflag = false\n}\n"+claims(`{name = "name"}`), sdktest.Create, sdktest.Want{"claim": blocks})
		thing.holds(r, sdktest.Want{"claim": blocks})
	})
}

func TestA2EditBetweenLookalikeMapsIsASetChange(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		var seen sightings
		start(claimsThing(sdkv2.Extension{}).inUpdate(func(d *schema.ResourceData) error {
			seen.add(errors.Join(setChangeIs[tfvalue.Block](d, "claim", 1, 1), changeIs(d, true, "claim")))
			return nil
		}))
		r.Apply(claims(`{id = "id"}`), sdktest.Create, nil)
		for _, next := range []string{`{name = "name"}`, `{east = "west"}`, `{west = "east"}`} {
			r.Apply(claims(next), sdktest.Update, nil)
			seen.check(r)
		}
	})
}

func TestA3SwappedKeyAndValueInNativeIsAnUpdate(t *testing.T) {
	eachCase(t, map[string][2]object{
		"swapped":       {{"east": "west"}, {"west": "east"}},
		"key is value":  {{"id": "id"}, {"name": "name"}},
		"traded values": {{"a": "x", "b": "y"}, {"a": "y", "b": "x"}},
	}, func(r *tofutest.Run, tags [2]object) {
		config := func(m object) string { return "tags = " + string(fixture.Must(json.Marshal(m))) }
		r.Start(newThing(fields{"tags": stringMap()}, sdkv2.Extension{}).plainServer(), "", "test_thing")
		r.Apply(config(tags[0]), sdktest.Create, nil)
		moved := newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("tags", cty.Map(cty.String))})
		r.Upgrade(moved.server())
		r.Settle(config(tags[1]), sdktest.Update, sdktest.Want{"tags": tags[1]})
		moved.holds(r, sdktest.Want{"tags": tags[1]})
	})
}

func TestA4FloatThatDoesNotRoundTripSettles(t *testing.T) {
	eachCase(t, map[string]string{"product": "0.3 * 100", "sum": "0.1 + 0.2", "third": "1 / 3"}, func(r *tofutest.Run, weight string) {
		thing := newThing(fields{"u": optional(schema.TypeSet, blocksOf(fields{"weight": optional(schema.TypeFloat), "flag": optional(schema.TypeBool)}))}, nullable("u.flag")).start(r)
		sent := func() value.Value { return slices.Collect(fixture.Must(thing.held()["u"].Elements()))[0] }
		r.Settle("u { weight = "+weight+" }", sdktest.Create, nil)
		must(r, has(sent(), sdktest.Want{"flag": nil}))
		r.Settle("u {\nflag = false\nweight = "+weight+"\n}", sdktest.Update, nil)
		must(r, has(sent(), sdktest.Want{"flag": false}))
	})
}
