package bind

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A matching has the fields of a struct that stand for attributes, sorted by attribute.
type matching struct {
	collector
	goType reflect.Type
	fields []structField
}

// match finds the fields of the struct t for the attributes of the object s. If s is nil, the
// fields are to decide the attributes.
func (m mode) match(t reflect.Type, s *shape.Shape) matching {
	switch {
	case hasTag(t, ctyTag, nil):
		return m.matchByTag(t, s, ctyTag)
	case m.forSet && hasTag(t, mapstructureTag, nil):
		// A struct that d.Set takes must mean what it means to d.Set. But a client's
		// struct may have these tags for other ends, beside the json tags that fit.
		found := m.matchByTag(t, s, mapstructureTag)
		fits := s != nil && found.errs == nil
		if fits || !hasTag(t, jsonTag, nil) {
			return found
		}
	}
	return m.matchByTag(t, s, jsonTag)
}

func (m mode) matchByTag(t reflect.Type, s *shape.Shape, key string) matching {
	c := matching{rules: m.rules, goType: t}
	c.collect(t, key, nil, nil)
	if t.NumField() > 0 && !hasExportedField(t) && c.errs == nil {
		c.errs = paths.Failf("%w: %s has no exported field", paths.ErrType, t)
	}
	if s != nil {
		c.matchTo(s)
		return c
	}
	c.keepDominant(slices.DeleteFunc(c.found, func(f structField) bool { return f.naming == leftOut || f.naming == passedOver }))
	return c
}

// folded is a name without case, _ and -, so that displayName is spelt like display_name.
func folded(name string) string { return strings.ToLower(delimiters.Replace(name)) }

var delimiters = strings.NewReplacer("_", "", "-", "")

// spellings has the attributes of an object by their folded names.
type spellings map[string][]string

func spellingsOf(attributes []string) spellings {
	all := make(spellings, len(attributes))
	for _, attribute := range attributes {
		key := folded(attribute)
		all[key] = append(all[key], attribute)
	}
	return all
}

// like returns the attributes that are spelt like name. One with that very name is the only one.
func (all spellings) like(name string) []string {
	like := all[folded(name)]
	if slices.Contains(like, name) {
		return []string{name}
	}
	return like
}

func (c *matching) matchTo(s *shape.Shape) {
	all := spellingsOf(s.Names)
	settled := make(map[string]bool) // by a field that is left out
	var first, second, unmatched []structField
	for _, f := range c.found {
		switch _, exists := s.Find(f.attribute); {
		case f.naming == passedOver:
		case f.naming == leftOut:
			for _, attribute := range slices.Concat(all.like(f.attribute), all.like(f.goName)) {
				settled[attribute] = true
			}
		case f.naming == bySpelling && len(all.like(f.attribute)) > 0:
			first = c.appendSpelt(first, f, all.like(f.attribute))
		case f.naming == bySpelling:
			second = append(second, f)
		case exists:
			first = append(first, f)
		case f.naming == byCtyTag:
			c.errs = append(c.errs, s.NoAttribute(f.attribute))
		default:
			unmatched = append(unmatched, f)
		}
	}
	// A Go name gets only what no tag has: `DestinationURI URISet "dest-uri"` is destination_uri.
	taken := attributesOf(first)
	for _, f := range second {
		like := all.like(f.goName)
		if len(like) == 0 || len(like) == 1 && taken[like[0]] {
			unmatched = append(unmatched, f)
		} else {
			first = c.appendSpelt(first, f, like)
		}
	}
	c.keepDominant(first)

	taken = attributesOf(c.fields)
	for _, f := range c.found {
		if like := all.like(f.goName); f.naming == passedOver && len(like) == 1 && !taken[like[0]] {
			c.fail(like[0], `field %s is in an embedded struct that has no tags; name it in convert.Names, or tag the struct cty:"-"`, f.goName)
		}
	}
	free := slices.DeleteFunc(slices.Clone(s.Names), func(attribute string) bool {
		return taken[attribute] || settled[attribute] || c.rules.needsNoField(attribute)
	})
	if len(unmatched) > 0 && len(free) > 0 && c.rest == nil {
		c.errs.Add(paths.Attr(unmatched[0].attribute), paths.Fail(c.errUnmatched(unmatched, free)))
	}
}

func attributesOf(fields []structField) map[string]bool {
	attributes := make(map[string]bool, len(fields))
	for _, f := range fields {
		attributes[f.attribute] = true
	}
	return attributes
}

// appendSpelt adds f for the one attribute that it is spelt like, unless Names leaves that out.
func (c *matching) appendSpelt(fields []structField, f structField, like []string) []structField {
	like = slices.DeleteFunc(slices.Clone(like), c.rules.leavesOut)
	if len(like) > 1 {
		c.fail(like[0], "field %s of %s is spelt like the attributes %s; choose one in convert.Names", f.goName, c.goType, strings.Join(like, " and "))
	}
	if len(like) != 1 {
		return fields
	}
	f.attribute = like[0]
	return append(fields, f)
}

// keepDominant keeps one field for each attribute. As in encoding/json, a field hides those
// that are embedded more deeply, and a tag hides the Go name that it repeats.
func (c *matching) keepDominant(fields []structField) {
	slices.SortStableFunc(fields, func(a, b structField) int {
		return cmp.Or(strings.Compare(a.attribute, b.attribute), len(a.index)-len(b.index), len(b.tagName)-len(a.tagName))
	})
	for _, f := range fields {
		if len(c.fields) == 0 || c.fields[len(c.fields)-1].attribute != f.attribute {
			c.fields = append(c.fields, f)
			continue
		}
		kept := c.fields[len(c.fields)-1]
		isHidden := len(kept.index) < len(f.index) || f.tagName == "" && kept.tagName == f.goName
		if !isHidden {
			c.fail(f.attribute, "fields %s and %s of %s both stand for this attribute; leave one out with convert.Names", kept.goName, f.goName, c.goType)
		}
	}
}

// errUnmatched is for fields and attributes that may be meant for each other.
func (c *matching) errUnmatched(fields []structField, attributes []string) error {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name()
		if f.naming == byNames {
			names[i] += " (renamed " + f.attribute + ")"
		}
	}
	return fmt.Errorf(`%w: %s has fields with no attribute (%s), and there are attributes with no field (%s); convert.Names{%q: "attribute"} pairs two, and {"name": ""} leaves out either`,
		paths.ErrNoAttribute, c.goType, strings.Join(names, ", "), strings.Join(attributes, ", "), fields[0].name())
}
