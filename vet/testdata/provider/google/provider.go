package google

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/provider/google/compute"
	"example.com/provider/google/storage"
)

var generated = map[string]*schema.Resource{
	"google_disk":   compute.ResourceDisk(),
	"google_bucket": storage.ResourceBucket(),
}

func Provider() *schema.Provider {
	finished := compute.Template()
	finished.Schema["added"] = &schema.Schema{Type: schema.TypeString}
	resources := maps.Clone(generated)
	resources["google_finished"] = finished
	return &schema.Provider{
		ResourcesMap:   resources,
		DataSourcesMap: map[string]*schema.Resource{"google_disk": compute.DataSourceDisk()},
	}
}
