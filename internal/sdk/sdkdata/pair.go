package sdkdata

import (
	"slices"
	"sort"
	"strings"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Pairing says how far two set elements may differ, and still stand for one thing.
// Each includes those before it.
type Pairing uint8

const (
	// Unchanged is for a value before and after a change: the elements are LooselyEqual.
	Unchanged Pairing = iota
	// Planned is for a plan and its configuration: they differ only where the schema
	// lets the provider have a say.
	Planned
	// Alike is for a plan and what an API made of it: they may differ in any attribute
	// on which the two sets disagree.
	Alike
)

// Unpaired stands in the result of Pair for a child that has no counterpart.
const Unpaired = -1

// Pair returns, for each child of the flat v, the position of the child of the flat
// ref that stands for the same thing: by name, key or index, and in a set by content.
// It takes time in step with the size of the two.
func Pair(f *Field, v, ref tree.Value, how Pairing) []int {
	pairs := make([]int, v.Len())
	for i := range pairs {
		pairs[i] = pairByAddress(v, ref, i)
	}
	if v.Kind() != shape.Set || v.Len() == 0 || ref.Len() == 0 || tree.Identical(v, ref) {
		return pairs
	}
	m := matcher{v: v, ref: ref, pairs: pairs, taken: make([]bool, ref.Len())}
	// Two accounts of one set mostly come in one order.
	for i := range min(v.Len(), ref.Len()) {
		if tree.Equal(v.Child(i), ref.Child(i)) {
			m.join(i, i)
		}
	}
	passes := []keyRules{{exact: Nullable}, {}}
	if !m.isDone() && !tree.IsWhollyKnown(v) && !tree.IsWhollyKnown(ref) {
		passes = append(passes, keyRules{vague: true})
	}
	if how >= Planned && f.Child(0).Holds(Computed|Rewritten|Defaulted) {
		passes = append(passes, keyRules{skip: Output}, keyRules{skip: Computed}, keyRules{skip: Computed | Rewritten | Defaulted})
	}
	for _, rules := range passes {
		rules.defaults = how == Planned
		m.match(func(elem tree.Value) string { return keyOf(f.Child(0), elem, rules) })
	}
	if how == Alike && v.Shape().HoldsObjects() {
		m.match(m.agreedKey())
	}
	return pairs
}

func pairByAddress(v, ref tree.Value, i int) int {
	switch kind := v.Kind(); {
	case tree.Identical(v, ref):
		return i
	case kind == shape.Set:
		return Unpaired
	case kind == shape.Map, kind == shape.Object && !v.Shape().Equal(ref.Shape()): // labelled blocks with a dynamic attribute
		if j, ok := FindKey(ref, v.Key(i)); ok {
			return j
		}
		return Unpaired
	}
	if i < ref.Len() {
		return i
	}
	return Unpaired
}

// FindKey returns the position of a key in a flat map or object.
func FindKey(m tree.Value, key string) (int, bool) {
	return sort.Find(m.Len(), func(j int) int { return strings.Compare(key, m.Key(j)) })
}

type matcher struct {
	v, ref tree.Value
	pairs  []int
	taken  []bool // by position in ref
	joined int
}

func (m *matcher) join(i, j int) {
	m.pairs[i], m.taken[j] = j, true
	m.joined++
}

func (m *matcher) isDone() bool { return m.joined == min(m.v.Len(), m.ref.Len()) }

// match joins the elements that are left and have one key.
func (m *matcher) match(key func(tree.Value) string) {
	if m.isDone() {
		return
	}
	free := make(map[string][]int)
	for j, taken := range m.taken {
		if !taken {
			k := key(m.ref.Child(j))
			free[k] = append(free[k], j)
		}
	}
	for i, j := range m.pairs {
		if j != Unpaired {
			continue
		}
		if k := key(m.v.Child(i)); len(free[k]) > 0 {
			m.join(i, free[k][0])
			free[k] = free[k][1:]
		}
	}
}

// agreedKey returns a key of only those attributes for which each value in the smaller
// rest is also found in the larger. That leaves out whatever an API has rewritten.
func (m *matcher) agreedKey() func(tree.Value) string {
	if m.isDone() {
		return nil
	}
	var few, many []tree.Value
	for i, j := range m.pairs {
		if j == Unpaired {
			many = append(many, m.v.Child(i).Flat())
		}
	}
	for j, taken := range m.taken {
		if !taken {
			few = append(few, m.ref.Child(j).Flat())
		}
	}
	if len(few) > len(many) {
		few, many = many, few
	}
	var agreed []string
	for _, name := range m.v.Shape().Elem.Names {
		found := make(map[string]bool, len(many))
		for _, block := range many {
			found[LooseKey(block.Attr(name))] = true
		}
		if !slices.ContainsFunc(few, func(block tree.Value) bool { return !found[LooseKey(block.Attr(name))] }) {
			agreed = append(agreed, name)
		}
	}
	return func(block tree.Value) string {
		var key []byte
		for _, name := range agreed {
			key = keyRules{}.append(key, nil, block.Attr(name))
		}
		return string(key)
	}
}

// Counterparts gives the child of a reference that stands for each child of a value.
type Counterparts struct {
	v, ref tree.Value
	Pairs  []int // the result of Pair, for a set only
}

// CounterpartsIn pairs the children of v, a flat value of f, with those of ref.
func CounterpartsIn(f *Field, v, ref tree.Value, how Pairing) Counterparts {
	c := Counterparts{v: v, ref: ref.Flat()}
	if v.Kind() == shape.Set {
		c.Pairs = Pair(f, v, c.ref, how)
	}
	return c
}

// Position returns the position of the counterpart of child i, or Unpaired.
func (c *Counterparts) Position(i int) int {
	if c.Pairs != nil {
		return c.Pairs[i]
	}
	return pairByAddress(c.v, c.ref, i)
}

// Of returns the counterpart of child i, which is unavailable if it has none. The
// attributes of a null object are null.
func (c *Counterparts) Of(i int) tree.Value {
	if j := c.Position(i); j != Unpaired {
		return c.ref.Child(j)
	}
	if c.v.Kind() == shape.Object && c.ref.State() == tree.Null {
		return tree.NullOf(c.v.Shape().Fields[i])
	}
	return tree.Value{}
}

// Zip replaces each child of v, a value of f, in the light of its counterpart in ref.
// If change returns every child as it was, so is v.
func Zip(f *Field, v, ref tree.Value, how Pairing, change func(f *Field, child, ref tree.Value) tree.Value) tree.Value {
	v = v.Flat()
	counterparts := CounterpartsIn(f, v, ref, how)
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value { return change(f.Child(i), child, counterparts.Of(i)) })
}

// LeftOver returns the positions below n that are not in pairs, a result of Pair.
func LeftOver(pairs []int, n int) (positions []int) {
	paired := make([]bool, n)
	for _, j := range pairs {
		if j != Unpaired {
			paired[j] = true
		}
	}
	for j := range n {
		if !paired[j] {
			positions = append(positions, j)
		}
	}
	return positions
}
