package trace

import (
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// A part is what d.Get gives for some place: a scalar, a list, a set, a map, or
// the map of a block.
type part struct {
	data  *data
	place model.Place

	listed    bool // the place is a set, and this is its List
	isElement bool
	mayBeNil  bool
	picked    bool // a key that is no constant led to it
}

const setType = ir.Schema + ".Set"

// goType returns the dynamic type of p, or "" if that is not known.
func (p part) goType() string {
	if p.listed {
		return model.List.GoType()
	}
	return p.place.Attr.Kind.GoType()
}

// elementOf returns any element of t, which is no object.
func elementOf(t thing) value {
	switch t := t.(type) {
	case token:
		if t == absentToken {
			return absent
		}
	case view:
		if t.many {
			return value{view{data: t.data, place: t.place}}
		}
	case part:
		attr := t.place.Attr
		if attr.Elem == nil {
			t.data.noteReadOfAll(t.place.Names) // a range over a block, or a copy of it
			break
		}
		t.place.Attr, t.listed, t.isElement, t.mayBeNil = attr.Elem, false, true, attr.MayHoldNil() || attr.Kind == model.Map
		return value{t}
	}
	return unknown
}

// lookUp returns the result of the Index n, and whether the key is there.
func (m *machine) lookUp(n *ir.Node, container, key value) (value, truth) {
	if len(n.Uses) == 0 {
		return index(container, key)
	}
	var found, present value
	for _, t := range container {
		v, ok := value(nil), isEither // the map of a block has every key, but its code is written as if it might not
		p, isPart := t.(part)
		isBlock := isPart && p.place.Attr.Kind == model.Object
		if !isBlock {
			v, ok = index(value{t}, key)
		}
		// A map that lacks the key does not speak for the read.
		if ok != isFalse {
			read := m.visit(Visit{Use: n.Uses[0], Conditional: len(container) > 1}, value{t}, key)
			if isBlock {
				v = read
			}
		}
		if isBlock && v.hasUnknown() {
			ok = isUnclear
		}
		found, present = join(found, v), join(present, ok.value())
	}
	return found, present.truth()
}

// knownOfSets is known for a *schema.Set, which is a part or else a list.
func (m *machine) knownOfSets(name string, args arguments) ([]value, bool) {
	var result value
	switch name {
	case ir.Schema + ".NewSet":
		result = m.grown(args.at(1))
	case setType + ".List":
		for _, t := range args.at(0) {
			if p, ok := t.(part); ok {
				p.listed = true
				t = p
			}
			result = join(result, value{t})
		}
	case setType + ".Difference", setType + ".Intersection":
		result = args.at(0)
	case setType + ".Union":
		result = join(args.at(0), args.at(1))
	case setType + ".Add":
		sets := slices.DeleteFunc(slices.Clone(args.at(0)), func(t thing) bool {
			_, isPart := t.(part)
			return isPart
		})
		m.store(sets, unknown, args.at(1))
	case setType + ".Len", setType + ".Contains", setType + ".Remove", setType + ".Equal":
	default:
		return nil, false
	}
	return []value{result}, true
}

// noteWrite records the uses that have stored key in o.
func (o *object) noteWrite(key value, uses []*ir.Use) {
	for _, k := range key {
		name, known := keyOf(k)
		e := o.byKey[name]
		for _, use := range uses {
			if known && e != nil && !slices.Contains(e.writes, use) {
				e.writes = append(slices.Clip(e.writes), use)
			}
		}
	}
}

// visitWritten visits the keys of the blocks in written, which d.Set stores at
// the parts in target. With maybe, they are there only under some condition.
func (m *machine) visitWritten(target, written value, maybe bool, depth int) {
	for _, t := range target {
		p, ok := t.(part)
		if !ok || depth > 2*deepestBlock {
			continue
		}
		for _, o := range written.objects() {
			if m.fuel -= len(o.entries); m.fuel < 0 {
				return
			}
			for _, e := range o.entries {
				switch {
				case o.isList && p.place.Attr.HoldsBlocks():
					m.visitWritten(elementOf(p), e.value, maybe, depth+1)
				case p.place.Attr.Kind == model.Object:
					perhaps := maybe || e.maybe || o.lost
					var inner value
					for i, use := range e.writes {
						v := Visit{Use: use, Type: use.Type, Conditional: perhaps}
						if i+1 < len(e.writes) {
							v.Type = new(ir.Type) // a later write may replace just the values that do not fit
						}
						inner = m.visit(v, value{p}, value{e.key})
					}
					m.visitWritten(inner, e.value, perhaps, depth+1)
				}
			}
		}
	}
}

// noteEdit records that code stores into p, so that the schema no longer says what is there.
func (p part) noteEdit(key value) {
	path := p.place.Names
	if name, ok := key.text(); ok && p.place.Attr.Kind == model.Object {
		path += "." + name.string
	}
	p.data.binding.edited[path] = true
}

// isOfEditedPart reports whether v reads, from what d.Get gave, something that code may have stored there.
func (v *Visit) isOfEditedPart() bool {
	isOfPart := v.Use.Verb == ir.Assertion || v.Use.InBlock && v.Use.Verb == ir.Read
	if v.binding == nil || !isOfPart {
		return false
	}
	path := strings.TrimSuffix(v.From.Names+"."+v.Key, ".")
	for ok := true; ok; path, _, ok = strings.CutLast(path, ".") {
		if v.binding.edited[path] {
			return true
		}
	}
	return false
}
