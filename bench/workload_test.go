package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	hcty "github.com/hashicorp/go-cty/cty"
	hmsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

type edge struct {
	ID          string            `cty:"id" tfsdk:"id"`
	Name        string            `cty:"name" tfsdk:"name"`
	Description *string           `cty:"description" tfsdk:"description"`
	Advertise   *bool             `cty:"advertise" tfsdk:"advertise"`
	Enabled     bool              `cty:"enabled" tfsdk:"enabled"`
	MTU         int64             `cty:"mtu" tfsdk:"mtu"`
	Tags        map[string]string `cty:"tags" tfsdk:"tags"`
	Rules       []rule            `cty:"rule" tfsdk:"rule"`
}

type rule struct {
	Name     string `cty:"name" tfsdk:"name"`
	Prefix   string `cty:"prefix" tfsdk:"prefix"`
	Port     int64  `cty:"port" tfsdk:"port"`
	Priority int64  `cty:"priority" tfsdk:"priority"`
	Log      bool   `cty:"log" tfsdk:"log"`
}

// sorted makes the answers for a set comparable.
func sorted(rules []rule) any {
	return slices.SortedFunc(slices.Values(rules), func(a, b rule) int { return cmp.Compare(a.Priority, b.Priority) })
}

// A workload is a resource of 7 attributes, and some blocks of 5.
type workload struct {
	name    string
	nesting schema.ValueType
	blocks  int
}

var (
	small     = workload{"small", schema.TypeList, 5}
	largeList = workload{"list", schema.TypeList, 1000}
	largeSet  = workload{"set", schema.TypeSet, 1000}
	workloads = []workload{small, largeList, largeSet}
)

// pick returns the target for the small workload, or the large ones.
func (w workload) pick(small, large float64) float64 {
	if w.blocks < 1000 {
		return small
	}
	return large
}

func optional(ty schema.ValueType) *schema.Schema { return &schema.Schema{Type: ty, Optional: true} }

func (w workload) resource() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": optional(schema.TypeString), "description": optional(schema.TypeString), "advertise": optional(schema.TypeBool),
			"enabled": optional(schema.TypeBool), "mtu": optional(schema.TypeInt), "tags": optional(schema.TypeMap),
			"rule": {Type: w.nesting, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"name": optional(schema.TypeString), "prefix": optional(schema.TypeString), "port": optional(schema.TypeInt),
				"priority": optional(schema.TypeInt), "log": optional(schema.TypeBool),
			}}},
		},
		CreateContext: noop, ReadContext: noop, UpdateContext: noop, DeleteContext: noop,
	}
}

func (w workload) schema() *types.Schema { return must(sdkv2.Schema(w.resource())) }

func (w workload) edge() edge {
	e := edge{ID: "edge-1", Name: "paris", Enabled: true, MTU: 1400, Tags: map[string]string{"env": "prod", "team": "net"}}
	for i := range w.blocks {
		e.Rules = append(e.Rules, rule{fmt.Sprint("rule-", i), fmt.Sprintf("10.%d.%d.0/24", i/256, i%256), int64(8000 + i), int64(i + 1), i%2 == 0})
	}
	return e
}

func (w workload) value() value.Value { return must(convert.From(w.edge(), w.schema().ImpliedType())) }

func (w workload) hcl() string {
	var b strings.Builder
	b.WriteString("name = \"paris\"\nenabled = true\nmtu = 1400\ntags = {env = \"prod\", team = \"net\"}\n")
	for _, r := range w.edge().Rules {
		fmt.Fprintf(&b, "rule {\nname = %q\nprefix = %q\nport = %d\npriority = %d\nlog = %t\n}\n", r.Name, r.Prefix, r.Port, r.Priority, r.Log)
	}
	return b.String()
}

func encode(v value.Value) []byte { return must(must(msgpack.NewCodec(v.Type())).Encode(v)) }

func toFork(v cty.Value) hcty.Value {
	return must(hmsgpack.Unmarshal(must(ctymsgpack.Marshal(v, cty.DynamicPseudoType)), hcty.DynamicPseudoType))
}

// untuned returns values unlike the workloads, of about n elements.
func untuned(n int) map[string]cty.Value {
	list := func(n int, each func(i int) cty.Value) []cty.Value {
		elems := make([]cty.Value, n)
		for i := range elems {
			elems[i] = each(i)
		}
		return elems
	}
	text := func(i int) cty.Value { return cty.StringVal(fmt.Sprint("value-", i)) }
	byKey := make(map[string]cty.Value)
	for i := range n {
		byKey[fmt.Sprint("attribute_", i)] = text(i)
	}
	deep := text(0)
	for range n / 50 {
		deep = cty.ObjectVal(map[string]cty.Value{"name": text(0), "inner": cty.ListVal([]cty.Value{deep})})
	}
	var sets func(depth, i int) cty.Value
	sets = func(depth, i int) cty.Value {
		if depth == 0 {
			return text(i)
		}
		return cty.SetVal(list(2, func(j int) cty.Value { return sets(depth-1, 2*i+j) }))
	}
	return map[string]cty.Value{
		"sets-five-deep": cty.SetVal(list(n/16, func(i int) cty.Value { return sets(4, i) })),
		"wide-object":    cty.ObjectVal(byKey),
		"large-map":      cty.MapVal(byKey),
		"deep":           deep,
		"decimals":       cty.ListVal(list(n, func(i int) cty.Value { return cty.MustParseNumberVal(fmt.Sprintf("%d.%02d", i, i%99+1)) })),
		"non-ASCII":      cty.ListVal(list(n, func(i int) cty.Value { return cty.StringVal(fmt.Sprint("Größe 日本語 ", i)) })),
		"sets-of-sets":   cty.SetVal(list(n/10, func(i int) cty.Value { return cty.SetVal(list(10, func(j int) cty.Value { return text(10*i + j) })) })),
	}
}
