package fast

// The SDK's plan for a set takes time in the square of its length. It does not leave an unchanged
// block alone either: when a neighbour is edited, its false may become null and its "" unknown.
// But it does the same to all blocks that have their nulls and zeros in the same places. So it is
// shown the blocks that differ and one sample of each such pattern, and the rest follow their sample.

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// minBlocks is the length from which a set is worth the work.
const minBlocks = 8

// A pair is an unchanged block, or a part of one.
type pair struct{ prior, proposed tree.Value }

func (p pair) child(i int) pair { return pair{p.prior.Child(i), p.proposed.Child(i)} }

// A shortSet is a set of which the SDK is shown a part.
type shortSet struct {
	path   []int // the positions that lead to it from the resource
	schema *schema.Schema
	shown  pair
	groups map[int][]pair // by the SDK's hash of the sample, which comes first
}

// planDifferences returns nil if no set can be shortened, or if the SDK's answer leaves a doubt.
func (r *resource) planDifferences(req *tfprotov5.PlanResourceChangeRequest, prior, proposed, config tree.Value, plan func(*tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error)) *tfprotov5.PlanResourceChangeResponse {
	sets := r.shortSets(nil, pair{prior, proposed})
	if len(sets) == 0 {
		return nil
	}
	for _, set := range sets {
		prior = changedAt(prior, set.path, func(tree.Value) tree.Value { return set.shown.prior })
		proposed = changedAt(proposed, set.path, func(tree.Value) tree.Value { return set.shown.proposed })
		config = changedAt(config, set.path, func(tree.Value) tree.Value { return set.shown.proposed })
	}
	short := *req
	short.PriorState, short.ProposedNewState, short.Config = r.encode(prior), r.encode(proposed), r.encode(config)
	if short.PriorState == nil || short.ProposedNewState == nil || short.Config == nil {
		return nil
	}
	resp, err := plan(&short)
	switch {
	case err != nil || len(resp.Diagnostics) > 0:
		return nil
	case resp.PlannedState == short.PriorState:
		resp.PlannedState = req.PriorState
		return resp
	}
	planned, restored := r.decode(resp.PlannedState), 0
	for _, set := range sets {
		planned = changedAt(planned, set.path, func(answer tree.Value) tree.Value {
			whole, ok := set.restore(answer)
			if ok {
				restored++
			}
			return whole
		})
	}
	if resp.PlannedState = r.encode(planned); restored < len(sets) || resp.PlannedState == nil {
		return nil
	}
	return resp
}

func changedAt(v tree.Value, path []int, change func(tree.Value) tree.Value) tree.Value {
	if len(path) == 0 {
		return change(v)
	}
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value {
		if i != path[0] {
			return child
		}
		return changedAt(child, path[1:], change)
	})
}

// shortSets finds the sets of an object, and those of the blocks in its lists.
func (b *body) shortSets(path []int, object pair) (sets []shortSet) {
	for i := range min(object.prior.Len(), object.proposed.Len()) {
		name, attr := object.prior.Key(i), object.child(i)
		inner, length := b.blocks[name], min(attr.prior.Len(), attr.proposed.Len())
		switch s := b.fields[name]; {
		case inner == nil:
		case s.Type == schema.TypeList && len(inner.blocks) > 0:
			for j := range length {
				sets = append(sets, inner.shortSets(slices.Concat(path, []int{i, j}), attr.child(j))...)
			}
		case s.Type == schema.TypeSet && length >= minBlocks && s.Set == nil && s.StateFunc == nil && !inner.rewrites:
			if set, err := shorten(s, attr); err == nil && set.shown.prior.Len() < attr.prior.Len() {
				set.path = slices.Concat(path, []int{i})
				sets = append(sets, set)
			}
		}
	}
	return sets
}

// shorten pairs blocks as the SDK does, by their hash. Those that share one are all shown, since
// it merges them.
func shorten(s *schema.Schema, whole pair) (set shortSet, err error) {
	defer sdkdata.CatchPanic(&err)
	var prior, proposed []tree.Value
	stored, configured := make(map[int][]tree.Value), make(map[int][]tree.Value)
	for _, block := range whole.prior.Children() {
		hash, ok := hashOf(s, block, false)
		if !ok {
			return set, errUnusualBlock
		}
		stored[hash] = append(stored[hash], block)
	}
	for _, block := range whole.proposed.Children() {
		if slices.ContainsFunc(block.Children(), mayHoldAnything) {
			proposed = append(proposed, block) // the SDK gives it a key of its own
			continue
		}
		hash, ok := hashOf(s, block, true)
		if !ok {
			return set, errUnusualBlock
		}
		configured[hash] = append(configured[hash], block)
	}

	set = shortSet{schema: s, groups: make(map[int][]pair)}
	samples := make(map[string]int)
	for hash, blocks := range configured {
		block := pair{proposed: blocks[0]}
		if len(blocks) == 1 && len(stored[hash]) == 1 {
			block.prior = stored[hash][0]
		}
		if pattern, ok := appendPattern(nil, s.Elem, block); ok {
			if sample, isSampled := samples[string(pattern)]; isSampled {
				set.groups[sample] = append(set.groups[sample], block)
				delete(stored, hash)
				continue
			}
			samples[string(pattern)], set.groups[hash] = hash, []pair{block}
		}
		proposed = append(proposed, blocks...)
	}
	for _, blocks := range stored {
		prior = append(prior, blocks...)
	}
	set.shown = pair{tree.Compose(whole.prior.Shape(), nil, prior), tree.Compose(whole.prior.Shape(), nil, proposed)}
	return set, nil
}

// restore adds to the SDK's answer the blocks that it was not shown.
func (set shortSet) restore(answer tree.Value) (_ tree.Value, ok bool) {
	// The SDK may plan a blank block for one that is removed. Those merge, unless they hold unknowns.
	if answer.Len() > set.shown.proposed.Len() && !tree.IsWhollyKnown(answer) {
		return answer, false
	}
	blocks := answer.Children()
	planned := make(map[int][]tree.Value)
	for _, block := range blocks {
		if hash, ok := hashOf(set.schema, tree.WithoutUnknowns(block), false); ok {
			planned[hash] = append(planned[hash], block)
		}
	}
	for hash, group := range set.groups {
		for _, hidden := range group[1:] {
			if len(planned[hash]) != 1 {
				return answer, false
			}
			block, ok := follow(planned[hash][0], group[0], hidden)
			if !ok {
				return answer, false
			}
			blocks = append(blocks, block)
		}
	}
	return tree.Compose(answer.Shape(), nil, blocks), true
}

// follow returns what the SDK would plan for hidden, given its answer for a sample of the same pattern.
func follow(answer tree.Value, sample, hidden pair) (_ tree.Value, ok bool) {
	switch {
	case tree.Equal(answer, sample.proposed):
		return hidden.proposed, true
	case tree.Equal(answer, sample.prior):
		return hidden.prior, true
	case sdkdata.IsBlank(sample.prior) && sdkdata.IsBlank(sample.proposed):
		return answer, true
	case !hasPositions(answer) || answer.Len() != sample.prior.Len():
		return answer, false
	}
	ok = true
	followed := tree.Rebuild(answer, func(i int, child tree.Value) tree.Value {
		child, follows := follow(child, sample.child(i), hidden.child(i))
		ok = ok && follows
		return child
	})
	return followed, ok
}
