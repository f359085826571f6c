package nullable

import (
	"strconv"
	"sync"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Review decides about each change in a plan that the SDK does not see:
//
//  1. If a DiffSuppressFunc suppresses it, the prior value stays.
//  2. If the attribute can be changed in place, it is planned.
//  3. If the user has edited the attribute in that way since it was last applied, it
//     replaces the resource.
//  4. Otherwise it comes from the API, an import or an older release, and is held back.
type Review struct {
	// Applied and Configured are the Records of the last apply and of this plan.
	Applied, Configured Record
	// Creating says that there is nothing to replace.
	Creating bool
	// Suppresses, if set, asks the DiffSuppressFuncs about a change at the SDK's key.
	Suppresses func(f *sdkdata.Field, key string, before, after tree.Value) bool

	// Held and Replacing are the attributes to which rules 4 and 3 applied.
	Held, Replacing []*sdkdata.Field
}

// A spot is one place in an attribute.
type spot struct {
	field                 *sdkdata.Field
	after, before, answer tree.Value

	key                           string // as the SDK has it
	addressAfter, addressBefore   string // as a Record has it
	isAnswered                    bool   // the SDK has been asked, even if it has no answer for this place
	inUneditedSet, dependsOnLater bool
}

// Attribute returns after, the value to plan for the top-level attribute f, without the
// changes from before that are suppressed or held back. answer is the SDK's own plan,
// which shows what else it has failed to see. Before the SDK is asked, it is unavailable.
func (r *Review) Attribute(f *sdkdata.Field, after, before, answer tree.Value) tree.Value {
	return r.review(spot{
		field: f, after: after, before: before, answer: answer, isAnswered: answer.State() != tree.Unavailable,
		key: f.Name, addressAfter: f.Name, addressBefore: f.Name,
	})
}

func (r *Review) review(at spot) tree.Value {
	f := at.field
	concerns := f.Holds(sdkdata.ForcesReplace) || r.Suppresses != nil && f.Holds(sdkdata.Suppressed)
	if !concerns || !f.Holds(sdkdata.Nullable) || at.before.State() == tree.Unavailable {
		return at.after
	}
	switch {
	case !isHidden(f, at.after, at.before) && !at.isMissedBySDK():
		return r.reviewChildren(at)
	case r.Suppresses != nil && r.Suppresses(f, at.key, at.before, at.after):
		return at.before
	case r.Creating || !f.Is(sdkdata.ForcesReplace):
		return at.after
	case r.isEdit(at):
		r.Replacing = appendOnce(r.Replacing, f)
		return at.after
	case at.dependsOnLater:
		return tree.UnknownOf(f.Shape)
	}
	r.Held = appendOnce(r.Held, f)
	return at.before
}

// isMissedBySDK reports a change that the SDK has planned away, such as one of a blank
// map entry or of an empty block.
func (at spot) isMissedBySDK() bool {
	f := at.field
	if !f.Is(sdkdata.ForcesReplace) || !sdkdata.LooselyEqual(at.answer, at.before) {
		return false
	}
	if f.Shape.HoldsObjects() && at.after.Len() != at.before.Len() {
		return true
	}
	// The blocks of a list are reviewed one by one.
	isList := f.Shape.HoldsObjects() && !f.Is(sdkdata.Set)
	return !isList && !sdkdata.LooselyEqual(at.after, at.before)
}

func (r *Review) isEdit(at spot) bool {
	outline, configured := r.Configured.Configured[at.addressAfter]
	return configured && !at.inUneditedSet && r.Applied.IsEdited(at.addressBefore, outline)
}

func (r *Review) reviewChildren(at spot) tree.Value {
	f := at.field
	if f.Shape.Kind != shape.Object && !f.Shape.HoldsObjects() {
		return at.after
	}
	// A release without the Extension stores drift and leaves the Record behind, so that an
	// address is no longer the block that it was. If a set has drifted, and is configured
	// as it was, nothing in it is an edit.
	if outline, ok := r.Applied.Configured[at.addressBefore]; ok && f.Is(sdkdata.Set) {
		isUnedited := outline == r.Configured.Configured[at.addressAfter] && outline != Outline(f, at.before)
		at.inUneditedSet = at.inUneditedSet || isUnedited
	}
	befores := sdkdata.CounterpartsIn(f, at.after, at.before, sdkdata.Unchanged)
	ranksAfter, ranksBefore := ranks(at.after), ranks(at.before)
	child := func(i, j int, after, before tree.Value) spot {
		inner := at
		inner.field, inner.after, inner.before = f.Child(i), after, before
		inner.answer = at.answerAt(i)
		inner.key = childAddress(at.key, inner.field, i)
		inner.addressAfter = childAddress(at.addressAfter, inner.field, ranksAfter[i])
		inner.addressBefore = childAddress(at.addressBefore, inner.field, j)
		return inner
	}
	stored := sync.OnceValue(func() *candidates { return newCandidates(at.before, befores.Pairs) })
	return tree.Rebuild(at.after, func(i int, after tree.Value) tree.Value {
		if j := befores.Position(i); j != sdkdata.Unpaired {
			return r.review(child(i, ranksBefore[j], after, befores.Of(i)))
		}
		if !f.Is(sdkdata.Set) {
			return r.review(child(i, i, after, befores.Of(i)))
		}
		if !at.isAnswered {
			return after
		}
		// A block with an unknown is reviewed against each that it may turn out to be.
		for _, j := range stored().of(after) {
			inner := child(i, ranksBefore[j], after, at.before.Child(j))
			inner.dependsOnLater = true
			after = r.review(inner)
		}
		return after
	})
}

// answerAt returns the SDK's plan for child i. A set has no indexes to find it by, and
// what the SDK has missed in one is reviewed for the set as a whole.
func (at spot) answerAt(i int) tree.Value {
	if at.field.Shape.Kind == shape.Object {
		return at.answer.Attr(at.field.Fields[i].Name)
	}
	answer, _ := at.answer.At(strconv.Itoa(i)) // unavailable in a set
	return answer
}
