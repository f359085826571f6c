package bind

import (
	"reflect"
	"slices"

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
	{counts: isConfigurable},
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
	// knownFirst has the positions in there. In a set, a written `c = false` is rather the block
	// that configures it than one in which c is yet to be computed, and reads as false too.
	knownFirst []int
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
	if isMixedTuple || isPlainList || isUnchanged(elem, src, stored) {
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
	for _, wantsKnown := range []bool{true, false} {
		for j := range stored.Len() {
			if isKnown := stored.Kind() != shape.Set || tree.IsWhollyKnown(stored.Child(j)); isKnown == wantsKnown {
				m.knownFirst = append(m.knownFirst, j)
			}
		}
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

// isUnchanged is a shortcut for most writes: structs of primitives that are all as they were, and
// in their order. It may miss, but is never wrong.
func isUnchanged(elem *plan, src reflect.Value, stored tree.Value) bool {
	if elem.op != opStruct || elem.rest != nil || src.Len() != stored.Len() {
		return false
	}
	for i := range src.Len() {
		block, there := src.Index(i), stored.Child(i).Flat()
		if !there.Shape().Equal(elem.shape) {
			return false
		}
		for j := range elem.fields {
			f := &elem.fields[j]
			var written, held tree.Scalar
			v := f.in(block)
			if f.op != opScalar || !v.IsValid() || !there.ReadChild(f.attr, &held) {
				return false
			}
			if written.Load(v) != nil || held.State == tree.Unknown || held.Number != written.Number {
				return false
			}
		}
	}
	return true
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
	for _, j := range m.knownFirst {
		key := k.of(m.there[j], m.schema)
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
		written, there := m.joinInPlace(g.written, g.there, sure)
		for at := range min(len(written), len(there)) {
			m.join(written[at], there[at], sure)
		}
	}
}

// joinInPlace joins those of a group that have one position in a list of unchanged length, and
// returns the rest. In `rule {}` and `rule { log = false }`, a plain false fits both, and the
// second must keep its own if the API has filled in something of the first.
func (m *pairing) joinInPlace(written, there []int, sure bool) (_, _ []int) {
	if m.stored.Kind() == shape.Set || len(m.written) != len(m.there) {
		return written, there
	}
	for _, i := range written {
		if _, isInGroup := slices.BinarySearch(there, i); isInGroup {
			m.join(i, i, sure)
		}
	}
	written = slices.DeleteFunc(written, func(i int) bool { return m.pairs[i].there != unpaired })
	return written, slices.DeleteFunc(there, func(j int) bool { return m.taken[j] })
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
	partners, alike := make(map[string]pair), make(map[string]pair)
	for _, p := range m.pairs {
		if p.sure {
			partners[m.configured(p.there)], alike[keying{}.of(m.there[p.there], m.schema)] = p, p
		}
	}
	for j, taken := range m.taken {
		if taken {
			continue
		}
		// Blocks may differ in a Computed attribute that they configure, and then only one is its twin.
		partner, ok := alike[keying{}.of(m.there[j], m.schema)]
		if !ok || m.configured(partner.there) != m.configured(j) {
			partner, ok = partners[m.configured(j)]
		}
		if ok {
			twins = append(twins, pair{written: partner.written, there: j, sure: true})
		}
	}
	return twins
}
