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
	case f.Parent.Is(sdkdata.Set):
		return planned
	}
	return sdkdata.Zip(f, planned, prior, sdkdata.Unchanged, withPriorBlocks)
}

func undecided(f *sdkdata.Field, planned, prior tree.Value) tree.Value {
	nullAgainstZero := sdkdata.IsBlank(planned) && sdkdata.IsBlank(prior) && planned.State() != prior.State()
	switch {
	case nullAgainstZero && !f.Is(sdkdata.Nullable|sdkdata.Blocks|sdkdata.WriteOnly):
		return tree.UnknownOf(f.Shape)
	case prior.State() == tree.Unavailable || f.Is(sdkdata.Set):
		return planned
	}
	return sdkdata.Zip(f, planned, prior, sdkdata.Unchanged, undecided)
}
