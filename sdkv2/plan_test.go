package sdkv2_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// An Extension plans the changes that it is there for, and every plan settles.

func TestD8NewNativeBlockKeepsFalseApartFromUnset(t *testing.T) {
	type edit struct {
		native      *types.Block
		path        string
		zero, unset string
	}
	link := labelledLinks.BlockTypes["link"].Block
	eachCase(t, map[string]edit{
		"labelled block": {labelledLinks, "link.a.metered", "link \"a\" {\nmbps = 1\nmetered = false\n}", `link "a" { mbps = 1 }`},
		"list block": {
			&types.Block{BlockTypes: blockTypes{"link": {Nesting: types.NestingList, Block: link}}},
			"link.0.metered", "link {\nmbps = 1\nmetered = false\n}", `link { mbps = 1 }`,
		},
		"bool": {nativeAttribute("metered", cty.Bool), "metered", "metered = false", ""},
	}, func(r *tofutest.Run, c edit) {
		for _, readsAPI := range []bool{true, false} {
			r.Start(newThing(fields{}, sdkv2.Extension{}).plainServer(), "", "test_thing")
			r.Apply(``, sdktest.Create, nil)
			thing := newThing(fields{}, sdkv2.Extension{Native: c.native})
			if !readsAPI {
				thing.cannotRead()
			}
			r.Upgrade(thing.server())
			r.Settle(c.zero, sdktest.Update, sdktest.Want{c.path: false})
			r.Settle(c.unset, sdktest.Update, sdktest.Want{c.path: nil})
			thing.holds(r, sdktest.Want{c.path: nil})
		}
	})
}

// The SDK cannot declare a labelled block, so no zero in one can be the SDK's.
func TestD8LabelledBlockThatARefreshFilledIn(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		r.Start(newThing(fields{}, sdkv2.Extension{}).plainServer(), "", "test_thing")
		r.Apply(``, sdktest.Create, nil)
		thing := newThing(fields{}, sdkv2.Extension{Native: labelledLinks})
		thing.store("link", value.FromCty(cty.MapVal(map[string]cty.Value{"a": cty.ObjectVal(map[string]cty.Value{"mbps": cty.NumberIntVal(1), "metered": cty.False})})))
		r.Upgrade(thing.server())
		r.Settle("link \"a\" {\nmbps = 1\nmetered = false\n}", sdktest.None, sdktest.Want{"link.a.metered": false})
		r.Settle(`link "a" { mbps = 1 }`, sdktest.Update, sdktest.Want{"link.a.metered": nil})
		thing.holds(r, sdktest.Want{"link.a.metered": nil})
	})
}

// dynamicFromTheAPI returns a thing whose API gives a dynamic value another type than
// HCL does.
func dynamicFromTheAPI(answer any) *testThing {
	return newThing(fields{}, sdkv2.Extension{Native: anything}).readsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "any", answer) })
}

func TestD11UnknownThatTurnsOutEqualAfterAnImport(t *testing.T) {
	type configuredAndAnswered struct {
		configured string
		answered   any
	}
	eachCase(t, map[string]configuredAndAnswered{
		"object": {`{a = unknown("x")}`, map[string]string{"a": "x"}},
		"tuple":  {`["w", unknown("x")]`, []string{"w", "x"}},
	}, func(r *tofutest.Run, c configuredAndAnswered) {
		dynamicFromTheAPI(c.answered).start(r)
		r.Import("id", nil)
		r.Apply("any = "+c.configured, sdktest.Update, nil)
		r.Plan("any = "+strings.Replace(c.configured, "unknown", "", 1), sdktest.None, nil)
	})
}

func TestD11WithAnImportBlock(t *testing.T) {
	t.Parallel()
	r := tofutest.NewResource(t, dynamicFromTheAPI(map[string]string{"a": "x"}).server(), "", "test_thing")
	r.Configure(`any = {a = unknown("x")}`, "import {\nto = test_thing.it\nid = \"id\"\n}")
	r.Must("apply", "-auto-approve", "-no-color")
	r.Must("plan", "-detailed-exitcode", "-no-color")
}

