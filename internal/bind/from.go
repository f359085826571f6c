package bind

import (
	"reflect"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/conform"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// A writer's methods fill a slot, and return the shape of what they put there.
type writer struct {
	*tree.Builder
	vias      *vias
	zeros     Zeros
	canonical bool // see canonicalOf
	consulted bool // the result depends on what is there
	leavesOut bool // and a struct has no field for an attribute
	depth     int
	tooDeep   bool // stops the walk of a Go value that contains itself
}

// build returns src as a value. If src is invalid, it lies in an embedded struct that is nil.
func (w *writer) build(p *plan, src reflect.Value, at place) (tree.Value, paths.Errors) {
	switch {
	case !src.IsValid():
		return w.blank(tree.NullOf(p.shape), at), nil
	case p.primitive:
		return w.loneScalar(p, src, at)
	}
	w.Builder = tree.NewBuilder("")
	s, errs := w.store(0, p, src, at)
	if errs = p.withMistakes(errs); len(errs) > 0 {
		w.Discard()
		return tree.Value{}, errs
	}
	return w.Finish(s), nil
}

func (w *writer) put(slot int, v tree.Value) (*shape.Shape, paths.Errors) {
	w.Put(slot, v)
	return v.Shape(), nil
}

// storeAny stores a value whose Go type no plan could foresee.
func (w *writer) storeAny(slot int, m mode, src reflect.Value, s *shape.Shape, at place) (*shape.Shape, paths.Errors) {
	p := m.planFor(src.Type(), s)
	s, errs := w.store(slot, p, src, at)
	return s, p.withMistakes(errs)
}

func (w *writer) store(slot int, p *plan, src reflect.Value, at place) (s *shape.Shape, errs paths.Errors) {
	switch {
	case w.tooDeep:
		return p.shape, nil
	case w.depth >= maxNesting:
		w.tooDeep = true
		return p.shape, paths.Fail(shape.ErrDepth)
	}
	w.depth++
	s = p.shape
	switch p.op {
	case opMismatch: // it is among the plan's mistakes
	case opValue:
		s, errs = w.storeValue(slot, tree.Value(src.Interface().(value.Value)), s)
	case opCty:
		s, errs = w.storeValue(slot, tree.Zclconf.View(src.Interface().(cty.Value)), s)
	case opInterface:
		s, errs = w.storeInterface(slot, p, src, at)
	case opDynamic:
		s, errs = w.storeDynamic(slot, p, src, at)
	case opPointer, opOptional:
		s, errs = w.storeWrapped(slot, p, src, at)
	case opBridge:
		s, errs = w.storeBridged(slot, p, src, at)
	case opLister:
		s, errs = w.storeLister(slot, p, src, at)
	case opStruct:
		s, errs = w.storeStruct(slot, p, src, at)
	case opSingle:
		s, errs = w.storeSingle(slot, p, src, at)
	case opSlice:
		s, errs = w.storeSlice(slot, p, src, at)
	case opMap:
		s, errs = w.storeMap(slot, p, src, at)
	default:
		s, errs = w.storeScalar(slot, p, src, at)
	}
	w.depth--
	return s, errs
}

func (w *writer) storeInterface(slot int, p *plan, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	if src.IsNil() {
		return w.put(slot, w.unset(p, src, at))
	}
	// An attribute's map may hold the zero of a plain field. In data of any type, false is false.
	at.exact = at.exact || p.shape.Kind == shape.Dynamic && !at.traits().isUnsettable()
	m := p.mode.inside()
	m.coerces = true
	return w.storeAny(slot, m, src.Elem(), p.shape, at)
}

// unset returns what a nil pointer, or whatever else can say so, means.
func (w *writer) unset(p *plan, src reflect.Value, at place) tree.Value {
	none := tree.NullOf(p.shape)
	if p.single && p.shape.Elem != nil {
		none = tree.ZeroOf(p.shape)
	}
	switch {
	case at.omitsZero:
		return w.omitted(p, none, at)
	case p.bridged && p.op != opBridge && !w.canonical && w.saysTheSame(p, src, at):
		return at.there
	}
	return none
}

// storeWrapped stores what a pointer or an Optional holds.
func (w *writer) storeWrapped(slot int, p *plan, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	switch held, state := p.unwrap(src); state {
	case tree.Known:
		at.exact = true
		return w.store(slot, p.elem, held, at)
	case tree.Unknown:
		return w.put(slot, tree.UnknownOf(p.shape))
	}
	return w.put(slot, w.unset(p, src, at))
}

// unwrap returns what a pointer or an Optional holds, if its state is known.
func (p *plan) unwrap(src reflect.Value) (reflect.Value, tree.State) {
	switch {
	case p.op == opOptional:
		return readOptional(src, p.elem)
	case src.IsNil():
		return src, tree.Null
	}
	return src.Elem(), tree.Known
}

// pointee returns the plan of what a pointer or an Optional holds, and otherwise p.
func (p *plan) pointee() *plan {
	if p.op == opPointer || p.op == opOptional {
		return p.elem
	}
	return p
}

func (w *writer) storeBridged(slot int, p *plan, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	isCollection := src.Kind() == reflect.Slice || p.mode.isMap(p.goType)
	// A wrapper that is a map is unspecified while it is empty, whatever its JSON says then.
	isAbsent := isNil(src) || (p.goType == rawJSON || src.Kind() == reflect.Map && !isCollection) && src.Len() == 0
	isPlainZero := !at.exact && src.IsZero()
	switch {
	case w.saysTheSame(p, src, at):
		return w.put(slot, at.there)
	case isCollection && isAbsent && !at.omitsZero:
		return w.put(slot, w.blank(tree.NullOf(p.shape), at))
	case isAbsent, isPlainZero && w.zeroIsUnset(p, at):
		return w.put(slot, w.unset(p, src, at))
	}
	through, err := p.cross(src, w.vias)
	switch {
	case err != nil && isPlainZero && p.bridge.kind != byVia: // an enum may have no name for its zero
		return w.put(slot, w.unset(p, src, at))
	case err != nil:
		return p.shape, paths.Fail(err)
	}
	// A wrapper that holds false is not its own zero, and so says false.
	at.exact = at.exact || !isPlainZero && (!isCollection || p.goType == rawJSON)
	if w.canonical {
		return w.storeAny(slot, p.elem.mode, canonicalText(p.bridge, through), p.shape, at)
	}
	return w.store(slot, p.elem, through, at)
}

func (w *writer) storeLister(slot int, p *plan, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	if isNil(src) {
		return w.put(slot, w.blank(tree.NullOf(p.shape), at))
	}
	if src.Kind() != reflect.Pointer {
		src = addressable(src).Addr()
	}
	var elems []any
	err := call(p.goType, func() error {
		elems = src.Interface().(lister).List()
		return nil
	})
	if err != nil {
		return p.shape, paths.Fail(err)
	}
	if elems == nil {
		elems = []any{} // the set is there, so it is empty and not null
	}
	return w.storeAny(slot, p.mode, reflect.ValueOf(elems), p.shape, at)
}

// isNil reports whether v is a nil pointer, slice or map, or an interface that holds
// one of those or nothing.
func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Interface:
		return v.IsNil() || isNil(v.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return v.IsNil()
	}
	return false
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

func (w *writer) storeValue(slot int, v tree.Value, s *shape.Shape) (*shape.Shape, paths.Errors) {
	v, errs := conformed(v, s)
	if errs != nil {
		return s, errs
	}
	return w.put(slot, v)
}

// conformed converts v by Terraform's rules.
func conformed(v tree.Value, s *shape.Shape) (tree.Value, paths.Errors) {
	if v.Err() != nil || !needsConversion(v.Shape(), s) {
		return v, failIf(v.Err())
	}
	given, err := v.Cty()
	if err != nil {
		return v, paths.Fail(err)
	}
	converted, errs := conform.To(given, s.Type(), s)
	return tree.Zclconf.View(converted), errs
}

func needsConversion(have, want *shape.Shape) bool {
	if want.Kind == shape.Dynamic {
		return false
	}
	// An untyped null inside the value must take the type that is declared for it.
	hasUntypedPart := have.HasDynamic && !have.Equal(want)
	return hasUntypedPart || want.Accepts(have) != nil
}
