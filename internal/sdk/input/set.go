package input

// The SDK addresses the elements of a set by a checksum of their content, and so gains
// some, loses some and merges others.

import (
	"cmp"
	"slices"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// readsSetFromConfig reports whether a Create reads a set from the configuration, which it does
// where nothing can have changed its blocks. The SDK's plan of `rule { port = 80 }` has name = "", and
// for `rule { zones = [[]] }` it lacks what is inside.
func (r *resolver) readsSetFromConfig(at place) bool {
	f := at.field
	if !f.Is(sdkdata.Set) || f.Holds(sdkdata.Computed|sdkdata.Rewritten) || r.phase() != request.Applying || !sdkdata.IsCreating(r.Data) {
		return false
	}
	// A count spares the sorting that cty does before it gives out any element.
	planned, _ := at.raw.Scalar("#")
	configured, _ := at.config.Scalar("#")
	return planned.State == tree.Known && configured == planned && !tree.Identical(at.raw, at.config)
}

// plannedSet returns a set of the plan, which lacks two things that the configuration
// has: one of ["plumless", "buckeroo"], which have one checksum, and text from before a
// StateFunc. It may also have `rule {}` twice, once with null and once with zeros.
func (r *resolver) plannedSet(at place) tree.Value {
	f := at.field
	switch configured := at.config.Len(); {
	case configured > at.raw.Len():
		at.raw = sdkdata.WithCollided(f, at.raw, sdkdata.EffectiveConfig(f, at.config))
	case configured < at.raw.Len():
		at.raw = sdkdata.Distinct(f, tree.WithoutUnknowns(at.raw))
	}
	if at.key != "" && f.Holds(sdkdata.StateFunc) {
		return r.withOriginals(at)
	}
	return at.raw
}

// withOriginals undoes each StateFunc in a set, so that `user { key = "ABC" }` reaches the API and
// not its hash. d has the configured text of a value that changes, but in a set it may be in a
// blank extra element.
func (r *resolver) withOriginals(at place) tree.Value {
	type stored struct {
		field *sdkdata.Field
		text  string
	}
	originals := make(map[stored]string)
	var note func(f *sdkdata.Field, v, _ tree.Value) tree.Value
	note = func(f *sdkdata.Field, v, _ tree.Value) tree.Value {
		if isTransformed(f, v) {
			if text := f.Schema.StateFunc(v.Text()); text != v.Text() {
				originals[stored{f, text}] = v.Text()
			}
		}
		return sdkdata.Zip(f, v, tree.Value{}, sdkdata.Unchanged, note)
	}
	got, _ := r.get(at.key)
	note(at.field, sdkdata.FromGo(got, at.field.Shape), tree.Value{})

	var undo func(f *sdkdata.Field, v, config tree.Value) tree.Value
	undo = func(f *sdkdata.Field, v, config tree.Value) tree.Value {
		if !isTransformed(f, v) {
			return sdkdata.Zip(f, v, config, sdkdata.Planned, undo)
		}
		original, changes := originals[stored{f, v.Text()}]
		switch {
		case !changes:
			return v
		case isTransformed(f, config) && f.Schema.StateFunc(config.Text()) == v.Text():
			return config // two elements may have one stored text, and each its own original
		}
		return tree.FromVerbatim(original)
	}
	return undo(at.field, at.raw, sdkdata.EffectiveConfig(at.field, at.config))
}

func isTransformed(f *sdkdata.Field, v tree.Value) bool {
	return f.Is(sdkdata.StateFunc) && f.Shape.Kind == shape.String && v.State() == tree.Known && !v.Flat().IsZero()
}

// mendedSet returns the set that d has, without d's faults.
func (r *resolver) mendedSet(at place, got tree.Value) tree.Value {
	f := at.field
	if at.config.Len() > 0 {
		configured := sdkdata.EffectiveConfig(f, at.config)
		if !sdkdata.LooselyEqual(got, configured) && r.followsConfig(at) {
			return r.withComputed(at, configured, got)
		}
	}
	if at.key == "" || got.Len() < 2 {
		return got
	}
	// An update leaves a ghost of each element that it replaces, which is all but blank.
	// The count that d keeps is right even so.
	count, _ := r.get(at.key + ".#")
	if n, ok := count.(int); ok && n > 0 && n < got.Len() {
		return withoutGhosts(f, got, n)
	}
	return got
}

// followsConfig reports whether the SDK has made d's set from the configuration. It has
// not in a refresh, or where a host has left the change out of the diff. And once the
// provider's functions have had their say, the configuration no longer tells.
func (r *resolver) followsConfig(at place) bool {
	if r.mayBeUnknown() {
		return !isMergedByCustomHash(at)
	}
	isInDiff := at.key != "" && (sdkdata.IsCreating(r.Data) || r.Data.HasChange(at.key))
	return isInDiff && !at.field.Holds(sdkdata.Rewritten)
}

// isMergedByCustomHash reports whether the provider's own hash makes one of two configured
// elements, as one that folds case does of ["a", "A"]. Only d knows what comes of that: it may mix the fields of both.
func isMergedByCustomHash(at place) bool {
	if !at.field.Is(sdkdata.CustomHash) || at.config.Len() < 2 || holdsUnknown(at.config) {
		return false
	}
	return sdkdata.EffectiveConfig(at.field, at.config).Len() < at.config.Len()
}

// withComputed gives a configured set the values that d has for what is left out of it.
func (r *resolver) withComputed(at place, configured, got tree.Value) tree.Value {
	if sdkdata.IsCreating(r.Data) {
		got = tree.Value{}
	}
	return r.knownUnlessPlanning(sdkdata.WithComputed(at.field, configured, got))
}

// withoutGhosts keeps the fullest count elements.
func withoutGhosts(f *sdkdata.Field, got tree.Value, count int) tree.Value {
	elems := got.Children()
	slices.SortStableFunc(elems, func(a, b tree.Value) int { return cmp.Compare(sdkdata.Weight(b), sdkdata.Weight(a)) })
	return tree.Compose(f.Shape, nil, elems[:count])
}
