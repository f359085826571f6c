package tree

import (
	"hash/maphash"
	"math/bits"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// Equal reports whether a and b have the same type and content. Unknowns equal
// each other; marks, refinements and the order of sets do not count.
func Equal(a, b Value) bool {
	return a.Shape().Equal(b.Shape()) && equal(a, b)
}

// equal compares two values of one shape.
func equal(a, b Value) bool {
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

// Hashes are seeded, so that no input can be made to collide.
var (
	seed = maphash.MakeSeed()
	salt = maphash.String(seed, "salt")
	// pepper differs from salt, so that Mix(a, b) differs from Mix(b, a), and Mix(a, a)
	// still depends on a.
	pepper = maphash.String(seed, "pepper")
)

// hashMask is all ones, but in a test that makes every hash collide.
var hashMask = ^uint64(0)

// CollideAllHashes gives all values one hash, until restore is called. A hash only
// finds candidates, so no answer may change. It is for tests, which must not run in
// parallel with it.
func CollideAllHashes() (restore func()) {
	hashMask = 0
	return func() { hashMask = ^uint64(0) }
}

// HashText hashes a string.
func HashText(s string) uint64 { return maphash.String(seed, s) & hashMask }

// Mix folds x into the hash h.
func Mix(h, x uint64) uint64 {
	hi, lo := bits.Mul64(h^salt, x^pepper)
	return (hi ^ lo) & hashMask
}

// Hash returns a hash that equal values share, and whether v is wholly known.
func Hash(v Value) (h uint64, known bool) {
	v = v.Flat()
	if v.node == nil {
		return 0, false
	}
	switch n := v.at(); {
	case n.tag <= unknownTag:
		return Mix(^salt, uint64(n.state())), n.tag != unknownTag
	case n.tag == textTag:
		return HashText(v.Text()), true
	case n.tag == bitsTag && n.form == number.Float:
		var buf [32]byte
		return maphash.Bytes(seed, v.Number().AppendText(buf[:0])) & hashMask, true
	case n.tag == bitsTag:
		return Mix(0, n.x), true
	}
	known = true
	for i := range v.Len() {
		child, childKnown := Hash(v.Child(i))
		known = known && childKnown
		switch v.shape.Kind {
		case shape.Set:
			h += Mix(0, child)
		case shape.Map:
			h = Mix(Mix(h, HashText(v.Key(i))), child)
		default:
			h = Mix(h, child)
		}
	}
	return Mix(h, 1), known
}
