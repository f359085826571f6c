package bind

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A pair says that an element of a Go slice stands for one of those that are there.
type pair struct {
	written int
	there   int  // or unpaired
	sure    bool // it is that very block, so what the struct leaves out is its own
}

const unpaired = -1

// passes are the ways to tell that two blocks are one, from the surest on. Each looks only at what
// the Go type has, and at the blocks that are left.
var passes = []struct {
	keying
	unique bool // no other block on either side has the key, not even one that is paired
}{
	{keying: exactly},
	{keying: keying{}},
	{keying{counts: isAsConfigured}, true},
	{keying{counts: isRequired, foldsCase: true}, true},
	{keying{counts: isNotComputed, onlyText: true, foldsCase: true}, true},
	{keying: keying{counts: isConfigurable}},
}

func isAsConfigured(t Traits) bool { return !t.Computed && !t.Rewritten }
func isRequired(t Traits) bool     { return t.Required }
func isNotComputed(t Traits) bool  { return !t.Computed }
func isConfigurable(t Traits) bool { return !t.Computed || t.Optional }

// A pairing is the work on one sequence. It takes time in step with the elements.
type pairing struct {
	pairs          []pair // by position in the slice
	taken          []bool // by position in what is there
	left           int    // pairs that could still be made
	written, there []tree.Value
	stored         tree.Value // the whole sequence, with what the Go type leaves out
	schema         Schema     // of an element
}

// pairsOf returns a pair for each element of the slice src, or nil if each goes by its position.
// For a set there may be more: see twins.
func (w *writer) pairsOf(p *plan, src reflect.Value, at place) []pair {
	n, stored := src.Len(), at.there
	if stored.Len() == 0 || !stored.Kind().IsSequence() || n == 1 && stored.Len() == 1 {
		return nil
	}
	elem := p.child(0)
	isMixedTuple := slices.ContainsFunc(p.fields, func(f field) bool { return f.shape != elem.shape })
	isPlainList := elem.primitive && stored.Kind() != shape.Set
	if isMixedTuple || isPlainList {
		return nil
	}
	inner := at.element("", tree.Value{})
	m := pairing{taken: make([]bool, stored.Len()), left: min(n, stored.Len()), stored: stored, schema: inner.schema}
	for i := range n {
		m.pairs = append(m.pairs, pair{written: i, there: unpaired})
		m.written = append(m.written, w.canonicalOf(elem, src.Index(i), inner))
	}
	if first := src.Index(0); elem.op == opInterface && !isNil(first) && pointee(first.Elem().Type()).Kind() == reflect.Struct {
		elem = elem.mode.planFor(first.Elem().Type(), elem.shape)
	}
	for j := range stored.Len() {
		held, _ := w.read(elem, tree.WithoutUnknowns(stored.Child(j))) // what cannot be read is zero, and so pairs later
		m.there = append(m.there, w.canonicalOf(elem, held, inner))
	}
	for _, pass := range passes {
		m.joinBy(pass.keying, pass.unique)
	}
	m.joinTheRest()
	if stored.Kind() == shape.Set && n < stored.Len() {
		return append(m.pairs, m.twins()...)
	}
	return m.pairs
}

func (m *pairing) join(i, j int, sure bool) {
	m.pairs[i].there, m.pairs[i].sure, m.taken[j] = j, sure, true
	m.left--
}

// joinBy joins the elements that have one key, in order.
func (m *pairing) joinBy(k keying, unique bool) {
	if m.left == 0 {
		return
	}
	type group struct {
		written, there []int // that are not paired
		size           int   // with those that are
	}
	groups := make(map[string]group, len(m.there))
	for i, v := range m.written {
		key := k.of(v, m.schema)
		g := groups[key]
		if g.size++; m.pairs[i].there == unpaired {
			g.written = append(g.written, i)
		}
		groups[key] = g
	}
	for j, v := range m.there {
		key := k.of(v, m.schema)
		g := groups[key]
		if g.size++; !m.taken[j] {
			g.there = append(g.there, j)
		}
		groups[key] = g
	}
	for key, g := range groups {
		if len(g.written) == 0 || unique && (g.size != 2 || key == blankKey) {
			continue
		}
		// Two blocks differ only in their secrets, and one is gone. Nothing says which.
		sure := len(g.there) <= len(g.written) || m.areAlike(g.there)
		for at := range min(len(g.written), len(g.there)) {
			m.join(g.written[at], g.there[at], sure)
		}
	}
}

