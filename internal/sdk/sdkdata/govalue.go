package sdkdata

import (
	"fmt"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// placeholder is the text that the SDK puts in place of a string that is not known.
const placeholder = "74D93920-ED26-11E3-AC10-0800200C9A66"

// FromGo returns what d.Get gave as a value of shape s. Text keeps its bytes, since an
// API may tell two spellings of one id apart.
func FromGo(got any, s *shape.Shape) tree.Value {
	if s.Kind.IsPrimitive() {
		return primitiveFromGo(got, s)
	}
	b := tree.NewBuilder("")
	if err := putGo(b, 0, got, s); err != nil {
		b.Discard()
		return tree.Failed(err)
	}
	return b.Finish(s)
}

func primitiveFromGo(got any, s *shape.Shape) tree.Value {
	scalar, err := scalarFromGo(got, s)
	switch {
	case err != nil:
		return tree.Failed(err)
	case scalar.State == tree.Null:
		return tree.NullOf(s)
	case scalar.State == tree.Unknown:
		return tree.UnknownOf(s)
	case scalar.Number == number.Number{}:
		return tree.ZeroOf(s)
	case s.Kind == shape.String:
		return tree.FromVerbatim(scalar.Text)
	}
	return tree.FromScalar(scalar)
}

func scalarFromGo(got any, s *shape.Shape) (scalar tree.Scalar, err error) {
	switch got := got.(type) {
	case nil:
		return tree.Scalar{Kind: s.Kind, State: tree.Null}, nil
	case string:
		if got == placeholder {
			return tree.Scalar{Kind: s.Kind, State: tree.Unknown}, nil
		}
		scalar = tree.StringScalar(got)
	case bool:
		scalar = tree.BoolScalar(got)
	case int:
		scalar = tree.NumberScalar(number.FromInt(int64(got)))
	case float64:
		var n number.Number
		n, err = number.FromFloat(got)
		scalar = tree.NumberScalar(n)
	}
	if scalar.Kind != s.Kind {
		return scalar, fmt.Errorf("%w: the SDK holds a %T for a %s", paths.ErrType, got, s.Kind)
	}
	return scalar, err
}

func putGo(b *tree.Builder, slot int, got any, s *shape.Shape) error {
	if set, ok := got.(*schema.Set); ok {
		got = set.List()
	}
	elems, isList := got.([]any)
	byKey, isMap := got.(map[string]any)
	switch {
	case isList && s.Kind.IsSequence():
		first := b.Open(slot, s.Kind, len(elems))
		for i, elem := range elems {
			if err := putGo(b, first+i, elem, s.Elem); err != nil {
				return paths.At(err, s.Step(i))
			}
		}
	case isMap && s.Kind == shape.Object:
		first := b.Open(slot, s.Kind, len(s.Names))
		for i, name := range s.Names {
			if err := putGo(b, first+i, byKey[name], s.Fields[i]); err != nil {
				return paths.At(err, s.Step(i))
			}
		}
	case isMap && s.Kind == shape.Map:
		at := b.Open(slot, s.Kind, len(byKey))
		for key, elem := range byKey {
			b.Verbatim(at, key)
			if err := putGo(b, at+1, elem, s.Elem); err != nil {
				return paths.At(err, paths.Key(key))
			}
			at += 2
		}
	default:
		return putScalar(b, slot, got, s)
	}
	return b.Close(slot, s)
}

func putScalar(b *tree.Builder, slot int, got any, s *shape.Shape) error {
	scalar, err := scalarFromGo(got, s)
	switch {
	case err != nil:
		return err
	case scalar.Kind == shape.String && scalar.State == tree.Known:
		b.Verbatim(slot, scalar.Text)
		return nil
	}
	return b.Scalar(slot, scalar)
}

// ToGo returns the wholly known v as d.Set takes it. A null collection is an empty
// one, because nil would leave parts of an earlier write in place.
func ToGo(f *Field, v tree.Value) (any, paths.Errors) {
	v = v.Flat()
	switch kind := f.Shape.Kind; {
	case v.State() == tree.Unknown:
		return nil, paths.Fail(paths.ErrUnknown)
	case kind.IsSequence():
		return sequenceToGo(f, v)
	case kind.IsMapping():
		return mappingToGo(f, Present(f, v))
	case v.State() == tree.Null:
		return nil, nil
	case kind == shape.String:
		return v.Text(), nil
	case kind == shape.Bool:
		return v.Bool(), nil
	}
	if i, ok := v.Int64(); ok && f.Is(Integer) && i == int64(int(i)) {
		return int(i), nil // most numbers are, and a Number is slow to copy
	}
	n, err := numberToGo(f, v.Number())
	if err != nil {
		return nil, paths.Fail(err)
	}
	return n, nil
}

func sequenceToGo(f *Field, v tree.Value) (_ any, errs paths.Errors) {
	elems := make([]any, v.Len())
	for i := range elems {
		var below paths.Errors
		elems[i], below = ToGo(f.Elem, v.Child(i))
		errs.Add(v.Step(i), below)
	}
	return elems, errs
}

func mappingToGo(f *Field, v tree.Value) (_ any, errs paths.Errors) {
	byKey := make(map[string]any, v.Len())
	for i := range v.Len() {
		child := v.Child(i)
		if f.Shape.Kind == shape.Map && child.State() == tree.Null {
			continue // as the SDK does with a configuration
		}
		var below paths.Errors
		byKey[v.Key(i)], below = ToGo(f.Child(i), child)
		errs.Add(v.Step(i), below)
	}
	return byKey, errs
}

// numberToGo refuses what d.Set would silently truncate or round.
func numberToGo(f *Field, n number.Number) (any, error) {
	if f.Is(Integer) {
		i, err := n.Int(strconv.IntSize)
		return int(i), err
	}
	return n.Float(64)
}

// Present returns an element that is there. The SDK has null for an element with
// nothing in it: an empty block, "" in a list, or an empty map in a list of maps.
func Present(f *Field, elem tree.Value) tree.Value {
	switch {
	case elem.State() != tree.Null:
		return elem
	case f.Shape.Kind != shape.Object:
		return tree.ZeroOf(f.Shape)
	}
	attrs := make([]tree.Value, len(f.Fields))
	for i, attr := range f.Fields {
		attrs[i] = tree.NullOf(attr.Shape)
	}
	return tree.Compose(f.Shape, nil, attrs)
}

// ReadsAsUnknown reports whether the SDK takes a known string for an unknown one.
func ReadsAsUnknown(text string) bool { return text == placeholder }
