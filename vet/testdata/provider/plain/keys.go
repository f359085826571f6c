// Package plain is a provider in one package, with one case for each rule.
package plain

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

const keyName = "name"

func keysResource() *schema.Resource {
	r := &schema.Resource{
		Schema: map[string]*schema.Schema{
			keyName: {Type: schema.TypeString, DiffSuppressFunc: func(_, _, _ string, d *schema.ResourceData) bool {
				return d.HasChange("nmae") // want `"nmae" is not in the schema of plain_keys; did you mean "name"\?`
			}},
			"tags": {Type: schema.TypeMap},
			"rule": {Type: schema.TypeList, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"port": {Type: schema.TypeInt},
			}}},
			"member": {Type: schema.TypeSet, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"host": {Type: schema.TypeString},
			}}},
		},
		Create: createKeys,
		Exists: func(d *schema.ResourceData, _ any) (bool, error) {
			return d.HasChange("in_exists"), nil // want `"in_exists" is not`
		},
		Importer: &schema.ResourceImporter{
			StateContext: func(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
				return []*schema.ResourceData{d}, d.Set("in_importer", 1) // want `"in_importer" is not`
			},
		},
		CustomizeDiff: customdiff.All(
			customdiff.ForceNewIf("rules", func(_ context.Context, d *schema.ResourceDiff, _ any) bool { // want `customdiff.ForceNewIf: "rules" is not`
				return d.HasChange("in_condition") // want `"in_condition" is not`
			}),
			customdiff.Sequence(func(_ context.Context, d *schema.ResourceDiff, _ any) error {
				return d.SetNewComputed("in_sequence") // want `"in_sequence" is not`
			}),
		),
		StateUpgraders: []schema.StateUpgrader{{Type: keysResourceV0().CoreConfigSchema().ImpliedType()}},
	}
	r.Schema["late"] = &schema.Schema{Type: schema.TypeBool}
	r.Schema["gone"] = &schema.Schema{Type: schema.TypeBool}
	delete(r.Schema, "gone")
	return r
}

// An old version has the callbacks too, but is never served.
func keysResourceV0() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{}, Create: createKeys}
}

func createKeys(d *schema.ResourceData, _ any) error {
	_, _ = d.Get(keyName).(string), d.Get("late").(bool)
	_, _, _ = d.Get("rule.#").(int), d.Get("rule.0.port").(int), d.Get("rule.0").(map[string]any)
	_, _, _ = d.Get("tags.anything"), d.Get("member.1234.host").(string), d.Get("")
	d.HasChangesExcept("id", "timeouts")
	d.GetRawConfig().GetAttr("timeouts")
	_ = d.Identity().Get("not_an_attribute")

	d.GetRawConfig().GetAttr("tag")            // want `GetAttr: "tag" is not`
	_ = make([]int, 0, d.Get("rules.#").(int)) // want `"rules.#" is not`
	_ = []int{}[:d.Get("rules.#").(int)]       // want `"rules.#" is not`
	d.Get("gone")                              // want `"gone" is not .*; add it to the schema, or remove this use`
	d.Get("rule.0.prot")                       // want `"rule.0.prot" is not .*; did you mean "port"\?`
	d.Get("rule.port")                         // want `"rule" is a list; put an index after it`
	d.Get("name.first")                        // want `"name" is a TypeString, and has nothing inside it`
	d.Set("id", "x")                           // want `use d.Id and d.SetId`
	d.Set("rule.0.port", 1)                    // want `cannot be written by itself; write all of "rule"`
	d.HasChanges("name", "tag")                // want `"tag" is not`
	d.HasChangesExcept("tag")                  // want `"tag" is not`
	d.HasChanges([]string{"tag"}...)           // want `"tag" is not`

	d.Get("quiet") //tfvalue:ignore a trailing comment is for its own line only
	d.Get("loud")  // want `"loud" is not`
	//tfvalue:ignore one that stands alone is for the next line
	d.Get("quiet")

	for i := range d.Get("rule.#").(int) {
		d.Get(fmt.Sprintf("rule.%d.port", i))
		d.Get(fmt.Sprintf("rule.%d.sort", i)) // want `"rule.0.sort" is not`
	}
	for _, key := range []string{"name", "naem"} {
		d.Get(key) // want `"naem" is not`
	}
	for _, key := range []string{"name", "filtered_out"} {
		if strings.HasPrefix(key, "n") {
			d.Get(key)
		}
	}
	return resource.Retry(func() error {
		return d.Set("in_retry", 1) // want `"in_retry" is not`
	})
}
