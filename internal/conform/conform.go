// Package conform converts a cty value to a type by cty's rules, and reports every
// problem with its path.
package conform

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// ErrRequired reports a required attribute that is absent.
var ErrRequired = errors.New("the attribute is required")

// To converts v to constraint, whose form without optional markers is s.
//
// cty/convert decides the leaves, and all that needs unification. Containers are
// walked here, because cty finds one problem only, puts its path in prose, and
// is quadratic in the length of a tuple.
func To(v cty.Value, constraint cty.Type, s *shape.Shape) (cty.Value, paths.Errors) {
	have, want, ty := KindOf(v), s.Kind, s.Type()
	isCollectionFor := want == shape.Map && have.IsMapping() || (want == shape.List || want == shape.Set) && have.IsSequence()
	switch {
	case have == shape.Invalid:
		return v, paths.Fail(paths.ErrUnavailable)
	case want == shape.Dynamic || have == want && (want.IsPrimitive() || s.Is(v.Type())):
		return v, nil
	case !v.IsKnown() || v.IsNull():
	case s.HasDynamic && v.Type().IsCollectionType() && Len(v) == 0:
		// It has no element to walk, but an element type that cty will keep.
	case want == shape.Number && have == shape.String:
		return toNumber(v)
	case want == shape.Object && have.IsMapping():
		return toObject(v, constraint, s)
	case want == shape.Tuple && have == shape.Tuple && v.Type().Length() == ty.Length():
		return Elements(v, want, ty, func(i int, elem cty.Value) (cty.Value, paths.Errors) {
			return To(elem, constraint.TupleElementType(i), s.Fields[i])
		})
	case isCollectionFor:
		return toCollection(v, constraint, s)
	}
	return byCty(v, constraint, ty)
}

func toCollection(v cty.Value, constraint cty.Type, s *shape.Shape) (cty.Value, paths.Errors) {
	out, errs := Elements(v, s.Kind, s.Type(), func(_ int, elem cty.Value) (cty.Value, paths.Errors) {
		return To(elem, constraint.ElementType(), s.Elem)
	})
	if errs != nil || KindOf(out) == s.Kind {
		return out, errs
	}
	// The elements differ in their dynamic parts, so they need one type that suits them all.
	elem := unified(out)
	if elem == cty.NilType || elem.HasDynamicTypes() {
		return byCty(out, constraint, s.Type())
	}
	exact := shape.Collection(s.Kind, shape.Of(elem))
	return To(out, exact.Type(), exact)
}

// Len returns the length of the known container v, which may be marked.
func Len(v cty.Value) int {
	v, _ = v.Unmark()
	return v.LengthInt()
}

// unified gives cty each type of the elements of v once, since it compares them all
// with each other.
func unified(v cty.Value) (ty cty.Type) {
	defer func() { _ = recover() }() // byCty reports it
	v, _ = v.Unmark()
	var types []cty.Type
	for _, elem := range v.AsValueSlice() {
		if !slices.ContainsFunc(types, elem.Type().Equals) {
			types = append(types, elem.Type())
		}
	}
	ty, _ = convert.UnifyUnsafe(types)
	return ty
}

// checkNumbers refuses the extreme exponents that cty would take minutes to write out,
// as it does to make a string or a set.
func checkNumbers(v cty.Value) error {
	for _, part := range cty.DeepValues(v) {
		part, _ = part.Unmark()
		if part.Type() == cty.Number && part.IsKnown() && !part.IsNull() {
			if err := number.CheckSize(part.AsBigFloat()); err != nil {
				return err
			}
		}
	}
	return nil
}

// byCty leaves the conversion to cty, and guards against its faults.
func byCty(v cty.Value, constraint, ty cty.Type) (out cty.Value, errs paths.Errors) {
	want := shape.Zclconf.Kind(ty)
	fail := func() paths.Errors {
		if want.IsContainer() && KindOf(v).IsContainer() {
			return paths.Failf("%w: cannot convert this %s to %s", paths.ErrType, KindOf(v), ty.FriendlyNameForConstraint())
		}
		return WrongKind(want, v)
	}
	defer func() {
		if recover() != nil { // cty panics on some mixes of dynamic types
			errs = fail()
		}
	}()
	if err := checkNumbers(v); err != nil {
		return v, paths.Fail(err)
	}
	out, err := convert.Convert(v, constraint) // its text may quote the value
	if err != nil {
		return v, fail()
	}
	// cty loses the marks of a null that it converts.
	_, marks := v.UnmarkDeep()
	for mark := range marks {
		if !out.HasMarkDeep(mark) {
			out = out.Mark(mark)
		}
	}
	if want.IsContainer() && len(out.Type().TestConformance(ty)) > 0 {
		if out, ok := Absent(out, ty); ok { // cty can give these the source's element type
			return out, nil
		}
		return v, fail()
	}
	return out, nil
}

// toNumber reads text as cty does, but refuses the extreme exponents that cty would
// take for infinity.
func toNumber(v cty.Value) (cty.Value, paths.Errors) {
	v, marks := v.Unmark()
	n, err := number.Parse(v.AsString())
	if err != nil {
		return v, paths.Fail(err)
	}
	return tree.Remark(cty.NumberVal(n.BigFloat().SetPrec(number.Precision)), marks), nil
}

func toObject(v cty.Value, constraint cty.Type, s *shape.Shape) (_ cty.Value, errs paths.Errors) {
	v, marks := v.Unmark()
	given := v.AsValueMap()
	attrs := make([]cty.Value, len(s.Names))
	for i, name := range s.Names {
		var below paths.Errors
		attr, isGiven := given[name]
		switch {
		case isGiven:
			attrs[i], below = To(attr, constraint.AttributeType(name), s.Fields[i])
		case constraint.AttributeOptional(name):
			attrs[i] = cty.NullVal(s.Fields[i].Type())
		default:
			below = paths.Fail(ErrRequired)
		}
		errs.Add(paths.Attr(name), below)
	}
	if errs != nil {
		return v, errs
	}
	return Object(s, attrs, marks)
}

// Object returns the object of shape s that has these attributes and marks.
func Object(s *shape.Shape, attrs []cty.Value, marks cty.ValueMarks) (cty.Value, paths.Errors) {
	object, err := tree.CtyContainer(shape.Object, cty.NilType, s.Names, attrs)
	if err != nil {
		return cty.NilVal, paths.Fail(err)
	}
	return tree.Remark(object, marks), nil
}

// KindOf returns the kind of v.
func KindOf(v cty.Value) shape.Kind { return shape.Zclconf.Kind(v.Type()) }

// WrongKind reports that v is not of the wanted kind.
func WrongKind(want shape.Kind, v cty.Value) paths.Errors {
	return paths.Fail(paths.WrongType(want, KindOf(v)))
}

// Absent returns the null or unknown of type ty that stands for v, if v is one.
func Absent(v cty.Value, ty cty.Type) (cty.Value, bool) {
	switch {
	case v.IsKnown() && !v.IsNull():
		return v, false
	case v.Type().Equals(ty):
		return v, true // with its refinements
	case v.IsNull():
		return cty.NullVal(ty).WithSameMarks(v), true
	}
	_, marks := v.UnmarkDeep()
	return cty.UnknownVal(ty).WithMarks(marks), true
}
