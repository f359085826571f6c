package fit

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// The keys of struct tags.
const (
	ctyTag          = "cty"
	jsonTag         = "json"
	mapstructureTag = "mapstructure"
)

// A field is one that may stand for an attribute, perhaps in an embedded struct.
type field struct {
	ir.StructField
	attribute string // until it is matched, the name that it asks for
	tagName   string
	options   []string // of its json tag
	naming    naming
	depth     int
}

// A naming says how a field finds its attribute.
type naming uint8

const (
	bySpelling naming = iota // of its tag, or else of its Go name
	byNames                  // exactly
	byCtyTag                 // exactly, and it must find one
	leftOut                  // by Names
	passedOver               // untagged and embedded, beside cty tags
)

func (f field) isQuoted() bool {
	return slices.Contains(f.options, "string") && (f.Type.Kind == ir.Bool || f.Type.Kind == ir.Integer || f.Type.Kind == ir.Float)
}

func tag(f ir.StructField, key string) string { return reflect.StructTag(f.Tag).Get(key) }

func jsonOptions(f ir.StructField) []string { return strings.Split(tag(f, jsonTag), ",")[1:] }

// embeds reports whether f is embedded, in Go or by its json tag.
func embeds(f ir.StructField, key string) bool {
	return f.Embedded || key == jsonTag && f.Exported && slices.Contains(jsonOptions(f), "embed")
}

// hasTag reports whether a field of t, or of a struct that it embeds, has a tag with this key.
func hasTag(t *ir.Type, key string) bool {
	return slices.ContainsFunc(t.Fields, func(f ir.StructField) bool {
		return tag(f, ctyTag) != "-" && (tag(f, key) != "" || embeds(f, key) && hasTag(f.Type, key))
	})
}

func hasExportedField(t *ir.Type) bool {
	return slices.ContainsFunc(t.Fields, func(f ir.StructField) bool { return f.Exported || f.Embedded && hasExportedField(f.Type) })
}

// collect gathers the fields of t by the tags with this key.
func (m *matching) collect(t *ir.Type, key string, depth int) {
	for _, declared := range t.Fields {
		f := field{StructField: declared, depth: depth}
		f.tagName = tag(declared, key)
		if key != ctyTag {
			f.tagName, _, _ = strings.Cut(f.tagName, ",")
		}
		isHidden := f.tagName == "-" || tag(declared, ctyTag) == "-"
		if isHidden {
			f.tagName = ""
		}
		if key == jsonTag {
			f.options = jsonOptions(declared)
		}
		m.Spellings[f.Name], m.Spellings[f.tagName] = true, true

		renamed, isNamed := m.Names[f.Name]
		if !isNamed && f.tagName != "" {
			renamed, isNamed = m.Names[f.tagName]
		}
		isEmbedded := embeds(declared, key) && f.tagName == "" && !isNamed
		isOneValue := !hasExportedField(f.Type) && f.Type.WritesText
		switch {
		case isNamed && renamed == "":
			m.add(f, cmp.Or(f.tagName, f.Name), leftOut)
		case !isNamed && (isHidden || f.tagName == "" && f.Name == "ForceSendFields" && f.Type.Exact == "[]string"):
		case isEmbedded && f.Type.Kind == ir.Open && !f.Type.HasMethods:
			m.Unsure = true // it may be a struct that lies too deep to have been described
		case isEmbedded && f.Type.Kind == ir.Record && !isOneValue:
			innerKey := key
			if !hasTag(f.Type, key) && hasTag(f.Type, jsonTag) {
				innerKey = jsonTag
			}
			m.collect(f.Type, innerKey, depth+1)
		case !f.Exported:
			if key == ctyTag && f.tagName != "" || f.Embedded && f.Type.Kind == ir.Record && (f.tagName != "" || isNamed) {
				m.fail(WrongType, below(m.path, cmp.Or(renamed, f.tagName)), "field %s of %s is not exported", f.Name, t.Name)
			}
		case isNamed:
			m.add(f, renamed, byNames)
		case isEmbedded && slices.Contains(f.options, "embed") && (f.Type.Kind == ir.Dictionary || f.Type.Bare == rawJSON):
			m.hasRest = true
		case key != ctyTag:
			m.add(f, cmp.Or(f.tagName, f.Name), bySpelling)
		case f.tagName != "":
			m.add(f, f.tagName, byCtyTag)
		case depth > 0 && !hasTag(t, ctyTag):
			m.add(f, f.Name, passedOver)
		}
	}
}

func (m *matching) add(f field, attribute string, how naming) {
	f.attribute, f.naming = attribute, how
	m.found = append(m.found, f)
}
