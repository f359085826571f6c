package native_test

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
)

func declaring(name string, a types.Attribute, forceNew ...string) *Thing {
	return NewThing(Fields{}, sdkv2.Extension{Native: &types.Block{Attributes: Attributes{name: &a}}, ForceNew: forceNew})
}

var optionalFlag = types.Attribute{Type: cty.Bool, Optional: true}

func TestANameMustBeFreeAndValid(t *testing.T) {
	for name, about := range map[string]string{
		"other": "other: the SDK's schema has this name", "id": "id: the SDK's", "count": "count: this name is reserved", "Upper": "Upper: a name",
	} {
		declaring(name, optionalFlag).IsRefused(t, about)
	}
}

func TestWhatTheProtocolCannotCarryIsRefused(t *testing.T) {
	for about, a := range map[string]types.Attribute{
		"x: one of Required":                          {Type: cty.Bool},
		"x: a NestedType needs protocol 6":            {Optional: true, NestedType: &types.Object{Nesting: types.NestingList}},
		"x: a Native attribute cannot be write-only":  {Type: cty.String, Optional: true, WriteOnly: true},
		"x: the SDK's protocol cannot carry optional": {Type: cty.ObjectWithOptionalAttrs(map[string]cty.Type{"a": cty.Bool}, []string{"a"}), Optional: true},
	} {
		declaring("x", a).IsRefused(t, about)
	}
	asAttribute := func(c types.Attribute) *types.NestedBlock {
		return &types.NestedBlock{Nesting: types.NestingList, ConfigMode: types.ConfigModeAttr, Attributes: Attributes{"c": &c}}
	}
	for about, block := range map[string]*types.NestedBlock{
		"x: protocol 5 has no Computed or Sensitive blocks": {Nesting: types.NestingList, Sensitive: true},
		"x.c: protocol 5 cannot compute part":               asAttribute(types.Attribute{Type: cty.Bool, Computed: true}),
		"x: protocol 5 cannot hide part":                    asAttribute(types.Attribute{Type: cty.Bool, Optional: true, Sensitive: true}),
	} {
		NewThing(Fields{}, sdkv2.Extension{Native: &types.Block{BlockTypes: BlockTypes{"x": block}}}).IsRefused(t, about)
	}
}

func TestForceNewTakesOnlyWhatIsNativeAndConfiguredInAResource(t *testing.T) {
	declaring("x", optionalFlag, "other").IsRefused(t, "other: ForceNew takes top-level")
	declaring("x", types.Attribute{Type: cty.Bool, Computed: true}, "x").IsRefused(t, "x: ForceNew does not apply to a computed-only")

	thing := declaring("x", optionalFlag, "x")
	thing.Provider.DataSourcesMap = thing.Provider.ResourcesMap
	_, err := sdkv2.NewServer(thing.Provider, sdkv2.Options{DataSources: map[string]sdkv2.Extension{"test_thing": thing.Extension}})
	Fails(t, err, "x: ForceNew does not apply to a data source")
}

func TestAnAttributeThatCanChangeNeedsAnUpdate(t *testing.T) {
	thing := declaring("x", optionalFlag)
	thing.UpdateContext = nil
	thing.IsRefused(t, "x: it can be changed, but the resource has no Update")
}
