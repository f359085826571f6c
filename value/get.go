package value

import (
	"fmt"
	"reflect"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Scalar is the Go types that a bool, string or number can be read as.
type Scalar interface {
	~bool | ~string |
		~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64
}

// Get reads the bool, string or number at path. It converts nothing: a string
// read as a number is [ErrType], and a number that T cannot hold is [ErrRange].
func Get[T Scalar](v Value, path string) (Optional[T], error) {
	o, err := get[T](tree.Value(v), path)
	if err != nil {
		return Null[T](), tree.Value(v).Locate(path, err)
	}
	return o, nil
}

func get[T Scalar](v tree.Value, path string) (Optional[T], error) {
	var s tree.Scalar
	if err := v.ReadScalar(path, &s); err != nil {
		return Null[T](), err
	}
	var out T
	if err := s.Store(reflect.ValueOf(&out).Elem()); err != nil {
		return Null[T](), err
	}
	return Optional[T]{out, s.State}, nil
}

// Slice reads the list, set or tuple at path. An unknown element makes the whole
// result unknown, and a null element is an error.
func Slice[T Scalar](r *Reader, path string) Optional[[]T] {
	c := collection[T](r, path, openSequence)
	out := make([]T, c.Len())
	return ifKnown(out, fill(r, path, c, func(i int, v T) { out[i] = v }))
}

// Map reads the map or object at path. An unknown element makes the whole result
// unknown, and a null element is an error.
func Map[T Scalar](r *Reader, path string) Optional[map[string]T] {
	c := collection[T](r, path, openMapping)
	out := make(map[string]T, c.Len())
	return ifKnown(out, fill(r, path, c, func(i int, v T) { out[c.Key(i)] = v }))
}

func ifKnown[T any](v T, state tree.State) Optional[T] {
	if state == tree.Known {
		return Of(v)
	}
	return Optional[T]{state: state}
}

// collection opens the value at path, and checks its element type against T so
// that a mistake shows even when there are no elements.
func collection[T Scalar](r *Reader, path string, open func(tree.Value) (tree.Value, error)) tree.Value {
	c, err := r.open(path, open)
	if err == nil || err == ErrUnknown {
		elem, want := c.Shape().Elem, tree.KindFor(reflect.TypeFor[T]().Kind())
		if elem == nil || elem.Kind == want || elem.Kind == shape.Dynamic {
			return c
		}
		err = fmt.Errorf("%w: want elements of type %s, have %s", ErrType, want, elem.Kind)
	}
	r.Fail(path, err)
	return tree.NullOf(shape.Leaf(shape.Dynamic))
}

var errNullElement = fmt.Errorf("%w: the element is null", ErrType)

// fill passes the elements of c to put, and returns the state of the whole.
func fill[T Scalar](r *Reader, path string, c tree.Value, put func(int, T)) tree.State {
	state, failed := c.State(), false
	for i := range c.Len() {
		o, err := get[T](c.Child(i), "")
		if err == nil && o.IsNull() {
			err = errNullElement
		}
		switch {
		case err != nil:
			r.Fail(path, paths.At(err, c.Step(i)))
			failed = true
		case o.IsUnknown():
			state = tree.Unknown
		default:
			put(i, o.value)
		}
	}
	if failed {
		return tree.Null
	}
	return state
}
