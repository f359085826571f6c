package input

// These are the reads of the front door. They check the Go type against the schema and
// not against the value, so that a mistake shows on the first run and never only for
// some user's configuration.

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Load returns the value at path as a T, and its state.
func Load[T any](v View, level Level, path string) (T, tree.State) {
	a, pos := v.check(path, reflect.TypeFor[T]())
	found, err := v.At(level, a, path, pos)
	if err != nil {
		v.Stop(path, err)
	}
	found = found.Flat()
	// Two variables, since that of a collection escapes to the heap.
	if found.Kind().IsPrimitive() {
		var scalar T
		state := loadScalar(found, reflect.ValueOf(&scalar).Elem())
		return scalar, state
	}
	var collection T
	state := loadCollection(found, reflect.ValueOf(&collection).Elem())
	return collection, state
}

// Check stops the callback unless t can hold whatever may be at path.
func (v View) Check(path string, t reflect.Type) { v.check(path, t) }

func (v View) check(path string, t reflect.Type) (a *request.Attribute, pos int) {
	a, pos, err := v.Find(path)
	if err == nil {
		err = checkType(a, path, pos, t)
	}
	if err != nil {
		v.Stop(path, err)
	}
	return a, pos
}

func checkType(a *request.Attribute, path string, pos int, t reflect.Type) error {
	s, f := a.Shape, a.Field
	if pos < len(path) {
		var err error
		if s, f, err = declaredAt(a, path, pos); err != nil {
			return err
		}
	}
	kind := t.Kind()
	isSlice := kind == reflect.Slice && (s.Kind == shape.List || s.Kind == shape.Set)
	isMap := kind == reflect.Map && t.Key().Kind() == reflect.String && s.Kind == shape.Map
	if isSlice || isMap {
		s, f, kind = s.Elem, f.Child(0), t.Elem().Kind()
	}
	if !holdsAll(kind, s, f) {
		return wrongType(t, s, f)
	}
	return nil
}

// count stands for the length of a collection.
var count = func() *sdkdata.Field {
	f := sdkdata.NewUndeclared("#", shape.Leaf(shape.Number))
	f.Mark(sdkdata.Integer)
	return f
}()

// declaredAt returns the type at a path, and its Field unless it is Native.
func declaredAt(a *request.Attribute, path string, pos int) (*shape.Shape, *sdkdata.Field, error) {
	if f := a.Field.Below(path, pos); f != nil {
		return f.Shape, f, nil // reading it checks the indexes
	}
	declared, err := tree.NullOf(a.Shape).Below(path, pos)
	if last := path[len(path)-1]; declared.Kind() == shape.Number && (last == '#' || last == '%') {
		return count.Shape, count, err
	}
	return declared.Shape(), nil, err
}

// holdsAll reports whether a Go kind can hold every value of s.
func holdsAll(kind reflect.Kind, s *shape.Shape, f *sdkdata.Field) bool {
	switch kind {
	case reflect.String:
		return s.Kind == shape.String
	case reflect.Bool:
		return s.Kind == shape.Bool
	case reflect.Int, reflect.Int64:
		return s.Kind == shape.Number && f.Is(sdkdata.Integer|sdkdata.Undeclared)
	case reflect.Float64:
		return s.Kind == shape.Number && !f.Is(sdkdata.Integer)
	}
	return false
}

func wrongType(t reflect.Type, s *shape.Shape, f *sdkdata.Field) error {
	var remedy string
	switch {
	case s.Kind == shape.Number && f.Is(sdkdata.Integer):
		remedy = "a whole number of " + strconv.Itoa(strconv.IntSize) + " bits is read as int or int64"
	case s.Kind == shape.Number:
		remedy = "a number that may have a fraction is read as float64"
	case s.Kind.IsPrimitive():
		remedy = fmt.Sprintf("a %s is read as %[1]s", s.Kind)
	case s.Elem != nil && s.Elem.Kind.IsPrimitive():
		remedy = fmt.Sprintf("a %s of %s is read as a slice or map of that", s.Kind, s.Elem.Kind)
	default:
		remedy = "blocks, nested collections and dynamic values are read with sdkv2.Input"
	}
	return fmt.Errorf("%w: Go's %s does not fit; %s", paths.ErrType, t, remedy)
}

func loadScalar(v tree.Value, target reflect.Value) tree.State {
	if state := v.State(); state != tree.Known {
		return state
	}
	switch target.Kind() {
	case reflect.String:
		target.SetString(v.Text())
	case reflect.Bool:
		target.SetBool(v.Bool())
	case reflect.Float64:
		target.SetFloat(v.Number().Nearest())
	default:
		i, ok := v.Int64()
		if !ok { // only a state that was edited by hand has a fraction here
			i = int64(v.Number().Nearest())
		}
		target.SetInt(i)
	}
	return tree.Known
}

func loadCollection(v tree.Value, target reflect.Value) tree.State {
	switch {
	case v.State() != tree.Known:
		return v.State()
	case target.Kind() == reflect.Map:
		return loadMap(v, target)
	}
	return loadSlice(v, target)
}

func loadSlice(v tree.Value, target reflect.Value) tree.State {
	state := tree.Known
	target.Set(reflect.MakeSlice(target.Type(), v.Len(), v.Len()))
	for i := range v.Len() {
		if loadScalar(v.Child(i), target.Index(i)) == tree.Unknown {
			state = tree.Unknown
		}
	}
	return state
}

func loadMap(v tree.Value, target reflect.Value) tree.State {
	state, t := tree.Known, target.Type()
	target.Set(reflect.MakeMapWithSize(t, v.Len()))
	key, elem := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
	for i := range v.Len() {
		elem.SetZero()
		if loadScalar(v.Child(i), elem) == tree.Unknown {
			state = tree.Unknown
		}
		key.SetString(v.Key(i))
		target.SetMapIndex(key, elem)
	}
	return state
}

// A mistake is the cause of a front-door function's panic. It tells that panic from one
// that a provider raises with an error of ours.
type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// Stop ends the callback over a mistake in the caller's program, found at path.
func (v View) Stop(path string, err error) { panic(v.Locate(path, mistake{err})) }

// Stopped returns the error of a panic that Stop raised, and nil for no panic. Any other
// panic goes on.
func Stopped(recovered any) error {
	if err, ok := recovered.(paths.Error); ok && errors.As(err, new(mistake)) {
		return err
	}
	if recovered != nil {
		panic(recovered)
	}
	return nil
}
