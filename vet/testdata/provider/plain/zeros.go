package plain

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

type request struct {
	Flag  *bool
	Count *int32
	Plain int
}

func pointer[T any](v T) *T { return &v }

func zerosResource() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"enabled": {Type: schema.TypeBool, Default: true},
			"shared":  {Type: schema.TypeBool},
			"retries": {Type: schema.TypeInt, Default: 3},
			"weight":  {Type: schema.TypeInt},
			"size":    {Type: schema.TypeInt, Default: 1, ValidateFunc: validation.IntAtLeast(1)},
		},
		Create: func(d *schema.ResourceData, _ any) error {
			var r request
			filled := &request{Plain: 3}
			if v, ok := d.GetOk("enabled"); ok { // want `"enabled" = false is never sent, though the default is not false`
				r.Flag = pointer(v.(bool))
			}
			if v, ok := d.GetOk("retries"); ok { // want `"retries" = 0 is never sent`
				filled.Plain = v.(int)
			}
			if v, ok := d.GetOk("retries"); ok {
				r.Plain = v.(int) // it is still zero, so nothing is lost
			}
			if v, ok := d.GetOk("shared"); ok { // want `a pointer could say it; use tfvalue.Lookup\[bool\]`
				shared := v.(bool)
				r.Flag = &shared
			}
			if _, ok := d.GetOk("weight"); ok { // want `a pointer could say it`
				r.Count = new(int32(d.Get("weight").(int)))
			}

			if v, ok := d.GetOk("weight"); ok {
				r.Plain = v.(int)
			}
			if v, ok := d.GetOk("size"); ok {
				r.Plain = v.(int)
			}
			if v, ok := d.GetOk("retries"); ok && v.(int) > 0 {
				r.Plain = v.(int)
			}
			if v, ok := d.GetOk("enabled"); ok {
				r.Flag = pointer(v.(bool))
			} else {
				r.Flag = pointer(false)
			}
			return nil
		},
	}
}
