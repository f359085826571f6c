package tree

import (
	"github.com/tfvalue/tfvalue/internal/shape"
)

// Equal reports whether a and b have the same type and content. Unknowns equal
// each other; marks, refinements and the order of sets do not count.
func Equal(a, b Value) bool {
	return a.Shape().Equal(b.Shape()) && equal(a, b)
}

// equal compares two values of one shape.
func equal(a, b Value) bool {
	if x, y := a.at(), b.at(); x != nil && y != nil && x.tag == bitsTag && y.tag == bitsTag {
		return x.x == y.x && x.form == y.form
	}
	if a.Kind() == shape.Capsule {
		x, errX := a.Cty()
		y, errY := b.Cty()
		x, _ = x.Unmark()
		y, _ = y.Unmark()
		return errX == nil && errY == nil && x.RawEquals(y)
	}
	a, b = a.Flat(), b.Flat()
	if state := a.State(); state != b.State() || state != Known {
		return state == b.State()
	}
	switch a.shape.Kind {
	case shape.Bool:
		return a.Bool() == b.Bool()
	case shape.String:
		return a.Text() == b.Text()
	case shape.Number:
		return a.Number().Equal(b.Number())
	}
	if a.Len() != b.Len() {
		return false
	}
	for i := range a.Len() {
		if a.shape.Kind == shape.Map && a.Key(i) != b.Key(i) {
			return false
		}
		if !equal(a.Child(i), b.Child(i)) {
			return a.shape.Kind == shape.Set && len(Subtract(a.Children()[i:], b.Children()[i:])) == 0
		}
	}
	return true
}

// Subtract returns the values of from that are left once each of others has
// taken away one that is equal to it. All have the same shape.
func Subtract(from, others []Value) []Value {
	unused := make(map[uint64][]Value, len(others))
	for _, v := range others {
		h, _ := Hash(v)
		unused[h] = append(unused[h], v)
	}
	var left []Value
next:
	for _, v := range from {
		h, _ := Hash(v)
		bucket := unused[h]
		for i, other := range bucket {
			if equal(v, other) {
				bucket[i] = bucket[0]
				unused[h] = bucket[1:]
				continue next
			}
		}
		left = append(left, v)
	}
	return left
}
