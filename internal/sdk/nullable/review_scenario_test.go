package nullable_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestForceNewReplacesOnceStateIsExact(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		FlagThing(ForceNew).Start(r)
		r.Apply(`flag = false`, sdktest.Create, nil)
		r.Apply("flag = false\nother = \"x\"", sdktest.Update, nil)
		r.Settle(``, sdktest.Replace, sdktest.Want{"flag": nil})
	})
}

// The SDK drops a block that holds only zeros from a set that has others.
func TestOptingInBesideAnEmptySetBlockUpdates(t *testing.T) {
	type member struct {
		field         *schema.Schema
		zero, nonZero string
	}
	EachCase(t, map[string]member{
		"set":           {Optional(schema.TypeSet, Of(schema.TypeString)), "[]", `["a"]`},
		"ForceNew list": {Optional(schema.TypeList, Of(schema.TypeString), ForceNew), "[]", `["a"]`},
		"map":           {StringMap(), "{}", `{k = "a"}`},
	}, func(r *tofutest.Run, c member) {
		thing := NewThing(Fields{"group": Optional(schema.TypeSet, ForceNew, BlocksOf(Fields{"members": c.field}))}, Nullable("group.members"))
		config := fmt.Sprintf("group { members = %s }\ngroup { members = %s }\n", c.zero, c.nonZero)
		r.Start(thing.PlainServer(), "", "test_thing")
		r.Apply(config, sdktest.Create, nil)
		r.Plan(config+`other = "x"`, sdktest.Update, nil)
		r.Upgrade(thing.Server())
		r.Settle(config+`other = "x"`, sdktest.Update, nil)
		r.Settle(config+`other = "y"`, sdktest.Update, nil)
	})
}

func TestEditBesideAnotherSetBlockReplacesAndReorderingDoesNot(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		NewThing(Fields{"u": Optional(schema.TypeSet, FlagAndNumber(ForceNew))}, Nullable("u.flag")).Start(r)
		const block = "u {\nn = %d\nflag = %s\n}\n"
		r.Apply(fmt.Sprintf(block+block, 1, "false", 2, "null"), sdktest.Create, nil)
		r.Plan(fmt.Sprintf(block+block, 2, "null", 1, "false"), sdktest.None, nil)
		r.Settle(fmt.Sprintf(block+block, 1, "null", 2, "false"), sdktest.Replace, sdktest.Want{"u": []Object{{"n": 1}, {"n": 2, "flag": false}}})
	})
}

func TestAnEditInASetReplacesAlthoughItsOutlineStays(t *testing.T) {
	r := RuleSet().Instance()
	Must(t, r.Apply("rule {\nname = \"a\"\nflag = false\n}\nrule { name = \"b\" }").Err())
	step := r.Apply("rule {\nname = \"b\"\nflag = false\n}\nrule { name = \"c\" }")
	Must(t, step.Check(sdktest.Replace, nil))
	if len(step.Diagnostics) > 0 {
		t.Errorf("got %v", step.Diagnostics[0])
	}
}

func TestOptingInNeverReplaces(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		for _, c := range [][2]string{{``, `flag = false`}, {`flag = false`, ``}} {
			thing := FlagThing(ForceNew)
			r.Start(thing.Provider.GRPCProvider(), "", "test_thing")
			thing.ReadContext = schema.NoopContext
			thing.CreateContext = CRUD(thing.Send)
			r.Apply(c[0], sdktest.Create, nil)
			r.Upgrade(thing.Server())
			Must(r, Equal("warns", r.Plan(c[1], sdktest.None, nil).Diagnostics != nil, c[1] != ""))
			r.Settle(c[1]+"\nother = \"x\"", sdktest.Update, nil)
			r.Apply(`flag = true`, sdktest.Replace, nil)
		}
	})
}
