package nullable_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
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
