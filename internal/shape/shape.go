// Package shape holds cty types in a form that is quick to walk: attributes are
// numbered in name order, and facts about the whole type are worked out once.
package shape

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// MaxDepth is the deepest nesting that a codec, schema or conversion accepts.
const MaxDepth = 512

// ErrDepth reports nesting past MaxDepth.
var ErrDepth = fmt.Errorf("%w: nested more than %d levels deep", paths.ErrRange, MaxDepth)

// A Kind is the outermost layer of a type.
type Kind uint8

// The kinds. Invalid stands for cty.NilType.
const (
	Invalid Kind = iota
	Dynamic
	Bool
	Number
	String
	Capsule
	List
	Set
	Map
	Tuple
	Object
)

var kindNames = [...]string{"no type", "dynamic", "bool", "number", "string", "capsule", "list", "set", "map", "tuple", "object"}

func (k Kind) String() string { return kindNames[k] }

// IsPrimitive reports whether k is Bool, Number or String.
func (k Kind) IsPrimitive() bool { return Bool <= k && k <= String }

// IsContainer reports whether values of k have children.
func (k Kind) IsContainer() bool { return k >= List }

// IsSequence reports whether k is List, Set or Tuple.
func (k Kind) IsSequence() bool { return k == List || k == Set || k == Tuple }

// IsMapping reports whether k is Map or Object.
func (k Kind) IsMapping() bool { return k == Map || k == Object }

// A Shape is an immutable type, without optional-attribute markers.
type Shape struct {
	Kind       Kind
	HasDynamic bool     // dynamic somewhere inside
	Opaque     bool     // a capsule or cty.NilType somewhere inside
	Depth      int      // levels of containers
	Elem       *Shape   // of a list, set or map
	Fields     []*Shape // of a tuple, or of an object in the order of Names
	*Attrs              // of an object

	// Plans holds what other packages compile for this shape, so that it is
	// collected with the shape.
	Plans sync.Map

	ty          atomic.Pointer[cty.Type]
	json        atomic.Pointer[[]byte]
	collections [3]atomic.Pointer[Shape] // the list, set and map of this shape
}

var leaves = [...]*Shape{
	Invalid: leaf(Invalid, cty.NilType),
	Dynamic: leaf(Dynamic, cty.DynamicPseudoType),
	Bool:    leaf(Bool, cty.Bool),
	Number:  leaf(Number, cty.Number),
	String:  leaf(String, cty.String),
}

func leaf(kind Kind, ty cty.Type) *Shape {
	s := &Shape{Kind: kind, HasDynamic: kind == Dynamic, Opaque: kind == Invalid || kind == Capsule}
	s.ty.Store(&ty)
	return s
}

// Leaf returns the shape of a primitive kind, or of Dynamic or Invalid.
func Leaf(kind Kind) *Shape { return leaves[kind] }

// Collection returns the shape of a list, set or map of elem.
//
// The usual ones are made once, so that their Plans and their Type are too. Deeper ones
// are not kept: they would hang on a leaf for ever, and input can name ever new ones.
func Collection(kind Kind, elem *Shape) *Shape {
	if elem.Elem != nil && elem.Elem.Elem != nil {
		return newCollection(kind, elem)
	}
	kept := &elem.collections[kind-List]
	if kept.Load() == nil {
		kept.CompareAndSwap(nil, newCollection(kind, elem))
	}
	return kept.Load()
}

func newCollection(kind Kind, elem *Shape) *Shape {
	return &Shape{Kind: kind, Elem: elem, HasDynamic: elem.HasDynamic, Opaque: elem.Opaque, Depth: elem.Depth + 1}
}

// Record returns the shape of an object, or of a tuple if attrs is nil.
func Record(attrs *Attrs, fields []*Shape) *Shape {
	s := &Shape{Kind: Object, Attrs: attrs, Fields: fields, Depth: 1}
	if attrs == nil {
		s.Kind = Tuple
	}
	for _, f := range fields {
		s.HasDynamic = s.HasDynamic || f.HasDynamic
		s.Opaque = s.Opaque || f.Opaque
		s.Depth = max(s.Depth, f.Depth+1)
	}
	return s
}

// ObjectOf returns the shape of an object with the given attributes.
func ObjectOf(byName map[string]*Shape) *Shape {
	names := make([]string, 0, len(byName))
	for name := range byName {
		names = append(names, name)
	}
	slices.Sort(names)
	fields := make([]*Shape, len(names))
	for i, name := range names {
		fields[i] = byName[name]
	}
	return Record(newAttrs(names), fields)
}

// Child returns the shape of a container's child i.
func (s *Shape) Child(i int) *Shape {
	if s.Elem != nil {
		return s.Elem
	}
	return s.Fields[i]
}

// Step returns the step to child i of any container but a map.
func (s *Shape) Step(i int) paths.Step {
	switch s.Kind {
	case Object:
		return paths.Attr(s.Names[i])
	case List, Tuple:
		return paths.Index(i)
	}
	return paths.Step{}
}

// HoldsObjects reports whether s is a list or set of objects, as blocks are.
func (s *Shape) HoldsObjects() bool {
	return (s.Kind == List || s.Kind == Set) && s.Elem.Kind == Object
}

// Type returns s as a cty type.
func (s *Shape) Type() cty.Type {
	if ty := s.ty.Load(); ty != nil {
		return *ty
	}
	ty := s.buildType()
	s.ty.Store(&ty)
	return ty
}

func (s *Shape) buildType() cty.Type {
	switch s.Kind {
	case List:
		return cty.List(s.Elem.Type())
	case Set:
		return cty.Set(s.Elem.Type())
	case Map:
		return cty.Map(s.Elem.Type())
	case Tuple:
		types := make([]cty.Type, len(s.Fields))
		for i, f := range s.Fields {
			types[i] = f.Type()
		}
		return cty.Tuple(types)
	}
	types := make(map[string]cty.Type, len(s.Fields))
	for i, f := range s.Fields {
		types[s.Names[i]] = f.Type()
	}
	ty := cty.Object(types)
	Zclconf.remember(ty.AttributeTypes(), s)
	return ty
}
