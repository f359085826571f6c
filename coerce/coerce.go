// Package coerce makes a cty value or an HCL body fit a schema.
package coerce

import (
	"errors"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/conform"
	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

var errNoSchema = errors.New("the schema is nil")

// CoerceValue returns v as a value of the schema's implied type.
//
//  1. A null or unknown gives a null or unknown. Otherwise v must be an object.
//  2. A name that the schema lacks is an error, and so is an absent required
//     attribute. Other absent members get their empty value.
//  3. Attributes are converted by cty's rules, under which an object-typed
//     attribute drops names that its type lacks.
//  4. Marks and unknowns stay where they are.
//  5. Item limits are not checked.
//
// A value that has the implied type already is returned as it is, in time that
// does not depend on its size.
//
// The error joins every problem, in name order. Each has its path in its text,
// never a value, and errors.As reads it as a cty.PathError. With an error the
// result is an unknown of the implied type.
func CoerceValue(s *types.Schema, v cty.Value) (cty.Value, error) {
	if s == nil {
		return cty.DynamicVal, errNoSchema
	}
	var c coercer
	out, errs := c.body(s, shape.Of(s.ImpliedType()), v)
	if len(errs) > 0 {
		return cty.UnknownVal(s.ImpliedType()), errs.Err()
	}
	return out, nil
}

// A coercer reuses the maps from which it builds objects, since cty copies them.
type coercer struct {
	spare map[*types.Schema]map[string]cty.Value
}

func (c *coercer) body(s *types.Schema, want *shape.Shape, v cty.Value) (_ cty.Value, errs paths.Errors) {
	// Blocks with a dynamic attribute can hide anything behind their type.
	if !want.HasDynamic && want.Is(v.Type()) {
		return v, nil
	}
	if v.Type() == cty.NilType {
		return v, paths.Fail(paths.ErrUnavailable)
	}
	if out, ok := conform.Absent(v, s.ImpliedType()); ok {
		return out, nil
	}
	if !v.Type().IsObjectType() {
		return v, conform.WrongKind(shape.Object, v)
	}
	v, marks := v.Unmark()
	given, found, i := v.Type().AttributeTypes(), 0, 0
	attrs := c.scratch(s, len(want.Names))
	for m := range s.Members() {
		var below paths.Errors
		if _, ok := given[m.Name]; ok {
			found++
			attrs[m.Name], below = c.member(&m, want.Fields[i], v.GetAttr(m.Name))
		} else if attrs[m.Name] = m.EmptyValue(); m.Required && !m.IsBlock {
			below = paths.Fail(conform.ErrRequired)
		}
		errs.Add(paths.Attr(m.Name), below)
		i++
	}
	if found < len(given) {
		for _, name := range slices.Sorted(maps.Keys(given)) {
			if _, ok := want.Find(name); !ok {
				errs = append(errs, want.NoAttribute(name))
			}
		}
	}
	if errs != nil {
		return v, errs
	}
	return tree.Remark(cty.ObjectVal(attrs), marks), nil
}

// scratch returns a map for the members of s. A schema never contains itself, so
// no two bodies use one at once, and each sets every key.
func (c *coercer) scratch(s *types.Schema, size int) map[string]cty.Value {
	attrs, ok := c.spare[s]
	if !ok {
		if attrs = make(map[string]cty.Value, size); c.spare == nil {
			c.spare = make(map[*types.Schema]map[string]cty.Value)
		}
		c.spare[s] = attrs
	}
	return attrs
}

func (c *coercer) member(m *types.Member, want *shape.Shape, v cty.Value) (cty.Value, paths.Errors) {
	switch {
	case !m.IsBlock:
		return conform.To(v, m.Constraint, want)
	case members.IsOne(*m):
		return c.body(m.Body, want, v)
	case v.Type() == cty.NilType:
		return v, paths.Fail(paths.ErrUnavailable)
	case want.Is(v.Type()):
		return v, nil
	}
	if out, ok := conform.Absent(v, m.Type); ok {
		return out, nil
	}
	kind, body, elemShape := blockKind(m, conform.KindOf(v)), m.Body, want.Elem
	if elemShape == nil {
		elemShape = shape.Of(body.ImpliedType())
	}
	if !conform.KindOf(v).IsContainer() || kind.IsMapping() && !conform.KindOf(v).IsMapping() {
		return v, conform.WrongKind(blockKind(m, shape.List), v)
	}
	return conform.Elements(v, kind, m.Type, func(_ int, elem cty.Value) (cty.Value, paths.Errors) {
		return c.body(body, elemShape, elem)
	})
}

// blockKind is the container for the blocks of m, given the one they came in.
// Blocks with a dynamic attribute may differ in type, so cannot share a list.
func blockKind(m *types.Member, given shape.Kind) shape.Kind {
	switch {
	case m.Type != cty.DynamicPseudoType:
		return shape.Zclconf.Kind(m.Type)
	case m.Nesting == types.NestingMap && given != shape.Map:
		return shape.Object
	case m.Nesting == types.NestingMap:
		return shape.Map
	case given != shape.List:
		return shape.Tuple
	}
	return shape.List
}
