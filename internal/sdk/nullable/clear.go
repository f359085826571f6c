package nullable

// CustomizeDiff undoes a change with d.Clear, which deletes keys from the SDK's diff and
// leaves no other trace. So a change that the SDK does not see is given a key too.

import (
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// MissingDiffs returns the key of each change of the top-level attribute f that Clear could
// undo and that the SDK has no diff for.
func MissingDiffs(f *sdkdata.Field, after, before tree.Value, diffed sdkdata.KeySet) (missing []string) {
	var find func(f *sdkdata.Field, key string, after, before tree.Value)
	find = func(f *sdkdata.Field, key string, after, before tree.Value) {
		if !f.Holds(sdkdata.Nullable) || before.State() == tree.Unavailable || sdkdata.Same(f, after, before) {
			return
		}
		// Any other change that has no diff was suppressed or rewritten away.
		isLost := !f.Holds(sdkdata.Rewritten) && (!hasKeyedBlocks(f) || after.Len() != before.Len())
		switch {
		case isClearable(f) && !diffed[key] && (isHidden(f, after, before) || isLost):
			missing = append(missing, key)
		case hasKeyedBlocks(f):
			befores := sdkdata.CounterpartsIn(f, after, before, sdkdata.Unchanged)
			for i := range after.Len() {
				find(f.Child(i), sdkdata.ChildKey(key, f.Child(i), i), after.Child(i), befores.Of(i))
			}
		}
	}
	find(f, f.Name, after.Flat(), before.Flat())
	return missing
}

// WithoutCleared returns after with the prior value in each place that was cleared.
func WithoutCleared(f *sdkdata.Field, key string, after, before tree.Value, isCleared func(key string) bool) tree.Value {
	switch {
	case f.Is(sdkdata.Computed) && isCleared(key) && before.State() == tree.Unavailable:
		return tree.NullOf(f.Shape)
	case f.Is(sdkdata.Computed) && isCleared(key):
		return before
	case !hasKeyedBlocks(f):
		return after
	}
	befores := sdkdata.CounterpartsIn(f, after, before, sdkdata.Unchanged)
	return tree.Rebuild(after, func(i int, child tree.Value) tree.Value {
		return WithoutCleared(f.Child(i), sdkdata.ChildKey(key, f.Child(i), i), child, befores.Of(i), isCleared)
	})
}

// hasKeyedBlocks reports whether f is a block or a list of them, whose parts have keys
// that a provider can name.
func hasKeyedBlocks(f *sdkdata.Field) bool {
	return f.Shape.Kind == shape.Object || f.Shape.HoldsObjects() && !f.Is(sdkdata.Set)
}

// isClearable reports whether f is Computed or lies in something that is. Clear takes nothing else.
func isClearable(f *sdkdata.Field) bool {
	return f != nil && (f.Is(sdkdata.Computed) || isClearable(f.Parent))
}
