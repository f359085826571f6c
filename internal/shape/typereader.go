package shape

import (
	"reflect"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"
)

// A CtyType is the Type of either cty.
type CtyType[T any] interface {
	comparable
	IsListType() bool
	IsSetType() bool
	IsMapType() bool
	IsTupleType() bool
	IsObjectType() bool
	ElementType() T
	TupleElementTypes() []T
	AttributeTypes() map[string]T
}

// A TypeReader reads the types of one cty.
type TypeReader[T CtyType[T]] struct {
	Bool, Number, String, Dynamic T

	// Object types cannot be map keys, but their attribute maps have an
	// identity. A fixed table keeps callers who build new types all the time
	// from growing the cache.
	recent [509]atomic.Pointer[remembered[T]]
}

type remembered[T any] struct {
	attrs map[string]T // held, so that its address is not reused
	shape *Shape
}

// Zclconf reads the types of github.com/zclconf/go-cty.
var Zclconf = &TypeReader[cty.Type]{Bool: cty.Bool, Number: cty.Number, String: cty.String, Dynamic: cty.DynamicPseudoType}

// Of returns the shape of ty.
func Of(ty cty.Type) *Shape { return Zclconf.Shape(ty) }

// Kind returns the kind of ty.
func (sys *TypeReader[T]) Kind(ty T) Kind {
	var none T
	switch {
	case ty.IsObjectType():
		return Object
	case ty == sys.String:
		return String
	case ty == sys.Bool:
		return Bool
	case ty == sys.Number:
		return Number
	case ty.IsListType():
		return List
	case ty.IsSetType():
		return Set
	case ty.IsMapType():
		return Map
	case ty.IsTupleType():
		return Tuple
	case ty == sys.Dynamic:
		return Dynamic
	case ty == none:
		return Invalid
	}
	return Capsule
}

// Shape returns the shape of ty.
func (sys *TypeReader[T]) Shape(ty T) *Shape {
	switch kind := sys.Kind(ty); kind {
	case List, Set, Map:
		return Collection(kind, sys.Shape(ty.ElementType()))
	case Tuple:
		fields := make([]*Shape, len(ty.TupleElementTypes()))
		for i, field := range ty.TupleElementTypes() {
			fields[i] = sys.Shape(field)
		}
		return Record(nil, fields)
	case Object:
		return sys.object(ty.AttributeTypes())
	case Capsule:
		capsule, _ := any(ty).(cty.Type) // the fork's capsules have no counterpart
		return leaf(Capsule, capsule)
	default:
		return Leaf(kind)
	}
}

func (sys *TypeReader[T]) object(attrs map[string]T) *Shape {
	if r := sys.slot(attrs).Load(); r != nil && identity(r.attrs) == identity(attrs) {
		return r.shape
	}
	fields := make(map[string]*Shape, len(attrs))
	for name, ty := range attrs {
		fields[name] = sys.Shape(ty)
	}
	s := ObjectOf(fields)
	sys.remember(attrs, s)
	return s
}

func (sys *TypeReader[T]) remember(attrs map[string]T, s *Shape) {
	sys.slot(attrs).Store(&remembered[T]{attrs, s})
}

func (sys *TypeReader[T]) slot(attrs map[string]T) *atomic.Pointer[remembered[T]] {
	return &sys.recent[identity(attrs)%uintptr(len(sys.recent))]
}

func identity[T any](m map[string]T) uintptr { return reflect.ValueOf(m).Pointer() }
