package sdktest

// The SDK keeps most of Terraform's rules by itself, so they are tested here on bare values.

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/literal"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

var ruleSchema = func() *types.Schema {
	inner := types.Block{Attributes: map[string]*types.Attribute{
		"name":   {Type: cty.String, Optional: true},
		"serial": {Type: cty.String, Optional: true, Computed: true},
	}}
	outer := types.Block{BlockTypes: map[string]*types.NestedBlock{
		"list": {Nesting: types.NestingList, Block: inner}, "set": {Nesting: types.NestingSet, Block: inner},
	}}
	return fixture.Must(types.Compile(&types.Block{
		Attributes: map[string]*types.Attribute{
			"name":     {Type: cty.String, Optional: true},
			"password": {Type: cty.String, Optional: true, WriteOnly: true},
			"tags":     {Type: cty.Map(cty.String), Optional: true},
			"zones":    {Type: cty.Set(cty.String), Optional: true},
		},
		BlockTypes: map[string]*types.NestedBlock{
			"one": {Nesting: types.NestingSingle, Block: inner}, "list": {Nesting: types.NestingList, Block: inner},
			"set": {Nesting: types.NestingSet, Block: inner}, "map": {Nesting: types.NestingMap, Block: inner},
			"nested": {Nesting: types.NestingSet, Block: outer},
			"deep":   {Nesting: types.NestingSet, Block: types.Block{BlockTypes: map[string]*types.NestedBlock{"one": {Nesting: types.NestingSingle, Block: outer}}}},
		},
	}))
}()

func object(text string) tree.Value { return literal.Parse(shape.Of(ruleSchema.ImpliedType()), text) }

func checkProblem(t *testing.T, about string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("%s: got %v, want %q", about, err, want)
	}
}

func TestAPlanMayHaveOnlyWhatIsConfiguredStoredOrComputed(t *testing.T) {
	for _, c := range []struct{ planned, config, prior, want string }{
		{`{}`, `{"password":"p"}`, `null`, ""},
		{`{"name":"a"}`, `{}`, `null`, "name: it has a planned value, but is neither"},
		{`{"name":"a"}`, `{"name":"A"}`, `{"name":"a"}`, ""},
		{`{"name":"a"}`, `{"name":"b"}`, `{"name":"c"}`, "neither the configured nor the prior"},
		{`{}`, `{"one":{}}`, `null`, "one: it is absent in the plan, and present"},
		{`{"list":[]}`, `{"list":[{}]}`, `null`, "list: the plan has 0 blocks"},
		{`{"set":[]}`, `{"set":[{}]}`, `null`, ""},
	} {
		checkProblem(t, c.planned, unconfigured(members.Root(ruleSchema), object(c.planned), object(c.config), object(c.prior)).Err(), c.want)
	}
}

func TestAResultMayNotContradictItsPlan(t *testing.T) {
	for _, c := range []struct{ planned, actual, want string }{
		{`{"list":[]}`, `{}`, ""},
		{`{"name":"a"}`, `{}`, "name: it was present, and now is absent"},
		{`{"tags":{"a":"x"}}`, `{"tags":{"b":"x"}}`, "tags.a: it has vanished"},
		{`{"zones":["?"]}`, `{"zones":["a","b"]}`, "it had 1 elements, and now has 2"},
		{`{"zones":["a","?"]}`, `{"zones":["b"]}`, "a planned element has vanished"},
		{`{"set":[{"name":"a","serial":"?"},{"name":"a","serial":"1"}]}`, `{"set":[{"name":"a","serial":"1"},{"name":"b"}]}`, "was not planned"},
	} {
		checkProblem(t, c.planned, contradictions(members.Root(ruleSchema), object(c.planned), object(c.actual)).Err(), c.want)
	}
	dynamic, text := tree.NullOf(shape.Leaf(shape.Dynamic)), tree.FromVerbatim("a")
	checkProblem(t, "a null with no type", contradictions(types.Member{}, dynamic, text).Err(), "")
	list, tags := object(`{"list":[{}]}`).Attr("list"), object(`{"tags":{"a":"x"}}`).Attr("tags")
	if _, ok := counterpart(list, 0, tags); ok {
		t.Error("an entry stands for an element")
	}
	checkProblem(t, "another type", contradictions(types.Member{}, text, tree.ZeroOf(shape.Leaf(shape.Bool))).Err(), "its type has changed")
}

