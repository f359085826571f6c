package trace

import (
	"slices"
	"strconv"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// An object is a struct, a map or a slice, and any pointer to it.
type object struct {
	born     int
	typeName string // of a struct
	mark     ir.Mark
	pkg      string // the package whose code made it
	isList   bool
	varies   bool // a list whose entries need not all be there
	repeats  bool // and may each stand for many

	entries []*entry
	byKey   map[string]*entry

	// Rest is what it may hold under keys that are not known, or nil if it holds nothing more.
	rest value
	// Lost says that unseen code has had it, so that any entry may have changed.
	lost bool

	registration *registration // of a resource or a provider that is in use
}

type entry struct {
	key   thing // nil in a list
	value value
	maybe bool // it is there only under some condition

	writes []*ir.Use // that stored it, if its map may be a block
}

// A cell is a variable.
type cell struct {
	born  int
	value value
}

func (m *machine) newObject(typeName string) *object {
	return &object{born: m.tick(), typeName: typeName, pkg: m.inside.pkg}
}

func (m *machine) newList(items []value) *object {
	list := m.newObject("")
	list.isList = true
	for _, item := range items {
		list.entries = append(list.entries, &entry{value: item})
	}
	return list
}

// isCertain reports whether a write to something of that age happens whenever
// it exists. If not, the old content stays possible beside the new.
func (m *machine) isCertain(born int) bool { return born >= m.region }

func (m *machine) assignCell(c *cell, v value) {
	if m.isCertain(c.born) {
		c.value = v
	} else {
		c.value = m.limit(join(c.value, v))
	}
}

func keyOf(t thing) (string, bool) {
	switch t := t.(type) {
	case text:
		return t.string, !t.guessed
	case literal:
		return string(t), true
	}
	return "", false
}

func (o *object) isOpen() bool { return o.rest != nil || o.lost }

// get returns the entry under key, and whether there is one.
func (o *object) get(key string) (value, truth) {
	e := o.byKey[key]
	switch {
	case e == nil && o.isOpen():
		return join(o.rest, unknown), isUnclear
	case e == nil:
		return zero, isFalse
	case o.lost:
		return join(e.value, unknown), isUnclear
	case e.maybe:
		return join(e.value, zero), isUnclear
	}
	return e.value, isTrue
}

func (o *object) field(name string) value {
	v, _ := o.get(name)
	return v
}

// all returns whatever any entry of o may be.
func (o *object) all() value {
	var v value
	seen := make(map[thing]bool)
	for _, e := range o.entries {
		for _, t := range e.value {
			if !seen[t] {
				seen[t] = true
				v = append(v, t)
			}
		}
	}
	if o.isOpen() {
		v = join(join(v, o.rest), unknown)
	}
	return v
}

// isExactList reports whether each element of o is known, with its index.
func (o *object) isExactList() bool { return o.isList && !o.varies && !o.isOpen() }

func (o *object) item(index string) value {
	i, err := strconv.Atoi(index)
	if err != nil || !o.isExactList() || i < 0 || i >= len(o.entries) {
		return o.all()
	}
	return o.entries[i].value
}

func (o *object) put(key thing, v value, certain bool) {
	name, known := keyOf(key)
	if !known {
		o.rest = join(o.rest, v)
		return
	}
	e := o.byKey[name]
	switch {
	case e == nil:
		if o.byKey == nil {
			o.byKey = make(map[string]*entry)
		}
		e = &entry{key: key, value: v, maybe: !certain}
		o.byKey[name] = e
		o.entries = append(o.entries, e)
	case certain:
		e.value, e.maybe = v, false
	default:
		e.value = join(e.value, v)
	}
}

// store does container[key] = v, for a field too.
func (m *machine) store(container, key, v value) {
	for _, t := range container {
		o, ok := t.(*object)
		if p, isPart := t.(part); isPart {
			p.noteEdit(key)
		}
		if !ok {
			m.noteInjection(t, key)
			m.lose(v)
			continue
		}
		if o.lost {
			m.lose(v)
		}
		if o.isList {
			o.entries, o.varies = append(slices.Clip(o.entries), &entry{value: v}), true
			continue
		}
		for _, k := range key {
			o.put(k, v, len(container) == 1 && len(key) == 1 && m.isCertain(o.born))
			name, _ := keyOf(k)
			if e, ok := o.byKey[name]; ok {
				e.value = m.limit(e.value)
			}
		}
		o.rest = m.limit(o.rest)
	}
}

// noteInjection records a name that is added to some resource's schema, as
// providers do that give every resource a region.
func (m *machine) noteInjection(container thing, key value) {
	name, ok := key.text()
	if ok && container == strayToken && !slices.Contains(m.result.Injected, name.string) {
		m.result.Injected = append(m.result.Injected, name.string)
	}
}

func (m *machine) remove(container, key value) {
	name, known := key.text()
	for _, o := range container.objects() {
		e := o.byKey[name.string]
		switch {
		case !known:
			for _, e := range o.entries {
				e.maybe = true
			}
		case e == nil:
		case len(container) == 1 && m.isCertain(o.born):
			delete(o.byKey, name.string)
			o.entries = slices.DeleteFunc(slices.Clone(o.entries), func(other *entry) bool { return other == e })
		default:
			e.maybe = true
		}
	}
}

// index returns container[key], and whether it is there.
func index(container, key value) (value, truth) {
	var found, present value
	for _, t := range container {
		o, isObject := t.(*object)
		switch {
		case t == zeroToken:
			found, present = join(found, zero), join(present, no)
		case !isObject:
			found, present = join(found, elementOf(t)), unknown
		default:
			for _, k := range key {
				name, known := keyOf(k)
				v, ok := o.get(name)
				if o.isList {
					v, ok = o.item(name), isUnclear
				} else if !known {
					v, ok = join(o.all(), zero), isUnclear
				}
				found, present = join(found, v), join(present, ok.value())
			}
		}
	}
	if found == nil {
		return unknown, isUnclear
	}
	return found, present.truth()
}

// clone returns a shallow copy of each object in v.
func (m *machine) clone(v value) value {
	out := slices.Clone(v)
	for i, t := range v {
		o, ok := t.(*object)
		if !ok || o.isList {
			continue
		}
		m.fuel -= len(o.entries)
		c := m.newObject(o.typeName)
		c.mark, c.rest, c.lost = o.mark, o.rest, o.lost
		for _, e := range o.entries {
			c.put(e.key, e.value, !e.maybe)
			c.noteWrite(value{e.key}, e.writes)
		}
		out[i] = c
	}
	return out
}

// overwrite does *pointer = v, for a struct.
func (m *machine) overwrite(pointer, v value) {
	to, from := pointer.objects(), v.objects()
	if len(pointer) != 1 || len(v) != 1 || len(to) != 1 || len(from) != 1 || !m.isCertain(to[0].born) {
		m.surrender(pointer)
		m.lose(v)
		return
	}
	to[0].entries, to[0].byKey, to[0].rest = from[0].entries, from[0].byKey, from[0].rest // v is a copy already
	to[0].lost = to[0].lost || from[0].lost
}

// grown returns a list with any number of each element of the lists in v.
func (m *machine) grown(v value) value {
	grown := m.concatenate(v)
	for _, list := range grown.objects() {
		list.varies, list.repeats = true, true
	}
	return grown
}

// elements returns the entries of the maps or lists in v, and what else they may hold.
func elements(v value) (entries []entry, rest value) {
	seen := make(map[*entry]bool)
	for _, t := range v {
		o, ok := t.(*object)
		if !ok {
			if t != zeroToken {
				rest = join(rest, elementOf(t))
			}
			continue
		}
		for i, e := range o.entries {
			key := e.key
			if o.isExactList() && len(v) == 1 {
				key = literal(strconv.Itoa(i))
			}
			if !seen[e] {
				seen[e] = true
				entries = append(entries, entry{key, e.value, e.maybe || o.lost || o.varies || len(v) > 1, e.writes})
			}
		}
		if o.isOpen() {
			rest = join(join(rest, o.rest), unknown)
		}
	}
	return entries, rest
}

// Only a list that doubles in a loop gets longer.
const longestList = 5_000

// concatenate returns a new list with the elements of all the lists. It shares
// their entries, so that elements can tell a list from its own earlier states.
func (m *machine) concatenate(lists ...value) value {
	out := m.newList(nil)
	for _, list := range lists {
		seen := make(map[*entry]bool)
		for _, t := range list {
			o, ok := t.(*object)
			if ok && o.isOpen() {
				out.rest = join(join(out.rest, o.rest), unknown)
			} else if !ok && t != zeroToken {
				out.rest = join(out.rest, elementOf(t))
			}
			out.varies = out.varies || len(list) > 1 || ok && o.varies
			if !ok {
				continue
			}
			out.repeats = out.repeats || o.repeats
			for _, e := range o.entries {
				if !seen[e] {
					seen[e] = true
					out.entries = append(out.entries, e)
				}
			}
		}
	}
	m.fuel -= len(out.entries) / fuelPerCall
	if len(out.entries) > longestList {
		m.lose(value{out})
		return unknown
	}
	return value{out}
}
