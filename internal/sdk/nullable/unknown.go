package nullable

// Terraform plans again once the unknowns are known, and wants the same answer.

import (
	"maps"
	"slices"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// KeepUnknowns returns a plan that is unknown where the configuration is. The SDK plans no
// change for `zones = <unknown>` over a Computed set, nor for an unknown list in a ConfigModeAttr list.
func KeepUnknowns(f *sdkdata.Field, planned, config tree.Value) tree.Value {
	switch {
	case !f.Holds(sdkdata.Nullable), f.Is(sdkdata.Suppressed):
		return planned
	case config.State() == tree.Unknown:
		return config
	}
	return sdkdata.Zip(f, planned, config, sdkdata.Unchanged, KeepUnknowns)
}

// unpairedBlocks are the blocks of a stored set that no planned block is paired with, by outline.
//
// From a stored `rule { name = "a" }` to `rule { name = <unknown>, flag = false }`, the plan at apply
// may find that only a ForceNew flag differs. It must not turn an update into a replacement, nor
// hold back what the first plan showed. So the first plan reviews that pair too.
type unpairedBlocks struct {
	block     *sdkdata.Field
	byOutline map[string][]tree.Value
}

func newUnpairedBlocks(set *sdkdata.Field, stored tree.Value, pairs []int) unpairedBlocks {
	u := unpairedBlocks{set.Elem, make(map[string][]tree.Value)}
	for _, j := range sdkdata.LeftOver(pairs, stored.Len()) {
		key := outline(u.block, stored.Child(j))
		u.byOutline[key] = append(u.byOutline[key], stored.Child(j))
	}
	return u
}

// thatMayBe returns one from which block may turn out to differ only by null against zero. It is
// unavailable if there is none.
func (u unpairedBlocks) thatMayBe(block tree.Value) tree.Value {
	if tree.IsWhollyKnown(sdkdata.Without(sdkdata.Computed, u.block, block)) {
		return tree.Value{} // what the provider computes is unknown at apply too
	}
	for _, key := range slices.Sorted(maps.Keys(u.byOutline)) {
		alike := u.byOutline[key]
		if _, hidden := UndoHidden(u.block, block, alike[0]); hidden == nil {
			continue
		}
		if i := slices.IndexFunc(alike, func(stored tree.Value) bool { return mayBecome(block, stored) }); i >= 0 {
			return alike[i]
		}
	}
	return tree.Value{}
}

// mayBecome reports whether v may be loosely equal to stored once it is wholly known.
func mayBecome(v, stored tree.Value) bool {
	switch {
	case tree.IsWhollyKnown(v):
		return sdkdata.LooselyEqual(v, stored)
	case v.State() == tree.Unknown, v.Kind() == shape.Set, v.Kind() == shape.Map: // elements may merge or drop out
		return true
	}
	for i, child := range v.Children() {
		if v.Len() != stored.Len() || !mayBecome(child, stored.Child(i)) {
			return false
		}
	}
	return true
}