// A value that is unknown in the plan may turn out to be the zero or the null that
// the SDK takes for no change.
func TestUnknownThatTurnsOutZeroKeepsThePlanValid(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"flag": optional(schema.TypeBool), "u": optional(schema.TypeSet, flagAndNumber())}, nullable("flag", "u.flag")).start(r)
		const config = "flag = %[1]s\nu {\nn = 1\nflag = %[1]s\n}"
		r.Apply(fmt.Sprintf(config, "null"), sdktest.Create, nil)
		zeros := sdktest.Want{"flag": false, "u": []object{{"n": 1, "flag": false}}}
		r.Apply(fmt.Sprintf(config, "unknown(false)"), sdktest.Update, zeros)
		thing.holds(r, zeros)
		r.Plan(fmt.Sprintf(config, "false"), sdktest.None, nil)
	})
}

func TestD12BlankEntriesOfANullableCollectionAreKept(t *testing.T) {
	type collection struct {
		field  *schema.Schema
		values []any
	}
	ofMaps := func(s *schema.Schema) {
		s.Elem = &schema.Schema{Type: schema.TypeMap, Elem: &schema.Schema{Type: schema.TypeString}}
	}
	eachCase(t, map[string]collection{
		"list of maps": {optional(schema.TypeList, ofMaps), []any{[]object{{"k": "a", "v": ""}}, []object{{"k": "a"}}, []object{{"k": "a", "v": ""}, {"v": ""}}, []object{{}}}},
		"map":          {stringMap(), []any{object{"k": "a", "v": ""}, object{"k": "a"}, object{"k": "a", "w": ""}, object{"a.b": "", "%": "x", "#": ""}}},
		"map of bools": {optional(schema.TypeMap, of(schema.TypeBool)), []any{object{"k": false}, object{"j": false}, object{}}},
		"list":         {optional(schema.TypeList, of(schema.TypeString)), []any{[]string{"", "a"}, []string{"", "a", ""}, []string{""}, []string{}}},
		"set":          {optional(schema.TypeSet, of(schema.TypeString)), []any{[]string{"", "a"}, []string{"a"}, []string{""}, []string{}}},
	}, func(r *tofutest.Run, c collection) {
		thing := newThing(fields{"c": c.field}, nullable("c")).start(r)
		action := sdktest.Create
		for _, v := range c.values {
			r.Settle("c = "+string(fixture.Must(json.Marshal(v))), action, sdktest.Want{"c": v})
			thing.holds(r, sdktest.Want{"c": v})
			action = sdktest.Update
		}
	})
}

func TestD13BlankingAnEntryOfAComputedMapIsAnUpdate(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"m": stringMap(computed), "l": optional(schema.TypeList, computed, of(schema.TypeString))}, nullable("m", "l")).start(r)
		r.Apply("m = {k = \"v\"}\nl = [\"v\"]", sdktest.Create, nil)
		r.Settle(`m = {k = ""}`, sdktest.Update, sdktest.Want{"m": object{"k": ""}})
		thing.holds(r, sdktest.Want{"m": object{"k": ""}})
		r.Settle(`l = [""]`, sdktest.Update, sdktest.Want{"l": []string{""}})
		thing.holds(r, sdktest.Want{"m": object{"k": ""}, "l": []string{""}})
	})
}

func TestD13ThroughTheSDKsSetNew(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var entry atomic.Value
		thing := newThing(fields{"m": stringMap(computed)}, nullable("m"))
		thing.customize(func(d *schema.ResourceDiff) error { return d.SetNew("m", object{"k": entry.Load()}) }).start(r)
		entry.Store("v")
		r.Settle(``, sdktest.Create, sdktest.Want{"m.k": "v"})
		entry.Store("")
		r.Settle(``, sdktest.Update, sdktest.Want{"m": object{"k": ""}})
		thing.holds(r, sdktest.Want{"m": object{"k": ""}})
	})
}

func TestD14DiffSuppressFuncTellsUnsetFromZero(t *testing.T) {
	type values struct {
		ty            schema.ValueType
		nonZero, zero any
	}
	eachCase(t, map[string]values{"int": {schema.TypeInt, 3, 0}, "float": {schema.TypeFloat, 0.5, 0}, "bool": {schema.TypeBool, true, false}}, func(r *tofutest.Run, c values) {
		var asked sync.Map
		keepsWhenUnset := func(s *schema.Schema) {
			s.DiffSuppressFunc = func(_, _, new string, _ *schema.ResourceData) bool {
				asked.Store(new, true)
				return new == ""
			}
		}
		wasAskedOnlyAbout := func(wanted ...string) {
			r.Helper()
			var got []string
			for text := range asked.Range {
				got = append(got, text.(string))
			}
			if slices.Sort(got); !slices.Equal(got, wanted) {
				r.Errorf("the function was asked about %q, want %q", got, wanted)
			}
			asked.Clear()
		}
		thing := newThing(fields{"v": optional(c.ty, keepsWhenUnset)}, nullable("v")).start(r)
		r.Apply(fmt.Sprint("v = ", c.nonZero), sdktest.Create, nil)
		asked.Clear()
		r.Plan(``, sdktest.None, sdktest.Want{"v": c.nonZero})
		wasAskedOnlyAbout("", fmt.Sprint(c.zero))
		r.Plan(fmt.Sprint("v = ", c.zero), sdktest.Update, sdktest.Want{"v": c.zero})
		wasAskedOnlyAbout(fmt.Sprint(c.zero))
		r.Settle(`other = "x"`, sdktest.Update, sdktest.Want{"v": c.nonZero})
		r.Settle(fmt.Sprint("v = ", c.zero), sdktest.Update, sdktest.Want{"v": c.zero})
		thing.holds(r, sdktest.Want{"v": c.zero})
	})
}

