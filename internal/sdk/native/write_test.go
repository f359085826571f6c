package native_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func TestAPlainZeroInATupleKeepsItsNull(t *testing.T) {
	pair := &types.Attribute{Type: cty.Tuple([]cty.Type{cty.List(cty.String)}), Optional: true}
	extra := &types.Attribute{Type: cty.DynamicPseudoType, Optional: true}
	thing := NewThing(Fields{}, sdkv2.Extension{Native: &types.Block{BlockTypes: map[string]*types.NestedBlock{
		"rule": {Nesting: types.NestingList, Block: types.Block{Attributes: map[string]*types.Attribute{"pair": pair, "extra": extra}}},
	}}})
	thing.ReadContext = CRUD(func(d *schema.ResourceData) error {
		return sdkv2.Set(d, "rule", []any{Object{"pair": []any{[]any{}}}})
	})
	r, config := thing.Instance(), `rule { pair = [null] }`
	Must(t, r.Apply(config).Err())
	Must(t, r.Plan(config).Check(sdktest.None, nil))
}

func TestAZeroOfANativeOutputIsStored(t *testing.T) {
	r := Answering(&types.Block{Attributes: Attributes{"it": {Type: cty.Bool, Computed: true}}}, false).Instance()
	r.Stored = sdktest.Stored{Attributes: `{"id": "id"}`}
	Must(t, r.Refresh().Check(sdktest.None, sdktest.Want{"it": false}))
}

func TestSetRefusesWhatIsNoNativeBlock(t *testing.T) {
	native := NativeBlocks("it", types.NestingList, Attributes{"extra": {Type: cty.DynamicPseudoType, Optional: true}})
	Fails(t, Answering(native, "a").Instance().Apply(``).Err(), "want blocks, have a string")
	Fails(t, Answering(native, []string{"a"}).Instance().Apply(``).Err(), "it.0: wrong type")
}

func TestInABlockAPlainZeroIsStoredOnlyForAnOutput(t *testing.T) {
	body := Attributes{"name": {Type: cty.String, Optional: true}, "flag": {Type: cty.Bool, Computed: true}}
	r := Answering(NativeBlocks("it", types.NestingList, body), []nameAndFlag{{}}).StoredAs(`{"id": "id", "it": [{}]}`)
	Must(t, r.Refresh().Check(sdktest.None, sdktest.Want{"it.0.name": nil, "it.0.flag": false}))
}
