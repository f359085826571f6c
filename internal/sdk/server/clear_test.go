package server_test

import (
	"errors"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestClearingAllOfADiffKeepsANullableAsStored(t *testing.T) {
	thing := NewThing(Fields{"tags": StringMap(Computed)}, Nullable("tags"))
	step := thing.InLastPlan(t, OurServer, `tags = { a = "x", b = "" }`, `tags = {}`, func(d *schema.ResourceDiff) error { return d.Clear("tags") })
	Must(t, step.CheckPlan(sdktest.None, sdktest.Want{"tags": Object{"a": "x", "b": ""}}))
}

func TestClearingADiffAlsoUndoesWhatOnlyWeSee(t *testing.T) {
	thing := NewThing(Fields{"block": Optional(schema.TypeList, Computed, FlagAndNumber())}, Nullable("block.flag"))
	step := thing.InLastPlan(t, OurServer, `block { n = 1 }`, "block {\nn = 2\nflag = false\n}", func(d *schema.ResourceDiff) error { return d.Clear("block") })
	Must(t, step.CheckPlan(sdktest.None, sdktest.Want{"block.0.flag": nil}))
}

func TestDiffThatCustomizeDiffClearedStaysCleared(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var clearing atomic.Bool
		f := Fields{"flag": Optional(schema.TypeBool, Computed), "s": Optional(schema.TypeString, Computed), "l": Optional(schema.TypeList, Computed, Of(schema.TypeString)), "u": Optional(schema.TypeSet, Computed, FlagAndNumber())}
		NewThing(f, Nullable("flag", "s", "l", "u.flag")).Customize(func(d *schema.ResourceDiff) error {
			if !clearing.Load() {
				return nil
			}
			return errors.Join(d.Clear("flag"), d.Clear("s"), d.Clear("l"), d.Clear("u"))
		}).Start(r)
		prior := sdktest.Want{"flag": true, "s": "x", "l": []string{"x"}, "u": []Object{{"n": 1}}}
		r.Apply("flag = true\ns = \"x\"\nl = [\"x\"]\nu { n = 1 }", sdktest.Create, prior)
		const edited = "flag = false\ns = \"y\"\nl = []\nu { n = 2 }\n"
		clearing.Store(true)
		r.Plan(edited, sdktest.None, prior)
		clearing.Store(false)
		r.Settle(edited, sdktest.Update, sdktest.Want{"flag": false, "s": "y", "l": []string{}, "u": []Object{{"n": 2}}})
	})
}
