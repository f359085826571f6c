package bind

import (
	"encoding"
	"encoding/json"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// A plan says how one Go type matches one shape.
type plan struct {
	op         op
	goType     reflect.Type
	shape      *shape.Shape
	mode       mode
	elem       *plan    // what a pointer, Optional or collection holds
	fields     []field  // of a struct; or by position, for a tuple or object
	attributes []string // that the fields of a struct stand for
	single     bool     // it is, or points to, the struct of a MaxItems: 1 block
	primitive  bool     // it is, or points to, what a tree.Scalar fills

	// mistakes are wrong for every value of the Go type, so they are reported even
	// for a null or an empty one. They include those of the plans below, unless
	// checksLate is set: then each element that is there reports its own.
	mistakes   paths.Errors
	checksLate bool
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
	opSlice // or an array
	opMap
	opSingle // a struct for a list, set or tuple of at most one block
	opLister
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
	forSet // from Go, with Options.ForSet
)

// A mode is all that a plan depends on, besides its two types.
type mode struct {
	direction direction
	names     *Names
}

type planKey struct {
	goType reflect.Type
	mode   mode
}

// maxNesting bounds the walk of a Go type or value that contains itself. It leaves
// room for pointers, Optionals and interfaces at each level of the deepest shape.
const maxNesting = 4 * shape.MaxDepth

var numberOps = map[reflect.Type]op{
	reflect.TypeFor[big.Int]():     opBigInt,
	reflect.TypeFor[big.Float]():   opBigFloat,
	reflect.TypeFor[json.Number](): opJSONNumber,
}

// A lister is the SDK's *schema.Set, which this package must not import.
type lister interface{ List() []any }

// recentPlans has plans by the addresses of their two types. Each element of a []any needs
// a plan of its own, and finding that of a primitive in a map costs more than running it.
var recentPlans [251]atomic.Pointer[plan]

func (m mode) planFor(t reflect.Type, s *shape.Shape) *plan {
	hash := reflect.ValueOf(t).Pointer() + reflect.ValueOf(s).Pointer() + uintptr(m.direction)
	slot := &recentPlans[hash%uintptr(len(recentPlans))]
	p := slot.Load()
	if p == nil || p.goType != t || p.shape != s || p.mode != m {
		p = m.plan(t, s, 0)
		slot.Store(p)
	}
	return p
}

func (m mode) plan(t reflect.Type, s *shape.Shape, depth int) *plan {
	key := planKey{t, m}
	if p, ok := s.Plans.Load(key); ok {
		return p.(*plan)
	}
	p := &plan{goType: t, shape: s, mode: m}
	if s.Depth > shape.MaxDepth || depth > maxNesting {
		p.mistakes = paths.Fail(shape.ErrDepth)
		return p
	}
	m.compile(p, depth+1)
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

// wrapped returns what a pointer or an Optional holds.
func wrapped(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t.Field(0).Type
}

func (dir direction) isText(t reflect.Type) bool {
	if dir == toGo {
		return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	}
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

func (dir direction) isLister(t reflect.Type) bool {
	if dir != forSet || t.Kind() == reflect.Interface {
		return false
	}
	want := reflect.TypeFor[lister]()
	return t.Implements(want) || reflect.PointerTo(t).Implements(want)
}

func (dir direction) isSlice(t reflect.Type) bool {
	return t.Kind() == reflect.Slice || dir == forSet && t.Kind() == reflect.Array
}

func (dir direction) isMap(t reflect.Type) bool {
	// For d.Set, each key says for itself whether it is a string.
	return t.Kind() == reflect.Map && (dir == forSet || t.Key().Kind() == reflect.String)
}

// holdsOneBlock reports whether a lone struct can stand for s. Blocks that have a
// dynamic attribute come as a tuple.
func holdsOneBlock(s *shape.Shape) bool {
	return s.HoldsObjects() || s.Kind == shape.Tuple && len(s.Fields) <= 1
}

func (m mode) chooseOp(t reflect.Type, s *shape.Shape) op {
	dir, wrapper := m.direction, wrapperOp(t)
	switch {
	case dir.isLister(t) && (s.Kind.IsSequence() || s.Kind == shape.Dynamic):
		return opLister
	case wrapper != opMismatch:
		return wrapper
	case s.Kind == shape.Dynamic:
		return opDynamic
	case s.Kind == shape.Number && numberOps[t] != opMismatch:
		return numberOps[t]
	case s.Kind == shape.String && dir.isText(t):
		return opText
	case s.Kind.IsPrimitive() && s.Kind == tree.KindFor(t.Kind()):
		return opScalar
	case t.Kind() == reflect.Struct && s.Kind == shape.Object:
		return opStruct
	case t.Kind() == reflect.Struct && holdsOneBlock(s):
		return opSingle
	case dir.isSlice(t) && s.Kind.IsSequence():
		return opSlice
	case dir.isMap(t) && s.Kind.IsMapping():
		return opMap
	}
	return opMismatch
}

func (m mode) compile(p *plan, depth int) {
	t, s := p.goType, p.shape
	p.op = m.chooseOp(t, s)
	switch p.op {
	case opMismatch:
		p.mistakes = paths.Failf("%w: a %s does not match Go's %s", paths.ErrType, s.Kind, t)
	case opScalar, opText, opBigInt, opBigFloat, opJSONNumber:
		p.primitive = true
	case opPointer, opOptional:
		p.elem = m.plan(wrapped(t), s, depth)
		p.single, p.primitive, p.mistakes = p.elem.single, p.elem.primitive, p.elem.mistakes
	case opInterface:
		if m.direction == toGo && t.NumMethod() > 0 {
			p.op = opMismatch
			p.mistakes = paths.Failf("%w: cannot read into %s; use any or value.Value", paths.ErrType, t)
		}
	case opStruct:
		m.compileStruct(p, depth)
	case opSingle:
		p.single = true
		m.compileElements(p, t, depth)
	case opSlice, opMap:
		// A Go map need not name every attribute, so its elements need not suit them all.
		p.checksLate = m.direction != toGo && s.Kind == shape.Object
		m.compileElements(p, t.Elem(), depth)
	}
}

func (m mode) compileElements(p *plan, elem reflect.Type, depth int) {
	s := p.shape
	for i, child := range s.Fields {
		p.addField(field{attr: i, plan: m.plan(elem, child, depth)})
	}
	if s.Elem == nil {
		return
	}
	p.elem = m.plan(elem, s.Elem, depth)
	// Providers clear a list of any type with d.Set(name, []string{}).
	p.checksLate = m.direction == forSet && p.elem.op == opMismatch
	if !p.checksLate {
		p.mistakes.Add(s.Step(0), p.elem.mistakes)
	}
}

func (m mode) compileStruct(p *plan, depth int) {
	s := p.shape
	var fields []structField
	fields, p.mistakes = m.structFields(p.goType, s)
	for _, f := range fields {
		attr, _ := s.Find(f.attribute)
		p.attributes = append(p.attributes, f.attribute)
		p.addField(field{index: f.index, attr: attr, path: paths.Format(s.Step(attr)), plan: m.plan(f.goType, s.Fields[attr], depth)})
	}
	slices.SortStableFunc(p.mistakes, func(a, b paths.Error) int { return strings.Compare(a.Path(), b.Path()) })
}

func (p *plan) addField(f field) {
	p.fields = append(p.fields, f)
	if !p.checksLate {
		p.mistakes.Add(p.shape.Step(f.attr), f.mistakes)
	}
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
