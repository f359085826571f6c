package wire

import (
	"math"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/ctystrings"

	"github.com/tfvalue/tfvalue/internal/number"
)

// RefinedCode is the extension code of an unknown with refinements.
const RefinedCode = 12

// The keys of a refinement map.
const (
	keyNull = iota + 1
	keyPrefix
	keyMin
	keyMax
	keyMinLength
	keyMaxLength
)

const (
	maxPayload = 1024 // cty refuses more
	maxPrefix  = 256
	// cty expands a list of fixed length into that many unknowns.
	maxFixedLength = 256
)

// Unknown returns an unknown of type ty, refined by payload. Refinements may
// always be dropped, so those that are malformed, contradictory or meant for
// another type are.
func Unknown(ty cty.Type, payload string) (v cty.Value) {
	v = cty.UnknownVal(ty)
	class, entries, pos := Read(payload, 0)
	if class != Map || len(payload) > maxPayload || ty == cty.DynamicPseudoType {
		return v
	}
	defer func() { _ = recover() }() // how cty reports a refinement that cannot hold
	b := v.Refine()
	least, most := 0, math.MaxInt
	for range entries {
		keyClass, key, _ := Read(payload, pos)
		start, keyOK := skip(payload, pos)
		end, valueOK := skip(payload, start)
		if !keyOK || !valueOK {
			return v
		}
		class, arg, next := Read(payload, start)
		switch pos = end; {
		case keyClass != Int:
		case key == keyNull && class == Bool:
			if arg == 1 {
				return v
			}
			b.NotNull()
		case key == keyPrefix && class == Text && utf8.ValidString(payload[next-int(arg):next]):
			b.StringPrefixFull(payload[next-int(arg) : next])
		case key == keyMin && class == Array && arg == 2:
			b.NumberRangeLowerBound(readBound(payload, next))
		case key == keyMax && class == Array && arg == 2:
			b.NumberRangeUpperBound(readBound(payload, next))
		case key == keyMinLength && class == Int:
			least = int(arg)
		case key == keyMaxLength && class == Int:
			most = int(arg)
		}
	}
	if least > 0 {
		b.CollectionLengthLowerBound(least)
	}
	if most != math.MaxInt && (least != most || least <= maxFixedLength) {
		b.CollectionLengthUpperBound(most)
	}
	return b.NewValue()
}

// readBound returns an unknown, which bounds nothing, for a malformed bound.
func readBound(payload string, pos int) (bound cty.Value, inclusive bool) {
	class, arg, next := Read(payload, pos)
	flagClass, flag, _ := Read(payload, next)
	if class.IsNumber() && flagClass == Bool {
		if n, err := Number(payload, class, arg, next); err == nil {
			return cty.NumberVal(n.BigFloat()), flag == 1
		}
	}
	return cty.UnknownVal(cty.Number), false
}

// AppendUnknown appends an unknown with the refinements of v, an unmarked unknown.
func AppendUnknown(b []byte, v cty.Value) []byte {
	if payload := Refinements(v); payload != nil {
		return appendExtension(b, RefinedCode, payload)
	}
	return AppendPlainUnknown(b)
}

// AppendPlainUnknown appends an unknown of which nothing is known.
func AppendPlainUnknown(b []byte) []byte { return appendExtension(b, 0, []byte{0}) }

// Refinements returns the payload for the unmarked unknown v, or nil.
func Refinements(v cty.Value) []byte {
	ty := v.Type()
	if ty == cty.DynamicPseudoType {
		return nil
	}
	known := v.Range()
	b := AppendMap(nil, 0)
	entry := func(key byte) []byte {
		b[0]++ // a map this small counts its entries in its code
		return append(b, key)
	}
	bound := func(key byte, limit cty.Value, inclusive bool) {
		if !limit.IsKnown() || limit.AsBigFloat().IsInf() {
			return
		}
		if n, err := number.FromBig(limit.AsBigFloat()).Canonical(); err == nil {
			b = AppendBool(AppendNumber(AppendArray(entry(key), 2), n), inclusive)
		}
	}
	if known.DefinitelyNotNull() {
		b = AppendBool(entry(keyNull), false)
	}
	switch {
	case ty == cty.String:
		prefix := known.StringPrefix()
		if len(prefix) > maxPrefix {
			prefix = ctystrings.SafeKnownPrefix(prefix[:maxPrefix-1])
		}
		if prefix != "" && utf8.ValidString(prefix) { // cty refuses any other
			b = AppendString(entry(keyPrefix), prefix)
		}
	case ty == cty.Number:
		limit, inclusive := known.NumberLowerBound()
		bound(keyMin, limit, inclusive)
		limit, inclusive = known.NumberUpperBound()
		bound(keyMax, limit, inclusive)
	case ty.IsCollectionType():
		if n := known.LengthLowerBound(); n > 0 {
			b = AppendInt(entry(keyMinLength), int64(n))
		}
		if n := known.LengthUpperBound(); n < math.MaxInt {
			b = AppendInt(entry(keyMaxLength), int64(n))
		}
	}
	if len(b) == 1 || len(b) > maxPayload {
		return nil
	}
	return b
}
