package plain

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func sharedResource(kind string, own map[string]*schema.Schema) *schema.Resource {
	return &schema.Resource{Schema: own, Read: func(d *schema.ResourceData, meta any) error {
		shared(d, kind, meta == nil)
		return nil
	}}
}

// shared serves plain_disk, which has a size, and plain_link, which has none.
func shared(d *schema.ResourceData, kind string, undecided bool) {
	d.Set("size", 1)
	_, _ = d.Get("size").(int)
	if _, ok := d.GetOk("size"); ok {
		_ = d.Get("size").(int)
	}
	if kind == "disk" {
		_ = d.Get("size").(int)
	}
	if undecided {
		_ = d.Get("size").(int)
	}
	disks, _ := d.Get("size").([]any) //tfvalue:ignore
	for range disks {
		_ = d.Get("size").(int)
	}
	d.Set("in_neither", 1)  // want `"in_neither" is not`
	_ = d.Get("size").(int) // want `"size" is not in the schema of plain_link`
	_ = d.Get("zone").(int) // want `"zone" is a TypeString in plain_link`

	if undecided {
		return
	}
	_ = d.Get("size").(int)
}
