package sdkv2_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// Only the user's own edit may replace a resource.

func TestD1TypeOfAnImportedDynamicValueNeverReplaces(t *testing.T) {
	type configuredAndAnswered struct {
		configured string
		answered   any
	}
	eachCase(t, map[string]configuredAndAnswered{
		"map for object": {`tomap({k = "v"})`, object{"k": "v"}},
		"list for tuple": {`tolist(["v"])`, []any{"v"}},
		"object for map": {`{k = ["v"]}`, map[string][]string{"k": {"v"}}},
	}, func(r *tofutest.Run, c configuredAndAnswered) {
		thing := newThing(fields{}, sdkv2.Extension{Native: anything, ForceNew: []string{"any"}})
		thing.readsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "any", c.answered) }).start(r)
		config := "any = " + c.configured + "\n"
		r.Apply(config, sdktest.Create, nil)
		r.Import("id", nil)
		r.Settle(config+`other = "x"`, sdktest.Update, nil)
		r.Settle(config+`other = "y"`, sdktest.Update, nil)
		r.Plan(strings.Replace(config, `"v"`, `"w"`, 1), sdktest.Replace, nil)
	})
}

func TestD2DroppingIgnoreChangesNeverReplaces(t *testing.T) {
	type configuredAndStored struct {
		configured string
		stored     any
		optInLater bool
	}
	eachCase(t, map[string]configuredAndStored{
		"unset over false":           {"", false, true},
		"false over null":            {"flag = false\n", nil, true},
		"drift after opting in":      {"", false, false},
		"null drift after opting in": {"flag = false\n", nil, false},
	}, func(r *tofutest.Run, c configuredAndStored) {
		const ignore = "lifecycle { ignore_changes = [flag] }\n"
		thing := flagThing(forceNew)
		if c.optInLater {
			thing.cannotRead()
			if c.stored != nil {
				thing.readsWith(func(d *schema.ResourceData) error { return d.Set("flag", c.stored) })
			}
			r.Start(thing.plainServer(), "", "test_thing")
			r.Apply(ignore, sdktest.Create, sdktest.Want{"flag": c.stored})
			thing = flagThing(forceNew)
			r.Upgrade(thing.server())
		} else {
			thing.start(r)
			r.Apply(ignore+c.configured, sdktest.Create, nil)
		}
		thing.drift("flag", c.stored)
		r.Settle(ignore+c.configured+`other = "x"`, sdktest.Update, sdktest.Want{"flag": c.stored})
		r.Plan(c.configured+`other = "x"`, sdktest.None, nil)
		r.Settle(c.configured+`other = "y"`, sdktest.Update, nil)
	})
}

// The SDK drops a block that holds only zeros from a set that has others.
func TestD3OptingInBesideAnEmptySetBlockUpdates(t *testing.T) {
	type member struct {
		field         *schema.Schema
		zero, nonZero string
	}
	eachCase(t, map[string]member{
		"set":           {optional(schema.TypeSet, of(schema.TypeString)), "[]", `["a"]`},
		"ForceNew list": {optional(schema.TypeList, of(schema.TypeString), forceNew), "[]", `["a"]`},
		"map":           {stringMap(), "{}", `{k = "a"}`},
	}, func(r *tofutest.Run, c member) {
		thing := newThing(fields{"group": optional(schema.TypeSet, forceNew, blocksOf(fields{"members": c.field}))}, nullable("group.members"))
		config := fmt.Sprintf("group { members = %s }\ngroup { members = %s }\n", c.zero, c.nonZero)
		r.Start(thing.plainServer(), "", "test_thing")
		r.Apply(config, sdktest.Create, nil)
		r.Plan(config+`other = "x"`, sdktest.Update, nil)
		r.Upgrade(thing.server())
		r.Settle(config+`other = "x"`, sdktest.Update, nil)
		r.Settle(config+`other = "y"`, sdktest.Update, nil)
	})
}

