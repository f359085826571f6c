package nullable

import (
	"errors"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// ForSDK returns a stored attribute with zeros where the SDK would have stored them,
// and cannot do without:
//
//   - In a set. The SDK loses a block that holds only nulls. And if its plan, which has
//     zeros, is not exactly the state, it compares each block with every other.
//   - For a Computed collection, which it would otherwise compute anew in every plan.
func ForSDK(f *sdkdata.Field, v tree.Value) tree.Value {
	switch {
	case !f.Holds(sdkdata.Nullable):
		return v
	case v.State() != tree.Null:
		return tree.Rebuild(v, func(i int, child tree.Value) tree.Value { return ForSDK(f.Child(i), child) })
	case f.Is(sdkdata.Nullable) && (isInSet(f) || f.Is(sdkdata.Computed) && f.Elem != nil):
		return tree.ZeroOf(f.Shape)
	}
	return v
}

func isInSet(f *sdkdata.Field) bool {
	return f.Parent != nil && (f.Parent.Is(sdkdata.Set) || isInSet(f.Parent))
}

// Restore mends an answer of the SDK. Its Nullable parts become what want has, null,
// zero, blank entries and empty blocks included, since the SDK drops or confuses them
// all. Its other parts stay.
//
// Where a part has one of the traits in deferTo, the SDK has a reason to differ from
// want. There its answer stands, and only takes null against zero from want.
func Restore(f *sdkdata.Field, answer, want tree.Value, deferTo sdkdata.Trait) tree.Value {
	switch {
	case !f.Holds(sdkdata.Nullable), want.State() == tree.Unavailable, want.State() == tree.Unknown:
		return answer
	case answer.State() == tree.Unknown:
		return restoreUnknown(f, answer, want)
	case tree.Equal(answer, want):
		return answer
	case sdkdata.IsBlank(answer) && sdkdata.IsBlank(want):
		if f.Is(sdkdata.Nullable) {
			return want
		}
		return answer
	case f.Shape.Kind == shape.Object:
		return restoreChildren(f, sdkdata.Present(f, answer), sdkdata.Present(f, want), deferTo)
	case f.Shape.HoldsObjects():
		return restoreBlocks(f, answer, want, deferTo)
	case f.Holds(deferTo) && !isEmptied(f, want, answer):
		return answer
	}
	return want
}

// KeepUnknowns returns a plan that is unknown where the configuration is. The SDK loses an
// unknown inside an attribute, and one in place of a Computed set.
func KeepUnknowns(f *sdkdata.Field, planned, config tree.Value) tree.Value {
	switch {
	case !f.Holds(sdkdata.Nullable), f.Is(sdkdata.Suppressed):
		return planned
	case config.State() == tree.Unknown:
		return config
	}
	return sdkdata.Zip(f, planned, config, sdkdata.Unchanged, KeepUnknowns)
}

// restoreUnknown undoes the SDK's taking a configured "", [] or empty block for a value
// to compute. It also plans a whole collection as unknown if one element is, and that
// can stay.
func restoreUnknown(f *sdkdata.Field, answer, want tree.Value) tree.Value {
	rewritten := f.Holds(sdkdata.StateFunc) && !sdkdata.IsBlank(want)
	isConfigured := f.Is(sdkdata.Nullable) || f.Is(sdkdata.Set) && want.Len() > 0
	if isConfigured && tree.IsWhollyKnown(want) && !rewritten {
		return want
	}
	return answer
}

func restoreBlocks(f *sdkdata.Field, answer, want tree.Value, deferTo sdkdata.Trait) tree.Value {
	if !f.Is(sdkdata.Set) {
		if answer.Len() == want.Len() || f.Is(deferTo) {
			return restoreChildren(f, answer, want, deferTo)
		}
		return sdkdata.Without(sdkdata.WriteOnly, f, want)
	}
	if answer.Len() == want.Len() && sdkdata.LooselyEqual(answer, want) || hasReasonToDiffer(f, answer, want, deferTo) {
		return restoreChildren(f, answer, want, deferTo)
	}
	// The blocks are those of want, but each is as the SDK has it wherever it has it at all.
	isFinal := !hasConfiguredUnknown(f, want)
	return sdkdata.Zip(f, want, answer, sdkdata.Unchanged, func(f *sdkdata.Field, want, answer tree.Value) tree.Value {
		switch {
		case answer.State() != tree.Unavailable:
			return Restore(f, answer, want, deferTo)
		case !isFinal:
			return leftToSDK(f, want)
		case sdkdata.Weight(want) == 0:
			return asTheSDKPlans(f, want)
		}
		return want
	})
}

// hasReasonToDiffer tells a set in which the SDK means to have other blocks than want
// from one in which it has lost some, or failed to remove them.
func hasReasonToDiffer(set *sdkdata.Field, answer, want tree.Value, deferTo sdkdata.Trait) bool {
	switch {
	case set.Is(deferTo &^ sdkdata.CustomHash):
		return true
	case want.Len() == 0:
		return false
	case set.Holds(deferTo&(sdkdata.Suppressed|sdkdata.StateFunc)) && sdkdata.Weight(answer)+sdkdata.Weight(want) > 0:
		return true
	case answer.Len() == 0:
		return false // hashing and computing explain other blocks, but not none
	case set.Is(deferTo):
		return true
	}
	// Nothing was computed if the answer is just what the SDK makes of any write.
	return set.Elem.Holds(sdkdata.Computed) && !sdkdata.LooselyEqual(answer, sdkdata.AsStored(set, want))
}

// leftToSDK makes unknown the parts of a block on which the SDK has the last word. Once
// its set is known the SDK may plan it after all, with zeros where it has null.
func leftToSDK(f *sdkdata.Field, v tree.Value) tree.Value {
	isOurs := f.Is(sdkdata.Nullable) && (!f.Shape.HoldsObjects() || v.Len() == 0)
	isSettled := tree.IsWhollyKnown(v) && (isOurs || !sdkdata.HoldsBlank(v))
	switch {
	case isSettled:
		return v
	case f.Shape.Kind == shape.Object, f.Shape.HoldsObjects() && !f.Is(sdkdata.Set) && v.Len() > 0:
		return tree.Rebuild(v, func(i int, child tree.Value) tree.Value { return leftToSDK(f.Child(i), child) })
	}
	return tree.UnknownOf(f.Shape)
}

// asTheSDKPlans gives an empty block, which the SDK has lost, the nulls and zeros that it
// plans in the blocks that it keeps. It may have kept this one while part of it was
// unknown, and Terraform wants the two plans to agree.
func asTheSDKPlans(f *sdkdata.Field, v tree.Value) tree.Value {
	kind := f.Shape.Kind
	switch {
	case f.Is(sdkdata.Nullable):
		return v
	case v.State() == tree.Null && f.Name != "" && (kind == shape.String || kind.IsSequence()):
		return tree.ZeroOf(f.Shape)
	case kind == shape.Map && sdkdata.IsBlank(v):
		return tree.NullOf(f.Shape)
	}
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value { return asTheSDKPlans(f.Child(i), child) })
}

