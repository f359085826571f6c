package helper

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Register is how the packages of some providers add themselves.
func Register(name string, build func() *schema.Resource) { Builders[name] = build }

var Builders = map[string]func() *schema.Resource{}

func Owner(d *schema.ResourceData) string {
	if v, ok := d.GetOk("ownr"); ok { // whole `did you mean "owner"`
		return v.(string)
	}
	return ""
}

func AddOwner(r *schema.Resource) *schema.Resource {
	r.Schema["owner"] = &schema.Schema{Type: schema.TypeString}
	return r
}