func TestD4WhatTheAPIEchoesNeverReplaces(t *testing.T) {
	type echo struct {
		name, configured string
		answer           any
		edited           string
	}
	eachCase(t, map[string]echo{
		"false by value":   {"b", "", false, "b = true"},
		"false by pointer": {"b", "", fixture.Ptr(false), "b = true"},
		"0 as an Optional": {"i", "", value.Of(0), "i = 1"},
		"empty by pointer": {"l", "", &[]string{}, `l = ["x"]`},
		"null for false":   {"b", "b = false\n", nil, "b = true"},
	}, func(r *tofutest.Run, c echo) {
		thing := newThing(oneOfEachType(forceNew), nullable(c.name))
		thing.readsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, c.name, c.answer) }).start(r)
		applyDespiteWarnings(r, c.configured, sdktest.Create)
		r.Plan(c.configured, sdktest.None, nil)
		applyDespiteWarnings(r, c.configured+`other = "x"`, sdktest.Update)
		r.Plan(c.configured+`other = "x"`, sdktest.None, nil)
		r.Plan(c.edited, sdktest.Replace, nil)
	})
}

func TestD5NullEntryInAForceNewMapSettles(t *testing.T) {
	eachCase(t, map[string][]option{"Computed and ForceNew": {computed, forceNew}, "ForceNew": {forceNew}, "Computed": {computed}}, func(r *tofutest.Run, options []option) {
		for _, config := range []string{"tags = {team = null}\n", "tags = {team = null, a = \"x\"}\n"} {
			newThing(fields{"tags": stringMap(options...)}, nullable("tags")).start(r)
			r.Settle(config, sdktest.Create, sdktest.Want{"tags.team": nil})
			r.Settle(config+`other = "x"`, sdktest.Update, nil)
		}
	})
}

func TestD6ComputedPartOfANativeSetBlockNeverReplaces(t *testing.T) {
	eachCase(t, map[string]*types.Attribute{
		"Computed set":              {Type: cty.Set(cty.String), Computed: true},
		"Optional and Computed set": {Type: cty.Set(cty.String), Optional: true, Computed: true},
		"Computed list":             {Type: cty.List(cty.String), Computed: true},
	}, func(r *tofutest.Run, ips *types.Attribute) {
		nic := types.Block{Attributes: attributes{"name": {Type: cty.String, Required: true}, "ips": ips}}
		thing := newThing(fields{}, sdkv2.Extension{ForceNew: []string{"nic"}, Native: &types.Block{BlockTypes: blockTypes{"nic": {Nesting: types.NestingSet, Block: nic}}}})
		nics := []object{{"name": "a", "ips": []string{"10.0.0.1"}}, {"name": "b", "ips": []string{"10.0.0.2"}}}
		thing.readsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "nic", nics) }).start(r)
		const config = "nic { name = \"a\" }\nnic { name = \"b\" }\n"
		r.Settle(config, sdktest.Create, sdktest.Want{"nic": nics})
		r.Settle(config+`other = "x"`, sdktest.Update, sdktest.Want{"nic": nics})
		r.Plan(strings.Replace(config, `"b"`, `"c"`, 1), sdktest.Replace, nil)
	})
}

func TestFailedApplyDoesNotCountAsApplied(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var down atomic.Bool
		thing := flagThing(forceNew).failsUpdatesWhile(&down).start(r)
		r.Apply(``, sdktest.Create, nil)
		thing.drift("flag", false)
		down.Store(true)
		fails(r, r.TryApply("flag = false\nother = \"x\"").Err(), "the API is down")
		// Unset is what was last applied, so going back to it is no edit.
		r.Plan(``, sdktest.None, nil)
	})
}

func TestFailedApplyMakesNoRecord(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var down atomic.Bool
		thing := flagThing(forceNew).failsUpdatesWhile(&down)
		r.Start(thing.plainServer(), "", "test_thing")
		r.Apply(`flag = false`, sdktest.Create, nil)
		r.Upgrade(thing.server())
		down.Store(true)
		fails(r, r.TryApply("flag = false\nother = \"x\"").Err(), "the API is down")
		r.Plan(``, sdktest.None, nil)
		down.Store(false)
		r.Apply("flag = false\nother = \"x\"", sdktest.Update, nil)
		r.Plan(`other = "x"`, sdktest.Replace, nil)
	})
}

