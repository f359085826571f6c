package server_test

import (
	"errors"
	"sync/atomic"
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

func fixedFlag() *Thing {
	return NewThing(Fields{"flag": Optional(schema.TypeBool, ForceNew)}, Nullable("flag"))
}

func TestDriftThereAndBackIsNoEdit(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := fixedFlag().Start(r)
		r.Apply(``, sdktest.Create, nil)
		thing.Drift("flag", false)
		r.Apply(`flag = false`, sdktest.None, nil)
		thing.Drift("flag", nil)
		Warns(r, r.Plan(`flag = false`, sdktest.None, nil), "-replace")
	})
}

func TestRevertingAnIgnoredEditIsNoEdit(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := fixedFlag().Start(r)
		r.Apply(``, sdktest.Create, nil)
		r.Apply("flag = false\nother = \"x\"\nlifecycle { ignore_changes = [flag] }", sdktest.Update, sdktest.Want{"flag": nil})
		thing.Drift("flag", false)
		r.Plan(`other = "x"`, sdktest.None, nil)
	})
}

func disks(attributes Attributes) sdkv2.Extension {
	return sdkv2.Extension{ForceNew: []string{"disk"}, Native: &types.Block{BlockTypes: map[string]*types.NestedBlock{
		"disk": {Nesting: types.NestingList, Block: types.Block{Attributes: attributes}},
	}}}
}

func TestWhatTheAPIFillsInBesideAnIgnoredFieldIsNoEdit(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		e := disks(Attributes{"kind": {Type: cty.String, Optional: true}, "boot": {Type: cty.Bool, Optional: true}})
		NewThing(Fields{}, e).ReadsWith(func(d *schema.ResourceData) error {
			return sdkv2.Set(d, "disk", []Object{{"kind": "ssd", "boot": new(false)}})
		}).Start(r)
		const config = "disk {}\nlifecycle { ignore_changes = [disk[0].kind] }\n"
		r.Settle(config, sdktest.Create, nil)
		r.Settle(config+`other = "x"`, sdktest.Update, nil)
	})
}

func TestAFieldThatAReleaseAddsIsNoEdit(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		size := &types.Attribute{Type: cty.Number, Optional: true}
		NewThing(Fields{}, disks(Attributes{"size": size})).Start(r)
		r.Apply(`disk { size = 1 }`, sdktest.Create, nil)
		r.Upgrade(NewThing(Fields{}, disks(Attributes{"size": size, "boot": {Type: cty.Bool, Optional: true}})).ReadsWith(func(d *schema.ResourceData) error {
			return sdkv2.Set(d, "disk", []Object{{"size": 1, "boot": new(false)}})
		}).Server())
		HasNoWarning(r, r.Plan(`disk { size = 1 }`, sdktest.None, nil))
	})
}

func TestARefreshOfWhatIsOnlyComputedKeepsTheNote(t *testing.T) {
	body := Fields{"flag": Optional(schema.TypeBool, ForceNew), "status": Optional(schema.TypeString, Output)}
	thing := NewThing(Fields{"rule": Optional(schema.TypeList, BlocksOf(body))}, Nullable("rule.flag", "rule.status"))
	r := thing.ApplyAll(t, OurServer, `rule { flag = false }`)
	thing.Drift("rule", []Object{{"flag": false, "status": "up"}})
	Must(t, r.Plan(`rule {}`).Check(sdktest.Replace, nil))
}

func TestOptingInWarnsOnlyOfConfiguredZerosAndOnce(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		f := Fields{"a": Optional(schema.TypeBool, ForceNew), "b": Optional(schema.TypeInt, ForceNew), "c": Optional(schema.TypeString, ForceNew), "d": Optional(schema.TypeBool, ForceNew)}
		thing := NewThing(f, Nullable("a", "b", "c", "d")).ReadsWith(func(d *schema.ResourceData) error { return errors.Join(d.Set("a", false), d.Set("b", 0)) })
		r.Start(thing.PlainServer(), "", "test_thing")
		r.Apply(``, sdktest.Create, nil)
		r.Refresh(sdktest.Want{"a": false, "b": 0})
		r.Upgrade(thing.Server())
		HasNoWarning(r, r.Plan(``, sdktest.None, nil))
		step := r.Plan("c = \"\"\nd = false", sdktest.None, nil)
		Warns(r, step, "for c, d,")
		Must(r, Equal("warnings", len(step.Diagnostics), 1))
	})
}

func TestDroppingIgnoreChangesNeverReplaces(t *testing.T) {
	type configuredAndStored struct {
		configured string
		stored     any
		optInLater bool
	}
	EachCase(t, map[string]configuredAndStored{
		"unset over false":           {"", false, true},
		"false over null":            {"flag = false\n", nil, true},
		"drift after opting in":      {"", false, false},
		"null drift after opting in": {"flag = false\n", nil, false},
	}, func(r *tofutest.Run, c configuredAndStored) {
		const ignore = "lifecycle { ignore_changes = [flag] }\n"
		thing := FlagThing(ForceNew)
		if c.optInLater {
			thing.CannotRead()
			if c.stored != nil {
				thing.ReadsWith(func(d *schema.ResourceData) error { return d.Set("flag", c.stored) })
			}
			r.Start(thing.PlainServer(), "", "test_thing")
			r.Apply(ignore, sdktest.Create, sdktest.Want{"flag": c.stored})
			thing = FlagThing(ForceNew)
			r.Upgrade(thing.Server())
		} else {
			thing.Start(r)
			r.Apply(ignore+c.configured, sdktest.Create, nil)
		}
		thing.Drift("flag", c.stored)
		r.Settle(ignore+c.configured+`other = "x"`, sdktest.Update, sdktest.Want{"flag": c.stored})
		r.Plan(c.configured+`other = "x"`, sdktest.None, nil)
		r.Settle(c.configured+`other = "y"`, sdktest.Update, nil)
	})
}

