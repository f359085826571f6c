// Package msgpack reads and writes values in Terraform's msgpack wire format.
//
// It covers every cty type but capsules: dynamic values, unknowns with their
// refinements, exact big and decimal numbers. Text is normalised to NFC, and
// equal elements of a set are merged unless they hold an unknown.
//
// # Limits
//
// Malformed input, and input past these limits, gives an error with its path, in
// time and memory proportional to the input:
//
//   - 512 levels of nesting, counted across values and dynamic types;
//   - numbers within 1e±1000, of at most 4,096 characters;
//   - 2 GiB of input.
package msgpack

import (
	"fmt"
	"math"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// A Codec reads and writes values of one type. It is safe for concurrent use.
type Codec struct {
	shape *shape.Shape
	types typeCache
}

var (
	errOpaque   = fmt.Errorf("%w: capsules and cty.NilType have no wire form", paths.ErrType)
	errNoType   = fmt.Errorf("%w: the Codec was not made by NewCodec", paths.ErrType)
	errTooLarge = fmt.Errorf("%w: more than 2 GiB of data", paths.ErrRange)
)

// NewCodec compiles a Codec for ty. Optional-attribute markers are ignored.
func NewCodec(ty cty.Type) (*Codec, error) {
	s := shape.Of(ty)
	if err := checkEncodable(s, 0); err != nil {
		return nil, paths.At(err)
	}
	return &Codec{shape: s}, nil
}

func checkEncodable(s *shape.Shape, depth int) error {
	switch {
	case s.Opaque:
		return errOpaque
	case depth+s.Depth > shape.MaxDepth:
		return shape.ErrDepth
	}
	return nil
}

// Decode reads one value that fills data. It does not keep data.
func (c *Codec) Decode(data []byte) (value.Value, error) {
	switch {
	case c == nil || c.shape == nil:
		return value.Value{}, paths.At(errNoType)
	case len(data) > math.MaxInt32:
		return value.Value{}, paths.At(errTooLarge)
	}
	d := decoder{data: string(data), unclaimed: len(data), types: &c.types}
	d.tree = tree.NewBuilder(d.data)
	s, err := d.value(0, c.shape, 0)
	if err == nil && d.pos < len(data) {
		err = errTrailing
	}
	if err != nil {
		d.tree.Discard()
		return value.Value{}, paths.At(err)
	}
	return value.Value(d.tree.Finish(s)), nil
}

// Encode writes v in the shortest form, with keys sorted and set elements in the
// order that v has them. It converts nothing: a value of another type is an
// error. So is a cty mark, which the wire would silently lose.
func (c *Codec) Encode(v value.Value) ([]byte, error) {
	if c == nil || c.shape == nil {
		return nil, paths.At(errNoType)
	}
	t := tree.Value(v)
	if err := t.Err(); err != nil {
		return nil, paths.At(err)
	}
	if err := c.shape.Accepts(t.Shape()); err != nil {
		return nil, paths.At(err)
	}
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.out.Reset()
	if err := e.value(t, c.shape, 0); err != nil {
		return nil, paths.At(err)
	}
	return slices.Clone(e.out.Bytes()), nil
}
