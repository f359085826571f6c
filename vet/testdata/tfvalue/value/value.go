// Package value stands in for the library's, with declarations only.
package value

type (
	Value           struct{}
	Optional[T any] struct{}
	Change[T any]   struct{ Old, New Optional[T] }
)

func (Optional[T]) Ptr() *T            { return nil }
func (Optional[T]) Get() (_ T, _ bool) { return }
func (Optional[T]) OrZero() (_ T)      { return }

func (Value) At(string) (_ Value, _ error) { return }

func Get[T any](Value, string) (_ Optional[T], _ error) { return }
