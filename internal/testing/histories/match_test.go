package histories_test

import (
	"reflect"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
)

// extended is the flags of a path that an Extension makes exact.
const extended = draw.Nullable | draw.Native

// A standard says how closely one value must match another. With the zero standard
// null is as good as zero everywhere, as it is to the SDK.
type standard struct {
	exact        bool // null is not zero on Nullable and Native paths
	onlyExtended bool // other paths do not count
}

// matches reports whether got is what want asks for. A Computed field that want
// leaves out asks for nothing.
func (s standard) matches(f draw.Field, want, got cty.Value) bool {
	isExact := s.exact && f.Has(extended)
	switch {
	case s.onlyExtended && !f.Holds(extended):
		return true
	case !want.IsKnown() || !got.IsKnown():
		return false
	case f.Has(draw.WriteOnly | draw.Output), f.Has(draw.Computed) && isLeftOut(f, want):
		return true
	case want.IsNull() != got.IsNull() && (isExact || isOneBlock(f)) && !isBlocks(f):
		return false
	case f.Kind == draw.Dynamic:
		return !isExact && isBlank(want) && isBlank(got) || want.IsWhollyKnown() && reflect.DeepEqual(throughJSON(want), throughJSON(got))
	case f.Kind.IsScalar():
		return scalar(f, want) == scalar(f, got)
	}
	wanted, found := partsOf(f, want), partsOf(f, got)
	if f.Kind == draw.Set {
		return s.matchesSet(wanted, found)
	}
	if f.Kind == draw.Map && f.Elem != nil {
		// An entry that is null is no entry. To the SDK, nor is a blank one.
		isAbsent := func(p part) bool { return p.value.IsNull() || !isExact && isBlank(p.value) }
		wanted, found = slices.DeleteFunc(wanted, isAbsent), slices.DeleteFunc(found, isAbsent)
	}
	return slices.EqualFunc(wanted, found, s.matchesPart)
}

func (s standard) matchesPart(want, got part) bool {
	return want.key == got.key && s.matches(want.field, want.value, got.value)
}

// matchesSet does not count, since elements that match may have become one.
func (s standard) matchesSet(wanted, found []part) bool {
	for _, want := range wanted {
		if !slices.ContainsFunc(found, func(got part) bool { return s.matches(want.field, want.value, got.value) }) {
			return false
		}
	}
	for _, got := range found {
		if !slices.ContainsFunc(wanted, func(want part) bool { return s.matches(want.field, want.value, got.value) }) {
			return false
		}
	}
	return true
}

// isBlocks reports whether f is written as any number of blocks, and so has no null.
func isBlocks(f draw.Field) bool { return f.Body != nil && !isOneBlock(f) && !f.Has(draw.AsAttr) }

func isLeftOut(f draw.Field, v cty.Value) bool { return v.IsNull() || isBlocks(f) && isBlank(v) }

func isBlank(v cty.Value) bool {
	if v.IsKnown() && !v.IsNull() && v.CanIterateElements() {
		return v.LengthInt() == 0
	}
	return v.IsNull() || v.RawEquals(cty.False) || v.RawEquals(cty.Zero) || v.RawEquals(cty.StringVal(""))
}

// scalar returns a comparable form of v, as the provider understands it.
func scalar(f draw.Field, v cty.Value) any {
	v = orZero(f, v)
	if f.Has(draw.StateFunc | draw.DiffSuppress) {
		return strings.ToLower(v.AsString())
	}
	return zeros.answer(f, v)
}
