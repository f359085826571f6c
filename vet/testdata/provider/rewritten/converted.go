package rewritten

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

const keyPort = "port"

func converted(d *schema.ResourceData) {
	use(d.Get("name").(string), int32(d.Get(keyPort).(int)), (d.Get("ratio")).(float64)) // stays
	use(d.Get("rule.0.host").(string), d.Get("rule.#").(int), d.Get("flagged").(string))
	use(d.Get( /* stays too */ "public").(bool))
	use(d.HasChange("name"), d.HasChange("member"), d.HasChanges(
		"port", // and this
		"rule.0.host",
	))

	if v, ok := d.GetOk("name"); ok {
		use(v.(string), v)
	} else if v, ok := d.GetOk("port"); !ok || flag {
		use(func() int { return v.(int) })
	}
	if v, ok := d.GetOk("name"); ok && v.(string) != "" {
		use(v.(string))
	}
	if v, ok := d.GetOk("public"); ok && v.(bool) {
		use()
	}
	if v, ok := d.GetOk("name"); ok {
		v := v.(string)
		use(&v)
	}
	if v, ok := d.GetOk("name"); ok {
		for _, v := range []any{v.(string)} {
			use(v.(string))
		}
	}
	if _, ok := d.GetOk("ratio"); ok && flag {
		use()
	}
	if _, ok := d.GetOk("public"); !ok {
		use()
	}
}

func plan(_ context.Context, d *schema.ResourceDiff, _ any) error {
	use(d.Get("name").(string), d.HasChange("member"))
	planned(d)
	return nil
}

func shared(d *schema.ResourceData) {
	use(d.HasChange("name"), d.HasChange("port"))
}
