package types_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/encoding/unicode"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/types"
)

var (
	secret  = types.Block{Attributes: map[string]*types.Attribute{"key": {Type: cty.String, Optional: true, Sensitive: true, Description: "A key."}}}
	dynamic = types.Block{Attributes: map[string]*types.Attribute{"any": {Type: cty.DynamicPseudoType, Optional: true}}}
	keyType = cty.Object(map[string]cty.Type{"key": cty.String})
)

var everything = fixture.Must(types.Compile(&types.Block{
	Attributes: map[string]*types.Attribute{
		"tags":   {Type: cty.Map(cty.String), Optional: true, Deprecated: true},
		"nested": {Optional: true, NestedType: &types.Object{Nesting: types.NestingList, Attributes: secret.Attributes}},
	},
	BlockTypes: map[string]*types.NestedBlock{
		"single": {Block: secret, Nesting: types.NestingSingle}, "group": {Block: secret, Nesting: types.NestingGroup},
		"list": {Block: secret, Nesting: types.NestingList}, "set": {Block: secret, Nesting: types.NestingSet},
		"map": {Block: secret, Nesting: types.NestingMap}, "tuple": {Block: dynamic, Nesting: types.NestingList},
		"object": {Block: dynamic, Nesting: types.NestingMap},
		"attr":   {Block: secret, Nesting: types.NestingList, ConfigMode: types.ConfigModeAttr},
		"result": {Block: secret, Nesting: types.NestingSet, Computed: true},
	},
}))

func checkSpec(t *testing.T, name string, s *types.Schema) {
	t.Helper()
	if got := hcldec.ImpliedType(s.DecoderSpec()).WithoutOptionalAttributesDeep(); !got.Equals(s.ImpliedType()) {
		t.Errorf("%s: the spec implies %#v", name, got)
	}
	if errs := s.EmptyValue().Type().TestConformance(s.ImpliedType()); errs != nil {
		t.Errorf("%s: the empty value: %v", name, errs)
	}
}

func TestImpliedTypeAndEmptyValue(t *testing.T) {
	want := cty.Object(map[string]cty.Type{
		"tags":   cty.Map(cty.String),
		"nested": cty.List(keyType),
		"single": keyType,
		"group":  keyType,
		"list":   cty.List(keyType),
		"set":    cty.Set(keyType),
		"map":    cty.Map(keyType),
		"tuple":  cty.DynamicPseudoType,
		"object": cty.DynamicPseudoType,
		"attr":   cty.List(keyType),
		"result": cty.Set(keyType),
	})
	if !everything.ImpliedType().Equals(want) {
		t.Errorf("got %#v", everything.ImpliedType())
	}
	checkSpec(t, "everything", everything)
	checkSpec(t, "nil", nil)
	if decoded, diags := hcldec.Decode(hcl.EmptyBody(), everything.DecoderSpec(), nil); diags.HasErrors() || !decoded.RawEquals(everything.EmptyValue()) {
		t.Errorf("an empty body gives %#v, %v", decoded, diags)
	}
}

func TestLookupTakesAPathWithOrWithoutIndexes(t *testing.T) {
	for _, path := range []string{"single.key", "list.key", "list.0.key", "set.*.key", "map.key", "map.a.key", `map["key"].key`, "nested.key", "attr[0].key"} {
		m, err := everything.Lookup(path)
		switch {
		case err != nil:
			t.Errorf("%s: %v", path, err)
		case !m.Sensitive:
			t.Errorf("%s: not Sensitive", path)
		case m.Description != "A key.":
			t.Errorf("%s: the description is %q", path, m.Description)
		}
	}
	for path, want := range map[string]string{"list": "true true false", "attr": "false true false", "result": "false false true", "tags.env": "false true false"} {
		if m, err := everything.Lookup(path); fmt.Sprint(m.IsBlock, m.Optional, m.Computed) != want {
			t.Errorf("%s: got %+v, %v", path, m, err)
		}
	}
	for _, path := range []string{"", "lst", "list.kye", "single.0.key", "list.0.0.key", "tags.a.b", "list..key"} {
		if _, err := everything.Lookup(path); err == nil {
			t.Errorf("%q was found", path)
		}
	}
}

