package convert

import (
	"reflect"
	"slices"
	"sync"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tags"
	"github.com/tfvalue/tfvalue/internal/tree"
)

var inferred sync.Map // reflect.Type to *shape.Shape

// shapeOfValue chooses the top level of the shape for a Go value that goes where
// any type may. It is Dynamic if there is none.
func shapeOfValue(src reflect.Value) *shape.Shape {
	t := src.Type()
	cached, ok := inferred.Load(t)
	if !ok {
		cached, _ = inferred.LoadOrStore(t, shapeOfType(t, nil))
	}
	switch s := cached.(*shape.Shape); {
	case s.Kind != shape.Dynamic:
		return s
	case t.Kind() == reflect.Slice && !src.IsNil():
		return shape.Record(nil, slices.Repeat([]*shape.Shape{s}, src.Len()))
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && !src.IsNil():
		fields := make(map[string]*shape.Shape, src.Len())
		for key := range src.Seq() {
			fields[tree.Normalize(key.String())] = s
		}
		return shape.ObjectOf(fields)
	default:
		return s
	}
}

// shapeOfType is Dynamic wherever only a value can tell.
func shapeOfType(t reflect.Type, enclosing []reflect.Type) *shape.Shape {
	dynamic := shape.Leaf(shape.Dynamic)
	if slices.Contains(enclosing, t) {
		return dynamic
	}
	enclosing = append(enclosing, t)
	collection := func(kind shape.Kind) *shape.Shape {
		if elem := shapeOfType(t.Elem(), enclosing); !elem.HasDynamic {
			return shape.Collection(kind, elem)
		}
		return dynamic
	}
	switch op := wrapperOp(t); {
	case op == opPointer || op == opOptional:
		return shapeOfType(wrapped(t), enclosing)
	case op != opMismatch:
		return dynamic
	case numberOps[t] != opMismatch:
		return shape.Leaf(shape.Number)
	case fromGo.isText(t):
		return shape.Leaf(shape.String)
	case tree.KindFor(t.Kind()) != shape.Invalid:
		return shape.Leaf(tree.KindFor(t.Kind()))
	case t.Kind() == reflect.Slice:
		return collection(shape.List)
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		return collection(shape.Map)
	case t.Kind() != reflect.Struct:
		return dynamic
	}
	tagged, _ := tags.Fields(t) // the plan for this shape reports them
	fields := make(map[string]*shape.Shape, len(tagged))
	for _, f := range tagged {
		fields[tree.Normalize(f.Name)] = shapeOfType(f.Type, enclosing)
	}
	return shape.ObjectOf(fields)
}
