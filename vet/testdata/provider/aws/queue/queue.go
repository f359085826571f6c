// Package queue is in the style of the aws provider.
package queue

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/provider/aws/names"
	"example.com/provider/aws/shared"
)

type service struct{}

func Service() shared.Service { return &service{} }

func (*service) Resources() []*shared.Registration {
	return []*shared.Registration{{TypeName: "aws_queue", Factory: resourceQueue}}
}

// @SDKResource("aws_queue")
func resourceQueue() *schema.Resource {
	return &schema.Resource{
		CreateWithoutTimeout: createQueue,
		SchemaFunc: func() map[string]*schema.Schema {
			limit := func() *schema.Schema { return &schema.Schema{Type: schema.TypeInt} }
			return map[string]*schema.Schema{
				names.AttrName: {Type: schema.TypeString},
				names.AttrTags: shared.TagsSchema(),
				"delay":        limit(),
			}
		},
	}
}

func createQueue(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	var diags diag.Diagnostics
	if err := d.Set(names.AttrName, "x"); err != nil {
		return shared.AppendErrorf(diags, "setting name: %s", err)
	}
	shared.TagsChanged(d)
	_ = d.Get(names.AttrTags).(map[string]any)
	_ = d.Get(names.AttrRegion).(string) // alone `"region" is not`
	_ = d.Get("delay").(string)          // want `"delay" is a TypeInt`
	d.Get(names.AttrName + "_prefix")    // want `"name_prefix" is not`
	return diags
}
