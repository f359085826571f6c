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
			"forgotten": {Type: schema.TypeBool, Optional: true}, // want `no code reads it`
			"secret":    {Type: schema.TypeString, WriteOnly: true},
			"tags":      {Type: schema.TypeMap},
			"zones":     {Type: schema.TypeSet, Elem: &schema.Schema{Type: schema.TypeString}},
			"route": {Type: schema.TypeList, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"prefix": {Type: schema.TypeString},
			}}},
			"tls": {Type: schema.TypeList, MaxItems: 1, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"port": {Type: schema.TypeInt},
				"peer": {Type: schema.TypeSet, Set: func(any) int { return 0 }, Elem: &schema.Resource{Schema: map[string]*schema.Schema{"host": {Type: schema.TypeString}}}},
			}}},
		},
		Create: reads,
		Read:   structs,
		Update: changes,
		Delete: blocks,
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			if d.HasChange("advertise") {
				return d.ForceNew("advertise")
			}
			if tfvalue.Changed(d, "mtu", "name") {
				d.ForceNew("name")
				d.ForceNew("mtu") // want `"mtu" is Nullable in ours_edge.*; use sdkv2.ForceNew`
				sdkv2.ForceNew(d, "mtu")
				sdkv2.ForceNew(d, "mut") // want `sdkv2.ForceNew: "mut" is not`
			}
			return sdkv2.SetNew(d, "mtu", "large") // want `sdkv2.SetNew: "mtu" is a TypeInt`
		},
	}
}

type label string

func reads(d *schema.ResourceData, _ any) error {
	tfvalue.Get[label](d, "name")
	tfvalue.Get[string](d, "id")
	tfvalue.Get[int64](d, "mtu")
	tfvalue.Get[int](d, "zones.#")
	tfvalue.Get[[]label](d, "zones")
	tfvalue.Get[map[string]string](d, "tags")
	tfvalue.Lookup[string](d, `tags["a.b"]`)
	tfvalue.Lookup[string](d, "tags.app.example.com/name")
	tfvalue.Lookup[string](d, "route[0].prefix")
	tfvalue.Lookup[string](d, "metadata.anything")

	tfvalue.Get[string](d, "nmae")       // want `tfvalue.Get: "nmae" is not in the schema of ours_edge; did you mean "name"`
	tfvalue.Get[string](d, "absent")     // want `"absent" is not`
	tfvalue.Get[float64](d, "mtu")       // want `"mtu" is a TypeInt in ours_edge, and cannot be read as float64; use int`
	tfvalue.Get[int32](d, "mtu")         // want `cannot be read as int32`
	tfvalue.Lookup[int](d, "ratio")      // want `use float64`
	tfvalue.IfChanged[[]int](d, "zones") // want `use \[\]string`
	tfvalue.Get[[]string](d, "route")    // want `use Blocks`
	tfvalue.Get[string](d, "zones.0")    // want `"zones" is a set, which has no indexes`
	tfvalue.Get[string](d, "name.a")     // want `has nothing inside it`
	tfvalue.Get[string](d, "route..x")   // want `malformed`
	tfvalue.Changed(d, "name", "secret") // want `"secret" is write-only`
	d.Get("metadata")                    // want `it is Native, so only tfvalue's functions know it`
	return nil
}

func blocks(d *schema.ResourceData, _ any) error {
	route, _ := sdkv2.Input(d).At("route.0")
	value.Get[string](route, "prefix")
	value.Get[string](route, "name") // want `value.Get: "route.name" is not`

	for _, route := range tfvalue.Blocks(d, "route") {
		readRoute(route)
	}
	for _, link := range tfvalue.Get[[]tfvalue.Block](d, "link") {
		link.Get[int]("mbps")
		link.Get[int]("mpbs") // want `did you mean "mbps"`
	}
	tls := tfvalue.Get[tfvalue.Block](d, "tls")
	tls.Lookup[string]("port")                // want `Block.Lookup: "tls.port" is a TypeInt`
	tls.Blocks("peer")[0].Get[string]("hots") // want `"tls.peer.hots" is not`
	tls.Blocks("port")                        // want `cannot be read as \[\]tfvalue.Block; use int`
	tls.Decode[struct{ Port bool }]("")       // want `Block.Decode: "tls.port" is a TypeInt`
	value.Get[int](tls.Value(), "prot")       // want `did you mean "port"`
	tfvalue.Get[tfvalue.Block](d, "route")    // want `cannot be read as tfvalue.Block; use Blocks`
	if tls, ok := tfvalue.Lookup[tfvalue.Block](d, "tls").Get(); ok {
		return tls.Errorf("prot", "") // want `Block.Errorf: "tls.prot" is not`
	}
	return nil
}

