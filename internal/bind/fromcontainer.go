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
func (w *writer) storeChild(c *container, i, slot int, p *plan, src reflect.Value, at place) paths.Errors {
	s, errs := w.store(slot, p, src, at)
	if c.plan.checksLate {
		errs = p.withMistakes(errs)
	}
	if errs == nil && c.plan.shape.HasDynamic {
		return failIf(c.resolver.Add(i, s, w.IsKnown(slot)))
	}
	return errs
}

// putAttribute stores a value in an object, unless it is unavailable.
func (w *writer) putAttribute(c *container, attr int, v tree.Value) {
	if v.State() == tree.Unavailable {
		return
	}
	w.Put(c.first+attr, v)
	if c.plan.shape.HasDynamic {
		_ = c.resolver.Add(attr, v.Shape(), v.State() == tree.Known) // only the elements of a collection can clash
	}
}

func (w *writer) close(c *container) (*shape.Shape, paths.Errors) {
	s := c.resolver.Shape()
	if c.errs != nil || w.tooDeep {
		return s, c.errs
	}
	return s, failIf(w.Close(c.slot, s))
}

func (w *writer) storeStruct(slot int, p *plan, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	s := p.shape
	if at.schema != nil && w.isNoBlock(p, src, at) {
		return w.put(slot, tree.NullOf(s))
	}
	fields, err := p.fieldsIn(src)
	if err != nil {
		return s, paths.Fail(err)
	}
	c := w.open(slot, p, len(s.Fields))
	for i := range fields {
		f := &fields[i]
		inner, source := at.entry(s.Names[f.attr]), f.in(src)
		inner.omitsZero = f.omitsZero
		if !source.IsValid() {
			w.putAttribute(&c, f.attr, w.blank(tree.NullOf(f.shape), inner))
		} else if errs := w.storeChild(&c, f.attr, c.first+f.attr, f.plan, source, inner); errs != nil {
			c.errs.Add(s.Step(f.attr), errs)
		}
	}
	for _, attr := range p.leftOut {
		if at.schema != nil && !w.IsSet(c.first+attr) {
			w.putAttribute(&c, attr, w.leftOut(at, s.Names[attr]))
		}
	}
	return w.close(&c)
}

// in returns the value of a field, which is invalid if it lies in an embedded struct that is nil.
func (f *field) in(src reflect.Value) reflect.Value {
	if f.index == nil {
		return f.ofRest
	}
	v, _ := src.FieldByIndexErr(f.index)
	return v
}

// fieldsIn returns the fields of a struct, with one for each entry of its map or raw JSON under
// ",embed" that names another attribute.
func (p *plan) fieldsIn(src reflect.Value) ([]field, error) {
	if p.rest == nil {
		return p.fields, nil
	}
	fields := slices.Clone(p.fields)
	entries, err := restOf(src, p.rest)
	for _, e := range entries {
		if attr, ok := p.shape.Find(e.key); ok && slices.Contains(p.forRest(), attr) {
			fields = append(fields, field{attr: attr, ofRest: e.value, plan: p.mode.inside().planFor(e.value.Type(), p.shape.Fields[attr])})
		}
	}
	return fields, err
}

// restOf returns the entries of the field that is tagged ",embed", each in an any.
func restOf(src reflect.Value, index []int) ([]entry, error) {
	rest, err := src.FieldByIndexErr(index)
	if err != nil || rest.Len() == 0 {
		return nil, nil
	}
	var data any
	if err := call(rest.Type(), func() error { return copyByJSON(rest, reflect.ValueOf(&data).Elem()) }); err != nil {
		return nil, err
	}
	byKey, _ := data.(map[string]any)
	entries, _ := sortedEntries(reflect.ValueOf(byKey))
	return entries, nil
}

// storeSingle stores a struct that is the only block.
func (w *writer) storeSingle(slot int, p *plan, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	s := p.shape
	switch {
	case s.Kind == shape.Tuple && len(s.Fields) != 1:
		return s, paths.Fail(s.WrongLength(1))
	case w.isNoBlock(p, src, at):
		return w.put(slot, tree.ZeroOf(s))
	}
	var there tree.Value
	if at.there.Kind().IsSequence() && at.there.Len() == 1 {
		there = at.there.Child(0)
	}
	c := w.open(slot, p, 1)
	c.errs.Add(s.Step(0), w.storeChild(&c, 0, c.first, p.child(0), src, at.element("", there)))
	return w.close(&c)
}

