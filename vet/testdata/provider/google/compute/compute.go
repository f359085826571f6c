// Package compute is in the style of the google provider.
package compute

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/provider/google/tpg"
)

var located = map[string]*schema.Schema{
	"project": {Type: schema.TypeString},
	"zone":    {Type: schema.TypeString},
}

func ResourceDisk() *schema.Resource {
	return &schema.Resource{
		Read: readDisk,
		Schema: tpg.MergeSchemas(located, map[string]*schema.Schema{
			"labels": {Type: schema.TypeMap},
			"key": {Type: schema.TypeList, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"raw": {Type: schema.TypeString},
			}}},
		}),
	}
}

func readDisk(d *schema.ResourceData, _ any) error {
	_, _ = tpg.GetProject(d), tpg.GetZone(d)
	_, _, _ = tpg.GetField("", d), tpg.GetField("labels", d), tpg.GetField("lables", d)
	Describe(d)
	return d.Set("zones", "") // want `did you mean "zone"`
}

func DataSourceDisk() *schema.Resource {
	s := tpg.DataSourceSchema(ResourceDisk().Schema)
	tpg.Require(s, "zone")
	s["filter"] = &schema.Schema{Type: schema.TypeString}
	return &schema.Resource{Schema: s, Read: func(d *schema.ResourceData, meta any) error {
		_, _ = d.Get("filter").(string), d.Get("key.0.raw").(string)
		_ = d.Get("key.0.raw").(int) // want `"key.raw" is a TypeString`
		d.Get("key.0.row")           // want `did you mean "raw"`
		return readDisk(d, meta)
	}}
}

// Describe fails for each resource here, but works for one in another package.
func Describe(d *schema.ResourceData) { d.Set("description", "") }

// Template is not a resource until another package has added to it.
func Template() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{}, Read: func(d *schema.ResourceData, _ any) error {
		_ = d.Get("added").(string) // alone `"added" is not`
		return nil
	}}
}
