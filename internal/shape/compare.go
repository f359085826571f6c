package shape

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// Equal reports whether s and t are the same type.
func (s *Shape) Equal(t *Shape) bool {
	switch {
	case s == t:
		return true
	case s.Kind != t.Kind:
		return false
	case s.Kind == Capsule:
		return s.Type().Equals(t.Type())
	case s.Elem != nil:
		return s.Elem.Equal(t.Elem)
	case s.Attrs != t.Attrs && !slices.Equal(s.Names, t.Names):
		return false
	}
	return slices.EqualFunc(s.Fields, t.Fields, (*Shape).Equal)
}

// Is reports whether ty is s. It is several times faster than cty's Equals.
func (s *Shape) Is(ty cty.Type) bool {
	switch s.Kind {
	case List:
		return ty.IsListType() && s.Elem.Is(ty.ElementType())
	case Set:
		return ty.IsSetType() && s.Elem.Is(ty.ElementType())
	case Map:
		return ty.IsMapType() && s.Elem.Is(ty.ElementType())
	case Tuple:
		return ty.IsTupleType() && slices.EqualFunc(s.Fields, ty.TupleElementTypes(), (*Shape).Is)
	case Object:
		if !ty.IsObjectType() || len(ty.OptionalAttributes()) > 0 {
			return false
		}
		attrs := ty.AttributeTypes()
		if len(attrs) != len(s.Names) {
			return false
		}
		for i, name := range s.Names {
			if !s.Fields[i].Is(attrs[name]) {
				return false
			}
		}
		return true
	}
	return ty == s.Type()
}

// Accepts returns the first reason why a value of shape have cannot stand where
// s is declared. A value with no type can stand anywhere: it is null or unknown.
func (s *Shape) Accepts(have *Shape) error {
	switch {
	case s == have || s.Kind == Dynamic || have.Kind == Dynamic:
		return nil
	case s.Kind != have.Kind || s.Kind == Capsule && !s.Equal(have):
		return paths.WrongType(s.Kind, have.Kind)
	case s.Elem != nil:
		if err := s.Elem.Accepts(have.Elem); err != nil {
			return paths.At(err, s.Step(0))
		}
		return nil
	case s.Kind == Tuple && len(s.Fields) != len(have.Fields):
		return s.WrongLength(len(have.Fields))
	case s.Kind == Object && s.Attrs != have.Attrs && !slices.Equal(s.Names, have.Names):
		return s.otherNames(have)
	}
	for i, f := range s.Fields {
		if err := f.Accepts(have.Fields[i]); err != nil {
			return paths.At(err, s.Step(i))
		}
	}
	return nil
}

func (s *Shape) otherNames(have *Shape) error {
	for _, name := range have.Names {
		if _, ok := s.Find(name); !ok {
			return s.NoAttribute(name)
		}
	}
	missing := slices.IndexFunc(s.Names, func(name string) bool { return !slices.Contains(have.Names, name) })
	return paths.At(ErrMissing, s.Step(missing))
}

// ErrMissing reports an object that lacks an attribute of its type.
var ErrMissing = fmt.Errorf("%w: the attribute is missing", paths.ErrType)

// NoAttribute reports, at name, that the object s has no such attribute.
func (s *Shape) NoAttribute(name string) paths.Error {
	return paths.At(paths.NoAttribute(name, s.Names), paths.Attr(name))
}

// WrongLength reports n elements given for the tuple s.
func (s *Shape) WrongLength(n int) error {
	return fmt.Errorf("%w: want %d elements, have %d", paths.ErrType, len(s.Fields), n)
}

var errMixed = fmt.Errorf("%w: elements differ in type", paths.ErrType)

// A Resolver works out the shape of a container value from its declared shape
// and its children. It does nothing unless the declared shape has a dynamic part.
type Resolver struct {
	Declared *Shape
	elem     *Shape
	fields   []*Shape
}

// Add notes the shape of child i. An element that is null or unknown and has no
// type of its own takes that of its siblings.
func (r *Resolver) Add(i int, child *Shape, known bool) error {
	s := r.Declared
	switch {
	case !s.HasDynamic || child.Kind == Dynamic:
	case s.Elem == nil:
		if r.fields == nil {
			r.fields = slices.Clone(s.Fields)
		}
		r.fields[i] = child
	case !known && child.HasDynamic && child.Equal(s.Elem):
		// It is null or unknown, and has only the type that was declared for it.
	case r.elem == nil:
		r.elem = child
	case !r.elem.Equal(child):
		return errMixed
	}
	return nil
}

// Shape returns the container's shape.
func (r *Resolver) Shape() *Shape {
	switch {
	case r.elem != nil:
		return Collection(r.Declared.Kind, r.elem)
	case r.fields != nil:
		return Record(r.Declared.Attrs, r.fields)
	}
	return r.Declared
}
