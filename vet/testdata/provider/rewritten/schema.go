// Package rewritten is the input of the fix. Each .golden file is its output.
package rewritten

import (
	"os"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/tfvalue/tfvalue/sdkv2"
)

var flag = os.Getenv("FLAG") != ""

func thing() *schema.Resource {
	s := map[string]*schema.Schema{
		"name":     {Type: schema.TypeString},
		"port":     {Type: schema.TypeInt},
		"ratio":    {Type: schema.TypeFloat},
		"public":   {Type: schema.TypeBool},
		"enabled":  {Type: schema.TypeBool, Default: true},
		"nullable": {Type: schema.TypeBool, Optional: true},
		"secret":   {Type: schema.TypeString, WriteOnly: true},
		"tags":     {Type: schema.TypeMap},
		"rule":     {Type: schema.TypeList, Elem: block()},
		"member":   {Type: schema.TypeSet, Elem: block()},
		"hashed":   {Type: schema.TypeString, StateFunc: func(any) string { return "" }},
		"serial":   {Type: schema.TypeString, Computed: true},
		"quiet":    {Type: schema.TypeString, DiffSuppressFunc: suppress},
	}
	if flag {
		s["flagged"] = &schema.Schema{Type: schema.TypeString}
	}
	return &schema.Resource{Schema: s, CustomizeDiff: plan, Delete: deleted, Create: func(d *schema.ResourceData, _ any) error {
		converted(d)
		left(d)
		shared(d)
		tested(d)
		nameTaken(d)
		imported(d)
		noImports(d)
		generated(d)
		return sdkv2.Set(d, "nullable", true)
	}}
}

type data = *schema.ResourceData

func block() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{"host": {Type: schema.TypeString}}}
}

func other() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{"name": {Type: schema.TypeString}},
		Read: func(d *schema.ResourceData, _ any) error {
			shared(d)
			return nil
		},
	}
}

func serve() {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"thing": thing(), "other": other()}}
	sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{"thing": {Nullable: []string{"nullable"}}}})
}

func use(...any) {}
