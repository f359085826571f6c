package bind

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A container is a slot whose children are being stored.
type container struct {
	plan     *plan
	slot     int
	first    int // the slot of the first child
	resolver shape.Resolver
	errs     paths.Errors
}

func (w *writer) open(slot int, p *plan, n int) container {
	return container{plan: p, slot: slot, first: w.Open(slot, p.shape.Kind, n), resolver: shape.Resolver{Declared: p.shape}}
}

// storeChild stores child i of c in a slot.
func (w *writer) storeChild(c *container, i, slot int, p *plan, src reflect.Value) paths.Errors {
	s, errs := w.store(slot, p, src)
	if c.plan.checksLate {
		errs = p.withMistakes(errs)
	}
	if errs == nil && c.plan.shape.HasDynamic {
		return failIf(c.resolver.Add(i, s, w.IsKnown(slot)))
	}
	return errs
}

func (w *writer) close(c *container) (*shape.Shape, paths.Errors) {
	s := c.resolver.Shape()
	if c.errs != nil || w.tooDeep {
		return s, c.errs
	}
	if s.Kind == shape.Object {
		w.markUnnamed(c.first, len(s.Fields))
	}
	return s, failIf(w.Close(c.slot, s))
}

// markUnnamed marks the attributes that were not stored. To leave one out is not to
// say that it is unset.
func (w *writer) markUnnamed(first, n int) {
	if w.mode.direction != forSet {
		return
	}
	for slot := first; slot < first+n; slot++ {
		if !w.IsSet(slot) {
			w.SetPlain(slot, true)
		}
	}
}

func (w *writer) storeStruct(slot int, p *plan, src reflect.Value) (*shape.Shape, paths.Errors) {
	c := w.open(slot, p, len(p.shape.Fields))
	for i := range p.fields {
		f := &p.fields[i]
		source, err := src.FieldByIndexErr(f.index)
		if err != nil {
			continue // it lies in an embedded struct that is nil
		}
		if errs := w.storeChild(&c, f.attr, c.first+f.attr, f.plan, source); errs != nil {
			c.errs.Add(p.shape.Step(f.attr), errs)
		}
	}
	return w.close(&c)
}

// storeSequence stores a slice, an array, or a struct that is the only block.
func (w *writer) storeSequence(slot int, p *plan, src reflect.Value) (*shape.Shape, paths.Errors) {
	s, n := p.shape, 1
	if isNil(src) {
		w.Null(slot)
		return s, nil
	}
	if p.op == opSlice {
		n = src.Len()
	}
	if s.Kind == shape.Tuple && n != len(s.Fields) {
		return s, paths.Fail(s.WrongLength(n))
	}
	// d.Get gives nil for a block with nothing in it, and d.Set takes that back.
	nilIsBlock := w.mode.direction == forSet && s.HoldsObjects()
	c := w.open(slot, p, n)
	for i := range n {
		elem := src
		if p.op == opSlice {
			elem = src.Index(i)
		}
		var errs paths.Errors
		if nilIsBlock && isNil(elem) {
			errs = w.storeEmptyBlock(&c, i)
		} else {
			errs = w.storeChild(&c, i, c.first+i, p.child(i), elem)
		}
		if errs != nil {
			c.errs.Add(s.Step(i), errs)
		}
	}
	return w.close(&c)
}

func (w *writer) storeEmptyBlock(c *container, i int) paths.Errors {
	block := c.plan.shape.Elem
	first := w.Open(c.first+i, shape.Object, len(block.Fields))
	w.markUnnamed(first, len(block.Fields))
	return failIf(c.resolver.Add(i, block, true))
}

// storeMap stores a Go map as a map or an object.
func (w *writer) storeMap(slot int, p *plan, src reflect.Value) (*shape.Shape, paths.Errors) {
	if src.IsNil() {
		w.Null(slot)
		return p.shape, nil
	}
	entries, ok := sortedEntries(src)
	if !ok {
		return p.shape, paths.Failf("%w: a key of Go's %s is not a string", paths.ErrType, p.goType)
	}
	if p.shape.Kind == shape.Object {
		return w.storeAttributes(slot, p, entries)
	}
	c := w.open(slot, p, len(entries))
	for i, e := range entries {
		w.storeText(c.first+2*i, e.key)
		if errs := w.storeChild(&c, i, c.first+2*i+1, p.elem, e.value); errs != nil {
			c.errs.Add(paths.Key(e.key), errs)
		}
	}
	return w.close(&c)
}

func (w *writer) storeAttributes(slot int, p *plan, entries []entry) (*shape.Shape, paths.Errors) {
	s := p.shape
	c := w.open(slot, p, len(s.Fields))
	for _, e := range entries {
		attr, ok := s.Find(tree.Normalize(e.key))
		switch {
		case !ok:
			c.errs = append(c.errs, s.NoAttribute(e.key))
		case w.IsSet(c.first + attr):
			c.errs.Add(s.Step(attr), paths.Fail(tree.ErrRepeated))
		default:
			c.errs.Add(s.Step(attr), w.storeChild(&c, attr, c.first+attr, p.child(attr), e.value))
		}
	}
	return w.close(&c)
}

type entry struct {
	key   string
	value reflect.Value
}

// sortedEntries returns the entries of a Go map in key order, so that errors come in
// the same order each time. It reports whether all keys are strings.
func sortedEntries(src reflect.Value) ([]entry, bool) {
	// The iterator's Key and Value would allocate for each entry.
	t, n := src.Type(), src.Len()
	key, values := reflect.New(t.Key()).Elem(), reflect.MakeSlice(reflect.SliceOf(t.Elem()), n, n)
	entries := make([]entry, 0, n)
	for iter := src.MapRange(); len(entries) < n && iter.Next(); {
		key.SetIterKey(iter)
		text := key
		if text.Kind() == reflect.Interface {
			text = text.Elem()
		}
		text = reflect.Indirect(text)
		if text.Kind() != reflect.String {
			return nil, false
		}
		value := values.Index(len(entries))
		value.SetIterValue(iter)
		entries = append(entries, entry{text.String(), value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	return entries, true
}
