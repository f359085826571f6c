package bind

import (
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A plan says how one Go type matches one shape.
type plan struct {
	op        op
	goType    reflect.Type
	shape     *shape.Shape
	mode      mode
	elem      *plan   // what a pointer, Optional or collection holds, or what a bridge leads to
	bridge    *bridge // of an opBridge
	fields    []field // of a struct; or by position, for a tuple or object
	leftOut   []int   // the attributes for which a struct has no field
	rest      []int   // the index of the field that takes those, under ",embed"
	single    bool    // it is, or points to, the struct of a MaxItems: 1 block
	primitive bool    // it is, or points to, what a tree.Scalar fills
	bridged   bool    // it is, or points to, an opBridge

	// mistakes are wrong for every value of the Go type, so they are reported even
	// for a null or an empty one. They include those of the plans below, unless
	// checksLate is set: then each element that is there reports its own.
	mistakes   paths.Errors
	checksLate bool
}

type field struct {
	index     []int  // in the struct
	attr      int    // in the shape
	path      string // of the attribute
	goName    string
	forceSend []int // the index of the ForceSendFields that lists it when it is zero, or nil
	omitsZero bool
	ofRest    reflect.Value // in place of an index: an entry of the field under ",embed"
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
	opBridge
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

// A mode is all that a plan depends on, besides its two types.
type mode struct {
	rules *rules
	toGo  bool

	// forSet makes a write a stand-in for the SDK's d.Set. Text and keys keep their bytes. And it
	// takes what only d.Set does: a *schema.Set, or anything else with a List() []any method;
	// arrays; maps whose keys are strings inside interfaces; structs with mapstructure tags; an
	// empty slice or map whatever its elements would be; and nil among the objects of a list or
	// set, which is an object of nulls.
	forSet bool

	coerces bool // primitives convert by Terraform's rules: in an any, under ",string" and for the id
	direct  bool // the type is the A of a Via, and so goes through no other
}

// inside returns the mode of the elements of a collection.
func (m mode) inside() mode {
	m.direct = false
	return m
}

// ofField returns the mode of a field of a struct.
func (m mode) ofField(f structField) mode {
	m.direct, m.coerces = false, f.isQuoted() || f.isID()
	return m
}

type planKey struct {
	goType reflect.Type
	mode   mode
}

// maxNesting bounds the walk of a Go type or value that contains itself. It leaves
// room for pointers, Optionals and interfaces at each level of the deepest shape.
const maxNesting = 4 * shape.MaxDepth

// recentPlans has plans by the addresses of their two types. Each element of a []any needs
// a plan of its own, and finding that of a primitive in a map costs more than running it.
var recentPlans [251]atomic.Pointer[plan]

func (m mode) planFor(t reflect.Type, s *shape.Shape) *plan {
	hash := reflect.ValueOf(t).Pointer() + reflect.ValueOf(s).Pointer()
	if m.toGo {
		hash++
	}
	if m.coerces {
		hash += 2
	}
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

func (m mode) compile(p *plan, depth int) {
	t, s := p.goType, p.shape
	if via := m.fittingVia(t, s, depth); via != nil {
		p.op, p.bridge = opBridge, via
	} else {
		p.op, p.bridge = m.chooseOp(t, s)
	}
	switch p.op {
	case opMismatch:
		p.mistakes = paths.Failf("%w: a %s does not match Go's %s", paths.ErrType, s.Kind, t)
	case opScalar, opBigInt, opBigFloat, opJSONNumber:
		p.primitive = true
	case opPointer, opOptional:
		p.elem = m.plan(wrapped(t), s, depth)
		p.single, p.primitive, p.bridged, p.mistakes = p.elem.single, p.elem.primitive, p.elem.bridged, p.elem.mistakes
	case opBridge:
		m.compileBridge(p, depth)
	case opInterface:
		if m.toGo && t.NumMethod() > 0 {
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
		p.checksLate = !m.toGo && s.Kind == shape.Object
		m.inside().compileElements(p, t.Elem(), depth)
	}
}

// fittingVia returns the last Via of t whose A fits s. So one for []string, to a string, leaves
// alone the []string of an attribute that is a list.
func (m mode) fittingVia(t reflect.Type, s *shape.Shape, depth int) *bridge {
	if m.rules == nil || m.direct {
		return nil
	}
	m.direct, m.coerces = true, false
	for i, via := range slices.Backward(m.rules.via) {
		if via.field != t {
			continue
		}
		through := m.plan(via.through, s, depth)
		if through.mistakes == nil && !through.takesOnlyEmpty() {
			return &bridge{kind: byVia, through: via.through, via: i}
		}
	}
	return nil
}

func (m mode) compileBridge(p *plan, depth int) {
	m.direct, m.coerces = true, false
	// The JSON of a wrapper has the keys of the struct in it, which are not those of the schema.
	if held := heldBy(p.goType); p.bridge.kind == byJSON && held != nil && p.shape.Kind.IsContainer() {
		inner := m.plan(reflect.PointerTo(held), p.shape, depth)
		if inner.mistakes == nil && !inner.bridged {
			p.bridge = jsonBridge(inner.goType)
		}
	}
	p.elem = m.plan(p.bridge.through, p.shape, depth)
	p.bridged, p.single = true, p.elem.single
	p.bridge = p.bridge.of(p.goType)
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
	p.checksLate = m.forSet && p.elem.op == opMismatch
	if !p.checksLate {
		p.mistakes.Add(s.Step(0), p.elem.mistakes)
	}
}

// takesOnlyEmpty reports whether the plan is of a collection whose elements do not fit.
func (p *plan) takesOnlyEmpty() bool { return p.checksLate && p.elem != nil }

func (m mode) compileStruct(p *plan, depth int) {
	s := p.shape
	found := m.match(p.goType, s)
	p.mistakes, p.rest = found.errs, found.rest
	for _, f := range found.fields {
		attr, _ := s.Find(f.attribute)
		p.addField(field{
			index: f.index, attr: attr, path: paths.Format(s.Step(attr)), goName: f.goName,
			forceSend: forceSendIndex(p.goType, f.index),
			omitsZero: m.rules.omitsZero(f.goName, f.name(), f.attribute),
			plan:      m.ofField(f).plan(f.goType, s.Fields[attr], depth),
		})
	}
	taken := attributesOf(found.fields)
	for attr, name := range s.Names {
		if !taken[name] {
			p.leftOut = append(p.leftOut, attr)
		}
	}
	slices.SortStableFunc(p.mistakes, func(a, b paths.Error) int { return strings.Compare(a.Path(), b.Path()) })
}

// forRest returns the attributes that the field under ",embed" stands for.
func (p *plan) forRest() []int {
	return slices.DeleteFunc(slices.Clone(p.leftOut), func(attr int) bool { return p.mode.rules.needsNoField(p.shape.Names[attr]) })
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