// storeSlice stores a slice or an array.
func (w *writer) storeSlice(slot int, p *plan, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	s, n := p.shape, src.Len()
	switch {
	case isNil(src) && at.omitsZero:
		return w.put(slot, w.omitted(p, tree.NullOf(s), at))
	case isNil(src):
		return w.put(slot, w.blank(tree.NullOf(s), at))
	case s.Kind == shape.Tuple && n != len(s.Fields):
		return s, paths.Fail(s.WrongLength(n))
	case n == 0:
		return w.put(slot, w.blank(emptyOf(s), at))
	}
	pairs := w.pairsOf(p, src, at)
	// d.Get gives nil for a block with nothing in it, and d.Set takes that back.
	nilIsBlock := p.mode.forSet && s.HoldsObjects()
	c := w.open(slot, p, max(n, len(pairs)))
	for i := range max(n, len(pairs)) {
		pair := pair{written: i, there: i, sure: true}
		if pairs != nil {
			pair = pairs[i]
		}
		var inner place
		if at.schema != nil {
			inner = at.elementOf(pair)
		}
		elem, elemPlan := src.Index(pair.written), p.child(pair.written)
		if nilIsBlock && isNil(elem) {
			elem = emptyBlock
			elemPlan = p.mode.planFor(elem.Type(), s.Elem)
			inner.exact = true
		}
		if errs := w.storeChild(&c, i, c.first+i, elemPlan, elem, inner); errs != nil {
			c.errs.Add(s.Step(i), errs)
		}
	}
	return w.close(&c)
}

var emptyBlock = reflect.ValueOf(map[string]any{})

// emptyOf returns the container of shape s that has no children.
func emptyOf(s *shape.Shape) tree.Value {
	if s.Elem != nil {
		return tree.ZeroOf(s)
	}
	return tree.Compose(s, nil, nil)
}

// storeMap stores a Go map as a map or an object.
func (w *writer) storeMap(slot int, p *plan, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	switch {
	case src.IsNil():
		return w.put(slot, w.blank(tree.NullOf(p.shape), at))
	case src.Len() == 0 && len(p.shape.Fields) == 0 && (!at.exact || p.shape.Kind != shape.Map):
		return w.put(slot, w.blank(emptyOf(p.shape), at))
	}
	entries, ok := sortedEntries(src)
	if !ok {
		return p.shape, paths.Failf("%w: a key of Go's %s is not a string", paths.ErrType, p.goType)
	}
	if p.shape.Kind == shape.Object {
		return w.storeAttributes(slot, p, entries, at)
	}
	dropped := w.droppedKeys(entries, at)
	c := w.open(slot, p, len(entries)+len(dropped))
	for i, key := range dropped {
		w.storeText(c.first+2*(len(entries)+i), p, key) // a value that is left alone is null
	}
	for i, e := range entries {
		w.storeText(c.first+2*i, p, e.key)
		if errs := w.storeChild(&c, i, c.first+2*i+1, p.elem, e.value, at.entry(e.key)); errs != nil {
			c.errs.Add(paths.Key(e.key), errs)
		}
	}
	return w.close(&c)
}

// storeAttributes stores a Go map as an object. As for d.Set, an attribute that it does not name
// is blank: unlike a struct, a map could have had it.
func (w *writer) storeAttributes(slot int, p *plan, entries []entry, at place) (*shape.Shape, paths.Errors) {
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
			c.errs.Add(s.Step(attr), w.storeChild(&c, attr, c.first+attr, p.child(attr), e.value, at.entry(s.Names[attr])))
		}
	}
	for attr, name := range s.Names {
		if at.schema != nil && !w.IsSet(c.first+attr) {
			w.putAttribute(&c, attr, w.blank(tree.NullOf(s.Fields[attr]), at.entry(name)))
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
