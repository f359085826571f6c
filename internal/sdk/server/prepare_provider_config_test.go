package server_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestAnUpdateThatOnlyNativeAttributesNeedIsNotSuperfluous(t *testing.T) {
	validate := func(e sdkv2.Extension) error {
		thing := NewThing(Fields{"other": Optional(schema.TypeString, ForceNew)}, e)
		empty := &tfprotov5.DynamicValue{MsgPack: []byte("\x80")}
		resp := fixture.Must(thing.Server().PrepareProviderConfig(t.Context(), &tfprotov5.PrepareProviderConfigRequest{Config: empty}))
		return sdktest.Step{Diagnostics: resp.Diagnostics}.Err()
	}
	Must(t, validate(sdkv2.Extension{Native: Anything}))
	Fails(t, validate(Nullable("other")), "Update is superfluous")
}
