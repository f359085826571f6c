package nullable

// The SDK addresses a set block by a hash in which null is zero. So it loses blank blocks, merges
// others, and gives an unset field a zero in one plan and none in the next. A set that holds
// something Nullable therefore has the blocks that we want, and not those of the SDK's answer.

import (
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

func restoreSet(set *sdkdata.Field, answer, want tree.Value, deferTo sdkdata.Trait) tree.Value {
	if !hasReasonToDiffer(set, answer, want, deferTo) {
		return tree.Rebuild(want, func(_ int, block tree.Value) tree.Value { return asTheSDKPlans(set.Elem, block) })
	}
	// The blocks are the SDK's, and each stands for all the twins of the one that it came from.
	// It has null for `rules = [{ zones = <unknown> }]`, which may turn out to be [].
	answer, want = sdkdata.WithoutGhosts(set, answer, want.Len()).Flat(), want.Flat()
	pairs := sdkdata.Pair(set, answer, want, sdkdata.Alike)
	blocks, answerFor := answer.Children(), make(map[string]tree.Value)
	for i, j := range pairs {
		if j != sdkdata.Unpaired {
			answerFor[sdkdata.LooseKey(want.Child(j))] = blocks[i]
			blocks[i] = KeepUnknowns(set.Elem, Restore(set.Elem, blocks[i], want.Child(j), deferTo), want.Child(j))
		}
	}
	for _, j := range sdkdata.LeftOver(pairs, want.Len()) {
		if block, ok := answerFor[sdkdata.LooseKey(want.Child(j))]; ok {
			blocks = append(blocks, Restore(set.Elem, block, want.Child(j), deferTo))
		}
	}
	return tree.Compose(set.Shape, nil, blocks)
}

// hasReasonToDiffer tells a set in which the SDK means to have other blocks than want, as when a
// StateFunc has made `name = "a"` of "A", from one in which it has lost some or failed to remove them.
func hasReasonToDiffer(set *sdkdata.Field, answer, want tree.Value, deferTo sdkdata.Trait) bool {
	switch {
	case set.Is(deferTo &^ sdkdata.CustomHash):
		return true
	case want.Len() == 0:
		return false
	case answer.Len() == 0: // only a DiffSuppressFunc explains that there are none
		return set.Holds(deferTo&sdkdata.Suppressed) && sdkdata.Weight(want) > 0
	}
	return set.Is(deferTo) || set.Holds(deferTo&sdkdata.Respelt) && sdkdata.Weight(answer)+sdkdata.Weight(want) > 0
}

// asTheSDKPlans gives the parts of a set block that are not Nullable the form that users know from
// the SDK: "" and [] for an unset string or list, and null for an empty map.
func asTheSDKPlans(f *sdkdata.Field, v tree.Value) tree.Value {
	kind := f.Shape.Kind
	switch {
	case f.Is(sdkdata.Nullable):
		return v
	case v.State() == tree.Null && f.Name != "" && (kind == shape.String || kind.IsSequence()):
		return tree.ZeroOf(f.Shape)
	case kind == shape.Map && f.Name != "" && sdkdata.IsBlank(v):
		return tree.NullOf(f.Shape)
	}
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value { return asTheSDKPlans(f.Child(i), child) })
}

// WithStoredBlocks is WithBlanksOf for a plan, in which each set block that has not changed is also
// as it is stored. With only flag Nullable, the state may have `{ flag = true, port = 0 }` for
// `rule { flag = true }`, and Terraform would take that for another block.
//
// Where the SDK sees the set change, it plans null for port in every block, and so do we. A
// `rule { flag = <unknown> }` may turn out to be the stored block, and must have the same port then.
func WithStoredBlocks(f *sdkdata.Field, v, stored tree.Value) tree.Value {
	switch {
	case !f.Holds(sdkdata.Nullable) || !f.Holds(sdkdata.Set) || v.Len() == 0 || stored.Len() == 0:
		return WithBlanksOf(f, v, stored)
	case tree.Equal(v, stored):
		return stored // a shortcut that needs no keys
	case !f.Is(sdkdata.Set):
		return sdkdata.Zip(f, v, stored, sdkdata.Unchanged, WithStoredBlocks)
	case !sdkdata.LooselyEqual(v, stored):
		return v
	}
	v, stored = v.Flat(), stored.Flat()
	kept := tree.Subtract(stored.Children(), sdkdata.Subtract(f, stored, v))
	return WithBlanksOf(f, tree.Compose(f.Shape, nil, append(kept, sdkdata.Subtract(f, v, stored)...)), stored)
}
