package input_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// forcing replaces the resource whenever path has changed.
func forcing(thing *Thing, path string) *Thing {
	return thing.Customize(func(d *schema.ResourceDiff) error {
		if tfvalue.Changed(d, path) {
			return sdkv2.ForceNew(d, path)
		}
		return nil
	})
}

func TestForceNewReplacesOverWhateverChangedSeesIfItIsAnEdit(t *testing.T) {
	type subject struct {
		fields       Fields
		extension    sdkv2.Extension
		path, config string
	}
	block := Optional(schema.TypeList, BlocksOf(Fields{"flag": Optional(schema.TypeBool)}))
	EachCase(t, map[string]subject{
		"Nullable":   {Fields{"flag": Optional(schema.TypeBool), "other": Optional(schema.TypeString)}, Nullable("flag"), "flag", "flag = %s\n"},
		"in a block": {Fields{"b": block, "other": Optional(schema.TypeString)}, Nullable("b.flag"), "b.0.flag", "b { flag = %s }\n"},
		"Native":     {Fields{"other": Optional(schema.TypeString)}, sdkv2.Extension{Native: NativeAttribute("flag", cty.Bool)}, "flag", "flag = %s\n"},
	}, func(r *tofutest.Run, c subject) {
		thing := forcing(NewThing(c.fields, c.extension), c.path).Start(r)
		config := func(flag string) string { return fmt.Sprintf(c.config, flag) }
		r.Settle(config("null"), sdktest.Create, nil)
		r.Settle(config("false"), sdktest.Replace, sdktest.Want{c.path: false})
		r.Settle(config("true"), sdktest.Replace, nil)
		r.Settle(config("false")+`other = "x"`, sdktest.Replace, nil)
		r.Import("id", nil)
		HasNoWarning(r, r.Plan(config("null")+`other = "x"`, sdktest.None, sdktest.Want{c.path: false}))
		r.Settle(config("null"), sdktest.Update, nil)
		thing.Holds(r, sdktest.Want{c.path: false})
	})
}

func TestForceNewOfAnElementStandsForItsCollection(t *testing.T) {
	for path, configs := range map[string][2]string{
		"tags.a.b": {`tags = { "a.b" = 1 }`, `tags = { "a.b" = 2 }`},
		"zones.0":  {`zones = ["a"]`, `zones = ["b"]`},
		"zones.#":  {`zones = ["a"]`, `zones = ["a", "b"]`},
	} {
		for _, serve := range Servers {
			thing := forcing(NewThing(Fields{"tags": StringMap(), "zones": Optional(schema.TypeList, Of(schema.TypeString))}, sdkv2.Extension{}), path)
			Must(t, thing.ApplyAll(t, serve, configs[0]).Plan(configs[1]).Check(sdktest.Replace, nil))
		}
	}
}

func TestForceNewNeedsAnAttributeThatHasChanged(t *testing.T) {
	thing := NewThing(Fields{"b": Optional(schema.TypeList, BlocksOf(Fields{"flag": Optional(schema.TypeBool)}))}, Nullable("b.flag"))
	thing.InLastPlan(t, OurServer, `b {}`, `b {}`, func(d *schema.ResourceDiff) error {
		for path, want := range map[string]string{
			"b.0.flag": "b.0.flag: ForceNew needs a change", "b.0.flga": `did you mean "flag"`, "c": "c: no such attribute", "b..flag": "malformed",
		} {
			Fails(t, sdkv2.ForceNew(d, path), want)
		}
		return nil
	})
}

func TestForceNewOfAFieldThatABlockLacksIsAnError(t *testing.T) {
	NewThing(Fields{"b": Optional(schema.TypeList, FlagAndNumber())}, sdkv2.Extension{}).InLastPlan(t, OurServer, "", `b { n = 1 }`, func(d *schema.ResourceDiff) error {
		return IsError(sdkv2.ForceNew(d, "b.0.flga"), value.ErrNoAttribute)
	})
}
