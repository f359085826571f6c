package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/examples/sdwan/api"
)

// plainServer is the edge as it is written without tfvalue.
func plainServer(client *api.Client) (tfprotov5.ProviderServer, error) {
	read := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		edge, _, err := client.Edge(d.Id())
		if err != nil || edge.Advertise == nil {
			return diag.FromErr(err)
		}
		return diag.FromErr(d.Set("advertise", edge.Advertise))
	}
	put := func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		edge := api.Edge{Name: d.Get("name").(string), Profile: d.Get("profile").(string)}
		//lint:ignore SA1019 it is the nearest that the SDK comes to asking whether a bool is set
		if _, ok := d.GetOkExists("advertise"); ok {
			advertise := d.Get("advertise").(bool)
			edge.Advertise = &advertise
		}
		if err := client.PutEdge(edge); err != nil {
			return diag.FromErr(err)
		}
		d.SetId(edge.Name)
		return read(ctx, d, meta)
	}
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"sdwan_edge": {
		Schema: map[string]*schema.Schema{
			"name":      {Type: schema.TypeString, Required: true, ForceNew: true},
			"profile":   {Type: schema.TypeString, Required: true},
			"advertise": {Type: schema.TypeBool, Optional: true},
		},
		CreateContext: put, ReadContext: read, UpdateContext: put, DeleteContext: schema.NoopContext,
	}}}
	return p.GRPCProvider(), nil
}
