package sdkdata_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestSetBlocksWithLookalikeMapsAreAllRead(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		thing := ClaimsThing(sdkv2.Extension{})
		start(thing)
		r.Settle(Claims(`{id = "id"}`, `{name = "name"}`, `{mail = "mail"}`), sdktest.Create, sdktest.Want{"claim.#": 3})
		thing.Holds(r, sdktest.Want{"claim.#": 3})
		r.Settle(Claims(`{east = "west"}`, `{west = "east"}`, `{a = "x", b = "y"}`, `{a = "y", b = "x"}`), sdktest.Update, sdktest.Want{"claim.#": 4})
		thing.Holds(r, sdktest.Want{"claim.#": 4})
	})
}

func TestSetBlocksWithLookalikeMapsAreAllReadWithNoRawValues(t *testing.T) {
	var blocks []any
	for _, key := range []string{"id", "name", "mail"} {
		blocks = append(blocks, Object{"map": Object{key: key}})
	}
	d := schema.TestResourceDataRaw(t, ClaimsThing(sdkv2.Extension{}).Schema, Object{"claim": blocks})
	Must(t, Has(sdkv2.Input(d), sdktest.Want{"claim.#": 3}))
}

func TestSetBlocksWithLookalikeMapsAreNotTwins(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := ClaimsThing(Nullable("claim.flag")).Start(r)
		blocks := []Object{{"map": Object{"id": "id"}, "flag": false}, {"map": Object{"name": "name"}}}
		r.Settle("claim {\nmap = {id = \"id\"}\nflag = false\n}\n"+Claims(`{name = "name"}`), sdktest.Create, sdktest.Want{"claim": blocks})
		thing.Holds(r, sdktest.Want{"claim": blocks})
	})
}

func TestAMapWithKeysAndValuesSwappedIsAnotherMap(t *testing.T) {
	EachCase(t, map[string][2]Object{
		"swapped":       {{"east": "west"}, {"west": "east"}},
		"key is value":  {{"id": "id"}, {"name": "name"}},
		"traded values": {{"a": "x", "b": "y"}, {"a": "y", "b": "x"}},
	}, func(r *tofutest.Run, tags [2]Object) {
		config := func(m Object) string { return "tags = " + string(fixture.Must(json.Marshal(m))) }
		r.Start(NewThing(Fields{"tags": StringMap()}, sdkv2.Extension{}).PlainServer(), "", "test_thing")
		r.Apply(config(tags[0]), sdktest.Create, nil)
		moved := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("tags", cty.Map(cty.String))})
		r.Upgrade(moved.Server())
		r.Settle(config(tags[1]), sdktest.Update, sdktest.Want{"tags": tags[1]})
		moved.Holds(r, sdktest.Want{"tags": tags[1]})
	})
}

func TestAFloatThatDoesNotRoundTripSettles(t *testing.T) {
	EachCase(t, map[string]string{"product": "0.3 * 100", "sum": "0.1 + 0.2", "third": "1 / 3"}, func(r *tofutest.Run, weight string) {
		thing := NewThing(Fields{"u": Optional(schema.TypeSet, BlocksOf(Fields{"weight": Optional(schema.TypeFloat), "flag": Optional(schema.TypeBool)}))}, Nullable("u.flag")).Start(r)
		sent := func() value.Value { return slices.Collect(fixture.Must(thing.Held()["u"].Elements()))[0] }
		r.Settle("u { weight = "+weight+" }", sdktest.Create, nil)
		Must(r, Has(sent(), sdktest.Want{"flag": nil}))
		r.Settle("u {\nflag = false\nweight = "+weight+"\n}", sdktest.Update, nil)
		Must(r, Has(sent(), sdktest.Want{"flag": false}))
	})
}
