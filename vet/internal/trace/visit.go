package trace

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// use records the visits of a call that names attributes, and returns its results.
func (m *machine) use(n *ir.Node, c *closure, args arguments) []value {
	if strings.HasPrefix(c.name, ir.CustomDiff+".") {
		return []value{m.customDiff(n, c.name, args)}
	}
	var result value
	for _, use := range n.Uses {
		subject := nth(c.receiver, 0)
		if use.Subject > 0 {
			subject = args.at(use.Subject - 1)
		}
		names, namesKnown := fieldNames(use, args)
		if !namesKnown {
			m.blindWrites(subject)
			subject = unknown
		}
		for _, key := range keys(use, args) {
			result = join(result, m.visit(use, subject, key, names))
		}
	}
	switch n.Uses[0].Verb {
	case ir.ReadOk:
		return []value{unknown, result}
	case ir.Test, ir.Descend, ir.Iterate:
		return []value{result}
	case ir.Enter:
		return []value{result, either}
	}
	return nil
}

// keys returns each path that the use is given.
func keys(use *ir.Use, args arguments) []value {
	if use.Key == 0 {
		return []value{zero}
	}
	key := args.at(use.Key - 1)
	if !args.spread || use.Key != len(args.values) {
		return []value{key}
	}
	entries, rest := elements(key)
	var all []value
	for _, e := range entries {
		if !e.maybe {
			all = append(all, e.value)
		}
	}
	if rest != nil || len(all) < len(entries) {
		all = append(all, unknown)
	}
	return all
}

// fieldNames returns the convert.Names that the use is given, if they are all known.
func fieldNames(use *ir.Use, args arguments) (map[string]string, bool) {
	if use.Names == 0 {
		return nil, true
	}
	names := make(map[string]string)
	for _, v := range args.values[use.Names-1:] {
		entries, rest := elements(v)
		if rest != nil || args.spread {
			return nil, false
		}
		for _, e := range entries {
			from, _ := keyOf(e.key)
			to, known := e.value.text()
			if !known || e.maybe {
				return nil, false
			}
			names[from] = to.string
		}
	}
	return names, true
}

// visit records a use of key in each thing that subject may be. It returns the
// view that the use gives or, for a test, its outcome.
func (m *machine) visit(use *ir.Use, subject, key value, names map[string]string) value {
	path, known := key.text()
	var result value
	for _, t := range subject {
		if t == zeroToken {
			continue
		}
		v := &Visit{Use: use, Key: path.string, KeyKnown: known, Names: names, Origin: m.origin, doubt: m.doubt}
		if !use.InTest {
			m.result.Visits = append(m.result.Visits, v)
		}
		d, from := locate(t, use)
		if d == nil {
			if use.Ours && isWrite(use) && m.binding != nil {
				m.binding.writesUnseen = true
			}
			result = join(result, unknown)
			continue
		}
		v.Resource, v.From, v.Phase = d.binding.Resource, from, d.phase
		if d.binding.isScratch {
			v.doubt = always
		}
		if use.Ours && isWrite(use) {
			d.binding.noteWrite(v)
		}
		result = join(result, outcome(v, d))
	}
	return result
}

func locate(t thing, use *ir.Use) (*data, model.Place) {
	switch t := t.(type) {
	case *data:
		if use.Ours {
			return t, model.Root(t.binding.View)
		}
		return t, model.Root(t.binding.Schema)
	case *view:
		return t.data, t.place
	}
	return nil, model.Place{}
}

// Place returns where the key of the visit leads.
func (v *Visit) Place() (model.Place, *model.Fault) {
	if v.Use.Ours {
		return v.From.Follow(v.Key)
	}
	return v.From.FollowSDK(v.Key)
}

func outcome(v *Visit, d *data) value {
	if !v.KeyKnown {
		return unknown
	}
	place, fault := v.Place()
	if fault != nil {
		return unknown // as a test, this is how shared code asks whether the key exists
	}
	switch v.Use.Verb {
	case ir.Descend:
		return value{&view{data: d, place: place}}
	case ir.Enter, ir.Iterate:
		return value{&view{data: d, place: place.Block(), many: v.Use.Verb == ir.Iterate}}
	}
	return either
}

func isWrite(use *ir.Use) bool {
	return use.Verb == ir.Write || use.Verb == ir.WriteAll
}

func (b *binding) noteWrite(v *Visit) {
	switch {
	case v.Phase != Applying:
	case v.Use.Verb == ir.Write && v.KeyKnown:
		b.written[v.Key] = true
	case v.Use.Verb == ir.WriteAll && v.Use.Type.Kind == ir.Record:
		for _, field := range v.Use.Type.Fields {
			b.written[v.NameOf(field, b.View)] = true
		}
	default:
		b.writesUnseen = true
	}
}

// NameOf returns the attribute that field stands for in block, or "" if it is left out.
func (v *Visit) NameOf(field ir.StructField, block *model.Attr) string {
	for _, name := range []string{field.Tag, field.GoName} {
		if renamed, ok := v.Names[name]; ok {
			return renamed
		}
	}
	if field.LeftOut {
		return ""
	}
	if field.Tag != "" {
		return field.Tag
	}
	for _, name := range slices.Sorted(maps.Keys(block.Attrs)) {
		if strings.EqualFold(strings.ReplaceAll(name, "_", ""), strings.ReplaceAll(field.GoName, "_", "")) {
			return name
		}
	}
	return field.GoName
}

// blindWrites notes that anything may have been written to the d in subject.
func (m *machine) blindWrites(subject value) {
	for _, t := range subject {
		if d, ok := t.(*data); ok {
			d.binding.writesUnseen = true
		}
	}
}
