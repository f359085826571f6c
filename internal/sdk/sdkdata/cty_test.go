package sdkdata

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/shape"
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

func TestOddElementsHaveTheSDKsType(t *testing.T) {
	blocks := &schema.Resource{Schema: map[string]*schema.Schema{"a": {Type: schema.TypeInt, Optional: true}}}
	holding := func(s *schema.Schema) *schema.Resource {
		return &schema.Resource{Schema: map[string]*schema.Schema{"a": s}}
	}
	for _, kind := range []schema.ValueType{schema.TypeList, schema.TypeSet, schema.TypeMap} {
		for name, elem := range map[string]any{
			"none": nil, "a ValueType": schema.TypeBool, "ints": &schema.Schema{Type: schema.TypeInt}, "blocks": blocks,
			"lists of blocks": &schema.Schema{Type: schema.TypeList, Elem: blocks}, "empty blocks": new(schema.Resource),
			"blocks of blocks":        holding(&schema.Schema{Type: schema.TypeSet, Computed: true, Elem: blocks}),
			"blocks of an odd map":    holding(&schema.Schema{Type: schema.TypeMap, Optional: true, Elem: blocks}),
			"blocks of a plain map":   holding(&schema.Schema{Type: schema.TypeMap, Optional: true}),
			"blocks of an odd scalar": holding(&schema.Schema{Type: schema.TypeList, Optional: true, Elem: schema.TypeBool}),
		} {
			declared := &schema.Schema{Type: kind, Optional: true, Elem: elem}
			r := &schema.Resource{Schema: map[string]*schema.Schema{"a": declared}}
			want := fixture.Must(ShapeOf(r))
			if got := shape.Of(fixture.Must(Declare(r)).ImpliedType()); !got.Equal(want) {
				t.Errorf("a %s of %s: Declare has %#v, want %#v", kind, name, got.Type(), want.Type())
			}
			if got := fixture.Must(NewAttribute("a", declared)).Shape; !got.Equal(want.Fields[0]) {
				t.Errorf("a %s of %s: NewAttribute has %#v, want %#v", kind, name, got.Type(), want.Fields[0].Type())
			}
		}
	}
}

func TestSchemasThatTheSDKRejects(t *testing.T) {
	if _, err := NewAttribute("a", &schema.Schema{Optional: true}); err == nil {
		t.Error("an attribute with no type was taken")
	}
	broken := &schema.Resource{Schema: map[string]*schema.Schema{"a": nil}}
	if _, err := NewAttribute("a", &schema.Schema{Type: schema.TypeList, Optional: true, Elem: broken}); err == nil {
		t.Error("a block with a nil attribute was taken")
	}
	if _, err := Declare(nil); err == nil {
		t.Error("a nil resource was taken")
	}
}
