package sdktest

import (
	"slices"
	"sort"
	"strings"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

// propose returns the configuration of m, with the prior value of each Computed
// attribute that it leaves out.
func propose(m types.Member, config, prior tree.Value) tree.Value {
	switch {
	case prior.State() != tree.Known:
		return config
	case !m.IsBlock && m.Computed && config.State() == tree.Null:
		return prior
	case !m.IsBlock || !members.Any(m, members.IsComputed):
		return config
	}
	config, prior = config.Flat(), prior.Flat()
	block := members.Root(m.Body)
	switch {
	case members.IsOne(m):
		inner := slices.Collect(m.Body.Members())
		return tree.Rebuild(config, func(i int, attr tree.Value) tree.Value { return propose(inner[i], attr, prior.Child(i)) })
	case m.Nesting == types.NestingSet:
		return proposeSet(block, config, prior)
	}
	return tree.Rebuild(config, func(i int, configured tree.Value) tree.Value {
		before, _ := counterpart(config, i, prior)
		return propose(block, configured, before)
	})
}

// counterpart returns the child of other that has the index or key of v's child i.
// Both are flat.
func counterpart(v tree.Value, i int, other tree.Value) (tree.Value, bool) {
	if other.State() != tree.Known || v.Kind().IsMapping() != other.Kind().IsMapping() {
		return tree.Value{}, false
	}
	ok := i < other.Len()
	if v.Kind().IsMapping() {
		key := v.Key(i)
		i, ok = sort.Find(other.Len(), func(j int) int { return strings.Compare(key, other.Key(j)) })
	}
	if !ok {
		return tree.Value{}, false
	}
	return other.Child(i), true
}

// proposeSet pairs each block with a prior one that it could have led to.
func proposeSet(block types.Member, config, prior tree.Value) tree.Value {
	inner := slices.Collect(block.Body.Members())
	candidates := make(map[uint64][]tree.Value)
	for _, before := range prior.Children() {
		h := hashOfFixed(inner, before)
		candidates[h] = append(candidates[h], before)
	}
	return tree.Rebuild(config, func(_ int, configured tree.Value) tree.Value {
		h := hashOfFixed(inner, configured)
		i := slices.IndexFunc(candidates[h], func(before tree.Value) bool { return couldLeadTo(block, configured, before) })
		if i < 0 {
			return configured
		}
		before := candidates[h][i]
		candidates[h] = slices.Delete(candidates[h], i, i+1)
		return propose(block, configured, before)
	})
}

// hashOfFixed hashes the members in which a block must equal its prior one.
func hashOfFixed(inner []types.Member, block tree.Value) (h uint64) {
	block = block.Flat()
	for i := range block.Len() {
		if attr := block.Child(i); attr.Kind() == shape.Set || !inner[i].IsBlock && !inner[i].Computed {
			part, _ := tree.Hash(attr)
			h = tree.Mix(h, part)
		}
	}
	return h
}

// couldLeadTo reports whether all that prior has is either configured or Computed.
// A set must be equal, Computed or not, since its elements cannot be paired up.
func couldLeadTo(m types.Member, config, prior tree.Value) bool {
	config, prior = config.Flat(), prior.Flat()
	switch {
	case tree.Equal(config, prior):
		return true
	case config.Kind() == shape.Set:
		return false
	case !m.IsBlock:
		return m.Computed && config.State() == tree.Null
	}
	inner := childMembers(m)
	for i := range prior.Len() {
		configured, ok := counterpart(prior, i, config)
		if !ok || !couldLeadTo(inner(i), configured, prior.Child(i)) {
			return false
		}
	}
	return true
}

// childMembers returns the member that each child of the blocks m is a value of.
func childMembers(m types.Member) func(i int) types.Member {
	if members.IsOne(m) {
		inner := slices.Collect(m.Body.Members())
		return func(i int) types.Member { return inner[i] }
	}
	block := members.Root(m.Body)
	return func(int) types.Member { return block }
}
