package native

import (
	"slices"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

// WithUnknowns returns v with an unknown for each Computed attribute that is null.
func (a *Attribute) WithUnknowns(v tree.Value) tree.Value {
	if !a.hasComputed {
		return v
	}
	return members.Rewrite(a.Member, v, func(m types.Member, v tree.Value) tree.Value {
		if m.Computed && v.State() == tree.Null {
			return tree.UnknownOf(shape.Of(m.Type))
		}
		return v
	})
}

// carryComputed gives each Computed attribute that v leaves out its prior value.
// Terraform's proposal has done so, but not in a set block that it failed to match: one
// that holds a Computed set, or in which the API answered false for null.
func carryComputed(m types.Member, v, prior tree.Value) tree.Value {
	switch {
	case prior.State() != tree.Known:
		return v
	case !m.IsBlock && m.Computed && v.State() == tree.Null:
		return prior
	case !m.IsBlock || !members.Any(m, members.IsComputed):
		return v
	case m.Nesting == types.NestingSet:
		return carryInSet(m, v, prior)
	}
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value {
		inner := members.Root(m.Body)
		if members.IsOne(m) {
			inner, _ = m.Body.Lookup(paths.Format(v.Step(i)))
		}
		before, _ := prior.At(paths.Format(v.Step(i)))
		return carryComputed(inner, child, before)
	})
}

func carryInSet(set types.Member, v, prior tree.Value) tree.Value {
	block := members.Root(set.Body)
	free, stored := make(map[string][]tree.Value), make(map[string]tree.Value)
	for _, before := range prior.Children() {
		key := configuredKey(set, before)
		free[key], stored[sdkdata.LooseKey(before)] = append(free[key], before), before
	}
	return tree.Rebuild(v, func(_ int, elem tree.Value) tree.Value {
		key := configuredKey(set, elem)
		for k, before := range free[key] {
			if carried := carryComputed(block, elem, before); sdkdata.LooselyEqual(carried, before) {
				free[key] = slices.Delete(free[key], k, k+1)
				return carried
			}
		}
		// Two blocks are stored as one if one sets a zero that is computed for the other.
		if before, ok := stored[sdkdata.LooseKey(elem)]; ok {
			return carryComputed(block, elem, before)
		}
		return elem
	})
}

// configuredKey is the LooseKey of one of the blocks of set, without what is Computed.
func configuredKey(set types.Member, block tree.Value) string {
	return sdkdata.LooseKey(members.Rewrite(members.Root(set.Body), block, func(m types.Member, v tree.Value) tree.Value {
		if m.Computed {
			return members.Empty(m)
		}
		return v
	}))
}
