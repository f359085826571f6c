package tree

import (
	"hash/maphash"
	"math/bits"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/shape"
)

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
	return v.owner.tree().hash(v.at(), v.shape)
}

// hash goes by nodes, since making a Value of each would double what a set costs to decode.
func (t *Tree) hash(n *node, s *shape.Shape) (h uint64, known bool) {
	switch {
	case n.tag == textTag && n.n == 0: // it may refer to no tree
		return HashText(""), true
	case n.tag == textTag:
		return HashText(t.textOf(n)), true
	case n.tag <= unknownTag:
		return Mix(^salt, uint64(n.state())), n.tag != unknownTag
	case n.tag == bitsTag && n.form == number.Float:
		var buf [32]byte
		return maphash.Bytes(seed, number.Number{Form: n.form, Bits: n.x}.AppendText(buf[:0])) & hashMask, true
	case n.tag == bitsTag:
		return Mix(0, n.x), true
	case n.tag == linkTag:
		return Hash(t.links[n.x])
	}
	known = true
	at := int(n.x)
	for i := range int(n.n) {
		if s.Kind == shape.Map {
			h = Mix(h, HashText(t.textOf(&t.nodes[at])))
			at++
		}
		child, childKnown := t.hash(&t.nodes[at], s.Child(i))
		known = known && childKnown
		if s.Kind == shape.Set {
			h += Mix(0, child)
		} else {
			h = Mix(h, child)
		}
		at++
	}
	return Mix(h, 1), known
}
