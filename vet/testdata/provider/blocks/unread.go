package blocks

import (
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/tfvalue/tfvalue"
)

func tls() *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: attributes{
		"cert": {Type: schema.TypeString, Required: true},
		"key":  {Type: schema.TypeString, Optional: true}, // want `"tls.key" can be configured in blocks_idle, but no code reads it` `"decoded.key" can be`
	}}}
}

func idle() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{
			"name":     {Type: schema.TypeString, Required: true},
			"written":  {Type: schema.TypeString, Optional: true}, // want `"written" can be configured in blocks_idle, but no code reads it`
			"silenced": {Type: schema.TypeString, Optional: true}, //tfvalue:ignore
			"misspelt": {Type: schema.TypeString, Optional: true},
			"output":   {Type: schema.TypeString, Computed: true},
			"old":      {Type: schema.TypeString, Optional: true, Deprecated: "it does nothing"},
			"triggers": {Type: schema.TypeMap, Optional: true, ForceNew: true},
			"tls":      tls(),
			"decoded":  tls(),
		},
		Create: func(d *schema.ResourceData, _ any) error {
			d.Get("name")
			d.Get("mispelt") // want `did you mean "misspelt"`
			_ = d.Get("tls").([]any)[0].(map[string]any)["cert"]
			tfvalue.Decode[struct{ Cert string }](d, "decoded")
			return d.Set("written", "")
		},
	}
}

func marshalled() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{"tls": tls(), "copied": tls()},
		Create: func(d *schema.ResourceData, _ any) error {
			d.Get("tls.0.cert")
			json.Marshal(struct{ TLS any }{d.Get("tls")})
			d.Get("copied.0.cert")
			for range d.Get("copied").([]any)[0].(map[string]any) {
			}
			return nil
		},
	}
}

func raw() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{"tls": tls(), "password": {Type: schema.TypeString, Optional: true, WriteOnly: true}},
		Create: func(d *schema.ResourceData, path any) error {
			d.Get("tls.0.cert")
			d.GetRawConfigAt(path)
			return nil
		},
	}
}

// What a data source writes is an output, even if it is Optional.
func output() *schema.Resource {
	return &schema.Resource{
		Schema: attributes{
			"note":   {Type: schema.TypeString, Optional: true},
			"filter": {Type: schema.TypeString, Optional: true}, // want `"filter" can be configured in data.blocks_output`
		},
		Read: func(d *schema.ResourceData, _ any) error { return d.Set("note", "") },
	}
}
