package coerce_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/types"
)

// parse takes ; for a line break.
func parse(t *testing.T, source string) hcl.Body {
	t.Helper()
	file, diags := hclsyntax.ParseConfig([]byte(strings.ReplaceAll(source, ";", "\n")), "test.tf", hcl.InitialPos)
	if strings.HasPrefix(source, "{") {
		file, diags = hcljson.Parse([]byte(source), "test.tf.json")
	}
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return file.Body
}

func TestDecodeBodyAgreesWithHcldec(t *testing.T) {
	for _, source := range []string{
		`thingies = [];ports = ["1", 2];text = 5`,
		`thingies = null;a { n = 1 };a {};set { n = 1 };set { n = "1" };single {};group { n = 2 }`,
		`thingies = [{n = 1, inner = []}];map "x" { n = 1 };named "x" { n = "s" };named "y" { n = [] };mixed { n = 1 };mixed { n = "x" }`,
		`thingies = unknown;ports = secret;dynamic "b" {;for_each = [1, 2];content { n = b.value };}`,
		`thingies = [];dynamic "set" {;for_each = unknown;content { n = 1 };};dynamic "single" {;for_each = unknown;content { n = 1 };}`,
		`thingies = [];dynamic "b" {;for_each = secret;content { n = b.value };}`,
		`thingies = [];dynamic "map" {;for_each = {k = 1};labels = [map.key];content { n = map.value };}`,
		`{"thingies": [{"n": 1, "inner": null}], "a": [{"n": 1}], "map": {"k": {"n": "${1 + 1}"}}, "dynamic": {"b": {"for_each": [1], "content": {"n": 3}}}}`,
	} {
		want, wantDiags := hcldec.Decode(dynblock.Expand(parse(t, source), ctx), schema.DecoderSpec(), ctx)
		got, diags := coerce.DecodeBody(schema, parse(t, source), ctx)
		switch {
		case wantDiags.HasErrors():
			t.Errorf("%s: hcldec: %v", source, wantDiags)
		case diags.HasErrors():
			t.Errorf("%s: %v", source, diags)
		case !got.RawEquals(want):
			t.Errorf("%s:\ngot  %#v\nwant %#v", source, got, want)
		}
	}
}

func TestAttributesAsBlocks(t *testing.T) {
	for source, want := range map[string]string{
		``:                               `null`, // and Required is not enforced
		`thingies = []`:                  `[]`,
		`thingies { n = 1 };thingies {}`: `[{n = 1, inner = null}, {n = null, inner = null}]`,
		`thingies {;inner { n = 1 };inner { n = 1 };}`:                `[{n = null, inner = [{n = 1}]}]`,
		`dynamic "thingies" {;for_each = [];content {};}`:             `null`,
		`dynamic "thingies" {;for_each = unknown;content { n = 1 };}`: `[{n = unknown, inner = null}]`,
	} {
		wanted := fixture.Must(coerce.CoerceValue(schema, cty.ObjectVal(map[string]cty.Value{"thingies": eval(want)})))
		if got, diags := coerce.DecodeBody(schema, parse(t, source), ctx); diags.HasErrors() || !got.RawEquals(wanted) {
			t.Errorf("%s: got %#v, %v", source, got.GetAttr("thingies"), diags)
		}
	}
}

func TestOneAttributeBeyondTheSDKForbidsAttributesAsBlocks(t *testing.T) {
	for name, test := range map[string]struct {
		other   types.Attribute
		allowed bool
	}{
		"a string":                   {types.Attribute{Type: cty.String}, true},
		"a map of strings":           {types.Attribute{Type: cty.Map(cty.String)}, true},
		"a list of maps of strings":  {types.Attribute{Type: cty.List(cty.Map(cty.String))}, true},
		"a map of objects":           {types.Attribute{Type: cty.Map(nType)}, false},
		"an object":                  {types.Attribute{Type: nType}, false},
		"a tuple":                    {types.Attribute{Type: cty.EmptyTuple}, false},
		"a list of lists of objects": {types.Attribute{Type: cty.List(cty.List(nType))}, false},
		"a nested type":              {types.Attribute{NestedType: &types.Object{Nesting: types.NestingList}}, false},
	} {
		test.other.Optional = true
		shared := &types.NestedBlock{Nesting: types.NestingList, Attributes: map[string]*types.Attribute{"other": &test.other}}
		s := fixture.Must(types.Compile(&types.Block{
			Attributes: map[string]*types.Attribute{"thingies": {Type: cty.List(nType), Optional: true}},
			BlockTypes: map[string]*types.NestedBlock{"a": shared, "b": shared},
		}))
		if _, diags := coerce.DecodeBody(s, parse(t, `thingies {}`), nil); diags.HasErrors() == test.allowed {
			t.Errorf("beside %s: got %v", name, diags)
		}
	}
}

func TestDecodeBodyDiagnostics(t *testing.T) {
	source := `txet = 1;ports = [1, "s3cret"];a {};a {};a {};single {};single {};map "k" {};map "k" {};thingies = [];thingies {};b { n = nothing }`
	v, diags := coerce.DecodeBody(schema, parse(t, source), ctx)
	var got []string
	for _, d := range diags {
		got = append(got, fmt.Sprint(d.Subject.Start.Line, " ", d.Summary))
	}
	want := "1 Unsupported argument, 5 Too many a blocks, 12 Unknown variable, 9 Duplicate map block, 2 Incorrect attribute value type, " +
		"7 Duplicate single block, 11 Unsupported block type"
	if strings.Join(got, ", ") != want {
		t.Fatalf("got %q\n%v", got, diags.Errs())
	}
	if !strings.Contains(diags[4].Detail, "ports.1") {
		t.Errorf("no path in %q", diags[4].Detail)
	}
	if errs := v.Type().TestConformance(schema.ImpliedType()); errs != nil {
		t.Errorf("the result does not conform: %v", errs)
	}
}

func ExampleDecodeBody() {
	s, _ := types.Compile(&types.Block{Attributes: map[string]*types.Attribute{
		"rule": {Type: cty.List(cty.Object(map[string]cty.Type{"port": cty.Number})), Optional: true},
	}})
	file, _ := hclsyntax.ParseConfig([]byte(`rule { port = 443 }`), "main.tf", hcl.InitialPos)

	v, _ := coerce.DecodeBody(s, file.Body, nil)
	fmt.Println(v.GetAttr("rule").LengthInt())
	// Output: 1
}
