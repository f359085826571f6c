package bind

import (
	"reflect"
	"slices"
	"sync"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

var inferred sync.Map // planKey to *shape.Shape

// shapeOfValue chooses the top level of the shape for a Go value that goes where
// any type may. It is Dynamic if there is none.
func (m mode) shapeOfValue(src reflect.Value) *shape.Shape {
	t := src.Type()
	cached, ok := inferred.Load(planKey{t, m})
	if !ok {
		cached, _ = inferred.LoadOrStore(planKey{t, m}, m.shapeOfType(t, nil))
	}
	s := cached.(*shape.Shape)
	switch {
	case s.Kind != shape.Dynamic || isNil(src):
	case m.direction.isSlice(t):
		return shape.Record(nil, slices.Repeat([]*shape.Shape{s}, src.Len()))
	case m.direction.isMap(t):
		entries, _ := sortedEntries(src) // storeMap reports a key that is not a string
		fields := make(map[string]*shape.Shape, len(entries))
		for _, e := range entries {
			fields[tree.Normalize(e.key)] = s
		}
		return shape.ObjectOf(fields)
	}
	return s
}

// shapeOfType is Dynamic wherever only a value can tell.
func (m mode) shapeOfType(t reflect.Type, enclosing []reflect.Type) *shape.Shape {
	dynamic := shape.Leaf(shape.Dynamic)
	if slices.Contains(enclosing, t) {
		return dynamic
	}
	enclosing = append(enclosing, t)
	collection := func(kind shape.Kind) *shape.Shape {
		elem := m.shapeOfType(t.Elem(), enclosing)
		if elem.HasDynamic {
			return dynamic
		}
		return shape.Collection(kind, elem)
	}
	wrapper := wrapperOp(t)
	switch {
	case wrapper == opPointer || wrapper == opOptional:
		return m.shapeOfType(wrapped(t), enclosing)
	case wrapper != opMismatch || m.direction.isLister(t):
		return dynamic
	case numberOps[t] != opMismatch:
		return shape.Leaf(shape.Number)
	case m.direction.isText(t):
		return shape.Leaf(shape.String)
	case tree.KindFor(t.Kind()) != shape.Invalid:
		return shape.Leaf(tree.KindFor(t.Kind()))
	case m.direction.isSlice(t):
		return collection(shape.List)
	case m.direction.isMap(t):
		return collection(shape.Map)
	case t.Kind() != reflect.Struct:
		return dynamic
	}
	fields, _ := m.structFields(t, nil) // the plan for this shape reports the errors
	attributes := make(map[string]*shape.Shape, len(fields))
	for _, f := range fields {
		attributes[f.attribute] = m.shapeOfType(f.goType, enclosing)
	}
	return shape.ObjectOf(attributes)
}
