package bind

import (
	"reflect"
	"slices"
	"sync"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// An inference is what a Go type says of a value that goes where any type may.
type inference struct {
	shape  *shape.Shape // Dynamic wherever only a value can tell
	fields matching     // of a struct
}

var inferences sync.Map // planKey to *inference

func (m mode) infer(t reflect.Type) *inference {
	cached, ok := inferences.Load(planKey{t, m})
	if !ok {
		found := &inference{shape: m.shapeOfType(t, nil)}
		if t.Kind() == reflect.Struct {
			found.fields = m.match(t, nil)
		}
		cached, _ = inferences.LoadOrStore(planKey{t, m}, found)
	}
	return cached.(*inference)
}

func (w *writer) storeDynamic(slot int, p *plan, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	m, inferred, elem := p.mode, p.mode.infer(p.goType), p.shape
	if block := at.traits().Block; block != nil {
		elem = block
	}
	// What is there may have other keys and types than the Go type implies, so go part by part.
	goesByParts := elem != p.shape || at.there.State() == tree.Known && at.there.Kind().IsContainer()
	switch s := inferred.shape; {
	case s.Kind.IsPrimitive(), s.Kind != shape.Dynamic && !goesByParts:
		return w.storeAny(slot, m, src, s, at)
	case isNil(src):
		return w.put(slot, w.blank(tree.NullOf(s), at))
	case m.isSlice(p.goType):
		return w.storeAny(slot, m, src, shape.Record(nil, slices.Repeat([]*shape.Shape{elem}, src.Len())), at)
	case m.isMap(p.goType):
		entries, _ := sortedEntries(src) // storeMap reports a key that is not a string
		fields := make(map[string]*shape.Shape, len(entries))
		for _, e := range entries {
			fields[tree.Normalize(e.key)] = elem
		}
		return w.storeAny(slot, m, src, shape.ObjectOf(fields), at)
	case src.Kind() == reflect.Struct && elem != p.shape:
		return w.storeAny(slot, m, src, shape.Record(nil, []*shape.Shape{elem}), at)
	case src.Kind() == reflect.Struct:
		return w.storeDynamicStruct(slot, p, inferred.fields, src, at)
	}
	return p.shape, paths.Failf("%w: Go's %s has no Terraform type", paths.ErrType, p.goType)
}

// storeDynamicStruct stores a struct as the object that encoding/json would make of it. Over an
// object that is there, it keeps the spelling of the keys, and those that it has no field for.
func (w *writer) storeDynamicStruct(slot int, p *plan, found matching, src reflect.Value, at place) (*shape.Shape, paths.Errors) {
	errs := slices.Clone(found.errs)
	attributes := make(map[string]tree.Value)
	var keys []string
	if at.there.Kind().IsMapping() {
		for i := range at.there.Len() {
			keys = append(keys, at.there.Key(i))
			if kept := w.leftOut(at, keys[i]); kept.Err() == nil {
				attributes[keys[i]] = kept
			}
		}
	}
	add := func(key string, m mode, source reflect.Value, s *shape.Shape, inner place) {
		sub := *w
		v, below := sub.build(m.planFor(source.Type(), s), source, inner)
		attributes[key], w.tooDeep = v, sub.tooDeep
		errs.Add(paths.Attr(key), below)
	}
	if found.rest != nil {
		entries, err := restOf(src, found.rest)
		errs = append(errs, failIf(err)...)
		for _, e := range entries {
			add(tree.Normalize(e.key), p.mode.inside(), e.value, p.shape, at.entry(e.key))
		}
	}
	all := spellingsOf(keys)
	for _, f := range found.fields {
		key, isThere := all.keyOf(f)
		inner, s := at.entry(key), p.shape
		inner.omitsZero = p.mode.rules.omitsZero(f.goName, f.name(), key)
		if f.isQuoted() && inner.there.Kind() != tree.KindFor(pointee(f.goType).Kind()) {
			s = shape.Leaf(shape.String)
		}
		source, err := src.FieldByIndexErr(f.index)
		switch {
		case err != nil: // it lies in an embedded struct that is nil
			delete(attributes, key)
		case isThere || !f.isOmitted(source, keys != nil):
			add(key, p.mode.ofField(f), source, s, inner)
		}
	}
	if errs != nil || w.tooDeep {
		return p.shape, errs
	}
	return w.put(slot, objectOf(attributes))
}

// keyOf returns the key that a field stands for, and whether it is among all.
func (all spellings) keyOf(f structField) (string, bool) {
	like := all.like(f.attribute)
	if len(like) == 0 && f.naming == bySpelling {
		like = all.like(f.goName)
	}
	if len(like) != 1 || f.naming != bySpelling && like[0] != f.attribute {
		return f.attribute, false
	}
	return like[0], true
}

// isOmitted reports whether a field gets no key: by its tag, or because an object without the key
// is there, which reads as the same zero.
func (f structField) isOmitted(v reflect.Value, isOverAnObject bool) bool {
	return f.has("omitempty") && isEmpty(v) || (f.has("omitzero") || isOverAnObject) && v.IsZero()
}

func objectOf(attributes map[string]tree.Value) tree.Value {
	shapes := make(map[string]*shape.Shape, len(attributes))
	for name, v := range attributes {
		shapes[name] = v.Shape()
	}
	s := shape.ObjectOf(shapes)
	children := make([]tree.Value, len(s.Names))
	for i, name := range s.Names {
		children[i] = attributes[name]
	}
	return tree.Compose(s, nil, children)
}

// shapeOfType is Dynamic wherever only a value can tell.
func (m mode) shapeOfType(t reflect.Type, enclosing []reflect.Type) *shape.Shape {
	dynamic := shape.Leaf(shape.Dynamic)
	if slices.Contains(enclosing, t) {
		return dynamic
	}
	enclosing = append(enclosing, t)
	collection := func(kind shape.Kind) *shape.Shape {
		elem := m.inside().shapeOfType(t.Elem(), enclosing)
		if elem.HasDynamic {
			return dynamic
		}
		return shape.Collection(kind, elem)
	}
	hasVia := m.rules != nil && !m.direct && slices.ContainsFunc(m.rules.via, func(via viaTypes) bool { return via.field == t })
	wrapper := wrapperOp(t)
	switch {
	case hasVia:
		return dynamic
	case wrapper == opPointer || wrapper == opOptional:
		return m.shapeOfType(wrapped(t), enclosing)
	case wrapper != opMismatch || m.isLister(t) || m.speaksJSON(t):
		return dynamic
	case numberOps[t] != opMismatch:
		return shape.Leaf(shape.Number)
	case m.isText(t):
		return shape.Leaf(shape.String)
	case tree.KindFor(t.Kind()) != shape.Invalid:
		return shape.Leaf(tree.KindFor(t.Kind()))
	case m.isSlice(t):
		return collection(shape.List)
	case m.isMap(t):
		return collection(shape.Map)
	case t.Kind() != reflect.Struct:
		return dynamic
	}
	found := m.match(t, nil)
	attributes := make(map[string]*shape.Shape, len(found.fields))
	for _, f := range found.fields {
		if f.has("omitempty") || f.has("omitzero") || f.isQuoted() {
			return dynamic
		}
		attributes[f.attribute] = m.ofField(f).shapeOfType(f.goType, enclosing)
	}
	if found.rest != nil || found.errs != nil {
		return dynamic
	}
	return shape.ObjectOf(attributes)
}