func TestFailedApplyKeepsTheRecord(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var down atomic.Bool
		flagThing(forceNew).failsUpdatesWhile(&down).start(r)
		r.Apply(`flag = false`, sdktest.Create, nil)
		down.Store(true)
		fails(r, r.TryApply("flag = false\nother = \"x\"").Err(), "the API is down")
		r.Plan(``, sdktest.Replace, nil)
	})
}

func TestZerosFromARefreshNeverReplace(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"l": optional(schema.TypeList, flagAndNumber(forceNew))}, nullable("l.flag")).start(r)
		const config = "l { n = 1 }\nl { flag = false }\n"
		r.Apply(config, sdktest.Create, nil)
		thing.readsWith(func(d *schema.ResourceData) error {
			return d.Set("l", []any{object{"n": 1, "flag": false}, object{"flag": false}})
		})
		r.Upgrade(thing.plainServer())
		r.Refresh(sdktest.Want{"l.0.flag": false})
		r.Upgrade(thing.server())
		r.Refresh(sdktest.Want{"l.0.flag": false})
		r.Plan(config, sdktest.None, nil)
		r.Settle(config+`other = "x"`, sdktest.Update, nil)
		// The first block is still not as configured, so no difference in l is known to be an edit.
		r.Plan("l { n = 1 }\nl {}\nother = \"x\"", sdktest.None, nil)
	})
}

// To the SDK an edited set block is a new one, so a ForceNew field in it makes every
// edit a replacement.
func TestForceNewSiblingInASet(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"u": optional(schema.TypeSet, blocksOf(fields{"key": optional(schema.TypeString, required, forceNew), "flag": optional(schema.TypeBool)}))}, nullable("u.flag"))
		const unset, zero = "u { key = \"k\" }\n", "u {\nkey = \"k\"\nflag = false\n}\n"
		r.Start(thing.plainServer(), "", "test_thing")
		r.Apply(unset, sdktest.Create, nil)
		r.Plan(strings.Replace(zero, "false", "true", 1), sdktest.Replace, nil)
		thing.drift("u", []object{{"key": "k", "flag": false}})
		r.Upgrade(thing.server())
		hasNoWarning(r, r.Plan(unset, sdktest.None, nil))

		thing.start(r)
		r.Apply(unset, sdktest.Create, nil)
		r.Settle(zero, sdktest.Replace, sdktest.Want{"u": []object{{"key": "k", "flag": false}}})
		r.Settle(unset, sdktest.Replace, sdktest.Want{"u": []object{{"key": "k"}}})
	})
}

func TestEditBesideAnotherSetBlockReplacesAndReorderingDoesNot(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		newThing(fields{"u": optional(schema.TypeSet, flagAndNumber(forceNew))}, nullable("u.flag")).start(r)
		const block = "u {\nn = %d\nflag = %s\n}\n"
		r.Apply(fmt.Sprintf(block+block, 1, "false", 2, "null"), sdktest.Create, nil)
		r.Plan(fmt.Sprintf(block+block, 2, "null", 1, "false"), sdktest.None, nil)
		r.Settle(fmt.Sprintf(block+block, 1, "null", 2, "false"), sdktest.Replace, sdktest.Want{"u": []object{{"n": 1}, {"n": 2, "flag": false}}})
	})
}

