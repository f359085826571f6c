package value

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"fmt"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// An Optional is null, unknown, or a T. The zero Optional is null. Optionals
// compare with == when T does.
type Optional[T any] struct {
	// Package internal/bind relies on the order of these fields.
	value T // the zero T unless state is Known
	state tree.State
}

// Of returns the Optional that holds v.
func Of[T any](v T) Optional[T] { return Optional[T]{v, tree.Known} }

// Null returns the null Optional.
func Null[T any]() Optional[T] { return Optional[T]{} }

// Unknown returns the Optional of a value that is known only after apply.
func Unknown[T any]() Optional[T] { return Optional[T]{state: tree.Unknown} }

// FromPtr returns null for nil, and otherwise Of(*p).
func FromPtr[T any](p *T) Optional[T] {
	if p == nil {
		return Null[T]()
	}
	return Of(*p)
}

// Get returns the T, and whether there is one.
func (o Optional[T]) Get() (T, bool) { return o.value, o.state == tree.Known }

// IsNull reports whether o is null.
func (o Optional[T]) IsNull() bool { return o.state == tree.Null }

// IsUnknown reports whether o is unknown.
func (o Optional[T]) IsUnknown() bool { return o.state == tree.Unknown }

// IsZero reports whether o is null, so that the omitzero JSON option leaves out
// null and keeps false.
func (o Optional[T]) IsZero() bool { return o.IsNull() }

// Or returns the T, or fallback if o is null or unknown.
func (o Optional[T]) Or(fallback T) T {
	if o.state != tree.Known {
		return fallback
	}
	return o.value
}

// OrZero returns the T, or the zero T if o is null or unknown.
func (o Optional[T]) OrZero() T { return o.value }

// Ptr returns a pointer to a copy of the T, or nil if o is null or unknown.
func (o Optional[T]) Ptr() *T {
	if o.state != tree.Known {
		return nil
	}
	return &o.value
}

// String returns "null", "unknown", or the T as fmt.Sprint writes it.
func (o Optional[T]) String() string {
	switch o.state {
	case tree.Null:
		return "null"
	case tree.Unknown:
		return "unknown"
	}
	return fmt.Sprint(o.value)
}

// MarshalJSONTo writes what a *T would, under the caller's options: the T, or null. An
// unknown is [ErrUnknown]. Both encoding/json and encoding/json/v2 call it.
func (o Optional[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if o.state == tree.Unknown {
		return ErrUnknown
	}
	return jsonv2.MarshalEncode(enc, o.Ptr())
}

// UnmarshalJSONFrom reads what a *T would, under the caller's options: null or a T.
func (o *Optional[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	p := o.Ptr()
	if err := jsonv2.UnmarshalDecode(dec, &p); err != nil {
		return err
	}
	*o = FromPtr(p)
	return nil
}

// MarshalJSON is [Optional.MarshalJSONTo] for other JSON libraries.
func (o Optional[T]) MarshalJSON() ([]byte, error) { return json.Marshal(o) }

// UnmarshalJSON is [Optional.UnmarshalJSONFrom] for other JSON libraries.
func (o *Optional[T]) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, o) }
