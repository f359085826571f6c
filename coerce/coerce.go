// Package coerce makes a cty value or an HCL body fit a schema.
package coerce

import (
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/conform"
	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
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
	out, errs := bodyOf(s).coerce(v)
	if len(errs) > 0 {
		return cty.UnknownVal(s.ImpliedType()), errs.Err()
	}
	return out, nil
}

// A body is a schema in the form that is quickest to walk: a slice of its members, which
// Members would copy one by one, beside their shapes.
type body struct {
	members  []types.Member
	shape    *shape.Shape
	asBlocks func() bool // allowsAttributesAsBlocks, worked out on first use
}

type bodyKey struct{ schema *types.Schema }

// All empty schemas may share one shape, so that shape must not keep them.
var emptyBody = newBody(nil)

func bodyOf(s *types.Schema) *body {
	object := shape.Of(s.ImpliedType())
	if len(object.Names) == 0 {
		return emptyBody
	}
	kept, ok := object.Plans.Load(bodyKey{s})
	if !ok {
		kept, _ = object.Plans.LoadOrStore(bodyKey{s}, newBody(s))
	}
	return kept.(*body)
}

func newBody(s *types.Schema) *body {
	return &body{
		members:  slices.Collect(s.Members()),
		shape:    shape.Of(s.ImpliedType()),
		asBlocks: sync.OnceValue(func() bool { return allowsAttributesAsBlocks(s, make(map[*types.Schema]bool)) }),
	}
}

func (b *body) coerce(v cty.Value) (_ cty.Value, errs paths.Errors) {
	// Blocks with a dynamic attribute can hide anything behind their type.
	if !b.shape.HasDynamic && b.shape.Is(v.Type()) {
		return v, nil
	}
	if v.Type() == cty.NilType {
		return v, paths.Fail(paths.ErrUnavailable)
	}
	if out, ok := conform.Absent(v, b.shape.Type()); ok {
		return out, nil
	}
	if !v.Type().IsObjectType() {
		return v, conform.WrongKind(shape.Object, v)
	}
	v, marks := v.Unmark()
	given, found := v.Type().AttributeTypes(), 0
	attrs := make([]cty.Value, 0, 16) // on the stack, for most blocks
	for i := range b.members {
		m := &b.members[i]
		var attr cty.Value
		var below paths.Errors
		_, isGiven := given[m.Name]
		switch {
		case isGiven:
			found++
			attr, below = coerceMember(m, b.shape.Fields[i], v.GetAttr(m.Name))
		case m.Required && !m.IsBlock:
			below = paths.Fail(conform.ErrRequired)
		default:
			attr = m.EmptyValue()
		}
		attrs = append(attrs, attr)
		if below != nil {
			errs.Add(paths.Attr(m.Name), below)
		}
	}
	if found < len(given) {
		errs = append(errs, b.undeclared(given)...)
	}
	if errs != nil {
		return v, errs
	}
	return conform.Object(b.shape, attrs, marks)
}

func (b *body) undeclared(given map[string]cty.Type) (errs paths.Errors) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, ok := b.shape.Find(name); !ok {
			errs = append(errs, b.shape.NoAttribute(name))
		}
	}
	return errs
}

func coerceMember(m *types.Member, want *shape.Shape, v cty.Value) (cty.Value, paths.Errors) {
	switch {
	case !m.IsBlock:
		return conform.To(v, m.Constraint, want)
	case members.IsOne(*m):
		return bodyOf(m.Body).coerce(v)
	case v.Type() == cty.NilType:
		return v, paths.Fail(paths.ErrUnavailable)
	case want.Is(v.Type()):
		return v, nil
	}
	if out, ok := conform.Absent(v, m.Type); ok {
		return out, nil
	}
	return coerceBlocks(m, v)
}

// coerceBlocks is for the known value of a list, set or map of blocks.
func coerceBlocks(m *types.Member, v cty.Value) (cty.Value, paths.Errors) {
	given := conform.KindOf(v)
	kind := blockKind(m, given)
	if !given.IsContainer() || kind.IsMapping() && !given.IsMapping() {
		return v, conform.WrongKind(blockKind(m, shape.List), v)
	}
	block := bodyOf(m.Body)
	each := func(_ int, elem cty.Value) (cty.Value, paths.Errors) { return block.coerce(elem) }
	out, errs := conform.Elements(v, kind, m.Type, each)

	// Terraform sends labelled blocks that have a dynamic attribute as an object. The SDK
	// and OpenTofu make one too, unless they were given a map that needed no change.
	isDynamicMap := errs == nil && m.Type == cty.DynamicPseudoType && conform.KindOf(out) == shape.Map
	if isDynamicMap && !out.Type().Equals(v.Type()) {
		return conform.Elements(out, shape.Object, m.Type, func(_ int, elem cty.Value) (cty.Value, paths.Errors) { return elem, nil })
	}
	return out, errs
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
