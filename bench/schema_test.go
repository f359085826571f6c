package bench

import (
	"fmt"
	"testing"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/sdkv2"
)

func BenchmarkImpliedType(b *testing.B) {
	s, sdk := small.schema(), small.resource().CoreConfigSchema()
	compare(b, small.name, 100,
		timedAs(ours, s.ImpliedType, func(ty cty.Type) any { return cty.NullVal(ty) }),
		timedAs("SDK", sdk.ImpliedType, func(ty hcty.Type) any { return must(sdkv2.FromCty(hcty.NullVal(ty)).Cty()) }))
}

func compareCoerce(b *testing.B, w workload, target float64, v cty.Value) {
	s, sdk, fork := w.schema(), w.resource().CoreConfigSchema(), toFork(v)
	compare(b, w.name, target,
		timed(ours, func() cty.Value { return must(coerce.CoerceValue(s, v)) }),
		timedAs("SDK", func() hcty.Value { return must(sdk.CoerceValue(fork)) }, func(v hcty.Value) any { return must(sdkv2.FromCty(v).Cty()) }))
}

func BenchmarkCoerceConforming(b *testing.B) {
	for _, w := range workloads {
		compareCoerce(b, w, w.pick(25, 1000), must(w.value().Cty()))
	}
}

// loose is the workload as a literal: tuples, missing attributes, "80" for 80.
func (w workload) loose() cty.Value {
	var rules []cty.Value
	for _, r := range w.edge().Rules {
		rules = append(rules, cty.ObjectVal(map[string]cty.Value{
			"name": cty.StringVal(r.Name), "prefix": cty.StringVal(r.Prefix), "port": cty.StringVal(fmt.Sprint(r.Port)), "priority": cty.NumberIntVal(r.Priority),
		}))
	}
	return cty.ObjectVal(map[string]cty.Value{
		"name": cty.StringVal("paris"), "mtu": cty.StringVal("1400"), "enabled": cty.True, "rule": cty.TupleVal(rules),
		"tags": cty.ObjectVal(map[string]cty.Value{"env": cty.StringVal("prod"), "team": cty.StringVal("net")}),
	})
}

func (w workload) body() hcl.Body {
	file, _ := hclsyntax.ParseConfig([]byte(w.hcl()), "", hcl.InitialPos)
	return file.Body
}

func decoded(v cty.Value, diags hcl.Diagnostics) cty.Value {
	if diags.HasErrors() {
		panic(diags)
	}
	return v
}
