package tree

import (
	"errors"
	"math/bits"
	"sort"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// ErrRepeated reports a key or attribute that is given twice.
var ErrRepeated = errors.New("given more than once")

// Close ends a container of shape s: it sorts a map, whose keys must differ, and
// merges the equal elements of a set.
func (b *Builder) Close(at int, s *shape.Shape) error {
	n := &b.tree.nodes[at]
	switch {
	case n.n < 2:
	case s.Kind == shape.Map:
		return b.sortEntries(b.tree.nodes[n.x : n.x+2*uint64(n.n)])
	case s.Kind == shape.Set:
		// cty writes a set of strings in order, and strings that rise cannot repeat.
		elements := b.tree.nodes[n.x : n.x+uint64(n.n)]
		if s.Elem.Kind != shape.String || b.tree.firstUnordered(elements, 1) >= 0 {
			b.mergeEqual(flatValue(&b.tree, s, n))
		}
	}
	return nil
}

// firstUnordered looks at every stride'th node, and returns the position of the first
// that is not a string above the one before it, or -1.
func (t *Tree) firstUnordered(nodes []node, stride int) int {
	previous := ""
	for i := 0; i < len(nodes); i += stride {
		n := &nodes[i]
		if n.tag != textTag {
			return i
		}
		text := ""
		if n.n > 0 { // an empty string that was Put refers to no tree
			text = t.textOf(n)
		}
		if i > 0 && text <= previous {
			return i
		}
		previous = text
	}
	return -1
}

// sortEntries sorts pairs of a key and a value.
func (b *Builder) sortEntries(entries []node) error {
	if b.tree.firstUnordered(entries, 2) < 0 {
		return nil
	}
	b.sorter = entrySorter{&b.tree, entries}
	sort.Sort(&b.sorter)
	repeated := b.tree.firstUnordered(entries, 2)
	if repeated >= 0 {
		return paths.At(ErrRepeated, paths.Key(b.tree.textOf(&entries[repeated])))
	}
	return nil
}

type entrySorter struct {
	tree    *Tree
	entries []node
}

func (e *entrySorter) key(i int) string   { return e.tree.textOf(&e.entries[2*i]) }
func (e *entrySorter) Len() int           { return len(e.entries) / 2 }
func (e *entrySorter) Less(i, j int) bool { return e.key(i) < e.key(j) }
func (e *entrySorter) Swap(i, j int) {
	a, b := (*[2]node)(e.entries[2*i:]), (*[2]node)(e.entries[2*j:])
	*a, *b = *b, *a
}

// A seenElement is an entry of an open-addressed hash table. A Go map would allocate
// for each set.
type seenElement struct {
	hash     uint32
	position uint32 // from 1, so that 0 is a free entry
}

// mergeEqual keeps the first of equal elements. Those that hold an unknown may
// yet differ, so all of them stay.
func (b *Builder) mergeEqual(set Value) {
	size := 2 << bits.Len(uint(set.Len()))
	b.table = append(b.table[:0], make([]seenElement, size)...)
	elements, kept := b.tree.nodes[set.at().x:], 0
next:
	for i := range set.Len() {
		hash, known := b.tree.hash(&elements[i], set.shape.Elem)
		if known {
			at := int(hash>>32) & (size - 1)
			for ; b.table[at].position != 0; at = (at + 1) & (size - 1) {
				seen := b.table[at]
				if seen.hash == uint32(hash) && equal(set.Child(int(seen.position-1)), set.Child(i)) {
					continue next
				}
			}
			b.table[at] = seenElement{uint32(hash), uint32(kept + 1)}
		}
		elements[kept] = elements[i]
		kept++
	}
	set.at().n = uint32(kept)
}
