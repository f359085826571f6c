// Package provider is an SDKv2 provider for the SD-WAN controller, written with
// tfvalue.
package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/examples/sdwan/api"
	"github.com/tfvalue/tfvalue/sdkv2"
)

// NewServer returns the provider's protocol server, which talks to client.
func NewServer(client *api.Client) (tfprotov5.ProviderServer, error) {
	p := &schema.Provider{
		Schema: map[string]*schema.Schema{
			"file": {Type: schema.TypeString, Optional: true, Description: "The JSON file in which the controller keeps its objects."},
		},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			client.File = tfvalue.Lookup[string](d, "file").Or(client.File)
			return client, nil
		},
		ResourcesMap: map[string]*schema.Resource{"sdwan_profile": profileResource(), "sdwan_edge": edgeResource()},
	}
	return sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{
		"sdwan_profile": {Nullable: []string{"advertise", "mtu", "banner"}},
		"sdwan_edge":    {Nullable: []string{"advertise", "mtu", "banner", "route.advertise"}, Native: edgeNative},
	}})
}

// withSettings adds the attributes that profiles and edges share.
func withSettings(s map[string]*schema.Schema) map[string]*schema.Schema {
	s["name"] = &schema.Schema{Type: schema.TypeString, Required: true, ForceNew: true}
	s["advertise"] = &schema.Schema{Type: schema.TypeBool, Optional: true, Description: "Whether routes are advertised."}
	s["mtu"] = &schema.Schema{Type: schema.TypeInt, Optional: true, Description: "The MTU; 0 discovers it."}
	s["banner"] = &schema.Schema{Type: schema.TypeString, Optional: true, Description: `The login banner; "" shows none.`}
	return s
}

// crud lets a callback return an error, and have its client typed.
func crud(f func(*schema.ResourceData, *api.Client) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		return sdkv2.Diagnostics(f(d, meta.(*api.Client)))
	}
}

// forgetIfGone drops a resource that was deleted outside Terraform.
func forgetIfGone(d *schema.ResourceData, err error) error {
	if errors.Is(err, api.ErrNotFound) {
		d.SetId("")
		return nil
	}
	return err
}
