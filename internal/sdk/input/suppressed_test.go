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

func TestASuppressedDiffIsNoChangeInCustomizeDiff(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		thing := NewThing(Fields{"size": Optional(schema.TypeString, IgnoresCase), "b": Optional(schema.TypeList, BlocksOf(Fields{"size": Optional(schema.TypeString, IgnoresCase)}))}, sdkv2.Extension{})
		start(thing.Customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" {
				return nil
			}
			change := tfvalue.GetChange[string](d, "size")
			if change.Changed() {
				return fmt.Errorf("GetChange has %v", change)
			}
			return errors.Join(ChangeIs(d, false, "size", "b", "b.0.size"), ReadsAs(d, "size", value.Of("small")), ReadsAs(d, "b.0.size", value.Of("small")))
		}))
		r.Apply("size = \"small\"\nb { size = \"small\" }", sdktest.Create, nil)
		const shouted = "size = \"SMALL\"\nb { size = \"SMALL\" }\n"
		r.Plan(shouted, sdktest.None, nil)
		r.Apply(shouted+`other = "x"`, sdktest.Update, nil)
		thing.Holds(r, sdktest.Want{"size": "small", "b.0.size": "small"})
	})
}

func TestSuppressedPartsOfACollectionAreAsStored(t *testing.T) {
	ignoresNew := func(s *schema.Schema) {
		s.DiffSuppressFunc = func(_, _, text string, _ *schema.ResourceData) bool { return text == "new" }
	}
	for _, serve := range Servers {
		thing := NewThing(Fields{
			"tags":  StringMap(IgnoresCase),
			"names": Optional(schema.TypeList, Of(schema.TypeString), IgnoresCase),
			"block": Optional(schema.TypeList, BlocksOf(Fields{"name": Optional(schema.TypeString, ignoresNew), "n": Optional(schema.TypeInt)})),
		}, sdkv2.Extension{})
		before := "tags = { a = \"x\", b = \"x\", gone = \"x\" }\nnames = [\"a\"]"
		after := "tags = { a = \"X\", b = \"y\", c = \"x\" }\nnames = [\"A\", \"b\", \"\"]\nblock {\nname = \"new\"\nn = 1\n}"
		thing.InLastPlan(t, serve, before, after, func(d *schema.ResourceDiff) error {
			return Has(sdkv2.Input(d), sdktest.Want{
				"tags": Object{"a": "x", "b": "y", "c": "x"}, "names": []string{"a", "b", ""}, "block.0": Object{"name": nil, "n": 1},
			})
		})
	}
}

func TestASuppressedFirstValueIsNull(t *testing.T) {
	name := Optional(schema.TypeString)
	name.DiffSuppressFunc = func(_, _, _ string, _ *schema.ResourceData) bool { return true }
	NewThing(Fields{"name": name}, sdkv2.Extension{}).InLastPlan(t, OurServer, "", `name = "a"`, func(d *schema.ResourceDiff) error {
		return ReadsAs(d, "name", value.Null[string]())
	})
}
