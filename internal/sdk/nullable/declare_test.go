package nullable_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestAnySetCanHoldANullableAttribute(t *testing.T) {
	byName := func(s *schema.Schema) {
		s.Set = func(block any) int { return schema.HashString(block.(Object)["name"]) }
	}
	for name, c := range map[string]struct {
		sibling *schema.Schema
		set     []Option
	}{
		"computed-only field": {sibling: Optional(schema.TypeString, Output)},
		"Computed field":      {sibling: Optional(schema.TypeInt, Computed)},
		"StateFunc":           {sibling: Optional(schema.TypeString, Lowercased)},
		"DiffSuppressFunc":    {sibling: Optional(schema.TypeString, IgnoresCase)},
		"custom hash":         {Optional(schema.TypeString), []Option{byName}},
	} {
		body := Fields{"name": Optional(schema.TypeString), "flag": Optional(schema.TypeBool), "sibling": c.sibling}
		thing := NewThing(Fields{"rule": Optional(schema.TypeSet, append(c.set, BlocksOf(body))...)}, Nullable("rule.flag"))
		r := thing.Instance()
		for i, flag := range []any{nil, false, true, nil, true, false, nil} {
			config := fmt.Sprintf("rule {\nname = \"a\"\nflag = %s\n}\nrule { name = \"b\" }", fixture.Must(json.Marshal(flag)))
			step := r.Apply(config)
			flags := map[string]any{}
			for block := range fixture.Must(thing.Held()["rule"].Elements()) {
				flags[fixture.Must(value.Get[string](block, "name")).OrZero()] = fixture.Must(convert.To[any](fixture.Must(block.At("flag"))))
			}
			err := errors.Join(step.Err(), Equal("the API", flags, Object{"a": flag, "b": nil}), r.Plan(config).Check(sdktest.None, nil))
			if err != nil {
				t.Errorf("%s, step %d: %v", name, i, err)
			}
		}
	}
}

func TestNoUpdateMeansReplace(t *testing.T) {
	thing := NewThing(Fields{"flag": Optional(schema.TypeBool, Computed), "other": Optional(schema.TypeString, ForceNew)}, Nullable("flag"))
	thing.UpdateContext = nil
	r := thing.Instance()
	Must(t, r.Apply(``).Check(sdktest.Create, sdktest.Want{"flag": nil}))
	stored := r.Stored
	Must(t, r.Apply(`flag = false`).Check(sdktest.Replace, sdktest.Want{"flag": false}))
	r.Stored, r.Stored.Private = stored, nil
	thing.Drift("flag", nil)
	step := r.Plan(`flag = false`)
	Must(t, step.Check(sdktest.None, nil))
	Warns(t, step, "flag")
}

// To the SDK an edited set block is a new one, so a ForceNew field in it makes every
// edit a replacement.
func TestARequiredForceNewSiblingMakesAnEditInASetReplace(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"u": Optional(schema.TypeSet, BlocksOf(Fields{"key": Optional(schema.TypeString, Required, ForceNew), "flag": Optional(schema.TypeBool)}))}, Nullable("u.flag"))
		const unset, zero = "u { key = \"k\" }\n", "u {\nkey = \"k\"\nflag = false\n}\n"
		r.Start(thing.PlainServer(), "", "test_thing")
		r.Apply(unset, sdktest.Create, nil)
		r.Plan(strings.Replace(zero, "false", "true", 1), sdktest.Replace, nil)
		thing.Drift("u", []Object{{"key": "k", "flag": false}})
		r.Upgrade(thing.Server())
		HasNoWarning(r, r.Plan(unset, sdktest.None, nil))

		thing.Start(r)
		r.Apply(unset, sdktest.Create, nil)
		r.Settle(zero, sdktest.Replace, sdktest.Want{"u": []Object{{"key": "k", "flag": false}}})
		r.Settle(unset, sdktest.Replace, sdktest.Want{"u": []Object{{"key": "k"}}})
	})
}

func TestOnlyAnAttributeThatMayBeUnsetCanBeNullable(t *testing.T) {
	f := Fields{
		"required": Optional(schema.TypeString, Required), "secret": Optional(schema.TypeString, WriteOnly),
		"default": Optional(schema.TypeBool, Defaults(true)), "rule": Optional(schema.TypeSet, FlagAndNumber()),
	}
	for path, about := range map[string]string{
		"rule.flga":   `rule.flga: cannot be Nullable: no such attribute "flga"; did you mean "flag"`,
		"rule.0.flag": "leave indexes out",
		"required.x":  "required.x: cannot be Nullable: no such",
		"required":    "required: cannot be Nullable",
		"secret":      "write-only",
		"default":     "has a default",
		"rule":        "blocks are never null",
		"id":          "id: cannot be Nullable: the SDK keeps",
	} {
		NewThing(f, Nullable(path)).IsRefused(t, about)
	}
}
