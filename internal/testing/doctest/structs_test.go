package doctest

import (
	"context"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

type Account struct {
	ID       int64         `json:"id"`
	Name     string        `json:"displayName"`
	Password string        `json:"password,omitempty"`
	Session  time.Duration `json:"session"`
	Links    []string      `json:"links"`
}

var asText = convert.Via(time.ParseDuration, func(d time.Duration) (string, error) { return d.String(), nil })

func expandAccount(d *schema.ResourceData) (Account, error) {
	return tfvalue.Decode[Account](d, "", asText)
}

func flattenAccount(d *schema.ResourceData, account Account) error {
	return sdkv2.SetAll(d, account, asText, convert.Names{"password": ""}) // the API never returns it
}

func TestAnAccountGoesThereAndBack(t *testing.T) {
	var sent Account
	text := &schema.Schema{Type: schema.TypeString, Optional: true}
	fields := map[string]*schema.Schema{"display_name": text, "password": text, "session": text}
	p := providerWith(fields, func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("") // as in a Create
		sent = fixture.Must(expandAccount(d))
		return sdkv2.Diagnostics(flattenAccount(d, Account{ID: 7, Name: sent.Name, Session: sent.Session, Links: []string{"self"}}))
	})
	step := fixture.Must(sdktest.New(p.GRPCProvider(), "")).Resource("sdwan_edge").Apply("display_name = \"a\"\npassword = \"b\"\nsession = \"60m\"")
	err := step.Check(sdktest.Create, sdktest.Want{"id": "7", "display_name": "a", "password": "b", "session": "60m"})
	if err != nil || sent.Password != "b" || sent.Session != time.Hour {
		t.Error(sent, err)
	}
}
