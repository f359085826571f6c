package input_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestBelowSetNewComputedAllIsUnknown(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		f := Fields{"ips": Optional(schema.TypeList, Computed, Of(schema.TypeString)), "tags": StringMap(Computed), "b": Optional(schema.TypeList, Computed, FlagAndNumber()), "zones": Optional(schema.TypeSet, Computed, Of(schema.TypeString))}
		start(NewThing(f, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" {
				return nil
			}
			return errors.Join(ReadsAs(d, "ips.0", value.Of("a")),
				d.SetNewComputed("ips"), d.SetNewComputed("tags"), d.SetNewComputed("b"), d.SetNewComputed("zones"),
				ReadsAs(d, "ips.0", value.Unknown[string]()), ReadsAs(d, "ips.#", value.Unknown[int]()), ReadsAs(d, "zones.#", value.Unknown[int]()),
				ReadsAs(d, "tags.k", value.Unknown[string]()), ReadsAs(d, `tags["k"]`, value.Unknown[string]()), ReadsAs(d, "b.0.n", value.Unknown[int]()))
		}))
		r.Apply("ips = [\"a\"]\ntags = {k = \"v\"}\nb { n = 1 }\nzones = [\"z\"]", sdktest.Create, nil)
		r.Plan(`other = "x"`, sdktest.Update, sdktest.Want{"ips": value.Unknown[[]string]()})
	})
}

func TestANullEntryDoesNotCostAMapTheKeyThatTheSDKLoses(t *testing.T) {
	NewThing(Fields{"tags": StringMap()}, Nullable("tags")).InLastUpdate(t, OurServer, ``, `other = "x"`, func(d *schema.ResourceData) error {
		return errors.Join(sdkv2.Set(d, "tags", Object{"#": "x", "k": nil}), Has(sdkv2.Input(d), sdktest.Want{"tags": Object{"#": "x"}}))
	})
}

func TestTheLastWriteWinsWhoseverSetMadeIt(t *testing.T) {
	thing := NewThing(Fields{"a": Optional(schema.TypeBool), "b": Optional(schema.TypeBool), "c": Optional(schema.TypeBool), "l": Optional(schema.TypeList, BlocksOf(Fields{"n": Optional(schema.TypeInt)}))}, Nullable("a", "b", "c"))
	wanted := sdktest.Want{"a": true, "b": nil, "c": nil, "l.0.n": nil}
	thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
		d.SetId("id")
		return errors.Join(sdkv2.Set(d, "a", nil), d.Set("a", true), d.Set("b", true), sdkv2.Set(d, "b", value.Null[bool]()),
			sdkv2.Set(d, "c", (*bool)(nil)), d.Set("c", false), sdkv2.Set(d, "l", []Object(nil)), Has(sdkv2.Input(d), wanted))
	})
	Must(t, thing.Instance().Apply("c = true\nl { n = 1 }").Check(sdktest.Create, wanted))
}

func TestInputAfterAWriteHasWhatWillBeStored(t *testing.T) {
	thing := FlagThing()
	thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
		d.SetId("id")
		return errors.Join(sdkv2.Set(d, "flag", false), ReadsAs(d, "flag", value.Null[bool]()),
			sdkv2.Set(d, "flag", value.Of(false)), ReadsAs(d, "flag", value.Of(false)),
			sdkv2.Set(d, "flag", true), ReadsAs(d, "flag", value.Of(true)),
			sdkv2.Set(d, "flag", nil), ReadsAs(d, "flag", value.Null[bool]()))
	})
	step := thing.Instance().Apply(``)
	Must(t, step.Check(sdktest.Create, sdktest.Want{"flag": nil}))
	HasNoWarning(t, step)
}

func TestANilPointerIsReadBackAsNullUntilTheNextWrite(t *testing.T) {
	d := schema.TestResourceDataRaw(t, FlagThing().Schema, Object{"flag": true})
	Must(t, errors.Join(sdkv2.Set(d, "flag", (*bool)(nil)), ReadsAs(d, "flag", value.Null[bool]())))
	Must(t, errors.Join(sdkv2.Set(d, "flag", false), ReadsAs(d, "flag", value.Of(false))))
}

func TestTheSDKsSetOfABlockLeavesUnsetFieldsUnset(t *testing.T) {
	for _, serve := range Servers {
		thing := NewThing(Fields{"block": Optional(schema.TypeList, FlagAndNumber())}, sdkv2.Extension{})
		thing.InLastUpdate(t, serve, `block { n = 1 }`, `block { n = 2 }`, func(d *schema.ResourceData) error {
			return errors.Join(d.Set("block", d.Get("block")), ReadsAs(d, "block.0.flag", value.Null[bool]()), ReadsAs(d, "block.0.n", value.Of(2)))
		})
	}
}

func TestAWrittenMapCountsNoNullAndFindsAKeyInAnyNormalForm(t *testing.T) {
	const composed, decomposed = "\u00e9", "e\u0301"
	d := schema.TestResourceDataRaw(t, Fields{"tags": StringMap()}, nil)
	Must(t, sdkv2.Set(d, "tags", map[string]*string{composed: new(string), "gone": nil}))
	Must(t, errors.Join(ReadsAs(d, "tags.%", value.Of(1)), ReadsAs(d, "tags."+decomposed, value.Of("")), ReadsAs(d, "tags.gone", value.Null[string]())))
	Must(t, Has(sdkv2.Input(d), sdktest.Want{"tags": Object{composed: ""}}))
}

func TestTheSDKsSetOfAZeroLeavesANullableNull(t *testing.T) {
	FlagThing().InLastUpdate(t, OurServer, ``, `other = "a"`, func(d *schema.ResourceData) error {
		return errors.Join(d.Set("flag", false), ReadsAs(d, "flag", value.Null[bool]()))
	})
}

func TestInABlockThatTheSDKsSetAddsAZeroIsAZero(t *testing.T) {
	NewThing(Fields{"b": Optional(schema.TypeList, FlagAndNumber())}, sdkv2.Extension{}).InCreate(t, OurServer, `b { n = 1 }`, func(d *schema.ResourceData) error {
		return errors.Join(d.Set("b", []Object{{"n": 1}, {"n": 2}}), ReadsAs(d, "b.0.flag", value.Null[bool]()), ReadsAs(d, "b.1.flag", value.Of(false)))
	})
}

func TestAllocationsToFindThatAWrittenMapLacksAKey(t *testing.T) {
	fixture.SkipAllocs(t)
	d, tags := EmptyData(t), make(map[string]int)
	for i := range 100 {
		tags[fmt.Sprint("key", i)] = i
	}
	Must(t, d.Set("tags", tags))
	if n := testing.AllocsPerRun(10, func() { tfvalue.Lookup[int](d, "tags.absent") }); n > 3 {
		t.Errorf("%v allocations, as if the whole map were read", n)
	}
}
