package nullable_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestAnUnknownThatTheSDKLosesIsPlanned(t *testing.T) {
	ports := Optional(schema.TypeList, AsAttr, BlocksOf(Fields{"number": Optional(schema.TypeInt)}))
	thing := NewThing(Fields{"group": Optional(schema.TypeList, AsAttr, BlocksOf(Fields{"ports": ports}))}, Nullable("group.ports"))
	r := thing.Instance()
	Must(t, r.Apply(`group = [{ ports = [] }]`).Err())
	Must(t, r.Apply(`group = [{ ports = unknown([{ number = null }]) }]`).Check(sdktest.Update, nil))
	thing.Holds(t, sdktest.Want{"group.0.ports.#": 1})
}

func TestEachChangeAmongUnsetZeroAndAValueIsAppliedForEachType(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"b": Optional(schema.TypeBool), "i": Optional(schema.TypeInt), "s": Optional(schema.TypeString)}, Nullable("b", "i", "s"))
		states := []struct {
			source string
			want   sdktest.Want
		}{
			{``, sdktest.Want{"b": nil, "i": nil, "s": nil}},
			{"b = false\ni = 0\ns = \"\"", sdktest.Want{"b": false, "i": 0, "s": ""}},
			{"b = true\ni = 1\ns = \"x\"", sdktest.Want{"b": true, "i": 1, "s": "x"}},
		}
		thing.Start(r)
		r.Settle(``, sdktest.Create, states[0].want)
		for _, next := range []int{1, 2, 0, 2, 1, 0} {
			r.Settle(states[next].source, sdktest.Update, states[next].want)
			thing.Holds(r, states[next].want)
		}
	})
}

// Each attribute changes alone here, so that no other change can carry it along.
func TestEachChangeAmongUnsetZeroAndAValueIsAppliedInEveryPlace(t *testing.T) {
	inner := func() Fields {
		return Fields{"flag": Optional(schema.TypeBool), "n": Optional(schema.TypeInt, Defaults(1))}
	}
	for path, c := range map[string]struct {
		field   *schema.Schema
		body    string
		nonZero any
	}{
		"b": {Optional(schema.TypeBool), `b = var.value`, true}, "i": {Optional(schema.TypeInt), `i = var.value`, 1}, "s": {Optional(schema.TypeString, IgnoresCase), `s = var.value`, "x"},
		"l": {Optional(schema.TypeList, Of(schema.TypeString)), `l = var.value`, []string{"x"}}, "u": {Optional(schema.TypeSet, Of(schema.TypeString)), `u = var.value`, []string{"x"}},
		"m": {Optional(schema.TypeMap), `m = var.value`, Object{"k": "x"}}, "fixed": {Optional(schema.TypeBool, ForceNew), `fixed = var.value`, true},
		"attr":        {Optional(schema.TypeList, AsAttr, BlocksOf(inner())), `attr = var.value`, []Object{{"flag": true, "n": 2}}},
		"list.1.flag": {Optional(schema.TypeList, BlocksOf(inner())), "list {}\nlist { flag = var.value }", true},
	} {
		name, _, _ := strings.Cut(path, ".")
		thing := NewThing(Fields{name: c.field}, Nullable(strings.Replace(path, ".1", "", 1)))
		if err := fixture.Must(sdktest.New(thing.Server(), "")).CheckTriState("test_thing", path, c.body, c.nonZero); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestOptingInUpdatesOnceAndOptingOutOpens(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"l": Optional(schema.TypeList, BlocksOf(Fields{"flag": Optional(schema.TypeBool), "n": Optional(schema.TypeInt)}))}, Nullable("l.flag"))
		thing.ReadContext = schema.NoopContext
		r.Start(thing.Provider.GRPCProvider(), "", "test_thing")
		r.Apply(`l { n = 1 }`, sdktest.Create, sdktest.Want{"l.0.flag": false})
		r.Upgrade(thing.Server())
		r.Settle(`l { n = 1 }`, sdktest.Update, sdktest.Want{"l.0.flag": nil})
		r.Upgrade(thing.Provider.GRPCProvider())
		r.Plan(`l { n = 1 }`, sdktest.None, nil)
	})
}