func TestD15TwinsFromTheAPIAreNotRefused(t *testing.T) {
	eachCase(t, map[string]string{"ignore rule": "[rule]", "ignore all": "all"}, func(r *tofutest.Run, ignored string) {
		thing := newThing(fields{"rule": optional(schema.TypeSet, flagAndNumber())}, nullable("rule.flag")).start(r)
		config := "rule { n = 1 }\nlifecycle { ignore_changes = " + ignored + " }\n"
		r.Apply(config, sdktest.Create, nil)
		thing.drift("rule", []object{{"n": 1}, {"n": 1, "flag": false}})
		r.Plan(config, sdktest.None, nil)
		if ignored != "all" {
			r.Settle(config+`other = "x"`, sdktest.Update, nil)
		}
		r.Destroy()
	})
}

func TestD15TwinsFromTheAPIAreMendedByAnUpdate(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"rule": optional(schema.TypeSet, flagAndNumber())}, nullable("rule.flag")).start(r)
		r.Apply(`rule { n = 1 }`, sdktest.Create, nil)
		thing.drift("rule", []object{{"n": 1}, {"n": 1, "flag": false}})
		r.Settle(`rule { n = 1 }`, sdktest.Update, sdktest.Want{"rule": []object{{"n": 1}}})
		thing.holds(r, sdktest.Want{"rule": []object{{"n": 1}}})
	})
}

func TestD16NullableInsideAnAttributeSetInsideAListBlock(t *testing.T) {
	eachCase(t, map[string]schema.ValueType{"set": schema.TypeSet, "list": schema.TypeList}, func(r *tofutest.Run, ty schema.ValueType) {
		outer := fields{"name": optional(schema.TypeString), "inner": optional(ty, asAttr, flagAndNumber())}
		thing := newThing(fields{"outer": optional(schema.TypeList, blocksOf(outer))}, nullable("outer.inner.flag", "outer.inner.n")).start(r)
		action := sdktest.Create
		for _, inner := range []object{{"flag": false, "n": nil}, {"flag": nil, "n": nil}, {"flag": nil, "n": 1}, {"flag": false, "n": 1}, {"flag": nil, "n": 0}} {
			stored := sdktest.Want{"outer.0.inner": []object{inner}}
			r.Settle(fmt.Sprintf("outer { inner = [%s] }", fixture.Must(json.Marshal(inner))), action, stored)
			thing.holds(r, stored)
			action = sdktest.Update
		}
	})
}

func TestDiffThatCustomizeDiffClearedStaysCleared(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var clearing atomic.Bool
		f := fields{"flag": optional(schema.TypeBool, computed), "s": optional(schema.TypeString, computed), "l": optional(schema.TypeList, computed, of(schema.TypeString)), "u": optional(schema.TypeSet, computed, flagAndNumber())}
		newThing(f, nullable("flag", "s", "l", "u.flag")).customize(func(d *schema.ResourceDiff) error {
			if !clearing.Load() {
				return nil
			}
			return errors.Join(d.Clear("flag"), d.Clear("s"), d.Clear("l"), d.Clear("u"))
		}).start(r)
		prior := sdktest.Want{"flag": true, "s": "x", "l": []string{"x"}, "u": []object{{"n": 1}}}
		r.Apply("flag = true\ns = \"x\"\nl = [\"x\"]\nu { n = 1 }", sdktest.Create, prior)
		const edited = "flag = false\ns = \"y\"\nl = []\nu { n = 2 }\n"
		clearing.Store(true)
		r.Plan(edited, sdktest.None, prior)
		clearing.Store(false)
		r.Settle(edited, sdktest.Update, sdktest.Want{"flag": false, "s": "y", "l": []string{}, "u": []object{{"n": 2}}})
	})
}

