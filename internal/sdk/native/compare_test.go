package native_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func TestWhatAnAPIMakesOfANativeValueSettles(t *testing.T) {
	dynamic, twins := NativeAttribute("it", cty.DynamicPseudoType), "it { name = \"a\" }\nit {\nname = \"a\"\nflag = false\n}"
	withDynamic := Attributes{"extra": {Type: cty.DynamicPseudoType, Optional: true}, "sizes": {Type: cty.Map(cty.Number), Optional: true}}
	for name, c := range map[string]struct {
		native *types.Block
		config string
		answer any
	}{
		"nulls left out":         {dynamic, `it = { a = 1, b = null }`, Object{"a": 1}},
		"a rounded decimal":      {dynamic, `it = 0.1000000000000000000001`, 0.1},
		"a set in another order": {dynamic, `it = toset(["a", "b"])`, []string{"b", "a"}},
		"set blocks":             {NativeBlocks("it", types.NestingSet, nameAndFlagBody), "it { name = \"a\" }\nit { flag = true }", []nameAndFlag{{"", true}, {"a", false}}},
		"twin blocks merged":     {NativeBlocks("it", types.NestingSet, nameAndFlagBody), twins, []nameAndFlag{{"a", false}}},
		"twin elements merged":   {NativeAttribute("it", cty.Set(cty.List(cty.String))), `it = [null, []]`, [][]string{{}}},
		"a map beside a dynamic": {NativeBlocks("it", types.NestingList, withDynamic), `it { sizes = { a = 1, b = null } }`, []Object{{"sizes": Object{"a": 1, "b": 0}}}},
		"an empty map there":     {NativeBlocks("it", types.NestingList, withDynamic), `it { sizes = {} }`, []Object{{"sizes": Object{}}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := Answering(c.native, c.answer).Instance()
			Must(t, r.Apply(c.config).Check(sdktest.Create, nil))
			Must(t, r.Plan(c.config).Check(sdktest.None, nil))
		})
	}
}

func TestWhatAnAPIChangesInANativeValueIsPlanned(t *testing.T) {
	for name, c := range map[string]struct {
		native *types.Block
		config string
		answer any
	}{
		"the order of a list": {NativeAttribute("it", cty.List(cty.String)), `it = ["a", "b"]`, []string{"b", "a"}},
		"one more set block":  {NativeBlocks("it", types.NestingSet, nameAndFlagBody), `it { name = "a" }`, []nameAndFlag{{"a", false}, {"b", false}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := Answering(c.native, c.answer).Instance()
			Must(t, r.Apply(c.config).Err())
			Must(t, r.Plan(c.config).Check(sdktest.Update, nil))
		})
	}
}

func TestInADynamicValueFalseIsNotZero(t *testing.T) {
	r := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("it", cty.DynamicPseudoType), ForceNew: []string{"it"}}).Instance()
	Must(t, r.Apply(`it = false`).Err())
	Must(t, r.Plan(`it = 0`).Check(sdktest.Replace, nil))
}

func TestEveryDigitOfAForceNewNativeNumberCounts(t *testing.T) {
	type edit struct {
		ty       cty.Type
		from, to string
	}
	EachCase(t, map[string]edit{
		"number": {cty.Number, `12345678901234567890`, `12345678901234567891`},
		"set":    {cty.Set(cty.Number), `[18446744073709551615]`, `[18446744073709551615, 18446744073709551614]`},
	}, func(r *tofutest.Run, c edit) {
		NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("x", c.ty), ForceNew: []string{"x"}}).Start(r)
		r.Apply("x = "+c.from, sdktest.Create, nil)
		r.Plan("x = "+c.to, sdktest.Replace, nil)
	})
}

// State is saved as JSON, so a float64 comes back as the decimal that it was printed as.
func TestANumberThatTheAPIRoundedNeverReplacesAfterAnImport(t *testing.T) {
	type rounded struct {
		ty     cty.Type
		config string
		held   float64
	}
	EachCase(t, map[string]rounded{
		"number":  {cty.Number, `x = 1/3`, 1.0 / 3},
		"dynamic": {cty.DynamicPseudoType, `x = 1/3`, 1.0 / 3},
		"whole":   {cty.Number, `x = 12345678901234567890`, 12345678901234567890},
	}, func(r *tofutest.Run, c rounded) {
		NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("x", c.ty), ForceNew: []string{"x"}}).ReadsWith(func(d *schema.ResourceData) error {
			return sdkv2.Set(d, "x", c.held)
		}).Start(r)
		r.Apply(c.config, sdktest.Create, nil)
		r.Import("id", nil)
		r.Plan(c.config, sdktest.None, nil)
	})
}

// fixed has one Native attribute, it, that cannot be changed in place.
func fixed(ty cty.Type) *Thing {
	return NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("it", ty), ForceNew: []string{"it"}}).CannotRead()
}

func TestEveryDigitOfAStoredNumberThatIsNoFloatCounts(t *testing.T) {
	r := fixed(cty.List(cty.Number)).StoredAs(`{"id": "id", "it": [12345678901234567891]}`)
	Must(t, r.Plan(`it = [12345678901234567890]`).CheckPlan(sdktest.Replace, nil))
}

func TestAValueFromTheAPIThatLacksOnlyNullsLeavesThePlannedOne(t *testing.T) {
	echo := cty.ObjectVal(map[string]cty.Value{"third": cty.NumberFloatVal(1.0 / 3)})
	r := Answering(NativeAttribute("it", cty.DynamicPseudoType), echo).Instance()
	const config = `it = { third = 1/3, unset = null }`
	Must(t, r.Apply(config).Check(sdktest.Create, nil))
	Must(t, r.Plan(config).Check(sdktest.None, nil))
}

func TestANullAttributeThatTheStateLacksNeverReplaces(t *testing.T) {
	r := fixed(cty.DynamicPseudoType).StoredAs(`{"id": "id", "it": {"a": 1}}`)
	Must(t, r.Plan(`it = { a = 1, b = null }`).CheckPlan(sdktest.Update, nil))
}
