// Package members walks values alongside the schema that declares them.
package members

import (
	"slices"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

// Root returns a schema as a member, so that a whole resource can be walked.
func Root(s *types.Schema) types.Member {
	return types.Member{Type: s.ImpliedType(), IsBlock: true, Nesting: types.NestingSingle, Body: s, Optional: true}
}

// IsOne reports whether the value of m is one block, and not a collection of them.
func IsOne(m types.Member) bool {
	return m.Nesting == types.NestingSingle || m.Nesting == types.NestingGroup
}

// Empty returns the value that m has when it is left out.
func Empty(m types.Member) tree.Value { return tree.Zclconf.View(m.EmptyValue()).Flat() }

// Any reports whether test holds for m or a member of it, at any depth.
func Any(m types.Member, test func(types.Member) bool) bool {
	for inner := range m.Body.Members() {
		if Any(inner, test) {
			return true
		}
	}
	return test(m)
}

// IsComputed is a test for Any.
func IsComputed(m types.Member) bool { return m.Computed }

// IsSensitive is a test for Any.
func IsSensitive(m types.Member) bool { return m.Sensitive }

// Rewrite replaces v, the value of m, and then the members of its blocks.
func Rewrite(m types.Member, v tree.Value, f func(types.Member, tree.Value) tree.Value) tree.Value {
	v = f(m, v)
	if !m.IsBlock {
		return v
	}
	inner := slices.Collect(m.Body.Members())
	block := func(_ int, block tree.Value) tree.Value {
		if block.Kind() != shape.Object || len(block.Shape().Names) != len(inner) {
			return block
		}
		return tree.Rebuild(block, func(i int, attr tree.Value) tree.Value { return Rewrite(inner[i], attr, f) })
	}
	if IsOne(m) {
		return block(0, v)
	}
	return tree.Rebuild(v, block)
}

// WithoutNullBlocks returns v with no blocks wherever it has null for some.
func WithoutNullBlocks(m types.Member, v tree.Value) tree.Value {
	return Rewrite(m, v, func(m types.Member, v tree.Value) tree.Value {
		if m.IsBlock && m.Nesting != types.NestingSingle && v.State() == tree.Null {
			return Empty(m)
		}
		return v
	})
}
