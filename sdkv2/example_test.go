package sdkv2_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

func ExampleSet() {
	r := &schema.Resource{Schema: map[string]*schema.Schema{
		"mtu":   {Type: schema.TypeInt, Optional: true},
		"zones": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}}
	d := r.Data(nil)

	mtu := uint16(1400)
	fmt.Println(sdkv2.Set(d, "mtu", &mtu), d.Get("mtu"))
	fmt.Println(sdkv2.Set(d, "zones", []string{"a", "b"}), d.Get("zones"))
	fmt.Println(sdkv2.Set(d, "mtu", "jumbo"))
	// Output:
	// <nil> 1400
	// <nil> [a b]
	// mtu: wrong type: a number does not match Go's string
}

func ExampleSetAll() {
	r := &schema.Resource{Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Required: true},
		"route": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"prefix": {Type: schema.TypeString, Required: true},
		}}},
	}}
	d := r.Data(nil)

	type Route struct {
		Prefix string `json:"prefix"`
	}
	type Edge struct {
		ID     string  `json:"id"`
		Name   string  `json:"name"`
		Routes []Route `json:"route"`
	}
	err := sdkv2.SetAll(d, Edge{ID: "e-1", Name: "paris", Routes: []Route{{"192.0.2.0/24"}}})
	fmt.Println(d.Id(), d.Get("name"), d.Get("route.0.prefix"), err)
	// Output: e-1 paris 192.0.2.0/24 <nil>
}

func ExampleConfig() {
	update := func(d *schema.ResourceData) error {
		mtu, err := value.Get[int](sdkv2.Config(d), "mtu")
		fmt.Println("configured:", mtu, "d.Get:", d.Get("mtu")) // mtu defaults to 1500
		return err
	}
	applyInTurn(sdkv2.Extension{}, update, `mtu = 1400`, ``)
	// Output: configured: null d.Get: 1500
}

func ExamplePlan() {
	update := func(d *schema.ResourceData) error {
		if err := sdkv2.Set(d, "mtu", 9000); err != nil {
			return err
		}
		mtu, err := value.Get[int](sdkv2.Plan(d), "mtu")
		fmt.Println("planned:", mtu, "d.Get:", d.Get("mtu"))
		return err
	}
	applyInTurn(sdkv2.Extension{}, update, `mtu = 1400`, `mtu = 1450`)
	// Output: planned: 1450 d.Get: 9000
}

func ExampleState() {
	update := func(d *schema.ResourceData) error {
		mtu, err := value.Get[int](sdkv2.State(d), "mtu")
		fmt.Println("stored:", mtu, "d.Get:", d.Get("mtu"))
		return err
	}
	applyInTurn(sdkv2.Extension{}, update, `mtu = 1400`, `mtu = 1450`)
	// Output: stored: 1400 d.Get: 1450
}

// The SDK cannot declare a map of objects.
func ExampleExtension_native() {
	peer := cty.Object(map[string]cty.Type{"asn": cty.Number})
	extension := sdkv2.Extension{Native: &types.Block{Attributes: map[string]*types.Attribute{
		"peers": {Type: cty.Map(peer), Optional: true},
	}}}

	update := func(d *schema.ResourceData) error {
		asn, err := value.Get[int](sdkv2.Input(d), "peers.transit.asn")
		fmt.Println(asn)
		return err
	}
	applyInTurn(extension, update, ``, `peers = { transit = { asn = 64500 } }`)
	// Output: 64500
}

// applyInTurn serves a resource with the given Update, and applies each configuration.
func applyInTurn(extension sdkv2.Extension, update func(*schema.ResourceData) error, configs ...string) {
	edge := &schema.Resource{
		Schema: map[string]*schema.Schema{
			"advertise": {Type: schema.TypeBool, Optional: true},
			"mtu":       {Type: schema.TypeInt, Optional: true, Default: 1500},
		},
		CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId("paris")
			return nil
		},
		UpdateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			return sdkv2.Diagnostics(update(d))
		},
		ReadContext:   schema.NoopContext,
		DeleteContext: schema.NoopContext,
	}
	server, err := sdkv2.NewServer(
		&schema.Provider{ResourcesMap: map[string]*schema.Resource{"sdwan_edge": edge}},
		sdkv2.Options{Resources: map[string]sdkv2.Extension{"sdwan_edge": extension}},
	)
	if err != nil {
		panic(err)
	}
	p, err := sdktest.New(server, "")
	if err != nil {
		panic(err)
	}
	r := p.Resource("sdwan_edge")
	for _, config := range configs {
		if err := r.Apply(config).Err(); err != nil {
			panic(err)
		}
	}
}

func ExampleInput() {
	r := &schema.Resource{Schema: map[string]*schema.Schema{
		"name":      {Type: schema.TypeString, Required: true},
		"advertise": {Type: schema.TypeBool, Optional: true},
	}}
	d := r.Data(nil)
	_ = sdkv2.Set(d, "name", "paris")

	name, _ := value.Get[string](sdkv2.Input(d), "name")
	advertise, _ := value.Get[bool](sdkv2.Input(d), "advertise")
	fmt.Println(name, advertise)
	_, err := value.Get[int](sdkv2.Input(d), "name")
	fmt.Println(sdkv2.Diagnostics(err)[0].Summary)
	// Output:
	// paris null
	// name: wrong type: want number, have string
}

func ExampleNewServer() {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"sdwan_edge": {
		Schema: map[string]*schema.Schema{"advertise": {Type: schema.TypeBool, Optional: true, Default: true}},
	}}}

	_, err := sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{
		"sdwan_edge": {Nullable: []string{"advertise"}},
	}})
	fmt.Println(err)
	// Output: resource sdwan_edge: advertise: cannot be Nullable: it has a default
}