func TestCompileReportsEveryMistake(t *testing.T) {
	cycle := &types.NestedBlock{Nesting: types.NestingList}
	cycle.BlockTypes = map[string]*types.NestedBlock{"again": cycle}
	loop := &types.Attribute{Optional: true}
	loop.NestedType = &types.Object{Nesting: types.NestingSingle, Attributes: map[string]*types.Attribute{"again": loop}}
	_, err := types.Compile(&types.Block{
		Attributes: map[string]*types.Attribute{
			"a": nil, "b": {Type: cty.Bool}, "c": {Optional: true}, "d": {Type: cty.Bool, Required: true, Computed: true},
			"e f": {Type: cty.Bool, Optional: true},
			"g":   {Type: cty.Bool, Optional: true},
			"h":   loop,
			"i":   {Type: cty.List(cty.NilType), Optional: true},
		},
		BlockTypes: map[string]*types.NestedBlock{
			"g": {Nesting: types.NestingList}, "j": cycle, "k": {}, "l": {Nesting: types.NestingList, MinItems: 2, MaxItems: 1},
			"m": {Nesting: types.NestingSet, Block: dynamic},
			"n": {Nesting: types.NestingList, Computed: true, ConfigMode: types.ConfigModeBlock},
			"o": {Nesting: types.NestingList, ConfigMode: types.ConfigModeAttr, Block: types.Block{BlockTypes: map[string]*types.NestedBlock{"p": {Nesting: types.NestingList, ConfigMode: types.ConfigModeBlock}}}},
		},
	})
	var got []string
	for line := range strings.Lines(err.Error()) {
		got = append(got, strings.Split(line, ":")[0])
	}
	if want := `a b c d ["e f"] g h.again i j.again k l m n o.p`; strings.Join(got, " ") != want {
		t.Errorf("want mistakes at %s, got:\n%v", want, err)
	}
}

func TestCompileCopiesAndShares(t *testing.T) {
	// Written out, this has 2^60 blocks.
	b := &types.NestedBlock{Nesting: types.NestingList, Attributes: map[string]*types.Attribute{"x": {Type: cty.Bool, Optional: true}}}
	leaf := b.Attributes["x"]
	for range 60 {
		b = &types.NestedBlock{Nesting: types.NestingList, BlockTypes: map[string]*types.NestedBlock{"l": b, "r": b}}
	}
	s := fixture.Must(types.Compile(&b.Block))
	leaf.Sensitive = true
	if m, err := s.Lookup(strings.Repeat("r.", 60) + "x"); err != nil || m.Sensitive {
		t.Error(m.Sensitive, err)
	}
}

func TestWhatIsSensitiveIsMarkedAtAnyDepth(t *testing.T) {
	file, _ := hclsyntax.ParseConfig([]byte(`
		tags = { env = "prod" }
		nested = [{ key = "a" }]
		attr = [{ key = "b" }]
		single { key = "c" }
		list { key = "d" }
		set { key = "e" }
		map "m" { key = "f" }`), "", hcl.InitialPos)
	v, _ := hcldec.Decode(file.Body, everything.DecoderSpec(), nil)
	ctx := &hcl.EvalContext{Variables: map[string]cty.Value{"v": everything.MarkSensitive(v, "secret")}}
	for source, want := range map[string]bool{
		`"${v.tags.env}!"`: false, `"${v.nested[0].key}!"`: true, `"${v.attr[0].key}!"`: true, `"${v.single.key}!"`: true,
		`"${v.list[0].key}!"`: true, `[for s in v.set: s.key][0]`: true, `"${v.map.m.key}!"`: true, `v.list[0]`: false,
	} {
		expr, _ := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos)
		if got, diags := expr.Value(ctx); diags.HasErrors() || got.HasMark("secret") != want {
			t.Errorf("%s: got %#v, %v", source, got, diags)
		}
	}
}

