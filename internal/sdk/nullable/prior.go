package nullable

import (
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// AgainstPrior returns a planned attribute as it must stand beside the state. What is not
// Nullable must not come to differ from that on null against zero, so where nothing else
// differs the plan is the state. If that depends on an unknown, so do those nulls and zeros.
func AgainstPrior(f *sdkdata.Field, planned, prior tree.Value) tree.Value {
	switch {
	case prior.State() == tree.Unavailable:
		return planned
	case sdkdata.Same(f, planned, prior):
		return prior
	}
	planned = withPriorBlocks(f, planned, prior)
	if !tree.IsWhollyKnown(planned) && mayBecome(planned, prior) {
		return undecided(f, planned, prior)
	}
	return planned
}

// withPriorBlocks keeps each set block that has not changed as it is stored.
func withPriorBlocks(f *sdkdata.Field, planned, prior tree.Value) tree.Value {
	switch {
	case !f.Holds(sdkdata.Nullable) || prior.State() != tree.Known:
		return planned
	case f.Parent.Is(sdkdata.Set) && sdkdata.Same(f, planned, prior):
		return prior
	}
	return sdkdata.Zip(f, planned, prior, sdkdata.Unchanged, withPriorBlocks)
}

func undecided(f *sdkdata.Field, planned, prior tree.Value) tree.Value {
	nullAgainstZero := sdkdata.IsBlank(planned) && sdkdata.IsBlank(prior) && planned.State() != prior.State()
	switch {
	case nullAgainstZero && !f.Is(sdkdata.Nullable|sdkdata.Blocks|sdkdata.WriteOnly):
		return tree.UnknownOf(f.Shape)
	case f.Is(sdkdata.Set):
		return undecidedSet(f, planned, prior)
	}
	return sdkdata.Zip(f, planned, prior, sdkdata.Unchanged, undecided)
}

// undecidedSet holds each block with an unknown against the stored ones that it may turn
// out to be. Only where those have null and zero counts, so one of each outline will do.
func undecidedSet(f *sdkdata.Field, planned, prior tree.Value) tree.Value {
	if tree.IsWhollyKnown(planned) {
		if !tree.Equal(planned, prior) && sdkdata.Same(f, planned, prior) {
			return tree.UnknownOf(f.Shape)
		}
		return planned
	}
	if hasConfiguredUnknown(f, planned) && sdkdata.Distinct(f, prior.Flat()).Len() < prior.Len() {
		return tree.UnknownOf(f.Shape) // the SDK has stored a block twice, so even the length is open
	}
	stored := newCandidates(prior, sdkdata.Pair(f, planned.Flat(), prior.Flat(), sdkdata.Unchanged))
	stored.oneOfEachOutline = true
	return tree.Rebuild(planned, func(_ int, block tree.Value) tree.Value {
		for _, j := range stored.of(block) {
			block = undecided(f.Elem, block, prior.Child(j))
		}
		return block
	})
}
