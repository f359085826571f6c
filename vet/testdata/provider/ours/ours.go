// Package ours is a provider that uses tfvalue.
package ours

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

func edge() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":      {Type: schema.TypeString, Required: true},
			"note":      {Type: schema.TypeString, Optional: true},
			"mtu":       {Type: schema.TypeInt, Optional: true},
			"ratio":     {Type: schema.TypeFloat, Optional: true},
			"advertise": {Type: schema.TypeBool, Optional: true},
			"forgotten": {Type: schema.TypeBool, Optional: true},
			"secret":    {Type: schema.TypeString, WriteOnly: true},
			"tags":      {Type: schema.TypeMap},
			"zones":     {Type: schema.TypeSet, Elem: &schema.Schema{Type: schema.TypeString}},
			"route": {Type: schema.TypeList, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"prefix": {Type: schema.TypeString},
			}}},
		},
		Create: frontDoor,
		Read:   structs,
		Update: changes,
		Delete: readers,
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			if d.HasChange("advertise") {
				return d.ForceNew("advertise")
			}
			return sdkv2.SetNew(d, "mtu", "large") // want `sdkv2.SetNew: "mtu" is a TypeInt`
		},
	}
}

type label string

func frontDoor(d *schema.ResourceData, _ any) error {
	tfvalue.Get[label](d, "name")
	tfvalue.Get[string](d, "id")
	tfvalue.Get[int64](d, "mtu")
	tfvalue.Get[int](d, "zones.#")
	tfvalue.Get[[]label](d, "zones")
	tfvalue.Get[map[string]string](d, "tags")
	tfvalue.Lookup[string](d, `tags["a.b"]`)
	tfvalue.Lookup[string](d, "route[0].prefix")
	tfvalue.Lookup[string](d, "metadata.anything")

	tfvalue.Get[string](d, "nmae")       // want `tfvalue.Get: "nmae" is not in the schema of ours_edge; did you mean "name"`
	tfvalue.Get[string](d, "absent")     // want `"absent" is not`
	tfvalue.Get[float64](d, "mtu")       // want `"mtu" is a TypeInt in ours_edge, and cannot be read as float64; use int`
	tfvalue.Get[int32](d, "mtu")         // want `cannot be read as int32`
	tfvalue.Lookup[int](d, "ratio")      // want `use float64`
	tfvalue.IfChanged[[]int](d, "zones") // want `use \[\]string`
	tfvalue.Get[[]string](d, "route")    // want `read it with convert.To or a Reader`
	tfvalue.Get[string](d, "zones.0")    // want `"zones" is a set, which has no indexes`
	tfvalue.Get[string](d, "tags.a.b")   // want `has nothing inside it`
	tfvalue.Get[string](d, "route..x")   // want `malformed`
	tfvalue.Changed(d, "name", "secret") // want `"secret" is write-only`
	d.Get("metadata")                    // want `it is Native, so only tfvalue's functions know it`
	return nil
}

func readers(d *schema.ResourceData, _ any) error {
	route, _ := sdkv2.Input(d).At("route.0")
	value.Get[string](route, "prefix")
	value.Get[string](route, "name") // want `value.Get: "name" is not`
	return sdkv2.Input(d).Read(func(r *value.Reader) {
		value.Field[uint16](r, "mtu")
		value.Slice[string](r, "zones")
		r.Bool("name") // want `Bool: "name" is a TypeString`
		for route := range r.Blocks("route") {
			readRoute(route)
		}
		if route, ok := r.Block("route"); ok {
			route.Int("prefix") // want `"prefix" is a TypeString`
		}
		for link := range r.Blocks("link") {
			link.Int("mbps")
			link.Int("mpbs") // whole `did you mean "mbps"`
		}
	})
}

func readRoute(r *value.Reader) {
	r.String("prefix")
	r.String("prefx") // want `did you mean "prefix"`
}

type common struct {
	Name string `cty:"name"`
}

type tagged struct {
	common
	MTU     value.Optional[int] `cty:"mtu"`
	Note    time.Time           `cty:"note"`
	Ignored int                 `json:"ignored"`
	Routes  []struct {
		Prefix *string `cty:"prefix"`
	} `cty:"route"`
}

type response struct {
	Name     string `json:"display_name,omitempty"`
	Revision string `json:"revision"`
	Skipped  string `json:"-"`
	MTU      int
}

type mistaken struct {
	MTU    string `cty:"mtu"`
	Routes []struct {
		Prefix string `cty:"prefixes"`
	} `cty:"route"`
}

var names = convert.Names{"display_name": "name", "revision": ""}

func structs(d *schema.ResourceData, _ any) error {
	convert.To[tagged](sdkv2.Input(d))
	convert.To[response](sdkv2.Input(d), names)
	convert.To[mistaken](sdkv2.Input(d)) // want `"mtu" is a TypeInt` `"route.prefixes" is not .* comes from field Prefix`
	sdkv2.SetAll(d, &tagged{})
	sdkv2.SetAll(d, response{}, convert.Names{"display_name": "name"}) // want `"revision" is not .* convert.Names`
	sdkv2.Set(d, "metadata", 1)
	sdkv2.Set(d, "advertise", new(bool))
	sdkv2.Set(d, "zones", "a") // want `use \[\]string`
	return d.Set("forgotten", true)
}

func changes(d *schema.ResourceData, _ any) error {
	tfvalue.Lookup[string](d, "note").Ptr()
	if tfvalue.Changed(d, "note", "name", "advertise") {
		tfvalue.Lookup[string](d, "note").Ptr() // want `when "note" is removed, Ptr gives nil and nothing is sent; use tfvalue.IfChanged`
		tfvalue.Lookup[string](d, "name").Ptr()
		tfvalue.Lookup[bool](d, "advertise").Ptr()
	}
	if changed, _ := sdkv2.HasChange(d, "ratio"); changed {
		ratio, _ := value.Get[float64](sdkv2.Input(d), "ratio") // want `when "ratio" is removed`
		ratio.Ptr()
	}
	d.HasChange("note")
	d.HasChange("advertise") // want `"advertise" is Nullable in ours_edge.*; use tfvalue.Changed`
	return nil
}

func Provider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"ours_edge": edge()}}
}

func Server() (any, error) {
	return sdkv2.NewServer(Provider(), sdkv2.Options{Resources: map[string]sdkv2.Extension{
		"ours_edge": {
			Nullable: []string{
				"advertise",
				"mtu",
				"route.prefix",
				"forgotten",    // want `"forgotten" is Nullable in ours_edge, but is never written with sdkv2.Set`
				"route.prefx",  // want `Extension: "route.prefx" is not .*; did you mean "prefix"`
				"route.absent", //tfvalue:ignore
			},
			Native: &types.Block{
				Attributes: map[string]*types.Attribute{"metadata": {}},
				BlockTypes: map[string]*types.NestedBlock{"link": {
					Nesting:    types.NestingMap,
					Attributes: map[string]*types.Attribute{"mbps": {}},
				}},
			},
			ForceNew: []string{"metadata", "name"}, // want `"name" is not a Native name`
		},
		"ours_egde": {}, // want `"ours_egde" is not in the provider; did you mean "ours_edge"`
	}})
}
