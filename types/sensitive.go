package types

import "github.com/zclconf/go-cty/cty"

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
	attrs := v.AsValueMap()
	for _, m := range s.members {
		if attr, ok := attrs[m.Name]; ok {
			attrs[m.Name] = m.mark(attr, mark)
		}
	}
	return cty.ObjectVal(attrs).WithMarks(marks)
}

func (m Member) mark(v cty.Value, mark any) cty.Value {
	switch {
	case m.Sensitive:
		return v.Mark(mark)
	case m.Body == nil || !m.Body.sensitive || v.IsNull():
		return v
	case m.Nesting < NestingList:
		return m.Body.markObject(v, mark)
	}
	v, marks := v.Unmark()
	ty := v.Type()
	switch {
	case !v.IsKnown() || !v.CanIterateElements():
		v = v.Mark(mark)
	case v.LengthInt() == 0:
	case ty.IsSetType():
		v = v.Mark(mark)
	case ty.IsMapType() || ty.IsObjectType():
		elems := v.AsValueMap()
		for key, elem := range elems {
			elems[key] = m.Body.markObject(elem, mark)
		}
		if v = cty.ObjectVal(elems); ty.IsMapType() {
			v = cty.MapVal(elems)
		}
	default:
		elems := v.AsValueSlice()
		for i, elem := range elems {
			elems[i] = m.Body.markObject(elem, mark)
		}
		if v = cty.TupleVal(elems); ty.IsListType() {
			v = cty.ListVal(elems)
		}
	}
	return v.WithMarks(marks)
}
