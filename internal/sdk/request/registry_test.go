package request

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

func newData() *schema.ResourceData {
	return (&schema.Resource{Schema: map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}}}).TestResourceData()
}

func TestEachDFindsItsOwnRequestAlsoAfterItsCallback(t *testing.T) {
	requests := map[*schema.ResourceData]*Request{newData(): new(Request), newData(): new(Request)}
	check := func(when string) {
		for d, want := range requests {
			if _, got, _ := Of(d); got != want {
				t.Errorf("%s, a d has found another request", when)
			}
		}
	}
	defer check("after the callbacks")
	for d, r := range requests {
		defer r.Bind(d)()
	}
	check("in the callbacks")
}

func TestNoDIsReadUnderAnSDKThatLacksAPrivateField(t *testing.T) {
	sdkdata.ErrUnsupported = errors.New("unsupported")
	defer func() { sdkdata.ErrUnsupported = nil }()
	if _, r, err := Of(newData()); r != nil || err != sdkdata.ErrUnsupported {
		t.Errorf("got %v", err)
	}
}
