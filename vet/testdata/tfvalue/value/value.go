// Package value stands in for the library's, with declarations only.
package value

import "iter"

type (
	Value           struct{}
	Reader          struct{}
	Optional[T any] struct{}
)

func (Optional[T]) Ptr() *T { return nil }

func (Value) At(string) (_ Value, _ error) { return }
func (Value) Read(func(*Reader)) error     { return nil }

func (*Reader) String(string) (_ Optional[string]) { return }
func (*Reader) Bool(string) (_ Optional[bool])     { return }
func (*Reader) Int(string) (_ Optional[int])       { return }
func (*Reader) Block(string) (*Reader, bool)       { return nil, false }
func (*Reader) Blocks(string) iter.Seq[*Reader]    { return nil }

func Get[T any](Value, string) (_ Optional[T], _ error) { return }
func Field[T any](*Reader, string) (_ Optional[T])      { return }
func Slice[T any](*Reader, string) (_ Optional[[]T])    { return }
