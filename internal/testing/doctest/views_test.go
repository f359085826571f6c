package doctest

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

type edgePatch struct {
	Name *string
	Tags *[]string
}

func TestPatchClearsWhatWasRemoved(t *testing.T) {
	var sent edgePatch
	edge := edgeCalling(map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Optional: true},
		"tags": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}, func(d *schema.ResourceData) error {
		patch := edgePatch{
			Name: tfvalue.IfChanged[string](d, "name"),
			Tags: tfvalue.IfChanged[[]string](d, "tags"), // removed: a pointer to an empty slice
		}
		sent = patch
		return nil
	})
	r := fixture.Must(sdktest.New(serveEdge(edge, sdkv2.Extension{}), "")).Resource("sdwan_edge")
	err := errors.Join(
		r.Apply("name = \"a\"\ntags = [\"b\"]").Check(sdktest.Create, nil),
		r.Apply(`name = "a"`).Check(sdktest.Update, nil),
	)
	if err != nil {
		t.Fatal(err)
	}
	if sent.Name != nil {
		t.Errorf("the unchanged name was sent: %q", *sent.Name)
	}
	if sent.Tags == nil || *sent.Tags == nil || len(*sent.Tags) != 0 {
		t.Errorf("tags = %#v, want a pointer to an empty slice", sent.Tags)
	}
}
