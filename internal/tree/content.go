package tree

import (
	"sort"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// These methods read the content of a value of the right kind. Each lays out a lazy
// value first. An unavailable value has no content, so check State or Err before them.

// Len returns the number of children, which is 0 unless v is a known container.
func (v Value) Len() int {
	if v.node != nil && (*node)(v.node).tag == parentTag { // with at, it would not be inlined
		return int((*node)(v.node).n)
	}
	return v.slowLen()
}

func (v Value) slowLen() int {
	v = v.Flat()
	if v.node == nil || v.at().tag != parentTag {
		return 0
	}
	return int(v.at().n)
}

// Child returns child i, which may be lazy. i must be below Len.
func (v Value) Child(i int) Value {
	if v.node == nil {
		v = v.layOut()
		if v.node == nil {
			return v
		}
	}
	s := v.shape.Child(i)
	if v.shape.Kind == shape.Map {
		i = 2*i + 1
	}
	t := v.owner.tree()
	n := &t.nodes[int(v.at().x)+i]
	if n.tag == linkTag {
		return t.links[n.x]
	}
	return flatValue(t, s, n)
}

// Children returns a new slice of the children.
func (v Value) Children() []Value {
	v = v.Flat()
	children := make([]Value, v.Len())
	for i := range children {
		children[i] = v.Child(i)
	}
	return children
}

// Key returns the name of child i of a map or object. Keys are sorted.
func (v Value) Key(i int) string {
	v = v.Flat()
	switch {
	case v.node == nil:
		return ""
	case v.shape.Kind == shape.Object:
		return v.shape.Names[i]
	}
	t := v.owner.tree()
	return t.textOf(&t.nodes[int(v.at().x)+2*i])
}

// Keys returns a new slice of the keys of a map, and nil for other kinds.
func (v Value) Keys() []string {
	if v.Kind() != shape.Map {
		return nil
	}
	v = v.Flat()
	keys := make([]string, v.Len())
	for i := range keys {
		keys[i] = v.Key(i)
	}
	return keys
}

// Entry returns the element of a map that has the key: these very bytes, or else
// their normal form. The first is for keys that were stored verbatim.
func (v Value) Entry(key string) Value {
	v = v.Flat()
	if v.node == nil {
		return v
	}
	i, ok := v.findKey(key)
	if !ok && !isStable(key) {
		i, ok = v.findKey(Normalize(key))
	}
	if !ok {
		return v.absent(v.shape.Elem)
	}
	return v.Child(i)
}

func (v Value) findKey(key string) (int, bool) {
	n := v.Len()
	if n == 0 {
		return 0, false
	}
	t := v.owner.tree()
	entries := t.nodes[v.at().x:]
	i := sort.Search(n, func(i int) bool { return t.textOf(&entries[2*i]) >= key })
	return i, i < n && t.textOf(&entries[2*i]) == key
}

// Step returns the step to child i.
func (v Value) Step(i int) paths.Step {
	// The keys of a marked map may be secret.
	if v.Kind() == shape.Map && !v.Child(i).IsMarked() {
		return paths.Key(v.Key(i))
	}
	return v.Shape().Step(i)
}

// IsZero reports whether a known value is false, 0, "" or an empty collection.
func (v Value) IsZero() bool {
	v = v.Flat()
	switch {
	case v.node == nil:
		return false
	case v.at().tag == bitsTag:
		return v.at().x == 0
	}
	return v.at().n == 0 && v.shape.Kind != shape.Object
}

// Bool returns a known bool.
func (v Value) Bool() bool {
	if v.node != nil {
		return v.at().x != 0
	}
	return v.lazyBool()
}

// Inlining this would make Bool too large to be inlined itself.
//
//go:noinline
func (v Value) lazyBool() bool {
	v = v.layOut()
	return v.node != nil && v.at().x != 0
}

// Text returns a known string, or the refinements of an unknown.
func (v Value) Text() string {
	v = v.Flat()
	if v.node == nil || v.at().n == 0 {
		return ""
	}
	return v.owner.tree().textOf(v.at())
}

// Int64 returns v if it is a known number that an int64 holds. A Number is too large for
// registers, and so is slower to return than to read.
func (v Value) Int64() (_ int64, ok bool) {
	if v.Kind() != shape.Number {
		return 0, false
	}
	n := v.Flat().at()
	if n == nil || n.tag != bitsTag || n.form != number.Int {
		return 0, false
	}
	return int64(n.x), true
}

// Number returns a known number, in a canonical form.
func (v Value) Number() number.Number {
	v = v.Flat()
	switch {
	case v.node == nil:
		return number.Number{}
	case v.at().tag == textTag:
		return number.Number{Form: number.Decimal, Text: v.Text()}
	}
	return number.Number{Form: v.at().form, Bits: v.at().x}
}
