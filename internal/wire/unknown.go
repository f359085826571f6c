package wire

import (
	"math"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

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
		start, keyOK := Skip(payload, pos)
		end, valueOK := Skip(payload, start)
		if !keyOK || !valueOK {
			return v
		}
		class, arg, next := Read(payload, start)
		pos = end
		switch {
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
	wouldExpand := least == most && least > maxFixedLength
	if most != math.MaxInt && !wouldExpand {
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

// Refinements returns the payload that cty writes for the unmarked unknown v. It is
// empty if v has no refinements, or has some that cty could not read back.
func Refinements(v cty.Value) string {
	if !isWritable(v) {
		return ""
	}
	written, err := ctymsgpack.Marshal(v, v.Type())
	if err != nil {
		return ""
	}
	data := string(written)
	class, arg, next := Read(data, 0)
	if class != Extension || arg > 1+maxPayload {
		return ""
	}
	return data[PayloadStart(data, arg, next):next]
}

// isWritable reports whether cty can write the refinements of v. It refuses to read a
// prefix that is not UTF-8, and would take minutes to spell out an extreme bound.
func isWritable(v cty.Value) bool {
	switch v.Type() {
	case cty.String:
		return utf8.ValidString(v.Range().StringPrefix())
	case cty.Number:
		lower, _ := v.Range().NumberLowerBound()
		upper, _ := v.Range().NumberUpperBound()
		return isModest(lower) && isModest(upper)
	}
	return true
}

func isModest(bound cty.Value) bool {
	return !bound.IsKnown() || number.CheckSize(bound.AsBigFloat()) == nil
}

// PayloadStart returns where the refinements begin in the Extension token for which Read
// gave arg and next. They end at next. Extensions with other codes have none.
func PayloadStart(data string, arg uint64, next int) int {
	code := next - int(arg)
	if data[code] != RefinedCode {
		return next
	}
	return code + 1
}
