package plain

import (
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type mode string

func typesResource() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":  {Type: schema.TypeString},
			"port":  {Type: schema.TypeInt},
			"ratio": {Type: schema.TypeFloat},
			"zones": {Type: schema.TypeSet, Elem: &schema.Schema{Type: schema.TypeString}},
			"cidrs": {Type: schema.TypeList, Elem: &schema.Schema{Type: schema.TypeString}},
			"tags":  {Type: schema.TypeMap},
		},
		Update: assertTypes,
		Read:   setTypes,
	}
}

func assertTypes(d *schema.ResourceData, _ any) error {
	_, _ = d.Get("zones").(*schema.Set), d.Get("cidrs").([]interface{})
	_ = d.Get("name").(fmt.Stringer)
	_ = d.Get("cidrs").([]string) // want `"cidrs" is a TypeList in plain_types, so the assertion to \[\]string panics; assert \[\]any`
	_ = d.Get("zones").([]any)    // want `assert \*schema.Set`
	_ = d.Get("name").(mode)      // want `assert string`
	_, _ = d.Get("port").(int64)  // want `never holds; assert int`
	if v, ok := d.GetOk("ratio"); ok {
		_ = v.(int) // want `assert float64`
	}
	before, after := d.GetChange("tags")
	_ = before.(map[string]any)
	_ = after.(map[string]string) // want `assert map\[string\]any`

	both := d.Get("port")
	_ = both.(int)
	_ = both.(string) // want `assert int`
	if _, ok := both.(int); ok {
		_ = both.(bool) // want `assert int`
	}

	either := d.Get("zones")
	if _, ok := either.([]any); !ok {
		_ = either.(*schema.Set)
	}
	sorted := d.Get("port")
	switch sorted.(type) {
	case string:
		_ = sorted.(string)
	}
	replaced := d.Get("port")
	replaced = "text"
	_ = replaced.(string)
	return nil
}

func setTypes(d *schema.ResourceData, meta any) error {
	d.Set("name", mode("x"))
	d.Set("name", new(string))
	d.Set("name", nil)
	d.Set("name", meta)
	d.Set("port", 1.0)
	d.Set("ratio", int64(1))
	d.Set("zones", []*string{})
	d.Set("zones", &schema.Set{})
	d.Set("tags", map[string]any{})
	d.Set("cidrs", []int{})

	d.Set("name", time.Now())             // want `"name" is a TypeString in plain_types, and cannot be set to a value of type time.Time; convert it to string`
	d.Set("port", "80")                   // want `convert it to int`
	d.Set("cidrs", &schema.Set{})         // want `convert it to \[\]string`
	d.Set("zones", []int{1})              // want `convert it to \[\]string`
	d.Set("tags", map[string]int{"a": 1}) // want `convert it to map\[string\]string`
	return nil
}
