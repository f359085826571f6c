package bind

import (
	"encoding"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"math/big"
	"reflect"
	"slices"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

var (
	rawJSON  = reflect.TypeFor[jsontext.Value]() // json.RawMessage is another name for it
	timeType = reflect.TypeFor[time.Time]()
)

var numberOps = map[reflect.Type]op{
	reflect.TypeFor[big.Int]():     opBigInt,
	reflect.TypeFor[big.Float]():   opBigFloat,
	reflect.TypeFor[json.Number](): opJSONNumber,
}

// A lister is the SDK's *schema.Set, which this package must not import.
type lister interface{ List() []any }

// chooseOp says how t fits s, if no Via does. An opBridge comes with its bridge.
func (m mode) chooseOp(t reflect.Type, s *shape.Shape) (op, *bridge) {
	wrapper, kind := wrapperOp(t), tree.KindFor(t.Kind())
	switch {
	case m.isLister(t) && (s.Kind.IsSequence() || s.Kind == shape.Dynamic):
		return opLister, nil
	case wrapper != opMismatch:
		return wrapper, nil
	case s.Kind == shape.Number && numberOps[t] != opMismatch:
		return numberOps[t], nil
	case s.Kind == shape.String && t == rawJSON:
		return opBridge, rawBridge
	case m.goesThroughJSON(t, s):
		return opBridge, jsonBridge(reflect.TypeFor[any]())
	case s.Kind == shape.Dynamic:
		return opDynamic, nil
	case s.Kind == shape.String && m.isText(t):
		return opBridge, textBridge
	case s.Kind.IsPrimitive() && s.Kind == kind:
		return opScalar, nil
	case m.coerces && s.Kind.IsPrimitive() && kind.IsPrimitive() && (s.Kind == shape.String || kind == shape.String):
		return opBridge, coercion
	case t.Kind() == reflect.Struct && s.Kind == shape.Object:
		return opStruct, nil
	case t.Kind() == reflect.Struct && holdsOneBlock(s):
		return opSingle, nil
	case m.isSlice(t) && s.Kind.IsSequence():
		return opSlice, nil
	case m.isMap(t) && s.Kind.IsMapping():
		return opMap, nil
	}
	return opMismatch, nil
}

// wrapperOp classifies the types that match every shape, or none.
func wrapperOp(t reflect.Type) op {
	switch {
	case t == reflect.TypeFor[value.Value]():
		return opValue
	case t == reflect.TypeFor[cty.Value]():
		return opCty
	case t.Kind() == reflect.Interface:
		return opInterface
	case t.Kind() == reflect.Pointer:
		return opPointer
	case isOptional(t):
		return opOptional
	}
	return opMismatch
}

// wrapped returns what a pointer or an Optional holds.
func wrapped(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t.Field(0).Type
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

func (m mode) isText(t reflect.Type) bool {
	if m.toGo {
		return implements[encoding.TextUnmarshaler](t)
	}
	return implements[encoding.TextMarshaler](t) || implements[encoding.TextAppender](t)
}

// speaksJSON is false for times and numbers, whose JSON says no more than their text.
func (m mode) speaksJSON(t reflect.Type) bool {
	switch {
	case t == timeType || numberOps[t] != opMismatch:
		return false
	case m.toGo:
		return implements[json.Unmarshaler](t) || implements[jsonv2.UnmarshalerFrom](t)
	}
	return implements[json.Marshaler](t) || implements[jsonv2.MarshalerTo](t)
}

// goesThroughJSON reports whether t fits s by its JSON. Where it also fits as it is, its JSON
// may be for other ends: Google's structs have a MarshalJSON to honour ForceSendFields.
func (m mode) goesThroughJSON(t reflect.Type, s *shape.Shape) bool {
	switch {
	case !m.speaksJSON(t):
		return false
	case t == rawJSON:
		return true
	case s.Kind == shape.String && m.isText(t), s.Kind.IsPrimitive() && s.Kind == tree.KindFor(t.Kind()):
		return jsonMayBe(t, s.Kind)
	case t.Kind() == reflect.Struct && s.Kind == shape.Object:
		return !m.hasFieldsFor(t, s)
	case t.Kind() == reflect.Struct && holdsOneBlock(s) && (s.Elem != nil || len(s.Fields) == 1) && s.Child(0).Kind == shape.Object:
		return !m.hasFieldsFor(t, s.Child(0))
	}
	isCollection := m.isSlice(t) && s.Kind.IsSequence() || m.isMap(t) && s.Kind.IsMapping()
	return !isCollection
}

// jsonMayBe reports whether the JSON of t can be of a kind, going by its zero. An int that
// is "low" or "high" in JSON is just an int to an attribute that is a number.
func jsonMayBe(t reflect.Type, kind shape.Kind) bool {
	if !(mode{}).speaksJSON(t) {
		return kind == shape.String
	}
	var data any
	err := call(t, func() error { return copyByJSON(reflect.New(t).Elem(), reflect.ValueOf(&data).Elem()) })
	if _, isNumber := data.(json.Number); isNumber {
		return kind == shape.Number
	}
	return err != nil || data == nil || tree.KindFor(reflect.TypeOf(data).Kind()) == kind
}

// hasFieldsFor tells a client's struct from a wrapper around one.
func (m mode) hasFieldsFor(t reflect.Type, object *shape.Shape) bool {
	if hasTag(t, jsonTag, nil) || hasTag(t, ctyTag, nil) {
		return true
	}
	found := m.match(t, object)
	return found.errs == nil && len(found.fields) > 0
}

// heldBy returns the T of a wrapper such as Nullable[T], if T has parts, and otherwise nil.
func heldBy(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Map {
		return pointee(t.Elem())
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	var held []reflect.Type
	for _, f := range reflect.VisibleFields(t) {
		if inner := pointee(f.Type); !f.Anonymous && tree.KindFor(inner.Kind()) == shape.Invalid {
			held = append(held, inner)
		}
	}
	if len(held) != 1 {
		return nil
	}
	return held[0]
}

// holdsTime reports whether t is a time.Time, or a type that was made of one.
func holdsTime(t reflect.Type, enclosing []reflect.Type) bool {
	if slices.Contains(enclosing, t) {
		return false
	}
	enclosing = append(enclosing, t)
	switch t.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		return holdsTime(t.Elem(), enclosing)
	case reflect.Struct:
		holds := func(f reflect.StructField) bool { return holdsTime(f.Type, enclosing) }
		return t.ConvertibleTo(timeType) || slices.ContainsFunc(slices.Collect(t.Fields()), holds)
	}
	return false
}

func (m mode) isLister(t reflect.Type) bool {
	if !m.forSet || m.toGo || t.Kind() == reflect.Interface {
		return false
	}
	return t.Implements(reflect.TypeFor[lister]()) || implements[lister](t)
}

func (m mode) isSlice(t reflect.Type) bool {
	return t.Kind() == reflect.Slice || m.forSet && !m.toGo && t.Kind() == reflect.Array
}

func (m mode) isMap(t reflect.Type) bool {
	if t.Kind() != reflect.Map {
		return false
	}
	// For d.Set, each key says for itself whether it is a string.
	key := t.Key().Kind()
	return key == reflect.String || m.forSet && !m.toGo && key != reflect.Bool
}

// holdsOneBlock reports whether a lone struct can stand for s. Blocks that have a
// dynamic attribute come as a tuple.
func holdsOneBlock(s *shape.Shape) bool {
	return s.HoldsObjects() || s.Kind == shape.Tuple && len(s.Fields) <= 1
}
