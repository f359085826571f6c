package server_test

import (
	"encoding/json"
	"maps"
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

// A write is what Read gives Set for one attribute. A plain zero keeps whichever of
// null and zero is there. An exact one stores what it says.
type write struct {
	name  string
	x     any
	exact bool
	says  any // what an exact write stores
}

// place returns a configuration that has v on the Nullable path that w writes, and a
// Want for v there.
func (w write) place(v any) (config string, wanted sdktest.Want) {
	literal := string(fixture.Must(json.Marshal(v)))
	block := " {\nn = 1\nflag = " + literal + "\n}\n"
	switch w.name {
	case "block", "member":
		return w.name + block, sdktest.Want{w.name: []Object{{"n": 1, "flag": v}}}
	case "outer":
		return "outer {\ninner" + block + "}\n", sdktest.Want{"outer.0.inner.0.flag": v}
	}
	return w.name + " = " + literal + "\n", sdktest.Want{w.name: v}
}

func (w write) zero() any {
	zeros := Object{"i": 0, "s": "", "l": []string{}, "u": []string{}, "m": Object{}}
	if zero, ok := zeros[w.name]; ok {
		return zero
	}
	return false
}

func (w write) thing() *Thing {
	f := OneOfEachType()
	f["block"], f["member"] = Optional(schema.TypeList, FlagAndNumber()), Optional(schema.TypeSet, FlagAndNumber())
	f["outer"] = Optional(schema.TypeList, BlocksOf(Fields{"inner": Optional(schema.TypeList, FlagAndNumber())}))
	thing := NewThing(f, Nullable("b", "i", "s", "l", "u", "m", "block.flag", "member.flag", "outer.inner.flag"))
	return thing.ReadsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, w.name, w.x) })
}

type namedBool bool

type outerBlock[Inner any] struct {
	Inner []Inner `cty:"inner"`
}

var writes = map[string]write{
	"false":                        {name: "b", x: false},
	"a named false":                {name: "b", x: namedBool(false)},
	"0":                            {name: "i", x: int32(0)},
	"empty text":                   {name: "s", x: ""},
	"a nil slice":                  {name: "l", x: []string(nil)},
	"an empty slice":               {name: "u", x: []string{}},
	"a nil map":                    {name: "m", x: map[string]string(nil)},
	"an empty map":                 {name: "m", x: Object{}},
	"a plain field":                {name: "block", x: []PlainBlock{{N: 1}}},
	"a plain field behind pointer": {name: "block", x: []*PlainBlock{{N: 1}}},
	"a plain entry":                {name: "block", x: []Object{{"n": 1, "flag": false}}},
	"a plain field in a set":       {name: "member", x: []PlainBlock{{N: 1}}},
	"a plain field two deep":       {name: "outer", x: []outerBlock[PlainBlock]{{[]PlainBlock{{N: 1}}}}},

	"untyped nil":                 {"b", nil, true, nil},
	"a nil pointer":               {"b", (*bool)(nil), true, nil},
	"a pointer to false":          {"b", new(false), true, false},
	"a null Optional":             {"i", value.Null[int](), true, nil},
	"an Optional of 0":            {"i", value.Of(0), true, 0},
	"a Value":                     {"s", value.FromCty(cty.StringVal("")), true, ""},
	"a pointer to an empty slice": {"l", &[]string{}, true, []string{}},
	"an Optional of an empty map": {"m", value.Of(map[string]string{}), true, Object{}},
	"a nil field":                 {"block", []PointerBlock{{N: 1}}, true, nil},
	"a pointer field":             {"block", []PointerBlock{{N: 1, Flag: new(false)}}, true, false},
	"a nil entry":                 {"block", []Object{{"n": 1, "flag": nil}}, true, nil},
	"a pointer field in a set":    {"member", []PointerBlock{{N: 1, Flag: new(false)}}, true, false},
	"a nil field two deep":        {"outer", []outerBlock[PointerBlock]{{[]PointerBlock{{N: 1}}}}, true, nil},
}

func TestPlainZeroKeepsWhatWasPlanned(t *testing.T) {
	plain := maps.Clone(writes)
	maps.DeleteFunc(plain, func(_ string, w write) bool { return w.exact })
	EachCase(t, plain, func(r *tofutest.Run, w write) {
		w.thing().Start(r)
		action := sdktest.Create
		for _, v := range []any{nil, w.zero(), nil} {
			config, wanted := w.place(v)
			HasNoWarning(r, r.Apply(config, action, wanted))
			action = sdktest.Update
		}
		config, wanted := w.place(nil)
		r.Plan(config, sdktest.None, wanted)
	})
}

const contradictionWarning = "Write contradicts the plan on unset against zero"

func TestExactWriteIsStoredAndWarnsIfItContradictsThePlan(t *testing.T) {
	exact := maps.Clone(writes)
	maps.DeleteFunc(exact, func(_ string, w write) bool { return !w.exact })
	EachCase(t, exact, func(r *tofutest.Run, w write) {
		var opposite any
		if w.says == nil {
			opposite = w.zero()
		}
		agreeing, stored := w.place(w.says)
		contradicting, _ := w.place(opposite)
		w.thing().Start(r)
		for _, action := range []sdktest.Action{sdktest.Create, sdktest.Update} {
			step := ApplyDespiteWarnings(r, contradicting, action)
			Must(r, Has(step.State, stored))
			Warns(r, step, contradictionWarning)
		}
		// The refresh in this step has no plan to contradict.
		HasNoWarning(r, r.Apply(agreeing+`other = "x"`, sdktest.Update, stored))
	})
}
