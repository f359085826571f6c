package sdkdata

// The SDK panics if its diff has a key in a set block, and it then finds nothing in that
// block. Only the count of a map is such a key. Which blocks it finds depends on their
// hashes and on what is stored, so only trying tells.

import (
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// WithoutBareMapBlocks returns v without the set blocks on which the SDK may panic: those
// that have only maps, and no entry that it is sure to find.
func WithoutBareMapBlocks(f *Field, v tree.Value) tree.Value {
	if !f.Holds(Set) || !f.Holds(Map) {
		return v
	}
	if !f.Is(Set) || !hasOnlyMaps(f.Elem) {
		return tree.Rebuild(v, func(i int, child tree.Value) tree.Value { return WithoutBareMapBlocks(f.Child(i), child) })
	}
	kept := slices.DeleteFunc(v.Children(), func(block tree.Value) bool { return !slices.ContainsFunc(block.Children(), hasSureEntry) })
	if len(kept) == v.Len() {
		return v
	}
	return tree.Compose(f.Shape, nil, kept)
}

func hasOnlyMaps(block *Field) bool {
	return block.Shape.Kind == shape.Object && !slices.ContainsFunc(block.Fields, func(attr *Field) bool { return !attr.Is(Map) })
}

// hasSureEntry passes over a key that starts with %, which the SDK takes for the count.
func hasSureEntry(entries tree.Value) bool {
	for i := range entries.Len() {
		entry := entries.Child(i)
		if entry.State() == tree.Known && !isEmptyText(entry) && !strings.HasPrefix(entries.Key(i), "%") {
			return true
		}
	}
	return false
}

// CanRead reports whether the SDK makes a d, and reads an attribute of it, without a panic.
func CanRead(makeData func() Data, name string) (ok bool) {
	defer CatchPanic(new(error))
	makeData().Get(name)
	return true
}
