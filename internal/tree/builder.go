package tree

import (
	"errors"
	"math/bits"
	"slices"
	"sort"
	"sync"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A Builder fills the slots of a tree. Slot 0 is the root, and a slot left alone
// is null. Its buffers are pooled, so a finished tree costs the same few
// allocations at any size.
type Builder struct {
	tree   Tree
	table  []seenElement
	sorter entrySorter
}

var builders = sync.Pool{New: func() any { return new(Builder) }}

// NewBuilder starts a tree whose Span strings are parts of text.
func NewBuilder(text string) *Builder {
	b := builders.Get().(*Builder)
	// A collection empties the pool. Real values take about ten bytes for a node.
	b.tree.text, b.tree.nodes = text, append(slices.Grow(b.tree.nodes[:0], len(text)/8), node{})
	return b
}

// Finish returns the root, whose shape is s, and ends the use of b.
func (b *Builder) Finish(s *shape.Shape) Value {
	defer b.Discard()
	if root := b.tree.nodes[0]; root.tag == linkTag {
		return b.tree.links[root.x]
	}
	t := &Tree{slices.Clone(b.tree.nodes), b.tree.text, cloneUsed(b.tree.strings), cloneUsed(b.tree.links)}
	return Value{src: t, shape: s, node: &t.nodes[0]}
}

// cloneUsed is slices.Clone, but an empty result does not pin the buffer.
func cloneUsed[T any](s []T) []T { return append([]T(nil), s...) }

// Discard ends the use of b.
func (b *Builder) Discard() {
	t := &b.tree
	clear(t.strings)
	clear(t.links)
	t.text, t.strings, t.links = "", t.strings[:0], t.links[:0]
	builders.Put(b)
}

// IsSet reports whether the slot has been filled.
func (b *Builder) IsSet(at int) bool { return b.tree.nodes[at].tag != unsetTag }

// IsKnown reports whether the slot holds neither null nor an unknown.
func (b *Builder) IsKnown(at int) bool {
	n := &b.tree.nodes[at]
	if n.tag == linkTag {
		return b.tree.links[n.x].State() == Known
	}
	return n.state() == Known
}

// Null fills a slot with null.
func (b *Builder) Null(at int) { b.tree.nodes[at] = node{tag: nullTag} }

// Unknown fills a slot with an unknown whose refinements are text[start:end].
func (b *Builder) Unknown(at, start, end int) {
	b.tree.nodes[at] = node{tag: unknownTag, x: uint64(start), n: uint32(end - start)}
}

// Bits fills a slot with a bool, or a number that is not a decimal.
func (b *Builder) Bits(at int, form number.Form, bits uint64) {
	b.tree.nodes[at] = node{tag: bitsTag, form: form, x: bits}
}

// Span fills a slot with the string text[start:end], in NFC.
func (b *Builder) Span(at, start, end int) {
	if s := b.tree.text[start:end]; !isStable(s) {
		if normal := Normalize(s); normal != s {
			b.hold(at, textTag, normal)
			return
		}
	}
	b.tree.nodes[at] = node{tag: textTag, x: uint64(start), n: uint32(end - start)}
}

// String fills a slot with s, in NFC.
func (b *Builder) String(at int, s string) { b.hold(at, textTag, Normalize(s)) }

// Verbatim fills a slot with s, byte for byte. The SDK does not normalise what it is
// given, so neither does a value that stands for what the SDK holds.
func (b *Builder) Verbatim(at int, s string) { b.hold(at, textTag, s) }

func (b *Builder) hold(at int, tag tag, s string) {
	b.tree.nodes[at] = node{tag: tag, held: true, x: uint64(len(b.tree.strings)), n: uint32(min(len(s), 1))}
	b.tree.strings = append(b.tree.strings, s)
}

// Number fills a slot with a canonical number.
func (b *Builder) Number(at int, n number.Number) {
	if n.Form != number.Decimal {
		b.Bits(at, n.Form, n.Bits)
		return
	}
	b.hold(at, textTag, n.Text)
	b.tree.nodes[at].form = number.Decimal
}

// Scalar fills a slot with a primitive, a null or a plain unknown.
func (b *Builder) Scalar(at int, s Scalar) error {
	switch {
	case s.State == Null:
		b.Null(at)
	case s.State == Unknown:
		b.Unknown(at, 0, 0)
	case s.Kind == shape.String:
		b.String(at, s.Text)
	default:
		n, err := s.Canonical()
		b.Number(at, n)
		return err
	}
	return nil
}

// Put fills a slot with v, which it shares and does not copy.
func (b *Builder) Put(at int, v Value) {
	if n := v.node; n != nil && (n.tag == bitsTag || n.n == 0) {
		// It refers to nothing, and a null with no type takes the slot's.
		b.tree.nodes[at] = *n
		b.tree.nodes[at].tag = max(n.tag, nullTag) // the slot is set now
		return
	}
	b.tree.nodes[at] = node{tag: linkTag, x: uint64(len(b.tree.links))}
	b.tree.links = append(b.tree.links, v)
}

// Open makes a slot a container of n children and returns the slot of the first.
// In a map, child i has its key at first+2i and its value after that.
func (b *Builder) Open(at int, kind shape.Kind, n int) (first int) {
	first, slots := len(b.tree.nodes), n
	if kind == shape.Map {
		slots *= 2
	}
	b.tree.nodes = append(b.tree.nodes, make([]node, slots)...)
	b.tree.nodes[at] = node{tag: parentTag, x: uint64(first), n: uint32(n)}
	return first
}

// Key returns the string in a slot.
func (b *Builder) Key(at int) string { return b.tree.textOf(&b.tree.nodes[at]) }

// ErrRepeated reports a key or attribute that is given twice.
var ErrRepeated = errors.New("given more than once")

// Close ends a container of shape s: it sorts a map, whose keys must differ, and
// merges the equal elements of a set.
func (b *Builder) Close(at int, s *shape.Shape) error {
	n := &b.tree.nodes[at]
	switch {
	case n.n < 2:
	case s.Kind == shape.Set:
		b.mergeEqual(Value{src: &b.tree, shape: s, node: n})
	case s.Kind == shape.Map:
		b.sorter = entrySorter{&b.tree, b.tree.nodes[n.x : n.x+2*uint64(n.n)]}
		if b.sorter.firstUnordered() < 0 {
			break
		}
		sort.Sort(&b.sorter)
		if i := b.sorter.firstUnordered(); i >= 0 {
			return paths.At(ErrRepeated, paths.Key(b.sorter.key(i)))
		}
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

func (e *entrySorter) firstUnordered() int {
	for i := 1; i < e.Len(); i++ {
		if !e.Less(i-1, i) {
			return i
		}
	}
	return -1
}

type seenElement struct {
	hash     uint32
	position uint32 // from 1, so that 0 is a free entry
}

// mergeEqual keeps the first of equal elements. Those that hold an unknown may
// yet differ, so all of them stay.
func (b *Builder) mergeEqual(set Value) {
	size := 2 << bits.Len(uint(set.Len()))
	b.table = append(b.table[:0], make([]seenElement, size)...)
	elements, kept := b.tree.nodes[set.node.x:], 0
next:
	for i := range set.Len() {
		elem := set.Child(i)
		if h, known := Hash(elem); known {
			at := int(h>>32) & (size - 1)
			for ; b.table[at].position != 0; at = (at + 1) & (size - 1) {
				if seen := b.table[at]; seen.hash == uint32(h) && equal(set.Child(int(seen.position-1)), elem) {
					continue next
				}
			}
			b.table[at] = seenElement{uint32(h), uint32(kept + 1)}
		}
		elements[kept] = elements[i]
		kept++
	}
	set.node.n = uint32(kept)
}

// Compose returns the container of shape s that has these children, whose shapes
// s must accept. Only a map has keys, and they keep their bytes.
func Compose(s *shape.Shape, keys []string, children []Value) Value {
	b := NewBuilder("")
	slot := b.Open(0, s.Kind, len(children))
	resolver := shape.Resolver{Declared: s}
	var err error
	for i, child := range children {
		if s.Kind == shape.Map {
			b.Verbatim(slot, keys[i])
			slot++
		}
		b.Put(slot, child)
		slot++
		if s.HasDynamic && err == nil {
			err = resolver.Add(i, child.Shape(), child.State() == Known)
		}
	}
	if s = resolver.Shape(); err == nil {
		err = b.Close(0, s)
	}
	if err != nil {
		b.Discard()
		return Failed(err)
	}
	return b.Finish(s)
}

// Keys returns a new slice of the keys of a flat map, and nil for other kinds.
func (v Value) Keys() []string {
	if v.shape.Kind != shape.Map {
		return nil
	}
	keys := make([]string, v.Len())
	for i := range keys {
		keys[i] = v.Key(i)
	}
	return keys
}