func readRoute(route tfvalue.Block) {
	route.Get[string]("prefix")
	route.Get[string]("prefx") // want `did you mean "prefix"`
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

// Every attribute but the id has a field, so more fields do no harm.
type route struct {
	Prefix string
	Links  []string `json:"links"`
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

var names = convert.Names{
	"display_name": "name",
	"revision":     "",
	"links":        "", // it matches in only one of its uses
	"secret":       "", // an attribute
	"secert":       "", // want `the option for "secert" matches no field and no attribute, wherever it is used; did you mean "secret"`
}

func structs(d *schema.ResourceData, _ any) error {
	convert.To[tagged](sdkv2.Input(d))
	tfvalue.Decode[response](d, "", names)
	tfvalue.Decode[[]route](d, "route", []convert.Option{names, nil}...)
	convert.To[mistaken](sdkv2.Input(d))                               // want `"mtu" is a TypeInt` `field Prefix .* is tagged "prefixes", which is no attribute`
	sdkv2.SetAll(d, &tagged{}, convert.OmitsZero("MTU", "nmae"))       // want `the option for "nmae"`
	sdkv2.SetAll(d, response{}, convert.Names{"display_name": "name"}) // want `fields with no attribute \(revision\), and there are attributes with no field \(advertise, `
	sdkv2.Set(d, "metadata", 1)
	sdkv2.Set(d, "tls", nil)
	sdkv2.Set(d, "advertise", new(bool))
	sdkv2.Set(d, "zones", "a")        // want `use \[\]string`
	sdkv2.Set(d, "note", time.Second) // want `does not convert to or from time.Duration; use string, or convert.Via`
	sdkv2.Set(d, "note", time.Second, convert.Via(time.ParseDuration, nil))

	alsoForFrom := convert.Names{"other": ""}
	sdkv2.Set(d, "route", []route{}, alsoForFrom)
	convert.From(nil, nil, alsoForFrom)
	return d.Set("forgotten", true)
}

func changes(d *schema.ResourceData, _ any) error {
	tfvalue.Lookup[string](d, "note").Ptr()
	if tfvalue.Changed(d, "note", "name", "advertise") {
		tfvalue.Lookup[string](d, "note").Ptr() // want `when "note" is removed, Ptr gives nil and nothing is sent; use tfvalue.IfChanged`
		tfvalue.Lookup[string](d, "name").Ptr()
		tfvalue.Lookup[bool](d, "advertise").Ptr()
	}
	if changed := tfvalue.Changed(d, "ratio"); changed {
		ratio, _ := value.Get[float64](sdkv2.Input(d), "ratio") // want `when "ratio" is removed`
		ratio.Ptr()
	}
	tfvalue.ChangedExcept(d, "name", "tgas") // want `did you mean "tags"`
	tfvalue.GetChange[[]string](d, "zones")
	tfvalue.GetChange[string](d, "secret")                                   // want `"secret" is write-only`
	tfvalue.GetChange[tfvalue.Block](d, "tls").Old.OrZero().Get[int]("prot") // want `"tls.prot" is not`
	tfvalue.IfChanged[tfvalue.Block](d, "tls").Get[bool]("port")             // want `use int`
	tfvalue.GetSetChange[string](d, "zones")
	tfvalue.GetSetChange[int](d, "zones")           // want `cannot be read as \[\]int`
	tfvalue.GetSetChange[tfvalue.Block](d, "route") // want `and not a set`
	_, removed := tfvalue.GetSetChange[tfvalue.Block](d, "tls.0.peer")
	removed[0].Get[int]("host") // want `"tls.peer.host" is a TypeString`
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
				"tls.peer.host", // in a set with a hash of its own
				"forgotten",     // want `"forgotten" is Nullable in ours_edge, but is never written with sdkv2.Set`
				"route.prefx",   // want `Extension: "route.prefx" is not .*; did you mean "prefix"`
				"route.absent",  //tfvalue:ignore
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
