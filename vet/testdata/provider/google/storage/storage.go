package storage

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/provider/google/compute"
	"example.com/provider/google/tpg"
)

func ResourceBucket() *schema.Resource {
	return &schema.Resource{ // alone `tpg.go:\d+:\d+: Get: "zone" is not`
		Schema: map[string]*schema.Schema{"description": {Type: schema.TypeString}},
		Read: func(d *schema.ResourceData, _ any) error {
			_, _ = tpg.GetProject(d), tpg.GetZone(d)
			compute.Describe(d)
			return nil
		},
	}
}
