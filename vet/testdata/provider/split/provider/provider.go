// Package provider gets its Extension from another package.
package provider

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/sdkv2"
)

func New() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"split_edge": {
		Schema: map[string]*schema.Schema{"advertise": {Type: schema.TypeBool, Optional: true}},
		Update: func(d *schema.ResourceData, _ any) error {
			if d.HasChange("advertise") { // whole `"advertise" is Nullable in split_edge`
				sdkv2.Set(d, "advertise", tfvalue.Lookup[bool](d, "advertise").Ptr())
			}
			tfvalue.Get[string](d, "absent") // whole `"absent" is not`
			return sdkv2.Set(d, "metadata", 1)
		},
	}}}
}
