package doctest

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func mergePatch(d *schema.ResourceData) ([]byte, error) {
	return json.Marshal(struct {
		Advertise value.Change[bool] `json:"advertise,omitzero"`
	}{tfvalue.GetChange[bool](d, "advertise")})
}

func TestMergePatch(t *testing.T) {
	var sent []byte
	p := providerWith(Provider().ResourcesMap["sdwan_edge"].Schema, func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		sent = fixture.Must(mergePatch(d))
		return updateAfter(ctx, d, meta)
	})
	edge := fixture.Must(sdktest.New(withNullable(p, "advertise"), "")).Resource("sdwan_edge")
	for _, step := range []struct{ body, want string }{
		{``, `{}`},
		{`advertise = false`, `{"advertise":false}`},
		{``, `{"advertise":null}`},
		{`name = "a"`, `{}`},
	} {
		if err := edge.Apply(step.body).Err(); err != nil || string(sent) != step.want {
			t.Errorf("%q sent %s, want %s; %v", step.body, sent, step.want, err)
		}
	}
}
