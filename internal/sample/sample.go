// Package sample lets a slow planner plan a large set from a few of its blocks.
//
// The planner need not leave an unchanged block alone: when a neighbour is edited, its false may
// become null and its "" unknown. But it must do the same to all blocks that have their nulls and
// zeros in the same places. It is shown the blocks that differ, and one sample of each such
// pattern. The rest then follow their sample.
package sample

import (
	"maps"
	"reflect"
	"slices"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Pair is a value in the prior state and in the proposal.
type Pair struct{ Prior, Proposed tree.Value }

// Len returns the number of children that both sides have.
func (p Pair) Len() int { return min(p.Prior.Len(), p.Proposed.Len()) }

// Child returns child i of both sides.
func (p Pair) Child(i int) Pair { return Pair{p.Prior.Child(i), p.Proposed.Child(i)} }

// A Reading is a block as the planner sees it.
type Reading struct {
	Hash    int // it merges blocks that share this
	Content any // deeply equal in two blocks if it finds no difference
}

// A Reader is the planner's way to read a block. It is not ok where that is in doubt.
type Reader func(block tree.Value, isProposed bool) (_ Reading, ok bool)

// A Set is a set of which the planner is shown a part.
type Set struct {
	path   []int
	read   Reader
	shown  Pair
	groups map[int][]Pair // by the hash of the sample, which comes first
}

// Shorten chooses the blocks to show of the set to which the positions in path lead. It is nil if
// none can be left out.
func Shorten(path []int, whole Pair, read Reader) *Set {
	// A block with an unknown attribute is never taken for another.
	var prior, proposed []tree.Value
	known := slices.DeleteFunc(whole.Proposed.Children(), func(block tree.Value) bool {
		hasUnknown := slices.ContainsFunc(block.Children(), func(attr tree.Value) bool { return attr.State() == tree.Unknown })
		if hasUnknown {
			proposed = append(proposed, block)
		}
		return hasUnknown
	})
	stored, storedOK := byHash(whole.Prior.Children(), read, false)
	configured, configuredOK := byHash(known, read, true)
	if !storedOK || !configuredOK {
		return nil
	}

	set := &Set{path: path, read: read, groups: make(map[int][]Pair)}
	samples := make(map[string]int)
	for _, hash := range slices.Sorted(maps.Keys(configured)) {
		before, after := stored[hash], configured[hash]
		if len(before.blocks) == 1 && len(after.blocks) == 1 && reflect.DeepEqual(before.content, after.content) {
			block := Pair{before.blocks[0], after.blocks[0]}
			pattern, ok := appendPattern(nil, block)
			if sample, isSampled := samples[string(pattern)]; ok && isSampled {
				set.groups[sample] = append(set.groups[sample], block)
				delete(stored, hash)
				continue
			}
			samples[string(pattern)], set.groups[hash] = hash, []Pair{block}
		}
		proposed = append(proposed, after.blocks...)
	}
	for _, before := range stored {
		prior = append(prior, before.blocks...)
	}
	if len(prior) == whole.Prior.Len() {
		return nil
	}
	set.shown = Pair{tree.Compose(whole.Prior.Shape(), nil, prior), tree.Compose(whole.Prior.Shape(), nil, proposed)}
	return set
}

// A bucket has the blocks of one hash, and the content of the last.
type bucket struct {
	blocks  []tree.Value
	content any
}

// byHash leaves out a block that cannot be read, and is then not ok.
func byHash(blocks []tree.Value, read Reader, isProposed bool) (_ map[int]bucket, ok bool) {
	buckets := make(map[int]bucket, len(blocks))
	ok = true
	for _, block := range blocks {
		if r, isRead := read(block, isProposed); isRead {
			buckets[r.Hash] = bucket{append(buckets[r.Hash].blocks, block), r.Content}
		} else {
			ok = false
		}
	}
	return buckets, ok
}

// Sets are those of one resource.
type Sets []*Set

// Prior returns a prior state with only the blocks to show.
func (sets Sets) Prior(object tree.Value) tree.Value {
	return sets.change(0, object, func(set *Set, _ tree.Value) tree.Value { return set.shown.Prior })
}

// Proposed is Prior for a proposal.
func (sets Sets) Proposed(object tree.Value) tree.Value {
	return sets.change(0, object, func(set *Set, _ tree.Value) tree.Value { return set.shown.Proposed })
}

// Restore adds to the planner's answer the blocks that it was not shown. It is not ok if the
// answer leaves a doubt.
func (sets Sets) Restore(planned tree.Value) (_ tree.Value, ok bool) {
	restored := 0
	planned = sets.change(0, planned, func(set *Set, answer tree.Value) tree.Value {
		whole, ok := set.restore(answer)
		if ok {
			restored++
		}
		return whole
	})
	return planned, restored == len(sets)
}

// change replaces each set in v, to which the first depth positions of their paths lead.
func (sets Sets) change(depth int, v tree.Value, replace func(*Set, tree.Value) tree.Value) tree.Value {
	switch {
	case len(sets) == 0:
		return v
	case len(sets[0].path) == depth:
		return replace(sets[0], v)
	}
	byChild := make(map[int]Sets)
	for _, set := range sets {
		byChild[set.path[depth]] = append(byChild[set.path[depth]], set)
	}
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value { return byChild[i].change(depth+1, child, replace) })
}

func (set *Set) restore(answer tree.Value) (_ tree.Value, ok bool) {
	// A planner may add a blank block for any that it is given. Those merge, unless they hold unknowns.
	if answer.Len() > set.shown.Proposed.Len() && !tree.IsWhollyKnown(answer) {
		return answer, false
	}
	blocks := answer.Children()
	planned, _ := byHash(blocks, func(block tree.Value, _ bool) (Reading, bool) { return set.read(tree.WithoutUnknowns(block), false) }, false)
	for _, hash := range slices.Sorted(maps.Keys(set.groups)) {
		group, found := set.groups[hash], planned[hash].blocks
		for _, hidden := range group[1:] {
			if len(found) != 1 {
				return answer, false
			}
			block, ok := follow(found[0], group[0], hidden)
			if !ok {
				return answer, false
			}
			blocks = append(blocks, block)
		}
	}
	return tree.Compose(answer.Shape(), nil, blocks), true
}
