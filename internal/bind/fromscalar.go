package bind

import (
	"math/big"
	"reflect"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// loneScalar returns a primitive that is the whole value. Most calls of Set have one, and
// a Builder would cost as much as all of d.Set.
func (w *writer) loneScalar(p *plan, src reflect.Value, at place) (tree.Value, paths.Errors) {
	for ; p.elem != nil; p = p.elem {
		held, state := p.unwrap(src)
		switch state {
		case tree.Null:
			return w.unset(p, src, at), nil
		case tree.Unknown:
			return tree.UnknownOf(p.shape), nil
		}
		src, at.exact = held, true
	}
	var s tree.Scalar
	if err := p.readScalar(src, &s); err != nil {
		return tree.Value{}, paths.Fail(err)
	}
	v, isKept := w.keptScalar(p, src, &s, at)
	switch {
	case isKept:
	case s.Kind == shape.String && p.mode.forSet:
		v = tree.FromVerbatim(s.Text)
	default:
		v = tree.FromScalar(s)
	}
	if err := v.Err(); err != nil {
		return tree.Value{}, paths.Fail(err)
	}
	return v, nil
}

func (w *writer) storeScalar(slot int, p *plan, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	var s tree.Scalar
	if err := p.readScalar(src, &s); err != nil {
		return p.shape, paths.Fail(err)
	}
	if at.schema != nil {
		if v, isKept := w.keptScalar(p, src, &s, at); isKept {
			return w.put(slot, v)
		}
	}
	if s.Kind == shape.String {
		w.storeText(slot, p, s.Text)
		return p.shape, nil
	}
	return p.shape, failIf(w.Scalar(slot, s))
}

// keptScalar decides about the primitives that may say the same as another: blanks and floats.
func (w *writer) keptScalar(p *plan, src reflect.Value, s *tree.Scalar, at place) (_ tree.Value, ok bool) {
	switch {
	case s.State == tree.Null:
		return w.blank(tree.NullOf(p.shape), at), true
	case s.Number == number.Number{}:
		return w.blank(tree.ZeroOf(p.shape), at), true
	case src.CanFloat() && w.isRounded(src, at):
		return at.there, true
	}
	return tree.Value{}, false
}

// storeText stores a string or a key. The SDK keeps the bytes that it is given, and an
// API may not know its own id in another normal form.
func (w *writer) storeText(slot int, p *plan, text string) {
	if p.mode.forSet && !w.canonical {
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

// convertToScalar takes the Go types that stand for a number, and are not one.
func (p *plan) convertToScalar(src reflect.Value) (tree.Scalar, error) {
	switch {
	case p.op == opJSONNumber && src.Len() == 0: // the response did not have it
		return tree.Scalar{State: tree.Null}, nil
	case p.op == opJSONNumber:
		n, err := number.Parse(src.String())
		return tree.NumberScalar(n), err
	case p.op == opBigInt:
		whole := addressable(src).Addr().Interface().(*big.Int)
		return tree.NumberScalar(number.FromBig(new(big.Float).SetInt(whole))), nil
	}
	return tree.NumberScalar(number.FromBig(addressable(src).Addr().Interface().(*big.Float))), nil
}
