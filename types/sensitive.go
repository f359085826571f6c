package types

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/conform"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// MarkSensitive returns v, a value of this schema, with mark on each Sensitive
// member, so that whatever HCL derives from those is marked too. An unknown
// parent of a Sensitive member is marked too, since it may yet hold one. cty
// lifts the marks inside a set to the set. Parts of v that do not fit the schema
// are marked whole.
func (s *Schema) MarkSensitive(v cty.Value, mark any) cty.Value {
	if v == cty.NilVal {
		return v
	}
	return s.orEmpty().markObject(v, mark)
}

func (s *Schema) markObject(v cty.Value, mark any) cty.Value {
	if !s.sensitive || v.IsNull() {
		return v
	}
	if !v.IsKnown() || !v.Type().IsObjectType() {
		return v.Mark(mark)
	}
	v, marks := v.Unmark()
	// cty makes a new type for each object, so finding the shape of each would be slow.
	object := s.shape
	if !s.hasNames(v.Type()) {
		object = shape.Of(v.Type())
	}
	attrs := make([]cty.Value, len(object.Names))
	for i, name := range object.Names {
		attrs[i] = v.GetAttr(name)
		if at, ok := s.shape.Find(name); ok {
			attrs[i] = s.members[at].mark(attrs[i], mark)
		}
	}
	marked, errs := conform.Object(object, attrs, marks)
	if errs != nil {
		return v.WithMarks(marks).Mark(mark)
	}
	return marked
}

func (s *Schema) hasNames(object cty.Type) bool {
	attrs := object.AttributeTypes()
	for _, name := range s.shape.Names {
		if _, ok := attrs[name]; !ok {
			return false
		}
	}
	return len(attrs) == len(s.shape.Names)
}

func (m *Member) mark(v cty.Value, mark any) cty.Value {
	kind := conform.KindOf(v)
	switch {
	case m.Sensitive:
		return v.Mark(mark)
	case m.Body == nil || !m.Body.sensitive || v.IsNull():
		return v
	case !m.Nesting.isCollection():
		return m.Body.markObject(v, mark)
	case !v.IsKnown() || !kind.IsContainer():
		return v.Mark(mark)
	case conform.Len(v) == 0:
		return v
	case kind == shape.Set:
		return v.Mark(mark) // cty would lift the marks of its elements to it
	}
	marked, errs := conform.Elements(v, kind, v.Type(), func(_ int, elem cty.Value) (cty.Value, paths.Errors) {
		return m.Body.markObject(elem, mark), nil
	})
	if errs != nil {
		return v.Mark(mark)
	}
	return marked
}
