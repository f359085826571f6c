package value

// A Change is an attribute before and after an update.
//
// As a struct field tagged omitzero it is one field of a JSON merge patch:
// absent if nothing changed, null if the attribute was unset, and otherwise the
// new value.
type Change[T comparable] struct{ Old, New Optional[T] }

// Changed reports whether New differs from Old.
func (c Change[T]) Changed() bool { return c.Old != c.New }

// IsZero reports whether nothing changed.
func (c Change[T]) IsZero() bool { return !c.Changed() }

// MarshalJSON writes New.
func (c Change[T]) MarshalJSON() ([]byte, error) { return c.New.MarshalJSON() }
