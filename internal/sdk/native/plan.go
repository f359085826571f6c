package native

import (
	"slices"

	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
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
	after = carryComputed(a.Member, after, before)
	replaces := a.ForceNew || review.IsForced(a.Field)
	switch {
	case after.State() == tree.Null && before.State() == tree.Null:
		return before
	case Same(after, before):
		// Terraform hides `{ password = var.secret }` at the path .password, which the map that an
		// import has stored lacks. So a dynamic value is planned with the configuration's type.
		return after
	case replaces && a.isHidden(after, before) && !applied.IsAsConfigured(a.Field, before):
		if nullable.AddsZero(after, before) {
			review.IgnoredZeros = append(review.IgnoredZeros, a.Field)
		}
		return bind.WithKindsOf(after, before, a.Shape)
	case replaces:
		review.Replacing = append(review.Replacing, a.Field)
		return a.WithUnknowns(after)
	case a.keepsSDKsZeros(after, before, applied):
		return before
	}
	return a.WithUnknowns(a.undecided(after, before, applied))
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

// isHidden reports a difference that the SDK would not see.
func (a *Attribute) isHidden(after, before tree.Value) bool {
	if !canBeTheSDKs(a.Shape) {
		return a.differsOnlyInNulls(after, before)
	}
	after = carryComputed(a.Member, a.withoutEmptied(after), before)
	return a.differsOnlyInNulls(after, before) || lacksWhatTheSDKLoses(before, after)
}

// withoutEmptied leaves out each Computed string that is set to "", as the SDK does.
func (a *Attribute) withoutEmptied(v tree.Value) tree.Value {
	return members.Rewrite(a.Member, v, func(m types.Member, v tree.Value) tree.Value {
		if m.Computed && v.Kind() == shape.String && sdkdata.IsBlank(v) {
			return members.Empty(m)
		}
		return v
	})
}

func (a *Attribute) differsOnlyInNulls(after, before tree.Value) bool {
	if a.Shape.HasDynamic || holdsUnrounded(before) {
		return nullOrZero.holds(after, before) // false is not 0 here, and every digit counts
	}
	return sdkdata.LooselyEqual(after, before)
}

// lacksWhatTheSDKLoses reports whether a stored value differs only by what the SDK may
// have lost of it, before the attribute moved into Native.
func lacksWhatTheSDKLoses(stored, configured tree.Value) bool {
	stored, storedLosses := sdkdata.WithoutFrail(stored)
	configured, configuredLosses := sdkdata.WithoutFrail(configured)
	return storedLosses < configuredLosses && sdkdata.LooselyEqual(stored, configured)
}

// mayBeTheSDKs reports whether the stored value may date from before the attribute
// moved into Native.
func (a *Attribute) mayBeTheSDKs(applied nullable.Record) bool {
	return canBeTheSDKs(a.Shape) && !slices.Contains(applied.Native, a.Name)
}

// canBeTheSDKs reports whether the SDK can declare a type. It has objects only as the
// elements of a list or set, and maps only of primitives.
func canBeTheSDKs(s *shape.Shape) bool {
	switch {
	case s.Elem == nil:
		return s.Kind.IsPrimitive()
	case s.Kind == shape.Map:
		return s.Elem.Kind.IsPrimitive()
	case s.Elem.Kind == shape.Object:
		return !slices.ContainsFunc(s.Elem.Fields, func(attr *shape.Shape) bool { return !canBeTheSDKs(attr) })
	}
	return canBeTheSDKs(s.Elem)
}

// keepsSDKsZeros reports whether the only difference is a zero that the SDK may have
// stored for null. Moving an attribute into Native must plan nothing.
func (a *Attribute) keepsSDKsZeros(after, before tree.Value, applied nullable.Record) bool {
	return a.mayBeTheSDKs(applied) && sdkdata.LooselyEqual(after, before) && !nullable.AddsZero(after, before)
}

// undecided makes unknown whatever would give way to the stored value if the unknowns in
// after turn out to be what is stored. Terraform then plans again, and refuses a plan
// that has false where the first had null.
func (a *Attribute) undecided(after, before tree.Value, applied nullable.Record) tree.Value {
	if tree.IsWhollyKnown(after) || !a.mayBeTheSDKs(applied) || !nullOrZero.mayHold(after, before) {
		return after
	}
	return members.Rewrite(a.Member, after, func(m types.Member, v tree.Value) tree.Value {
		if !m.IsBlock && holdsNull(v) {
			return tree.UnknownOf(v.Shape())
		}
		return v
	})
}

func holdsNull(v tree.Value) bool {
	return v.State() == tree.Null || slices.ContainsFunc(v.Children(), holdsNull)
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

// carryComputed gives each Computed attribute that v leaves out its prior value.
// Terraform's proposal has done so, but not in a set block that it failed to match: one
// that holds a Computed set, or in which the API answered false for null.
func carryComputed(m types.Member, v, prior tree.Value) tree.Value {
	switch {
	case prior.State() != tree.Known:
		return v
	case !m.IsBlock && m.Computed && v.State() == tree.Null:
		return prior
	case !m.IsBlock || !members.Any(m, members.IsComputed):
		return v
	case m.Nesting == types.NestingSet:
		return carryInSet(m, v, prior)
	}
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value {
		inner := members.Root(m.Body)
		if members.IsOne(m) {
			inner, _ = m.Body.Lookup(paths.Format(v.Step(i)))
		}
		before, _ := prior.At(paths.Format(v.Step(i)))
		return carryComputed(inner, child, before)
	})
}

func carryInSet(set types.Member, v, prior tree.Value) tree.Value {
	block := members.Root(set.Body)
	free, stored := make(map[string][]tree.Value), make(map[string]tree.Value)
	for _, before := range prior.Children() {
		key := configuredKey(set, before)
		free[key], stored[sdkdata.LooseKey(before)] = append(free[key], before), before
	}
	return tree.Rebuild(v, func(_ int, elem tree.Value) tree.Value {
		key := configuredKey(set, elem)
		for k, before := range free[key] {
			if carried := carryComputed(block, elem, before); sdkdata.LooselyEqual(carried, before) {
				free[key] = slices.Delete(free[key], k, k+1)
				return carried
			}
		}
		// Two blocks are stored as one if one sets a zero that is computed for the other.
		if before, ok := stored[sdkdata.LooseKey(elem)]; ok {
			return carryComputed(block, elem, before)
		}
		return elem
	})
}

// configuredKey is the LooseKey of one of the blocks of set, without what is Computed.
func configuredKey(set types.Member, block tree.Value) string {
	return sdkdata.LooseKey(members.Rewrite(members.Root(set.Body), block, func(m types.Member, v tree.Value) tree.Value {
		if m.Computed {
			return members.Empty(m)
		}
		return v
	}))
}

// IsStoredAsConfigured reports whether an apply has left the attribute as the user wrote it.
func (a *Attribute) IsStoredAsConfigured(stored, config tree.Value) bool {
	return Same(carryComputed(a.Member, config, stored), stored)
}

// IsWrittenByUs reports whether the state after an apply is free of the zeros that the SDK may
// have stored. They are still there if the plan has kept them.
func (a *Attribute) IsWrittenByUs(config, plan, state tree.Value, applied nullable.Record) bool {
	isKept := state.State() == tree.Known && tree.Equal(a.In(plan), a.In(state)) && a.mayBeTheSDKs(applied)
	return !isKept || a.IsStoredAsConfigured(a.In(state), a.In(config))
}
