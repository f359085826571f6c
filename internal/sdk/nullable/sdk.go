package nullable

import (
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
	inSet := isInSet(f) && f.Name != ""
	switch {
	case !f.Holds(sdkdata.Nullable) && !isInSet(f):
		return v
	case v.State() != tree.Null:
		return tree.Rebuild(v, func(i int, child tree.Value) tree.Value { return ForSDK(f.Child(i), child) })
	case inSet, f.Is(sdkdata.Nullable) && f.Is(sdkdata.Computed) && f.Elem != nil:
		return tree.ZeroOf(f.Shape)
	}
	return v
}

func isInSet(f *sdkdata.Field) bool {
	return f.Parent != nil && (f.Parent.Is(sdkdata.Set) || isInSet(f.Parent))
}

// Restore mends an answer of the SDK. Its Nullable parts become what want has, since the SDK drops
// or confuses null, zero, blank entries and empty blocks. Its other parts stay:
//
//	want    rule { tags = { team = "" } }   # tags and flag are Nullable, port is not
//	answer  rule { tags = {}, flag = false, port = 0 }
//	result  rule { tags = { team = "" }, flag = null, port = 0 }
//
// Where a part has one of the traits in deferTo, the SDK has a reason to differ from want, as when a
// StateFunc makes "abc" of "ABC". There its answer stands, and only takes null against zero from want.
func Restore(f *sdkdata.Field, answer, want tree.Value, deferTo sdkdata.Trait) tree.Value {
	switch {
	case !f.Holds(sdkdata.Nullable), want.State() == tree.Unavailable, want.State() == tree.Unknown:
		return answer
	case answer.State() == tree.Unknown:
		return restoreUnknown(f, answer, want)
	case tree.Equal(answer, want):
		return answer // a shortcut
	case sdkdata.IsBlank(answer) && sdkdata.IsBlank(want):
		if f.Is(sdkdata.Nullable) {
			return want
		}
		return answer
	case f.Shape.Kind == shape.Object: // the SDK has null for `rule {}`
		return restoreChildren(f, sdkdata.Present(f, answer), sdkdata.Present(f, want), deferTo)
	case f.HoldsBlocks() && f.Is(sdkdata.Set):
		return restoreSet(f, answer, want, deferTo)
	case f.HoldsBlocks() && (answer.Len() == want.Len() || f.Is(deferTo)):
		return restoreChildren(f, answer, want, deferTo)
	case f.HoldsBlocks(): // it has lost `rules = [{ flag = null }]`
		return sdkdata.Without(sdkdata.WriteOnly, f, want)
	case f.Holds(deferTo) && !isEmptied(f, want, answer):
		return answer
	}
	return want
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

func restoreChildren(f *sdkdata.Field, answer, want tree.Value, deferTo sdkdata.Trait) tree.Value {
	return sdkdata.Zip(f, answer, want, sdkdata.Alike, func(f *sdkdata.Field, answer, want tree.Value) tree.Value {
		return Restore(f, answer, want, deferTo)
	})
}

// isEmptied reports an edit from a stored "a" to `zone = ""` of a Computed string. The SDK takes
// that for leaving it out, and keeps "a".
func isEmptied(f *sdkdata.Field, after, before tree.Value) bool {
	if !f.Is(sdkdata.Computed) || f.Shape.Kind != shape.String {
		return false
	}
	emptied := sdkdata.IsZero(after) && before.State() == tree.Known && !before.IsZero()
	return emptied && (!f.Is(sdkdata.StateFunc) || f.Schema.StateFunc("") == "")
}

// isHidden reports a change of the Nullable attribute f that the SDK never sees: between null and
// zero, or one that isEmptied.
func isHidden(f *sdkdata.Field, after, before tree.Value) bool {
	nullAgainstZero := sdkdata.IsBlank(after) && sdkdata.IsBlank(before) && after.State() != before.State()
	return f.Is(sdkdata.Nullable) && (nullAgainstZero || isEmptied(f, after, before))
}

// IsEntry reports whether f is an element of a Nullable collection, at any depth.
func IsEntry(f *sdkdata.Field) bool {
	return f != nil && f.Name == "" && (f.Parent.Is(sdkdata.Nullable) || IsEntry(f.Parent))
}

// WithBlanksOf returns an attribute in which a null that is not Nullable gives way to a zero of
// ref. Such a null means nothing, so an output of `rule[*].port` should not change from 0 to null
// because its sibling is Nullable. And the SDK plans null for a stored `zones = []` only while it
// sees some other change, which an unknown may turn out not to be.
func WithBlanksOf(f *sdkdata.Field, v, ref tree.Value) tree.Value {
	switch {
	case ref.State() != tree.Known, tree.Identical(v, ref):
		return v
	case v.State() == tree.Null && !f.Is(sdkdata.Nullable) && f.Name != "" && ref.IsZero():
		return ref
	}
	return sdkdata.Zip(f, v, ref, sdkdata.Unchanged, WithBlanksOf)
}
