package tree

import (
	"unsafe"

	"github.com/tfvalue/tfvalue/internal/shape"
)

// fmt cannot call the Format method of a Value in an unexported field, so it prints the
// Value's fields. With a verb that does not suit a pointer, such as %s, it even prints
// what they point to. It never follows an unsafe.Pointer, so content sits behind those.

// An owner is the *Tree of a flat value, or the two words of the Source of another.
// Keeping the Source in a box of its own would cost each view an allocation.
type owner struct {
	methods unsafe.Pointer // nil unless it is a Source
	data    unsafe.Pointer
}

// This does not compile unless an interface is two words.
var _ [unsafe.Sizeof(Source(nil))]byte = [unsafe.Sizeof(owner{})]byte{}

func ownedByTree(t *Tree) owner { return owner{data: unsafe.Pointer(t)} }

func ownedBySource(src Source) owner { return *(*owner)(unsafe.Pointer(&src)) }

// tree returns the tree of a flat value whose node refers to one.
func (o owner) tree() *Tree { return (*Tree)(o.data) }

// source returns the Source of a value that is not flat.
func (o owner) source() Source {
	if o.methods == nil {
		return unavailable
	}
	return *(*Source)(unsafe.Pointer(&o))
}

func flatValue(t *Tree, s *shape.Shape, n *node) Value {
	return Value{owner: ownedByTree(t), shape: s, node: nodePointer(n)}
}

// A nodePointer is a *node, which holds a number or a bool, or the length of a text.
type nodePointer unsafe.Pointer

// at returns the node of a flat value, and otherwise nil.
func (v Value) at() *node { return (*node)(v.node) }
