// Package wire reads single msgpack tokens, and the refinements of unknowns.
package wire

import (
	"errors"
	"math"

	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/tfvalue/tfvalue/internal/number"
)

// A Class is a family of msgpack codes.
type Class uint8

// The classes, with what Read returns as arg.
const (
	Broken    Class = iota // cut short, or the reserved code
	Nil                    //
	Bool                   // 0 or 1
	Int                    // an int64
	Uint                   // a uint64 above math.MaxInt64
	Float                  // the bits of a float64
	Text                   // str or bin: its length; the bytes end at next
	Array                  // its length
	Map                    // its length
	Extension              // the length of its code and payload, which end at next
)

var classNames = [...]string{"broken data", "nil", "bool", "number", "number", "number", "string", "array", "map", "extension"}

func (c Class) String() string { return classNames[c] }

// ErrBroken goes with the class Broken.
var ErrBroken = errors.New("msgpack data is cut short or malformed")

// A header describes one leading byte.
type header struct {
	class Class
	width uint8 // bytes of argument that follow
	arg   int8  // the argument, if none follow
}

var headers = func() (t [256]header) {
	for i := range t {
		c := byte(i)
		switch {
		case msgpcode.IsFixedNum(c):
			t[c] = header{Int, 0, int8(c)}
		case msgpcode.IsFixedString(c):
			t[c] = header{Text, 0, int8(c & msgpcode.FixedStrMask)}
		case msgpcode.IsFixedArray(c):
			t[c] = header{Array, 0, int8(c & msgpcode.FixedArrayMask)}
		case msgpcode.IsFixedMap(c):
			t[c] = header{Map, 0, int8(c & msgpcode.FixedMapMask)}
		case msgpcode.IsFixedExt(c):
			t[c] = header{Extension, 0, 1 << (c - msgpcode.FixExt1)}
		}
	}
	family := func(class Class, first byte, widths ...uint8) {
		for i, w := range widths {
			t[first+byte(i)] = header{class: class, width: w}
		}
	}
	family(Nil, msgpcode.Nil, 0)
	family(Bool, msgpcode.False, 0)
	t[msgpcode.True] = header{Bool, 0, 1}
	family(Text, msgpcode.Bin8, 1, 2, 4)
	family(Text, msgpcode.Str8, 1, 2, 4)
	family(Extension, msgpcode.Ext8, 1, 2, 4)
	family(Float, msgpcode.Float, 4, 8)
	family(Uint, msgpcode.Uint8, 1, 2, 4, 8)
	family(Int, msgpcode.Int8, 1, 2, 4, 8)
	family(Array, msgpcode.Array16, 2, 4)
	family(Map, msgpcode.Map16, 2, 4)
	return t
}()

// Read reads the token at data[pos:]. No length that it returns exceeds the
// bytes that are left.
func Read[Data string | []byte](data Data, pos int) (class Class, arg uint64, next int) {
	if pos >= len(data) {
		return Broken, 0, pos
	}
	h := headers[data[pos]]
	class, arg, next = h.class, uint64(h.arg), pos+1
	if h.width > 0 {
		if int(h.width) > len(data)-next {
			return Broken, 0, pos
		}
		for end := next + int(h.width); next < end; next++ {
			arg = arg<<8 | uint64(data[next])
		}
		spare := 64 - 8*h.width
		switch {
		case class == Int:
			arg = uint64(int64(arg) << spare >> spare)
		case class == Uint && arg <= math.MaxInt64:
			class = Int
		case class == Float && h.width == 4:
			arg = math.Float64bits(float64(math.Float32frombits(uint32(arg))))
		}
	}
	if class < Text {
		return class, arg, next
	}
	if class == Extension {
		arg++
	}
	if arg > uint64(len(data)-next) {
		return Broken, 0, pos
	}
	if class == Text || class == Extension {
		next += int(arg)
	}
	return class, arg, next
}

// Number reads a token of class Int, Uint, Float or Text as a number.
func Number(data string, class Class, arg uint64, next int) (number.Number, error) {
	switch class {
	case Int:
		return number.FromInt(int64(arg)), nil
	case Uint:
		return number.FromUint(arg), nil
	case Float:
		return number.FromFloat(math.Float64frombits(arg))
	}
	return number.Parse(data[next-int(arg) : next])
}

// IsNumber reports whether tokens of class c can hold a number.
func (c Class) IsNumber() bool { return Int <= c && c <= Text }

// Skip returns the position after the whole value at pos.
func Skip[Data string | []byte](data Data, pos int) (int, bool) {
	for left := uint64(1); left > 0; left-- {
		class, arg, next := Read(data, pos)
		pos = next
		switch class {
		case Broken:
			return 0, false
		case Array:
			left += arg
		case Map:
			left += 2 * arg
		}
	}
	return pos, true
}
