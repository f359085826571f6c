package tree

import "github.com/tfvalue/tfvalue/internal/shape"

// IsPlain reports whether v is a blank (null, false, 0, "" or an empty collection) that
// came from a Go type which cannot say unset, so that it may mean either null or zero.
// The mark survives Builder.Put, Compose and Rebuild. Equal, Hash and Cty ignore it.
func (v Value) IsPlain() bool { return v.node != nil && v.at().plain }

// AsPlain returns v marked as plain, if it is flat and blank, and otherwise v.
func (v Value) AsPlain() Value {
	if !v.IsFlat() || !v.at().isBlank() {
		return v
	}
	if v.shape.Kind == shape.Object && v.State() == Known {
		return v // a block is never blank, even one with no attributes
	}
	return flatValue(nil, v.shape, &plainBlanks[v.at().tag])
}

var plainBlanks = [...]node{
	unsetTag:  {tag: nullTag, plain: true},
	nullTag:   {tag: nullTag, plain: true},
	bitsTag:   {tag: bitsTag, plain: true},
	textTag:   {tag: textTag, plain: true},
	parentTag: {tag: parentTag, plain: true},
}

// SetPlain says whether the blank in a slot is plain. It does nothing to other values.
func (b *Builder) SetPlain(at int, plain bool) {
	n := &b.tree.nodes[at]
	n.plain = plain && n.isBlank()
}

func (n *node) isBlank() bool {
	switch n.tag {
	case unsetTag, nullTag:
		return true
	case bitsTag:
		return n.x == 0
	case textTag, parentTag:
		return n.n == 0
	}
	return false
}
