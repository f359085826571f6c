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
	"github.com/tfvalue/tfvalue/value"
)

func TestMovingIntoNativeNeverReplacesOverAnEntryThatTheSDKLost(t *testing.T) {
	for _, tags := range []string{`[{ "%" = "x" }]`, `[{ k = "" }]`, `[{ j = "x", k = "" }]`} {
		t.Run(tags, func(t *testing.T) {
			before := NewThing(Fields{"tags": Optional(schema.TypeList, ForceNew, OfMaps)}, sdkv2.Extension{})
			old := before.Instance()
			Must(t, old.Apply("tags = "+tags).Err())

			native := &types.Block{Attributes: map[string]*types.Attribute{"tags": {Type: cty.List(cty.Map(cty.String)), Optional: true}}}
			after := NewThing(Fields{}, sdkv2.Extension{Native: native, ForceNew: []string{"tags"}})
			for name, v := range before.Held() {
				after.Store(name, v)
			}
			r := after.Instance()
			r.Stored = old.Stored
			Must(t, r.Apply("other = \"x\"\ntags = "+tags).Check(sdktest.Update, nil))
			Must(t, r.Plan("other = \"x\"\ntags = "+tags).Check(sdktest.None, nil))
			Must(t, r.Apply(`tags = [{ l = "x" }]`).Check(sdktest.Replace, nil))
			Must(t, r.Apply(`tags = [{ l = "", m = "", n = "" }]`).Check(sdktest.Replace, nil))
			Must(t, r.Apply(`tags = [{ l = "", m = "", o = "" }]`).Check(sdktest.Replace, nil))
		})
	}
}

func TestMovingIntoNativeNeverReplacesOverABlockThatTheSDKLost(t *testing.T) {
	const config = "rule {}\nrule { ports = [] }"
	rules := Optional(schema.TypeSet, ForceNew, BlocksOf(Fields{"ports": Optional(schema.TypeList, ForceNew, Of(schema.TypeInt))}))
	old := NewThing(Fields{"rule": rules}, sdkv2.Extension{}).Instance()
	Must(t, old.Apply(config).Err())

	body := types.Block{Attributes: map[string]*types.Attribute{"ports": {Type: cty.List(cty.Number), Optional: true}}}
	native := &types.Block{BlockTypes: map[string]*types.NestedBlock{"rule": {Nesting: types.NestingSet, Block: body}}}
	r := NewThing(Fields{}, sdkv2.Extension{Native: native, ForceNew: []string{"rule"}}).Instance()
	r.Stored = old.Stored
	Must(t, r.Plan(config).Check(sdktest.None, nil))
}

func TestMovingIntoNativeNeverReplacesOverAnEmptyStringThatWasComputed(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		computes := func(d *schema.ResourceData) error { return sdkv2.Set(d, "zone", "a") }
		r.Start(NewThing(Fields{"zone": Optional(schema.TypeString, Computed, ForceNew)}, sdkv2.Extension{}).ReadsWith(computes).PlainServer(), "", "test_thing")
		r.Settle(`zone = ""`, sdktest.Create, sdktest.Want{"zone": "a"})
		zone := &types.Block{Attributes: map[string]*types.Attribute{"zone": {Type: cty.String, Optional: true, Computed: true}}}
		r.Upgrade(NewThing(Fields{}, sdkv2.Extension{Native: zone, ForceNew: []string{"zone"}}).ReadsWith(computes).Server())
		r.Plan(`zone = ""`, sdktest.None, nil)
		r.Apply("zone = \"a\"\nother = \"x\"", sdktest.Update, nil)
		r.Plan(`zone = ""`, sdktest.Replace, nil)
	})
}

func TestMovingIntoNativeAndBackPlansNothing(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := Fields{"n": Optional(schema.TypeInt), "flag": Optional(schema.TypeBool)}
		before := NewThing(Fields{"l": Optional(schema.TypeList, BlocksOf(body)), "u": Optional(schema.TypeSet, ForceNew, BlocksOf(body)), "tags": Optional(schema.TypeMap)}, sdkv2.Extension{})
		block := types.Block{Attributes: Attributes{"n": Numbered.Attributes["n"], "flag": {Type: cty.Bool, Optional: true}}}
		after := NewThing(Fields{}, sdkv2.Extension{ForceNew: []string{"u"}, Native: &types.Block{
			Attributes: Attributes{"tags": {Type: cty.Map(cty.String), Optional: true}},
			BlockTypes: BlockTypes{"l": {Block: block, Nesting: types.NestingList}, "u": {Block: block, Nesting: types.NestingSet}},
		}})
		const source = "l { n = 1 }\nu { n = 1 }\n"
		r.Start(before.Provider.GRPCProvider(), "", "test_thing")
		r.Apply(source, sdktest.Create, nil)
		r.Refresh(sdktest.Want{"l.0.flag": false, "u": []Object{{"n": 1, "flag": false}}, "tags": Object{}})
		r.Upgrade(after.Server())
		r.Plan(source, sdktest.None, sdktest.Want{"l.0.n": 1})
		r.Settle("l { n = 2 }\nu { n = 1 }", sdktest.Update, sdktest.Want{"l.0.flag": nil})
		r.Settle("l {\nn = 2\nflag = false\n}\nu { n = 1 }", sdktest.Update, sdktest.Want{"l.0.flag": false})
		r.Settle("l { n = 2 }\nu { n = 1 }", sdktest.Update, sdktest.Want{"l.0.flag": nil})
		before.ReadContext = schema.NoopContext
		r.Upgrade(before.Provider.GRPCProvider())
		r.Plan("l { n = 2 }\nu { n = 1 }", sdktest.None, sdktest.Want{"l.0.n": 2})
	})
}

