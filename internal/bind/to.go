package bind

import (
	"math/big"
	"reflect"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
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
func (p *plan) load(v tree.Value, dst reflect.Value, all *vias) paths.Errors {
	switch p.op {
	case opMismatch:
		return nil // it is among the plan's mistakes
	case opValue:
		*dst.Addr().Interface().(*value.Value) = value.Value(v)
		return failIf(v.Err())
	case opCty:
		out, err := v.Cty()
		*dst.Addr().Interface().(*cty.Value) = out
		return failIf(err)
	case opInterface:
		out, errs := toAny(v)
		if out != nil {
			dst.Set(reflect.ValueOf(out))
		}
		return errs
	}
	if p.primitive {
		return p.loadAt(v, "", dst)
	}
	state := v.State()
	switch {
	case state == tree.Unavailable:
		_, err := v.Scalar("") // a lazy value says why only when it is read
		return failIf(err)
	case p.single && state == tree.Known && v.Len() == 0:
		state = tree.Null // no block is a nil pointer, as null is
	}
	if p.bridged {
		return p.loadBridged(v, state, dst, all)
	}
	p, dst, err := p.enter(state, dst)
	switch {
	case p == nil:
		return failIf(err)
	case p.op == opStruct:
		return p.loadStruct(v, dst, all)
	case p.op == opSlice || p.op == opMap || p.op == opSingle:
		return p.loadElements(v.Flat(), dst, all)
	}
	return p.load(v, dst, all)
}

// loadBridged reads into a type that goes through another, or a pointer to one.
func (p *plan) loadBridged(v tree.Value, state tree.State, dst reflect.Value, all *vias) paths.Errors {
	if state == tree.Null {
		p.loadNull(dst)
		return nil
	}
	inner, target, err := p.enter(state, dst)
	if inner == nil {
		return failIf(err)
	}
	through := reflect.New(inner.bridge.through).Elem()
	if errs := inner.elem.load(v, through, all); errs != nil {
		return errs
	}
	err = inner.crossBack(through, target, all)
	if err != nil && v.Kind() == shape.String && v.Flat().Text() == "" {
		// The SDK stores "" for a string that is unset, and that is no time or address.
		dst.SetZero()
		p.loadNull(dst)
		return nil
	}
	return failIf(err)
}

// loadNull gives null to a type that speaks JSON, if it then says null. Many a hand-written
// UnmarshalJSON refuses null, or takes it for the number 0: such a type stays zero, as any other
// does. So does raw JSON, which omitempty then leaves out.
func (p *plan) loadNull(dst reflect.Value) {
	if p.op != opBridge || p.bridge.kind != byJSON || p.goType == rawJSON {
		return
	}
	err := p.crossBack(reflect.New(p.bridge.through).Elem(), dst, nil)
	if err != nil || !dst.IsZero() && !p.saysNull(dst) {
		dst.SetZero()
	}
}

// saysNull takes the word of a wrapper that has no JSON to give, and can only be read into.
func (p *plan) saysNull(v reflect.Value) bool {
	if !(mode{}).speaksJSON(p.goType) {
		return tree.KindFor(v.Kind()) == shape.Invalid
	}
	data, err := p.cross(v, nil)
	return err == nil && data.IsNil()
}

// enter sets up the pointers and Optionals of dst for a value in the given state,
// and returns where the value goes. The plan is nil if there is nothing more to do.
func (p *plan) enter(state tree.State, dst reflect.Value) (*plan, reflect.Value, error) {
	for ; state != tree.Null; p = p.elem {
		switch {
		case p.op == opPointer:
			dst.Set(reflect.New(p.elem.goType))
			dst = dst.Elem()
		case p.op == opOptional:
			*optionalState(dst) = state
			if state == tree.Unknown {
				return nil, dst, nil
			}
			dst = optionalValue(dst, p.elem.goType)
		case state == tree.Unknown && p.op != opValue && p.op != opCty && p.op != opMismatch:
			return nil, dst, errUnknownInto(p.goType)
		default:
			return p, dst, nil
		}
	}
	return nil, dst, nil
}

// loadAt reads the primitive at path, without making a Value for it.
func (p *plan) loadAt(v tree.Value, path string, dst reflect.Value) paths.Errors {
	var s tree.Scalar
	if err := v.ReadScalar(path, &s); err != nil {
		return paths.Fail(err)
	}
	return p.loadScalar(&s, dst)
}

// loadChild reads child i of a flat container.
func (p *plan) loadChild(parent tree.Value, i int, dst reflect.Value, all *vias) paths.Errors {
	var s tree.Scalar
	if p.primitive && parent.ReadChild(i, &s) {
		return p.loadScalar(&s, dst)
	}
	return p.load(parent.Child(i), dst, all)
}

func (p *plan) loadScalar(s *tree.Scalar, dst reflect.Value) paths.Errors {
	if p.op == opScalar && s.State == tree.Known {
		return failIf(s.Store(dst))
	}
	p, dst, err := p.enter(s.State, dst)
	switch {
	case p == nil:
		return failIf(err)
	case p.op == opScalar:
		return failIf(s.Store(dst))
	}
	return failIf(p.loadSpecial(*s, dst))
}

func (p *plan) loadSpecial(s tree.Scalar, dst reflect.Value) error {
	target := dst.Addr().Interface()
	switch p.op {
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

// loadStruct asks a lazy object for just the attributes that the struct names. Laying it
// out would cost what all of them do.
func (p *plan) loadStruct(v tree.Value, dst reflect.Value, all *vias) (errs paths.Errors) {
	for i := range p.fields {
		f := &p.fields[i]
		target := dst.Field(f.index[0])
		var below paths.Errors
		if len(f.index) > 1 {
			target, below = embedded(target, f.index[1:])
		}
		var s tree.Scalar
		switch {
		case below != nil:
		case f.op == opScalar && v.ReadChild(f.attr, &s) && s.State == tree.Known:
			below = failIf(s.Store(target)) // loadChild, less two calls for the usual field
		case v.IsFlat():
			below = f.loadChild(v, f.attr, target, all)
		case f.primitive:
			below = f.loadAt(v, f.path, target)
		default:
			below = f.load(v.Attr(p.shape.Names[f.attr]), target, all)
		}
		if below != nil {
			errs.Add(p.shape.Step(f.attr), below)
		} else if f.forceSend != nil && isEmpty(target) {
			f.sendZero(v.Attr(p.shape.Names[f.attr]), dst)
		}
	}
	if p.rest != nil {
		errs = append(errs, p.loadRest(v, dst, all)...)
	}
	return errs
}

// sendZero lists a field that omitempty would leave out in ForceSendFields, if v is a zero and not
// null. Blocks are never null, so to have none of them is no configured zero.
func (f *field) sendZero(v tree.Value, dst reflect.Value) {
	if v.State() != tree.Known || v.Shape().HoldsObjects() && v.Len() == 0 {
		return
	}
	if list, errs := embedded(dst, f.forceSend); errs == nil {
		list.Set(reflect.Append(list, reflect.ValueOf(f.goName)))
	}
}

// isEmpty reports whether the omitempty of encoding/json leaves v out.
func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice, reflect.Map, reflect.Array:
		return v.Len() == 0
	case reflect.Struct:
		return false
	}
	return v.IsZero()
}

// loadRest gives the attributes that have no field to the one that is tagged ",embed".
func (p *plan) loadRest(v tree.Value, dst reflect.Value, all *vias) paths.Errors {
	attributes := make(map[string]tree.Value)
	for _, attr := range p.forRest() {
		name := p.shape.Names[attr]
		if attribute := v.Attr(name); attribute.State() != tree.Null {
			attributes[name] = attribute
		}
	}
	if len(attributes) == 0 {
		return nil
	}
	target, errs := embedded(dst, p.rest)
	if errs != nil {
		return errs
	}
	rest := objectOf(attributes)
	inner := p.mode.inside().planFor(target.Type(), rest.Shape())
	return inner.withMistakes(inner.load(rest, target, all))
}

// embedded is FieldByIndex that allocates the structs on the way.
func embedded(dst reflect.Value, index []int) (reflect.Value, paths.Errors) {
	for _, i := range index {
		if dst.Kind() == reflect.Pointer && dst.IsNil() {
			if !dst.CanSet() {
				return dst, paths.Failf("%w: cannot allocate the embedded %s, which is not exported", paths.ErrType, dst.Type())
			}
			dst.Set(reflect.New(dst.Type().Elem()))
		}
		dst = reflect.Indirect(dst).Field(i)
	}
	return dst, nil
}

// loadElements reads a known container, which has been laid out.
func (p *plan) loadElements(v tree.Value, dst reflect.Value, all *vias) (errs paths.Errors) {
	n := v.Len()
	switch {
	case v.Err() != nil: // it could not be laid out, which must not read as empty
		return paths.Fail(v.Err())
	case p.op == opMap:
		return p.loadMap(v, dst, all)
	case p.op == opSingle && n > 1:
		return paths.Failf("%w: a struct holds one block, and the %s has %d", paths.ErrType, p.shape.Kind, n)
	case p.op == opSingle:
		errs.Add(v.Step(0), p.child(0).loadChild(v, 0, dst, all))
		return errs
	case n == 0:
		dst.Set(reflect.MakeSlice(p.goType, 0, 0)) // empty, where nil would be null
		return nil
	}
	dst.Grow(n)
	dst.SetLen(n)
	for i := range n {
		if below := p.child(i).loadChild(v, i, dst.Index(i), all); below != nil {
			errs.Add(v.Step(i), below)
		}
	}
	return errs
}

func (p *plan) loadMap(v tree.Value, dst reflect.Value, all *vias) (errs paths.Errors) {
	if out, ok := dst.Addr().Interface().(*map[string]string); ok && loadStrings(v, out) {
		return nil
	}
	n := v.Len()
	dst.Set(reflect.MakeMapWithSize(p.goType, n))
	if n == 0 {
		return nil
	}
	key, elem := reflect.New(p.goType.Key()).Elem(), reflect.New(p.goType.Elem()).Elem()
	for i := range n {
		if below := p.child(i).loadChild(v, i, elem, all); below != nil {
			errs.Add(v.Step(i), below)
		}
		key.SetString(v.Key(i))
		dst.SetMapIndex(key, elem)
		elem.SetZero()
	}
	return errs
}

// loadStrings reads tags and labels, which nearly every resource has, at twice the speed
// of reflection. It reports false, and leaves the rest to loadMap, unless all are known strings.
func loadStrings(v tree.Value, out *map[string]string) bool {
	byKey := make(map[string]string, v.Len())
	for i := range v.Len() {
		elem := v.Child(i)
		if elem.Kind() != shape.String || elem.State() != tree.Known {
			return false
		}
		byKey[v.Key(i)] = elem.Text()
	}
	*out = byKey
	return true
}
