// Package blocks reads and writes blocks as the SDK has them: in maps, slices and sets of any.
package blocks

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

type attributes = map[string]*schema.Schema

func Provider() *schema.Provider {
	return &schema.Provider{
		ResourcesMap: map[string]*schema.Resource{
			"blocks_wall": wall(), "blocks_idle": idle(), "blocks_marshalled": marshalled(), "blocks_raw": raw(), "blocks_named": named(),
		},
		DataSourcesMap: map[string]*schema.Resource{"blocks_list": list(), "blocks_output": output()},
	}
}

func wall() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{
			"zones": {Type: schema.TypeList, Elem: &schema.Schema{Type: schema.TypeString}},
			"ports": {Type: schema.TypeSet, Elem: &schema.Schema{Type: schema.TypeInt}},
			"tags":  {Type: schema.TypeMap},
			"rule": {Type: schema.TypeList, Elem: &schema.Resource{Schema: attributes{
				"port":   {Type: schema.TypeInt},
				"weight": {Type: schema.TypeInt},
				"peer":   {Type: schema.TypeSet, Set: hashPeer, Elem: peer()},
			}}},
			"fallback": {Type: schema.TypeList, Elem: &schema.Resource{Schema: attributes{"port": {Type: schema.TypeInt}}}},
		},
		Create: expand,
		Update: edit,
		Read:   flatten,
	}
}

func peer() *schema.Resource {
	return &schema.Resource{Schema: attributes{"host": {Type: schema.TypeString}}}
}

// list copies each schema through a pointer, as data sources do.
func list() *schema.Resource {
	record := attributes{}
	for name, s := range peer().Schema {
		computed := new(schema.Schema)
		*computed = *s
		computed.Computed = true
		record[name] = computed
	}
	return &schema.Resource{
		Schema: attributes{"peers": {Type: schema.TypeList, Elem: &schema.Resource{Schema: record}}},
		Read: func(d *schema.ResourceData, _ any) error {
			return d.Set("peers", []any{map[string]any{"host": 1}}) // want `"peers.host" is a TypeString`
		},
	}
}

type attribute struct{ name string }

func (a attribute) Name() string { return a.name }

func named() *schema.Resource {
	size := attribute{"size"}
	return &schema.Resource{
		Schema: attributes{size.Name(): {Type: schema.TypeInt}},
		Read: func(d *schema.ResourceData, _ any) error {
			return d.Set("szie", 1) // want `did you mean "size"`
		},
	}
}
