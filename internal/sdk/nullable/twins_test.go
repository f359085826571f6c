package nullable_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func rules(options ...Option) *Thing {
	body := Fields{"port": Optional(schema.TypeInt), "label": Optional(schema.TypeString, options...)}
	return NewThing(Fields{"rule": Optional(schema.TypeSet, BlocksOf(body))}, Nullable("rule.label"))
}

const twins = "rule { port = 80 }\nrule {\nport = 80\nlabel = \"\"\n}\n"

var bothTwins = sdktest.Want{"rule": []Object{{"port": 80}, {"port": 80, "label": ""}}}

func TestTwinsAreKeptApart(t *testing.T) {
	EachCase(t, map[string]func(*tofutest.Run, *Thing){
		"from the start": func(r *tofutest.Run, thing *Thing) {
			thing.Start(r)
			r.Settle(twins, sdktest.Create, bothTwins)
		},
		"applied before opting in": func(r *tofutest.Run, thing *Thing) {
			r.Start(thing.PlainServer(), "", "test_thing")
			r.Apply(twins, sdktest.Create, nil)
			thing.Drift("rule", []Object{{"port": 80, "label": ""}})
			r.Upgrade(thing.Server())
			r.Settle(twins, sdktest.Update, nil)
		},
		"unknown at first": func(r *tofutest.Run, thing *Thing) {
			thing.Start(r)
			r.Apply(strings.Replace(twins, `""`, `unknown("")`, 1), sdktest.Create, bothTwins)
			r.Plan(twins, sdktest.None, nil)
		},
	}, func(r *tofutest.Run, begin func(*tofutest.Run, *Thing)) {
		thing := rules()
		begin(r, thing)
		thing.Holds(r, bothTwins)
		r.Destroy()
	})
}

func TestOneBlockFromTheAPIStandsForBothTwins(t *testing.T) {
	EachCase(t, map[string]func(*schema.ResourceData) error{
		"d.Set": func(d *schema.ResourceData) error { return d.Set("rule", []any{Object{"port": 80}}) },
		"Set":   func(d *schema.ResourceData) error { return sdkv2.Set(d, "rule", []Object{{"port": 80, "label": nil}}) },
	}, func(r *tofutest.Run, read func(*schema.ResourceData) error) {
		rules().ReadsWith(read).Start(r)
		ApplyDespiteWarnings(r, twins, sdktest.Create)
		r.Plan(twins, sdktest.None, bothTwins)
		r.Plan(twins+"rule { port = 81 }", sdktest.Update, nil)
	})
}

func TestABlockThatTurnsOutToBeAnotherIsApplied(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		rules().Start(r)
		r.Apply("rule {}\nrule { port = unknown(0) }", sdktest.Create, nil)
		r.Plan("rule {}\nrule { port = 0 }", sdktest.None, nil)
	})
}

func TestTwinsAreKeptApartAlsoWhereTheProviderHasTheLastWord(t *testing.T) {
	EachCase(t, map[string]func() *Thing{
		"StateFunc":        func() *Thing { return rules(Lowercased) },
		"DiffSuppressFunc": func() *Thing { return rules(IgnoresCase) },
		"custom hash": func() *Thing {
			thing := rules()
			thing.Schema["rule"].Set = func(block any) int { return block.(Object)["port"].(int) }
			return thing
		},
	}, func(r *tofutest.Run, newThing func() *Thing) {
		thing := newThing().Start(r)
		r.Apply(strings.Replace(twins, `""`, `unknown("")`, 1), sdktest.Create, bothTwins)
		thing.Holds(r, bothTwins)
		r.Plan(twins, sdktest.None, bothTwins)
	})
}

func TestTwinsThatTheSDKStoredKeepAPlanValid(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"rule": Optional(schema.TypeSet, BlocksOf(Fields{"flag": Optional(schema.TypeBool), "name": Optional(schema.TypeString)}))}, Nullable("rule.name"))
		const config = "rule {\nflag = unknown(false)\nname = \"x\"\n}\nrule { flag = false }\nrule {}"
		r.Start(thing.PlainServer(), "", "test_thing")
		r.Apply(config, sdktest.Create, nil)
		r.Upgrade(thing.Server())
		r.Apply("other = \"o\"\n"+config, sdktest.Update, nil)
	})
}

func TestTwinsFromTheAPIAreNotRefused(t *testing.T) {
	EachCase(t, map[string]string{"ignore rule": "[rule]", "ignore all": "all"}, func(r *tofutest.Run, ignored string) {
		thing := NewThing(Fields{"rule": Optional(schema.TypeSet, FlagAndNumber())}, Nullable("rule.flag")).Start(r)
		config := "rule { n = 1 }\nlifecycle { ignore_changes = " + ignored + " }\n"
		r.Apply(config, sdktest.Create, nil)
		thing.Drift("rule", []Object{{"n": 1}, {"n": 1, "flag": false}})
		r.Plan(config, sdktest.None, nil)
		if ignored != "all" {
			r.Settle(config+`other = "x"`, sdktest.Update, nil)
		}
		r.Destroy()
	})
}

func TestTwinsFromTheAPIAreMendedByAnUpdate(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"rule": Optional(schema.TypeSet, FlagAndNumber())}, Nullable("rule.flag")).Start(r)
		r.Apply(`rule { n = 1 }`, sdktest.Create, nil)
		thing.Drift("rule", []Object{{"n": 1}, {"n": 1, "flag": false}})
		r.Settle(`rule { n = 1 }`, sdktest.Update, sdktest.Want{"rule": []Object{{"n": 1}}})
		thing.Holds(r, sdktest.Want{"rule": []Object{{"n": 1}}})
	})
}

func TestAnEditedBlockDoesNotInheritWhatWasComputedForTheOld(t *testing.T) {
	body := Fields{"port": Optional(schema.TypeInt, Computed), "serial": Optional(schema.TypeString, Output), "flag": Optional(schema.TypeBool)}
	thing := NewThing(Fields{"rule": Optional(schema.TypeSet, BlocksOf(body))}, Nullable("rule.flag"))
	r := thing.ApplyAll(t, OurServer, `rule { port = 80 }`)
	thing.Drift("rule", []Object{{"port": 80, "serial": "a"}})
	Must(t, r.Plan(`rule { port = 81 }`).CheckPlan(sdktest.Update, sdktest.Want{"rule": []Object{{"port": 81, "serial": value.Unknown[string]()}}}))
	Must(t, r.Plan("rule {\nport = 80\nflag = false\n}").CheckPlan(sdktest.Update, sdktest.Want{"rule": []Object{{"port": 80, "serial": "a", "flag": false}}}))
}

func TestAnEditBesideAnUnknownThatTurnsOutAsStoredReplacesFromTheStart(t *testing.T) {
	body := Fields{"port": Optional(schema.TypeInt), "name": Optional(schema.TypeString), "zones": Optional(schema.TypeList, ForceNew, Of(schema.TypeString))}
	r := NewThing(Fields{"rule": Optional(schema.TypeSet, BlocksOf(body))}, Nullable("rule.zones")).ApplyAll(t, OurServer, "rule {\nname = \"a\"\nport = 80\n}")
	const edited = "rule {\nname = %q\nport = unknown(80)\nzones = []\n}"
	Must(t, r.Plan(fmt.Sprintf(edited, "b")).Check(sdktest.Update, nil))
	Must(t, r.Apply(fmt.Sprintf(edited, "a")).Check(sdktest.Replace, nil))
}
