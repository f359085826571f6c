package sdkv2_test

// These are about reading what has been written.

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestANilPointerIsReadBackAsNullUntilTheNextWrite(t *testing.T) {
	d := schema.TestResourceDataRaw(t, flagThing().Schema, object{"flag": true})
	must(t, errors.Join(sdkv2.Set(d, "flag", (*bool)(nil)), readsAs(d, "flag", value.Null[bool]())))
	must(t, errors.Join(sdkv2.Set(d, "flag", false), readsAs(d, "flag", value.Of(false))))
}

func TestTheSDKsSetOfABlockLeavesUnsetFieldsUnset(t *testing.T) {
	for _, serve := range servers {
		thing := newThing(fields{"block": optional(schema.TypeList, flagAndNumber())}, sdkv2.Extension{})
		thing.inLastUpdate(t, serve, `block { n = 1 }`, `block { n = 2 }`, func(d *schema.ResourceData) error {
			return errors.Join(d.Set("block", d.Get("block")), readsAs(d, "block.0.flag", value.Null[bool]()), readsAs(d, "block.0.n", value.Of(2)))
		})
	}
}

func TestTheCountAndOddKeysOfAWrittenMap(t *testing.T) {
	const composed, decomposed = "\u00e9", "e\u0301"
	d := schema.TestResourceDataRaw(t, fields{"tags": stringMap()}, nil)
	must(t, sdkv2.Set(d, "tags", map[string]*string{composed: new(string), "gone": nil}))
	must(t, errors.Join(readsAs(d, "tags.%", value.Of(1)), readsAs(d, "tags."+decomposed, value.Of("")), readsAs(d, "tags.gone", value.Null[string]())))
	must(t, has(sdkv2.Input(d), sdktest.Want{"tags": object{composed: ""}}))
}

func TestSetNewSaysWhatItTakes(t *testing.T) {
	thing := newThing(fields{"zone": optional(schema.TypeString)}, sdkv2.Extension{})
	thing.inLastPlan(t, ourServer, "", ``, func(d *schema.ResourceDiff) error {
		fails(t, sdkv2.SetNew(d, "zone", "a"), "zone: SetNew takes only Computed")
		return nil
	})
}

func TestSetOfOneMistakeIsOneError(t *testing.T) {
	err := sdkv2.Set(schema.TestResourceDataRaw(t, flagThing().Schema, nil), "flag", "a")
	if located, ok := err.(*value.Error); !ok || located.Path() != "flag" {
		t.Errorf("got the %T %[1]v", err)
	}
}

func TestAStateFuncInASetIsUndoneOnlyWhereItChangesTheText(t *testing.T) {
	rules := optional(schema.TypeSet, blocksOf(fields{"name": optional(schema.TypeString, lowercased), "n": optional(schema.TypeInt)}))
	thing := newThing(fields{"rule": rules}, sdkv2.Extension{}).cannotRead()
	thing.applyAll(t, ourServer, "rule {\nname = \"Ab\"\nn = 1\n}\nrule {\nname = \"aB\"\nn = 2\n}\nrule {\nname = \"c\"\nn = 3\n}")
	thing.holds(t, sdktest.Want{"rule": []any{object{"name": "Ab", "n": 1}, object{"name": "aB", "n": 2}, object{"name": "c", "n": 3}}})

	thing.applyAll(t, ourServer, `rule { name = "Ab" }`, "rule { name = \"C\" }\nother = \"x\"\nlifecycle { ignore_changes = [rule] }")
	thing.holds(t, sdktest.Want{"rule": []any{object{"name": "ab"}}})
}

func TestAStateFuncInAListBlockIsUndone(t *testing.T) {
	thing := newThing(fields{"rule": optional(schema.TypeList, blocksOf(fields{"name": optional(schema.TypeString, lowercased)}))}, sdkv2.Extension{})
	thing.cannotRead().applyAll(t, ourServer, `rule { name = "Ab" }`)
	thing.holds(t, sdktest.Want{"rule.0.name": "Ab"})
}

func TestAnEntryWithAStateFuncAndADotIsRead(t *testing.T) {
	tags := optional(schema.TypeMap)
	tags.Elem = &schema.Schema{Type: schema.TypeString, StateFunc: func(v any) string { return v.(string) }}
	thing := newThing(fields{"tags": tags}, sdkv2.Extension{}).cannotRead()
	thing.applyAll(t, ourServer, `tags = { "a.b" = "x" }`)
	thing.holds(t, sdktest.Want{"tags": object{"a.b": "x"}})
}

func TestAWrongGoTypeIsToldWhatToUse(t *testing.T) {
	d := schema.TestResourceDataRaw(t, frontDoorFields(), nil)
	for path, remedy := range map[string]string{
		"i": "is read as int or int64", "f": "is read as float64", "s": "a string is read as string", "tls": "read as []Block", "": "no such attribute",
	} {
		fails(t, panicOf(func() { tfvalue.Get[bool](d, path) }).(error), remedy)
	}
	fails(t, panicOf(func() { tfvalue.Get[string](d, "l") }).(error), "a list of string is read as a slice")
}
