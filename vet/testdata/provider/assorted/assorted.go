// Package assorted has the ways of building a resource that no one provider is known for.
package assorted

import (
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/provider/assorted/helper"
)

func init() { helper.Register("assorted_registered", registered) }

func registered() *schema.Resource {
	return helper.AddOwner(&schema.Resource{
		Schema: map[string]*schema.Schema{},
		Read: func(d *schema.ResourceData, _ any) error {
			helper.Owner(d)
			return d.Set("owners", d.Get("owner").(string)) // want `"owners" is not`
		},
	})
}

// A struct holds d, as in the oci provider.
type crud struct {
	D    *schema.ResourceData
	name string
}

type reader interface{ setData() error }

func (c *crud) setData() error { return c.D.Set("in_struct", 1) } // want `"in_struct" is not`

func readThrough(r reader) error { return r.setData() }

func held() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{"a": {Type: schema.TypeInt}}, Read: func(d *schema.ResourceData, _ any) error {
		c := &crud{}
		c.D = d
		return readThrough(c)
	}}
}

// A table of fields drives both the schema and the reads.
type field struct {
	key  string
	kind schema.ValueType
}

var fields = []field{{"text", schema.TypeString}, {"number", schema.TypeInt}}

func tabled() *schema.Resource {
	s := make(map[string]*schema.Schema)
	for i := range fields {
		s[fields[i].key] = &schema.Schema{Type: fields[i].kind}
	}
	return &schema.Resource{Schema: s, Read: func(d *schema.ResourceData, _ any) error {
		for _, f := range fields {
			switch f.kind {
			case schema.TypeString:
				_ = d.Get(f.key).(string)
			case schema.TypeInt:
				_ = d.Get(f.key).(int)
			}
		}
		for key := range s {
			v := d.Get(key)
			if key == "text" {
				_ = v.(string)
			}
		}
		_ = d.Get("number").(int)
		return d.Set("numbr", 1) // want `did you mean "number"`
	}}
}

// One constructor serves two kinds, and the second is a copy with a changed type.
func kinded(isData bool) *schema.Resource {
	size := schema.Schema{Type: schema.TypeInt}
	text := size
	text.Type = schema.TypeString
	r := &schema.Resource{Schema: map[string]*schema.Schema{"size": &size, "text": &text}}
	read := func(d *schema.ResourceData, _ any) error {
		_, _ = d.Get("size").(int), d.Get("text").(string)
		_ = d.Get("size").(string) // want `assert int`
		if isData {
			_ = d.Get("filter").(string)
		}
		return nil
	}
	r.Read = read
	if isData {
		r.Schema["filter"] = &schema.Schema{Type: schema.TypeString}
	}
	return r
}

// The schema is built once, on first use.
var (
	once   sync.Once
	cached map[string]*schema.Schema
)

func lazy() *schema.Resource {
	once.Do(func() { cached = map[string]*schema.Schema{"lazy": {Type: schema.TypeBool}} })
	return &schema.Resource{Schema: cached, Read: func(d *schema.ResourceData, _ any) error {
		_ = d.Get("lazy").(bool)
		return d.Set("lazzy", true) // want `did you mean "lazy"`
	}}
}

// A callback reads another resource through a d of its own.
func nested() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{"outer": {Type: schema.TypeInt}}, Read: func(d *schema.ResourceData, _ any) error {
		use := d
		use.Get("outer")
		use = lazy().Data(nil)
		use.Get("lazy")
		func(d *schema.ResourceData) { d.Get("lazy") }(use)
		return nil
	}}
}

// A builder chains its methods.
type builder struct{ attributes map[string]*schema.Schema }

func (b builder) text(names ...string) builder {
	for _, name := range names {
		b.attributes[name] = &schema.Schema{Type: schema.TypeString}
	}
	return b
}

func built() *schema.Resource {
	b := builder{map[string]*schema.Schema{}}.text("first", "second").text("third")
	return &schema.Resource{Schema: b.attributes, Read: func(d *schema.ResourceData, _ any) error {
		updates := map[string]func(){
			"first": func() { d.Get("thrid") }, // want `did you mean "third"`
		}
		for key, update := range updates {
			if d.HasChange(key) {
				update()
			}
		}
		return nil
	}}
}

// A resource that is an element of another is not served by itself.
func embedding() *schema.Resource {
	inner := &schema.Resource{Schema: map[string]*schema.Schema{"inner": {Type: schema.TypeString,
		DiffSuppressFunc: func(_, _, _ string, d *schema.ResourceData) bool { return d.Get("outer").(bool) },
	}}}
	schema.HashResource(inner)
	return &schema.Resource{
		Schema: map[string]*schema.Schema{"outer": {Type: schema.TypeBool}, "block": {Type: schema.TypeSet, Elem: inner}},
		Read:   func(*schema.ResourceData, any) error { return nil },
	}
}

func Provider() *schema.Provider {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"assorted_held": held(), "assorted_tabled": tabled(), "assorted_lazy": lazy(), "assorted_nested": nested(),
		"assorted_kinded": kinded(false), "assorted_built": built(), "assorted_embedding": embedding(),
	}}
	p.DataSourcesMap = map[string]*schema.Resource{"assorted_kinded": kinded(true)}
	for name, build := range helper.Builders {
		p.ResourcesMap[name] = build()
	}
	return p
}
