package fit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// A matching pairs the fields of one struct with the attributes of one block.
type matching struct {
	checker
	t     *ir.Type
	block *model.Attr
	path  string

	spelt   map[string][]string // the attributes, by their folded names
	found   []field
	matched []field // sorted by attribute
	hasRest bool    // a map with the tag ",embed" takes the other attributes
}

func (r Rules) match(t *ir.Type, block *model.Attr, path string) *matching {
	switch {
	case hasTag(t, ctyTag):
		return r.matchByTag(t, block, path, ctyTag)
	case !r.Reads && hasTag(t, mapstructureTag):
		// These are what d.Set reads, unless they are for other ends and the json tags fit.
		if m := r.matchByTag(t, block, path, mapstructureTag); m.Misfits == nil || !hasTag(t, jsonTag) {
			return m
		}
	}
	return r.matchByTag(t, block, path, jsonTag)
}

func (r Rules) matchByTag(t *ir.Type, block *model.Attr, path, key string) *matching {
	m := &matching{checker: r.newChecker(), t: t, block: block, path: path, spelt: make(map[string][]string)}
	for _, name := range slices.Sorted(maps.Keys(block.Attrs)) {
		m.spelt[folded(name)], m.Spellings[name] = append(m.spelt[folded(name)], name), true
	}
	m.Unsure = block.Open
	m.collect(t, key, 0)
	if len(t.Fields) > 0 && !hasExportedField(t) && m.Misfits == nil && !m.Unsure {
		m.misfit(t, block, path)
	}
	m.pair()
	return m
}

// folded is a name without case, _ and -, so that displayName is spelt like display_name.
func folded(name string) string { return strings.ToLower(delimiters.Replace(name)) }

var delimiters = strings.NewReplacer("_", "", "-", "")

// like returns the attributes that are spelt like name. One with that very name is the only one.
func (m *matching) like(name string) []string {
	if m.block.Attrs[name] != nil {
		return []string{name}
	}
	return m.spelt[folded(name)]
}

func (m *matching) leavesOut(name string) bool {
	renamed, ok := m.Names[name]
	return ok && renamed == ""
}

func (m *matching) isTaken(attribute string) bool {
	return slices.ContainsFunc(m.matched, func(f field) bool { return f.attribute == attribute })
}

func (m *matching) pair() {
	var byGoName, unmatched []field
	for _, f := range m.found {
		switch {
		case f.naming == passedOver || f.naming == leftOut:
		case f.naming == bySpelling && m.like(f.attribute) != nil:
			m.addSpelt(f, m.like(f.attribute))
		case f.naming == bySpelling:
			byGoName = append(byGoName, f)
		case m.block.Attrs[f.attribute] != nil:
			m.matched = append(m.matched, f)
		case f.naming != byCtyTag:
			unmatched = append(unmatched, f)
		case !m.block.Open:
			_, fault := model.Root(m.block).Name(f.attribute)
			m.fail(Unmatched, below(m.path, f.attribute), "field %s of %s is tagged %q, which is no attribute; %s", f.Name, m.t.Name, f.attribute, fault.Reason)
		}
	}

	// A Go name gets only what no tag has.
	tagged := slices.Clone(m.matched)
	for _, f := range byGoName {
		like := m.like(f.Name)
		if like == nil || len(like) == 1 && slices.ContainsFunc(tagged, func(other field) bool { return other.attribute == like[0] }) {
			unmatched = append(unmatched, f)
		} else {
			m.addSpelt(f, like)
		}
	}
	m.keepDominant()

	for _, f := range m.found {
		if like := m.like(f.Name); f.naming == passedOver && len(like) == 1 && !m.isTaken(like[0]) {
			m.fail(WrongType, below(m.path, like[0]), "field %s of %s is in an embedded struct that has no tags; name it in convert.Names", f.Name, m.t.Name)
		}
	}
	m.refuseUnmatched(unmatched)
}

// addSpelt matches f with the one attribute that it is spelt like, unless Names leaves that out.
func (m *matching) addSpelt(f field, like []string) {
	like = slices.DeleteFunc(slices.Clone(like), m.leavesOut)
	switch {
	case len(like) == 1:
		f.attribute = like[0]
		m.matched = append(m.matched, f)
	case len(like) > 1:
		m.fail(Ambiguous, below(m.path, like[0]), "field %s of %s is spelt like %s; choose one in convert.Names", f.Name, m.t.Name, strings.Join(like, " and "))
	}
}

// keepDominant keeps one field for each attribute. A field hides those that are
// embedded more deeply, and a tag hides the Go name that it repeats.
func (m *matching) keepDominant() {
	slices.SortStableFunc(m.matched, func(a, b field) int {
		return cmp.Or(cmp.Compare(a.attribute, b.attribute), a.depth-b.depth, len(b.tagName)-len(a.tagName))
	})
	var kept []field
	for _, f := range m.matched {
		if len(kept) == 0 || kept[len(kept)-1].attribute != f.attribute {
			kept = append(kept, f)
		} else if first := kept[len(kept)-1]; first.depth == f.depth && (f.tagName != "" || first.tagName != f.Name) {
			m.fail(Ambiguous, below(m.path, f.attribute), "fields %s and %s of %s both stand for %q; leave one out with convert.Names",
				first.Name, f.Name, m.t.Name, f.attribute)
		}
	}
	m.matched = kept
}

// refuseUnmatched fails if there are both fields with no attribute and attributes
// with no field, since they may be meant for each other.
func (m *matching) refuseUnmatched(unmatched []field) {
	settled := map[string]bool{"id": true, "timeouts": true}
	for _, f := range m.matched {
		settled[f.attribute] = true
	}
	for _, f := range m.found {
		if f.naming == leftOut {
			for _, attribute := range slices.Concat(m.like(f.attribute), m.like(f.Name)) {
				settled[attribute] = true
			}
		}
	}
	free := slices.DeleteFunc(slices.Sorted(maps.Keys(m.block.Attrs)), func(name string) bool {
		return settled[name] || m.leavesOut(name) || m.block.Attrs[name].Maybe
	})
	if len(unmatched) == 0 || len(free) == 0 || m.Unsure || m.hasRest {
		return
	}

	var names []string
	for _, f := range unmatched {
		name := cmp.Or(f.tagName, f.Name)
		if f.naming == byNames {
			name += " (renamed " + f.attribute + ")"
		}
		names = append(names, name)
	}
	m.fail(Unmatched, m.path, `%s has fields with no attribute (%s), and there are attributes with no field (%s); pair them in convert.Names, or leave out either with ""`,
		m.t.Name, strings.Join(names, ", "), strings.Join(free, ", "))
}
