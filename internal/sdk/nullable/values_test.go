package nullable

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/literal"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// resource returns the schema of all the tables. In each kind of block, only flag is Nullable.
func resource(t *testing.T, lifecycle Lifecycle) *sdkdata.Field {
	t.Helper()
	blocks := func(kind schema.ValueType, forceNew bool) *schema.Schema {
		return &schema.Schema{Type: kind, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"flag": {Type: schema.TypeBool, Optional: true, ForceNew: forceNew},
			"name": {Type: schema.TypeString, Optional: true},
			"port": {Type: schema.TypeInt, Optional: true},
		}}}
	}
	text := &schema.Schema{Type: schema.TypeString}
	lower := func(v any) string { return strings.ToLower(v.(string)) }
	never := func(_, _, _ string, _ *schema.ResourceData) bool { return false }
	body := map[string]*schema.Schema{
		"ordinary":   {Type: schema.TypeBool, Optional: true},
		"flag":       {Type: schema.TypeBool, Optional: true},
		"fixed":      {Type: schema.TypeBool, Optional: true, ForceNew: true},
		"suppressed": {Type: schema.TypeBool, Optional: true, ForceNew: true, DiffSuppressFunc: never},
		"computed":   {Type: schema.TypeString, Optional: true, Computed: true},
		"lower":      {Type: schema.TypeString, Optional: true, StateFunc: lower},
		"zones":      {Type: schema.TypeList, Optional: true, Computed: true, Elem: text},
		"tags":       {Type: schema.TypeMap, Optional: true, Elem: text},
		"fixed_tags": {Type: schema.TypeMap, Optional: true, ForceNew: true, Elem: text},
		"list":       blocks(schema.TypeList, false),
		"set":        blocks(schema.TypeSet, false),
		"fixed_list": blocks(schema.TypeList, true),
		"fixed_set":  blocks(schema.TypeSet, true),
		"mixed_set": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"flag": {Type: schema.TypeBool, Optional: true},
			"name": {Type: schema.TypeString, Optional: true},
			"tags": {Type: schema.TypeMap, Optional: true, Elem: text},
			"keys": {Type: schema.TypeSet, Optional: true, Elem: text},
			"list": blocks(schema.TypeList, false),
		}}},
	}
	root := sdkdata.NewResource(body, fixture.Must(sdkdata.ShapeOf(&schema.Resource{Schema: body})))
	for path, declared := range body {
		if path == "ordinary" {
			continue
		}
		if sdkdata.BodyOf(declared) != nil {
			path += ".flag"
		}
		if err := Declare(root, path, lifecycle); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// alone returns the one attribute of a resource, with these paths Nullable.
func alone(t *testing.T, declared *schema.Schema, nullable ...string) *sdkdata.Field {
	t.Helper()
	body := map[string]*schema.Schema{"it": declared}
	root := sdkdata.NewResource(body, fixture.Must(sdkdata.ShapeOf(&schema.Resource{Schema: body})))
	for _, path := range nullable {
		if err := Declare(root, path, Updated); err != nil {
			t.Fatal(err)
		}
	}
	return root.Attr("it")
}

func attributeBlocks(kind schema.ValueType, body map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{Type: kind, Optional: true, ConfigMode: schema.SchemaConfigModeAttr, Elem: &schema.Resource{Schema: body}}
}

func parse(f *sdkdata.Field, text string) tree.Value { return literal.Parse(f.Shape, text) }

func check(t *testing.T, f *sdkdata.Field, got tree.Value, want string) {
	t.Helper()
	if got, want := literal.Show(got), literal.Show(parse(f, want)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func pathsOf(fields []*sdkdata.Field) string {
	var names []string
	for _, f := range fields {
		names = append(names, f.Path())
	}
	return strings.Join(names, " ")
}

// A row is a case of a rule that makes one value of an attribute out of two.
type row struct{ name, attr, v, other, want string }

func checkRule(t *testing.T, rule func(f *sdkdata.Field, v, other tree.Value) tree.Value, rows []row) {
	root := resource(t, Updated)
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			f := root.Attr(r.attr)
			check(t, f, rule(f, parse(f, r.v), parse(f, r.other)), r.want)
		})
	}
}
