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
	mode    mode
	depth   int
	tooDeep bool // stops the walk of a Go value that contains itself
}

// storeAny stores a value whose Go type no plan could foresee.
func (w *writer) storeAny(slot int, src reflect.Value, s *shape.Shape) (*shape.Shape, paths.Errors) {
	if !src.IsValid() {
		w.Null(slot)
		return s, nil
	}
	p := w.mode.planFor(src.Type(), s)
	s, errs := w.store(slot, p, src)
	return s, p.withMistakes(errs)
}

func (w *writer) store(slot int, p *plan, src reflect.Value) (s *shape.Shape, errs paths.Errors) {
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
		s, errs = w.storeAny(slot, src.Elem(), s)
	case opDynamic:
		s, errs = w.storeDynamic(slot, p, src)
	case opPointer, opOptional:
		s, errs = w.storeWrapped(slot, p, src)
	case opLister:
		s, errs = w.storeLister(slot, p, src)
	case opStruct:
		s, errs = w.storeStruct(slot, p, src)
	case opSlice, opSingle:
		s, errs = w.storeSequence(slot, p, src)
	case opMap:
		s, errs = w.storeMap(slot, p, src)
	default:
		errs = failIf(w.storeScalar(slot, p, src))
	}
	w.depth--

	// An interface leaves the question to what it holds. A pointer or an Optional
	// overrules what it holds, but not the fields and elements of that.
	if w.mode.direction == forSet && p.op != opInterface {
		// Only an empty Go map in a dynamic value gives an object that is blank.
		isBlock := s.Kind == shape.Object && w.IsKnown(slot) && (p.op == opStruct || len(s.Fields) > 0)
		w.SetPlain(slot, !p.op.canSayUnset() && !isBlock)
	}
	return s, errs
}

func (o op) canSayUnset() bool {
	return o == opPointer || o == opOptional || o == opValue || o == opCty
}

func (w *writer) storeDynamic(slot int, p *plan, src reflect.Value) (*shape.Shape, paths.Errors) {
	s := w.mode.shapeOfValue(src)
	switch {
	case s.Kind != shape.Dynamic:
		return w.storeAny(slot, src, s)
	case isNil(src):
		w.Null(slot)
		return s, nil
	}
	return s, paths.Failf("%w: Go's %s has no Terraform type", paths.ErrType, p.goType)
}

// storeWrapped stores what a pointer or an Optional holds.
func (w *writer) storeWrapped(slot int, p *plan, src reflect.Value) (*shape.Shape, paths.Errors) {
	src, state := p.unwrap(src)
	switch {
	case state == tree.Known:
		return w.store(slot, p.elem, src)
	case state == tree.Unknown:
		w.Unknown(slot, 0, 0)
	case p.single && p.shape.Elem != nil:
		w.Open(slot, p.shape.Kind, 0)
	default:
		w.Null(slot)
	}
	return p.shape, nil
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

func (w *writer) storeLister(slot int, p *plan, src reflect.Value) (*shape.Shape, paths.Errors) {
	if isNil(src) {
		w.Null(slot)
		return p.shape, nil
	}
	if src.Kind() != reflect.Pointer {
		src = addressable(src).Addr()
	}
	var elems []any
	err := p.callMethod(func() error {
		elems = src.Interface().(lister).List()
		return nil
	})
	if err != nil {
		return p.shape, paths.Fail(err)
	}
	if elems == nil {
		elems = []any{} // the set is there, so it is empty and not null
	}
	return w.storeAny(slot, reflect.ValueOf(elems), p.shape)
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
	if err := v.Err(); err != nil {
		return s, paths.Fail(err)
	}
	if needsConversion(v.Shape(), s) {
		given, err := v.Cty()
		if err != nil {
			return s, paths.Fail(err)
		}
		converted, errs := conform.To(given, s.Type(), s)
		if errs != nil {
			return s, errs
		}
		v = tree.Zclconf.View(converted)
	}
	w.Put(slot, v)
	return v.Shape(), nil
}

func needsConversion(have, want *shape.Shape) bool {
	if want.Kind == shape.Dynamic {
		return false
	}
	// An untyped null inside the value must take the type that is declared for it.
	hasUntypedPart := have.HasDynamic && !have.Equal(want)
	return hasUntypedPart || want.Accepts(have) != nil
}
