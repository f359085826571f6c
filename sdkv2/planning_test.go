package sdkv2_test

// These are about what Input has in CustomizeDiff and in a DiffSuppressFunc.

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestAConfiguredEmptyStringIsNotYetToBeComputed(t *testing.T) {
	thing := newThing(fields{"name": optional(schema.TypeString, computed)}, nullable("name"))
	thing.inLastPlan(t, ourServer, "", `name = ""`, func(d *schema.ResourceDiff) error {
		return errors.Join(readsAs(d, "name", value.Of("")), readsAs(d, "id", value.Unknown[string]()))
	})
}

func TestCustomizeDiffSeesAChangeHeldBack(t *testing.T) {
	thing := newThing(fields{"flag": optional(schema.TypeBool, forceNew)}, nullable("flag"))
	r := thing.customize(func(d *schema.ResourceDiff) error {
		return errors.Join(readsAs(d, "flag", value.Of(false)), changeIs(d, false, "flag"))
	}).resource()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "flag": false}`}
	must(t, r.Plan(``).Check(sdktest.None, nil))
}

func TestAnUnknownEntryMakesLookupUnknown(t *testing.T) {
	thing := newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("tags", cty.Map(cty.String))})
	thing.inLastPlan(t, ourServer, "", `tags = { a = "x", b = unknown("y") }`, func(d *schema.ResourceDiff) error {
		if got := tfvalue.Lookup[map[string]string](d, "tags"); !got.IsUnknown() {
			return fmt.Errorf("got %v", got)
		}
		return nil
	})
}

func TestAComputedMapOfBoolsIsReadWhilePlanningAnUpdate(t *testing.T) {
	thing := newThing(fields{"flags": optional(schema.TypeMap, computed, of(schema.TypeBool))}, sdkv2.Extension{})
	thing.inLastPlan(t, plainServer, `flags = { a = true, b = true }`, `flags = {}`, func(d *schema.ResourceDiff) error {
		_, err := sdkv2.Input(d).At("flags")
		return err
	})
}

func TestSuppressedPartsOfACollectionAreAsStored(t *testing.T) {
	ignoresNew := func(s *schema.Schema) {
		s.DiffSuppressFunc = func(_, _, text string, _ *schema.ResourceData) bool { return text == "new" }
	}
	for _, serve := range servers {
		thing := newThing(fields{
			"tags":  stringMap(ignoresCase),
			"names": optional(schema.TypeList, of(schema.TypeString), ignoresCase),
			"block": optional(schema.TypeList, blocksOf(fields{"name": optional(schema.TypeString, ignoresNew), "n": optional(schema.TypeInt)})),
		}, sdkv2.Extension{})
		before := "tags = { a = \"x\", b = \"x\", gone = \"x\" }\nnames = [\"a\"]"
		after := "tags = { a = \"X\", b = \"y\", c = \"x\" }\nnames = [\"A\", \"b\", \"\"]\nblock {\nname = \"new\"\nn = 1\n}"
		thing.inLastPlan(t, serve, before, after, func(d *schema.ResourceDiff) error {
			return has(sdkv2.Input(d), sdktest.Want{
				"tags": object{"a": "x", "b": "y", "c": "x"}, "names": []string{"a", "b", ""}, "block.0": object{"name": nil, "n": 1},
			})
		})
	}
}

func TestASuppressedFirstValueIsNull(t *testing.T) {
	name := optional(schema.TypeString)
	name.DiffSuppressFunc = func(_, _, _ string, _ *schema.ResourceData) bool { return true }
	newThing(fields{"name": name}, sdkv2.Extension{}).inLastPlan(t, ourServer, "", `name = "a"`, func(d *schema.ResourceDiff) error {
		return readsAs(d, "name", value.Null[string]())
	})
}

// inSuppressFunc runs check in the DiffSuppressFunc of the attribute other.
func (thing *testThing) inSuppressFunc(seen *sightings, check func(*schema.ResourceData) error) *testThing {
	thing.Schema["other"].DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
		seen.add(check(d))
		return false
	}
	return thing
}

func TestADiffSuppressFuncSeesWhatGetLoses(t *testing.T) {
	var seen sightings
	rules := optional(schema.TypeSet, blocksOf(fields{"name": optional(schema.TypeString), "serial": optional(schema.TypeString, result)}))
	thing := newThing(fields{"ips": optional(schema.TypeList, of(schema.TypeString)), "rule": rules}, sdkv2.Extension{})
	thing.inSuppressFunc(&seen, func(d *schema.ResourceData) error {
		return errors.Join(readsAs(d, "ips.0", value.Of("a")), readsAs(d, "ips.1", value.Unknown[string]()), readsAs(d, "rule.#", value.Of(2)))
	})
	config := "other = \"x\"\nips = [\"a\", unknown(\"b\")]\nrule { name = \"plumless\" }\nrule { name = \"buckeroo\" }"
	must(t, thing.resource().Plan(config).Err())
	seen.check(t)
}

func TestTheSDKsTwoPassesOfAReplacementEachSeeTheirOwnState(t *testing.T) {
	var seen sightings
	thing := newThing(fields{"name": optional(schema.TypeString, forceNew), "serial": optional(schema.TypeString, result)}, sdkv2.Extension{})
	thing.inSuppressFunc(&seen, func(d *schema.ResourceData) error {
		if got, want := tfvalue.Get[string](d, "serial"), d.Get("serial"); got != want {
			return fmt.Errorf("got %q, want %q", got, want)
		}
		return nil
	})
	state := stateOf(map[string]string{"name": "a", "serial": "s", "other": "a"})
	_, err := thing.Diff(t.Context(), state, configOf(object{"name": "b", "other": "b"}), nil)
	must(t, err)
	seen.check(t)
}

// A null is "" to a DiffSuppressFunc, once it has been asked what the SDK asks.
func TestWhatADiffSuppressFuncIsAskedAboutUnsetAndZero(t *testing.T) {
	for _, c := range []struct {
		ty                  schema.ValueType
		before, after, want string
	}{
		{schema.TypeBool, `null`, `false`, "block.0.it: >false"},
		{schema.TypeBool, `true`, `null`, "block.0.it: true>false\nblock.0.it: true>"},
		{schema.TypeInt, `0`, `null`, "block.0.it: 0>"},
		{schema.TypeString, `null`, `""`, `block.0.it: >""`},
		{schema.TypeString, `""`, `null`, `block.0.it: "">`},
	} {
		var asked []string
		it := optional(c.ty)
		it.DiffSuppressFunc = func(key, before, after string, _ *schema.ResourceData) bool {
			asked = append(asked, key+": "+before+">"+after)
			return false
		}
		thing := newThing(fields{"block": optional(schema.TypeList, blocksOf(fields{"it": it, "n": optional(schema.TypeInt)}))}, nullable("block.it"))
		config := func(it string) string { return "block {\nn = 1\nit = " + it + "\n}" }
		r := thing.applyAll(t, ourServer, config(c.before))
		asked = nil
		must(t, r.Plan(config(c.after)).Check(sdktest.Update, nil))
		if strings.Join(asked, "\n") != c.want {
			t.Errorf("%s to %s: asked %q, want %q", c.before, c.after, asked, c.want)
		}
	}
}

func TestCustomizeDiffSeesASetThatHasNotChanged(t *testing.T) {
	const blocks = "member { n = 1 }\nmember { n = 2 }\n"
	thing := newThing(fields{"member": optional(schema.TypeSet, flagAndNumber())}, nullable("member.flag"))
	thing.inLastPlan(t, ourServer, blocks, blocks+`other = "a"`, func(d *schema.ResourceDiff) error {
		if n := d.Get("member.#"); n != 2 || !d.GetRawConfig().GetAttr("member").RawEquals(d.GetRawPlan().GetAttr("member")) {
			return fmt.Errorf("d has %d blocks, and the raw plan %#v", n, d.GetRawPlan())
		}
		return nil
	})
}

func TestTheSDKsSetNewIsSeenWithNoSetUp(t *testing.T) {
	thing := newThing(fields{"name": optional(schema.TypeString, computed)}, sdkv2.Extension{})
	thing.inLastPlan(t, plainServer, `name = "a"`, `name = "b"`, func(d *schema.ResourceDiff) error {
		return errors.Join(readsAs(d, "name", value.Of("b")), d.SetNew("name", "c"), readsAs(d, "name", value.Of("c")),
			sdkv2.SetNew(d, "name", "d"), readsAs(d, "name", value.Of("d")))
	})
}