func TestComputedKeepsItsPriorValueAndTakesZero(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"s": Optional(schema.TypeString, Computed), "flag": Optional(schema.TypeBool, Computed), "l": Optional(schema.TypeList, Computed, Of(schema.TypeString))}, Nullable("s", "flag", "l")).Start(r)
		r.Plan("s = \"\"\nl = []", sdktest.Create, sdktest.Want{"s": "", "l.#": 0, "flag": value.Unknown[bool]()})
		r.Apply("s = \"x\"\nflag = false\nl = [\"x\"]", sdktest.Create, nil)
		r.Settle(`other = "x"`, sdktest.Update, sdktest.Want{"s": "x", "flag": false})
		r.Settle("s = \"\"\nl = []", sdktest.Update, sdktest.Want{"s": "", "l.#": 0})
		thing.Holds(r, sdktest.Want{"s": "", "flag": false, "l": []any{}})
	})
}

// A value that is unknown in the plan may turn out to be the zero or the null that
// the SDK takes for no change.
func TestUnknownThatTurnsOutZeroKeepsThePlanValid(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"flag": Optional(schema.TypeBool), "u": Optional(schema.TypeSet, FlagAndNumber())}, Nullable("flag", "u.flag")).Start(r)
		const config = "flag = %[1]s\nu {\nn = 1\nflag = %[1]s\n}"
		r.Apply(fmt.Sprintf(config, "null"), sdktest.Create, nil)
		zeros := sdktest.Want{"flag": false, "u": []Object{{"n": 1, "flag": false}}}
		r.Apply(fmt.Sprintf(config, "unknown(false)"), sdktest.Update, zeros)
		thing.Holds(r, zeros)
		r.Plan(fmt.Sprintf(config, "false"), sdktest.None, nil)
	})
}

func TestBlankEntriesOfANullableCollectionAreKept(t *testing.T) {
	type collection struct {
		field  *schema.Schema
		values []any
	}
	ofMaps := func(s *schema.Schema) {
		s.Elem = &schema.Schema{Type: schema.TypeMap, Elem: &schema.Schema{Type: schema.TypeString}}
	}
	EachCase(t, map[string]collection{
		"list of maps": {Optional(schema.TypeList, ofMaps), []any{[]Object{{"k": "a", "v": ""}}, []Object{{"k": "a"}}, []Object{{"k": "a", "v": ""}, {"v": ""}}, []Object{{}}}},
		"map":          {StringMap(), []any{Object{"k": "a", "v": ""}, Object{"k": "a"}, Object{"k": "a", "w": ""}, Object{"a.b": "", "%": "x", "#": ""}}},
		"map of bools": {Optional(schema.TypeMap, Of(schema.TypeBool)), []any{Object{"k": false}, Object{"j": false}, Object{}}},
		"list":         {Optional(schema.TypeList, Of(schema.TypeString)), []any{[]string{"", "a"}, []string{"", "a", ""}, []string{""}, []string{}}},
		"set":          {Optional(schema.TypeSet, Of(schema.TypeString)), []any{[]string{"", "a"}, []string{"a"}, []string{""}, []string{}}},
	}, func(r *tofutest.Run, c collection) {
		thing := NewThing(Fields{"c": c.field}, Nullable("c")).Start(r)
		action := sdktest.Create
		for _, v := range c.values {
			r.Settle("c = "+string(fixture.Must(json.Marshal(v))), action, sdktest.Want{"c": v})
			thing.Holds(r, sdktest.Want{"c": v})
			action = sdktest.Update
		}
	})
}

func TestBlankingAnEntryOfAComputedMapIsAnUpdate(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"m": StringMap(Computed), "l": Optional(schema.TypeList, Computed, Of(schema.TypeString))}, Nullable("m", "l")).Start(r)
		r.Apply("m = {k = \"v\"}\nl = [\"v\"]", sdktest.Create, nil)
		r.Settle(`m = {k = ""}`, sdktest.Update, sdktest.Want{"m": Object{"k": ""}})
		thing.Holds(r, sdktest.Want{"m": Object{"k": ""}})
		r.Settle(`l = [""]`, sdktest.Update, sdktest.Want{"l": []string{""}})
		thing.Holds(r, sdktest.Want{"m": Object{"k": ""}, "l": []string{""}})
	})
}

