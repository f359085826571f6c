package native_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// dynamicFromJSON has the dynamic attribute "any", over an API that knows only JSON.
func dynamicFromJSON(forceNew ...string) (thing *Thing, updates *atomic.Int32) {
	thing, updates = NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("any", cty.DynamicPseudoType), ForceNew: forceNew}), new(atomic.Int32)
	return thing.ReadsWith(func(d *schema.ResourceData) error {
		data, err := convert.To[any](thing.Held()["any"])
		return errors.Join(err, sdkv2.Set(d, "any", data))
	}).InUpdate(func(*schema.ResourceData) error {
		updates.Add(1)
		return nil
	}), updates
}

func TestAnotherTypeAloneIsAnUpdateThatCallsNoProviderCode(t *testing.T) {
	EachCase(t, map[string][]string{"in place": nil, "ForceNew": {"any"}}, func(r *tofutest.Run, forceNew []string) {
		thing, updates := dynamicFromJSON(forceNew...)
		thing.Start(r)
		r.Settle(`any = { a = ["x", "y"] }`, sdktest.Create, nil)
		r.Settle(`any = tomap({ a = tolist(["x", "y"]) })`, sdktest.Update, nil)
		r.Import("id", nil)
		r.Settle(`any = { a = toset(["y", "x"]) }`, sdktest.Update, nil)
		Must(r, Equal("calls of Update", updates.Load(), 0))
	})
}

func TestAnOrderWhereThereWasASetReachesTheAPI(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing, _ := dynamicFromJSON()
		thing.Start(r)
		r.Apply(`any = toset(["a", "b"])`, sdktest.Create, nil)
		r.Settle(`any = ["b", "a"]`, sdktest.Update, nil)
		thing.Holds(r, sdktest.Want{"any.0": "b"})
	})
}

func TestASecretInADynamicValueIsNeverPrinted(t *testing.T) {
	spellings := []string{
		`{ password = var.secret, note = null }`, `tomap({ password = var.secret, note = null })`, `tomap({ password = var.secret, note = "" })`,
		`[{ password = var.secret }]`, `tolist([tomap({ password = var.secret })])`,
	}
	for name, forceNew := range map[string][]string{"in place": nil, "ForceNew": {"any"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			thing, _ := dynamicFromJSON(forceNew...)
			r := tofutest.NewResource(t, thing.Server(), "", "test_thing")
			apply := func(spelling, more string) {
				r.Configure("any = "+spelling, "variable \"secret\" {\ndefault = \"hunter2\"\nsensitive = true\n}\n"+more)
				printed := r.Must("apply", "-auto-approve", "-no-color") + r.Must("plan", "-detailed-exitcode", "-no-color") + r.Must("show", "-no-color")
				if strings.Contains(printed, "hunter2") {
					t.Errorf("any = %s %s:\n%s", spelling, more, printed)
				}
			}
			for i, spelling := range spellings {
				apply(spelling, "")
				r.Must("state", "rm", "test_thing.it")
				if i == 1 {
					spelling = spellings[2] // so that null against "" is held back
				}
				apply(spelling, "import {\nto = test_thing.it\nid = \"id\"\n}")
			}
		})
	}
}

func TestASingleBlockFromAnUnknownForEachMayTurnOutAbsent(t *testing.T) {
	EachCase(t, map[string]any{"[]": nil, "[1]": "c"}, func(r *tofutest.Run, cert any) {
		body := types.Block{
			Attributes: Attributes{"cert": {Type: cty.String, Optional: true}, "serial": {Type: cty.Number, Computed: true}},
			BlockTypes: map[string]*types.NestedBlock{"ca": {Nesting: types.NestingSingle, Block: *NativeAttribute("url", cty.String)}},
		}
		NewThing(Fields{}, sdkv2.Extension{Native: &types.Block{BlockTypes: map[string]*types.NestedBlock{"tls": {Nesting: types.NestingSingle, Block: body}}}}).Start(r)
		config := fmt.Sprintf("dynamic \"tls\" {\nfor_each = unknown(%s)\ncontent { cert = \"c\" }\n}", map[any]string{nil: "[]", "c": "[1]"}[cert])
		r.Apply(config, sdktest.Create, sdktest.Want{"tls.cert": cert})
		r.Apply(config+"\nother = \"x\"", sdktest.Update, sdktest.Want{"tls.cert": cert})
	})
}