// A default makes the planned elements differ from the configured ones, so that they
// cannot be paired by equality alone.
func TestSetElementsWithDefaultsKeepTheirOwnNulls(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := fields{"name": optional(schema.TypeString), "port": optional(schema.TypeInt, defaults(80)), "flag": optional(schema.TypeBool), "s": optional(schema.TypeString)}
		thing := newThing(fields{"u": optional(schema.TypeSet, blocksOf(body))}, nullable("u.flag", "u.s")).start(r)
		const config = "u {\nname = \"a\"\n%s\n}\nu {\nname = \"b\"\n%s\n}\nu {\nname = \"a\"\nport = 81\n%s\n}"
		blocks := []object{{"name": "a", "port": 80, "flag": false}, {"name": "b", "port": 80, "s": ""}, {"name": "a", "port": 81}}
		step := r.Apply(fmt.Sprintf(config, "flag = false", `s = ""`, ""), sdktest.Create, sdktest.Want{"u": blocks})
		must(r, step.CheckPlan(sdktest.Create, sdktest.Want{"u": blocks}))
		thing.holds(r, sdktest.Want{"u": blocks})
		blocks = []object{{"name": "a", "port": 80}, {"name": "b", "port": 80, "flag": false}, {"name": "a", "port": 81, "s": ""}}
		r.Settle(fmt.Sprintf(config, "", "flag = false", `s = ""`), sdktest.Update, sdktest.Want{"u": blocks})
		thing.holds(r, sdktest.Want{"u": blocks})
	})
}

func TestTimeoutsOfAnUpdateThatIsOursAlone(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var updateLimit, deleteLimit atomic.Int64
		thing := flagThing().inUpdate(func(d *schema.ResourceData) error {
			updateLimit.Store(int64(d.Timeout(schema.TimeoutUpdate)))
			return nil
		})
		thing.DeleteContext = crud(func(d *schema.ResourceData) error {
			deleteLimit.Store(int64(d.Timeout(schema.TimeoutDelete)))
			return nil
		})
		thing.Timeouts = &schema.ResourceTimeout{Update: fixture.Ptr(time.Minute), Delete: fixture.Ptr(2 * time.Minute)}
		thing.start(r)
		limitIs := func(limit *atomic.Int64, wanted time.Duration) {
			r.Helper()
			if got := time.Duration(limit.Load()); got != wanted {
				r.Errorf("the timeout was %v, want %v", got, wanted)
			}
		}
		r.Apply(`timeouts { update = "1h" }`, sdktest.Create, nil)
		r.Settle("flag = false\ntimeouts { update = \"2h\" }", sdktest.Update, sdktest.Want{"timeouts.update": "2h"})
		limitIs(&updateLimit, 2*time.Hour)
		r.Settle(``, sdktest.Update, sdktest.Want{"timeouts.update": nil})
		limitIs(&updateLimit, time.Minute)
		r.Settle("flag = false\ntimeouts { delete = \"3h\" }", sdktest.Update, nil)
		r.Destroy()
		limitIs(&deleteLimit, 3*time.Hour)
	})
}

func TestAComparingSuppressorSeesAnUnknownListReplaceNull(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		newThing(fields{"x": optional(schema.TypeList, of(schema.TypeString), ignoresCase)}, nullable("x")).start(r)
		r.Apply(``, sdktest.Create, nil)
		r.Apply(`x = [unknown("a")]`, sdktest.Update, sdktest.Want{"x": []string{"a"}})
	})
}

func TestASuppressorTellsANullListFromAnEmptyOne(t *testing.T) {
	keepsUnset := func(s *schema.Schema) {
		s.DiffSuppressFunc = func(_, old, _ string, _ *schema.ResourceData) bool { return old == "" }
	}
	for before, want := range map[string]sdktest.Action{``: sdktest.None, `x = []`: sdktest.Update} {
		thing := newThing(fields{"x": optional(schema.TypeList, of(schema.TypeString))}, nullable("x"))
		stored := thing.applyAll(t, ourServer, before).Stored
		r := newThing(fields{"x": optional(schema.TypeList, of(schema.TypeString), keepsUnset)}, nullable("x")).cannotRead().resource()
		r.Stored = stored
		must(t, r.Plan(`x = ["a"]`).CheckPlan(want, nil))
	}
}
