package value

import (
	"reflect"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// Scalar is the Go types that a bool, string or number can be read as.
type Scalar interface {
	~bool | ~string |
		~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64
}

// Get reads the bool, string or number at path. It converts nothing: a string
// read as a number is [ErrType], and a number that T cannot hold is [ErrRange].
func Get[T Scalar](v Value, path string) (Optional[T], error) {
	var s tree.Scalar
	var out T
	err := tree.Value(v).ReadScalar(path, &s)
	if err == nil {
		err = s.Store(reflect.ValueOf(&out).Elem())
	}
	if err != nil {
		return Null[T](), tree.Value(v).Locate(path, err)
	}
	return Optional[T]{out, s.State}, nil
}
