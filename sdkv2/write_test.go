package sdkv2_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

const contradictionWarning = "Write contradicts the plan on unset against zero"

func TestC11SetTakesWhatTheSDKsSetTakes(t *testing.T) {
	rule := fields{"port": optional(schema.TypeInt), "zones": optional(schema.TypeSet, of(schema.TypeString))}
	f := fields{
		"zones": optional(schema.TypeSet, of(schema.TypeString)), "rules": optional(schema.TypeSet, blocksOf(rule)), "list": optional(schema.TypeList, blocksOf(rule)),
		"words": optional(schema.TypeList, of(schema.TypeString)),
	}
	zones := func() *schema.Set { return schema.NewSet(schema.HashString, []any{"a", "b"}) }
	block := object{"port": 80, "zones": zones()}
	for about, c := range map[string]struct {
		name string
		x    any
	}{
		"a set":               {"zones", zones()},
		"an empty set":        {"zones", schema.NewSet(schema.HashString, nil)},
		"a nil set":           {"zones", (*schema.Set)(nil)},
		"a set in a block":    {"list", []any{block}},
		"a set in typed maps": {"list", []object{block}},
		"a set of blocks":     {"rules", schema.NewSet(schema.HashResource(&schema.Resource{Schema: rule}), []any{block})},
		"nil for a block":     {"list", []any{nil}},
		"nil beside a block":  {"list", []any{nil, block}},
		"nil for empty text":  {"words", []any{nil, "a"}},
	} {
		t.Run(about, func(t *testing.T) {
			theirs, ours := schema.TestResourceDataRaw(t, f, nil), schema.TestResourceDataRaw(t, f, nil)
			must(t, theirs.Set(c.name, c.x))
			must(t, sdkv2.Set(ours, c.name, c.x))
			if got, wanted := withPlainSets(ours.Get(c.name)), withPlainSets(theirs.Get(c.name)); !reflect.DeepEqual(got, wanted) {
				t.Errorf("d.Get has %v after Set, and %v after d.Set", got, wanted)
			}
		})
	}
}

// d.Get gives nil for an empty block, and d.Set panics on that in a set.
func TestC11NilIsAnEmptySetBlock(t *testing.T) {
	d := schema.TestResourceDataRaw(t, fields{"rules": optional(schema.TypeSet, flagAndNumber())}, nil)
	must(t, sdkv2.Set(d, "rules", []any{nil}))
	must(t, has(sdkv2.Input(d), sdktest.Want{"rules.#": 1}))
}

// withPlainSets returns what d.Get gave with a slice for each set, and nil for each
// block that holds only zeros.
func withPlainSets(x any) any {
	switch x := x.(type) {
	case *schema.Set:
		return withPlainSets(x.List())
	case []any:
		elems := make([]any, len(x))
		for i, elem := range x {
			elems[i] = withPlainSets(elem)
		}
		return elems
	case object:
		entries := object{}
		for key, elem := range x {
			entries[key] = withPlainSets(elem)
		}
		if reflect.DeepEqual(entries, object{"port": 0, "zones": []any{}}) {
			return nil
		}
		return entries
	}
	return x
}

func TestC11SetStoresWhatGetGave(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		rule := blocksOf(fields{"flag": optional(schema.TypeBool), "zones": optional(schema.TypeSet, of(schema.TypeString))})
		thing := newThing(fields{"zones": optional(schema.TypeSet, of(schema.TypeString)), "l": optional(schema.TypeList, rule), "u": optional(schema.TypeSet, rule)}, nullable("zones", "l.flag", "u.flag"))
		start(thing.readsWith(func(d *schema.ResourceData) error {
			return errors.Join(sdkv2.Set(d, "zones", d.Get("zones")), sdkv2.Set(d, "l", d.Get("l")), sdkv2.Set(d, "u", d.Get("u")))
		}))
		r.Settle("zones = [\"a\"]\nl {}\nl { zones = [\"b\"] }\nu { zones = [\"c\"] }", sdktest.Create, sdktest.Want{"zones": []string{"a"}, "l.#": 2, "l.1.zones": []string{"b"}, "u.#": 1})
	})
}

// sixChanges goes from each of unset, zero and not zero to each other.
var sixChanges = []int{1, 2, 0, 2, 1, 0}

