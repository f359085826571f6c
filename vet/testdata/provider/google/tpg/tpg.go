package tpg

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type TerraformResourceData interface {
	HasChange(string) bool
	GetOk(string) (interface{}, bool)
	Get(string) interface{}
}

func GetProject(d TerraformResourceData) string {
	if v, ok := d.GetOk("project"); ok {
		return v.(string)
	}
	return ""
}

func GetZone(d TerraformResourceData) string {
	return d.Get("zone").(string) // whole `"zone" is not in the schema of google_bucket`
}

func GetField(field string, d TerraformResourceData) interface{} {
	if field == "" {
		return nil
	}
	return d.Get(field) // whole `"lables" is not`
}

func MergeSchemas(a, b map[string]*schema.Schema) map[string]*schema.Schema {
	merged := make(map[string]*schema.Schema)
	for k, v := range a {
		merged[k] = v
	}
	for k, v := range b {
		merged[k] = v
	}
	return merged
}

func DataSourceSchema(rs map[string]*schema.Schema) map[string]*schema.Schema {
	ds := make(map[string]*schema.Schema, len(rs))
	for k, v := range rs {
		dv := &schema.Schema{Computed: true, Type: v.Type}
		switch v.Type {
		case schema.TypeSet, schema.TypeList:
			if elem, ok := v.Elem.(*schema.Resource); ok {
				dv.Elem = &schema.Resource{Schema: DataSourceSchema(elem.Schema)}
			} else {
				dv.Elem = v.Elem
			}
		default:
			dv.Elem = v.Elem
		}
		ds[k] = dv
	}
	return ds
}

func Require(s map[string]*schema.Schema, keys ...string) {
	for _, key := range keys {
		s[key].Computed = false
		s[key].Required = true
	}
}
