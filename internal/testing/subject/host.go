package subject

import (
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
)

// These are for a d that no protocol server has made.

// StateOf returns the state of an object that exists and has these keys.
func StateOf(flat map[string]string) *terraform.InstanceState {
	state := &terraform.InstanceState{ID: "id", Attributes: map[string]string{"id": "id"}}
	maps.Copy(state.Attributes, flat)
	return state
}

func ConfigOf(raw Object) *terraform.ResourceConfig { return terraform.NewResourceConfigRaw(raw) }

// Reconcile applies params as Crossplane does, and ends the test if that changes nothing.
func Reconcile(t *testing.T, m *crossplane.Managed, params crossplane.Parameters) {
	t.Helper()
	applied, err := m.Reconcile(t.Context(), params)
	Must(t, err)
	if !applied {
		t.Fatal("nothing was applied")
	}
}

// EmptyData returns a d with several kinds of attribute, of which only s is set.
func EmptyData(t *testing.T) *schema.ResourceData {
	rule := Fields{"port": Optional(schema.TypeInt), "zones": Optional(schema.TypeSet, Of(schema.TypeString))}
	return schema.TestResourceDataRaw(t, Fields{
		"n": Optional(schema.TypeInt), "f": Optional(schema.TypeFloat), "s": Optional(schema.TypeString), "tags": Optional(schema.TypeMap, Of(schema.TypeInt)),
		"rules": Optional(schema.TypeSet, BlocksOf(rule)), "one": Optional(schema.TypeList, Single, BlocksOf(rule)),
	}, Object{"s": "kept"})
}
