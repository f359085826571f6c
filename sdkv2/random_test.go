package sdkv2_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

// A drawer draws SDK schemas and configurations for them.
type drawer struct {
	*fixture.Random
	// quirks allows what makes the SDK's values differ from the configuration:
	// StateFunc, suppressed diffs, Computed.
	quirks   bool
	nullable []string // every attribute that has no default
}

func (d *drawer) body(depth int, path string) fields {
	body := fields{}
	for i := range 1 + d.IntN(4) {
		name := string(rune('a' + i))
		body[name] = d.field(depth, path+name)
	}
	return body
}

func (d *drawer) field(depth int, path string) *schema.Schema {
	s := optional(fixture.Pick(d.Random, schema.TypeBool, schema.TypeInt, schema.TypeString, schema.TypeString, schema.TypeFloat, schema.TypeList, schema.TypeSet, schema.TypeList, schema.TypeSet, schema.TypeMap))
	switch {
	case (s.Type == schema.TypeList || s.Type == schema.TypeSet) && depth > 0 && !d.OneIn(3):
		blocksOf(d.body(depth-1, path+"."))(s)
		if d.OneIn(3) {
			single(s)
		}
		s.Computed = d.quirks && d.OneIn(6)
		return s
	case s.Type == schema.TypeList || s.Type == schema.TypeSet || s.Type == schema.TypeMap:
		of(fixture.Pick(d.Random, schema.TypeString, schema.TypeInt))(s)
	case d.OneIn(5):
		s.Default = map[schema.ValueType]any{schema.TypeBool: d.OneIn(2), schema.TypeInt: d.IntN(2), schema.TypeString: "x", schema.TypeFloat: 0.5}[s.Type]
		return s
	}
	switch {
	case !d.quirks:
	case s.Type == schema.TypeString && d.OneIn(3):
		fixture.Pick(d.Random, lowercased, ignoresCase)(s)
	case d.OneIn(4):
		fixture.Pick(d.Random, computed, computed, result)(s)
	}
	d.nullable = append(d.nullable, path)
	return s
}

// A draft is a configuration: HCL for an argument, and a []draft for blocks.
type draft map[string]any

// edit returns old with some of it changed, so that plans are mostly small.
func (d *drawer) edit(body fields, old draft) draft {
	out := draft{}
	for _, name := range slices.Sorted(maps.Keys(body)) {
		s := body[name]
		r, isBlock := s.Elem.(*schema.Resource)
		switch {
		case !s.Optional:
		case old != nil && !d.OneIn(3):
			out[name] = old[name]
		case isBlock:
			blocks, _ := old[name].([]draft)
			n := fixture.Pick(d.Random, len(blocks), len(blocks), 0, 1, 2, 3)
			if s.MaxItems == 1 {
				n = min(n, 1)
			}
			blocks = append(slices.Clone(blocks), nil, nil, nil)[:n]
			for i := range blocks {
				blocks[i] = d.edit(r.Schema, blocks[i])
			}
			out[name] = blocks
		case d.OneIn(10):
			out[name] = "unknown(" + d.literal(s) + ")"
		case !d.OneIn(3):
			out[name] = d.literal(s)
		}
	}
	return out
}

func (d *drawer) literal(s *schema.Schema) string {
	switch s.Type {
	case schema.TypeBool:
		return fixture.Pick(d.Random, "false", "true")
	case schema.TypeInt:
		return fixture.Pick(d.Random, "0", "1", "2")
	case schema.TypeFloat:
		return fixture.Pick(d.Random, "0", "0.1")
	case schema.TypeString:
		return fixture.Pick(d.Random, `""`, `""`, `"x"`, `"X"`, `"y"`)
	}
	var elems []string
	for i := range d.IntN(3) {
		elem := d.literal(s.Elem.(*schema.Schema))
		if s.Type == schema.TypeMap {
			elem = fmt.Sprintf("k%d = %s", i, elem)
		}
		elems = append(elems, elem)
	}
	if s.Type == schema.TypeMap {
		return "{" + strings.Join(elems, ", ") + "}"
	}
	return "[" + strings.Join(elems, ", ") + "]"
}

// known returns a configuration with no unknowns.
func known(source string) string { return strings.ReplaceAll(source, "unknown(", "(") }

func (c draft) String() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c)) {
		switch v := c[name].(type) {
		case string:
			fmt.Fprintf(&b, "%s = %s\n", name, v)
		case []draft:
			for _, block := range v {
				fmt.Fprintf(&b, "%s {\n%s}\n", name, block)
			}
		}
	}
	return b.String()
}

func describe(body fields) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(body)) {
		s := body[name]
		part := name + ":" + strings.TrimPrefix(s.Type.String(), "Type")
		for flag, on := range map[string]bool{"+computed": s.Computed, "+statefunc": s.StateFunc != nil, "+suppress": s.DiffSuppressFunc != nil, fmt.Sprint("=", s.Default): s.Default != nil} {
			if on {
				part += flag
			}
		}
		if r, ok := s.Elem.(*schema.Resource); ok {
			part += describe(r.Schema)
		}
		parts = append(parts, part)
	}
	return "{" + strings.Join(parts, " ") + "}"
}
