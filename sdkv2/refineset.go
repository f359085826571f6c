package sdkv2

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/loose"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// set mends what d has for a set. The SDK addresses elements by a checksum of their
// content, and so gains some, loses some and merges others.
func (r *refiner) set(got tree.Value, at place) tree.Value {
	if got.Len() > 0 && got.Len() == size(at.ref) && at.guide == nil && hasPlainChildren(got) {
		at.ref = tree.Value{} // it has nothing to add, and is costly to read
	}
	if exact := r.exactSet(at).Flat(); exact.Len() > 0 {
		got, at.ref = exact, exact
	} else if at.ref = at.ref.Flat(); at.ref.State() == tree.Known {
		got = r.withoutGhosts(got, at)
	}
	var elems []tree.Value
	for _, p := range loose.Align(got, at.ref, true) {
		// The SDK merges elements that look the same to it.
		switch {
		case p.Match == loose.Merged && tree.IsWhollyKnown(p.Ref) && !holdsNull(p.Value):
		case (p.Match == loose.Twin || p.Match == loose.Merged) && r.isOverwrittenPlainly():
		default:
			elems = append(elems, r.refine(p.Value, at.element(p.Ref)))
		}
	}
	elems = r.withCollided(r.withEmptyBlocks(elems, at), at.ref)
	if at.key != "" && r.level != prior && !r.wasSet() {
		if config, _ := r.view(configSource).At(at.key); size(config) > len(elems) {
			elems = r.withCollided(elems, withDefaults(config, at.schema, false))
		}
	}
	if !at.guide.holdsNullable() { // to the SDK, null against zero does not make another element
		seen := make(map[uint64]bool)
		elems = slices.DeleteFunc(elems, func(v tree.Value) bool {
			h := loose.Hash(v)
			repeated := seen[h] && tree.IsWhollyKnown(v)
			seen[h] = true
			return repeated
		})
	}
	return tree.Compose(at.shape, nil, elems)
}

// exactSet returns the raw value that says just what a set of blocks holds, where
// nothing in it is computed or rewritten. Otherwise it is unavailable.
func (r *refiner) exactSet(at place) tree.Value {
	switch {
	case r.wasSet() || r.updated || !at.shape.HoldsObjects():
	case at.guide.holdsNullable() && !at.guide.mayDifferFromConfig() && !r.isOverwritten():
		return at.ref // the server has planned or stored it
	case r.planning && at.key != "" && at.schema != nil && whyUnmatchable(at.schema) == "" && !anyField(bodyOf(at.schema), hasCustomHash):
		config, _ := r.view(configSource).At(at.key)
		return withDefaults(config, at.schema, false)
	}
	return tree.Value{}
}

// size spares a raw set the sorting that cty does before iteration.
func size(set tree.Value) int {
	n, _ := set.Scalar("#")
	return int(n.Bits)
}

func holdsNull(v tree.Value) bool {
	return v.State() == tree.Null || slices.ContainsFunc(v.Children(), holdsNull)
}

// count returns the size of a set. The count that d keeps is right even where its
// elements are not.
func (r *refiner) count(at place) int {
	if at.key == "" {
		return at.ref.Len()
	}
	n, _ := r.read(at.key + ".#")
	return n.(int)
}

// withEmptyBlocks adds the blocks that d drops for having no primitive in them.
func (r *refiner) withEmptyBlocks(elems []tree.Value, at place) []tree.Value {
	if len(elems) >= at.ref.Len() || !at.shape.HoldsObjects() || len(elems) >= r.count(at) || r.isOverwrittenPlainly() {
		return elems
	}
	for _, p := range loose.Align(at.ref, tree.Compose(at.shape, nil, elems), true)[:at.ref.Len()] {
		if p.Match == loose.Alone && loose.Weight(p.Value) == 0 {
			elems = append(elems, r.refine(p.Value, at.element(p.Value)))
		}
	}
	return elems
}

// withoutGhosts drops what an update leaves of the elements that it replaced, which
// is all but blank.
func (r *refiner) withoutGhosts(got tree.Value, at place) tree.Value {
	if got.Len() <= at.ref.Len() || r.isOverwritten() {
		return got
	}
	// The fullest of alike elements is paired first, and the emptiest dropped first.
	elems := got.Children()
	slices.SortStableFunc(elems, func(a, b tree.Value) int { return cmp.Compare(loose.Weight(b), loose.Weight(a)) })
	surplus := len(elems) - r.count(at)
	var ghosts []tree.Value
	for i, p := range slices.Backward(loose.Align(tree.Compose(at.shape, nil, elems), at.ref, true)[:len(elems)]) {
		// With no count from d, the raw value alone is too little to go by.
		if surplus > 0 && p.Match == loose.Alone && (at.key != "" || at.shape.HoldsObjects() && loose.Weight(p.Value) == 0) {
			ghosts, elems[i] = append(ghosts, elems[i]), tree.Value{}
			surplus--
		}
	}
	elems = slices.DeleteFunc(elems, func(v tree.Value) bool { return v.Err() != nil })
	return withOriginals(tree.Compose(at.shape, nil, elems), ghosts, at.schema)
}

// withOriginals undoes StateFunc in a set. d has the transformed value in the real
// element, and the configured one, which is what an API wants, in a ghost.
func withOriginals(set tree.Value, ghosts []tree.Value, s *schema.Schema) tree.Value {
	type stored struct{ attr, text string }
	originals := make(map[stored]tree.Value)
	note := func(attr string, s *schema.Schema, v tree.Value) {
		if s != nil && s.StateFunc != nil && v.Kind() == shape.String && v.State() == tree.Known && !loose.IsBlank(v) {
			originals[stored{attr, s.StateFunc(v.Text())}] = v
		}
	}
	body := bodyOf(s)
	for _, ghost := range ghosts {
		if s != nil {
			elem, _ := s.Elem.(*schema.Schema)
			note("", elem, ghost)
		}
		for i := 0; body != nil && i < ghost.Len(); i++ {
			note(ghost.Key(i), body[ghost.Key(i)], ghost.Child(i))
		}
	}
	original := func(attr string, v tree.Value) tree.Value {
		if v.Kind() == shape.String && v.State() == tree.Known && originals[stored{attr, v.Text()}].Err() == nil {
			return originals[stored{attr, v.Text()}]
		}
		return v
	}
	return tree.Rebuild(set, func(_ int, elem tree.Value) tree.Value {
		if body == nil {
			return original("", elem)
		}
		return tree.Rebuild(elem, func(i int, attr tree.Value) tree.Value { return original(elem.Key(i), attr) })
	})
}

// withCollided adds the elements of raw that the SDK dropped for having the
// checksum of another element of raw.
func (r *refiner) withCollided(elems []tree.Value, raw tree.Value) []tree.Value {
	if size(raw) <= len(elems) || r.isOverwrittenPlainly() {
		return elems
	}
	have := make(map[uint64]bool, len(elems))
	for _, elem := range elems {
		have[loose.Hash(elem)] = true
	}
	kept := make(map[uint64]bool)
	var missing []tree.Value
	for _, elem := range raw.Flat().Children() {
		if have[loose.Hash(elem)] {
			kept[loose.ChecksumHash(elem)] = true
		} else {
			missing = append(missing, elem)
		}
	}
	for _, elem := range missing {
		if kept[loose.ChecksumHash(elem)] {
			elems = append(elems, r.pending(elem))
		}
	}
	return elems
}
