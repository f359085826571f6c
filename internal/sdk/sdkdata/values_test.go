package sdkdata

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/literal"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// field returns an attribute of the schema of all the tables.
func field(name string) *Field {
	text := &schema.Schema{Type: schema.TypeString}
	blocks := &schema.Resource{Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Optional: true},
		"port": {Type: schema.TypeInt, Optional: true},
		"keys": {Type: schema.TypeList, Optional: true, Elem: text},
	}}
	defaulted := &schema.Resource{Schema: map[string]*schema.Schema{
		"flag": {Type: schema.TypeBool, Optional: true},
		"port": {Type: schema.TypeInt, Optional: true, Default: 1},
	}}
	lower := &schema.Schema{Type: schema.TypeString, StateFunc: func(v any) string { return strings.ToLower(v.(string)) }}
	return fieldOf(&schema.Resource{Schema: map[string]*schema.Schema{
		"defaulted": {Type: schema.TypeSet, Optional: true, Elem: defaulted},
		"text":      {Type: schema.TypeString, Optional: true},
		"float":     {Type: schema.TypeFloat, Optional: true},
		"mtu":       {Type: schema.TypeInt, Optional: true, Default: 1500},
		"odd":       {Type: schema.TypeList, Optional: true, Elem: text, DefaultFunc: func() (any, error) { return []any{"a"}, nil }},
		"map":       {Type: schema.TypeMap, Optional: true, Elem: text},
		"maps":      {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeMap}},
		"strings":   {Type: schema.TypeSet, Optional: true, Elem: text},
		"hashed":    {Type: schema.TypeSet, Optional: true, Elem: text, Set: func(any) int { return 1 }},
		"lowered":   {Type: schema.TypeSet, Optional: true, Elem: lower},
		"list":      {Type: schema.TypeList, Optional: true, Elem: blocks},
		"set":       {Type: schema.TypeSet, Optional: true, Elem: blocks},
	}}, name)
}

func parse(f *Field, text string) tree.Value { return literal.Parse(f.Shape, text) }

func check(t *testing.T, about string, f *Field, got tree.Value, want string) {
	t.Helper()
	if got, want := literal.Show(got), literal.Show(parse(f, want)); got != want {
		t.Errorf("%s: got %s, want %s", about, got, want)
	}
}