func TestPrivateDataHoldsNothingThatWasConfigured(t *testing.T) {
	t.Parallel()
	block := blocksOf(fields{"name": optional(schema.TypeString), "flag": optional(schema.TypeBool, forceNew)})
	private := func(secret string, n int) string {
		thing := newThing(fields{
			"s": optional(schema.TypeString, forceNew), "n": optional(schema.TypeInt, forceNew), "m": stringMap(forceNew), "l": optional(schema.TypeList, block), "u": optional(schema.TypeSet, block),
		}, sdkv2.Extension{Nullable: []string{"s", "n", "m", "l.flag", "u.flag"}, ForceNew: []string{"any", "link"}, Native: &types.Block{
			Attributes: anything.Attributes, BlockTypes: labelledLinks.BlockTypes,
		}})
		config := fmt.Sprintf(`
			s = %[1]q
			n = %[2]d
			m = { %[1]q = "", z = %[1]q }
			any = { %[1]q = [null, false, %[1]q] }
			l {
				name = %[1]q
				flag = false
			}
			u {
				name = %[1]q
				flag = false
			}
			link %[1]q {
				mbps    = %[2]d
				metered = false
			}
			`, secret, n)
		r := thing.resource()
		must(t, r.Apply(config).Check(sdktest.Create, nil))
		created := string(r.Stored.Private)
		must(t, r.Apply(config+`other = "x"`).Check(sdktest.Update, nil))
		return created + "\n" + string(r.Stored.Private)
	}
	// A digest would let a guess be checked, so the data must not depend on the values.
	first, second := private("hunter2", 424242), private("s3cret-token", 7)
	if first != second {
		t.Errorf("private data depends on configured values or keys:\n%s\n%s", first, second)
	}
	if !strings.Contains(first, "tfvalue") {
		t.Errorf("nothing was recorded: %s", first)
	}
}

// ruleSet has set blocks whose flag is ForceNew and Nullable, and whose name is neither.
func ruleSet() *testThing {
	flag := optional(schema.TypeBool)
	flag.ForceNew = true
	return newThing(fields{"rule": optional(schema.TypeSet, blocksOf(fields{"name": optional(schema.TypeString), "flag": flag}))}, nullable("rule.flag"))
}

func TestABlockIsNotJudgedByWhatWasConfiguredForOneThatDriftRemoved(t *testing.T) {
	thing := ruleSet()
	r := thing.resource()
	must(t, r.Apply("rule {\nname = \"a\"\nflag = false\n}\nrule { name = \"b\" }").Err())
	thing.drift("rule", []object{{"name": "b", "flag": false}})
	must(t, r.Plan(`rule { name = "b" }`).Check(sdktest.None, nil))
}

func TestAnEditInASetReplacesAlthoughItsOutlineStays(t *testing.T) {
	r := ruleSet().resource()
	must(t, r.Apply("rule {\nname = \"a\"\nflag = false\n}\nrule { name = \"b\" }").Err())
	step := r.Apply("rule {\nname = \"b\"\nflag = false\n}\nrule { name = \"c\" }")
	must(t, step.Check(sdktest.Replace, nil))
	if len(step.Diagnostics) > 0 {
		t.Errorf("got %v", step.Diagnostics[0])
	}
}

func TestAnAddedListBlockWithAForceNewZeroReplacesAsInTheSDK(t *testing.T) {
	const one, two = `x { name = "a" }`, "x { name = \"a\" }\nx {\nname = \"b\"\nflag = false\n}"
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		body := fields{"name": optional(schema.TypeString), "flag": optional(schema.TypeBool, forceNew)}
		start(newThing(fields{"x": optional(schema.TypeList, blocksOf(body))}, nullable("x.flag")))
		r.Apply(one, sdktest.Create, nil)
		r.Settle(two, sdktest.Replace, nil)
		r.Settle(one, sdktest.Update, nil)
	})
}

func TestAnIgnoredUnknownThatCustomizeDiffForcesDoesNotReplace(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		start(newThing(fields{"x": stringMap()}, nullable("x")).customize(func(d *schema.ResourceDiff) error {
			if d.HasChange("x") {
				return d.ForceNew("x")
			}
			return nil
		}))
		r.Apply(`x = { a = "a" }`, sdktest.Create, nil)
		r.Apply("other = \"o\"\nx = unknown({ a = \"b\" })\nlifecycle { ignore_changes = [x] }", sdktest.Update, sdktest.Want{"x": object{"a": "a"}})
		r.Apply(`x = unknown({ a = "b" })`, sdktest.Replace, sdktest.Want{"x": object{"a": "b"}})
	})
}
