package native

// An attribute may move from the SDK's schema into Native, under the same name and type. That must
// plan nothing, although the SDK has stored false where the configuration has null.

import (
	"slices"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

// mayBeStoredBySDK reports whether the stored value may date from before the attribute
// moved into Native.
func (a *Attribute) mayBeStoredBySDK(applied nullable.Record) bool {
	return sdkCanDeclare(a.Shape) && !slices.Contains(applied.Native, a.Name)
}

// sdkCanDeclare reports whether the SDK can declare a type. It has objects only as the
// elements of a list or set, and maps only of primitives.
func sdkCanDeclare(s *shape.Shape) bool {
	switch {
	case s.Elem == nil:
		return s.Kind.IsPrimitive()
	case s.Kind == shape.Map:
		return s.Elem.Kind.IsPrimitive()
	case s.Elem.Kind == shape.Object:
		return !slices.ContainsFunc(s.Elem.Fields, func(attr *shape.Shape) bool { return !sdkCanDeclare(attr) })
	}
	return sdkCanDeclare(s.Elem)
}

// differsOnlyBySDKsZeros reports whether the only difference is a zero that the SDK may have
// stored for null. Moving an attribute into Native must plan nothing.
func (a *Attribute) differsOnlyBySDKsZeros(after, before tree.Value, applied nullable.Record) bool {
	return a.mayBeStoredBySDK(applied) && sdkdata.LooselyEqual(after, before) && !nullable.AddsZero(after, before)
}

// withUnknownForNull is for a stored `disk { size = 1, boot = false }` of the SDK's, and
// `disk { size = <unknown> }`. If size turns out to be 1, boot gives way to the stored false. Terraform then plans again, and refuses a plan
// that has false where the first had null.
func (a *Attribute) withUnknownForNull(after, before tree.Value, applied nullable.Record) tree.Value {
	if tree.IsWhollyKnown(after) || !a.mayBeStoredBySDK(applied) || !nullOrZero.mayHold(after, before) {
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

// withoutEmptied leaves out each Computed `zone = ""`, for which the SDK has stored what was computed.
func (a *Attribute) withoutEmptied(v tree.Value) tree.Value {
	return members.Rewrite(a.Member, v, func(m types.Member, v tree.Value) tree.Value {
		if m.Computed && v.Kind() == shape.String && sdkdata.IsBlank(v) {
			return members.Empty(m)
		}
		return v
	})
}

// lacksWhatTheSDKLoses reports whether a stored value differs only by what the SDK may
// have lost of it, such as the entry of `tags = [{ team = "" }]`.
func lacksWhatTheSDKLoses(stored, configured tree.Value) bool {
	stored, storedLosses := sdkdata.WithoutWhatTheSDKLoses(stored)
	configured, configuredLosses := sdkdata.WithoutWhatTheSDKLoses(configured)
	return storedLosses < configuredLosses && sdkdata.LooselyEqual(stored, configured)
}

// IsWrittenByUs reports whether the state after an apply is free of the zeros that the SDK may
// have stored. They are still there if the plan has kept them.
func (a *Attribute) IsWrittenByUs(config, plan, state tree.Value, applied nullable.Record) bool {
	isKept := state.State() == tree.Known && tree.Equal(a.In(plan), a.In(state)) && a.mayBeStoredBySDK(applied)
	return !isKept || a.IsStoredAsConfigured(a.In(state), a.In(config))
}
