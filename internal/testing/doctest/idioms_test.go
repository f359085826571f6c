package doctest

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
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

type User struct {
	ID       string   `json:"id"`
	Name     string   `json:"display_name"`
	Password string   `json:"password,omitempty"`
	Links    []string `json:"links"`
}

var userNames = convert.Names{"display_name": "name", "links": ""}

func expandUser(d *schema.ResourceData) (User, error) {
	return convert.To[User](sdkv2.Input(d), userNames)
}

func flattenUser(d *schema.ResourceData, user User) error {
	return sdkv2.SetAll(d, user, userNames, convert.Names{"password": ""}) // the API never returns it
}

func TestClientStructs(t *testing.T) {
	var sent User
	fields := map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}, "password": {Type: schema.TypeString, Optional: true}}
	p := providerWith(fields, func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		sent = fixture.Must(expandUser(d))
		return sdkv2.Diagnostics(flattenUser(d, User{ID: "7", Name: sent.Name, Links: []string{"self"}}))
	})
	step := fixture.Must(sdktest.New(p.GRPCProvider(), "")).Resource("sdwan_edge").Apply("name = \"a\"\npassword = \"b\"")
	if err := step.Check(sdktest.Create, sdktest.Want{"id": "7", "name": "a", "password": "b"}); err != nil || sent.Password != "b" {
		t.Error(sent, err)
	}
}