func TestANullEntryInAMapSettles(t *testing.T) {
	EachCase(t, map[string][]Option{"Computed and ForceNew": {Computed, ForceNew}, "ForceNew": {ForceNew}, "Computed": {Computed}}, func(r *tofutest.Run, options []Option) {
		for _, config := range []string{"tags = {team = null}\n", "tags = {team = null, a = \"x\"}\n"} {
			NewThing(Fields{"tags": StringMap(options...)}, Nullable("tags")).Start(r)
			r.Settle(config, sdktest.Create, sdktest.Want{"tags.team": nil})
			r.Settle(config+`other = "x"`, sdktest.Update, nil)
		}
	})
}

func TestAnEmptyStringInABlockIsNotNull(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := Fields{"k": Optional(schema.TypeString), "s": Optional(schema.TypeString)}
		thing := NewThing(Fields{"l": Optional(schema.TypeList, BlocksOf(body)), "u": Optional(schema.TypeSet, BlocksOf(body))}, Nullable("l.s", "u.s")).Start(r)
		blocks := []Object{{"k": "1", "s": ""}, {"k": "2"}}
		r.Settle("l {\nk = 1\ns = \"\"\n}\nl { k = 2 }\nu {\nk = 1\ns = \"\"\n}\nu { k = 2 }", sdktest.Create, sdktest.Want{"l": blocks, "u": blocks})
		thing.Holds(r, sdktest.Want{"l": blocks, "u": blocks})
	})
}

func TestAZeroOfEachTypeCanBeUnset(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{
			"b": Optional(schema.TypeBool), "i": Optional(schema.TypeInt), "s": Optional(schema.TypeString), "f": Optional(schema.TypeFloat),
			"l": Optional(schema.TypeList, Of(schema.TypeString)), "u": Optional(schema.TypeSet, Of(schema.TypeInt)), "m": Optional(schema.TypeMap, Of(schema.TypeBool)),
		}, Nullable("b", "i", "s", "f", "l", "u", "m")).Start(r)
		zeros, nulls := sdktest.Want{"b": false, "i": 0, "s": "", "f": 0, "l": []any{}, "u": []any{}, "m": Object{}}, sdktest.Want{}
		for name := range zeros {
			nulls[name] = nil
		}
		const written = "b = false\ni = 0\ns = \"\"\nf = 0\nl = []\nu = []\nm = {}"
		r.Settle(written, sdktest.Create, zeros)
		r.Settle(``, sdktest.Update, nulls)
		thing.Holds(r, nulls)
		r.Settle(written, sdktest.Update, zeros)
		thing.Holds(r, zeros)
		r.Apply("l = [\"\"]\nu = [0]\nm = {a = true, b = false}", sdktest.Update, sdktest.Want{"l.0": ""})
		r.Settle(``, sdktest.Update, nulls)
		thing.Holds(r, nulls)
	})
}

func TestAFieldThatABlockOmitsStaysNull(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := Fields{"flag": Optional(schema.TypeBool), "mtu": Optional(schema.TypeInt), "n": Optional(schema.TypeInt)}
		thing := NewThing(Fields{"b": Optional(schema.TypeList, Single, BlocksOf(body))}, Nullable("b.flag", "b.mtu")).Start(r)
		omitted := sdktest.Want{"b.0.flag": nil, "b.0.mtu": nil}
		r.Settle(`b { n = 1 }`, sdktest.Create, omitted)
		r.Settle(`b { n = 2 }`, sdktest.Update, omitted)
		thing.Holds(r, sdktest.Want{"b.0.flag": nil, "b.0.n": 2})
	})
}

func TestNullComputedCollectionSettles(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{
			"l": Optional(schema.TypeList, Of(schema.TypeString), Computed, ForceNew), "u": Optional(schema.TypeSet, Of(schema.TypeString), Computed), "m": Optional(schema.TypeMap, Output),
		}, Nullable("l", "u", "m"))
		r.Start(thing.Provider.GRPCProvider(), "", "test_thing")
		r.Apply(``, sdktest.Create, nil)
		r.Upgrade(thing.Server())
		nulls := sdktest.Want{"l": nil, "u": nil, "m": nil}
		r.Settle(``, sdktest.None, nulls)
		r.Settle(`other = "x"`, sdktest.Update, nulls)
		r.Settle(`u = []`, sdktest.Update, sdktest.Want{"u.#": 0})
	})
}
