package plain

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func statement(depth int) *schema.Resource {
	s := map[string]*schema.Schema{"text": {Type: schema.TypeString}}
	if depth > 0 {
		for _, operator := range []string{"and", "or", "not"} {
			s[operator] = &schema.Schema{Type: schema.TypeList, Elem: statement(depth - 1)}
		}
	}
	return &schema.Resource{Schema: s}
}

func endless() *schema.Resource {
	return &schema.Resource{SchemaFunc: func() map[string]*schema.Schema {
		return map[string]*schema.Schema{
			"left":  {Type: schema.TypeList, Elem: endless()},
			"right": {Type: schema.TypeList, Elem: endless()},
			"third": {Type: schema.TypeList, Elem: endless()},
		}
	}}
}

func recursiveResource() *schema.Resource {
	cycle := &schema.Resource{Schema: map[string]*schema.Schema{"leaf": {Type: schema.TypeInt}}}
	cycle.Schema["child"] = &schema.Schema{Type: schema.TypeList, Elem: cycle}
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"cycle":     {Type: schema.TypeList, Elem: cycle},
			"statement": {Type: schema.TypeList, Elem: statement(3)},
			"endless":   {Type: schema.TypeList, Elem: endless()},
		},
		Read: readRecursive,
	}
}

func readRecursive(d *schema.ResourceData, meta any) error {
	d.Get("cycle.0.child.0.child.0.leaf")
	d.Get("cycle.0.child.0.child.0.loaf") // want `did you mean "leaf"`
	d.Get("statement.0.and.0.or.0.not.0.text")
	d.Get("statement.0.and.0.test") // want `did you mean "text"`
	d.Get("endless.0.left.0.right.0.left")
	d.Get("endless.0.lift") // want `did you mean "left"`
	if meta != nil {
		return recursiveResource().Read(d, meta)
	}
	return nil
}
