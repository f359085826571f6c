// Package number holds Terraform's exact numbers without reaching for math/big
// in the common cases.
package number

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// Precision is the number of bits that cty gives a number parsed from text.
const Precision = 512

// A Form says which field of a Number holds it. The first three are the wire's,
// and each number has just one of them.
type Form uint8

// The forms.
const (
	Int     Form = iota // Bits is an int64
	Float               // Bits is a float64: a fraction or an infinity
	Decimal             // Text is plain decimal notation for any other number
	Big                 // Big is as a cty value held it, and not an int64
)

// A Number is an exact number. The zero Number is 0.
type Number struct {
	Form Form
	Bits uint64
	Text string
	Big  *big.Float // never modified
}

var (
	errNaN      = fmt.Errorf("%w: NaN is not a number", paths.ErrRange)
	errFraction = fmt.Errorf("%w: not a whole number", paths.ErrRange)
)

func errOverflow(kind string, bits int) error {
	return fmt.Errorf("%w: does not fit in %s%d", paths.ErrRange, kind, bits)
}

// FromInt returns i.
func FromInt(i int64) Number { return Number{Bits: uint64(i)} }

// FromUint returns u.
func FromUint(u uint64) Number {
	if u > math.MaxInt64 {
		return Number{Form: Decimal, Text: strconv.FormatUint(u, 10)}
	}
	return Number{Bits: u}
}

// FromFloat returns f, which must not be NaN.
func FromFloat(f float64) (Number, error) {
	switch {
	case math.IsNaN(f):
		return Number{}, errNaN
	case f != math.Trunc(f) || math.IsInf(f, 0):
		return Number{Form: Float, Bits: math.Float64bits(f)}, nil
	case f >= -1<<63 && f < 1<<63:
		return FromInt(int64(f)), nil
	}
	return Number{Form: Decimal, Text: strconv.FormatFloat(f, 'f', 0, 64)}, nil
}

// FromBig returns f, which it keeps. Writing f as text is slow, and waits until
// Canonical is called.
func FromBig(f *big.Float) Number {
	if i, acc := f.Int64(); acc == big.Exact {
		return FromInt(i)
	}
	return Number{Form: Big, Big: f}
}

// Canonical returns n in one of the wire's forms.
func (n Number) Canonical() (Number, error) {
	if n.Form != Big {
		return n, nil
	}
	nearest, accuracy := n.Big.Float64()
	if accuracy == big.Exact {
		return FromFloat(nearest)
	}
	if short, ok := n.shortDecimal(nearest); ok {
		return short, nil
	}
	if err := CheckSize(n.Big); err != nil {
		return Number{}, err
	}
	digits := -1
	if n.Big.IsInt() && (n.Big.Prec() != Precision || n.Big.MantExp(nil) <= Precision) {
		digits = 0 // the shortest text of a narrow whole number is another number
	}
	text := n.Big.Text('f', digits)
	if len(text) > maxText {
		return Number{}, errSize
	}
	return Number{Form: Decimal, Text: text}, nil
}

// shortDecimal finds the text of a fraction that was parsed from a few digits, as 0.1 in
// a configuration is. math/big takes thirty times as long to work it out as to check it.
func (n Number) shortDecimal(nearest float64) (Number, bool) {
	if n.Big.Prec() != Precision || n.Big.IsInt() || nearest == 0 {
		return Number{}, false
	}
	guess := Number{Form: Decimal, Text: strconv.FormatFloat(nearest, 'f', -1, 64)}
	return guess, guess.BigFloat().Cmp(n.Big) == 0
}

// IsWhole reports whether n is an integer.
func (n Number) IsWhole() bool {
	switch n.Form {
	case Float:
		return false
	case Decimal:
		return !strings.Contains(n.Text, ".")
	case Big:
		return n.Big.IsInt()
	}
	return true
}

// Int returns n as a signed integer of the given size.
func (n Number) Int(bits int) (int64, error) {
	i := int64(n.Bits)
	switch {
	case n.Form == Int && i<<(64-bits)>>(64-bits) == i:
		return i, nil
	case !n.IsWhole():
		return 0, errFraction
	}
	return 0, errOverflow("int", bits)
}

// Uint returns n as an unsigned integer of the given size.
func (n Number) Uint(bits int) (uint64, error) {
	if !n.IsWhole() {
		return 0, errFraction
	}
	u, fits := n.Bits, int64(n.Bits) >= 0
	if n.Form != Int {
		var acc big.Accuracy
		u, acc = n.BigFloat().Uint64()
		fits = acc == big.Exact
	}
	if !fits || bits < 64 && u>>bits != 0 {
		return 0, errOverflow("uint", bits)
	}
	return u, nil
}

// Float returns n as a float of the given size. A decimal is rounded, but never
// to zero or infinity, and an int64 never to a different integer.
func (n Number) Float(bits int) (float64, error) {
	f := n.Nearest()
	infinite := n.Form == Float && math.IsInf(f, 0) || n.Form == Big && n.Big.IsInf()
	if bits == 32 {
		f = float64(float32(f))
	}
	fits := infinite || f != 0 && !math.IsInf(f, 0)
	if n.Form == Int {
		// The SDK stores a large float as its shortest text, which must read back.
		i := int64(n.Bits)
		fits = f < 1<<63 && int64(f) == i || strconv.FormatFloat(f, 'f', -1, bits) == strconv.FormatInt(i, 10)
	}
	if !fits {
		return 0, errOverflow("float", bits)
	}
	return f, nil
}

// Nearest returns the float64 nearest to n.
func (n Number) Nearest() (f float64) {
	switch n.Form {
	case Int:
		f = float64(int64(n.Bits))
	case Float:
		f = math.Float64frombits(n.Bits)
	case Decimal:
		f, _ = strconv.ParseFloat(n.Text, 64) // out of range is an infinity
	case Big:
		f, _ = n.Big.Float64()
	}
	return f
}

// BigFloat returns a new copy of n, at the precision that cty would give it.
func (n Number) BigFloat() *big.Float {
	switch n.Form {
	case Int:
		return new(big.Float).SetInt64(int64(n.Bits))
	case Float:
		return big.NewFloat(n.Nearest())
	case Decimal:
		f, _, _ := big.ParseFloat(n.Text, 10, Precision, big.ToNearestEven) // Text is well formed
		return f
	}
	return new(big.Float).Copy(n.Big)
}

// BigInt returns n as a new big.Int.
func (n Number) BigInt() (*big.Int, error) {
	n, err := n.Canonical()
	switch {
	case err != nil:
		return nil, err
	case !n.IsWhole():
		return nil, errFraction
	case n.Form == Int:
		return big.NewInt(int64(n.Bits)), nil
	}
	i, _ := new(big.Int).SetString(n.Text, 10)
	return i, nil
}

// AppendText appends a canonical n in plain decimal notation. Two numbers are
// equal to cty when these texts are, so the float 0.1 equals the decimal.
func (n Number) AppendText(b []byte) []byte {
	switch n.Form {
	case Int:
		return strconv.AppendInt(b, int64(n.Bits), 10)
	case Float:
		return strconv.AppendFloat(b, n.Nearest(), 'f', -1, 64)
	}
	return append(b, n.Text...)
}

// Equal reports whether two canonical numbers are equal to cty.
func (n Number) Equal(m Number) bool {
	if n.Form == m.Form || n.Form == Int || m.Form == Int {
		return n == m
	}
	var a, b [32]byte
	return string(n.AppendText(a[:0])) == string(m.AppendText(b[:0]))
}
