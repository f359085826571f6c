package plain

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func Provider() *schema.Provider {
	p := &schema.Provider{
		Schema: map[string]*schema.Schema{"token": {Type: schema.TypeString}},
		ResourcesMap: map[string]*schema.Resource{
			"plain_keys":      keysResource(),
			"plain_types":     typesResource(),
			"plain_zeros":     zerosResource(),
			"plain_recursive": recursiveResource(),
			"plain_loaded":    loadedResource(),
			"plain_extended":  extendedResource(),
			"plain_generated": generatedResource(),
			"plain_filled":    filledResource(),
			"plain_deferred":  deferredResource(),
			"plain_closed":    closedResource(),
			"plain_disk": sharedResource("disk", map[string]*schema.Schema{
				"size": {Type: schema.TypeInt},
				"zone": {Type: schema.TypeInt},
			}),
			"plain_link": sharedResource("link", map[string]*schema.Schema{"zone": {Type: schema.TypeString}}),
		},
	}
	p.ConfigureContextFunc = func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
		return d.Get("tokne"), nil // want `"tokne" is not in the schema of the provider block`
	}
	return p
}
