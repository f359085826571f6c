package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/examples/sdwan/api"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
)

// The edge is read and written as a whole struct.
func edgeResource() *schema.Resource {
	return &schema.Resource{
		Schema: withSettings(map[string]*schema.Schema{
			"profile": {Type: schema.TypeString, Required: true, Description: "The profile from which unset settings are inherited."},
			"route": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"prefix":    {Type: schema.TypeString, Required: true},
				"advertise": {Type: schema.TypeBool, Optional: true, Description: "Unset inherits from the edge."},
			}}},
		}),
		CustomizeDiff: checkRoutes,
		CreateContext: crud(putEdge),
		ReadContext:   crud(readEdge),
		UpdateContext: crud(putEdge),
		DeleteContext: crud(func(d *schema.ResourceData, client *api.Client) error { return client.DeleteEdge(d.Id()) }),
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

// checkRoutes refuses two routes to one prefix, of which the controller would follow either.
func checkRoutes(_ context.Context, d *schema.ResourceDiff, _ any) error {
	seen := make(map[string]bool)
	for _, route := range tfvalue.Blocks(d, "route") {
		prefix, isKnown := route.Lookup[string]("prefix").Get()
		if !isKnown {
			continue
		}
		if seen[prefix] {
			return route.Errorf("prefix", "there is another route to %s", prefix)
		}
		seen[prefix] = true
	}
	return nil
}

// edgeNative has what the SDK cannot declare.
var edgeNative = &types.Block{
	Attributes: map[string]*types.Attribute{
		"metadata": {Type: cty.DynamicPseudoType, Optional: true, Description: "Any value, stored as JSON."},
		"peers":    {Type: cty.Map(cty.Object(map[string]cty.Type{"address": cty.String, "asn": cty.Number})), Optional: true},
	},
	BlockTypes: map[string]*types.NestedBlock{
		"link": {Nesting: types.NestingMap, Block: types.Block{Attributes: map[string]*types.Attribute{
			"mbps":    {Type: cty.Number, Required: true},
			"metered": {Type: cty.Bool, Optional: true},
		}}},
	},
}

// edgeNames has the fields whose json tag is not the attribute's name.
var edgeNames = convert.Names{"routes": "route", "links": "link"}

func putEdge(d *schema.ResourceData, client *api.Client) error {
	edge, err := tfvalue.Decode[api.Edge](d, "", edgeNames)
	if err != nil {
		return err
	}
	if err := client.PutEdge(edge); err != nil {
		return err
	}
	d.SetId(edge.Name)
	return readEdge(d, client)
}

func readEdge(d *schema.ResourceData, client *api.Client) error {
	edge, _, err := client.Edge(d.Id())
	if err != nil {
		return forgetIfGone(d, err)
	}
	return sdkv2.SetAll(d, edge, edgeNames)
}