func TestBlocksOfEveryNestingSettle(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		NewThing(Fields{}, sdkv2.Extension{Native: &types.Block{BlockTypes: BlockTypes{
			"one": {Block: Numbered, Nesting: types.NestingSingle}, "group": {Block: Numbered, Nesting: types.NestingGroup},
			"list": {Block: Numbered, Nesting: types.NestingList}, "set": {Block: Numbered, Nesting: types.NestingSet},
			"map": {Block: Numbered, Nesting: types.NestingMap}, "mixed": {Block: *Anything, Nesting: types.NestingList},
			"named": {Block: *Anything, Nesting: types.NestingMap},
		}}}).Start(r)
		const source = "one {}\ngroup { n = 0 }\nlist { n = 0.1 }\nset {}\nset { n = 0 }\nmap \"a.b\" { n = 9007199254740993 }\nmixed { any = 1 }\nmixed { any = [\"x\"] }\nnamed \"k\" { any = true }"
		full := sdktest.Want{"one.n": nil, "group.n": 0, "set.#": 2, `map["a.b"].n`: int64(1<<53 + 1), "mixed.1.any.0": "x", "named.k.any": true}
		r.Settle(``, sdktest.Create, sdktest.Want{"one": nil, "group.n": nil, "list.#": 0, "mixed.#": 0})
		r.Settle(source, sdktest.Update, full)
		r.Import("id", full)
		r.Plan(source, sdktest.None, nil)
		r.Plan("dynamic \"set\" {\nfor_each = unknown([1])\ncontent { n = set.value }\n}", sdktest.Update, nil)
		r.Settle(``, sdktest.Update, sdktest.Want{"set.#": 0})
		r.Destroy()
	})
}

func TestWhatIsComputedIsUnknownOnlyInNewBlocksAndAReplacement(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"other": Optional(schema.TypeString, ForceNew)}, sdkv2.Extension{ForceNew: []string{"zone"}, Native: &types.Block{
			Attributes: Attributes{
				"zone": {Type: cty.String, Required: true}, "size": {Type: cty.Number, Optional: true, Computed: true},
				"status": {Type: cty.DynamicPseudoType, Computed: true},
			},
			BlockTypes: BlockTypes{"disk": {Nesting: types.NestingSet, Block: types.Block{Attributes: Attributes{
				"name": {Type: cty.String, Required: true}, "serial": {Type: cty.String, Computed: true},
			}}}},
		}})
		put := CRUD(func(d *schema.ResourceData) error {
			type disk struct {
				Name   string `cty:"name"`
				Serial string `cty:"serial"`
			}
			disks, err := convert.To[[]disk](fixture.Must(sdkv2.Input(d).At("disk")))
			for i := range disks {
				disks[i].Serial = "#" + disks[i].Name
			}
			d.SetId("id")
			if !d.IsNewResource() {
				added, removed := tfvalue.GetSetChange[tfvalue.Block](d, "disk")
				if tfvalue.ChangedExcept(d, "disk") || !tfvalue.Changed(d, "disk") || len(added) != 1 || len(removed) != 0 {
					err = fmt.Errorf("%d added and %d removed", len(added), len(removed))
				}
			}
			return errors.Join(err, sdkv2.Set(d, "disk", disks), sdkv2.Set(d, "status", Object{"up": true}))
		})
		thing.CreateContext, thing.UpdateContext = put, put
		thing.Start(r)
		const source = "zone = \"a\"\ndisk { name = \"x\" }\n"
		r.Plan(source, sdktest.Create, sdktest.Want{"size": value.Unknown[int](), "status": cty.DynamicVal})
		r.Settle(source, sdktest.Create, sdktest.Want{"size": nil, "status.up": true, "disk": []Object{{"name": "x", "serial": "#x"}}})
		step := r.Apply(source+`disk { name = "y" }`, sdktest.Update, sdktest.Want{"disk.#": 2})
		Must(r, step.CheckPlan(sdktest.Update, sdktest.Want{"status.up": true, "disk": []Object{{"name": "x", "serial": "#x"}, {"name": "y", "serial": value.Unknown[string]()}}}))
		r.Plan(`zone = unknown("a")`, sdktest.Replace, sdktest.Want{"status": cty.DynamicVal})
		r.Apply("zone = \"b\"\nsize = unknown(3)", sdktest.Replace, sdktest.Want{"size": 3})
		Fails(r, r.TryApply(`zone = null`).Err(), "zone: the attribute is required")
		Fails(r, r.TryApply("zone = \"b\"\nstatus = 1").Err(), "status")
	})
}

func TestAnUnknownInASetMayTurnOutAsStored(t *testing.T) {
	r := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("it", cty.DynamicPseudoType)}).Instance()
	Must(t, r.Apply(`it = ["b", "a"]`).Err())
	Must(t, r.Apply(`it = toset(["a", unknown("b")])`).Err())
}

type nameAndFlag struct {
	Name string `json:"name"`
	Flag bool   `json:"flag"`
}

func TestANativeBlockThatIsComputedIntoItsTwinSettles(t *testing.T) {
	body := Attributes{"name": {Type: cty.String, Optional: true}, "flag": {Type: cty.Bool, Optional: true, Computed: true}}
	const config = "it { name = \"a\" }\nit {\nname = \"a\"\nflag = false\n}"
	r := Answering(NativeBlocks("it", types.NestingSet, body), []nameAndFlag{{"a", false}}).Instance()
	Must(t, r.Apply(config).Err())
	Must(t, r.Plan(config).Check(sdktest.None, nil))
}

