package tree

import (
	"slices"
	"sync"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A Builder fills the slots of a tree. Slot 0 is the root, and a slot left alone
// is null. Its buffers are pooled, so a finished tree costs the same few
// allocations at any size.
type Builder struct {
	tree   Tree
	table  []seenElement
	sorter entrySorter
	isUsed bool // it has come back to the pool at least once
}

var builders = sync.Pool{New: func() any { return new(Builder) }}

// NewBuilder starts a tree whose Span strings are parts of text.
func NewBuilder(text string) *Builder {
	b := builders.Get().(*Builder)
	b.tree.text = text
	// Garbage collection empties the pool, so the buffer is often new. Real values take
	// about ten bytes of the wire for each node.
	b.tree.nodes = append(slices.Grow(b.tree.nodes[:0], len(text)/8), node{})
	return b
}

// takeNodes gives away the buffer of a new Builder, if it is large and mostly filled. The
// collector empties the pool between two requests, so a copy would buy nothing.
func (b *Builder) takeNodes() []node {
	const large = 1024
	nodes := b.tree.nodes
	if b.isUsed || len(nodes) < max(large, cap(nodes)*2/3) {
		return slices.Clone(nodes)
	}
	b.tree.nodes = nil
	return nodes
}

// Finish returns the root, whose shape is s, and ends the use of b.
func (b *Builder) Finish(s *shape.Shape) Value {
	defer b.Discard()
	root := b.tree.nodes[0]
	if root.tag == linkTag {
		return b.tree.links[root.x]
	}
	t := &Tree{nodes: b.takeNodes(), text: b.tree.text, strings: cloneUsed(b.tree.strings), links: cloneUsed(b.tree.links)}
	return flatValue(t, s, &t.nodes[0])
}

// cloneUsed is slices.Clone, but an empty result does not pin the buffer.
func cloneUsed[T any](s []T) []T { return append([]T(nil), s...) }

// Discard ends the use of b.
func (b *Builder) Discard() {
	t := &b.tree
	clear(t.strings)
	clear(t.links)
	t.text, t.strings, t.links = "", t.strings[:0], t.links[:0]
	b.isUsed = true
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
	s := b.tree.text[start:end]
	if !isASCII(s) && !hasStableLetters(s) { // isStable, less a call
		normal := Normalize(s)
		if normal != s {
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

// DecimalSpan fills a slot with the number whose canonical decimal text is text[start:end].
func (b *Builder) DecimalSpan(at, start, end int) {
	b.tree.nodes[at] = node{tag: textTag, form: number.Decimal, x: uint64(start), n: uint32(end - start)}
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
	n := v.at()
	if n != nil && (n.tag == bitsTag || n.n == 0) {
		// It refers to no tree, so it is copied. A null with no type then takes the slot's.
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
