package nullable

// Terraform plans again once the unknowns are known, and wants the same answer. So a
// plan must reckon with each stored value that an unknown may turn out to be.

import (
	"slices"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// mayBecome reports whether v may be loosely equal to stored once it is wholly known.
func mayBecome(v, stored tree.Value) bool {
	switch {
	case v.State() == tree.Unknown:
		return true
	case tree.IsWhollyKnown(v):
		return sdkdata.LooselyEqual(v, stored)
	case v.Kind() == shape.Set, v.Kind() == shape.Map: // elements may merge or drop out
		return true
	case v.Len() != stored.Len():
		return false
	}
	for i := range v.Len() {
		if !mayBecome(v.Child(i), stored.Child(i)) {
			return false
		}
	}
	return true
}

// hasConfiguredUnknown reports whether a set has an unknown that the plan at apply will know.
// One that the provider computes stays unknown.
func hasConfiguredUnknown(set *sdkdata.Field, v tree.Value) bool {
	return slices.ContainsFunc(v.Children(), func(block tree.Value) bool {
		return !tree.IsWhollyKnown(sdkdata.Without(sdkdata.Computed, set.Elem, block))
	})
}

// candidates are the blocks of a stored set that no planned block is paired with.
type candidates struct {
	set      tree.Value
	unpaired []int
	// oneOfEachOutline leaves out a candidate that has null and zero just where another has.
	oneOfEachOutline bool

	// byKnown finds candidates by which attributes of a block are known, and then by their
	// content. Trying each in turn would take quadratic time.
	byKnown map[string]map[string][]int
}

// newCandidates takes a result of Pair.
func newCandidates(set tree.Value, pairs []int) *candidates {
	return &candidates{set: set, unpaired: sdkdata.LeftOver(pairs, set.Len()), byKnown: make(map[string]map[string][]int)}
}

// of returns the positions of those that block may turn out to be. If it has no unknown,
// there are none.
func (c *candidates) of(block tree.Value) []int {
	if len(c.unpaired) == 0 || tree.IsWhollyKnown(block) {
		return nil
	}
	known := make([]byte, block.Len())
	for i := range known {
		if tree.IsWhollyKnown(block.Child(i)) {
			known[i] = 1
		}
	}
	index, ok := c.byKnown[string(known)]
	if !ok {
		index = c.indexBy(known)
		c.byKnown[string(known)] = index
	}
	return slices.DeleteFunc(slices.Clone(index[contentOf(block, known)]), func(j int) bool { return !mayBecome(block, c.set.Child(j)) })
}

func (c *candidates) indexBy(known []byte) map[string][]int {
	index, seen := make(map[string][]int), make(map[[2]string]bool)
	for _, j := range c.unpaired {
		content := contentOf(c.set.Child(j), known)
		kind := [2]string{content, Outline(nil, c.set.Child(j))}
		if !c.oneOfEachOutline || !seen[kind] {
			index[content], seen[kind] = append(index[content], j), true
		}
	}
	return index
}

// contentOf returns a key of the attributes of a block that are marked as known.
func contentOf(block tree.Value, known []byte) (key string) {
	for i, isKnown := range known {
		if isKnown == 1 {
			key += sdkdata.LooseKey(block.Attr(block.Shape().Names[i]))
		}
	}
	return key
}
