package rewritten

import (
	"os"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Nothing in this file is rewritten.

func left(d *schema.ResourceData) {
	use(d.Get("absent").(string))       // want `"absent" is not`
	use(d.Get("port").(string))         // want `assert int`
	use(d.HasChanges("name", "absent")) // want `"absent" is not`
	use(d.HasChange("nullable"))        // want `"nullable" is Nullable`
	use(d.Get("silenced").(string))     //tfvalue:ignore
	use(d.Get("name"). /* would be lost */ (string))
	use(d.Get("member.1234.host").(string), d.Get("tags.a").(string), d.Get("secret").(string))
	use(d.HasChange("secret"), d.HasChange("flagged"), d.HasChange("rule.#"), d.HasChanges())
	use(d.Get("rule").([]any), d.Get(os.Args[0]).(string))

	name, isString := d.Get("name").(string)
	use(name, isString)

	if v, ok := d.GetOk("enabled"); ok { // want `never sent`
		use(v.(bool))
	}
	if v, ok := d.GetOk("name"); ok {
		use(v.(string), ok)
	}
	if v, ok := d.GetOk("name"); ok {
		copied := v
		use(copied.(string))
	}
	if v, ok := d.GetOk("name"); ok {
		v = 1
		use(v)
	}
	if v, ok := d.GetOk("name"); ok {
		s, _ := v.(string)
		use(s)
	}
	if v, ok := d.GetOk("flagged"); ok {
		use(v.(string))
	}
	if _, ok := d.GetOk("rule"); ok {
		use()
	}
	if _, ok := d.GetOk("name"); ok == flag {
		use()
	}
	if string := 1; flag {
		if _, ok := d.GetOk("name"); ok {
			use(string)
		}
	}

	var getter interface{ Get(string) any } = d
	use(getter.Get("name").(string))
}

func suppress(_, _, _ string, d *schema.ResourceData) bool { return d.Get("name").(string) == "" }

// A test calls this with a schema that lacks the key.
func tested(d *schema.ResourceData) { use(d.HasChange("port")) }

func neverCalled(d *schema.ResourceData) { use(d.Get("name").(string)) }
