package tfvalue_test

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func ExampleGet() {
	create := func(d *schema.ResourceData) {
		fmt.Println(tfvalue.Get[string](d, "name"))
		fmt.Println(tfvalue.Get[[]string](d, "tags"))
		fmt.Println(tfvalue.Get[bool](d, "advertise")) // unset
	}
	apply(create, nil, `
		name = "paris"
		tags = ["eu", "branch"]`)
	// Output:
	// paris
	// [eu branch]
	// false
}

func ExampleLookup() {
	put := func(d *schema.ResourceData) {
		if advertise, ok := tfvalue.Lookup[bool](d, "advertise").Get(); ok {
			fmt.Println(advertise)
		} else {
			fmt.Println("unset")
		}
	}
	apply(put, put, `advertise = true`, `advertise = false`, ``)
	// Output:
	// true
	// false
	// unset
}

func ExampleChanged() {
	update := func(d *schema.ResourceData) {
		fmt.Println("advertise:", tfvalue.Changed(d, "advertise"))
		fmt.Println("name or tags:", tfvalue.Changed(d, "name", "tags"))
	}
	apply(nil, update, ``, `advertise = false`) // advertise is Nullable
	// Output:
	// advertise: true
	// name or tags: false
}

func ExampleIfChanged() {
	update := func(d *schema.ResourceData) {
		patch, _ := json.Marshal(struct {
			Name *string   `json:"name,omitempty"`
			Tags *[]string `json:"tags,omitempty"`
		}{
			Name: tfvalue.IfChanged[string](d, "name"),
			Tags: tfvalue.IfChanged[[]string](d, "tags"),
		})
		fmt.Println(string(patch))
	}
	apply(nil, update, `
		name = "paris"
		tags = ["eu"]`, `
		name = "lyon"
		tags = ["eu"]`, `
		name = "lyon"`)
	// Output:
	// {"name":"lyon"}
	// {"tags":[]}
}

func ExampleBlocks() {
	create := func(d *schema.ResourceData) {
		for _, rule := range tfvalue.Blocks(d, "rule") {
			fmt.Println(rule.Get[int]("port"), rule.Lookup[bool]("log").Or(true))
		}
	}
	apply(create, nil, `rule { port = 80 }`)
	// Output:
	// 80 true
}

func ExampleDecode() {
	type Rule struct{ Port uint16 }
	put := func(d *schema.ResourceData) {
		rules, err := tfvalue.Decode[[]Rule](d, "rule")
		fmt.Println(rules, err != nil)
	}
	apply(put, put, `rule { port = 80 }`, `rule { port = 70000 }`)
	// Output:
	// [{80}] false
	// [] true
}

func ExampleGetChange() {
	update := func(d *schema.ResourceData) {
		advertise := tfvalue.GetChange[bool](d, "advertise")
		fmt.Println(advertise.Old, "to", advertise.New)
	}
	apply(nil, update, `advertise = false`, ``)
	// Output:
	// false to null
}

func ExampleGetSetChange() {
	update := func(d *schema.ResourceData) {
		added, removed := tfvalue.GetSetChange[tfvalue.Block](d, "rule")
		for _, rule := range removed {
			fmt.Println("close", rule.Get[int]("port"))
		}
		for _, rule := range added {
			fmt.Println("open", rule.Get[int]("port"))
		}
	}
	apply(nil, update, `
		rule { port = 22 }
		rule { port = 80 }`, `
		rule { port = 22 }
		rule { port = 443 }`)
	// Output:
	// close 80
	// open 443
}

// apply applies each configuration in turn to one resource, which has these callbacks.
func apply(create, update func(*schema.ResourceData), configs ...string) {
	callback := func(f func(*schema.ResourceData)) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
		return func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			if f != nil {
				f(d)
			}
			d.SetId("1")
			return sdkv2.Diagnostics(sdkv2.Set(d, "advertise", tfvalue.Lookup[bool](d, "advertise")))
		}
	}
	server, err := sdkv2.NewServer(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"sdwan_edge": {
		Schema: map[string]*schema.Schema{
			"name":      {Type: schema.TypeString, Optional: true},
			"tags":      {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"advertise": {Type: schema.TypeBool, Optional: true},
			"rule": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"port": {Type: schema.TypeInt, Required: true},
				"log":  {Type: schema.TypeBool, Optional: true},
			}}},
		},
		CreateContext: callback(create),
		UpdateContext: callback(update),
		ReadContext:   schema.NoopContext,
		DeleteContext: schema.NoopContext,
	}}}, sdkv2.Options{Resources: map[string]sdkv2.Extension{"sdwan_edge": {Nullable: []string{"advertise"}}}})
	if err != nil {
		panic(err)
	}
	p, err := sdktest.New(server, "")
	if err != nil {
		panic(err)
	}
	edge := p.Resource("sdwan_edge")
	for _, config := range configs {
		if err := edge.Apply(config).Err(); err != nil {
			panic(err)
		}
	}
}
