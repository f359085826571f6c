package sdkv2

// This file has the rules for null against zero that several calls share.

import (
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/loose"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// isHidden reports whether going from before to after is a change that the SDK
// does not see.
func (g *guide) isHidden(after, before tree.Value) bool {
	return loose.IsBlank(after) && loose.IsBlank(before) && after.State() != before.State() || g.isEmptied(after, before)
}

// isEmptied reports a change to "" of a Computed string, which the SDK takes for
// leaving it out.
func (g *guide) isEmptied(after, before tree.Value) bool {
	return g != nil && g.nullable && g.schema.Computed && g.schema.Type == schema.TypeString && g.schema.StateFunc == nil &&
		after.State() == tree.Known && loose.IsBlank(after) && before.State() == tree.Known && !loose.IsBlank(before)
}

// hiddenChanges returns the attributes at or below g that have one.
func (g *guide) hiddenChanges(after, before tree.Value) (changed []*guide) {
	note := func(g *guide, v tree.Value, hidden bool) tree.Value {
		if hidden && !slices.Contains(changed, g) {
			changed = append(changed, g)
		}
		return v
	}
	rewrite{
		leaf: func(g *guide, v, ref tree.Value) tree.Value { return note(g, v, g.isHidden(v, ref)) },
		set:  func(g *guide, v, ref tree.Value) tree.Value { return note(g, v, g.isHiddenInSet(v, ref)) },
	}.apply(g, after, before)
	return changed
}

// isHiddenInSet reports a change to or of nothing but empty blocks, in a set whose
// blocks have no primitive for the SDK to see them by.
func (g *guide) isHiddenInSet(after, before tree.Value) bool {
	isPrimitive := func(s *shape.Shape) bool { return s.Kind.IsPrimitive() }
	return !slices.ContainsFunc(after.Shape().Elem.Fields, isPrimitive) && (loose.DifferInEmptyBlocks(after, before) ||
		after.Len() > 0 && after.Len() == before.Len() && loose.Weight(after) == 0 && loose.Weight(before) > 0)
}

// adopt takes null or zero from ref, where the SDK has put either in v.
func adopt(_ *guide, v, ref tree.Value) tree.Value {
	if v.State() != ref.State() && loose.IsBlank(v) && loose.IsBlank(ref) {
		return ref
	}
	return v
}

// asSDKStored puts zeros in a state where the SDK would have stored them, and cannot
// do without: it loses a set element whose attributes are all null, and computes a
// null collection anew in every plan.
func (g *guide) asSDKStored(v tree.Value) tree.Value {
	if g == nil || !g.anySet && !g.anyComputed {
		return v
	}
	if g.nullable && g.schema.Computed && v.State() == tree.Null && v.Shape().Elem != nil {
		return tree.ZeroOf(v.Shape())
	}
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value {
		switch {
		case v.Kind() == shape.Object:
			return g.child(v.Key(i)).asSDKStored(child)
		case v.Kind() == shape.Set && len(g.children) > 0 && !slices.ContainsFunc(child.Children(), func(attr tree.Value) bool { return attr.State() != tree.Null }):
			return tree.Rebuild(child, func(i int, attr tree.Value) tree.Value {
				if inner := g.child(child.Key(i)); inner != nil && inner.nullable { // only these are repaired
					return tree.ZeroOf(attr.Shape())
				}
				return attr
			})
		}
		return g.asSDKStored(child)
	})
}

// readyForPairing fills in the defaults of the sets that hold Nullable attributes,
// so that they match the SDK's, and refuses those that it would merge.
func (r *resource) readyForPairing(config tree.Value) (tree.Value, error) {
	var errs paths.Errors
	config = tree.Rebuild(config, func(i int, v tree.Value) tree.Value {
		if g := r.guide().child(config.Key(i)); g != nil && g.anySet {
			v = withDefaults(v, g.schema, false)
			errs.Add(paths.Attr(g.name), g.twins(v))
		}
		return v
	})
	return config, errs.Err()
}

var errTwins = errors.New("two blocks differ only in that one leaves an argument unset where the other sets it to " +
	"false, 0 or empty; the provider would take them for one, so remove one or make them differ")

// twins finds set elements that the SDK would merge, although they differ.
func (g *guide) twins(v tree.Value) (errs paths.Errors) {
	if !g.anySet {
		return nil
	}
	seen := make(map[uint64]tree.Value)
	for i := range v.Len() {
		block := v.Child(i)
		if v.Kind() == shape.Set && tree.IsWhollyKnown(block) {
			h := loose.Hash(block)
			if other, ok := seen[h]; ok && len(g.hiddenChanges(block, other)) > 0 {
				return paths.Fail(errTwins)
			}
			seen[h] = block
		}
		var below paths.Errors
		for _, child := range g.children {
			below.Add(paths.Attr(child.name), child.twins(block.Attr(child.name)))
		}
		errs.Add(v.Step(i), below)
	}
	return errs
}
