package tree

import (
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// Compose returns the container of shape s that has these children, whose shapes
// s must accept. Only a map has keys, and they keep their bytes.
func Compose(s *shape.Shape, keys []string, children []Value) Value {
	b := NewBuilder("")
	slot := b.Open(0, s.Kind, len(children))
	resolver := shape.Resolver{Declared: s}
	var err error
	for i, child := range children {
		if s.Kind == shape.Map {
			b.Verbatim(slot, keys[i])
			slot++
		}
		b.Put(slot, child)
		slot++
		if s.HasDynamic && err == nil {
			err = resolver.Add(i, child.Shape(), child.State() == Known)
		}
	}
	s = resolver.Shape()
	if err == nil {
		err = b.Close(0, s)
	}
	if err != nil {
		b.Discard()
		return Failed(err)
	}
	return b.Finish(s)
}

// Rebuild returns the container v with each child replaced by what f makes of it.
// If f returns every child as it was, so is v.
func Rebuild(v Value, f func(i int, child Value) Value) Value {
	flat := v.Flat()
	var children []Value
	for i := range flat.Len() {
		child := flat.Child(i)
		changed := f(i, child)
		if !Identical(changed, child) {
			if children == nil {
				children = flat.Children()
			}
			children[i] = changed
		}
	}
	if children == nil {
		return v
	}
	return Compose(flat.shape, flat.Keys(), children)
}

// IsWhollyKnown reports whether v is available and has no unknown anywhere.
func IsWhollyKnown(v Value) bool { return len(Unknowns(v)) == 0 }

// Unknowns returns an error for each part of v that is unknown or unavailable.
func Unknowns(v Value) (errs paths.Errors) {
	v = v.Flat()
	switch v.State() {
	case Unknown:
		return paths.Fail(paths.ErrUnknown)
	case Unavailable:
		return paths.Fail(v.Err())
	}
	for i := range v.Len() {
		if below := Unknowns(v.Child(i)); below != nil {
			errs.Add(v.Step(i), below)
		}
	}
	return errs
}

// WithoutUnknowns returns v with null for each unknown.
func WithoutUnknowns(v Value) Value {
	if v.State() == Unknown {
		return NullOf(v.Shape())
	}
	return Rebuild(v, func(_ int, child Value) Value { return WithoutUnknowns(child) })
}
