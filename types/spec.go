package types

import (
	"maps"

	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"
)

// DecoderSpec returns the spec with which hcldec decodes a body of this schema.
// The specs inside it are shared, and must not be changed.
//
// To decode as Terraform does, with dynamic blocks and attributes written as
// blocks, use coerce.DecodeBody.
func (s *Schema) DecoderSpec() hcldec.Spec { return maps.Clone(s.orEmpty().sharedSpec()) }

func (s *Schema) sharedSpec() hcldec.ObjectSpec {
	s.specOnce.Do(func() {
		s.spec = make(hcldec.ObjectSpec, len(s.members))
		for _, m := range s.members {
			s.spec[m.Name] = m.spec()
		}
	})
	return s.spec
}

func (m Member) spec() hcldec.Spec {
	if !m.IsBlock {
		return &hcldec.AttrSpec{Name: m.Name, Type: m.Constraint, Required: m.Required}
	}
	nested, dynamic := m.Body.sharedSpec(), m.Type == cty.DynamicPseudoType
	switch {
	case m.Nesting == NestingSingle:
		return &hcldec.BlockSpec{TypeName: m.Name, Nested: nested, Required: m.MinItems == 1}
	case m.Nesting == NestingGroup:
		return &hcldec.DefaultSpec{
			Primary: &hcldec.BlockSpec{TypeName: m.Name, Nested: nested},
			Default: &hcldec.LiteralSpec{Value: m.EmptyValue()},
		}
	case m.Nesting == NestingSet:
		return &hcldec.BlockSetSpec{TypeName: m.Name, Nested: nested, MinItems: m.MinItems, MaxItems: m.MaxItems}
	case m.Nesting == NestingList && dynamic:
		return &hcldec.BlockTupleSpec{TypeName: m.Name, Nested: nested, MinItems: m.MinItems, MaxItems: m.MaxItems}
	case m.Nesting == NestingList:
		return &hcldec.BlockListSpec{TypeName: m.Name, Nested: nested, MinItems: m.MinItems, MaxItems: m.MaxItems}
	case dynamic:
		return &hcldec.BlockObjectSpec{TypeName: m.Name, Nested: nested, LabelNames: []string{"key"}}
	}
	return &hcldec.BlockMapSpec{TypeName: m.Name, Nested: nested, LabelNames: []string{"key"}}
}
