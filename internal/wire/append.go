// Package wire reads and writes single msgpack tokens, on strings and slices.
package wire

import (
	"encoding/binary"
	"math"

	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/tfvalue/tfvalue/internal/number"
)

// AppendNil appends nil.
func AppendNil(b []byte) []byte { return append(b, msgpcode.Nil) }

// AppendBool appends v.
func AppendBool(b []byte, v bool) []byte {
	if v {
		return append(b, msgpcode.True)
	}
	return append(b, msgpcode.False)
}

// AppendInt appends the shortest form of i.
func AppendInt(b []byte, i int64) []byte {
	switch {
	case i >= -32 && i <= math.MaxInt8:
		return append(b, byte(i))
	case i > math.MaxUint32:
		return binary.BigEndian.AppendUint64(append(b, msgpcode.Uint64), uint64(i))
	case i > 0:
		return appendSized(b, msgpcode.Uint8, uint32(i))
	case i >= math.MinInt8:
		return append(b, msgpcode.Int8, byte(i))
	case i >= math.MinInt16:
		return binary.BigEndian.AppendUint16(append(b, msgpcode.Int16), uint16(i))
	case i >= math.MinInt32:
		return binary.BigEndian.AppendUint32(append(b, msgpcode.Int32), uint32(i))
	}
	return binary.BigEndian.AppendUint64(append(b, msgpcode.Int64), uint64(i))
}

// AppendNumber appends a canonical number.
func AppendNumber(b []byte, n number.Number) []byte {
	switch n.Form {
	case number.Int:
		return AppendInt(b, int64(n.Bits))
	case number.Float:
		return binary.BigEndian.AppendUint64(append(b, msgpcode.Double), n.Bits)
	}
	return AppendString(b, n.Text)
}

// AppendString appends s as str.
func AppendString(b []byte, s string) []byte {
	if len(s) <= int(msgpcode.FixedStrMask) {
		return append(append(b, msgpcode.FixedStrLow|byte(len(s))), s...)
	}
	return append(appendSized(b, msgpcode.Str8, uint32(len(s))), s...)
}

// AppendBinary appends data as bin.
func AppendBinary(b, data []byte) []byte {
	return append(appendSized(b, msgpcode.Bin8, uint32(len(data))), data...)
}

// AppendArray appends the header of an array of n elements.
func AppendArray(b []byte, n int) []byte {
	return appendCount(b, msgpcode.FixedArrayLow, msgpcode.Array16, n)
}

// AppendMap appends the header of a map of n entries.
func AppendMap(b []byte, n int) []byte {
	return appendCount(b, msgpcode.FixedMapLow, msgpcode.Map16, n)
}

func appendExtension(b []byte, code byte, payload []byte) []byte {
	for i := range byte(5) {
		if len(payload) == 1<<i {
			return append(append(b, msgpcode.FixExt1+i, code), payload...)
		}
	}
	return append(append(appendSized(b, msgpcode.Ext8, uint32(len(payload))), code), payload...)
}

func appendCount(b []byte, fixed, code16 byte, n int) []byte {
	if n < 16 {
		return append(b, fixed|byte(n))
	}
	return appendWide(b, code16, uint32(n))
}

// appendSized relies on each family's 8, 16 and 32 bit codes being consecutive.
func appendSized(b []byte, code8 byte, n uint32) []byte {
	if n <= math.MaxUint8 {
		return append(b, code8, byte(n))
	}
	return appendWide(b, code8+1, n)
}

func appendWide(b []byte, code16 byte, n uint32) []byte {
	if n <= math.MaxUint16 {
		return binary.BigEndian.AppendUint16(append(b, code16), uint16(n))
	}
	return binary.BigEndian.AppendUint32(append(b, code16+1), n)
}
