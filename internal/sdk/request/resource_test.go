package request_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
)

func TestANativeAttributeCannotAlsoBeNullable(t *testing.T) {
	NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("x", cty.Bool), Nullable: []string{"x"}}).IsRefused(t, "x: cannot be Nullable: it is Native")
}

func TestOnlyAResourceNeedsAnUpdateForItsNativeAttributes(t *testing.T) {
	noUpdate, e := &schema.Resource{Schema: Fields{}}, request.Extension{Native: NativeAttribute("x", cty.Bool)}
	_, err := request.NewResource(noUpdate, e, false)
	Fails(t, err, "has no Update")
	_, err = request.NewResource(noUpdate, e, true)
	Must(t, err)
}

func TestAValueThatIsNotMsgpackIsAnError(t *testing.T) {
	resource := fixture.Must(request.NewResource(FlagThing().Resource, request.Extension{}, false))
	for _, wire := range []*tfprotov5.DynamicValue{nil, {JSON: []byte(`{}`)}} {
		Fails(t, resource.Decode(wire).Err(), "did not come as msgpack")
	}
}
