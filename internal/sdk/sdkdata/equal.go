package sdkdata

// To the SDK, null, false, 0, "" and empty are all the same. Here that is spelt out as
// a key: a text that two values share exactly if they are equal in that way. A key is
// the value itself and not a hash of it, so a map of keys matches the elements of two
// sets in linear time and is never wrong.

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// IsBlank reports whether v is null, false, 0, "" or an empty collection.
func IsBlank(v tree.Value) bool {
	v = v.Flat()
	return v.State() == tree.Null || v.State() == tree.Known && v.IsZero()
}

// IsExactBlank reports whether v is a null or a zero on a Nullable path. There it means just what
// it says, and neither d nor the configuration need be asked which of the two is meant.
func IsExactBlank(f *Field, v tree.Value) bool { return f.Is(Nullable) && IsBlank(v) }

// IsZero reports whether v is false, 0, "" or an empty collection, and not null.
func IsZero(v tree.Value) bool { return v.State() == tree.Known && v.IsZero() }

// LooselyEqual reports whether the SDK takes a and b for the same.
func LooselyEqual(a, b tree.Value) bool { return Same(nil, a, b) }

// Same is LooselyEqual for two values of f, but on Nullable paths null is not zero.
func Same(f *Field, a, b tree.Value) bool {
	// Most values are equal outright, which takes no keys to see.
	if tree.Identical(a, b) || tree.Equal(a, b) {
		return true
	}
	// Most of the rest are primitives that plainly differ. Write-only values never do.
	if hasKeyOfItsOwn(a) && hasKeyOfItsOwn(b) && a.Kind() == b.Kind() && !f.Is(WriteOnly) {
		return false
	}
	buffer := keyBuffers.Get().(*[]byte)
	defer keyBuffers.Put(buffer)
	rules := keyRules{exact: Nullable}
	first := rules.append((*buffer)[:0], f, a)
	*buffer = rules.append(first, f, b)
	return bytes.Equal((*buffer)[:len(first)], (*buffer)[len(first):])
}

// SameBut is Same, but the parts that have one of the traits do not count.
func SameBut(traits Trait, f *Field, a, b tree.Value) bool {
	rules := keyRules{exact: Nullable, skip: traits}
	return tree.Equal(a, b) || keyOf(f, a, rules) == keyOf(f, b, rules)
}

// hasKeyOfItsOwn reports whether v is a primitive that the SDK takes for no other of its kind.
// It rounds any number but an int64.
func hasKeyOfItsOwn(v tree.Value) bool {
	if kind := v.Kind(); kind == shape.String || kind == shape.Bool {
		return v.State() == tree.Known
	}
	_, ok := v.Int64()
	return ok
}

var keyBuffers = sync.Pool{New: func() any { return new([]byte) }}

// LooseKey returns a text that two values share exactly if they are LooselyEqual. It
// is the same in every process, so it also gives the elements of a set an order.
func LooseKey(v tree.Value) string { return keyOf(nil, v, keyRules{}) }

// keyRules make a key tell more values apart, or fewer.
type keyRules struct {
	exact    Trait // on these fields null differs from zero
	skip     Trait // these fields do not count
	vague    bool  // an attribute with an unknown in it is unknown, as the SDK plans it
	defaults bool  // a null is the attribute's default
}

func keyOf(f *Field, v tree.Value, rules keyRules) string {
	buffer := keyBuffers.Get().(*[]byte)
	defer keyBuffers.Put(buffer)
	*buffer = rules.append((*buffer)[:0], f, v)
	return string(*buffer)
}

const blankKey = '0'

func (r keyRules) append(b []byte, f *Field, v tree.Value) []byte {
	if v = v.Flat(); r.defaults && v.State() == tree.Null && f.Is(Defaulted) {
		v = Default(f)
	}
	switch state := v.State(); {
	case f.Is(r.skip | WriteOnly), state == tree.Null: // no plan or state has a write-only value
		return append(b, blankKey)
	case state != tree.Known, r.vague && v.Kind() != shape.Object && !tree.IsWhollyKnown(v):
		return append(b, '?')
	}
	start := len(b)
	b = r.appendKnown(b, f, v)
	if b[start] == blankKey && f.Is(r.exact) {
		b[start] = 'z'
	}
	return b
}

