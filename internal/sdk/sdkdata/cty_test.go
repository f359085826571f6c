package sdkdata

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

// Asking the SDK for a type restates the schema, which costs more than most reads.
func TestAllocationsToFindTheTypeOfAUsualAttribute(t *testing.T) {
	fixture.SkipAllocs(t)
	for _, declared := range []*schema.Schema{
		{Type: schema.TypeInt}, {Type: schema.TypeMap}, {Type: schema.TypeSet, Elem: &schema.Schema{Type: schema.TypeString}},
	} {
		if n := testing.AllocsPerRun(10, func() { fixture.Must(shapeOfAttribute(declared)) }); n > 3 {
			t.Errorf("%v allocations for a %s", n, declared.Type)
		}
	}
}