// dynamicFromTheAPI returns a thing whose API gives a dynamic value another type than
// HCL does.
func dynamicFromTheAPI(answer any) *Thing {
	return NewThing(Fields{}, sdkv2.Extension{Native: Anything}).ReadsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "any", answer) })
}

func TestAnUnknownMayTurnOutAsImported(t *testing.T) {
	type configuredAndAnswered struct {
		configured string
		answered   any
	}
	EachCase(t, map[string]configuredAndAnswered{
		"object": {`{a = unknown("x")}`, map[string]string{"a": "x"}},
		"tuple":  {`["w", unknown("x")]`, []string{"w", "x"}},
	}, func(r *tofutest.Run, c configuredAndAnswered) {
		dynamicFromTheAPI(c.answered).Start(r)
		r.Import("id", nil)
		r.Apply("any = "+c.configured, sdktest.Update, nil)
		r.Plan("any = "+strings.Replace(c.configured, "unknown", "", 1), sdktest.None, nil)
	})
}

func TestAnUnknownMayTurnOutAsAnImportBlockHasIt(t *testing.T) {
	t.Parallel()
	r := tofutest.NewResource(t, dynamicFromTheAPI(map[string]string{"a": "x"}).Server(), "", "test_thing")
	r.Configure(`any = {a = unknown("x")}`, "import {\nto = test_thing.it\nid = \"id\"\n}")
	r.Must("apply", "-auto-approve", "-no-color")
	r.Must("plan", "-detailed-exitcode", "-no-color")
}

func TestTheTypeOfAnImportedDynamicValueNeverReplaces(t *testing.T) {
	type configuredAndAnswered struct {
		configured string
		answered   any
	}
	EachCase(t, map[string]configuredAndAnswered{
		"map for object": {`tomap({k = "v"})`, Object{"k": "v"}},
		"list for tuple": {`tolist(["v"])`, []any{"v"}},
		"object for map": {`{k = ["v"]}`, map[string][]string{"k": {"v"}}},
	}, func(r *tofutest.Run, c configuredAndAnswered) {
		thing := NewThing(Fields{}, sdkv2.Extension{Native: Anything, ForceNew: []string{"any"}})
		thing.ReadsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "any", c.answered) }).Start(r)
		config := "any = " + c.configured + "\n"
		r.Apply(config, sdktest.Create, nil)
		r.Import("id", nil)
		r.Settle(config+`other = "x"`, sdktest.Update, nil)
		r.Settle(config+`other = "y"`, sdktest.Update, nil)
		r.Plan(strings.Replace(config, `"v"`, `"w"`, 1), sdktest.Replace, nil)
	})
}

func TestTheComputedPartOfASetBlockNeverReplaces(t *testing.T) {
	EachCase(t, map[string]*types.Attribute{
		"Computed set":              {Type: cty.Set(cty.String), Computed: true},
		"Optional and Computed set": {Type: cty.Set(cty.String), Optional: true, Computed: true},
		"Computed list":             {Type: cty.List(cty.String), Computed: true},
	}, func(r *tofutest.Run, ips *types.Attribute) {
		nic := types.Block{Attributes: Attributes{"name": {Type: cty.String, Required: true}, "ips": ips}}
		thing := NewThing(Fields{}, sdkv2.Extension{ForceNew: []string{"nic"}, Native: &types.Block{BlockTypes: BlockTypes{"nic": {Nesting: types.NestingSet, Block: nic}}}})
		nics := []Object{{"name": "a", "ips": []string{"10.0.0.1"}}, {"name": "b", "ips": []string{"10.0.0.2"}}}
		thing.ReadsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "nic", nics) }).Start(r)
		const config = "nic { name = \"a\" }\nnic { name = \"b\" }\n"
		r.Settle(config, sdktest.Create, sdktest.Want{"nic": nics})
		r.Settle(config+`other = "x"`, sdktest.Update, sdktest.Want{"nic": nics})
		r.Plan(strings.Replace(config, `"b"`, `"c"`, 1), sdktest.Replace, nil)
	})
}

func TestAFalseEntryThatIsAddedAfterAnImportReplaces(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("x", cty.Map(cty.Bool)), ForceNew: []string{"x"}}).Start(r)
		r.Apply(`x = { a = true }`, sdktest.Create, nil)
		r.Import("id", nil)
		r.Plan(`x = { a = true, b = false }`, sdktest.Replace, nil)
	})
}

func TestANullOfAnotherTypeIsNoChange(t *testing.T) {
	r := fixed(cty.DynamicPseudoType).ApplyAll(t, OurServer, ``)
	Must(t, r.Plan(`it = true ? null : "text"`).CheckPlan(sdktest.None, nil))
}
