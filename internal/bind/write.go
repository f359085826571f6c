package bind

import (
	"reflect"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Schema is what a provider declares about an attribute, or a part of one.
type Schema interface {
	Traits() Traits
	// Child returns the Schema of an attribute of a block, or of any element of a collection.
	Child(name string) Schema
}

// Traits are what a Schema says of itself.
type Traits struct {
	TellsNull bool // it keeps null apart from zero: it is Nullable or Native
	Optional  bool // and has no default
	Required  bool
	Computed  bool
	Rewritten bool // a StateFunc or a DiffSuppressFunc lets it differ from what is configured

	// Block is the shape of one block, where blocks have a dynamic attribute and so their
	// collection has no type.
	Block *shape.Shape
}

// isUnsettable reports whether the attribute is null whenever it is not configured.
func (t Traits) isUnsettable() bool { return t.Optional && !t.Computed }

// Zeros says what to make of a zero from a Go type that cannot say unset.
type Zeros uint8

const (
	// KeepBlanks keeps whichever of null and zero is there.
	KeepBlanks Zeros = iota
	// IgnoreBlanks is for when those were never planned, as after an import.
	IgnoreBlanks
	// ExactZeros takes a zero for a zero.
	ExactZeros
)

// A Source is a Go value on its way to a top-level attribute.
type Source struct {
	Name      string
	plan      *plan
	src       reflect.Value
	vias      *vias
	omitsZero bool
}

// SourceOf returns x as the source of the attribute name, whose shape is s.
func SourceOf(name string, x any, s *shape.Shape, o Options) Source {
	src := reflect.ValueOf(x)
	if !src.IsValid() {
		src = reflect.Zero(reflect.TypeFor[*any]())
	}
	p := mode{rules: o.rules, forSet: true}.planFor(src.Type(), s)
	return Source{name, p, src, o.vias, o.rules.omitsZero(name)}
}

// SourcesOf returns a Source for each attribute of the object s that has a field in x, a struct
// or a pointer to one. The errors are those that hold for every value of its type.
func SourcesOf(x any, s *shape.Shape, o Options) ([]Source, paths.Errors) {
	src := reflect.Indirect(reflect.ValueOf(x))
	if src.Kind() != reflect.Struct {
		return nil, paths.Failf("%w: SetAll needs a struct or a pointer to one", paths.ErrType)
	}
	p := mode{rules: o.rules, forSet: true}.planFor(src.Type(), s)
	if p.op == opBridge {
		through, err := p.cross(src, o.vias)
		if err != nil {
			return nil, paths.Fail(err)
		}
		src, p = reflect.Indirect(through), p.elem.pointee()
	}
	if p.mistakes != nil {
		return nil, p.mistakes
	}
	if p.op != opStruct || !src.IsValid() {
		return nil, paths.Failf("%w: SetAll needs a struct with fields, and has a %T", paths.ErrType, x)
	}
	fields, err := p.fieldsIn(src)
	sources := make([]Source, len(fields))
	for i, f := range fields {
		sources[i] = Source{s.Names[f.attr], f.plan, f.in(src), o.vias, f.omitsZero}
	}
	return sources, failIf(err)
}

// There returns what a write may keep: what is planned or stored. If a struct leaves something
// out, an earlier write in the same callback counts too.
type There func(leavesOut bool) (tree.Value, Zeros)

// Write returns the value to store. It asks what is there only if the answer depends on it.
func (s Source) Write(schema Schema, there There) (tree.Value, paths.Errors) {
	w, at := writer{vias: s.vias}, place{schema: schema, omitsZero: s.omitsZero}
	v, errs := w.build(s.plan, s.src, at)
	if errs != nil || !w.consulted && !s.plan.shape.HasDynamic {
		return v, errs
	}
	at.there, w.zeros = there(w.leavesOut)
	at.there = at.there.Flat()
	v, errs = w.build(s.plan, s.src, at)
	if errs == nil && s.plan.shape.HasDynamic {
		v = WithKindsOf(at.there, v, s.plan.shape)
	}
	return v, errs
}

// ID returns the text of a source for the id, which is "" if its field is empty or zero.
func (s Source) ID() (string, paths.Errors) {
	w := writer{vias: s.vias}
	if !s.src.IsValid() || s.src.IsZero() {
		return "", nil
	}
	v, errs := w.build(s.plan, s.src, place{})
	if v = v.Flat(); v.State() != tree.Known || v.Kind() != shape.String {
		return "", errs
	}
	return v.Text(), nil
}