func TestD7APIThatAnswersZeroForUnset(t *testing.T) {
	type route struct {
		Name   string `cty:"name"`
		Metric int    `cty:"metric"`
	}
	type response struct {
		MTU    int               `cty:"mtu"`
		Zones  []string          `cty:"zones"`
		Tags   map[string]string `cty:"tags"`
		Routes []route           `cty:"route"`
		Peers  []route           `cty:"peer"`
	}
	type attribute struct {
		path, config string
		values       [3]any
		stored       func(any) any
	}
	itself := func(x any) any { return x }
	inBlock := func(x any) any { return []object{{"name": "a", "metric": x}} }
	eachCase(t, map[string]attribute{
		"int":             {"mtu", "mtu = %s", [3]any{nil, 0, 1500}, itself},
		"set":             {"zones", "zones = %s", [3]any{nil, []string{}, []string{"a"}}, itself},
		"map":             {"tags", "tags = %s", [3]any{nil, object{}, object{"k": "v"}}, itself},
		"in a list block": {"route", "route {\nname = \"a\"\nmetric = %s\n}", [3]any{nil, 0, 5}, inBlock},
		"in a set block":  {"peer", "peer {\nname = \"a\"\nmetric = %s\n}", [3]any{nil, 0, 5}, inBlock},
	}, func(r *tofutest.Run, c attribute) {
		body := blocksOf(fields{"name": optional(schema.TypeString), "metric": optional(schema.TypeInt)})
		thing := newThing(fields{
			"mtu": optional(schema.TypeInt), "zones": optional(schema.TypeSet, of(schema.TypeString)), "tags": stringMap(), "route": optional(schema.TypeList, body), "peer": optional(schema.TypeSet, body),
		}, nullable("mtu", "zones", "tags", "route.metric", "peer.metric"))
		thing.readsWith(func(d *schema.ResourceData) error {
			held := thing.held()
			return sdkv2.SetAll(d, response{
				MTU:    fixture.Must(convert.To[int](held["mtu"])),
				Zones:  append([]string{}, fixture.Must(convert.To[[]string](held["zones"]))...), // empty for unset
				Tags:   maps.Collect(maps.All(fixture.Must(convert.To[map[string]string](held["tags"])))),
				Routes: fixture.Must(convert.To[[]route](held["route"])),
				Peers:  fixture.Must(convert.To[[]route](held["peer"])),
			})
		}).start(r)
		config := func(i int) string { return fmt.Sprintf(c.config, fixture.Must(json.Marshal(c.values[i]))) }
		r.Settle(config(0), sdktest.Create, sdktest.Want{c.path: c.stored(nil)})
		for _, i := range sixChanges {
			wanted := sdktest.Want{c.path: c.stored(c.values[i])}
			hasNoWarning(r, r.Apply(config(i), sdktest.Update, wanted))
			thing.holds(r, wanted)
			r.Plan(config(i), sdktest.None, wanted)
		}
	})
}

// A write is what Read gives Set for one attribute. A plain zero keeps whichever of
// null and zero is there. An exact one stores what it says.
type write struct {
	name  string
	x     any
	exact bool
	says  any // what an exact write stores
}

type (
	namedBool  bool
	plainBlock struct {
		N    int  `cty:"n"`
		Flag bool `cty:"flag"`
	}
	pointerBlock struct {
		N    int   `cty:"n"`
		Flag *bool `cty:"flag"`
	}
	outerBlock[Inner any] struct {
		Inner []Inner `cty:"inner"`
	}
)

var writes = map[string]write{
	"false":                        {name: "b", x: false},
	"a named false":                {name: "b", x: namedBool(false)},
	"0":                            {name: "i", x: int32(0)},
	"empty text":                   {name: "s", x: ""},
	"a nil slice":                  {name: "l", x: []string(nil)},
	"an empty slice":               {name: "u", x: []string{}},
	"a nil map":                    {name: "m", x: map[string]string(nil)},
	"an empty map":                 {name: "m", x: object{}},
	"a plain field":                {name: "block", x: []plainBlock{{N: 1}}},
	"a plain field behind pointer": {name: "block", x: []*plainBlock{{N: 1}}},
	"a plain entry":                {name: "block", x: []object{{"n": 1, "flag": false}}},
	"a plain field in a set":       {name: "member", x: []plainBlock{{N: 1}}},
	"a plain field two deep":       {name: "outer", x: []outerBlock[plainBlock]{{[]plainBlock{{N: 1}}}}},

	"untyped nil":                 {"b", nil, true, nil},
	"a nil pointer":               {"b", (*bool)(nil), true, nil},
	"a pointer to false":          {"b", fixture.Ptr(false), true, false},
	"a null Optional":             {"i", value.Null[int](), true, nil},
	"an Optional of 0":            {"i", value.Of(0), true, 0},
	"a Value":                     {"s", value.FromCty(cty.StringVal("")), true, ""},
	"a pointer to an empty slice": {"l", &[]string{}, true, []string{}},
	"an Optional of an empty map": {"m", value.Of(map[string]string{}), true, object{}},
	"a nil field":                 {"block", []pointerBlock{{N: 1}}, true, nil},
	"a pointer field":             {"block", []pointerBlock{{1, fixture.Ptr(false)}}, true, false},
	"a nil entry":                 {"block", []object{{"n": 1, "flag": nil}}, true, nil},
	"a pointer field in a set":    {"member", []pointerBlock{{1, fixture.Ptr(false)}}, true, false},
	"a nil field two deep":        {"outer", []outerBlock[pointerBlock]{{[]pointerBlock{{N: 1}}}}, true, nil},
}

