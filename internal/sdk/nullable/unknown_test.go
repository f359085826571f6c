package nullable_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// No record says that zones = [] is an edit, so the plan at apply holds it back if the block turns
// out to be the stored one. The first plan must allow for that, and for any other block.
func TestABlockWithAnUnknownMayTurnOutAsStoredButForAForceNewZero(t *testing.T) {
	for name, c := range map[string]struct {
		field          *schema.Schema
		stored, config string
	}{
		"a string":   {Optional(schema.TypeString), `"a"`, `unknown("a")`},
		"an entry":   {Optional(schema.TypeList, OfMaps), `[{"k": "a"}]`, `[{ k = "a", dropped = unknown(null) }]`},
		"an element": {Optional(schema.TypeList, Of(schema.TypeString)), `["a", "b"]`, `["a", unknown("b")]`},
	} {
		t.Run(name, func(t *testing.T) {
			body := Fields{"x": c.field, "zones": Optional(schema.TypeList, Of(schema.TypeString), ForceNew)}
			thing := NewThing(Fields{"rule": Optional(schema.TypeSet, BlocksOf(body))}, Nullable("rule.zones")).CannotRead()
			r := thing.StoredAs(`{"id": "id", "rule": [{"x": ` + c.stored + `}]}`)
			Must(t, r.Apply("other = \"o\"\nrule {\nzones = []\nx = "+c.config+"\n}").Check(sdktest.Update, nil))
			thing.Holds(t, sdktest.Want{"rule.#": 1})
		})
	}
}