func TestAProposalHasTheComputedValuesOfMatchingBlocks(t *testing.T) {
	for _, c := range []struct{ config, prior, want string }{
		{`{"map":{"b":{}}}`, `{"map":{"a":{"serial":"1"},"b":{"serial":"2"}}}`, `{"map":{"b":{"serial":"2"}}}`},
		{`{"nested":[{"list":[{"name":"a"}]}]}`, `{"nested":[{"list":[{"name":"a","serial":"1"}]}]}`, `{"nested":[{"list":[{"name":"a","serial":"1"}]}]}`},
		{`{"nested":[{"list":[{"name":"b"}]}]}`, `{"nested":[{"list":[{"name":"a","serial":"1"}]}]}`, `{"nested":[{"list":[{"name":"b"}]}]}`},
		{`{"nested":[{"set":[{}]}]}`, `{"nested":[{"set":[{"serial":"1"}]}]}`, `{"nested":[{"set":[{}]}]}`},
		{`{"deep":[{"one":{"set":[{}]}}]}`, `{"deep":[{"one":{"set":[{"serial":"1"}]}}]}`, `{"deep":[{"one":{"set":[{}]}}]}`},
	} {
		if got, want := literal.Show(propose(members.Root(ruleSchema), object(c.config), object(c.prior))), literal.Show(object(c.want)); got != want {
			t.Errorf("%s: got %s, want %s", c.config, got, want)
		}
	}
}

func TestWhichPathsForceAReplacement(t *testing.T) {
	tag, name := cty.GetAttrPath("tags").IndexString("a"), cty.GetAttrPath("list").IndexInt(0).GetAttr("name")
	for _, c := range []struct {
		path                 cty.Path
		prior, planned, want string
	}{
		{tag, `{"tags":{"a":"x"}}`, `{"tags":{"a":"x","b":"x"}}`, "false"},
		{tag, `{}`, `{"tags":{"a":"x"}}`, "true"},
		{tag, `{"tags":{"a":"x"}}`, `{"tags":"?"}`, "true"},
		{tag, `{}`, `{"tags":"?"}`, "true"},
		{name, `{}`, `{"list":[{}]}`, "false"},
		{name, `{"list":[{}]}`, `{"list":[]}`, "false"},
		{cty.GetAttrPath("one").GetAttr("name"), `{}`, `{}`, "neither in the state nor in the plan"},
		{cty.GetAttrPath("tags").IndexString("a.b"), `{}`, `{}`, `tags["a.b"] requires replacement`},
	} {
		var changes bool
		err := run("plan", func(w *work) {
			w.schema = ruleSchema
			changes = w.changesAt(c.path, object(c.prior), object(c.planned))
		}).Err()
		got := fmt.Sprint(changes)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s to %s: got %s, want %s", c.prior, c.planned, got, c.want)
		}
	}
}

func TestAnIgnoredPathKeepsItsPriorValue(t *testing.T) {
	one, text := cty.NumberIntVal(1), cty.StringVal("a")
	tuple := func(elems ...cty.Value) cty.Value { return cty.TupleVal(elems) }
	mapOf := func(a, b cty.Value) cty.Value { return cty.MapVal(map[string]cty.Value{"a": a, "b": b}) }
	key, index := cty.IndexStringPath("a"), cty.IndexIntPath(0)
	unknownMap, nullMap, unknownList := cty.UnknownVal(cty.Map(cty.Number)), cty.NullVal(cty.Map(cty.Number)), cty.UnknownVal(cty.List(cty.Number))
	for name, c := range map[string]struct {
		path           cty.Path
		v, prior, want cty.Value
	}{
		"an unknown map":          {nil, unknownMap, mapOf(one, one), unknownMap},
		"a key into what is none": {key, tuple(one), tuple(text), tuple(text)},
		"unknown elements":        {index, unknownList, tuple(one), unknownList},
		"a null map":              {key, nullMap, nullMap, nullMap},
		"an entry of other type":  {key, mapOf(one, one), mapOf(text, text), mapOf(one, one)},
		"below a key":             {key.IndexInt(0), mapOf(tuple(one), tuple(one)), mapOf(tuple(cty.Zero), tuple(cty.Zero)), mapOf(tuple(cty.Zero), tuple(one))},
		"in a tuple":              {index, tuple(one, one), tuple(text), tuple(text, one)},
	} {
		if got := keepPrior(c.path, c.v, c.prior); !got.RawEquals(c.want) {
			t.Errorf("%s: got %#v, want %#v", name, got, c.want)
		}
	}
}
