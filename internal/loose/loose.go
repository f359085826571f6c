// Package loose compares values as the SDK does, to which null, false, 0, "" and
// empty are all the same, and matches up the elements of two sets.
package loose

import (
	"hash/crc32"
	"math"
	"slices"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// IsBlank reports whether v is null, false, 0, "" or an empty collection.
func IsBlank(v tree.Value) bool {
	if v = v.Flat(); v.State() != tree.Known {
		return v.State() == tree.Null
	}
	return v.IsZero()
}

// Hash returns a seeded 64-bit hash that loosely equal values share. It is 0 for
// a blank value, and for an object of blank values.
func Hash(v tree.Value) uint64 { return hash(v, false) }

// ChecksumHash is like Hash, but blind to the difference between strings that
// have the same CRC-32, as the SDK's sets are.
func ChecksumHash(v tree.Value) uint64 { return hash(v, true) }

func hash(v tree.Value, checksum bool) (h uint64) {
	v = v.Flat()
	switch kind := v.Kind(); {
	case v.State() == tree.Unknown:
		return tree.Mix(2, 0)
	case v.State() != tree.Known || IsBlank(v):
		return 0
	case kind == shape.String && checksum:
		return tree.Mix(1, uint64(crc32.ChecksumIEEE([]byte(v.Text()))))
	case kind == shape.String:
		return tree.HashText(v.Text())
	case kind == shape.Number && v.Number().Form != number.Int:
		return tree.Mix(3, math.Float64bits(v.Number().Nearest())) // the SDK rounds to a float64
	case kind.IsPrimitive():
		return tree.Mix(4, v.Number().Bits)
	}
	seen := make(map[uint64]bool) // the SDK merges elements that are loosely equal
	for i := range v.Len() {
		switch child := hash(v.Child(i), checksum); v.Kind() {
		case shape.Object:
			if child != 0 {
				h += tree.Mix(uint64(i), child)
			}
		case shape.Set:
			if !seen[child] {
				h, seen[child] = h+tree.Mix(5, child), true
			}
		case shape.Map:
			if v.Child(i).State() != tree.Null {
				h += tree.Mix(tree.HashText(v.Key(i)), child)
			}
		default:
			h = tree.Mix(h+1, child)
		}
	}
	return h
}

// DifferInEmptyBlocks reports whether a and b differ, but only by set elements that
// have no Weight.
func DifferInEmptyBlocks(a, b tree.Value) bool {
	return Hash(a) != Hash(b) && Hash(withoutEmptyBlocks(a)) == Hash(withoutEmptyBlocks(b))
}

func withoutEmptyBlocks(v tree.Value) tree.Value {
	v = tree.Rebuild(v, func(_ int, child tree.Value) tree.Value { return withoutEmptyBlocks(child) }).Flat()
	if v.Kind() != shape.Set || v.Len() == 0 || !v.Shape().HoldsObjects() {
		return v
	}
	return tree.Compose(v.Shape(), nil, slices.DeleteFunc(v.Children(), func(elem tree.Value) bool { return Weight(elem) == 0 }))
}

// Weight counts the primitives in v that are not blank.
func Weight(v tree.Value) (n int) {
	if v = v.Flat(); v.Kind().IsPrimitive() && !IsBlank(v) {
		return 1
	}
	for i := range v.Len() {
		n += Weight(v.Child(i))
	}
	return n
}
