// Package convert turns Values into Go structs, slices and maps, and back.
//
//	Go type                              Terraform type
//	bool, string, ints, floats           bool, string, number; named types too
//	big.Int, big.Float, json.Number      number
//	encoding.TextMarshaler, Unmarshaler  string: times, addresses
//	slice                                list, set, tuple
//	map with string keys                 map, object
//	struct                               object, or a MaxItems: 1 list or set
//	pointer, value.Optional              that of the element
//	value.Value, cty.Value               any
//
// Struct fields are tagged `cty:"name"`, as for gocty. A struct may name any
// subset of the attributes. Untagged fields are left alone, and the tagged fields
// of an embedded struct count as the outer struct's own.
//
// All problems are reported together, each as a [value.Error] with its path. The
// plan for a pair of types is compiled on first use.
package convert

import (
	"fmt"
	"reflect"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// To reads v into a new T. On error it returns the zero T.
//
// Null gives the zero of a plain field, and a nil pointer, slice or map. Only
// [value.Optional], [value.Value] and cty.Value can hold an unknown; elsewhere it
// is [value.ErrUnknown]. A tag that names no attribute and a wrong type are
// errors even where v is null or empty, with index 0 in the path.
func To[T any](v value.Value) (T, error) {
	var out, zero T
	t := tree.Value(v)
	if err := t.Err(); err != nil {
		return zero, paths.At(err)
	}
	p := planFor(reflect.TypeFor[T](), t.Shape(), toGo)
	errs := p.load(t, reflect.ValueOf(&out).Elem())
	if err := p.withMistakes(errs).Err(); err != nil {
		return zero, err
	}
	return out, nil
}

// From returns x as a value of type ty.
//
// A nil pointer, slice, map or interface is null, and so is an attribute that a
// struct or map does not name. For a MaxItems: 1 block, a nil pointer to a struct
// is no blocks. A Value or cty.Value of another type is converted by cty's rules,
// under which an object drops the attributes that ty lacks.
//
// Where ty is dynamic, the type follows x: a struct is an object, and a slice or
// map is a list or map if its Go type fixes the type of the elements, and
// otherwise a tuple or object.
func From(x any, ty cty.Type) (value.Value, error) {
	s := shape.Of(ty)
	if s.Kind == shape.Invalid {
		return value.Value{}, paths.At(fmt.Errorf("%w: cty.NilType is not a type", paths.ErrType))
	}
	w := writer{Builder: tree.NewBuilder("")}
	s, errs := w.storeAny(0, reflect.ValueOf(x), s, 0)
	if len(errs) > 0 {
		w.Discard()
		return value.Value{}, errs.Err()
	}
	return value.Value(w.Finish(s)), nil
}
