package input_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

func TestThePriorValueOwesNothingToTheConfiguration(t *testing.T) {
	for _, serve := range Servers {
		thing := NewThing(Fields{"flag": Optional(schema.TypeBool, Defaults(true))}, sdkv2.Extension{})
		thing.InLastUpdate(t, serve, `flag = false`, ``, func(d *schema.ResourceData) error {
			return GetChangeIs(d, "flag", value.Of(false), value.Of(true))
		})
	}
}

func TestAnElementBesideAnUnknownOneIsKnown(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		var watching atomic.Bool
		start(NewThing(Fields{"ips": Optional(schema.TypeList, Of(schema.TypeString)), "b": Optional(schema.TypeList, FlagAndNumber())}, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
			if !watching.Load() {
				return nil
			}
			return errors.Join(ReadsAs(d, "ips.0", value.Of("a")), ReadsAs(d, "ips.1", value.Unknown[string]()),
				ReadsAs(d, "b.0.n", value.Of(1)), ReadsAs(d, "b.1.n", value.Unknown[int]()))
		}))
		const partlyKnown = "ips = [\"a\", unknown(\"b\")]\nb { n = 1 }\nb { n = unknown(2) }"
		watching.Store(true)
		r.Plan(partlyKnown, sdktest.Create, nil)
		watching.Store(false)
		r.Apply("ips = [\"x\", \"y\"]\nb { n = 3 }", sdktest.Create, nil)
		watching.Store(true)
		r.Plan(partlyKnown, sdktest.Update, nil)
	})
}

// Terraform gives the Delete of a replacement the private data of the plan, in which the
// SDK keeps the text from before a StateFunc.
func TestDeleteOfAReplacementReadsTheObjectThatItDeletes(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		thing := NewThing(Fields{"name": Optional(schema.TypeString, ForceNew, Lowercased)}, sdkv2.Extension{})
		thing.DeleteContext = CRUD(func(d *schema.ResourceData) error {
			if got := d.Get("name"); got != "NEW" {
				return fmt.Errorf("the SDK no longer has the next object's name, but %q", got)
			}
			return ReadsAs(d, "name", value.Of("old"))
		})
		start(thing)
		r.Apply(`name = "old"`, sdktest.Create, nil)
		r.Apply(`name = "NEW"`, sdktest.Replace, nil)
	})
}

func TestANullEntryInStateIsNoEntry(t *testing.T) {
	native := &types.Block{Attributes: map[string]*types.Attribute{"flags": {Type: cty.Map(cty.Bool), Optional: true}}}
	old := NewThing(Fields{}, sdkv2.Extension{Native: native}).Instance()
	Must(t, old.Apply(`flags = { a = null, b = false }`).Err())

	thing := NewThing(Fields{"flags": Optional(schema.TypeMap, Of(schema.TypeBool))}, Nullable("other"))
	thing.ReadContext = CRUD(func(d *schema.ResourceData) error {
		return Has(sdkv2.Input(d), sdktest.Want{"flags": Object{"b": false}})
	})
	r := thing.Instance()
	r.Stored = old.Stored
	Must(t, r.Refresh().Err())
}

func TestAComputedMapOfBoolsIsReadWhilePlanningAnUpdate(t *testing.T) {
	thing := NewThing(Fields{"flags": Optional(schema.TypeMap, Computed, Of(schema.TypeBool))}, sdkv2.Extension{})
	thing.InLastPlan(t, PlainServer, `flags = { a = true, b = true }`, `flags = {}`, func(d *schema.ResourceDiff) error {
		_, err := sdkv2.Input(d).At("flags")
		return err
	})
}

func TestAnEntryWithAStateFuncAndADotIsRead(t *testing.T) {
	tags := Optional(schema.TypeMap)
	tags.Elem = &schema.Schema{Type: schema.TypeString, StateFunc: func(v any) string { return v.(string) }}
	thing := NewThing(Fields{"tags": tags}, sdkv2.Extension{}).CannotRead()
	thing.ApplyAll(t, OurServer, `tags = { "a.b" = "x" }`)
	thing.Holds(t, sdktest.Want{"tags": Object{"a.b": "x"}})
}

func TestInputHasWhatIgnoreChangesKeeps(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"secret": Optional(schema.TypeString), "flag": Optional(schema.TypeBool), "tags": Optional(schema.TypeMap)}, Nullable("flag")).Start(r)
		const ignore = "secret = \"placeholder\"\nlifecycle { ignore_changes = [secret, flag, tags[\"owner\"]] }\n"
		r.Apply(ignore+"flag = false\ntags = {a = 1}", sdktest.Create, nil)
		thing.Drift("secret", "rotated")
		thing.Drift("tags", Object{"a": "1", "owner": "ops"})
		r.Settle(ignore+"tags = {a = 2}", sdktest.Update, sdktest.Want{"secret": "rotated"})
		thing.Holds(r, sdktest.Want{"secret": "rotated", "flag": false, "tags": Object{"a": "2", "owner": "ops"}})
		r.Plan("other = \"x\"\nlifecycle { ignore_changes = all }", sdktest.None, nil)
	})
}

