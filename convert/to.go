package convert

import (
	"encoding"
	"fmt"
	"math/big"
	"reflect"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

func failIf(err error) paths.Errors {
	if err == nil {
		return nil
	}
	return paths.Fail(err)
}

// load reads v into dst, which is addressable and zero.
func (p *plan) load(v tree.Value, dst reflect.Value) paths.Errors {
	switch p.op {
	case opMismatch:
		return nil // it is among the plan's mistakes
	case opValue:
		*dst.Addr().Interface().(*value.Value) = value.Value(v)
		return failIf(v.Err())
	case opCty:
		out, err := v.Cty()
		dst.Set(reflect.ValueOf(out))
		return failIf(err)
	}
	if !v.IsFlat() && (p.single || p.op == opSlice || p.op == opMap) {
		v = v.Flat()
	}
	switch state := v.State(); {
	case state == tree.Unavailable:
		_, err := v.Scalar("")
		return failIf(err)
	case state == tree.Null, p.single && state == tree.Known && v.Len() == 0:
		return nil
	case p.op == opPointer:
		dst.Set(reflect.New(p.elem.goType))
		return p.elem.load(v, dst.Elem())
	case p.op == opOptional:
		if *optionalState(dst) = state; state == tree.Unknown {
			return nil
		}
		return p.elem.load(v, optionalValue(dst, p.elem.goType))
	case state == tree.Unknown:
		return paths.Failf("%w, and Go's %s cannot say so; use value.Optional", paths.ErrUnknown, p.goType)
	}
	switch p.op {
	case opStruct:
		return p.loadStruct(v, dst)
	case opSlice, opMap, opSingle:
		return p.loadElements(v, dst)
	}
	s, err := v.Scalar("")
	switch {
	case err != nil:
	case p.op == opScalar:
		err = s.Store(dst)
	default:
		err = p.loadSpecial(s, dst)
	}
	return failIf(err)
}

func (p *plan) loadSpecial(s tree.Scalar, dst reflect.Value) error {
	switch target := dst.Addr().Interface(); p.op {
	case opText:
		if err := target.(encoding.TextUnmarshaler).UnmarshalText([]byte(s.Text)); err != nil {
			return &textError{p.goType, err}
		}
	case opBigFloat:
		target.(*big.Float).Copy(s.BigFloat())
	case opBigInt:
		i, err := s.BigInt()
		if err != nil {
			return err
		}
		target.(*big.Int).Set(i)
	case opJSONNumber:
		n, err := s.Canonical()
		dst.SetString(string(n.AppendText(nil)))
		return err
	}
	return nil
}

// A textError keeps its cause out of its message, because parsers quote their
// input. errors.As still finds the cause.
type textError struct {
	goType reflect.Type
	cause  error
}

func (e *textError) Error() string   { return fmt.Sprintf("%v: not a valid %s", paths.ErrType, e.goType) }
func (e *textError) Unwrap() []error { return []error{paths.ErrType, e.cause} }

func (p *plan) loadStruct(v tree.Value, dst reflect.Value) (errs paths.Errors) {
	for i := range p.fields {
		f := &p.fields[i]
		var child tree.Value
		if v.IsFlat() {
			child = v.Child(f.attr)
		} else {
			child = v.Attr(p.shape.Names[f.attr])
		}
		var below paths.Errors
		if len(f.index) == 1 {
			below = f.load(child, dst.Field(f.index[0]))
		} else {
			below = f.loadEmbedded(child, dst)
		}
		if below != nil {
			errs.Add(p.shape.Step(f.attr), below)
		}
	}
	return errs
}

func (f *field) loadEmbedded(v tree.Value, dst reflect.Value) paths.Errors {
	for _, i := range f.index {
		if dst.Kind() == reflect.Pointer && dst.IsNil() {
			if !dst.CanSet() {
				return paths.Failf("%w: cannot allocate the embedded %s, which is not exported", paths.ErrType, dst.Type())
			}
			dst.Set(reflect.New(dst.Type().Elem()))
		}
		dst = reflect.Indirect(dst).Field(i)
	}
	return f.load(v, dst)
}

func (p *plan) loadElements(v tree.Value, dst reflect.Value) (errs paths.Errors) {
	n, elem := v.Len(), dst
	var key reflect.Value
	switch {
	case p.op == opSingle && n > 1:
		return paths.Failf("%w: a struct holds one block, and the %s has %d", paths.ErrType, p.shape.Kind, n)
	case p.op == opSlice && n == 0:
		dst.Set(reflect.MakeSlice(p.goType, 0, 0))
	case p.op == opSlice:
		dst.Grow(n)
		dst.SetLen(n)
	case p.op == opMap:
		dst.Set(reflect.MakeMapWithSize(p.goType, n))
		key, elem = reflect.New(p.goType.Key()).Elem(), reflect.New(p.goType.Elem()).Elem()
	}
	for i := range n {
		if p.op == opSlice {
			elem = dst.Index(i)
		}
		if below := p.child(i).load(v.Child(i), elem); below != nil {
			errs.Add(v.Step(i), below)
		}
		if p.op == opMap {
			key.SetString(v.Key(i))
			dst.SetMapIndex(key, elem)
			elem.SetZero()
		}
	}
	return errs
}
