package convert

import (
	"encoding"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/conform"
	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// A writer's methods fill a slot, and return the shape of what they put there.
type writer struct {
	*tree.Builder
	tooDeep bool // stops the walk of a Go value that contains itself
}

func (w *writer) storeAny(slot int, src reflect.Value, s *shape.Shape, depth int) (*shape.Shape, paths.Errors) {
	if !src.IsValid() {
		return s, nil
	}
	p := planFor(src.Type(), s, fromGo)
	s, errs := w.store(slot, p, src, depth)
	return s, p.withMistakes(errs)
}

func (w *writer) store(slot int, p *plan, src reflect.Value, depth int) (*shape.Shape, paths.Errors) {
	if depth++; w.tooDeep {
		return p.shape, nil
	} else if w.tooDeep = depth > 4*shape.MaxDepth; w.tooDeep {
		return p.shape, paths.Fail(shape.ErrDepth)
	}
	switch p.op {
	case opMismatch:
		return p.shape, nil // it is among the plan's mistakes
	case opValue:
		return w.storeValue(slot, tree.Value(src.Interface().(value.Value)), p.shape)
	case opCty:
		return w.storeValue(slot, tree.Zclconf.View(src.Interface().(cty.Value)), p.shape)
	case opInterface:
		return w.storeAny(slot, src.Elem(), p.shape, depth)
	case opDynamic:
		if s := shapeOfValue(src); s.Kind != shape.Dynamic {
			return w.storeAny(slot, src, s, depth)
		}
		if k := src.Kind(); (k == reflect.Slice || k == reflect.Map) && src.IsNil() {
			return p.shape, nil
		}
		return p.shape, paths.Failf("%w: Go's %s has no Terraform type", paths.ErrType, p.goType)
	case opPointer, opOptional:
		elem, state := p.unwrap(src)
		switch {
		case state == tree.Known:
			return w.store(slot, p.elem, elem, depth)
		case state == tree.Unknown:
			w.Unknown(slot, 0, 0)
		case p.single && p.shape.Elem != nil:
			w.Open(slot, p.shape.Kind, 0)
		}
		return p.shape, nil
	case opStruct, opSlice, opMap, opSingle:
		return w.storeContainer(slot, p, src, depth)
	}
	s, err := p.scalar(src)
	if err == nil {
		err = w.Scalar(slot, s)
	}
	return p.shape, failIf(err)
}

func (p *plan) unwrap(src reflect.Value) (reflect.Value, tree.State) {
	switch {
	case p.op == opOptional:
		src = addressable(src)
		return optionalValue(src, p.elem.goType), *optionalState(src)
	case src.IsNil():
		return src, tree.Null
	}
	return src.Elem(), tree.Known
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

func (p *plan) scalar(src reflect.Value) (tree.Scalar, error) {
	switch {
	case p.op == opScalar:
		return tree.ScalarOf(src)
	case p.op == opJSONNumber:
		n, err := number.Parse(src.String())
		return tree.NumberScalar(n), err
	case src.Kind() == reflect.Slice && src.IsNil():
		return tree.Scalar{State: tree.Null}, nil
	}
	switch source := addressable(src).Addr().Interface(); p.op {
	case opBigInt:
		return tree.NumberScalar(number.FromBig(new(big.Float).SetInt(source.(*big.Int)))), nil
	case opBigFloat:
		return tree.NumberScalar(number.FromBig(source.(*big.Float))), nil
	default:
		var text []byte
		err := p.callText(func() (err error) {
			text, err = source.(encoding.TextMarshaler).MarshalText()
			return err
		})
		return tree.StringScalar(string(text)), err
	}
}

func (w *writer) storeValue(slot int, v tree.Value, s *shape.Shape) (_ *shape.Shape, errs paths.Errors) {
	if err := v.Err(); err != nil {
		return s, paths.Fail(err)
	}
	// An untyped null inside v must take the type that s declares for it.
	if have := v.Shape(); s.Kind != shape.Dynamic && (have.HasDynamic && !have.Equal(s) || s.Accepts(have) != nil) {
		given, err := v.Cty()
		if err != nil {
			return s, paths.Fail(err)
		}
		if given, errs = conform.To(given, s.Type(), s); errs != nil {
			return s, errs
		}
		v = tree.Zclconf.View(given)
	}
	w.Put(slot, v)
	return v.Shape(), nil
}

func (w *writer) storeContainer(slot int, p *plan, src reflect.Value, depth int) (_ *shape.Shape, errs paths.Errors) {
	s, n := p.shape, 1
	if p.op == opSlice || p.op == opMap {
		if src.IsNil() {
			return s, nil
		}
		n = src.Len()
	}
	if s.Kind == shape.Object {
		n = len(s.Fields)
	} else if s.Kind == shape.Tuple && n != len(s.Fields) {
		return s, paths.Fail(s.WrongLength(n))
	}
	first, resolver := w.Open(slot, s.Kind, n), shape.Resolver{Declared: s}
	put := func(i, at int, p *plan, src reflect.Value) paths.Errors {
		child, errs := w.store(at, p, src, depth)
		if errs == nil && s.HasDynamic {
			return failIf(resolver.Add(i, child, w.IsKnown(at)))
		}
		return errs
	}
	switch p.op {
	case opSingle:
		errs.Add(s.Step(0), put(0, first, p.child(0), src))
	case opSlice:
		for i := range n {
			errs.Add(s.Step(i), put(i, first+i, p.child(i), src.Index(i)))
		}
	case opStruct:
		for _, f := range p.fields {
			if field, nilEmbedded := src.FieldByIndexErr(f.index); nilEmbedded == nil {
				errs.Add(s.Step(f.attr), put(f.attr, first+f.attr, f.plan, field))
			}
		}
	case opMap:
		keys := src.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for i, key := range keys {
			if s.Kind == shape.Map {
				w.String(first+2*i, key.String())
				errs.Add(paths.Key(key.String()), put(i, first+2*i+1, p.elem, src.MapIndex(key)))
			} else if attr, ok := s.Find(tree.Normalize(key.String())); !ok {
				errs = append(errs, s.NoAttribute(key.String()))
			} else if w.IsSet(first + attr) {
				errs.Add(s.Step(attr), paths.Fail(tree.ErrRepeated))
			} else {
				errs.Add(s.Step(attr), put(attr, first+attr, p.child(attr), src.MapIndex(key)))
			}
		}
	}
	if s = resolver.Shape(); errs != nil || w.tooDeep {
		return s, errs
	}
	return s, failIf(w.Close(slot, s))
}
