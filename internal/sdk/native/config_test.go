package native_test

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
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
