package tree

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A Source is a value held elsewhere. Errors carry no path: callers add it.
type Source interface {
	Shape() *shape.Shape
	At(path string) (Value, error)
	Scalar(path string) (Scalar, error)
	Cty() (cty.Value, error)

	// Flat lays out the top level, whose shape is s, as a flat or an unavailable value.
	// Children may stay lazy. Each call of Len, Child or Key on a lazy Value comes
	// here, so a Source that cannot change should keep its result.
	Flat(s *shape.Shape) Value
}

// Lazy returns a view of src.
func Lazy(src Source) Value { return Value{owner: ownedBySource(src)} }

// Failed returns an unavailable value whose reads give err.
func Failed(err error) Value { return Lazy(&failure{err}) }

// A failure is the Source of an unavailable value.
type failure struct{ err error }

// unavailable stands for the Source of the zero Value.
var unavailable Source = &failure{paths.ErrUnavailable}

func (f *failure) Shape() *shape.Shape           { return shape.Leaf(shape.Invalid) }
func (f *failure) At(string) (Value, error)      { return Lazy(f), f.err }
func (f *failure) Scalar(string) (Scalar, error) { return Scalar{}, f.err }
func (f *failure) Cty() (cty.Value, error)       { return cty.NilVal, f.err }

func (f *failure) Flat(*shape.Shape) Value {
	if f == unavailable {
		return Value{}
	}
	return Lazy(f)
}
