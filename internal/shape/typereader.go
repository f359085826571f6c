package shape

import (
	"hash/maphash"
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

	// Shares gives equal object types one shape, and so one set of Plans. It is for the
	// SDK, which builds its types anew for each call.
	Shares bool
	shared [509]atomic.Pointer[Shape] // by a hash of their content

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
func (r *TypeReader[T]) Kind(ty T) Kind {
	var none T
	switch {
	case ty.IsObjectType():
		return Object
	case ty == r.String:
		return String
	case ty == r.Bool:
		return Bool
	case ty == r.Number:
		return Number
	case ty.IsListType():
		return List
	case ty.IsSetType():
		return Set
	case ty.IsMapType():
		return Map
	case ty.IsTupleType():
		return Tuple
	case ty == r.Dynamic:
		return Dynamic
	case ty == none:
		return Invalid
	}
	return Capsule
}

// Shape returns the shape of ty.
func (r *TypeReader[T]) Shape(ty T) *Shape {
	switch kind := r.Kind(ty); kind {
	case List, Set, Map:
		return Collection(kind, r.Shape(ty.ElementType()))
	case Tuple:
		fields := make([]*Shape, len(ty.TupleElementTypes()))
		for i, field := range ty.TupleElementTypes() {
			fields[i] = r.Shape(field)
		}
		return Record(nil, fields)
	case Object:
		return r.object(ty.AttributeTypes())
	case Capsule:
		capsule, _ := any(ty).(cty.Type) // the fork's capsules have no counterpart
		return leaf(Capsule, capsule)
	default:
		return Leaf(kind)
	}
}

func (r *TypeReader[T]) object(attrs map[string]T) *Shape {
	known := r.slot(attrs).Load()
	if known != nil && identity(known.attrs) == identity(attrs) {
		return known.shape
	}
	fields := make(map[string]*Shape, len(attrs))
	for name, ty := range attrs {
		fields[name] = r.Shape(ty)
	}
	s := r.ObjectOf(fields)
	r.remember(attrs, s)
	return s
}

var seed = maphash.MakeSeed()

// ObjectOf returns the shape that r gives an object type with these attributes.
func (r *TypeReader[T]) ObjectOf(fields map[string]*Shape) *Shape {
	if !r.Shares {
		return ObjectOf(fields)
	}
	var hash uint64
	for name := range fields {
		hash += maphash.String(seed, name)
	}
	slot := &r.shared[hash%uint64(len(r.shared))]
	s := slot.Load()
	if s == nil || !s.hasFields(fields) {
		s = ObjectOf(fields)
		slot.Store(s)
	}
	return s
}

func (s *Shape) hasFields(fields map[string]*Shape) bool {
	for i, name := range s.Names {
		if fields[name] != s.Fields[i] {
			return false
		}
	}
	return len(fields) == len(s.Names)
}

func (r *TypeReader[T]) remember(attrs map[string]T, s *Shape) {
	r.slot(attrs).Store(&remembered[T]{attrs, s})
}

func (r *TypeReader[T]) slot(attrs map[string]T) *atomic.Pointer[remembered[T]] {
	return &r.recent[identity(attrs)%uintptr(len(r.recent))]
}

func identity[T any](m map[string]T) uintptr { return reflect.ValueOf(m).Pointer() }