func TestAWriteOnlyValueIsAsConfiguredInEachBlock(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"b": Optional(schema.TypeList, BlocksOf(Fields{"user": Optional(schema.TypeString), "password": Optional(schema.TypeString, WriteOnly)}))}, sdkv2.Extension{}).Start(r)
		r.Settle("b { user = \"a\" }\nb { password = \"pw\" }", sdktest.Create, sdktest.Want{"b.1.password": nil})
		thing.Holds(r, sdktest.Want{"b.0.password": nil, "b.1.password": "pw"})
	})
}

func TestAWriteOnlyValueReachesTheAPIAndNotTheState(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"password": Optional(schema.TypeString, WriteOnly)}, sdkv2.Extension{}).Start(r)
		r.Settle(`password = "pw"`, sdktest.Create, sdktest.Want{"password": nil})
		thing.Holds(r, sdktest.Want{"password": "pw"})
	})
}

// sawUnknown has the thing plan `seen` as whether Input has an unknown at path.
func sawUnknown(f Fields, path string) *Thing {
	f["seen"] = Optional(schema.TypeBool, Output)
	return NewThing(f, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
		v, err := sdkv2.Input(d).At(path)
		return errors.Join(err, d.SetNew("seen", v.IsUnknown()))
	})
}

func TestAnUnknownCollectionIsNotEmpty(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		sawUnknown(Fields{"ids": Optional(schema.TypeSet, Of(schema.TypeString))}, "ids").Start(r)
		r.Plan(`ids = [unknown("a")]`, sdktest.Create, sdktest.Want{"seen": true})
		r.Apply(`ids = ["b"]`, sdktest.Create, sdktest.Want{"seen": false})
		r.Plan(`ids = ["b", unknown("a")]`, sdktest.Update, sdktest.Want{"seen": true})
		sawUnknown(Fields{"m": Optional(schema.TypeMap, Of(schema.TypeBool))}, "m").Start(r)
		r.Apply(`m = {a = true, b = true}`, sdktest.Create, sdktest.Want{"seen": false})
		r.Plan(`m = {a = unknown(true)}`, sdktest.Update, sdktest.Want{"seen": true})
	})
}

func TestAnUnknownStringIsNotEmpty(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		sawUnknown(Fields{"url": Optional(schema.TypeString)}, "url").Start(r)
		r.Plan(`url = unknown("u")`, sdktest.Create, sdktest.Want{"seen": true, "url": value.Unknown[string]()})
		r.Plan(`url = ""`, sdktest.Create, sdktest.Want{"seen": false})
		thing := NewThing(Fields{"b": Optional(schema.TypeSet, BlocksOf(Fields{"url": Optional(schema.TypeString), "flag": Optional(schema.TypeBool)}))}, Nullable("b.flag"))
		thing.Customize(func(d *schema.ResourceDiff) error {
			config, err := sdkv2.Config(d).At("b")
			return errors.Join(err, Has(sdkv2.Input(d), sdktest.Want{"b": config}))
		}).Start(r)
		r.Apply("b { url = unknown(\"u\") }\nb { url = unknown(\"v\") }", sdktest.Create, sdktest.Want{"b": []Object{{"url": "u"}, {"url": "v"}}})
	})
}

func TestComputedAttributeBlocksAreKeptIfOmittedAndClearedIfEmpty(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"b": Optional(schema.TypeList, Computed, AsAttr, BlocksOf(Fields{"n": Optional(schema.TypeInt)}))}, sdkv2.Extension{}).Start(r)
		r.Apply(`b { n = 1 }`, sdktest.Create, nil)
		r.Apply(`other = "x"`, sdktest.Update, sdktest.Want{"b.0.n": 1})
		thing.Holds(r, sdktest.Want{"b.0.n": 1})
		r.Settle(`b = []`, sdktest.Update, sdktest.Want{"b.#": 0})
		thing.Holds(r, sdktest.Want{"b.#": 0})
	})
}

// Input depends on two things that the SDK does not export.
func TestTheSDKsPlaceholderIsUnknownAndAWrapperOfDHasItsSchema(t *testing.T) {
	f := Fields{"s": Optional(schema.TypeString, func(s *schema.Schema) {
		s.DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
			if got := fixture.Must(value.Get[string](sdkv2.Input(d), "s")); d.Get("s") == "" || !got.IsUnknown() {
				t.Errorf("the placeholder for an unknown has changed: d.Get has %q, and Input %v", d.Get("s"), got)
			}
			return false
		}
	})}
	Must(t, NewThing(f, sdkv2.Extension{}).Instance().Plan(`s = unknown("x")`).Err())
	type wrapper struct{ sdkv2.Data }
	if !sdkv2.Input(&wrapper{schema.TestResourceDataRaw(t, Fields{"s": Optional(schema.TypeString)}, nil)}).Type().HasAttribute("s") {
		t.Error("the schema was not found")
	}
}

