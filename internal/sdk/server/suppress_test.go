package server_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestADiffSuppressFuncIsStillAskedAsTheSDKAsksIt(t *testing.T) {
	EachCase(t, map[string][]Option{"in place": nil, "ForceNew": {ForceNew}}, func(r *tofutest.Run, options []Option) {
		mtu := Optional(schema.TypeInt, options...)
		mtu.DiffSuppressFunc = func(_, old, new string, _ *schema.ResourceData) bool { return old == "1500" && new == "0" }
		NewThing(Fields{"mtu": mtu}, Nullable("mtu")).ReadsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "mtu", 1500) }).Start(r)
		r.Settle(``, sdktest.Create, sdktest.Want{"mtu": 1500})
		r.Settle(`other = "x"`, sdktest.Update, sdktest.Want{"mtu": 1500})
	})
}

func TestADiffSuppressFuncCanSuppressAChangeBetweenUnsetAndZero(t *testing.T) {
	whenOff := func(s *schema.Schema) {
		s.DiffSuppressFunc = func(key, _, _ string, d *schema.ResourceData) bool {
			return d.Get("other") == "off" && d.Get(key) != nil
		}
	}
	f := Fields{"flag": Optional(schema.TypeBool, whenOff), "s": Optional(schema.TypeString, whenOff), "b": Optional(schema.TypeList, whenOff, BlocksOf(Fields{"flag": Optional(schema.TypeBool)}))}
	thing := NewThing(f, Nullable("flag", "s", "b.flag"))
	Must(t, thing.Instance().Apply("flag = false\nother = \"off\"").CheckPlan(sdktest.Create, sdktest.Want{"flag": nil}))
	r := thing.Instance()
	Must(t, r.Apply("flag = false\ns = \"\"\nb { flag = false }").Err())
	Must(t, r.Apply("b {}\nother = \"off\"").Check(sdktest.Update, sdktest.Want{"flag": false, "s": "", "b.0.flag": false}))
	Must(t, r.Apply("b {}\nother = \"on\"").Check(sdktest.Update, sdktest.Want{"flag": nil, "s": nil, "b.0.flag": nil}))
}

func TestADiffSuppressFuncTellsUnsetFromZero(t *testing.T) {
	type values struct {
		ty            schema.ValueType
		nonZero, zero any
	}
	EachCase(t, map[string]values{"int": {schema.TypeInt, 3, 0}, "float": {schema.TypeFloat, 0.5, 0}, "bool": {schema.TypeBool, true, false}}, func(r *tofutest.Run, c values) {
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
		thing := NewThing(Fields{"v": Optional(c.ty, keepsWhenUnset)}, Nullable("v")).Start(r)
		r.Apply(fmt.Sprint("v = ", c.nonZero), sdktest.Create, nil)
		asked.Clear()
		r.Plan(``, sdktest.None, sdktest.Want{"v": c.nonZero})
		wasAskedOnlyAbout("", fmt.Sprint(c.zero))
		r.Plan(fmt.Sprint("v = ", c.zero), sdktest.Update, sdktest.Want{"v": c.zero})
		wasAskedOnlyAbout(fmt.Sprint(c.zero))
		r.Settle(`other = "x"`, sdktest.Update, sdktest.Want{"v": c.nonZero})
		r.Settle(fmt.Sprint("v = ", c.zero), sdktest.Update, sdktest.Want{"v": c.zero})
		thing.Holds(r, sdktest.Want{"v": c.zero})
	})
}

func TestAComparingSuppressorSeesAnUnknownListReplaceNull(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		NewThing(Fields{"x": Optional(schema.TypeList, Of(schema.TypeString), IgnoresCase)}, Nullable("x")).Start(r)
		r.Apply(``, sdktest.Create, nil)
		r.Apply(`x = [unknown("a")]`, sdktest.Update, sdktest.Want{"x": []string{"a"}})
	})
}

func TestASuppressorTellsANullListFromAnEmptyOne(t *testing.T) {
	keepsUnset := func(s *schema.Schema) {
		s.DiffSuppressFunc = func(_, old, _ string, _ *schema.ResourceData) bool { return old == "" }
	}
	for before, want := range map[string]sdktest.Action{``: sdktest.None, `x = []`: sdktest.Update} {
		thing := NewThing(Fields{"x": Optional(schema.TypeList, Of(schema.TypeString))}, Nullable("x"))
		stored := thing.ApplyAll(t, OurServer, before).Stored
		r := NewThing(Fields{"x": Optional(schema.TypeList, Of(schema.TypeString), keepsUnset)}, Nullable("x")).CannotRead().Instance()
		r.Stored = stored
		Must(t, r.Plan(`x = ["a"]`).CheckPlan(want, nil))
	}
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
		it := Optional(c.ty)
		it.DiffSuppressFunc = func(key, before, after string, _ *schema.ResourceData) bool {
			asked = append(asked, key+": "+before+">"+after)
			return false
		}
		thing := NewThing(Fields{"block": Optional(schema.TypeList, BlocksOf(Fields{"it": it, "n": Optional(schema.TypeInt)}))}, Nullable("block.it"))
		config := func(it string) string { return "block {\nn = 1\nit = " + it + "\n}" }
		r := thing.ApplyAll(t, OurServer, config(c.before))
		asked = nil
		Must(t, r.Plan(config(c.after)).Check(sdktest.Update, nil))
		if strings.Join(asked, "\n") != c.want {
			t.Errorf("%s to %s: asked %q, want %q", c.before, c.after, asked, c.want)
		}
	}
}
