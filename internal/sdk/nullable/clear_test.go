package nullable_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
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

// start creates an object whose CustomizeDiff runs plan from then on.
func (c hiddenEdit) start(r *tofutest.Run, plan func(*schema.ResourceDiff) error) {
	NewThing(Fields{"x": c.schema}, Nullable(c.nullable)).Customize(func(d *schema.ResourceDiff) error {
		if d.Id() == "" {
			return nil
		}
		return plan(d)
	}).Start(r)
	r.Apply(c.from, sdktest.Create, nil)
}

func hiddenEdits(options ...Option) map[string]hiddenEdit {
	attribute := func(ty schema.ValueType, more ...Option) *schema.Schema {
		return Optional(ty, slices.Concat(options, more)...)
	}
	block := func(more ...Option) Option {
		return BlocksOf(Fields{"n": Optional(schema.TypeInt), "flag": attribute(schema.TypeBool, more...)})
	}
	const without, with = `x { n = 1 }`, "x {\nn = 1\nflag = %s(false)\n}"
	return map[string]hiddenEdit{
		"emptied string": {attribute(schema.TypeString, Computed), "x", "x", `x = "a"`, `x = %s("")`},
		"false":          {attribute(schema.TypeBool, Computed), "x", "x", ``, `x = %s(false)`},
		"empty list":     {attribute(schema.TypeList, Computed, Of(schema.TypeString)), "x", "x", ``, `x = %s([])`},
		"empty map":      {attribute(schema.TypeMap, Computed, Of(schema.TypeString)), "x", "x", ``, `x = %s({})`},
		"set block":      {Optional(schema.TypeSet, Computed, block()), "x.flag", "x", without, with},
		"list block":     {Optional(schema.TypeList, Computed, block()), "x.flag", "x", without, with},
		"nested":         {Optional(schema.TypeList, block(Computed)), "x.flag", "x.0.flag", without, with},
	}
}

func TestClearUndoesAnEditThatOnlyWeSee(t *testing.T) {
	EachCase(t, hiddenEdits(ForceNew), func(r *tofutest.Run, c hiddenEdit) {
		c.start(r, func(d *schema.ResourceDiff) error { return d.Clear(c.clearKey) })
		r.Plan(fmt.Sprintf(c.to, ""), sdktest.None, nil)
	})
}

func TestAClearedUnknownStaysClearedWhenItTurnsOutZero(t *testing.T) {
	EachCase(t, hiddenEdits(), func(r *tofutest.Run, c hiddenEdit) {
		c.start(r, func(d *schema.ResourceDiff) error { return d.Clear(c.clearKey) })
		r.Apply("other = \"o\"\n"+fmt.Sprintf(c.to, "unknown"), sdktest.Update, nil)
	})
}

func TestAnEditThatOnlyWeSeeIsAChangedKeyUntilItIsCleared(t *testing.T) {
	EachCase(t, hiddenEdits(), func(r *tofutest.Run, c hiddenEdit) {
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
	EachCase(t, hiddenEdits(), func(r *tofutest.Run, c hiddenEdit) {
		c.start(r, func(d *schema.ResourceDiff) error { return nil })
		r.Settle(fmt.Sprintf(c.to, ""), sdktest.Update, nil)
	})
}

func TestAnEditThatOnlyWeSeeLeavesDGetAsItIs(t *testing.T) {
	for name, c := range hiddenEdits() {
		got := make(map[string]string)
		for server, serve := range Servers {
			NewThing(Fields{"x": c.schema}, Nullable(c.nullable)).InLastPlan(t, serve, c.from, fmt.Sprintf(c.to, ""), func(d *schema.ResourceDiff) error {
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
		block := BlocksOf(Fields{"flag": Optional(schema.TypeBool, Computed), "tags": StringMap()})
		thing := NewThing(Fields{"x": Optional(schema.TypeList, block)}, Nullable("x.flag", "x.tags"))
		thing.Customize(func(d *schema.ResourceDiff) error { return d.Clear("x.0.flag") }).Start(r)
		r.Plan("x {\ntags = {}\nflag = true\n}", sdktest.Create, sdktest.Want{"x.0.flag": nil, "x.0.tags": Object{}})
	})
}
