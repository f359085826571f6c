package nullable

import (
	"slices"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// UndoHidden returns after without the changes from before that the SDK cannot see,
// and the attributes that had one. An Update that asks d.HasChange skips an edit from
// `flag = false` to unset, so the state must not say that it was made.
func UndoHidden(f *sdkdata.Field, after, before tree.Value) (_ tree.Value, changed []*sdkdata.Field) {
	var undo func(f *sdkdata.Field, after, before tree.Value) tree.Value
	undo = func(f *sdkdata.Field, after, before tree.Value) tree.Value {
		switch {
		case !f.Holds(sdkdata.Nullable) || before.State() == tree.Unavailable:
			return after
		case isHidden(f, after, before):
			changed = appendOnce(changed, f)
			return before
		}
		return sdkdata.Zip(f, after, before, sdkdata.Unchanged, undo)
	}
	return undo(f, after, before), changed
}

// Contradictions returns the attributes on which a new state has null where the plan has
// a zero, or the reverse. A Computed attribute that is left out may become either.
func Contradictions(f *sdkdata.Field, state, plan, config tree.Value) []*sdkdata.Field {
	_, againstPlan := UndoHidden(f, state, plan)
	if len(againstPlan) == 0 {
		return nil
	}
	_, againstConfig := UndoHidden(f, state, sdkdata.WithComputed(f, sdkdata.EffectiveConfig(f, config), tree.Value{}))
	return slices.DeleteFunc(againstPlan, func(f *sdkdata.Field) bool { return !slices.Contains(againstConfig, f) })
}

// KeepPrior returns the state of a failed update with its Nullable attributes as they
// were. The SDK stores the plan, and an attribute that Read cannot fetch would then
// never be sent again. Where blocks have come or gone there is no telling which is
// which, so all of them stay as they were.
func KeepPrior(f *sdkdata.Field, state, prior tree.Value) tree.Value {
	switch {
	case !f.Holds(sdkdata.Nullable):
		return state
	case f.Is(sdkdata.Nullable | sdkdata.Set):
		return prior
	case f.Shape.Kind == shape.Object:
		state = sdkdata.Present(f, state)
	case state.Len() != prior.Len():
		return prior
	}
	return sdkdata.Zip(f, state, prior, sdkdata.Unchanged, KeepPrior)
}

func appendOnce(fields []*sdkdata.Field, f *sdkdata.Field) []*sdkdata.Field {
	if slices.Contains(fields, f) {
		return fields
	}
	return append(fields, f)
}
