package sdkdata

import (
	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/types"
)

// NewNative returns the Field of a top-level Native attribute or block.
//
// Blocks that have a dynamic attribute may differ in type, so the Shape of their list or map
// is dynamic too, and Terraform sends a tuple or an object. Their Field still has an Elem.
func NewNative(m types.Member) *Field { return nativeMember(nil, m) }

func nativeMember(parent *Field, m types.Member) (f *Field) {
	switch {
	case !m.IsBlock:
		f = nativeOfType(parent, m.Name, shape.Of(m.Type))
	case members.IsOne(m):
		f = nativeBlock(parent, m.Name, m.Body)
	default:
		f = nativeField(parent, m.Name, shape.Of(m.Type))
		f.Elem = nativeBlock(f, "", m.Body)
		f.Mark(Blocks)
	}
	f.markIf(Map, m.Nesting == types.NestingMap)
	f.markIf(AtMostOne, m.MaxItems == 1)
	f.markIf(Computed, m.Computed)
	f.markIf(Output, m.Computed && !m.Optional)
	return f
}

func nativeBlock(parent *Field, name string, body *types.Schema) *Field {
	f := nativeField(parent, name, shape.Of(body.ImpliedType()))
	for m := range body.Members() {
		f.Fields = append(f.Fields, nativeMember(f, m))
	}
	return f
}

func nativeOfType(parent *Field, name string, s *shape.Shape) *Field {
	f := nativeField(parent, name, s)
	if s.Elem != nil {
		f.Elem = nativeOfType(f, "", s.Elem)
	}
	for i, inner := range s.Fields {
		name := ""
		if s.Kind == shape.Object {
			name = s.Names[i]
		}
		f.Fields = append(f.Fields, nativeOfType(f, name, inner))
	}
	return f
}

func nativeField(parent *Field, name string, s *shape.Shape) *Field {
	f := &Field{Name: name, Parent: parent, Schema: noSchema, Shape: s}
	f.Mark(Native | Nullable)
	f.markIf(Set, s.Kind == shape.Set)
	f.markIf(Map, s.Kind == shape.Map)
	return f
}
