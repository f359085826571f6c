package sdkdata

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/types"
)

func TestANativeMemberHasAFieldForEachPart(t *testing.T) {
	body := types.Block{Attributes: map[string]*types.Attribute{"id": {Type: cty.String, Computed: true}}}
	declared := fixture.Must(types.Compile(&types.Block{
		Attributes: map[string]*types.Attribute{"hops": {Type: cty.List(cty.Object(map[string]cty.Type{"port": cty.Number})), Optional: true}},
		BlockTypes: map[string]*types.NestedBlock{"one": {Nesting: types.NestingSingle, Block: body}, "many": {Nesting: types.NestingSet, Block: body}},
	}))
	for _, c := range []struct {
		name, below, path string
		trait             Trait
	}{{"hops", "0.port", "hops.port", Nullable}, {"one", "id", "one.id", Output}, {"many", "0.id", "many.id", Output}, {"many", "", "many", Blocks}} {
		if f := NewNative(fixture.Must(declared.Lookup(c.name))).Below(c.below, 0); !f.Is(c.trait) || f.Path() != c.path {
			t.Errorf("%s: got %+v", c.path, f)
		}
	}
}
