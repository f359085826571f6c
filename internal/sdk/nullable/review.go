package nullable

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Review decides about each change in a plan that the SDK does not see, such as from a stored
// `flag = false` to a configuration that leaves flag out:
//
//  1. If a DiffSuppressFunc suppresses it, the prior value stays.
//  2. If the attribute can be changed in place, it is planned.
//  3. If it is the user's edit, it replaces the resource.
//  4. Otherwise it comes from the API, an import or an older release, and is held back.
type Review struct {
	// Suppresses, if set, asks the DiffSuppressFuncs about a change at the SDK's key.
	Suppresses func(f *sdkdata.Field, key string, before, after tree.Value) bool
	// Creating says that there is nothing to replace.
	Creating bool
	// Forced are the attributes that cannot be changed in place in this plan alone, by sdkv2.ForceNew.
	Forced []*sdkdata.Field
	// IsEdited says that the attribute under review was stored as configured, and is no longer
	// configured so.
	IsEdited bool

	// Replacing are the attributes to which rule 3 applied.
	Replacing []*sdkdata.Field
	// IgnoredZeros are those in which rule 4 held back a zero that the user has written. The
	// reverse goes without saying: old state is full of zeros that meant unset.
	IgnoredZeros []*sdkdata.Field
}

// A change is one place of an attribute, in the plan and in the state.
type change struct {
	field                 *sdkdata.Field
	key                   string // as the SDK has it
	after, before, answer tree.Value
	isTentative           bool // before is only what the block may turn out to be
}

// Attribute returns after, the value to plan for the top-level attribute f, without the
// changes from before that are suppressed or held back. answer is the SDK's own plan,
// which shows what else it has failed to see. Before the SDK is asked, it is unavailable.
func (r *Review) Attribute(f *sdkdata.Field, after, before, answer tree.Value) tree.Value {
	if !f.Holds(sdkdata.ForcesReplace) && r.Forced == nil && (r.Suppresses == nil || !f.Holds(sdkdata.Suppressed)) {
		return after // a shortcut: rule 2 applies to all of it
	}
	return r.review(change{field: f, key: f.Name, after: after, before: before, answer: answer})
}

func (r *Review) review(c change) tree.Value {
	f := c.field
	// In a deferred plan even the state may be unknown.
	if state := c.before.State(); !f.Holds(sdkdata.Nullable) || state == tree.Unavailable || state == tree.Unknown {
		return c.after
	}
	replaces := f.Is(sdkdata.ForcesReplace) || f.Is(sdkdata.Nullable|sdkdata.Set) && r.IsForced(f)
	switch {
	case !isHidden(f, c.after, c.before) && !(replaces && c.isPlannedAway()):
		return r.reviewChildren(c)
	case r.Suppresses != nil && r.Suppresses(f, c.key, c.before, c.after):
		return c.before
	case r.Creating || !replaces:
		return c.after
	case r.IsEdited:
		r.Replacing = appendOnce(r.Replacing, f)
		return c.after
	case c.isTentative:
		return tree.UnknownOf(f.Shape) // the plan at apply may hold it back, and may not
	case AddsZero(c.after, c.before):
		r.IgnoredZeros = appendOnce(r.IgnoredZeros, f)
	}
	return c.before
}

// IsForced reports whether f is one of Forced, or lies in one.
func (r *Review) IsForced(f *sdkdata.Field) bool {
	return f != nil && (slices.Contains(r.Forced, f) || r.IsForced(f.Parent))
}

// isPlannedAway reports a change that is more than null against zero, and that the SDK's plan
// lacks all the same. It does for an added `tags = { team = "" }`, and for an empty `rule {}`.
func (c change) isPlannedAway() bool {
	f := c.field
	switch {
	case !sdkdata.LooselyEqual(c.answer, c.before):
		return false
	case f.Shape.HoldsObjects() && c.after.Len() != c.before.Len():
		return true
	}
	return !hasKeyedBlocks(f) && !sdkdata.LooselyEqual(c.after, c.before) // those of a list are reviewed one by one
}

func (r *Review) reviewChildren(c change) tree.Value {
	if c.field.Shape.Kind != shape.Object && !c.field.HoldsBlocks() {
		return c.after
	}
	after := c.after.Flat()
	befores := sdkdata.CounterpartsIn(c.field, after, c.before, sdkdata.Unchanged)
	unpaired := sync.OnceValue(func() unpairedBlocks { return newUnpairedBlocks(c.field, c.before, befores.Pairs) })
	return tree.Rebuild(after, func(i int, child tree.Value) tree.Value {
		f := c.field.Child(i)
		inner := change{field: f, key: sdkdata.ChildKey(c.key, f, i), after: child, before: befores.Of(i), isTentative: c.isTentative}
		// A set has no indexes, so in one the answer is unavailable. What the SDK has
		// missed in it was reviewed for the set as a whole.
		inner.answer, _ = c.answer.At(cmp.Or(f.Name, strconv.Itoa(i)))
		if c.field.Is(sdkdata.Set) && r.Suppresses == nil && befores.Position(i) == sdkdata.Unpaired {
			inner.before, inner.isTentative = unpaired().thatMayBe(child), true
		}
		return r.review(inner)
	})
}

// AddsZero reports whether after has a false, 0, "" or empty value where before has none.
func AddsZero(after, before tree.Value) bool {
	after, before = after.Flat(), before.Flat()
	switch {
	case after.State() != tree.Known:
		return false
	case before.State() != tree.Known:
		return true
	case after.Len() == 0:
		return after.IsZero() && !before.IsZero()
	}
	befores := sdkdata.CounterpartsIn(nil, after, before, sdkdata.Unchanged)
	for i := range after.Len() {
		if AddsZero(after.Child(i), befores.Of(i)) {
			return true
		}
	}
	return false
}