var nameAndFlagBody = Attributes{"name": {Type: cty.String, Optional: true}, "flag": {Type: cty.Bool, Optional: true}}

// movedIntoNative returns a list of blocks as the SDK has stored it.
func movedIntoNative(stored string) *sdktest.Resource {
	r := NewThing(Fields{}, sdkv2.Extension{Native: NativeBlocks("it", types.NestingList, nameAndFlagBody)}).CannotRead().Instance()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "it": ` + stored + `}`}
	return r
}

func TestAZeroThatTheSDKStoredForNullPlansNothing(t *testing.T) {
	const withZero, withNull = `[{"name": "a", "flag": false}]`, `[{"name": "a"}]`
	Must(t, movedIntoNative(withZero).Plan(`it { name = "a" }`).Check(sdktest.None, nil))
	Must(t, movedIntoNative(withNull).Plan("it {\nname = \"a\"\nflag = false\n}").Check(sdktest.Update, nil))
	Must(t, movedIntoNative(withZero).Apply(`it { name = unknown("a") }`).Err())
	// What is sure to change need not wait.
	Must(t, movedIntoNative(withZero).Plan("it { name = unknown(\"a\") }\nit {}").CheckPlan(sdktest.Update, sdktest.Want{"it.0.flag": nil}))
}

func TestANewNativeAttributeKeepsFalseApartFromUnset(t *testing.T) {
	type edit struct {
		native      *types.Block
		path        string
		zero, unset string
	}
	link := LabelledLinks.BlockTypes["link"].Block
	EachCase(t, map[string]edit{
		"labelled block": {LabelledLinks, "link.a.metered", "link \"a\" {\nmbps = 1\nmetered = false\n}", `link "a" { mbps = 1 }`},
		"list block": {
			&types.Block{BlockTypes: BlockTypes{"link": {Nesting: types.NestingList, Block: link}}},
			"link.0.metered", "link {\nmbps = 1\nmetered = false\n}", `link { mbps = 1 }`,
		},
		"bool": {NativeAttribute("metered", cty.Bool), "metered", "metered = false", ""},
	}, func(r *tofutest.Run, c edit) {
		for _, readsAPI := range []bool{true, false} {
			r.Start(NewThing(Fields{}, sdkv2.Extension{}).PlainServer(), "", "test_thing")
			r.Apply(``, sdktest.Create, nil)
			thing := NewThing(Fields{}, sdkv2.Extension{Native: c.native})
			if !readsAPI {
				thing.CannotRead()
			}
			r.Upgrade(thing.Server())
			r.Settle(c.zero, sdktest.Update, sdktest.Want{c.path: false})
			r.Settle(c.unset, sdktest.Update, sdktest.Want{c.path: nil})
			thing.Holds(r, sdktest.Want{c.path: nil})
		}
	})
}

// The SDK cannot declare a labelled block, so no zero in one can be the SDK's.
func TestAZeroInALabelledBlockIsNeverTheSDKs(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		r.Start(NewThing(Fields{}, sdkv2.Extension{}).PlainServer(), "", "test_thing")
		r.Apply(``, sdktest.Create, nil)
		thing := NewThing(Fields{}, sdkv2.Extension{Native: LabelledLinks})
		thing.Store("link", value.FromCty(cty.MapVal(map[string]cty.Value{"a": cty.ObjectVal(map[string]cty.Value{"mbps": cty.NumberIntVal(1), "metered": cty.False})})))
		r.Upgrade(thing.Server())
		r.Settle("link \"a\" {\nmbps = 1\nmetered = false\n}", sdktest.None, sdktest.Want{"link.a.metered": false})
		r.Settle(`link "a" { mbps = 1 }`, sdktest.Update, sdktest.Want{"link.a.metered": nil})
		thing.Holds(r, sdktest.Want{"link.a.metered": nil})
	})
}

func TestOnlyAZeroThatIsConfiguredAndHeldBackWarns(t *testing.T) {
	step := fixed(cty.Bool).StoredAs(`{"id": "id"}`).Plan(`it = false`)
	Must(t, step.CheckPlan(sdktest.None, nil))
	Warns(t, step, "unset and zero is ignored")

	step = fixed(cty.Bool).StoredAs(`{"id": "id", "it": false}`).Plan(``)
	Must(t, step.CheckPlan(sdktest.None, nil))
	HasNoWarning(t, step)
}

func TestTheSDKCannotHaveLostAnEntryOfATypeThatItCannotDeclare(t *testing.T) {
	r := fixed(cty.Object(map[string]cty.Type{"tags": cty.Map(cty.String)})).StoredAs(`{"id": "id", "it": {"tags": {"a": "x"}}}`)
	Must(t, r.Plan(`it = { tags = { a = "x", b = "" } }`).CheckPlan(sdktest.Replace, nil))
}

func TestAnUnknownInASetBlockMayTurnOutAsTheSDKStoredIt(t *testing.T) {
	thing := NewThing(Fields{}, sdkv2.Extension{Native: NativeBlocks("it", types.NestingSet, nameAndFlagBody)}).CannotRead()
	r := thing.StoredAs(`{"id": "id", "it": [{"name": "a", "flag": false}]}`)
	step := r.Apply("it { name = unknown(\"a\") }\nit { name = \"a\" }")
	Must(t, step.Check(sdktest.Update, sdktest.Want{"it": []Object{{"name": "a", "flag": false}}}))
}