const schemaJSON = `{"version": 1, "block": {
  "attributes": {"name": {"type": "string", "required": true, "description": "Où"}},
  "block_types": {"rule": {"nesting_mode": "list", "max_items": 1, "block": {"attributes": {"port": {"type": "number", "optional": true}}}}}
}}`

func TestFromJSONAsSaved(t *testing.T) {
	for name, data := range map[string]string{
		"clean": schemaJSON, "CRLF": strings.ReplaceAll(schemaJSON, "\n", "\r\n"), "BOM": "\ufeff" + schemaJSON,
		"UTF-16": fixture.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(schemaJSON)),
	} {
		s, err := types.FromJSON([]byte(data))
		m, _ := s.Lookup("name")
		switch {
		case err != nil:
			t.Errorf("%s: %v", name, err)
		case m.Description != "Où":
			t.Errorf("%s: the description is %q", name, m.Description)
		case !m.Required:
			t.Errorf("%s: not Required", name)
		}
	}
	for _, data := range []string{"", "null", "{}", `{"block": {"attributes": {"a": null}}}`, `{"block": {"attributes": {"a": {"type": ["object", {}, ["x"]], "optional": true}}}}`} {
		if _, err := types.FromJSON([]byte(data)); err == nil {
			t.Errorf("%q compiled", data)
		}
	}
}

func TestProvidersFromJSON(t *testing.T) {
	document := `{"format_version": "1.0", "provider_schemas": {"example.com/a/b": {"resource_schemas": {"b_thing": %s}}}}`
	providers, err := types.ProvidersFromJSON(fmt.Appendf(nil, document, schemaJSON))
	if m, _ := providers["example.com/a/b"].Resources["b_thing"].Lookup("rule"); err != nil || m.MaxItems != 1 {
		t.Error(m, err)
	}
	_, err = types.ProvidersFromJSON(fmt.Appendf(nil, document, strings.Replace(schemaJSON, `"list"`, `"heap"`, 1)))
	if want := `["example.com/a/b"].resource_schemas.b_thing.rule: invalid nesting mode`; !strings.HasPrefix(fmt.Sprint(err), want) {
		t.Error(err)
	}
}

func TestCorpusCompiles(t *testing.T) {
	if fixture.CorpusDir() == "" {
		t.Skip("there is no corpus")
	}
	for _, e := range fixture.Corpus() {
		checkSpec(t, e.Name, e.Schema)
	}
	providers, err := types.ProvidersFromJSON(fixture.Must(os.ReadFile(filepath.Join(fixture.CorpusDir(), "provider-schemas.json"))))
	if err != nil || len(providers) == 0 {
		t.Error(err)
	}
}

func TestImpliedTypeTakesNoAllocations(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { everything.ImpliedType() }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzFromJSON(f *testing.F) {
	f.Add([]byte(schemaJSON))
	f.Add([]byte(`{"block":{"attributes":{"a":{"optional":true,"nested_type":{"nesting_mode":"map","attributes":{"b":{"computed":true,"type":["set","dynamic"]}}}}}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := types.FromJSON(data); err == nil {
			checkSpec(t, "fuzzed", s)
		}
	})
}

func ExampleCompile() {
	s, _ := types.Compile(&types.Block{BlockTypes: map[string]*types.NestedBlock{
		"rule": {Nesting: types.NestingList, ConfigMode: types.ConfigModeAttr, Block: types.Block{
			Attributes: map[string]*types.Attribute{"port": {Type: cty.Number, Required: true}},
		}},
	}})
	rule, _ := s.Lookup("rule")
	fmt.Println(rule.Type.FriendlyName(), rule.IsBlock)
	// Output: list of object false
}
