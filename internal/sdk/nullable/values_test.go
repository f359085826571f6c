package nullable

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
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

// parse reads a value of f from JSON, in which a missing attribute is null. No text is an
// unavailable value, and "?" an unknown one. "plain" is the zero of a Go type that cannot
// say unset, and "nil" is its nil slice or map.
func parse(f *sdkdata.Field, text string) tree.Value {
	if text == "" {
		return tree.Value{}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var doc any
	if err := decoder.Decode(&doc); err != nil {
		panic(fmt.Sprintf("%s: %v", text, err))
	}
	return build(f.Shape, doc)
}

func build(s *shape.Shape, doc any) tree.Value {
	var keys []string
	var children []tree.Value
	switch doc := doc.(type) {
	case nil:
		return tree.NullOf(s)
	case bool:
		return tree.FromScalar(tree.BoolScalar(doc))
	case json.Number:
		return tree.FromNumber(fixture.Must(number.Parse(doc.String())))
	case string:
		switch doc {
		case "?":
			return tree.UnknownOf(s)
		case "plain":
			return tree.ZeroOf(s).AsPlain()
		case "nil":
			return tree.NullOf(s).AsPlain()
		}
		return tree.FromScalar(tree.StringScalar(doc))
	case []any:
		for _, elem := range doc {
			children = append(children, build(s.Elem, elem))
		}
	case map[string]any:
		if s.Kind == shape.Object {
			for i, name := range s.Names {
				children = append(children, build(s.Fields[i], doc[name]))
			}
			break
		}
		keys = slices.Sorted(maps.Keys(doc))
		for _, key := range keys {
			children = append(children, build(s.Elem, doc[key]))
		}
	}
	return tree.Compose(s, keys, children)
}

// show tells apart all that the rules do, and gives a set one order.
func show(v tree.Value) string {
	v = v.Flat()
	switch {
	case v.State() == tree.Unavailable:
		return "unavailable"
	case v.State() == tree.Null:
		return "null"
	case v.State() == tree.Unknown:
		return "?"
	case v.Kind() == shape.Bool:
		return fmt.Sprint(!v.IsZero())
	case v.Kind() == shape.Number:
		return fmt.Sprint(v.Number().Nearest())
	case v.Kind() == shape.String:
		return fmt.Sprintf("%q", v.Text())
	}
	parts := make([]string, v.Len())
	for i := range parts {
		if parts[i] = show(v.Child(i)); v.Kind().IsMapping() {
			parts[i] = v.Key(i) + "=" + parts[i]
		}
	}
	if v.Kind() == shape.Set {
		slices.Sort(parts)
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func check(t *testing.T, f *sdkdata.Field, got tree.Value, want string) {
	t.Helper()
	if got, want := show(got), show(parse(f, want)); got != want {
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