func restoreChildren(f *sdkdata.Field, answer, want tree.Value, deferTo sdkdata.Trait) tree.Value {
	return sdkdata.Zip(f, answer, want, sdkdata.Alike, func(f *sdkdata.Field, answer, want tree.Value) tree.Value {
		return Restore(f, answer, want, deferTo)
	})
}

// isEmptied reports a change to "" of a Computed string, which the SDK takes for
// leaving it out.
func isEmptied(f *sdkdata.Field, after, before tree.Value) bool {
	if !f.Is(sdkdata.Computed) || f.Shape.Kind != shape.String {
		return false
	}
	emptied := after.State() == tree.Known && after.IsZero() && before.State() == tree.Known && !before.IsZero()
	return emptied && (!f.Is(sdkdata.StateFunc) || f.Schema.StateFunc("") == "")
}

// isHidden reports a change of the Nullable attribute f that the SDK never sees.
func isHidden(f *sdkdata.Field, after, before tree.Value) bool {
	nullAgainstZero := sdkdata.IsBlank(after) && sdkdata.IsBlank(before) && after.State() != before.State()
	return f.Is(sdkdata.Nullable) && (nullAgainstZero || isEmptied(f, after, before))
}

var errTwins = errors.New("two blocks differ only in that one leaves an argument unset where the other sets it to " +
	"false, 0 or empty; the provider would take them for one, so remove one or make them differ")

// CheckTwins refuses two configured set blocks that the SDK would merge although they
// differ. It lets a set pass that is as stored: ignore_changes makes whatever the API
// holds look configured, and that is no mistake of the user's.
func CheckTwins(f *sdkdata.Field, configured, prior tree.Value) (errs paths.Errors) {
	if !f.Holds(sdkdata.Nullable) || !f.Holds(sdkdata.Set) || configured.State() != tree.Known {
		return nil
	}
	if prior.State() == tree.Known && sdkdata.Same(f, configured, prior) {
		return nil
	}
	if f.Is(sdkdata.Set) && hasTwins(configured) {
		return paths.Fail(errTwins)
	}
	priors := sdkdata.CounterpartsIn(f, configured, prior, sdkdata.Unchanged)
	for i := range configured.Len() {
		errs.Add(configured.Step(i), CheckTwins(f.Child(i), configured.Child(i), priors.Of(i)))
	}
	return errs
}

// hasTwins takes a set in which blocks that are the Same have been merged.
func hasTwins(set tree.Value) bool {
	seen := make(map[string]bool, set.Len())
	for _, block := range set.Children() {
		key := sdkdata.LooseKey(block)
		if seen[key] && tree.IsWhollyKnown(block) {
			return true
		}
		seen[key] = true
	}
	return false
}

// IsEntry reports whether f is an element of a Nullable collection, at any depth.
func IsEntry(f *sdkdata.Field) bool {
	return f != nil && f.Name == "" && (f.Parent.Is(sdkdata.Nullable) || IsEntry(f.Parent))
}
