package conform

import (
	"math/big"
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
	have := KindOf(v)
	keys, elems := parts(v, have)
	for i, elem := range elems {
		var below paths.Errors
		elems[i], below = each(i, elem)
		switch {
		case below == nil:
		case have == shape.Set, have.IsMapping() && len(marks) > 0: // the keys may be secret
			errs.Add(paths.Step{}, below)
		case have.IsMapping():
			errs.Add(paths.Key(keys[i]), below)
		default:
			errs.Add(paths.Index(i), below)
		}
	}
	// A set that holds unknowns has no definite length or order.
	indefinite := have == shape.Set && kind != shape.Set && !v.IsWhollyKnown()
	// With no element and no declared type, only v says what the elements would be.
	untyped := len(elems) == 0 && ty == cty.DynamicPseudoType && (kind == shape.List || kind == shape.Map)
	switch {
	case errs != nil:
		return v, errs
	case indefinite:
		return tree.Remark(cty.UnknownVal(ty), marks), nil
	case untyped:
		return tree.Remark(v, marks), nil
	}
	out, err := Gather(kind, ty, keys, elems)
	if err != nil {
		return v, paths.Fail(err)
	}
	return tree.Remark(out, marks), nil
}

// parts returns the elements of the known, unmarked v, and their keys in order if it has any.
func parts(v cty.Value, kind shape.Kind) (keys []string, elems []cty.Value) {
	if kind == shape.Set {
		return nil, v.AsValueSlice()
	}
	elems = make([]cty.Value, v.LengthInt())
	switch kind {
	case shape.Object:
		keys = sortedKeys(v.Type().AttributeTypes())
		for i, key := range keys {
			elems[i] = v.GetAttr(key)
		}
	case shape.Map:
		byKey := v.AsValueMap()
		keys = sortedKeys(byKey)
		for i, key := range keys {
			elems[i] = byKey[key]
		}
	default:
		// cty's iterator would allocate a number for each index. Index does not keep its key.
		index := new(big.Float)
		for i := range elems {
			elems[i] = v.Index(cty.NumberVal(index.SetInt64(int64(i))))
		}
	}
	return keys, elems
}

func sortedKeys[T any](m map[string]T) []string {
	keys := make([]string, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// Gather builds a container of elems. If they cannot share a collection, it is a
// tuple or object instead.
func Gather(kind shape.Kind, ty cty.Type, keys []string, elems []cty.Value) (cty.Value, error) {
	switch {
	case kind == shape.Tuple || kind == shape.Object:
	case ty.HasDynamicTypes() && differInType(elems):
		if kind == shape.Map {
			kind = shape.Object
		} else {
			kind = shape.Tuple
		}
	case kind == shape.Set && len(elems) > 0 && elems[0].Type() == cty.Number:
		for _, elem := range elems {
			if err := checkNumbers(elem); err != nil {
				return cty.NilVal, err
			}
		}
	}
	return tree.CtyContainer(kind, ty, keys, elems)
}

func differInType(elems []cty.Value) bool {
	return slices.ContainsFunc(elems, func(elem cty.Value) bool { return !elem.Type().Equals(elems[0].Type()) })
}
