package sdkdata

import (
	"slices"
	"strconv"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// SeesChange is d.HasChange for the top-level attribute f, and says yes where that panics.
// The SDK reads both sides whole to answer, so it is asked as little as will do.
func SeesChange(d Data, f *Field, after, before tree.Value) (changed bool) {
	if !f.Holds(Set|Map|Rewritten) && Weight(after)+Weight(before) > 0 && !LooselyEqual(after, before) {
		return true // the SDK loses nothing of such values
	}
	changed = true
	defer CatchPanic(new(error))
	if key, ok := addedElement(f, f.Name, after.Flat(), before.Flat()); ok && d.HasChange(key) {
		return true
	}
	return d.HasChange(f.Name)
}

// addedElement returns the SDK's key for one element that a set in f has gained. A change at
// that key is one of the set, which does not hold for an element that is blank or was removed.
func addedElement(f *Field, key string, after, before tree.Value) (_ string, ok bool) {
	switch {
	case !f.Holds(Set), f.Holds(Map | Rewritten):
		return "", false
	case f.Is(Set):
		added := Subtract(f, after, before)
		i := slices.IndexFunc(added, func(elem tree.Value) bool { return Weight(elem) > 0 })
		if i < 0 {
			return "", false
		}
		sum, ok := checksum(f, added[i])
		return key + "." + strconv.Itoa(sum), ok
	}
	for i := range min(after.Len(), before.Len()) {
		step := strconv.Itoa(i)
		if f.Shape.Kind != shape.List {
			step = after.Key(i)
		}
		if inner, ok := addedElement(f.Child(i), key+"."+step, after.Child(i), before.Child(i)); ok {
			return inner, true
		}
	}
	return "", false
}
