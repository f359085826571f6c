package sdkv2

import (
	"github.com/tfvalue/tfvalue/internal/loose"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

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