func TestWhatTheAPIEchoesNeverReplaces(t *testing.T) {
	type echo struct {
		name, configured string
		answer           any
		edited           string
	}
	EachCase(t, map[string]echo{
		"false by value":   {"b", "", false, "b = true"},
		"false by pointer": {"b", "", new(false), "b = true"},
		"0 as an Optional": {"i", "", value.Of(0), "i = 1"},
		"empty by pointer": {"l", "", &[]string{}, `l = ["x"]`},
		"null for false":   {"b", "b = false\n", nil, "b = true"},
	}, func(r *tofutest.Run, c echo) {
		thing := NewThing(OneOfEachType(ForceNew), Nullable(c.name))
		thing.ReadsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, c.name, c.answer) }).Start(r)
		ApplyDespiteWarnings(r, c.configured, sdktest.Create)
		r.Plan(c.configured, sdktest.None, nil)
		ApplyDespiteWarnings(r, c.configured+`other = "x"`, sdktest.Update)
		r.Plan(c.configured+`other = "x"`, sdktest.None, nil)
		r.Plan(c.edited, sdktest.Replace, nil)
	})
}

func TestFailedApplyDoesNotCountAsApplied(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var down atomic.Bool
		thing := FlagThing(ForceNew).FailsUpdatesWhile(&down).Start(r)
		r.Apply(``, sdktest.Create, nil)
		thing.Drift("flag", false)
		down.Store(true)
		Fails(r, r.TryApply("flag = false\nother = \"x\"").Err(), "the API is down")
		// Unset is what was last applied, so going back to it is no edit.
		r.Plan(``, sdktest.None, nil)
	})
}

func TestFailedApplyMakesNoRecord(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var down atomic.Bool
		thing := FlagThing(ForceNew).FailsUpdatesWhile(&down)
		r.Start(thing.PlainServer(), "", "test_thing")
		r.Apply(`flag = false`, sdktest.Create, nil)
		r.Upgrade(thing.Server())
		down.Store(true)
		Fails(r, r.TryApply("flag = false\nother = \"x\"").Err(), "the API is down")
		r.Plan(``, sdktest.None, nil)
		down.Store(false)
		r.Apply("flag = false\nother = \"x\"", sdktest.Update, nil)
		r.Plan(`other = "x"`, sdktest.Replace, nil)
	})
}

func TestFailedApplyKeepsTheRecord(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var down atomic.Bool
		FlagThing(ForceNew).FailsUpdatesWhile(&down).Start(r)
		r.Apply(`flag = false`, sdktest.Create, nil)
		down.Store(true)
		Fails(r, r.TryApply("flag = false\nother = \"x\"").Err(), "the API is down")
		r.Plan(``, sdktest.Replace, nil)
	})
}

func TestDriftThatSetReportsNeverReplaces(t *testing.T) {
	thing := FlagThing(ForceNew)
	r := thing.Instance()
	Must(t, r.Apply(``).Err())
	thing.Drift("flag", false)
	Must(t, r.Plan(``).Check(sdktest.None, nil))
}

func TestABlockIsNotJudgedByWhatWasConfiguredForOneThatDriftRemoved(t *testing.T) {
	thing := RuleSet()
	r := thing.Instance()
	Must(t, r.Apply("rule {\nname = \"a\"\nflag = false\n}\nrule { name = \"b\" }").Err())
	thing.Drift("rule", []Object{{"name": "b", "flag": false}})
	Must(t, r.Plan(`rule { name = "b" }`).Check(sdktest.None, nil))
}

func TestAZeroFromAnImportNeverReplaces(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := FlagThing(ForceNew)
		thing.ReadContext = CRUD(thing.FetchPlainly)
		thing.Start(r)
		r.Apply(`flag = false`, sdktest.Create, nil)
		r.Import("id", sdktest.Want{"flag": false})
		r.Plan(`flag = false`, sdktest.None, nil)
		HasNoWarning(r, r.Plan(``, sdktest.None, nil))
	})
}

func TestAfterAnImportANativeZeroIsTheAPIs(t *testing.T) {
	r := Answering(NativeAttribute("it", cty.Bool), new(bool)).Instance()
	Must(t, r.Import("id").Err())
	Must(t, r.Plan(``).Check(sdktest.Update, nil))
}

func TestOnceANativeZeroIsAppliedUnsettingItIsAnEdit(t *testing.T) {
	for action, forceNew := range map[sdktest.Action][]string{sdktest.Update: nil, sdktest.Replace: {"it"}} {
		r := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("it", cty.Bool), ForceNew: forceNew}).ApplyAll(t, OurServer, `it = false`)
		Must(t, r.Plan(``).CheckPlan(action, sdktest.Want{"it": nil}))
	}
}
