package bench

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// grow times one piece of work on 1,000 elements and on 10,000.
func grow(b *testing.B, name string, prepare func(n int) func()) {
	inTurns(func() {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for work := prepare(n); b.Loop(); {
					work()
				}
			})
		}
	})
}

func BenchmarkGrowth(b *testing.B) {
	list := func(n int) workload { return workload{"", schema.TypeList, n} }
	set := func(n int) workload { return workload{"", schema.TypeSet, n} }
	decode := func(v value.Value) func() {
		codec, wire := must(msgpack.NewCodec(v.Type())), encode(v)
		return func() { must(codec.Decode(wire)) }
	}
	grow(b, "Decode-list", func(n int) func() { return decode(list(n).value()) })
	grow(b, "Decode-set", func(n int) func() { return decode(set(n).value()) })
	for _, name := range slices.Sorted(maps.Keys(untuned(50))) {
		grow(b, "Decode-"+name, func(n int) func() { return decode(value.FromCty(untuned(n)[name])) })
	}
	grow(b, "Encode-set", func(n int) func() {
		v := set(n).value()
		codec := must(msgpack.NewCodec(v.Type()))
		return func() { must(codec.Encode(v)) }
	})
	grow(b, "Cty-set", func(n int) func() { v := set(n).value(); return func() { must(v.Cty()) } })
	grow(b, "To-set", func(n int) func() { v := set(n).value(); return func() { must(convert.To[edge](v)) } })
	grow(b, "To-list-of-cty", func(n int) func() {
		v := value.FromCty(must(list(n).value().Cty()))
		return func() { must(convert.To[edge](v)) }
	})
	grow(b, "From-set", func(n int) func() {
		e, ty := set(n).edge(), set(n).schema().ImpliedType()
		return func() { must(convert.From(e, ty)) }
	})
	grow(b, "Equal-reordered-set", func(n int) func() {
		v, e := set(n).value(), set(n).edge()
		slices.Reverse(e.Rules)
		reversed := must(convert.From(e, v.Type()))
		return func() {
			if !v.Equal(reversed) {
				b.Fatal("the sets differ")
			}
		}
	})
	grow(b, "CoerceValue-loose-list", func(n int) func() {
		s, v := list(n).schema(), list(n).loose()
		return func() { must(coerce.CoerceValue(s, v)) }
	})
	grow(b, "MarkSensitive-list", func(n int) func() {
		s, v := must(types.Compile(secretRules)), cty.ObjectVal(map[string]cty.Value{"rule": must(list(n).value().Cty()).GetAttr("rule")})
		return func() { s.MarkSensitive(v, "sensitive") }
	})
	grow(b, "DecodeBody-list", func(n int) func() {
		s, body := list(n).schema(), list(n).body()
		return func() { decoded(coerce.DecodeBody(s, body, nil)) }
	})
	grow(b, "Schema-wide", func(n int) func() {
		r := &schema.Resource{Schema: map[string]*schema.Schema{}}
		for i := range n {
			r.Schema[fmt.Sprint("attribute_", i)] = optional(schema.TypeString)
		}
		return func() { must(sdkv2.Schema(r)) }
	})
	grow(b, "Input-list", func(n int) func() {
		d := list(n).resource().Data(nil)
		must(0, sdkv2.SetAll(d, list(n).edge()))
		return func() { rulesOf(sdkv2.Input(d)) }
	})
	grow(b, "Set-list", func(n int) func() {
		r, rules := list(n).resource(), list(n).edge().Rules
		return func() { must(0, sdkv2.Set(r.Data(nil), "rule", rules)) }
	})
	grow(b, "GetSetChange", func(n int) func() {
		r := set(n).resource()
		stored := r.Data(nil)
		must(0, sdkv2.SetAll(stored, set(n).edge()))
		state := stored.State()
		return func() { tfvalue.GetSetChange[tfvalue.Block](r.Data(state), "rule") }
	})
	grow(b, "Get-each-key", func(n int) func() {
		r, tags := small.resource(), make(map[string]string)
		for i := range n {
			tags[fmt.Sprint("a.", i)] = "x"
		}
		stored := r.Data(nil)
		stored.SetId("edge-1")
		must(0, stored.Set("tags", tags))
		state := stored.State()
		return func() {
			d := r.Data(state)
			for key := range tags {
				tfvalue.Get[string](d, `tags["`+key+`"]`)
			}
		}
	})
	grow(b, "Native-plan-call", func(n int) func() {
		plan := set(n).update().plan(b, ours, set(n).nativeServer(), "")
		return plan.once
	})
}

var secretRules = &types.Block{BlockTypes: map[string]*types.NestedBlock{"rule": {Nesting: types.NestingList, Block: types.Block{
	Attributes: map[string]*types.Attribute{"prefix": {Type: cty.String, Optional: true, Sensitive: true}},
}}}}

// declaration restates the SDK-style schemas that Compile is timed on.
func declaration(in *tfjson.SchemaBlock) types.Block {
	out := types.Block{Attributes: map[string]*types.Attribute{}, BlockTypes: map[string]*types.NestedBlock{}}
	for name, a := range in.Attributes {
		out.Attributes[name] = &types.Attribute{Type: a.AttributeType, Required: a.Required, Optional: a.Optional, Computed: a.Computed}
	}
	nestings := map[tfjson.SchemaNestingMode]types.NestingMode{"single": types.NestingSingle, "list": types.NestingList, "set": types.NestingSet}
	for name, n := range in.NestedBlocks {
		out.BlockTypes[name] = &types.NestedBlock{Block: declaration(n.Block), Nesting: nestings[n.NestingMode]}
	}
	return out
}

func BenchmarkCompileCold(b *testing.B) {
	if fixture.CorpusDir() == "" {
		b.Skip("there is no corpus")
	}
	for _, name := range []string{"aws_instance", "datadog_dashboard", "aws_wafv2_web_acl"} {
		data := must(os.ReadFile(filepath.Join(fixture.CorpusDir(), name, "schema.json")))
		var doc tfjson.Schema
		must(0, json.Unmarshal(data, &doc))
		block, answer := declaration(doc.Block), func(s *types.Schema) any { return cty.NullVal(s.ImpliedType()) }
		compare(b, fmt.Sprintf("%s-%dkB", name, len(data)/1000), noTarget,
			timedAs(ours, func() *types.Schema { return must(types.Compile(&block)) }, answer),
			timedAs("~FromJSON", func() *types.Schema { return must(types.FromJSON(data)) }, answer))
	}
}
