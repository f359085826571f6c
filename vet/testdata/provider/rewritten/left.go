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

	if v, ok := d.GetOk("enabled"); ok { // want `never sent`
		use(v.(bool))
	}
	if v, ok := d.GetOk("name"); ok {
		v = 1
		use(v)
	}
	if v, ok := d.GetOk("flagged"); ok {
		use(v.(string))
	}
	if string := 1; flag {
		if _, ok := d.GetOk("name"); ok {
			use(string)
		}
	}

	recomputed(d)
	testedHelper(d.Get("rule").([]any))
	helperOfOtherBuild(d.Get("rule").([]any))

	var getter interface{ Get(string) any } = d
	use(getter.Get("name").(string))
}

// In CustomizeDiff, d.Get has the configured value of a suppressed diff, and d.HasChange its false alarms.
func planned(d *schema.ResourceDiff) {
	use(d.Get("quiet").(string), d.HasChange("name"), len(d.Get("tags").(map[string]any)))
	d.SetNewComputed("serial")
}

// In the Delete of a replacement, d.Get has the text of the next object.
func deleted(d *schema.ResourceData, _ any) error {
	use(d.Get("hashed").(string))
	return nil
}

// To tfvalue, a value that is only yet to be computed has not changed.
func recomputed(d *schema.ResourceData) { use(d.HasChange("serial")) }

// A test calls this with a list of its own.
func testedHelper(rules []any) { use(rules[0].(map[string]any)["host"].(string)) }

// A file for another system calls this.
func helperOfOtherBuild(rules []any) { use(rules[0].(map[string]any)["host"].(string)) }

func suppress(_, _, _ string, d *schema.ResourceData) bool { return d.Get("name").(string) == "" }

// A test calls this with a schema that lacks the key.
func tested(d *schema.ResourceData) { use(d.HasChange("port")) }

func neverCalled(d *schema.ResourceData) { use(d.Get("name").(string)) }
