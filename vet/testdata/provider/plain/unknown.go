package plain

import (
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Nothing in this file can be known, so nothing is reported.

type loader interface {
	Load() map[string]*schema.Schema
	Extend(*schema.Resource)
	Take() *schema.ResourceData
}

var plugin loader

func loadedResource() *schema.Resource {
	return &schema.Resource{Schema: plugin.Load(), Read: func(d *schema.ResourceData, _ any) error {
		return d.Set("loaded", 1)
	}}
}

func extendedResource() *schema.Resource {
	r := &schema.Resource{Schema: map[string]*schema.Schema{}, Read: func(d *schema.ResourceData, _ any) error {
		calledWithAnother(d)
		calledWithAnother(plugin.Take())
		return d.Set("added_by_the_plugin", 1)
	}}
	plugin.Extend(r)
	return r
}

func generatedResource() *schema.Resource {
	s := map[string]*schema.Schema{}
	for _, name := range strings.Fields(os.Getenv("NAMES")) {
		s[name] = &schema.Schema{Type: schema.TypeString}
	}
	return &schema.Resource{Schema: s, Read: func(d *schema.ResourceData, _ any) error {
		return d.Set("generated", "")
	}}
}

func filledResource() *schema.Resource {
	var s map[string]*schema.Schema
	fill := func(p *map[string]*schema.Schema) { *p = map[string]*schema.Schema{"filled": {}} }
	fill(&s)
	r := &schema.Resource{Schema: map[string]*schema.Schema{}, Read: func(d *schema.ResourceData, _ any) error {
		return d.Set("filled", "")
	}}
	for name, attribute := range s {
		r.Schema[name] = attribute
	}
	return r
}

func deferredResource() (r *schema.Resource) {
	defer func() { r.Schema["deferred"] = &schema.Schema{} }()
	return &schema.Resource{Schema: map[string]*schema.Schema{}, Read: func(d *schema.ResourceData, _ any) error {
		return d.Set("deferred", "")
	}}
}

func closedResource() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{}, Read: func(d *schema.ResourceData, _ any) error {
		calledWithAnother(d)
		return nil
	}}
}

func calledWithAnother(d *schema.ResourceData) { d.Set("of_the_other", 1) }

func neverCalled(d *schema.ResourceData) { d.Set("anything", 1) }
