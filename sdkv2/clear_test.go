package sdkv2_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// A hiddenEdit is an edit of x for which the SDK has no diff to clear. In to, %s stands
// before a value, so that a test can make that unknown.
type hiddenEdit struct {
	schema             *schema.Schema
	nullable, clearKey string
	from, to           string
}

func hiddenEdits(options ...option) map[string]hiddenEdit {
	attribute := func(ty schema.ValueType, more ...option) *schema.Schema {
		return optional(ty, slices.Concat(options, more)...)
	}
	block := func(more ...option) option {
		return blocksOf(fields{"n": optional(schema.TypeInt), "flag": attribute(schema.TypeBool, more...)})
	}
	const without, with = `x { n = 1 }`, "x {\nn = 1\nflag = %s(false)\n}"
	return map[string]hiddenEdit{
		"emptied string": {attribute(schema.TypeString, computed), "x", "x", `x = "a"`, `x = %s("")`},
		"false":          {attribute(schema.TypeBool, computed), "x", "x", ``, `x = %s(false)`},
		"empty list":     {attribute(schema.TypeList, computed, of(schema.TypeString)), "x", "x", ``, `x = %s([])`},
		"empty map":      {attribute(schema.TypeMap, computed, of(schema.TypeString)), "x", "x", ``, `x = %s({})`},
		"set block":      {optional(schema.TypeSet, computed, block()), "x.flag", "x", without, with},
		"list block":     {optional(schema.TypeList, computed, block()), "x.flag", "x", without, with},
		"nested":         {optional(schema.TypeList, block(computed)), "x.flag", "x.0.flag", without, with},
	}
}

// start creates an object whose CustomizeDiff runs plan from then on.
func (c hiddenEdit) start(r *tofutest.Run, plan func(*schema.ResourceDiff) error) {
	newThing(fields{"x": c.schema}, nullable(c.nullable)).customize(func(d *schema.ResourceDiff) error {
		if d.Id() == "" {
			return nil
		}
		return plan(d)
	}).start(r)
	r.Apply(c.from, sdktest.Create, nil)
}

func TestClearUndoesAnEditThatOnlyWeSee(t *testing.T) {
	eachCase(t, hiddenEdits(forceNew), func(r *tofutest.Run, c hiddenEdit) {
		c.start(r, func(d *schema.ResourceDiff) error { return d.Clear(c.clearKey) })
		r.Plan(fmt.Sprintf(c.to, ""), sdktest.None, nil)
	})
}

func TestAClearedUnknownStaysClearedWhenItTurnsOutZero(t *testing.T) {
	eachCase(t, hiddenEdits(), func(r *tofutest.Run, c hiddenEdit) {
		c.start(r, func(d *schema.ResourceDiff) error { return d.Clear(c.clearKey) })
		r.Apply("other = \"o\"\n"+fmt.Sprintf(c.to, "unknown"), sdktest.Update, nil)
	})
}

func TestAnEditThatOnlyWeSeeIsAChangedKeyUntilItIsCleared(t *testing.T) {
	eachCase(t, hiddenEdits(), func(r *tofutest.Run, c hiddenEdit) {
		c.start(r, func(d *schema.ResourceDiff) error {
			before := tfvalue.Changed(d, "x") && len(d.GetChangedKeysPrefix("x")) == 1
			if err := d.Clear(c.clearKey); err != nil {
				return err
			}
			if after := tfvalue.Changed(d, "x"); !before || after {
				return fmt.Errorf("changed before Clear: %v; after: %v", before, after)
			}
			return nil
		})
		r.Plan(fmt.Sprintf(c.to, ""), sdktest.None, nil)
	})
}

func TestAnEditThatOnlyWeSeeIsPlannedUnlessItIsCleared(t *testing.T) {
	eachCase(t, hiddenEdits(), func(r *tofutest.Run, c hiddenEdit) {
		c.start(r, func(d *schema.ResourceDiff) error { return nil })
		r.Settle(fmt.Sprintf(c.to, ""), sdktest.Update, nil)
	})
}

func TestAnEditThatOnlyWeSeeLeavesDGetAsItIs(t *testing.T) {
	for name, c := range hiddenEdits() {
		got := make(map[string]string)
		for server, serve := range servers {
			newThing(fields{"x": c.schema}, nullable(c.nullable)).inLastPlan(t, serve, c.from, fmt.Sprintf(c.to, ""), func(d *schema.ResourceDiff) error {
				x := d.Get("x")
				if set, ok := x.(*schema.Set); ok {
					x = set.List()
				}
				got[server] = fmt.Sprint(x, d.HasChange("x"))
				return nil
			})
		}
		if got["NewServer"] != got["plain"] {
			t.Errorf("%s: d has %v", name, got)
		}
	}
}

func TestClearInANewBlockLeavesUnset(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		block := blocksOf(fields{"flag": optional(schema.TypeBool, computed), "tags": stringMap()})
		thing := newThing(fields{"x": optional(schema.TypeList, block)}, nullable("x.flag", "x.tags"))
		thing.customize(func(d *schema.ResourceDiff) error { return d.Clear("x.0.flag") }).start(r)
		r.Plan("x {\ntags = {}\nflag = true\n}", sdktest.Create, sdktest.Want{"x.0.flag": nil, "x.0.tags": object{}})
	})
}
