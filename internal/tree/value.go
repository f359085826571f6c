// Package tree is the seam under value.Value. A Value is either a node of a
// flat tree or a lazy Source, which can lay out one level of itself as a tree.
// Getters, iterators and codecs are written once, against the flat form.
package tree

import (
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A State says whether there is a value.
type State uint8

// The states. Null is first, so that it is the zero of value.Optional.
const (
	Null State = iota
	Unknown
	Known
	Unavailable
)

// A Value is in one of three states, and every method gives the right answer in each:
//
//	flat:        node and shape are set, and the owner is the *Tree if node refers to one
//	lazy:        the owner is a Source, and shape is set if it was at hand
//	unavailable: there is no owner, or it is the *failure that says why
//
// The zero Value is unavailable.
type Value struct {
	_     [0]func()
	owner owner
	shape *shape.Shape
	node  nodePointer
}

// NullOf returns the null of shape s.
func NullOf(s *shape.Shape) Value { return flatValue(nil, s, nullNode) }

// UnknownOf returns an unknown of shape s.
func UnknownOf(s *shape.Shape) Value { return flatValue(nil, s, unknownNode) }

// ZeroOf returns false, 0, "" or an empty collection; for other shapes, null.
func ZeroOf(s *shape.Shape) Value {
	switch {
	case s.Kind == shape.String:
		return flatValue(nil, s, emptyNode)
	case s.Kind.IsPrimitive():
		return flatValue(nil, s, zeroNode)
	case s.Elem != nil:
		return flatValue(nil, s, noChildren)
	}
	return NullOf(s)
}

// IsFlat reports whether v is a node of a tree.
func (v Value) IsFlat() bool { return v.node != nil }

// Flat returns v as a flat value, or an unavailable one. No method needs this to be
// called first, but a loop over the children of a lazy value is quicker for it.
func (v Value) Flat() Value {
	if v.node != nil {
		return v
	}
	return v.layOut()
}

func (v Value) layOut() Value { return v.owner.source().Flat(v.Shape()) }

// Err returns why v is unavailable, or nil if it is not.
func (v Value) Err() error {
	if v.node != nil {
		return nil
	}
	return v.sourceErr()
}

func (v Value) sourceErr() error {
	if f, ok := v.owner.source().(*failure); ok {
		return f.err
	}
	return nil
}

// Shape returns the type of v, of kind Invalid if v is unavailable.
func (v Value) Shape() *shape.Shape {
	if v.shape != nil {
		return v.shape
	}
	return v.sourceShape()
}

// Inlining this would make Shape too large to be inlined itself.
//
//go:noinline
func (v Value) sourceShape() *shape.Shape { return v.owner.source().Shape() }

// Kind is short for Shape().Kind.
func (v Value) Kind() shape.Kind { return v.Shape().Kind }

// State reports whether v is null, unknown, known or unavailable.
func (v Value) State() State {
	if v.node != nil {
		return states[v.at().tag&7]
	}
	return v.sourceState()
}

func (v Value) sourceState() State {
	s, err := v.owner.source().Scalar("")
	if err != nil {
		return Unavailable
	}
	return s.State
}

// Identical reports, in constant time, whether a and b are one view.
func Identical(a, b Value) bool { return a.node == b.node && a.owner == b.owner && a.shape == b.shape }