func (r keyRules) appendKnown(b []byte, f *Field, v tree.Value) []byte {
	if v.IsZero() {
		return append(b, blankKey)
	}
	switch v.Kind() {
	case shape.Bool:
		return append(b, 't')
	case shape.String:
		return appendText(append(b, 's'), v.Text())
	case shape.Number:
		return appendNumber(b, v.Number())
	case shape.Object, shape.Map:
		return r.appendMapping(b, f, v)
	case shape.Set:
		return r.appendSet(b, f, v)
	}
	b = append(b, '[')
	for i := range v.Len() {
		b = r.appendElement(b, f.Child(i), v.Child(i))
	}
	return append(b, ']')
}

// appendElement gives an element with nothing in it one key, since the SDK has null
// for an empty block in one place, and an object of nulls in another.
func (r keyRules) appendElement(b []byte, f *Field, elem tree.Value) []byte {
	start := len(b)
	b = r.append(b, f, elem)
	if string(b[start:]) == "{}" {
		return append(b[:start], blankKey)
	}
	return b
}

func (r keyRules) appendMapping(b []byte, f *Field, v tree.Value) []byte {
	start, isMap := len(b), v.Kind() == shape.Map
	b = append(b, '{')
	for i := range v.Len() {
		entry, child := len(b), v.Child(i)
		b = appendText(append(b, 'k'), v.Key(i))
		value := len(b)
		b = r.append(b, f.Child(i), child)
		// A blank attribute is as good as none. In a map, only a null is.
		if isMap && child.State() == tree.Null || !isMap && b[value] == blankKey {
			b = b[:entry]
		}
	}
	if isMap && len(b) == start+1 {
		return append(b[:start], blankKey)
	}
	return append(b, '}')
}

// appendSet leaves out repeats, since the SDK merges elements that it finds equal.
func (r keyRules) appendSet(b []byte, f *Field, v tree.Value) []byte {
	keys := make([]string, v.Len())
	start := len(b)
	for i := range keys {
		b = r.appendElement(b[:start], f.Child(i), v.Child(i))
		keys[i] = string(b[start:])
	}
	slices.Sort(keys)
	b = append(b[:start], '[')
	for _, key := range slices.Compact(keys) {
		b = append(b, key...)
	}
	return append(b, ']')
}

func appendText(b []byte, text string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(text))), text...)
}

// appendNumber keeps an int64 whole, and rounds any other number as the SDK does.
func appendNumber(b []byte, n number.Number) []byte {
	if n.Form != number.Int {
		nearest := n.Nearest()
		n, _ = number.FromFloat(nearest) // only a NaN fails, and a Number is none
		if n.Form != number.Int {
			return binary.BigEndian.AppendUint64(append(b, 'f'), math.Float64bits(nearest))
		}
	}
	return binary.BigEndian.AppendUint64(append(b, 'i'), n.Bits)
}

// Weight counts the primitives in v that are not blank.
func Weight(v tree.Value) (n int) {
	v = v.Flat()
	if v.Kind().IsPrimitive() && !IsBlank(v) {
		return 1
	}
	for i := range v.Len() {
		n += Weight(v.Child(i))
	}
	return n
}

// Subtract returns the elements of the flat set v that have none that is the Same in others.
func Subtract(set *Field, v, others tree.Value) (left []tree.Value) {
	rules := keyRules{exact: Nullable}
	found := make(map[string]bool, others.Len())
	for i := range others.Len() {
		found[keyOf(set.Elem, others.Child(i), rules)] = true
	}
	for i := range v.Len() {
		if elem := v.Child(i); !found[keyOf(set.Elem, elem, rules)] || !tree.IsWhollyKnown(elem) {
			left = append(left, elem)
		}
	}
	return left
}

// HoldsBlank reports whether v or anything in it is blank or unknown.
func HoldsBlank(v tree.Value) bool {
	if v.State() != tree.Known || v.IsZero() {
		return true
	}
	for i := range v.Len() {
		if HoldsBlank(v.Child(i)) {
			return true
		}
	}
	return false
}
