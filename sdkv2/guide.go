package sdkv2

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/loose"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A guide is the part of a schema that leads to Nullable and write-only
// attributes. A nil guide leads nowhere.
type guide struct {
	parent   *guide // nil for the resource itself
	name     string
	path     string // without indexes, as in Extension.Nullable
	schema   *schema.Schema
	children []*guide

	nullable  bool
	writeOnly bool
	fixed     bool // a Nullable attribute that cannot be changed in place

	// These cover the attribute itself and all that is below it.
	anyNullable    bool
	anyComputed    bool // Nullable and Computed
	anySet         bool // of blocks that hold a Nullable attribute
	holdsWriteOnly bool
}

func writeOnlyGuide(body map[string]*schema.Schema) *guide {
	g := new(guide)
	g.addWriteOnly(body)
	return g
}

func (g *guide) addWriteOnly(body map[string]*schema.Schema) {
	for name, s := range body {
		// The SDK allows none in a set.
		if s == nil || !s.WriteOnly && s.Type != schema.TypeList {
			continue
		}
		child := g.newChild(name, s)
		child.writeOnly, child.holdsWriteOnly = s.WriteOnly, s.WriteOnly
		if child.addWriteOnly(bodyOf(s)); child.holdsWriteOnly {
			g.children, g.holdsWriteOnly = append(g.children, child), true
		}
	}
}

func (g *guide) newChild(name string, s *schema.Schema) *guide {
	return &guide{parent: g, name: name, path: strings.TrimPrefix(g.path+"."+name, "."), schema: s}
}

// key returns d.Get's key for g, in the blocks with the given indexes.
func (g *guide) key(indexes []int) string {
	last := len(indexes) - 1
	if last < 0 {
		return g.name
	}
	return g.parent.key(indexes[:last]) + "." + strconv.Itoa(indexes[last]) + "." + g.name
}

func (g *guide) child(name string) *guide {
	if g != nil {
		for _, child := range g.children {
			if child.name == name {
				return child
			}
		}
	}
	return nil
}

// at follows a path that is known to be in the schema.
func (g *guide) at(path []paths.Segment) *guide {
	wantIndex := false
	for _, seg := range path {
		switch {
		case g == nil || seg.IsCount():
			return nil
		case !wantIndex:
			g = g.child(seg.Text)
		case len(g.children) == 0:
			return nil
		}
		wantIndex = !wantIndex
	}
	return g
}

// top returns the name of the top-level attribute that holds g.
func (g *guide) top() string {
	for g.parent.parent != nil {
		g = g.parent
	}
	return g.name
}

// mayDifferFromConfig reports whether the provider has given the SDK a reason to plan
// the set g otherwise than it is configured.
func (g *guide) mayDifferFromConfig() bool {
	for above := g; above.schema != nil; above = above.parent {
		if above.schema.DiffSuppressFunc != nil {
			return true
		}
	}
	return anyField(bodyOf(g.schema), func(s *schema.Schema) bool { return s.Set != nil })
}

func (g *guide) holdsNullable() bool { return g != nil && g.anyNullable }

// A rewrite replaces the Nullable attributes of a value, each in the light of the
// same attribute of a reference.
type rewrite struct {
	// ref is unavailable if the reference lacks the block.
	leaf func(g *guide, v, ref tree.Value) tree.Value
	// set, if there is one, replaces each set of blocks on the way to the leaves.
	set func(g *guide, v, ref tree.Value) tree.Value
	// guess pairs set elements that differ. It is for two accounts of one thing,
	// and not for a value before and after a change.
	guess bool
	// indexes, if set, follows the position of each block on the way to the leaf.
	indexes *[]int
}

// apply takes the value of g, or one of its blocks. It returns v itself if nothing
// in it is replaced.
func (w rewrite) apply(g *guide, v, ref tree.Value) tree.Value {
	if !g.holdsNullable() || w.leaf == nil && !g.anySet || v.Err() != nil {
		return v
	}
	if v.Kind() == shape.Object {
		return w.block(g, v, ref)
	}
	if g.nullable && w.leaf != nil {
		v = w.leaf(g, v, ref)
	}
	if w.set != nil && len(g.children) > 0 && v.Kind() == shape.Set && v.State() == tree.Known && ref.State() == tree.Known {
		v = w.set(g, v, ref)
	}
	flat := v.Flat()
	if len(g.children) == 0 || flat.Len() == 0 {
		return v
	}
	if flat.Kind() == shape.List {
		ref = ref.Flat()
		return tree.Rebuild(v, func(i int, block tree.Value) tree.Value {
			if i >= ref.Len() {
				return w.element(g, i, block, tree.Value{})
			}
			return w.element(g, i, block, ref.Child(i))
		})
	}
	pairs := loose.Align(flat, ref, w.guess)
	blocks := make([]tree.Value, 0, len(pairs))
	changed := false
	for i, p := range pairs {
		if p.Match == loose.Merged || p.Match == loose.Twin && !w.guess {
			continue
		}
		block := w.element(g, i, p.Value, p.Ref)
		blocks, changed = append(blocks, block), changed || p.Match == loose.Twin || !tree.Identical(block, p.Value)
	}
	if !changed {
		return v
	}
	return tree.Compose(flat.Shape(), nil, blocks)
}

func (w rewrite) element(g *guide, i int, v, ref tree.Value) tree.Value {
	if w.indexes == nil {
		return w.block(g, v, ref)
	}
	*w.indexes = append(*w.indexes, i)
	v = w.block(g, v, ref)
	*w.indexes = (*w.indexes)[:len(*w.indexes)-1]
	return v
}

func (w rewrite) block(g *guide, v, ref tree.Value) tree.Value {
	flat := v.Flat()
	if flat.State() != tree.Known {
		return v
	}
	var attrs []tree.Value
	for _, child := range g.children {
		i, _ := flat.Shape().Find(child.name)
		var refAttr tree.Value
		if ref.Err() == nil {
			refAttr = ref.Attr(child.name)
		}
		attr := flat.Child(i)
		if replaced := w.apply(child, attr, refAttr); !tree.Identical(replaced, attr) {
			if attrs == nil {
				attrs = flat.Children()
			}
			attrs[i] = replaced
		}
	}
	if attrs == nil {
		return v
	}
	return tree.Compose(flat.Shape(), nil, attrs)
}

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

// withoutEmptyElements puts a zero in each set element whose attributes are all null.
// The SDK, which would have stored one there, loses an element that has no value.
func (g *guide) withoutEmptyElements(v tree.Value) tree.Value {
	if g == nil || !g.anySet {
		return v
	}
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value {
		switch {
		case v.Kind() == shape.Object:
			return g.child(v.Key(i)).withoutEmptyElements(child)
		case v.Kind() == shape.Set && !slices.ContainsFunc(child.Children(), func(attr tree.Value) bool { return attr.State() != tree.Null }):
			return tree.Rebuild(child, func(_ int, attr tree.Value) tree.Value { return tree.ZeroOf(attr.Shape()) })
		}
		return g.withoutEmptyElements(child)
	})
}

func (g *guide) withoutWriteOnly(v tree.Value) tree.Value {
	if g == nil {
		return v
	}
	if g.writeOnly {
		return tree.NullOf(v.Shape())
	}
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value {
		if v.Kind() == shape.Object {
			return g.child(v.Key(i)).withoutWriteOnly(child)
		}
		return g.withoutWriteOnly(child)
	})
}
