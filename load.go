package tfvalue

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

var blockType = reflect.TypeFor[Block]()

// load returns the value at a place as a T, and its state.
func load[T any](at *place, level input.Level) (T, tree.State) {
	at.checkType(reflect.TypeFor[T]())
	return as[T](at, at.mustRead(level))
}

// as returns v, a flat value of a place that T has been checked against.
func as[T any](at *place, v tree.Value) (T, tree.State) {
	// Two variables, since that of anything but a scalar escapes to the heap.
	if isScalar(reflect.TypeFor[T]()) {
		var scalar T
		state := storeScalar(v, reflect.ValueOf(&scalar).Elem())
		return scalar, state
	}
	var other T
	state := at.store(v, reflect.ValueOf(&other).Elem())
	return other, state
}

func optional[T any](v T, state tree.State) value.Optional[T] {
	switch state {
	case tree.Null:
		return value.Null[T]()
	case tree.Unknown:
		return value.Unknown[T]()
	}
	return value.Of(v)
}

func decode[T any](at *place, options []convert.Option) (out T, err error) {
	v, err := at.read(input.Current)
	if err == nil {
		out, err = convert.To[T](value.Value(v), options...)
	}
	if err == nil {
		return out, nil
	}
	// What fails even for a null is no doing of the user's, such as a bool for a string.
	if _, misfit := convert.To[T](value.Value(tree.NullOf(at.declaredShape())), options...); misfit != nil {
		panic(input.Mistake(at.locateEach(misfit)...))
	}
	return out, at.locateEach(err).Err()
}

func (at *place) declaredShape() *shape.Shape {
	switch {
	case at.field != nil:
		return at.field.Shape
	case at.view.Request != nil:
		return at.view.Request.Shape()
	}
	return dynamic.Shape
}

func (at *place) locateEach(err error) (errs paths.Errors) {
	for _, problem := range paths.Leaves(err) {
		errs = append(errs, at.locate(problem))
	}
	return errs
}

func isScalar(t reflect.Type) bool { return tree.KindFor(t.Kind()) != shape.Invalid }

// checkType ends the callback unless t can hold whatever a user can configure at the place.
func (at *place) checkType(t reflect.Type) {
	if at.entry != nil && !holdsAll(t, length) {
		at.field = at.entry
		at.quoteKey(len(at.path) - len(".%"))
	}
	if at.field != nil && !fits(t, at.field) {
		at.stop(wrongType(t, at.field))
	}
}

func fits(t reflect.Type, f *sdkdata.Field) bool {
	switch kind := f.Shape.Kind; t.Kind() {
	case reflect.Struct:
		return t == blockType && (kind == shape.Object || f.HoldsBlocks() && f.Is(sdkdata.AtMostOne))
	case reflect.Slice:
		if t.Elem() == blockType {
			return kind == shape.Object || f.HoldsBlocks()
		}
		return (kind == shape.List || kind == shape.Set) && holdsAll(t.Elem(), f.Elem)
	case reflect.Map:
		return kind == shape.Map && t.Key().Kind() == reflect.String && holdsAll(t.Elem(), f.Elem)
	}
	return holdsAll(t, f)
}

// holdsAll reports whether t is a scalar that can hold every value of f.
func holdsAll(t reflect.Type, f *sdkdata.Field) bool {
	switch t.Kind() {
	case reflect.String:
		return f.Shape.Kind == shape.String
	case reflect.Bool:
		return f.Shape.Kind == shape.Bool
	case reflect.Int, reflect.Int64:
		return f.Is(sdkdata.Integer)
	case reflect.Float64:
		return f.Shape.Kind == shape.Number && !f.Is(sdkdata.Integer)
	}
	return false
}

func wrongType(t reflect.Type, f *sdkdata.Field) error {
	return fmt.Errorf("%w: Go's %s does not fit; %s", paths.ErrType, t, howToRead(f))
}

func howToRead(f *sdkdata.Field) string {
	switch kind := f.Shape.Kind; {
	case f.Is(sdkdata.Integer):
		return "a whole number of " + strconv.Itoa(strconv.IntSize) + " bits is read as int or int64, or with Decode"
	case kind == shape.Number:
		return "a number that may have a fraction is read as float64, or with Decode"
	case kind.IsPrimitive():
		return fmt.Sprintf("a %s is read as %[1]s", kind)
	case fits(blockType, f):
		return "a block is read as Block or []Block, or with Decode"
	case f.HoldsBlocks():
		return "blocks of which there may be several are read as []Block, or with Decode"
	case f.Elem != nil && f.Elem.Shape.Kind.IsPrimitive():
		return fmt.Sprintf("a %s of %s is read as a slice or map of that, and %s", kind, f.Elem.Shape.Kind, howToRead(f.Elem))
	}
	return "nested collections and dynamic values are read with Decode"
}

// storeScalar leaves target as it is for a null and an unknown.
func storeScalar(v tree.Value, target reflect.Value) tree.State {
	var s tree.Scalar
	_ = v.ReadScalar("", &s) // v is available
	if s.Store(target) == nil {
		return s.State
	}
	// A TypeFloat rounds what a user configures. A TypeInt has a fraction only in a state
	// that was edited by hand.
	if nearest := s.Nearest(); target.CanFloat() {
		target.SetFloat(nearest)
	} else {
		target.SetInt(int64(nearest))
	}
	return s.State
}

// store sets target, which is no scalar. Like d.Get, it never gives a nil slice or map: a
// provider adds its default tags to the map, and sends [] for no zones.
func (at *place) store(v tree.Value, target reflect.Value) tree.State {
	switch t := target.Type(); {
	case t.Kind() == reflect.Map:
		return storeMap(v, target)
	case t.Kind() == reflect.Slice && (at.field == nil || t.Elem() != blockType):
		return storeSlice(at.field, v, target)
	case at.field == nil:
		return tree.Null
	case t == blockType:
		block, state := newOrigin(at, v).single()
		*target.Addr().Interface().(*Block) = block
		return state
	}
	blocks, state := newOrigin(at, v).blocks()
	target.Set(reflect.ValueOf(blocks))
	return state
}

func storeSlice(f *sdkdata.Field, v tree.Value, target reflect.Value) tree.State {
	child := v.Child
	if v.Len() > 1 && f.Is(sdkdata.Set) && !f.Is(sdkdata.Native) {
		ordered := sdkdata.InSDKOrder(f, v)
		child = func(i int) tree.Value { return ordered[i] }
	}
	state := v.State()
	target.Set(reflect.MakeSlice(target.Type(), v.Len(), v.Len()))
	for i := range v.Len() {
		if storeScalar(child(i), target.Index(i)) == tree.Unknown {
			state = tree.Unknown
		}
	}
	return state
}

func storeMap(v tree.Value, target reflect.Value) tree.State {
	state, t := v.State(), target.Type()
	target.Set(reflect.MakeMapWithSize(t, v.Len()))
	key, elem := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
	for i := range v.Len() {
		elem.SetZero()
		if storeScalar(v.Child(i), elem) == tree.Unknown {
			state = tree.Unknown
		}
		key.SetString(v.Key(i))
		target.SetMapIndex(key, elem)
	}
	return state
}
