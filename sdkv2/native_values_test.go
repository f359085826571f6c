package sdkv2_test

// These are about how Native values are checked, compared and stored.

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func nativeBlocks(name string, nesting types.NestingMode, body attributes) *types.Block {
	return &types.Block{BlockTypes: blockTypes{name: {Nesting: nesting, Block: types.Block{Attributes: body}}}}
}

// answering returns a thing whose API gives one answer for the Native attribute it.
func answering(native *types.Block, answer any) *testThing {
	return newThing(fields{}, sdkv2.Extension{Native: native}).readsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "it", answer) })
}

type nameAndFlag struct {
	Name string `json:"name"`
	Flag bool   `json:"flag"`
}

var nameAndFlagBody = attributes{"name": {Type: cty.String, Optional: true}, "flag": {Type: cty.Bool, Optional: true}}

func TestWhatAnAPIMakesOfANativeValueSettles(t *testing.T) {
	dynamic, twins := nativeAttribute("it", cty.DynamicPseudoType), "it { name = \"a\" }\nit {\nname = \"a\"\nflag = false\n}"
	withDynamic := attributes{"extra": {Type: cty.DynamicPseudoType, Optional: true}, "sizes": {Type: cty.Map(cty.Number), Optional: true}}
	for name, c := range map[string]struct {
		native *types.Block
		config string
		answer any
	}{
		"nulls left out":         {dynamic, `it = { a = 1, b = null }`, object{"a": 1}},
		"a rounded decimal":      {dynamic, `it = 0.1000000000000000000001`, 0.1},
		"a set in another order": {dynamic, `it = toset(["a", "b"])`, []string{"b", "a"}},
		"set blocks":             {nativeBlocks("it", types.NestingSet, nameAndFlagBody), "it { name = \"a\" }\nit { flag = true }", []nameAndFlag{{"", true}, {"a", false}}},
		"twin blocks merged":     {nativeBlocks("it", types.NestingSet, nameAndFlagBody), twins, []nameAndFlag{{"a", false}}},
		"twin elements merged":   {nativeAttribute("it", cty.Set(cty.List(cty.String))), `it = [null, []]`, [][]string{{}}},
		"a map beside a dynamic": {nativeBlocks("it", types.NestingList, withDynamic), `it { sizes = { a = 1, b = null } }`, []object{{"sizes": object{"a": 1, "b": 0}}}},
		"an empty map there":     {nativeBlocks("it", types.NestingList, withDynamic), `it { sizes = {} }`, []object{{"sizes": object{}}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := answering(c.native, c.answer).resource()
			must(t, r.Apply(c.config).Check(sdktest.Create, nil))
			must(t, r.Plan(c.config).Check(sdktest.None, nil))
		})
	}
}

func TestWhatAnAPIChangesInANativeValueIsPlanned(t *testing.T) {
	for name, c := range map[string]struct {
		native *types.Block
		config string
		answer any
	}{
		"the order of a list": {nativeAttribute("it", cty.List(cty.String)), `it = ["a", "b"]`, []string{"b", "a"}},
		"one more set block":  {nativeBlocks("it", types.NestingSet, nameAndFlagBody), `it { name = "a" }`, []nameAndFlag{{"a", false}, {"b", false}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := answering(c.native, c.answer).resource()
			must(t, r.Apply(c.config).Err())
			must(t, r.Plan(c.config).Check(sdktest.Update, nil))
		})
	}
}

func TestAZeroOfANativeOutputIsStored(t *testing.T) {
	r := answering(&types.Block{Attributes: attributes{"it": {Type: cty.Bool, Computed: true}}}, false).resource()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id"}`}
	must(t, r.Refresh().Check(sdktest.None, sdktest.Want{"it": false}))
}

func TestAnExactWriteThatContradictsANativePlanWarns(t *testing.T) {
	warns(t, answering(nativeAttribute("it", cty.Bool), new(bool)).resource().Apply(``), "Write contradicts the plan")
}

func TestSetRefusesWhatIsNoNativeBlock(t *testing.T) {
	native := nativeBlocks("it", types.NestingList, attributes{"extra": {Type: cty.DynamicPseudoType, Optional: true}})
	fails(t, answering(native, "a").resource().Apply(``).Err(), "want blocks, have a string")
	fails(t, answering(native, []string{"a"}).resource().Apply(``).Err(), "it.0: wrong type")
}

func TestNativeConfigurationIsValidated(t *testing.T) {
	needsName := attributes{"name": {Type: cty.String, Required: true}}
	fails(t, answering(nativeBlocks("it", types.NestingList, needsName), nil).resource().Validate(`it { name = null }`).Err(), "it.0.name: the attribute is required")
	must(t, answering(nativeBlocks("it", types.NestingSingle, needsName), nil).resource().Validate(``).Err())

	limited := nativeBlocks("it", types.NestingList, nameAndFlagBody)
	limited.BlockTypes["it"].ConfigMode, limited.BlockTypes["it"].MaxItems = types.ConfigModeAttr, 1
	fails(t, answering(limited, nil).resource().Validate("it {}\nit {}").Err(), "2 elements are outside")
}

