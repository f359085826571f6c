package convert

import (
	"encoding"
	"encoding/json"
	"math/big"
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tags"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// A plan says how one Go type matches one shape.
type plan struct {
	op        op
	goType    reflect.Type
	shape     *shape.Shape
	elem      *plan   // what a pointer, Optional or collection holds
	fields    []field // of a struct; or by position, for a tuple or object
	single    bool    // it is, or points to, the struct of a MaxItems: 1 block
	primitive bool    // it is, or points to, what a tree.Scalar fills
	mistakes  paths.Errors
}

type field struct {
	index []int  // in the struct
	attr  int    // in the shape
	path  string // of the attribute
	*plan
}

type op uint8

const (
	opMismatch op = iota
	opScalar
	opStruct
	opSlice
	opMap
	opSingle
	opText
	opBigInt
	opBigFloat
	opJSONNumber
	opDynamic // the shape has no type, so a value is null or unknown, or x decides
	opPointer
	opOptional
	opInterface
	opValue
	opCty
)

type direction uint8

const (
	toGo direction = iota
	fromGo
)

var textInterfaces = [...]reflect.Type{
	toGo:   reflect.TypeFor[encoding.TextUnmarshaler](),
	fromGo: reflect.TypeFor[encoding.TextMarshaler](),
}

var numberOps = map[reflect.Type]op{
	reflect.TypeFor[big.Int]():     opBigInt,
	reflect.TypeFor[big.Float]():   opBigFloat,
	reflect.TypeFor[json.Number](): opJSONNumber,
}

type planKey struct {
	goType reflect.Type
	direction
}

func planFor(t reflect.Type, s *shape.Shape, dir direction) *plan {
	return dir.plan(t, s, 0)
}

func (dir direction) plan(t reflect.Type, s *shape.Shape, depth int) *plan {
	key := planKey{t, dir}
	if p, ok := s.Plans.Load(key); ok {
		return p.(*plan)
	}
	p := &plan{goType: t, shape: s}
	// A pointer or Optional at each level doubles the depth of the shape.
	if s.Depth > shape.MaxDepth || depth > 4*shape.MaxDepth {
		p.mistakes = paths.Fail(shape.ErrDepth)
		return p
	}
	dir.compile(p, depth+1)
	s.Plans.Store(key, p)
	return p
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

func wrapped(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t.Field(0).Type
}

func (dir direction) isText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(textInterfaces[dir])
}

func (dir direction) compile(p *plan, depth int) {
	t, s := p.goType, p.shape
	switch p.op = wrapperOp(t); {
	case p.op == opPointer || p.op == opOptional:
		p.elem = dir.plan(wrapped(t), s, depth)
		p.single, p.primitive, p.mistakes = p.elem.single, p.elem.primitive, p.elem.mistakes
	case p.op == opInterface && dir == toGo:
		p.op, p.mistakes = opMismatch, paths.Failf("%w: cannot read into %s; use value.Value", paths.ErrType, t)
	case p.op != opMismatch:
	case s.Kind == shape.Dynamic:
		p.op = opDynamic
	case s.Kind == shape.Number && numberOps[t] != opMismatch:
		p.op, p.primitive = numberOps[t], true
	case s.Kind == shape.String && dir.isText(t):
		p.op, p.primitive = opText, true
	case s.Kind.IsPrimitive() && s.Kind == tree.KindFor(t.Kind()):
		p.op, p.primitive = opScalar, true
	case t.Kind() == reflect.Struct && s.Kind == shape.Object:
		p.op = opStruct
		dir.compileStruct(p, depth)
	case t.Kind() == reflect.Struct && s.HoldsObjects():
		p.op, p.single = opSingle, true
		dir.compileElements(p, t, depth)
	case t.Kind() == reflect.Slice && s.Kind.IsSequence():
		p.op = opSlice
		dir.compileElements(p, t.Elem(), depth)
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && s.Kind.IsMapping():
		p.op = opMap
		dir.compileElements(p, t.Elem(), depth)
	case t.Kind() == reflect.Struct && s.Kind == shape.Tuple && len(s.Fields) <= 1:
		// A block with a dynamic attribute comes as a tuple.
		p.op, p.single = opSingle, true
		dir.compileElements(p, t, depth)
	default:
		p.mistakes = paths.Failf("%w: a %s does not match Go's %s", paths.ErrType, s.Kind, t)
	}
}

func (dir direction) compileElements(p *plan, elem reflect.Type, depth int) {
	s := p.shape
	if s.Elem != nil {
		p.elem = dir.plan(elem, s.Elem, depth)
		p.mistakes.Add(s.Step(0), p.elem.mistakes)
	}
	for i, child := range s.Fields {
		p.addField(field{attr: i, plan: dir.plan(elem, child, depth)})
	}
}

func (dir direction) compileStruct(p *plan, depth int) {
	tagged, errs := tags.Fields(p.goType)
	p.mistakes = errs
	if len(tagged)+len(errs) == 0 && p.goType.NumField() > 0 {
		p.mistakes = paths.Failf("%w: %s has no field with a cty tag", paths.ErrType, p.goType)
	}
	for _, f := range tagged {
		if attr, ok := p.shape.Find(tree.Normalize(f.Name)); ok {
			p.addField(field{f.Index, attr, paths.Format(p.shape.Step(attr)), dir.plan(f.Type, p.shape.Fields[attr], depth)})
		} else {
			p.mistakes = append(p.mistakes, p.shape.NoAttribute(f.Name))
		}
	}
}

func (p *plan) addField(f field) {
	p.fields = append(p.fields, f)
	p.mistakes.Add(p.shape.Step(f.attr), f.mistakes)
}

// child returns the plan for element i of a slice or map.
func (p *plan) child(i int) *plan {
	if p.elem != nil {
		return p.elem
	}
	return p.fields[i].plan
}

// withMistakes puts what is wrong with the types before what a run found.
func (p *plan) withMistakes(errs paths.Errors) paths.Errors {
	if len(p.mistakes) == 0 {
		return errs
	}
	return slices.Concat(p.mistakes, errs)
}
