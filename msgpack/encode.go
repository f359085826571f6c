package msgpack

import (
	"fmt"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/internal/wire"
)

var errMarked = fmt.Errorf("%w: the value has cty marks, which the wire cannot carry; unmark it first", paths.ErrType)

// appendValue writes v where s, which accepts its shape, is declared.
func appendValue(b []byte, v tree.Value, s *shape.Shape, depth int) ([]byte, error) {
	if !v.IsFlat() {
		if v.IsMarked() {
			return nil, errMarked
		}
		if v = v.Flat(); v.Err() != nil {
			return nil, v.Err()
		}
	}
	if s.Kind == shape.Dynamic && v.Kind() != shape.Dynamic {
		s = v.Shape()
		if err := checkEncodable(s, depth); err != nil {
			return nil, err
		}
		var json [64]byte
		b = wire.AppendBinary(wire.AppendArray(b, 2), shape.AppendJSON(json[:0], s))
	}
	switch v.State() {
	case tree.Null:
		return wire.AppendNil(b), nil
	case tree.Unknown:
		return appendUnknown(b, v, s, depth)
	}
	switch s.Kind {
	case shape.String:
		return wire.AppendString(b, v.Text()), nil
	case shape.Number:
		return wire.AppendNumber(b, v.Number()), nil
	case shape.Bool:
		return wire.AppendBool(b, v.Bool()), nil
	case shape.Object, shape.Map:
		b = wire.AppendMap(b, v.Len())
	default:
		b = wire.AppendArray(b, v.Len())
	}
	for i := range v.Len() {
		switch s.Kind {
		case shape.Object:
			b = append(b, s.Keys[i]...)
		case shape.Map:
			b = wire.AppendString(b, v.Key(i))
		}
		var err error
		if b, err = appendValue(b, v.Child(i), s.Child(i), depth+1); err != nil {
			return nil, paths.At(err, v.Step(i))
		}
	}
	return b, nil
}

// appendUnknown passes refinements through cty, so that we write none that it
// would refuse. They may pin the value down altogether.
func appendUnknown(b []byte, v tree.Value, s *shape.Shape, depth int) ([]byte, error) {
	if v.Text() == "" {
		return wire.AppendPlainUnknown(b), nil
	}
	refined := wire.Unknown(v.Shape().Type(), v.Text())
	if refined.IsKnown() {
		return appendValue(b, tree.Zclconf.View(refined), s, depth)
	}
	return wire.AppendUnknown(b, refined), nil
}
