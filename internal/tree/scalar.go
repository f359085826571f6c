package tree

import (
	"reflect"
	"strconv"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A Scalar is the kind and state of any value, and the content of a known
// primitive. A string borrows the Number's Text, and a bool its Bits.
type Scalar struct {
	Kind  shape.Kind
	State State
	number.Number
}

// StringScalar returns the known string s.
func StringScalar(s string) Scalar { return Scalar{shape.String, Known, number.Number{Text: s}} }

// NumberScalar returns the known number n.
func NumberScalar(n number.Number) Scalar { return Scalar{shape.Number, Known, n} }

// BoolScalar returns the known bool b.
func BoolScalar(b bool) Scalar {
	s := Scalar{Kind: shape.Bool, State: Known}
	if b {
		s.Bits = 1
	}
	return s
}

// FromNumber returns a canonical number as a Value.
func FromNumber(n number.Number) Value { return FromScalar(NumberScalar(n)) }

// FromScalar returns a primitive as a Value, with its text in NFC.
func FromScalar(s Scalar) Value {
	leaf := shape.Leaf(s.Kind)
	switch {
	case s.State == Null:
		return NullOf(leaf)
	case s.State == Unknown:
		return UnknownOf(leaf)
	case s.Kind == shape.String:
		return FromVerbatim(Normalize(s.Text))
	case s.Form == number.Int && s.Bits < uint64(len(smallNodes)):
		return Value{shape: leaf, node: &smallNodes[s.Bits]}
	}
	n, err := s.Canonical()
	switch {
	case err != nil:
		return Failed(err)
	case n.Form == number.Decimal:
		return fromText(leaf, number.Decimal, n.Text)
	}
	return Value{shape: leaf, node: &node{tag: bitsTag, form: n.Form, x: n.Bits}}
}

// smallNodes are shared by the bools and the commonest numbers.
var smallNodes = func() (nodes [256]node) {
	for i := range nodes {
		nodes[i] = node{tag: bitsTag, x: uint64(i)}
	}
	return nodes
}()

// FromVerbatim returns the string s as a Value, byte for byte.
func FromVerbatim(s string) Value { return fromText(shape.Leaf(shape.String), 0, s) }

// fromText makes a tree of one node in one allocation.
func fromText(s *shape.Shape, form number.Form, text string) Value {
	if text == "" {
		return Value{shape: s, node: emptyNode}
	}
	one := &struct {
		tree    Tree
		node    node
		strings [1]string
	}{node: node{tag: textTag, form: form, held: true, n: 1}, strings: [1]string{text}}
	one.tree.strings = one.strings[:]
	return Value{src: &one.tree, shape: s, node: &one.node}
}

// Scalar reads the value at path without building a Value for it. Its error has
// no path yet: see Locate.
func (v Value) Scalar(path string) (s Scalar, err error) {
	err = v.ReadScalar(path, &s)
	return s, err
}

// ReadScalar is Scalar for the hottest paths, where copying the result shows. s
// must be zero.
func (v Value) ReadScalar(path string, s *Scalar) (err error) {
	if path != "" && v.node != nil {
		if v, path, err = v.walk(path, 0); err != nil {
			return err
		}
	}
	n := v.node
	if n == nil {
		if src, ok := v.src.(Source); ok {
			*s, err = src.Scalar(path)
			return err
		}
		return v.Err()
	}
	s.Kind, s.State, s.Form = v.shape.Kind, n.state(), n.form
	switch n.tag {
	case bitsTag:
		s.Bits = n.x
	case textTag:
		s.Text = v.Text()
	}
	return nil
}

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
	if want := KindFor(kind); want != s.Kind && s.Kind != shape.Dynamic {
		return paths.WrongType(want, s.Kind)
	}
	switch {
	case s.State != Known:
	case kind == reflect.String:
		dst.SetString(s.Text)
	case kind == reflect.Bool:
		dst.SetBool(s.Bits != 0)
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

const wordBits = 32 << (^uint(0) >> 63)

var bitSizes = [...]uint8{
	reflect.Int: wordBits, reflect.Int8: 8, reflect.Int16: 16, reflect.Int32: 32, reflect.Int64: 64,
	reflect.Uint: wordBits, reflect.Uint8: 8, reflect.Uint16: 16, reflect.Uint32: 32, reflect.Uint64: 64,
	reflect.Uintptr: wordBits, reflect.Float32: 32, reflect.Float64: 64,
}

// ScalarOf reads a Go bool, string or number.
func ScalarOf(src reflect.Value) (Scalar, error) {
	switch kind := src.Kind(); {
	case kind == reflect.String:
		return StringScalar(src.String()), nil
	case kind == reflect.Bool:
		return BoolScalar(src.Bool()), nil
	case kind <= reflect.Int64:
		return NumberScalar(number.FromInt(src.Int())), nil
	case kind <= reflect.Uintptr:
		return NumberScalar(number.FromUint(src.Uint())), nil
	}
	n, err := number.FromFloat(src.Float())
	if src.Kind() == reflect.Float32 && err == nil { // 0.1 must not come back as 0.10000000149
		n, err = number.Parse(strconv.FormatFloat(src.Float(), 'f', -1, 32))
	}
	return NumberScalar(n), err
}
