package native_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func TestNativeConfigurationIsValidated(t *testing.T) {
	needsName := Attributes{"name": {Type: cty.String, Required: true}}
	Fails(t, Answering(NativeBlocks("it", types.NestingList, needsName), nil).Instance().Validate(`it { name = null }`).Err(), "it.0.name: the attribute is required")
	Must(t, Answering(NativeBlocks("it", types.NestingSingle, needsName), nil).Instance().Validate(``).Err())

	limited := NativeBlocks("it", types.NestingList, nameAndFlagBody)
	limited.BlockTypes["it"].ConfigMode, limited.BlockTypes["it"].MaxItems = types.ConfigModeAttr, 1
	Fails(t, Answering(limited, nil).Instance().Validate("it {}\nit {}").Err(), "2 elements are outside")
}

func TestGeneratedConfigurationLacksWhatIsOnlyComputedOrDeprecated(t *testing.T) {
	thing := NewThing(Fields{}, sdkv2.Extension{Native: NativeBlocks("it", types.NestingList, Attributes{
		"name": {Type: cty.String, Optional: true}, "serial": {Type: cty.String, Computed: true}, "old": {Type: cty.String, Optional: true, Deprecated: true},
	})})
	state := thing.Wire(Object{"id": "id", "it": []Object{{"name": "a", "serial": "s", "old": "o"}}})
	resp := fixture.Must(thing.Server().GenerateResourceConfig(t.Context(), &tfprotov5.GenerateResourceConfigRequest{TypeName: "test_thing", State: state}))
	Must(t, Has(fixture.Must(thing.Codec().Decode(resp.Config.MsgPack)), sdktest.Want{"it.0.name": "a", "it.0.serial": nil, "it.0.old": nil}))
}
