package conform

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Elements converts each element of the known container v, and gathers the
// results in a container of the given kind, declared as ty.
func Elements(v cty.Value, kind shape.Kind, ty cty.Type, each func(int, cty.Value) (cty.Value, paths.Errors)) (_ cty.Value, errs paths.Errors) {
	v, marks := v.Unmark()
	var keys []string
	var elems []cty.Value
	have := KindOf(v)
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
		case have == shape.Set, have.IsMapping() && len(marks) > 0: // the keys may be secret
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
		return tree.Remark(cty.UnknownVal(ty), marks), nil
	case len(elems) == 0 && ty == cty.DynamicPseudoType && (kind == shape.List || kind == shape.Map):
		return tree.Remark(v, marks), nil
	}
	out, err := Gather(kind, ty, keys, elems)
	if err != nil {
		return v, paths.Fail(err)
	}
	return tree.Remark(out, marks), nil
}

// Gather builds a container of elems. If they cannot share a collection, it is a
// tuple or object instead.
func Gather(kind shape.Kind, ty cty.Type, keys []string, elems []cty.Value) (_ cty.Value, err error) {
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
		for i := 0; i < len(elems) && elems[i].Type() == cty.Number; i++ {
			if err := checkNumbers(elems[i]); err != nil {
				return cty.NilVal, err
			}
		}
		return cty.SetVal(elems), nil
	}
	return cty.ListVal(elems), nil
}
