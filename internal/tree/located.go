package tree

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A located is the Source of a value that remembers where it was found, so that an error in
// the value at "definition" is at definition.0.ttl and not at 0.ttl. It keeps only the type
// of its parent, and so keeps alive no more than the value does.
type located struct {
	value  Value
	parent *located     // nil if the parent is a root
	in     *shape.Shape // the type of the parent; nil if the value is at step and not at path
	path   string
	step   paths.Step
}

// FoundAt returns v, which parent has at path, as a value whose errors have the whole path.
func FoundAt(parent Value, path string, v Value) Value {
	if path == "" {
		return parent
	}
	return Lazy(&located{value: v, parent: parent.location(), in: parent.Shape(), path: path})
}

// FoundBy is FoundAt for a value that is one step below parent.
func FoundBy(parent Value, step paths.Step, v Value) Value {
	return Lazy(&located{value: v, parent: parent.location(), step: step})
}

// FoundChildren returns FoundBy for each child of v, which is laid out in flat, with one
// allocation for all.
func FoundChildren(v, flat Value) func(i int) Value {
	children := make([]located, flat.Len())
	for i := range children {
		children[i] = located{value: flat.Child(i), parent: v.location(), step: flat.Step(i)}
	}
	return func(i int) Value { return Lazy(&children[i]) }
}

func (v Value) location() *located {
	if v.IsFlat() {
		return nil
	}
	l, _ := v.owner.source().(*located)
	return l
}

// Locate gives err the path that was being read from v, after that at which v was found.
func (v Value) Locate(path string, err error) paths.Error {
	e := paths.At(err, v.Steps(path)...)
	for l := v.location(); l != nil; l = l.parent {
		if l.in == nil {
			e = paths.At(e, l.step)
		} else {
			e = paths.At(e, NullOf(l.in).Steps(l.path)...)
		}
	}
	return e
}

// LocateEach is Locate for the problems of a walk through v, and joins them.
func (v Value) LocateEach(errs paths.Errors) error {
	located := make(paths.Errors, len(errs))
	for i, err := range errs {
		located[i] = v.Locate("", err)
	}
	return located.Err()
}

func (l *located) Shape() *shape.Shape                { return l.value.Shape() }
func (l *located) At(path string) (Value, error)      { return l.value.At(path) }
func (l *located) Scalar(path string) (Scalar, error) { return l.value.Scalar(path) }
func (l *located) Cty() (cty.Value, error)            { return l.value.Cty() }
func (l *located) Flat(*shape.Shape) Value            { return l.value.Flat() }
func (l *located) isMarked() bool                     { return l.value.IsMarked() }
