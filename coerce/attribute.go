package coerce

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// toType converts v to constraint, whose form without optional markers is s.
//
// cty/convert decides the leaves, and all that needs unification. Containers are
// walked here, because cty finds one problem only, puts its path in prose, and
// is quadratic in the length of a tuple.
func toType(v cty.Value, constraint cty.Type, s *shape.Shape) (cty.Value, paths.Errors) {
	have, want, ty := kindOf(v), s.Kind, s.Type()
	switch {
	case have == shape.Invalid:
		return v, paths.Fail(paths.ErrUnavailable)
	case want == shape.Dynamic || s.Is(v.Type()):
		return v, nil
	case !v.IsKnown() || v.IsNull():
	case want == shape.Number && have == shape.String:
		return toNumber(v)
	case want == shape.Object && have.IsMapping():
		return toObject(v, constraint, s)
	case want == shape.Tuple && have == shape.Tuple && v.Type().Length() == ty.Length():
		return mapElements(v, want, ty, func(i int, elem cty.Value) (cty.Value, paths.Errors) {
			return toType(elem, constraint.TupleElementType(i), s.Fields[i])
		})
	case want == shape.Map && have.IsMapping(), ty.IsCollectionType() && want.IsSequence() && have.IsSequence():
		elem := func(_ int, elem cty.Value) (cty.Value, paths.Errors) {
			return toType(elem, constraint.ElementType(), s.Elem)
		}
		out, errs := mapElements(v, want, ty, elem)
		if errs != nil || kindOf(out) == want {
			return out, errs
		}
		v = out // the elements differ in their dynamic parts
	}
	return byCty(v, constraint, ty)
}

func byCty(v cty.Value, constraint, ty cty.Type) (out cty.Value, errs paths.Errors) {
	want := shape.Zclconf.Kind(ty)
	fail := func() paths.Errors {
		if want.IsContainer() && kindOf(v).IsContainer() {
			return paths.Failf("%w: cannot convert this %s to %s", paths.ErrType, kindOf(v), ty.FriendlyNameForConstraint())
		}
		return wrongKind(want, v)
	}
	defer func() {
		if recover() != nil { // cty panics on some mixes of dynamic types
			errs = fail()
		}
	}()
	if bare, _ := v.Unmark(); want == shape.String && bare.Type() == cty.Number && bare.IsKnown() && !bare.IsNull() {
		if err := number.CheckSize(bare.AsBigFloat()); err != nil { // cty would take minutes to write it out
			return v, paths.Fail(err)
		}
	}
	out, err := convert.Convert(v, constraint) // its text may quote the value
	if err != nil {
		return v, fail()
	}
	if want.IsContainer() && len(out.Type().TestConformance(ty)) > 0 {
		if out, ok := absent(out, ty); ok { // cty can give these the source's element type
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
	return remark(cty.NumberVal(n.BigFloat().SetPrec(number.Precision)), marks), nil
}

func toObject(v cty.Value, constraint cty.Type, s *shape.Shape) (_ cty.Value, errs paths.Errors) {
	v, marks := v.Unmark()
	given := v.AsValueMap()
	attrs := make(map[string]cty.Value, len(s.Names))
	for i, name := range s.Names {
		var below paths.Errors
		if attr, ok := given[name]; ok {
			attrs[name], below = toType(attr, constraint.AttributeType(name), s.Fields[i])
		} else if attrs[name] = cty.NullVal(s.Fields[i].Type()); !constraint.AttributeOptional(name) {
			below = paths.Fail(errRequired)
		}
		errs.Add(paths.Attr(name), below)
	}
	if errs != nil {
		return v, errs
	}
	return remark(cty.ObjectVal(attrs), marks), nil
}

// mapElements converts each element of the known container v, and gathers the
// results in a container of the given kind, declared as ty.
func mapElements(v cty.Value, kind shape.Kind, ty cty.Type, each func(int, cty.Value) (cty.Value, paths.Errors)) (_ cty.Value, errs paths.Errors) {
	v, marks := v.Unmark()
	var keys []string
	var elems []cty.Value
	have := kindOf(v)
	if have.IsMapping() {
		byKey := v.AsValueMap()
		keys = slices.Sorted(maps.Keys(byKey))
		for _, key := range keys {
			elems = append(elems, byKey[key])
		}
	} else {
		elems = v.AsValueSlice()
	}
	// A set that holds unknowns has no definite length or order.
	indefinite := have == shape.Set && kind != shape.Set && !v.IsWhollyKnown()
	for i, elem := range elems {
		var below paths.Errors
		switch elems[i], below = each(i, elem); {
		case below == nil:
		case have == shape.Set:
			errs.Add(paths.Step{}, below)
		case have.IsMapping():
			errs.Add(paths.Key(keys[i]), below)
		default:
			errs.Add(paths.Index(i), below)
		}
	}
	switch {
	case errs != nil:
		return v, errs
	case indefinite:
		return remark(cty.UnknownVal(ty), marks), nil
	case len(elems) == 0 && ty == cty.DynamicPseudoType && (kind == shape.List || kind == shape.Map):
		return remark(v, marks), nil
	}
	out, err := gather(kind, ty, keys, elems)
	if err != nil {
		return v, paths.Fail(err)
	}
	return remark(out, marks), nil
}

// gather builds a container of elems. If they cannot share a collection, it is a
// tuple or object instead.
func gather(kind shape.Kind, ty cty.Type, keys []string, elems []cty.Value) (_ cty.Value, err error) {
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("%w: cty cannot hold these elements in one %s", paths.ErrType, kind)
		}
	}()
	if kind != shape.Tuple && kind != shape.Object && len(elems) == 0 {
		return tree.EmptyCty(ty), nil
	}
	mixed := ty.HasDynamicTypes() && slices.ContainsFunc(elems, func(e cty.Value) bool { return !e.Type().Equals(elems[0].Type()) })
	switch {
	case kind.IsMapping():
		byKey := make(map[string]cty.Value, len(keys))
		for i, key := range keys {
			byKey[key] = elems[i]
		}
		if kind == shape.Object || mixed {
			return cty.ObjectVal(byKey), nil
		}
		return cty.MapVal(byKey), nil
	case kind == shape.Tuple || mixed:
		return cty.TupleVal(elems), nil
	case kind == shape.Set:
		return cty.SetVal(elems), nil
	}
	return cty.ListVal(elems), nil
}
