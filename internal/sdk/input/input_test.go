package input_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestAReadAfterClearHasThePriorValue(t *testing.T) {
	for _, serve := range Servers {
		thing := NewThing(Fields{"name": Optional(schema.TypeString, Computed, IgnoresCase)}, sdkv2.Extension{})
		thing.InLastPlan(t, serve, `name = "a"`, `name = "b"`, func(d *schema.ResourceDiff) error {
			return errors.Join(ReadsAs(d, "name", value.Of("b")), d.Clear("name"), ReadsAs(d, "name", value.Of("a")), ChangeIs(d, false, "name"))
		})
	}
}

func TestTheSDKsTwoPassesOfAReplacementEachSeeTheirOwnState(t *testing.T) {
	var seen Sightings
	thing := NewThing(Fields{"name": Optional(schema.TypeString, ForceNew), "serial": Optional(schema.TypeString, Output)}, sdkv2.Extension{})
	thing.InSuppressFunc(&seen, func(d *schema.ResourceData) error {
		if got, want := tfvalue.Get[string](d, "serial"), d.Get("serial"); got != want {
			return fmt.Errorf("got %q, want %q", got, want)
		}
		return nil
	})
	state := StateOf(map[string]string{"name": "a", "serial": "s", "other": "a"})
	_, err := thing.Diff(t.Context(), state, ConfigOf(Object{"name": "b", "other": "b"}), nil)
	Must(t, err)
	seen.Check(t)
}

func TestTheSDKsSetNewIsSeenWithNoSetUp(t *testing.T) {
	thing := NewThing(Fields{"name": Optional(schema.TypeString, Computed)}, sdkv2.Extension{})
	thing.InLastPlan(t, PlainServer, `name = "a"`, `name = "b"`, func(d *schema.ResourceDiff) error {
		return errors.Join(ReadsAs(d, "name", value.Of("b")), d.SetNew("name", "c"), ReadsAs(d, "name", value.Of("c")),
			sdkv2.SetNew(d, "name", "d"), ReadsAs(d, "name", value.Of("d")))
	})
}

func TestSetNewIsSeenByInputAndChanged(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		FlagThing(Computed).Customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" {
				return nil
			}
			return errors.Join(ChangeIs(d, false, "flag"), sdkv2.SetNew(d, "flag", nil), ReadsAs(d, "flag", value.Null[bool]()), ChangeIs(d, true, "flag"))
		}).Start(r)
		r.Apply(`flag = false`, sdktest.Create, nil)
		r.Plan(``, sdktest.Update, sdktest.Want{"flag": nil})
	})
}

func TestInputSeesEarlierWrites(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"arn": Optional(schema.TypeString, Output), "n": Optional(schema.TypeInt, Output), "flag": Optional(schema.TypeBool)}, sdkv2.Extension{})
		thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
			d.SetId("id")
			return errors.Join(Has(sdkv2.Input(d), sdktest.Want{"arn": nil, "n": nil, "flag": nil}), Has(sdkv2.State(d), sdktest.Want{"": nil}),
				d.Set("arn", "a"), d.Set("n", 0), d.Set("flag", false),
				Has(sdkv2.Input(d), sdktest.Want{"id": "id", "arn": "a", "n": 0, "flag": false}), Has(sdkv2.Plan(d), sdktest.Want{"arn": value.Unknown[string]()}))
		})
		thing.Start(r)
		r.Apply(``, sdktest.Create, sdktest.Want{"arn": "a"})
		r.Start(thing.Provider.GRPCProvider(), "", "test_thing")
		r.Apply(``, sdktest.Create, sdktest.Want{"arn": "a"})
	})
}

func TestWithNoDThereIsAnErrorAndNoAttribute(t *testing.T) {
	Must(t, IsError(MistakeOf(func() { tfvalue.Changed(nil, "a") }), value.ErrUnavailable))
	Must(t, IsError(sdkv2.SetAll(nil, struct{ A string }{}), value.ErrUnavailable))
	Must(t, IsError(sdkv2.ForceNew(nil, "a"), value.ErrUnavailable))
}

func TestAnEmptyPathNamesNoAttribute(t *testing.T) {
	FlagThing().InLastPlan(t, OurServer, "", ``, func(d *schema.ResourceDiff) error { return IsError(sdkv2.ForceNew(d, ""), value.ErrNoAttribute) })
}
