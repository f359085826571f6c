package nullable_test

import (
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// No record says that zones = [] is an edit, so the plan at apply holds it back if the block turns
// out to be the stored one, and plans it in any other. Until then zones is unknown.
func TestAForceNewZeroIsUnknownInABlockThatMayTurnOutAsStored(t *testing.T) {
	for name, c := range map[string]struct {
		field          *schema.Schema
		stored, config string
		mayBeStored    bool
	}{
		"a string":     {Optional(schema.TypeString), `"a"`, `x = unknown("a")`, true},
		"an element":   {Optional(schema.TypeList, Of(schema.TypeString)), `["a", "b"]`, `x = ["a", unknown("b")]`, true},
		"a set block":  {Optional(schema.TypeSet, FlagAndNumber()), `[{"n": 1}]`, "x { n = 1 }\nx { n = unknown(1) }", true},
		"another list": {Optional(schema.TypeList, Of(schema.TypeString)), `["a", "b"]`, `x = ["c", unknown("b")]`, false},
	} {
		t.Run(name, func(t *testing.T) {
			body := Fields{"x": c.field, "zones": Optional(schema.TypeList, Of(schema.TypeString), ForceNew)}
			thing := NewThing(Fields{"rule": Optional(schema.TypeSet, BlocksOf(body))}, Nullable("rule.zones")).CannotRead()
			r := thing.StoredAs(`{"id": "id", "rule": [{"x": ` + c.stored + `}]}`)
			step := r.Apply("other = \"o\"\nrule {\nzones = []\n" + c.config + "\n}")
			Must(t, step.Check(sdktest.Update, sdktest.Want{"rule.#": 1}))
			block := slices.Collect(fixture.Must(fixture.Must(step.Planned.At("rule")).Elements()))[0]
			Must(t, Equal("zones is unknown", fixture.Must(block.At("zones")).IsUnknown(), c.mayBeStored))
		})
	}
}
