package bind

import (
	"encoding"
	"math/big"
	"reflect"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// loneScalar returns a primitive that is the whole value. Most calls of Set have one, and
// a Builder would cost as much as all of d.Set.
func (p *plan) loneScalar(src reflect.Value) (tree.Value, paths.Errors) {
	isPlain := p.mode.direction == forSet && !p.op.canSayUnset()
	for ; p.elem != nil; p = p.elem {
		var state tree.State
		switch src, state = p.unwrap(src); state {
		case tree.Null:
			return tree.NullOf(p.shape), nil
		case tree.Unknown:
			return tree.UnknownOf(p.shape), nil
		}
	}
	var s tree.Scalar
	if err := p.readScalar(src, &s); err != nil {
		return tree.Value{}, paths.Fail(err)
	}
	var v tree.Value
	switch {
	case s.State == tree.Null:
		v = tree.NullOf(p.shape)
	case s.Kind == shape.String && p.mode.direction == forSet:
		v = tree.FromVerbatim(s.Text)
	default:
		v = tree.FromScalar(s)
	}
	if err := v.Err(); err != nil {
		return tree.Value{}, paths.Fail(err)
	}
	if isPlain {
		v = v.AsPlain()
	}
	return v, nil
}

func (w *writer) storeScalar(slot int, p *plan, src reflect.Value) error {
	var s tree.Scalar
	err := p.readScalar(src, &s)
	switch {
	case err != nil:
		return err
	case s.Kind == shape.String:
		w.storeText(slot, s.Text)
		return nil
	}
	return w.Scalar(slot, s)
}

// storeText stores a string or a key. The SDK keeps the bytes that it is given, and an
// API may not know its own id in another normal form.
func (w *writer) storeText(slot int, text string) {
	if w.mode.direction == forSet {
		w.Verbatim(slot, text)
	} else {
		w.String(slot, text)
	}
}

// readScalar fills the zero Scalar s.
func (p *plan) readScalar(src reflect.Value, s *tree.Scalar) (err error) {
	if p.op == opScalar {
		return s.Load(src)
	}
	*s, err = p.convertToScalar(src)
	return err
}

// convertToScalar takes the Go types that stand for a string or a number, and are not one.
func (p *plan) convertToScalar(src reflect.Value) (tree.Scalar, error) {
	switch {
	case p.op == opJSONNumber && src.Len() == 0: // the response did not have it
		return tree.Scalar{State: tree.Null}, nil
	case p.op == opJSONNumber:
		n, err := number.Parse(src.String())
		return tree.NumberScalar(n), err
	case src.Kind() == reflect.Slice && src.IsNil(): // such as a net.IP
		return tree.Scalar{State: tree.Null}, nil
	}
	source := addressable(src).Addr().Interface()
	switch p.op {
	case opBigInt:
		return tree.NumberScalar(number.FromBig(new(big.Float).SetInt(source.(*big.Int)))), nil
	case opBigFloat:
		return tree.NumberScalar(number.FromBig(source.(*big.Float))), nil
	}
	var text []byte
	err := p.callMethod(func() (err error) {
		text, err = source.(encoding.TextMarshaler).MarshalText()
		return err
	})
	return tree.StringScalar(string(text)), err
}
