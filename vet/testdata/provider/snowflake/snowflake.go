// Package snowflake is in the style of the snowflake and datadog providers.
package snowflake

import (
	"context"
	"log"
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/provider/snowflake/collections"
)

var (
	commonSchema   = map[string]*schema.Schema{"name": {Type: schema.TypeString}}
	databaseSchema = map[string]*schema.Schema{"transient": {Type: schema.TypeBool}}
	parameters     = make(map[string]*schema.Schema)
	registry       = map[string]*schema.Resource{}
)

func init() {
	for _, field := range []struct {
		name string
		kind schema.ValueType
	}{{"retention", schema.TypeInt}, {"collation", schema.TypeString}} {
		parameters[field.name] = &schema.Schema{Type: field.kind}
	}
	registry["snowflake_role"] = (&role{prefix: "role"}).resource()
}

func tracked(name string, f schema.CreateContextFunc) schema.CreateContextFunc {
	return func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		log.Print(name)
		return f(ctx, d, meta)
	}
}

func Database() *schema.Resource {
	return &schema.Resource{
		Schema:        collections.MergeMaps(commonSchema, databaseSchema, parameters),
		CreateContext: tracked("database", CreateDatabase),
	}
}

func CreateDatabase(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	_, _ = d.Get("name").(string), d.Get("retention").(int)
	_ = d.Get("collation").(int) // want `"collation" is a TypeString`
	_, _ = property[bool](d, "transient"), property[int](d, "retentoin")
	d.Get("comment") // want `"comment" is not`
	return nil
}

func property[T any](d *schema.ResourceData, key string) (out T) {
	if v, ok := d.GetOk(key); ok { // want `did you mean "retention"`
		out = v.(T)
	}
	return out
}

type role struct{ prefix string }

func (r *role) resource() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{r.prefix + "_name": {Type: schema.TypeString}}, Read: r.read}
}

func (r *role) read(d *schema.ResourceData, _ any) error {
	d.Get("role_name")
	logged{d}.Get("role_nmae") // want `did you mean "role_name"`
	return nil
}

type logged struct{ *schema.ResourceData }

type option func(*schema.Resource)

type definition[T any] struct {
	read func(*schema.ResourceData, T) error
}

func (def definition[T]) build(options ...option) *schema.Resource {
	r := &schema.Resource{
		Schema: maps.Clone(commonSchema),
		Read:   func(d *schema.ResourceData, meta any) error { return def.read(d, meta.(T)) },
	}
	for _, apply := range options {
		apply(r)
	}
	return r
}

func Monitor() *schema.Resource {
	withQuery := func(r *schema.Resource) { r.Schema["query"] = &schema.Schema{Type: schema.TypeString} }
	return definition[int]{read: func(d *schema.ResourceData, _ int) error {
		d.Get("query")
		return d.Set("queries", "") // want `"queries" is not`
	}}.build(withQuery)
}
