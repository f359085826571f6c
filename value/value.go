// Package value reads Terraform values with Go types, and keeps null and unknown
// apart from zero.
//
// A [Value] is an immutable view. [Get] reads one scalar from it as an
// [Optional], and package convert reads all of it into a Go type. This is the raw level,
// which returns errors. To read a provider's d, package tfvalue is shorter.
//
// # Paths
//
// Paths are those of the SDK's d.Get: rule.0.port, tags.env, and rule.# for a
// length. A key that needs it is quoted as in Go: tags["a.b"]. The empty path is
// the value itself. Sets are iterated, never indexed.
//
// # Rules
//
//  1. Null and unknown are data. A name outside the type, a wrong type, an
//     overflow and a missing source are errors, and never read as null.
//  2. Below a null parent all is null, and below an unknown one all is unknown.
//     A list index or map key that is not there is null. The rest of the path is
//     still checked against the type.
//  3. An unknown collection never looks empty: ranging over it is [ErrUnknown].
//  4. Numbers are exact, but for the rounding of a decimal read as a float.
//  5. cty marks never block a read, and [Value.Cty] gives them back.
//  6. No error, and no printed form of a Value, holds a value.
package value

import (
	"fmt"
	"iter"
	"log/slog"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Value is a small, immutable view of a Terraform value. The zero Value is
// unavailable: reading it is [ErrUnavailable]. Compare Values with
// [Value.Equal]; == does not compile.
type Value opaque

type opaque = tree.Value

// FromCty returns a view of v, without copying it. For cty.NilVal it returns the
// zero Value.
func FromCty(v cty.Value) Value { return Value(tree.Zclconf.View(v)) }

// Cty returns v as a cty value, with its marks and those of its parents.
func (v Value) Cty() (cty.Value, error) {
	out, err := tree.Value(v).Cty()
	if err != nil {
		return cty.NilVal, v.locate(err)
	}
	return out, nil
}

// Available reports whether v can be read.
func (v Value) Available() bool { return tree.Value(v).Err() == nil }

// Type returns the type of v, or cty.NilType if v is unavailable.
func (v Value) Type() cty.Type { return tree.Value(v).Shape().Type() }

// IsNull reports whether v is null. An unavailable Value is not.
func (v Value) IsNull() bool { return tree.Value(v).State() == tree.Null }

// IsUnknown reports whether v as a whole is unknown.
func (v Value) IsUnknown() bool { return tree.Value(v).State() == tree.Unknown }

// Equal reports whether v and w have the same type and content. Unknowns equal
// each other. Marks, refinements and the order of sets do not count.
func (v Value) Equal(w Value) bool { return tree.Equal(tree.Value(v), tree.Value(w)) }

// At returns the value at path. Its errors, like those of its elements, have the whole
// path from v.
func (v Value) At(path string) (Value, error) {
	at, err := tree.Value(v).At(path)
	if err != nil {
		return Value{}, tree.Value(v).Locate(path, err)
	}
	return Value(tree.FoundAt(tree.Value(v), path, at)), nil
}

// Len returns the number of elements or attributes, which is 0 for null.
func (v Value) Len() (int, error) {
	t := tree.Value(v)
	if isLazyCollection(t) {
		// The count step spares a set the sorting that cty does before iteration.
		n, err := Get[int](v, "#")
		return n.OrZero(), err
	}
	c, err := open(t, shape.Kind.IsContainer, "a collection")
	return c.Len(), v.locate(err)
}

// isLazyCollection reports whether v is a known list, set, map or tuple that is not laid out.
func isLazyCollection(v tree.Value) bool {
	if v.IsFlat() {
		return false
	}
	s, err := v.Scalar("")
	return err == nil && s.State == tree.Known && s.Kind.IsContainer() && s.Kind != shape.Object
}

// Elements ranges over a list, tuple or set; a set has no promised order. Null
// has no elements. On error the sequence is empty, not nil.
func (v Value) Elements() (iter.Seq[Value], error) {
	c, err := open(tree.Value(v), shape.Kind.IsSequence, "a list, set or tuple")
	return func(yield func(Value) bool) {
		child := tree.FoundChildren(tree.Value(v), c)
		for i := range c.Len() {
			if !yield(Value(child(i))) {
				return
			}
		}
	}, v.locate(err)
}

// Entries ranges over a map or object in key order. Null has no entries. On
// error the sequence is empty, not nil.
func (v Value) Entries() (iter.Seq2[string, Value], error) {
	c, err := open(tree.Value(v), shape.Kind.IsMapping, "a map or object")
	return func(yield func(string, Value) bool) {
		child := tree.FoundChildren(tree.Value(v), c)
		for i := range c.Len() {
			if !yield(c.Key(i), Value(child(i))) {
				return
			}
		}
	}, v.locate(err)
}

// Format writes the kind of v and whether it is null or unknown, for every verb.
// It never writes the content, which may be secret.
func (v Value) Format(f fmt.State, _ rune) { fmt.Fprint(f, v.describe()) }

// LogValue logs what Format writes.
func (v Value) LogValue() slog.Value { return slog.StringValue(v.describe()) }

func (v Value) describe() string {
	s, err := tree.Value(v).Scalar("")
	switch {
	case err != nil:
		return "Value(unavailable)"
	case s.State == tree.Null:
		return fmt.Sprintf("Value(null %s)", s.Kind)
	case s.State == tree.Unknown:
		return fmt.Sprintf("Value(unknown %s)", s.Kind)
	}
	return fmt.Sprintf("Value(%s)", s.Kind)
}

// open readies a container for iteration. With ErrUnknown it returns it too.
func open(v tree.Value, accepts func(shape.Kind) bool, want string) (tree.Value, error) {
	v = v.Flat()
	if err := v.Err(); err != nil {
		return tree.Value{}, err
	}
	kind := v.Kind()
	if kind != shape.Dynamic && !accepts(kind) {
		return tree.Value{}, fmt.Errorf("%w: want %s, have %s", ErrType, want, kind)
	}
	if v.State() == tree.Unknown {
		return v, ErrUnknown
	}
	return v, nil
}

// locate makes an Error, at the path of v, of any error but nil.
func (v Value) locate(err error) error {
	if err == nil {
		return nil
	}
	return tree.Value(v).Locate("", err)
}
