package draw

import (
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

type drawer struct {
	*fixture.Random
	features Features
}

// New draws the Case of a seed.
func New(seed int, features Features) Case {
	d := drawer{fixture.NewRandom(seed), features}
	s := d.schema()
	return Case{Seed: seed, Schema: s, Steps: d.history(s)}
}

func (d drawer) schema() Schema {
	s, depth := make(Schema, 1+d.IntN(4)), 2
	if d.features.NullAgainstZero {
		s, depth = s[:min(len(s), 2)], d.IntN(2)
	}
	for i := range s {
		isNative := d.features.Native && d.OneIn(5)
		for {
			s[i] = d.field(i, depth, isNative)
			if isNative {
				s[i].Flags |= Native
			}
			if s[i].isValid(nil) {
				break
			}
		}
		d.decorate(&s[i], &s[i])
	}
	return append(s, Field{Name: Other, Kind: String})
}

func (d drawer) field(index, depth int, isNative bool) Field {
	kinds := []Kind{Bool, Bool, Int, Float, String, String, List, List, Set, Set, Map}
	if isNative {
		kinds = append(kinds, Map, Dynamic, Dynamic)
		if depth > 0 {
			kinds = append(kinds, Object, Group, Tuple)
		}
	}
	f := Field{Name: string(rune('a' + index)), Kind: fixture.Pick(d.Random, kinds...)}
	mayHoldBlocks := depth > 0 && (f.Kind != Map || isNative)
	switch {
	case f.Kind.IsScalar() || f.Kind == Dynamic:
	case f.Kind > Map || mayHoldBlocks && !d.OneIn(3):
		for i := range 1 + d.IntN(3) {
			f.Body = append(f.Body, d.field(i, depth-1, isNative))
		}
	default:
		f.Elem = &Field{Kind: fixture.Pick(d.Random, String, String, String, Int, Bool, Float)}
		if d.features.Nested && f.Kind == List && d.OneIn(2) {
			f.Elem = &Field{Kind: fixture.Pick(d.Random, Map, Map, List), Elem: f.Elem}
		}
	}
	return f
}

// decorate tries flags on f and on all inside it, and keeps those that leave the
// top-level field valid.
func (d drawer) decorate(top, f *Field) {
	on := d.features
	try := func(enabled bool, oneIn int, flags ...Flag) {
		before := f.Flags
		if enabled && d.OneIn(oneIn) {
			f.Flags |= fixture.Pick(d.Random, flags...)
		}
		if f.Flags != before && !top.isValid(nil) {
			f.Flags = before
		}
	}
	try(on.AttrBlocks || top.Has(Native), 4, AsAttr)
	try(true, 4, MaxOne)
	try(on.Computed, 5, Computed, Computed, Output)
	try(on.Required, 10, Required)
	try(on.Defaults, 6, Default, ZeroDefault)
	try(on.WriteOnly, 12, WriteOnly)
	try(on.ForceNew, 5, ForceNew)
	try(on.ForceNew && on.NullAgainstZero, 2, ForceNew)
	try(on.StateFunc, 8, StateFunc)
	try(on.DiffSuppress, 8, DiffSuppress)
	try(on.CustomHash, 8, CustomHash)
	try(on.SetNew, 2, SetNew, SetNewZero, SetNewComputed)
	for i := range f.Body {
		d.decorate(top, &f.Body[i])
	}
	try(on.Nullable && !d.OneIn(4), 1, Nullable)
}
