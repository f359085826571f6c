package tree

import "github.com/tfvalue/tfvalue/internal/paths"

// Rebuild returns the container v with each child replaced by what f makes of it.
// If f returns every child as it was, so is v.
func Rebuild(v Value, f func(i int, child Value) Value) Value {
	flat := v.Flat()
	var children []Value
	for i := range flat.Len() {
		child := flat.Child(i)
		if changed := f(i, child); !Identical(changed, child) {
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

// Identical reports, in constant time, whether a and b are one view.
func Identical(a, b Value) bool { return a.node == b.node && a.src == b.src && a.shape == b.shape }

// IsWhollyKnown reports whether v is available and has no unknown anywhere.
func IsWhollyKnown(v Value) bool { return len(Unknowns(v)) == 0 }

// Unknowns returns an error for each part of v that is unknown or unavailable.
func Unknowns(v Value) (errs paths.Errors) {
	switch v = v.Flat(); v.State() {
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
