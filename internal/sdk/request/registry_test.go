package request

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func TestEachCallbackFindsItsOwnRequestOnlyWhileItRuns(t *testing.T) {
	resource := &schema.Resource{Schema: map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}}}
	earlier, later := new(Request), new(Request)
	earlierData, laterData := resource.TestResourceData(), resource.TestResourceData()
	defer earlier.Bind(Callback{Data: earlierData})()
	release := later.Bind(Callback{Data: laterData})
	if Of(earlierData) != earlier || Of(laterData) != later {
		t.Error("a callback has found another's request")
	}
	release()
	if Of(laterData) == later {
		t.Error("a request was found after its callback")
	}
}
