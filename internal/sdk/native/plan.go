package native

import (
	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

// Plan returns the value to plan, given the resource's configuration, proposal and state. It follows the rules
// of a Review, and notes its outcome there.
func (a *Attribute) Plan(config, proposal, state tree.Value, applied nullable.Record, review *nullable.Review) tree.Value {
	after := a.In(proposal)
	if v := a.withUnknownBlocks(a.In(config)); !tree.Identical(v, a.In(config)) {
		after = v
	}
	if state.State() != tree.Known {
		return a.WithUnknowns(after)
	}
	before := a.In(state)
	// Terraform's proposal has the prior computed values, but not in a set block that it failed to
	// match: one that holds a Computed set, or in which the API answered false for null.
	after = sdkdata.WithComputed(a.Field, after, before)
	replaces := a.ForceNew || review.IsForced(a.Field)
	switch {
	case after.State() == tree.Null && before.State() == tree.Null:
		return before
	case Same(after, before):
		// Terraform hides `{ password = var.secret }` at the path .password, which the map that an
		// import has stored lacks. So a dynamic value is planned with the configuration's type.
		return after
	case replaces && tree.IsWhollyKnown(a.In(config)) && a.isHidden(tree.WithoutUnknowns(after), before) && !applied.IsAsConfigured(a.Field, before):
		if nullable.AddsZero(after, before) {
			review.IgnoredZeros = append(review.IgnoredZeros, a.Field)
		}
		return bind.WithKindsOf(after, before, a.Shape)
	case replaces:
		review.Replacing = append(review.Replacing, a.Field)
		return a.WithUnknowns(after)
	case a.differsOnlyBySDKsZeros(after, before, applied):
		return before
	}
	return a.WithUnknowns(a.withUnknownForNull(after, before, applied))
}

// withUnknownBlocks makes a single block unknown if all that is configured in it is. That is how
// Terraform sends `dynamic "tls" { for_each = <unknown> }`, which may turn out to be no block.
func (a *Attribute) withUnknownBlocks(v tree.Value) tree.Value {
	if tree.IsWhollyKnown(v) {
		return v
	}
	return members.Rewrite(a.Member, v, func(m types.Member, v tree.Value) tree.Value {
		if m.IsBlock && m.Nesting == types.NestingSingle && v.State() == tree.Known && !tree.IsWhollyKnown(v) && !holdsAValue(m, v) {
			return tree.UnknownOf(v.Shape())
		}
		return v
	})
}

func holdsAValue(m types.Member, v tree.Value) (holds bool) {
	members.Rewrite(m, v, func(m types.Member, v tree.Value) tree.Value {
		holds = holds || !m.IsBlock && v.State() == tree.Known
		return v
	})
	return holds
}

// isHidden reports a difference that the SDK would not see, such as an unset boot against false.
func (a *Attribute) isHidden(after, before tree.Value) bool {
	if !sdkCanDeclare(a.Shape) {
		return a.differsOnlyInNulls(after, before)
	}
	after = sdkdata.WithComputed(a.Field, a.withoutEmptied(after), before)
	return a.differsOnlyInNulls(after, before) || lacksWhatTheSDKLoses(before, after)
}

func (a *Attribute) differsOnlyInNulls(after, before tree.Value) bool {
	if a.Shape.HasDynamic || holdsUnrounded(before) {
		return nullOrZero.holds(after, before) // false is not 0 here, and every digit counts
	}
	return sdkdata.LooselyEqual(after, before)
}

// IsStoredAsConfigured reports whether an apply has left the attribute as the user wrote it.
func (a *Attribute) IsStoredAsConfigured(stored, config tree.Value) bool {
	return Same(sdkdata.WithComputed(a.Field, config, stored), stored)
}

// WithUnknowns returns v with an unknown for each Computed attribute that is null.
func (a *Attribute) WithUnknowns(v tree.Value) tree.Value {
	if !a.hasComputed {
		return v
	}
	return members.Rewrite(a.Member, v, func(m types.Member, v tree.Value) tree.Value {
		if m.Computed && v.State() == tree.Null {
			return tree.UnknownOf(shape.Of(m.Type))
		}
		return v
	})
}