// place returns a configuration that has v on the Nullable path that w writes, and a
// Want for v there.
func (w write) place(v any) (config string, wanted sdktest.Want) {
	literal := string(fixture.Must(json.Marshal(v)))
	block := " {\nn = 1\nflag = " + literal + "\n}\n"
	switch w.name {
	case "block", "member":
		return w.name + block, sdktest.Want{w.name: []object{{"n": 1, "flag": v}}}
	case "outer":
		return "outer {\ninner" + block + "}\n", sdktest.Want{"outer.0.inner.0.flag": v}
	}
	return w.name + " = " + literal + "\n", sdktest.Want{w.name: v}
}

func (w write) zero() any {
	zeros := object{"i": 0, "s": "", "l": []string{}, "u": []string{}, "m": object{}}
	if zero, ok := zeros[w.name]; ok {
		return zero
	}
	return false
}

func (w write) thing() *testThing {
	f := oneOfEachType()
	f["block"], f["member"] = optional(schema.TypeList, flagAndNumber()), optional(schema.TypeSet, flagAndNumber())
	f["outer"] = optional(schema.TypeList, blocksOf(fields{"inner": optional(schema.TypeList, flagAndNumber())}))
	thing := newThing(f, nullable("b", "i", "s", "l", "u", "m", "block.flag", "member.flag", "outer.inner.flag"))
	return thing.readsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, w.name, w.x) })
}

func TestPlainZeroKeepsWhatWasPlanned(t *testing.T) {
	plain := maps.Clone(writes)
	maps.DeleteFunc(plain, func(_ string, w write) bool { return w.exact })
	eachCase(t, plain, func(r *tofutest.Run, w write) {
		w.thing().start(r)
		action := sdktest.Create
		for _, v := range []any{nil, w.zero(), nil} {
			config, wanted := w.place(v)
			hasNoWarning(r, r.Apply(config, action, wanted))
			action = sdktest.Update
		}
		config, wanted := w.place(nil)
		r.Plan(config, sdktest.None, wanted)
	})
}

func TestExactWriteIsStoredAndWarnsIfItContradictsThePlan(t *testing.T) {
	exact := maps.Clone(writes)
	maps.DeleteFunc(exact, func(_ string, w write) bool { return !w.exact })
	eachCase(t, exact, func(r *tofutest.Run, w write) {
		var opposite any
		if w.says == nil {
			opposite = w.zero()
		}
		agreeing, stored := w.place(w.says)
		contradicting, _ := w.place(opposite)
		w.thing().start(r)
		for _, action := range []sdktest.Action{sdktest.Create, sdktest.Update} {
			step := applyDespiteWarnings(r, contradicting, action)
			must(r, has(step.State, stored))
			warns(r, step, contradictionWarning)
		}
		// The refresh in this step has no plan to contradict.
		hasNoWarning(r, r.Apply(agreeing+`other = "x"`, sdktest.Update, stored))
	})
}

func TestPlainZeroOverAValueIsAZero(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := flagThing()
		thing.readsWith(func(d *schema.ResourceData) error {
			return sdkv2.Set(d, "flag", fixture.Must(convert.To[bool](thing.held()["flag"])))
		}).start(r)
		r.Apply(`flag = true`, sdktest.Create, sdktest.Want{"flag": true})
		thing.drift("flag", false)
		r.Refresh(sdktest.Want{"flag": false})
		r.Settle(`flag = true`, sdktest.Update, sdktest.Want{"flag": true})
	})
}

func TestInputAfterAWriteHasWhatWillBeStored(t *testing.T) {
	thing := flagThing()
	thing.CreateContext = crud(func(d *schema.ResourceData) error {
		d.SetId("id")
		return errors.Join(sdkv2.Set(d, "flag", false), readsAs(d, "flag", value.Null[bool]()),
			sdkv2.Set(d, "flag", value.Of(false)), readsAs(d, "flag", value.Of(false)),
			sdkv2.Set(d, "flag", true), readsAs(d, "flag", value.Of(true)),
			sdkv2.Set(d, "flag", nil), readsAs(d, "flag", value.Null[bool]()))
	})
	step := thing.resource().Apply(``)
	must(t, step.Check(sdktest.Create, sdktest.Want{"flag": nil}))
	hasNoWarning(t, step)
}
