package sdkv2

import (
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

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
	return anyField(bodyOf(g.schema), hasCustomHash)
}

func (g *guide) holdsNullable() bool { return g != nil && g.anyNullable }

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
