package loose

import (
	"slices"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Match says how a Pair was found.
type Match uint8

// The matches. For Twin and Merged, Value is in an earlier Pair too.
const (
	Alone  Match = iota // there is no Ref
	Same                // at the same index, or loosely equal
	Twin                // a further Ref that is loosely equal
	Alike               // equal in the attributes that both sides agree on
	Merged              // a further Ref that is alike
)

// A Pair is an element, and the element of a reference that stands for the same
// thing.
type Pair struct {
	Value, Ref tree.Value
	Match      Match
}

// Align pairs each element of the flat sequence v with one of ref: by index, or in
// a set by content. It takes linear time. The first v.Len() Pairs are in the order
// of v. With guess, set elements that differ are paired if they are alike.
func Align(v, ref tree.Value, guess bool) []Pair {
	refs := ref.Flat().Children()
	pairs := make([]Pair, v.Len())
	for i := range pairs {
		pairs[i].Value = v.Child(i)
		if v.Kind() != shape.Set && i < len(refs) {
			pairs[i].Ref, pairs[i].Match = refs[i], Same
		}
	}
	if v.Kind() != shape.Set || len(refs) == 0 {
		return pairs
	}
	pairs, refs = match(pairs, refs, Same, Hash)
	if !guess || !v.Shape().HoldsObjects() {
		return pairs
	}
	// Empty blocks, which the SDK may have dropped, must not spoil the others' match.
	for _, empty := range []bool{false, true} {
		group := slices.DeleteFunc(slices.Clone(refs), func(ref tree.Value) bool { return (Weight(ref) == 0) != empty })
		if len(group) > 0 {
			pairs, _ = match(pairs, group, Alike, agreedHash(pairs, group))
		}
	}
	return pairs
}

// match gives refs to the pairs that have none, and returns the refs left over.
func match(pairs []Pair, refs []tree.Value, how Match, hash func(tree.Value) uint64) (_ []Pair, left []tree.Value) {
	type bucket struct {
		waiting []int
		last    int
	}
	buckets := make(map[uint64]bucket, len(pairs))
	for i, p := range pairs {
		if p.Match == Alone {
			h := hash(p.Value)
			buckets[h] = bucket{append(buckets[h].waiting, i), i}
		}
	}
	for _, ref := range refs {
		h := hash(ref)
		switch b, ok := buckets[h]; {
		case !ok:
			left = append(left, ref)
		case len(b.waiting) == 0:
			pairs = append(pairs, Pair{pairs[b.last].Value, ref, how + 1})
		default:
			pairs[b.waiting[0]].Ref, pairs[b.waiting[0]].Match = ref, how
			buckets[h] = bucket{b.waiting[1:], b.last}
		}
	}
	return pairs, left
}

// agreedHash hashes only the features for which every value among refs is also found
// among the unpaired elements. That leaves out, with no need for a schema, whatever
// was computed, defaulted or rewritten on one side.
func agreedHash(pairs []Pair, refs []tree.Value) func(tree.Value) uint64 {
	type featureValue struct {
		feature int
		value   uint64
	}
	seen := make(map[featureValue]bool)
	for _, p := range pairs {
		if p.Match != Alone {
			continue
		}
		for i, value := range features(p.Value) {
			seen[featureValue{i, value}] = true
		}
	}
	disputed := make(map[int]bool)
	for _, ref := range refs {
		for i, value := range features(ref) {
			disputed[i] = disputed[i] || !seen[featureValue{i, value}]
		}
	}
	return func(v tree.Value) (h uint64) {
		for i, value := range features(v) {
			if !disputed[i] {
				h = tree.Mix(h, value)
			}
		}
		return h
	}
}

// features are the hash and the length of each attribute of a block.
func features(block tree.Value) (values []uint64) {
	for _, attr := range block.Flat().Children() {
		attr = attr.Flat()
		values = append(values, Hash(attr), uint64(attr.Len()))
	}
	return values
}
