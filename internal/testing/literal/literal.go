// Package literal reads and writes the values in the tables of tests.
package literal

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Parse reads a value of shape s from JSON, in which a missing attribute is null. No text is an
// unavailable value, and "?" an unknown one.
func Parse(s *shape.Shape, text string) tree.Value {
	if text == "" {
		return tree.Value{}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var doc any
	if err := decoder.Decode(&doc); err != nil {
		panic(fmt.Sprintf("%s: %v", text, err))
	}
	return build(s, doc)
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
		if doc == "?" {
			return tree.UnknownOf(s)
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

// Show tells apart all that the rules do, and gives a set one order.
func Show(v tree.Value) string {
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
		return string(v.Number().AppendText(nil))
	case v.Kind() == shape.String:
		return fmt.Sprintf("%q", v.Text())
	}
	parts := make([]string, v.Len())
	for i := range parts {
		if parts[i] = Show(v.Child(i)); v.Kind().IsMapping() {
			parts[i] = v.Key(i) + "=" + parts[i]
		}
	}
	if v.Kind() == shape.Set {
		slices.Sort(parts)
	}
	return "(" + strings.Join(parts, " ") + ")"
}
