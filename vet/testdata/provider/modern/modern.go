// Package modern has the syntax of recent releases of Go, and what go fix writes.
package modern

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/tfvalue/tfvalue"
)

type (
	described struct {
		schema.Resource
		note string
	}
	versioned struct{ described }
)

func promoted() *schema.Resource {
	v := versioned{
		note:   "it has more keys than its own struct has fields",
		Schema: map[string]*schema.Schema{"name": {Type: schema.TypeString}},
		Read: func(d *schema.ResourceData, _ any) error {
			d.Set("name", "")
			return d.Set("nmae", "") // want `"nmae" is not in the schema of modern_promoted`
		},
	}
	return &v.Resource
}

func allocated() *schema.Resource {
	return new(schema.Resource{
		Schema: map[string]*schema.Schema{"port": new(schema.Schema{Type: schema.TypeInt})},
		Read: func(d *schema.ResourceData, _ any) error {
			write(d, key("prot"))
			assert[int](d, "port")
			assert[string](d, "port")
			reader[bool]{d}.get[[]float64]("port")
			return d.Set("port", "80") // want `"port" is a TypeInt in modern_allocated`
		},
	})
}

type key string

func write[K ~string](d *schema.ResourceData, k K) {
	d.Set(string(k), 1) // want `"prot" is not`
}

func assert[T any](d *schema.ResourceData, key string) T {
	return func() T { return d.Get(key).(T) }() // want `"port" is a TypeInt in modern_allocated, so the assertion to string panics`
}

type reader[T any] struct{ d *schema.ResourceData }

func (r reader[T]) get[U any](key string) {
	tfvalue.Get[[]T](r.d, key) // want `cannot be read as \[\]bool`
	tfvalue.Get[U](r.d, key)   // want `cannot be read as \[\]float64`
}

func iterated() *schema.Resource {
	s := maps.Collect(maps.All(map[string]*schema.Schema{"first": {Type: schema.TypeInt}}))
	maps.Insert(s, maps.All(map[string]*schema.Schema{"second": {Type: schema.TypeInt}}))
	for _, name := range slices.Backward([]string{"third"}) {
		s[name] = &schema.Schema{Type: schema.TypeInt}
	}
	return &schema.Resource{Schema: s, Read: func(d *schema.ResourceData, _ any) error {
		for i := range 3 {
			d.Set("first", i)
			d.Set("second", i)
			d.Set("third", i)
			d.Set("fourth", i) // want `"fourth" is not`
		}
		return nil
	}}
}

func Provider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"modern_promoted":  promoted(),
		"modern_allocated": allocated(),
		"modern_iterated":  iterated(),
	}}
}
