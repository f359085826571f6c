// Package proto translates schemas to and from protocol 5.
package proto

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/types"
)

var nestings = map[types.NestingMode]tfprotov5.SchemaNestedBlockNestingMode{
	types.NestingSingle: tfprotov5.SchemaNestedBlockNestingModeSingle,
	types.NestingGroup:  tfprotov5.SchemaNestedBlockNestingModeGroup,
	types.NestingList:   tfprotov5.SchemaNestedBlockNestingModeList,
	types.NestingSet:    tfprotov5.SchemaNestedBlockNestingModeSet,
	types.NestingMap:    tfprotov5.SchemaNestedBlockNestingModeMap,
}

// FromSchema returns s as the protocol has it, with descriptions of the given kind.
func FromSchema(s *types.Schema, kind tfprotov5.StringKind) *tfprotov5.SchemaBlock {
	b := &tfprotov5.SchemaBlock{Description: s.Description(), DescriptionKind: kind, Deprecated: s.Deprecated()}
	for m := range s.Members() {
		if !m.IsBlock {
			b.Attributes = append(b.Attributes, &tfprotov5.SchemaAttribute{
				Name: m.Name, Type: fromShape(shape.Of(m.Type)), Description: m.Description, DescriptionKind: kind,
				Required: m.Required, Optional: m.Optional, Computed: m.Computed, Sensitive: m.Sensitive, Deprecated: m.Deprecated,
			})
			continue
		}
		nested := &tfprotov5.SchemaNestedBlock{
			TypeName: m.Name, Block: FromSchema(m.Body, kind), Nesting: nestings[m.Nesting], MinItems: int64(m.MinItems), MaxItems: int64(m.MaxItems),
		}
		if m.Nesting == types.NestingSingle {
			nested.MaxItems = nested.MinItems // Terraform wants them equal
		}
		b.BlockTypes = append(b.BlockTypes, nested)
	}
	return b
}

func fromShape(s *shape.Shape) tftypes.Type {
	switch s.Kind {
	case shape.Bool:
		return tftypes.Bool
	case shape.Number:
		return tftypes.Number
	case shape.String:
		return tftypes.String
	case shape.List:
		return tftypes.List{ElementType: fromShape(s.Elem)}
	case shape.Set:
		return tftypes.Set{ElementType: fromShape(s.Elem)}
	case shape.Map:
		return tftypes.Map{ElementType: fromShape(s.Elem)}
	case shape.Tuple:
		elems := make([]tftypes.Type, len(s.Fields))
		for i, field := range s.Fields {
			elems[i] = fromShape(field)
		}
		return tftypes.Tuple{ElementTypes: elems}
	case shape.Object:
		attrs := make(map[string]tftypes.Type, len(s.Fields))
		for i, field := range s.Fields {
			attrs[s.Names[i]] = fromShape(field)
		}
		return tftypes.Object{AttributeTypes: attrs}
	}
	return tftypes.DynamicPseudoType
}

// ToBlock returns the declaration of b. What is malformed is left for Compile.
func ToBlock(b *tfprotov5.SchemaBlock) types.Block {
	out := types.Block{Attributes: make(map[string]*types.Attribute), BlockTypes: make(map[string]*types.NestedBlock)}
	if b == nil {
		return out
	}
	for _, a := range b.Attributes {
		out.Attributes[a.Name] = &types.Attribute{
			Type: toType(a.Type), Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly,
		}
	}
	for _, n := range b.BlockTypes {
		nested := &types.NestedBlock{Block: ToBlock(n.Block), MinItems: int(n.MinItems), MaxItems: int(n.MaxItems)}
		for ours, theirs := range nestings {
			if theirs == n.Nesting {
				nested.Nesting = ours
			}
		}
		out.BlockTypes[n.TypeName] = nested
	}
	return out
}

func toType(ty tftypes.Type) cty.Type {
	if ty == nil {
		return cty.NilType
	}
	//lint:ignore SA1019 this JSON is how the protocol itself carries a type
	data, _ := ty.MarshalJSON()
	s, err := shape.ParseJSON(string(data))
	if err != nil {
		return cty.NilType
	}
	return s.Type()
}