// configured returns a key of all that was configured in an element that is there.
func (m *pairing) configured(j int) string {
	if stored := m.stored.Child(j); stored.Kind().IsContainer() {
		return keying{counts: isNotComputed}.of(stored, m.schema)
	}
	return keying{}.of(m.there[j], nil)
}

func (m *pairing) areAlike(there []int) bool {
	first := m.configured(there[0])
	return !slices.ContainsFunc(there[1:], func(j int) bool { return m.configured(j) != first })
}

// joinTheRest joins what is left in order. That is sure only in a list to which nothing was
// added, and in which nothing has moved.
func (m *pairing) joinTheRest() {
	hasMoved := slices.ContainsFunc(m.pairs, func(p pair) bool { return p.there != unpaired && p.there != p.written })
	sure := m.stored.Kind() != shape.Set && len(m.written) == len(m.there) && !hasMoved
	j := 0
	for i, p := range m.pairs {
		if p.there != unpaired || m.left == 0 {
			continue
		}
		for m.taken[j] {
			j++
		}
		m.join(i, j, sure)
	}
}

// twins returns further pairs for elements of a set that the API has merged. One that cannot say
// unset takes `route {}` and `route { metric = 0 }` for one, and then its one stands for both.
func (m *pairing) twins() (twins []pair) {
	partners := make(map[string]pair)
	for _, p := range m.pairs {
		if p.sure {
			partners[m.configured(p.there)] = p
		}
	}
	for j, taken := range m.taken {
		if taken {
			continue
		}
		if partner, ok := partners[m.configured(j)]; ok {
			twins = append(twins, pair{written: partner.written, there: j, sure: true})
		}
	}
	return twins
}

// A keying makes a text that two values share if they are the same in some way. The key is the
// content and no hash of it, so a match is never an accident. With the zero keying, null is zero.
type keying struct {
	exact     bool              // null is not zero
	counts    func(Traits) bool // which attributes of blocks; nil for all
	onlyText  bool
	foldsCase bool
}

var exactly = keying{exact: true}

const blankKey = "0"

func (k keying) of(v tree.Value, schema Schema) string { return string(k.append(nil, v, schema)) }

func (k keying) append(key []byte, v tree.Value, schema Schema) []byte {
	v = v.Flat()
	switch kind := v.Kind(); {
	case v.State() != tree.Known, !k.exact && isBlank(v):
		return append(key, blankKey...)
	case kind == shape.String && k.foldsCase:
		return appendText(append(key, 's'), strings.ToLower(v.Text()))
	case kind == shape.String:
		return appendText(append(key, 's'), v.Text())
	case kind.IsPrimitive() && k.onlyText:
		return append(key, blankKey...)
	case kind == shape.Bool && v.Bool():
		return append(key, 't')
	case kind == shape.Number:
		return append(v.Number().AppendText(append(key, 'n')), ';')
	case kind.IsMapping():
		return k.appendMapping(key, v, schema)
	case kind.IsSequence():
		return k.appendSequence(key, v, schema)
	}
	return append(key, 'f')
}

func (k keying) childOf(schema Schema, name string) Schema {
	if k.counts == nil || schema == nil {
		return nil
	}
	return schema.Child(name)
}

func (k keying) appendMapping(key []byte, v tree.Value, schema Schema) []byte {
	start := len(key)
	key = append(key, '{')
	for i := range v.Len() {
		child := k.childOf(schema, v.Key(i))
		if child != nil && v.Kind() == shape.Object && !k.counts(child.Traits()) {
			continue
		}
		entry := len(key)
		key = appendText(append(key, 'k'), v.Key(i))
		content := len(key)
		key = k.append(key, v.Child(i), child)
		// A blank attribute is as good as none. In a map, only a null is.
		if v.Kind() == shape.Object && string(key[content:]) == blankKey || !k.exact && v.Child(i).State() == tree.Null {
			key = key[:entry]
		}
	}
	if !k.exact && len(key) == start+1 {
		return append(key[:start], blankKey...)
	}
	return append(key, '}')
}

func (k keying) appendSequence(key []byte, v tree.Value, schema Schema) []byte {
	elems, child := make([]string, v.Len()), k.childOf(schema, "")
	for i := range elems {
		elems[i] = k.of(v.Child(i), child)
	}
	if !k.exact && len(elems) == 1 && elems[0] == blankKey {
		return append(key, blankKey...) // a plain struct has one block of zeros where there is none
	}
	if v.Kind() == shape.Set {
		slices.Sort(elems)
	}
	return append(append(append(key, '['), strings.Join(elems, "")...), ']')
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}
