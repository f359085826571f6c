package tree

import (
	"reflect"
	"strconv"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// KindFor returns the kind that a Go bool, string or number reads, or Invalid.
func KindFor(k reflect.Kind) shape.Kind {
	switch {
	case k == reflect.String:
		return shape.String
	case k == reflect.Bool:
		return shape.Bool
	case reflect.Int <= k && k <= reflect.Float64:
		return shape.Number
	}
	return shape.Invalid
}

// Store checks the kind of s against dst, a Go bool, string or number, and sets
// dst if s is known.
func (s *Scalar) Store(dst reflect.Value) error {
	kind := dst.Kind()
	want := KindFor(kind)
	if want != s.Kind && s.Kind != shape.Dynamic {
		return paths.WrongType(want, s.Kind)
	}
	switch {
	case s.State != Known:
	case kind == reflect.String:
		dst.SetString(s.Text)
	case kind == reflect.Bool:
		dst.SetBool(s.Bits != 0)
	case s.Form == number.Int && kind <= reflect.Int64 && bitSizes[kind] == 64:
		dst.SetInt(int64(s.Bits)) // it cannot overflow
	case kind <= reflect.Int64:
		i, err := s.Int(int(bitSizes[kind]))
		dst.SetInt(i)
		return err
	case kind <= reflect.Uintptr:
		u, err := s.Uint(int(bitSizes[kind]))
		dst.SetUint(u)
		return err
	default:
		f, err := s.Float(int(bitSizes[kind]))
		dst.SetFloat(f)
		return err
	}
	return nil
}

var bitSizes = [...]uint8{
	reflect.Int: strconv.IntSize, reflect.Int8: 8, reflect.Int16: 16, reflect.Int32: 32, reflect.Int64: 64,
	reflect.Uint: strconv.IntSize, reflect.Uint8: 8, reflect.Uint16: 16, reflect.Uint32: 32, reflect.Uint64: 64,
	reflect.Uintptr: strconv.IntSize, reflect.Float32: 32, reflect.Float64: 64,
}

// Load fills the zero Scalar s from src, a Go bool, string or number. Returning a Scalar
// would take longer than reading it.
func (s *Scalar) Load(src reflect.Value) (err error) {
	kind := src.Kind()
	s.Kind, s.State = KindFor(kind), Known
	switch {
	case kind == reflect.String:
		s.Text = src.String()
	case kind == reflect.Bool:
		if src.Bool() {
			s.Bits = 1
		}
	case kind <= reflect.Int64:
		s.Form, s.Bits = number.Int, uint64(src.Int())
	case kind <= reflect.Uintptr:
		s.Number = number.FromUint(src.Uint())
	default:
		s.Number, err = number.FromFloat(src.Float())
		if kind == reflect.Float32 && err == nil { // 0.1 must not come back as 0.10000000149
			s.Number, err = number.Parse(strconv.FormatFloat(src.Float(), 'f', -1, 32))
		}
	}
	return err
}
