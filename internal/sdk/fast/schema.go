package fast

// A call of the SDK first restates the whole schema. It then works out the type from that
// several times, and each time walks a block once for each block above it. The type of an attribute
// is worked out only once. So for this it gets a schema that is cheaper, and as good for the call.

import (
	"maps"
	"slices"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// A body is the schema of a resource or of a block.
type body struct {
	declared map[string]*schema.Schema // the provider's own
	fields   map[string]*schema.Schema // the same, with each block's body cached
	blocks   map[string]*body          // of the lists and sets of objects

	cached *schema.Resource // the provider's, but its SchemaFuncs only return what they first did
	flat   *schema.Resource // has the same type, with blocks as attributes

	// These hold if they do at any depth.
	hasWriteOnly bool
	suppresses   bool // it has a DiffSuppressFunc, which gets a d
	rewrites     bool // it has a StateFunc or a custom hash
}

// bodies are kept by address, since a large schema uses one block in many places.
type bodies map[*schema.Resource]*body

func (known bodies) of(r *schema.Resource) *body {
	if b := known[r]; b != nil {
		return b
	}
	b := &body{declared: r.SchemaMap(), blocks: make(map[string]*body), cached: new(*r)}
	b.fields, b.flat = maps.Clone(b.declared), &schema.Resource{Schema: maps.Clone(b.declared)}
	for name, s := range b.declared {
		b.note(known, s)
		elem, ok := s.Elem.(*schema.Resource)
		if !ok || s.Type == schema.TypeMap {
			continue
		}
		inner := known.of(elem)
		b.blocks[name], b.fields[name], b.flat.Schema[name] = inner, withElem(s, inner.cached), withElem(s, inner.flat)
		if !inner.hasWriteOnly { // the SDK looks for those only in blocks
			b.flat.Schema[name].ConfigMode = schema.SchemaConfigModeAttr
		}
	}
	// It keeps its form: in an apply, the SDK strips StateFuncs from a Schema and not from a SchemaFunc.
	if r.SchemaFunc != nil {
		b.cached.SchemaFunc = func() map[string]*schema.Schema { return b.fields }
	} else {
		b.cached.Schema = b.fields
	}
	known[r] = b
	return b
}

func (b *body) note(known bodies, s *schema.Schema) {
	b.hasWriteOnly = b.hasWriteOnly || s.WriteOnly
	b.suppresses = b.suppresses || s.DiffSuppressFunc != nil
	b.rewrites = b.rewrites || s.StateFunc != nil || s.Set != nil
	switch elem := s.Elem.(type) {
	case *schema.Schema:
		b.note(known, elem)
	case *schema.Resource:
		inner := known.of(elem)
		b.hasWriteOnly = b.hasWriteOnly || inner.hasWriteOnly
		b.suppresses = b.suppresses || inner.suppresses
		b.rewrites = b.rewrites || inner.rewrites
	}
}

func withElem(s *schema.Schema, elem any) *schema.Schema {
	copied := *s
	copied.Elem = elem
	return &copied
}

// typedBy returns a resource for one call. The SDK first asks for its schema in order to restate
// it, and gets types. From then on it gets fields, and so does every d.
func (b *body) typedBy(types, fields map[string]*schema.Schema) *schema.Resource {
	var isRestated atomic.Bool
	r := *b.cached
	r.Schema = nil
	r.SchemaFunc = func() map[string]*schema.Schema {
		if isRestated.Swap(true) {
			return fields
		}
		return types
	}
	return &r
}

var noBody = new(schema.Resource)

// narrowed returns a schema by which the SDK reads these objects as it does by the whole one. A
// dashboard uses three of forty kinds of widget, and [] is a list of any type. If the provider
// may see the type of a raw value, the unused blocks keep theirs.
func (b *body) narrowed(objects []tree.Value, keepsTypes bool) map[string]*schema.Schema {
	if len(b.blocks) == 0 || slices.ContainsFunc(objects, mayHoldAnything) {
		return b.fields
	}
	fields := maps.Clone(b.fields)
	for name, inner := range b.blocks {
		var used []tree.Value
		for _, object := range objects {
			if blocks := object.Attr(name); mayHoldAnything(blocks) {
				used = append(used, blocks)
			} else {
				used = append(used, blocks.Children()...)
			}
		}
		switch {
		case len(used) == 0 && keepsTypes:
			fields[name] = withElem(fields[name], inner.flat)
		case len(used) == 0:
			fields[name] = withElem(fields[name], noBody)
		case len(inner.blocks) > 0:
			fields[name] = withElem(fields[name], &schema.Resource{Schema: inner.narrowed(used, keepsTypes)})
		}
	}
	return fields
}

func mayHoldAnything(v tree.Value) bool {
	return v.State() == tree.Unknown || v.State() == tree.Unavailable
}

// isBlock reports whether Terraform sees a list or set of objects as blocks, and not as an attribute.
func isBlock(s *schema.Schema) bool {
	isOutput := s.Computed && !s.Optional
	return s.ConfigMode == schema.SchemaConfigModeBlock || s.ConfigMode != schema.SchemaConfigModeAttr && !isOutput
}