func TestInADynamicValueFalseIsNotZero(t *testing.T) {
	r := newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("it", cty.DynamicPseudoType), ForceNew: []string{"it"}}).resource()
	must(t, r.Apply(`it = false`).Err())
	must(t, r.Plan(`it = 0`).Check(sdktest.Replace, nil))
}

func TestAnUnknownInASetMayTurnOutAsStored(t *testing.T) {
	r := newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("it", cty.DynamicPseudoType)}).resource()
	must(t, r.Apply(`it = ["b", "a"]`).Err())
	must(t, r.Apply(`it = toset(["a", unknown("b")])`).Err())
}

// movedIntoNative returns a list of blocks as the SDK has stored it.
func movedIntoNative(stored string) *sdktest.Resource {
	r := newThing(fields{}, sdkv2.Extension{Native: nativeBlocks("it", types.NestingList, nameAndFlagBody)}).cannotRead().resource()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "it": ` + stored + `}`}
	return r
}

func TestZerosOfTheSDKInANativeBlock(t *testing.T) {
	const withZero, withNull = `[{"name": "a", "flag": false}]`, `[{"name": "a"}]`
	must(t, movedIntoNative(withZero).Plan(`it { name = "a" }`).Check(sdktest.None, nil))
	must(t, movedIntoNative(withNull).Plan("it {\nname = \"a\"\nflag = false\n}").Check(sdktest.Update, nil))
	must(t, movedIntoNative(withZero).Apply(`it { name = unknown("a") }`).Err())
	// What is sure to change need not wait.
	must(t, movedIntoNative(withZero).Plan("it { name = unknown(\"a\") }\nit {}").CheckPlan(sdktest.Update, sdktest.Want{"it.0.flag": nil}))
}

func TestAfterAnImportANativeZeroIsTheAPIs(t *testing.T) {
	r := answering(nativeAttribute("it", cty.Bool), new(bool)).resource()
	must(t, r.Import("id").Err())
	must(t, r.Plan(``).Check(sdktest.Update, nil))
}

func TestANativeBlockThatIsComputedIntoItsTwinSettles(t *testing.T) {
	body := attributes{"name": {Type: cty.String, Optional: true}, "flag": {Type: cty.Bool, Optional: true, Computed: true}}
	const config = "it { name = \"a\" }\nit {\nname = \"a\"\nflag = false\n}"
	r := answering(nativeBlocks("it", types.NestingSet, body), []nameAndFlag{{"a", false}}).resource()
	must(t, r.Apply(config).Err())
	must(t, r.Plan(config).Check(sdktest.None, nil))
}

func TestStoredStateThatNoLongerFitsInEveryPart(t *testing.T) {
	native := nativeBlocks("it", types.NestingList, nameAndFlagBody)
	native.Attributes = attributes{"data": {Type: cty.DynamicPseudoType, Optional: true}}
	r := newThing(fields{}, sdkv2.Extension{Native: native}).cannotRead().resource()
	// An upgrader has written an object that only looks like a dynamic value and its type.
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "it": [{"name": "a", "gone": 1}], "data": {"type": "string", "value": "a", "more": 1}}`}
	must(t, r.Refresh().Check(sdktest.None, sdktest.Want{"it.0.name": "a", "data.more": 1}))
}

func TestEveryDigitOfAForceNewNativeNumberCounts(t *testing.T) {
	type edit struct {
		ty       cty.Type
		from, to string
	}
	eachCase(t, map[string]edit{
		"number": {cty.Number, `12345678901234567890`, `12345678901234567891`},
		"set":    {cty.Set(cty.Number), `[18446744073709551615]`, `[18446744073709551615, 18446744073709551614]`},
	}, func(r *tofutest.Run, c edit) {
		newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("x", c.ty), ForceNew: []string{"x"}}).start(r)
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
	eachCase(t, map[string]rounded{
		"number":  {cty.Number, `x = 1/3`, 1.0 / 3},
		"dynamic": {cty.DynamicPseudoType, `x = 1/3`, 1.0 / 3},
		"whole":   {cty.Number, `x = 12345678901234567890`, 12345678901234567890},
	}, func(r *tofutest.Run, c rounded) {
		newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("x", c.ty), ForceNew: []string{"x"}}).readsWith(func(d *schema.ResourceData) error {
			return sdkv2.Set(d, "x", c.held)
		}).start(r)
		r.Apply(c.config, sdktest.Create, nil)
		r.Import("id", nil)
		r.Plan(c.config, sdktest.None, nil)
	})
}

func TestAFalseEntryThatIsAddedAfterAnImportReplaces(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("x", cty.Map(cty.Bool)), ForceNew: []string{"x"}}).start(r)
		r.Apply(`x = { a = true }`, sdktest.Create, nil)
		r.Import("id", nil)
		r.Plan(`x = { a = true, b = false }`, sdktest.Replace, nil)
	})
}
