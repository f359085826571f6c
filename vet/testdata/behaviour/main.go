// Command behaviour runs a provider on the real SDK, and prints each request that
// it would send. It must print the same before and after tfvalue-fix.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

type attributes = map[string]*schema.Schema

func optional(t schema.ValueType) *schema.Schema { return &schema.Schema{Type: t, Optional: true} }

func collection(t, of schema.ValueType) *schema.Schema {
	return &schema.Schema{Type: t, Optional: true, Elem: &schema.Schema{Type: of}}
}

func blocks(t schema.ValueType, most int, body attributes) *schema.Schema {
	return &schema.Schema{Type: t, Optional: true, MaxItems: most, Elem: &schema.Resource{Schema: body}}
}

func resource() *schema.Resource {
	apply := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("id")
		scalars(d)
		collections(d)
		lists(d)
		sets(d)
		changes(d)
		names(d)
		idioms(d)
		left(d)
		return nil
	}
	return &schema.Resource{
		CreateContext: apply, UpdateContext: apply, DeleteContext: apply, ReadContext: schema.NoopContext, CustomizeDiff: plan,
		Schema: attributes{
			"name":   optional(schema.TypeString),
			"port":   optional(schema.TypeInt),
			"ratio":  optional(schema.TypeFloat),
			"public": optional(schema.TypeBool),
			"hosts":  collection(schema.TypeList, schema.TypeString),
			"zones":  collection(schema.TypeSet, schema.TypeString),
			"ports":  collection(schema.TypeSet, schema.TypeInt),
			"tags":   collection(schema.TypeMap, schema.TypeString),
			"folded": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}, Set: hashFolded},
			"rule": blocks(schema.TypeList, 0, attributes{
				"action": {Type: schema.TypeString, Required: true, ValidateFunc: validation.StringInSlice([]string{"allow", "deny"}, false)},
				"note":   optional(schema.TypeString),
				"log":    optional(schema.TypeBool),
				"zones":  collection(schema.TypeSet, schema.TypeString),
				"limit":  blocks(schema.TypeList, 1, attributes{"rate": {Type: schema.TypeInt, Optional: true, Default: 0}}),
			}),
			"tls":    blocks(schema.TypeList, 1, attributes{"cert": optional(schema.TypeString)}),
			"owner":  blocks(schema.TypeSet, 1, attributes{"id": {Type: schema.TypeInt, Required: true}}),
			"member": blocks(schema.TypeSet, 0, attributes{"id": {Type: schema.TypeInt, Required: true}}),
		},
	}
}

func hashFolded(v any) int { return schema.HashString(strings.ToLower(v.(string))) }

// send prints its arguments with their types, and tells nil from empty.
func send(label string, values ...any) {
	for _, v := range values {
		text, _ := json.Marshal(v)
		fmt.Printf("%s: %T %s\n", label, v, text)
	}
}

func main() {
	log.SetOutput(io.Discard) // the SDK logs
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": resource()}}
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		provider, err := sdktest.New(p.GRPCProvider(), "")
		if err != nil {
			panic(err)
		}
		thing := provider.Resource("test_thing")
		for range 4 {
			config := configuration(random)
			fmt.Println(config)
			if err := thing.Apply(config).Err(); err != nil {
				panic(err)
			}
		}
		if err := thing.Destroy().Err(); err != nil {
			panic(err)
		}
	}
}

var choices = [][]string{
	{`name = ""`, `name = "a"`, `name = unknown("b")`},
	{`port = 0`, `port = 80`},
	{`ratio = 0`, `ratio = 0.5`},
	{`public = false`, `public = true`},
	{`hosts = []`, `hosts = ["b", "a"]`, `hosts = ["", "a"]`, `hosts = unknown(["c"])`},
	{`zones = []`, `zones = ["x", "y", "z"]`, `zones = ["", "w", "x"]`},
	{`ports = [0]`, `ports = [443, 80, 22]`},
	{`tags = {}`, `tags = { a = "", b = null, "c.d" = "e" }`},
	{`folded = ["A", "b"]`, `folded = ["a", "B", "c"]`},
	{`rule { action = "allow" }`, "rule {\naction = \"deny\"\nlog = true\nzones = [\"q\", \"p\"]\nlimit {}\n}"},
	{"rule {\naction = \"deny\"\nnote = unknown(\"n\")\nlimit { rate = 5 }\n}"},
	{`tls {}`, `tls { cert = "" }`, `tls { cert = "c" }`},
	{`owner { id = 0 }`, `owner { id = 7 }`},
	{"member { id = 1 }\nmember { id = 2 }", "member { id = 2 }\nmember { id = 30 }\nmember { id = 4 }"},
}

func configuration(random *rand.Rand) string {
	var lines []string
	for _, choice := range choices {
		if i := random.IntN(len(choice) + 1); i < len(choice) {
			lines = append(lines, choice[i])
		}
	}
	return strings.Join(lines, "\n")
}
