package tree

import (
	"fmt"
	"sort"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// At follows path from v. Its error has no path yet: see Locate.
func (v Value) At(path string) (Value, error) { return v.Below(path, 0) }

// Below is At for what is left of path after the segments that end at pos.
func (v Value) Below(path string, pos int) (Value, error) {
	v, rest, err := v.walk(path, pos)
	if err != nil || v.node != nil {
		return v, err
	}
	if src, ok := v.src.(Source); ok && rest != "" {
		return src.At(rest)
	}
	return v, v.Err()
}

// walk follows path[pos:] until it ends or leaves the flat backing, and returns
// what is left of it.
func (v Value) walk(path string, pos int) (Value, string, error) {
	for pos < len(path) && v.node != nil {
		seg, next, err := paths.Next(path, pos)
		if err != nil {
			return Value{}, "", err
		}
		if v, err = v.step(seg); err != nil {
			return Value{}, "", err
		}
		pos = next
	}
	if pos > 0 && pos+1 < len(path) && path[pos] == '.' && path[pos+1] != '[' {
		pos++
	}
	return v, path[pos:], nil
}

func (v Value) step(seg paths.Segment) (Value, error) {
	s := v.shape
	switch {
	case s.Kind == shape.Object:
		if i, ok := s.Find(seg.Text); ok {
			return v.childOrAbsent(i), nil
		}
		if i, ok := s.Find(Normalize(seg.Text)); ok {
			return v.childOrAbsent(i), nil
		}
		return Value{}, paths.NoAttribute(seg.Text, s.Names)
	case s.Kind == shape.Dynamic:
		return v.absent(s), nil
	case s.Kind.IsContainer() && seg.IsCount():
		if v.State() != Known {
			return v.absent(shape.Leaf(shape.Number)), nil
		}
		return FromNumber(number.FromInt(int64(v.Len()))), nil
	case s.Kind == shape.Map:
		return v.Entry(seg.Text), nil
	case s.Kind == shape.Set:
		return Value{}, errStep("a set is iterated, never indexed")
	case !s.Kind.IsContainer():
		return Value{}, errStep("the path goes on below a " + s.Kind.String())
	}
	i, ok := seg.Index()
	if !ok {
		return Value{}, errStep(fmt.Sprintf("a %s takes an index, not %q", s.Kind, seg.Text))
	}
	if s.Kind == shape.Tuple && i >= len(s.Fields) {
		return Value{}, errStep(fmt.Sprintf("the tuple has %d elements", len(s.Fields)))
	}
	return v.childOrAbsent(i), nil
}

// A stepError is a step that a type does not have. The caller has either
// misspelt the path or mistaken the type, so it matches both causes.
type stepError struct{ reason string }

func errStep(reason string) error { return &stepError{reason} }

func (e *stepError) Error() string { return paths.ErrNoAttribute.Error() + ": " + e.reason }

func (e *stepError) Is(target error) bool {
	return target == paths.ErrNoAttribute || target == paths.ErrType
}

// absent is what lies below v where v has no child.
func (v Value) absent(s *shape.Shape) Value {
	if v.node.tag == unknownTag {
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

// Entry returns the element of a map that has the key: these very bytes, or else
// their normal form. The first is for keys that were stored verbatim.
func (v Value) Entry(key string) Value {
	i, ok := v.findKey(key)
	if !ok && !isStable(key) {
		i, ok = v.findKey(Normalize(key))
	}
	if !ok {
		return v.absent(v.shape.Elem)
	}
	return v.Child(i)
}

func (v Value) findKey(key string) (int, bool) {
	i := sort.Search(v.Len(), func(i int) bool { return v.Key(i) >= key })
	return i, i < v.Len() && v.Key(i) == key
}

// Attr returns an attribute of an object without touching its siblings. It is
// unavailable if v is, or has no such attribute.
func (v Value) Attr(name string) Value {
	var err error
	if v.node != nil {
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
		index, isIndex := seg.Index()
		switch kind := at.shape.Kind; {
		case kind == shape.Map, kind != shape.Object && seg.Quoted:
			steps[i] = paths.Key(seg.Text)
		case kind != shape.Object && isIndex:
			steps[i] = paths.Index(index)
		default:
			steps[i] = paths.Attr(seg.Text)
		}
		if at, err = at.step(seg); err != nil {
			at = NullOf(shape.Leaf(shape.Dynamic))
		}
	}
	return steps
}

// Locate gives err the path that was being read from v.
func (v Value) Locate(path string, err error) paths.Error {
	return paths.At(err, v.Steps(path)...)
}
