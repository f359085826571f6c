package sdkv2_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

// getChangeIs checks both sides of the scalar at path.
func getChangeIs[T value.Scalar](d sdkv2.Data, path string, before, after value.Optional[T]) error {
	if change := tfvalue.GetChange[T](d, path); change.Old != before || change.New != after {
		return fmt.Errorf("%s in a %T: got %q, want %q to %q", path, d, change, before, after)
	}
	return nil
}

func hasChangeFails(d sdkv2.Data, path string, wanted error) error {
	return isError(mistakeOf(func() { tfvalue.Changed(d, path) }), wanted)
}

func TestHasChangeOfTheWholeObjectAndOfWrongPaths(t *testing.T) {
	for _, serve := range servers {
		thing := newThing(fields{"block": optional(schema.TypeList, flagAndNumber())}, sdkv2.Extension{})
		thing.ReadContext = crud(func(d *schema.ResourceData) error {
			return errors.Join(changeIs(d, false, ""), hasChangeFails(d, "block.0.flga", value.ErrNoAttribute))
		})
		thing.inLastUpdate(t, serve, ``, `other = "a"`, func(d *schema.ResourceData) error { return changeIs(d, true, "") })
	}
}

func withTimeouts(thing *testThing) *testThing {
	thing.Timeouts = &schema.ResourceTimeout{Update: schema.DefaultTimeout(time.Minute), Read: schema.DefaultTimeout(time.Minute)}
	return thing
}

func TestTimeoutsAreReadAndAreNoChange(t *testing.T) {
	for _, serve := range servers {
		thing := withTimeouts(newThing(fields{}, sdkv2.Extension{}))
		thing.ReadContext = crud(func(d *schema.ResourceData) error { return readsAs(d, "timeouts.update", value.Of("1m")) })
		thing.inLastUpdate(t, serve, `timeouts { update = "1m" }`, "other = \"a\"\ntimeouts { update = \"2m\" }", func(d *schema.ResourceData) error {
			return errors.Join(changeIs(d, false, "timeouts", "id"), readsAs(d, "timeouts.update", value.Of("2m")))
		})
	}
}

func TestWhatAStateFuncWillUndoIsNoChangeInCustomizeDiff(t *testing.T) {
	for _, serve := range servers {
		names := optional(schema.TypeSet, blocksOf(fields{"name": optional(schema.TypeString, lowercased)}))
		names.Set = func(any) int { return 1 }
		thing := newThing(fields{"name": optional(schema.TypeString, lowercased), "rule": names}, sdkv2.Extension{}).cannotRead()
		thing.inLastPlan(t, serve, "name = \"a\"\nrule { name = \"a\" }", "name = \"A\"\nrule { name = \"A\" }", func(d *schema.ResourceDiff) error {
			return errors.Join(changeIs(d, false, "name", "rule"), setChangeIs[tfvalue.Block](d, "rule", 0, 0))
		})
	}
}

func TestAWriteOnlyValueBesideASetIsNoChangeOfItsBlock(t *testing.T) {
	login := optional(schema.TypeList, blocksOf(fields{"password": optional(schema.TypeString, writeOnly), "roles": optional(schema.TypeSet, of(schema.TypeString))}))
	const block = "login {\npassword = \"p\"\nroles = [\"a\"]\n}\n"
	newThing(fields{"login": login}, sdkv2.Extension{}).cannotRead().inLastUpdate(t, plainServer, block, block+`other = "a"`, func(d *schema.ResourceData) error {
		return changeIs(d, false, "login")
	})
}

func TestABlankEntryOfANullableMapIsAChange(t *testing.T) {
	newThing(fields{"tags": stringMap()}, nullable("tags")).inLastUpdate(t, ourServer, `tags = { a = "" }`, `tags = { a = "", b = "" }`, func(d *schema.ResourceData) error {
		return errors.Join(changeIs(d, true, "tags.b"), changeIs(d, false, "tags.a", "tags.c"))
	})
}

func TestAPathInADynamicValueHasChangedIfItIsOnOneSideOnly(t *testing.T) {
	thing := newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("data", cty.DynamicPseudoType)})
	thing.inLastUpdate(t, ourServer, `data = { a = 1 }`, `data = { b = 1 }`, func(d *schema.ResourceData) error {
		if got := sdkv2.Input(d).Type().AttributeType("data"); !got.IsObjectType() {
			return fmt.Errorf("Input has the type %#v", got)
		}
		return errors.Join(changeIs(d, true, "data.a", "data.b"), changeIs(d, false, "data.c"))
	})
}