func TestADataSourceHasItsTimeoutsWithNoSetUpToo(t *testing.T) {
	var seen Sightings
	thing := WithTimeouts(NewThing(Fields{}, sdkv2.Extension{}))
	source := &schema.Resource{Schema: thing.Schema, Timeouts: &schema.ResourceTimeout{Read: thing.Timeouts.Read}}
	source.ReadContext = CRUD(func(d *schema.ResourceData) error {
		seen.Add(ReadsAs(d, "timeouts.read", value.Of("2m")))
		d.SetId("id")
		return nil
	})
	thing.Provider.DataSourcesMap = map[string]*schema.Resource{"test_thing": source}
	for _, serve := range Servers {
		Must(t, fixture.Must(sdktest.New(serve(thing), "")).ReadData("test_thing", "other = \"a\"\ntimeouts { read = \"2m\" }").Err())
		seen.Check(t)
	}
}

func TestCustomizeDiffSeesAChangeHeldBack(t *testing.T) {
	thing := NewThing(Fields{"flag": Optional(schema.TypeBool, ForceNew)}, Nullable("flag"))
	r := thing.Customize(func(d *schema.ResourceDiff) error {
		return errors.Join(ReadsAs(d, "flag", value.Of(false)), ChangeIs(d, false, "flag"))
	}).Instance()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "flag": false}`}
	Must(t, r.Plan(``).Check(sdktest.None, nil))
}

func TestWithNoRawValuesTheIDIsUnknownUntilItIsStored(t *testing.T) {
	for state, want := range map[*terraform.InstanceState]value.Optional[string]{nil: value.Unknown[string](), StateOf(nil): value.Of("id")} {
		var seen Sightings
		_, err := NewThing(Fields{}, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
			seen.Add(Equal("id", tfvalue.GetChange[string](d, "id").New, want))
			return nil
		}).Diff(t.Context(), state, ConfigOf(Object{"other": "a"}), nil)
		Must(t, err)
		seen.Check(t)
	}
}

func TestAWriteOnlyValueIsNullInARefresh(t *testing.T) {
	thing := NewThing(Fields{"password": Optional(schema.TypeString, WriteOnly)}, sdkv2.Extension{})
	thing.ReadContext = CRUD(func(d *schema.ResourceData) error { return ReadsAs(d, "password", value.Null[string]()) })
	Must(t, thing.ApplyAll(t, OurServer, `password = "p"`).Refresh().Err())
}

func TestAStoredElementIsNeverNull(t *testing.T) {
	thing := NewThing(Fields{"names": Optional(schema.TypeList, Of(schema.TypeString))}, sdkv2.Extension{})
	thing.ReadContext = CRUD(func(d *schema.ResourceData) error { return ReadsAs(d, "names.0", value.Of("")) })
	Must(t, thing.StoredAs(`{"id": "id", "names": [null, "a"]}`).Refresh().Err())
}

// The plan has what the configuration has, so there is nothing to build, and no need to decode both.
func TestAllocationsOfTheFirstReadOfBlocksThatNeedNoRule(t *testing.T) {
	fixture.SkipAllocs(t)
	body := Fields{"name": Optional(schema.TypeString), "port": Optional(schema.TypeInt)}
	thing := NewThing(Fields{"rule": Optional(schema.TypeList, BlocksOf(body))}, sdkv2.Extension{})
	var samples []uint64 // the runtime may allocate during any one
	for range 3 {
		thing.InCreate(t, OurServer, strings.Repeat("rule { port = 80 }\n", 200), func(d *schema.ResourceData) error {
			sdkv2.Plan(d)
			bytes, _ := AllocatedBy(func() { tfvalue.Get[int](d, "rule.0.port") })
			samples = append(samples, bytes)
			return nil
		})
	}
	if least := slices.Min(samples); least > 4096 {
		t.Errorf("%d bytes", least)
	}
}

func TestWithNoRawPlanAFieldThatABlockLeavesOutIsNull(t *testing.T) {
	body := Fields{"name": Optional(schema.TypeString), "port": Optional(schema.TypeInt)}
	d := schema.TestResourceDataRaw(t, Fields{"rule": Optional(schema.TypeList, BlocksOf(body))}, Object{"rule": []any{Object{"name": "a"}}})
	Must(t, Equal("port", tfvalue.Blocks(d, "rule")[0].Lookup[int]("port"), value.Null[int]()))
}
