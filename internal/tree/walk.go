package tree

import (
	"fmt"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A move is what one segment of a path asks of a value.
type move uint8

const (
	toNowhere   move = iota // no value of this kind has such a child
	toAttribute             // if the object has it
	toCount
	toKey
	toIndex
	toAnything // below a value with no type, which is null or unknown
)

// moveFor says what seg means in a value of this kind. It is the one statement of the
// rules of paths: flat values, cty values and error messages all go by it.
func moveFor(kind shape.Kind, seg paths.Segment) (m move, index int) {
	switch {
	case kind == shape.Object:
		return toAttribute, 0
	case kind == shape.Dynamic:
		return toAnything, 0
	case kind.IsContainer() && seg.IsCount():
		return toCount, 0
	case kind == shape.Map:
		return toKey, 0
	case kind == shape.List || kind == shape.Tuple:
		if index, ok := seg.Index(); ok {
			return toIndex, index
		}
	}
	return toNowhere, 0
}

// At follows path from v. Its error has no path yet: see Locate.
func (v Value) At(path string) (Value, error) { return v.Below(path, 0) }

// Below is At for what is left of path after the segments that end at pos.
func (v Value) Below(path string, pos int) (Value, error) {
	v, rest, err := v.walk(path, pos)
	switch {
	case err != nil || v.IsFlat():
		return v, err
	case rest == "":
		return v, v.Err()
	}
	return v.owner.source().At(rest)
}

// walk follows path[pos:] until it ends or leaves the flat backing, and returns
// what is left of it.
func (v Value) walk(path string, pos int) (Value, string, error) {
	for pos < len(path) && v.IsFlat() {
		seg, next, err := paths.Next(path, pos)
		if err != nil {
			return Value{}, "", err
		}
		v, err = v.step(seg)
		if err != nil {
			return Value{}, "", err
		}
		pos = next
	}
	return v, paths.Rest(path, pos), nil
}

// step takes one step from a flat value.
func (v Value) step(seg paths.Segment) (Value, error) {
	s := v.shape
	if s.Kind == shape.Object { // most steps are, so they skip the call of moveFor
		i, ok := s.Find(seg.Text)
		if !ok {
			i, ok = s.Find(Normalize(seg.Text))
		}
		if !ok {
			return Value{}, paths.NoAttribute(seg.Text, s.Names)
		}
		return v.childOrAbsent(i), nil
	}
	m, index := moveFor(s.Kind, seg)
	switch {
	case m == toAnything:
		return v.absent(s), nil
	case m == toCount && v.State() != Known:
		return v.absent(shape.Leaf(shape.Number)), nil
	case m == toCount:
		return FromNumber(number.FromInt(int64(v.Len()))), nil
	case m == toKey:
		return v.Entry(seg.Text), nil
	case m == toIndex && (s.Kind == shape.List || index < len(s.Fields)):
		return v.childOrAbsent(index), nil
	}
	return Value{}, noStep(s, seg, m)
}

// A stepError is a step that a type does not have. The caller has either
// misspelt the path or mistaken the type, so it matches both causes.
type stepError struct{ reason string }

func noStep(s *shape.Shape, seg paths.Segment, m move) error {
	switch {
	case m == toIndex:
		return &stepError{fmt.Sprintf("the tuple has %d elements", len(s.Fields))}
	case s.Kind == shape.Set:
		return &stepError{"a set is iterated, never indexed"}
	case s.Kind.IsContainer():
		return &stepError{fmt.Sprintf("a %s takes an index, not %q", s.Kind, seg.Text)}
	}
	return &stepError{"the path goes on below a " + s.Kind.String()}
}

func (e *stepError) Error() string { return paths.ErrNoAttribute.Error() + ": " + e.reason }

func (e *stepError) Is(target error) bool {
	return target == paths.ErrNoAttribute || target == paths.ErrType
}

// absent is what lies below v where v has no child.
func (v Value) absent(s *shape.Shape) Value {
	if v.State() == Unknown {
		return UnknownOf(s)
	}
	return NullOf(s)
}

func (v Value) childOrAbsent(i int) Value {
	if i < v.Len() {
		return v.Child(i)
	}
	return v.absent(v.shape.Child(i))
}

// Attr returns an attribute of an object without touching its siblings. It is
// unavailable if v is, or has no such attribute.
func (v Value) Attr(name string) Value {
	var err error
	if v.IsFlat() {
		v, err = v.step(paths.Segment{Text: name, Quoted: true})
	} else {
		v, err = v.At(paths.Format(paths.Attr(name)))
	}
	if err != nil {
		return Failed(err)
	}
	return v
}

// Steps resolves path against the type of v, and guesses where that runs out.
func (v Value) Steps(path string) []paths.Step {
	segs, err := paths.Split(path)
	if err != nil {
		return []paths.Step{paths.Attr(path)}
	}
	steps := make([]paths.Step, len(segs))
	at := NullOf(v.Shape())
	for i, seg := range segs {
		steps[i] = stepFor(at.Kind(), seg)
		at, err = at.step(seg)
		if err != nil {
			at = NullOf(shape.Leaf(shape.Dynamic))
		}
	}
	return steps
}

// stepFor names a segment in an error, so it must serve for a wrong one too.
func stepFor(kind shape.Kind, seg paths.Segment) paths.Step {
	index, isIndex := seg.Index()
	switch {
	case kind == shape.Object:
	case kind == shape.Map || seg.Quoted:
		return paths.Key(seg.Text)
	case isIndex:
		return paths.Index(index)
	}
	return paths.Attr(seg.Text)
}