func TestAPanicOfTheSDKIsReportedWithoutItsText(t *testing.T) {
	d := flagThing().Data(stateOf(map[string]string{"flag": "s3cret"}))
	err := mistakeOf(func() { tfvalue.ChangedExcept(d, "other") })
	if err == nil || err.Error() != "flag: the SDK panicked on this attribute" {
		t.Errorf("got %v", err)
	}
}

func TestAnUnknownSetHasNeitherGainedNorLost(t *testing.T) {
	thing := newThing(fields{"zones": optional(schema.TypeSet, of(schema.TypeString))}, sdkv2.Extension{})
	thing.inLastPlan(t, ourServer, `zones = ["a"]`, `zones = unknown(["b"])`, func(d *schema.ResourceDiff) error {
		return errors.Join(changeIs(d, true, "zones"), setChangeIs[string](d, "zones", 0, 0))
	})
}

func TestThePriorValueOwesNothingToTheConfiguration(t *testing.T) {
	for _, serve := range servers {
		thing := newThing(fields{"flag": optional(schema.TypeBool, defaults(true))}, sdkv2.Extension{})
		thing.inLastUpdate(t, serve, `flag = false`, ``, func(d *schema.ResourceData) error {
			return getChangeIs(d, "flag", value.Of(false), value.Of(true))
		})
	}
}

func TestChangesDoNotSeeAnEarlierSet(t *testing.T) {
	d := schema.TestResourceDataRaw(t, flagThing().Schema, object{"other": "configured"})
	must(t, d.Set("other", "written"))
	if got := tfvalue.IfChanged[string](d, "other"); got == nil || *got != "configured" {
		t.Errorf("got %v", got)
	}
}

func TestAReadAfterClearHasThePriorValue(t *testing.T) {
	for _, serve := range servers {
		thing := newThing(fields{"name": optional(schema.TypeString, computed, ignoresCase)}, sdkv2.Extension{})
		thing.inLastPlan(t, serve, `name = "a"`, `name = "b"`, func(d *schema.ResourceDiff) error {
			return errors.Join(readsAs(d, "name", value.Of("b")), d.Clear("name"), readsAs(d, "name", value.Of("a")), changeIs(d, false, "name"))
		})
	}
}

func TestASetThatTheSDKMisreadsHasChangedOnlyIfItSaysSo(t *testing.T) {
	plain, both := []serverFunc{(*testThing).plainServer}, []serverFunc{(*testThing).plainServer, ourServer}
	suppressed := optional(schema.TypeSet, of(schema.TypeString), ignoresCase)
	for name, c := range map[string]struct {
		set           *schema.Schema
		before, after string
		servers       []serverFunc
	}{
		"one checksum":       {optional(schema.TypeSet, of(schema.TypeString)), `["plumless", "buckeroo"]`, `["plumless", "buckeroo"]`, plain},
		"a suppressed blank": {suppressed, `null`, `[""]`, both},
	} {
		t.Run(name, func(t *testing.T) {
			for _, serve := range c.servers {
				thing := newThing(fields{"x": c.set}, sdkv2.Extension{})
				thing.inLastUpdate(t, serve, "x = "+c.before, "other = \"edited\"\nx = "+c.after, func(d *schema.ResourceData) error {
					return changeIs(d, d.HasChange("x"), "x")
				})
			}
		})
	}
}

func TestNoPartOfWhatWasClearedHasChanged(t *testing.T) {
	for _, serve := range []serverFunc{(*testThing).plainServer, ourServer} {
		thing := newThing(fields{"list": optional(schema.TypeList, of(schema.TypeString), computed), "map": stringMap(computed)}, sdkv2.Extension{})
		const before, after = "list = [\"a\"]\nmap = { a = 1 }", "list = [\"b\", \"c\"]\nmap = { \"b.c\" = 1, d = 2 }"
		thing.inLastPlan(t, serve, before, after, func(d *schema.ResourceDiff) error {
			paths := []string{"list.#", "map.%", `map["b.c"]`}
			return errors.Join(changeIs(d, true, paths...), d.Clear("list"), d.Clear("map"), changeIs(d, false, paths...))
		})
	}
}
