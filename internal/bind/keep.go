package bind

// A write that says the same keeps what is there, and so does whatever a struct leaves out.

import (
	"encoding/json/jsontext"
	"reflect"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A place is where one part of a Go value goes.
type place struct {
	schema    Schema     // nil for convert.From
	there     tree.Value // flat; unavailable if there is nothing to keep
	exact     bool       // the Go value is held by something that can say unset, such as a pointer
	omitsZero bool       // a nil is a plain zero
	unsure    bool       // there may be another block's, so it lends its spelling and no more
}

func (at place) traits() Traits {
	if at.schema == nil {
		return Traits{}
	}
	return at.schema.Traits()
}

// element returns the place of a child, given what is there for it.
func (at place) element(name string, there tree.Value) place {
	if at.schema == nil {
		return place{}
	}
	return place{schema: at.schema.Child(name), there: there.Flat(), unsure: at.unsure}
}

// elementOf returns the place of an element of a slice.
func (at place) elementOf(p pair) place {
	var there tree.Value
	if at.there.Kind().IsSequence() && p.there != unpaired && p.there < at.there.Len() {
		there = at.there.Child(p.there)
	}
	at.unsure = at.unsure || !p.sure
	return at.element("", there)
}

// entry returns the place of an attribute or of an entry of a map.
func (at place) entry(name string) place {
	if at.schema == nil {
		return place{}
	}
	return at.element(name, entryOf(at.there, name))
}

// entryOf is unavailable if v has no such key. The attributes of a null object are null.
func entryOf(v tree.Value, name string) tree.Value {
	switch v.Kind() {
	case shape.Object:
		i, ok := v.Shape().Find(name)
		if ok && v.State() == tree.Known {
			return v.Child(i)
		}
		if ok && v.State() == tree.Null {
			return tree.NullOf(v.Shape().Fields[i])
		}
	case shape.Map:
		if i, ok := sort.Find(v.Len(), func(i int) int { return strings.Compare(name, v.Key(i)) }); ok {
			return v.Child(i)
		}
	}
	return tree.Value{}
}

// mayKeepAll reports whether all that is there can be kept. Blocks may hold a secret that the
// Go type leaves out.
func (at place) mayKeepAll() bool {
	return at.there.State() == tree.Known && (!at.unsure || at.there.Kind().IsPrimitive()) && tree.IsWhollyKnown(at.there)
}

// leftOut returns the value of an attribute for which a struct has no field, such as a password
// that the API never returns. It is unavailable if there is none.
func (w *writer) leftOut(block place, name string) tree.Value {
	w.consulted, w.leavesOut = true, true
	if block.unsure {
		return tree.Value{}
	}
	return tree.WithoutUnknowns(entryOf(block.there, name))
}

// isBlank reports whether v is null, false, 0, "" or empty. A null entry of a map is as good as none.
func isBlank(v tree.Value) bool {
	switch {
	case v.State() != tree.Known:
		return v.State() == tree.Null
	case v.Kind() == shape.Map:
		return len(nullKeys(v)) == v.Len()
	}
	return v.IsZero() || v.Kind().IsContainer() && v.Len() == 0
}

func nullKeys(m tree.Value) (keys []string) {
	for i := range m.Len() {
		if m.Child(i).State() == tree.Null {
			keys = append(keys, m.Key(i))
		}
	}
	return keys
}

// droppedKeys returns the null entries that are there, and that a Go map lacks. An API does not
// keep the team of `labels = { team = null }`.
func (w *writer) droppedKeys(entries []entry, at place) []string {
	if w.canonical || !at.traits().TellsNull {
		return nil
	}
	w.consulted = true
	if at.there.Kind() != shape.Map {
		return nil
	}
	return slices.DeleteFunc(nullKeys(at.there), func(key string) bool {
		_, found := slices.BinarySearchFunc(entries, key, func(e entry, key string) int { return strings.Compare(e.key, key) })
		return found
	})
}

// blank returns what a blank from Go means. A bool cannot say unset, so an API that answers false
// may mean either. With `advertise` left out, taking it for false would give a diff that never
// settles, and so would taking it for null with `advertise = false`.
func (w *writer) blank(v tree.Value, at place) tree.Value {
	switch {
	case at.exact:
		return v
	case w.canonical:
		return tree.NullOf(v.Shape())
	case w.zeros == ExactZeros || !at.traits().TellsNull:
		return v
	}
	w.consulted = true
	there := at.there
	if w.zeros == IgnoreBlanks && isBlank(there) {
		there = tree.Value{}
	}
	// In a dynamic value, false and "" are two things, though each may stand for null.
	isAlike := v.Kind() == there.Kind() || v.Kind().IsSequence() && there.Kind().IsSequence() || v.Kind().IsMapping() && there.Kind().IsMapping()
	switch {
	case isBlank(there) && (isAlike || v.State() == tree.Null || there.State() == tree.Null):
		return there
	case there.State() == tree.Unavailable && at.traits().isUnsettable():
		return tree.NullOf(v.Shape())
	}
	return v
}

// zeroIsUnset reports whether the zero of a type that goes through a bridge stands for null,
// although its text is "0001-01-01T00:00:00Z", "0s" or "COLOR_UNSPECIFIED".
func (w *writer) zeroIsUnset(p *plan, at place) bool {
	switch {
	case w.canonical || p.bridge.isTime:
		return true
	case w.zeros == ExactZeros:
		return false
	case at.traits().isUnsettable():
		// A number that was another has become zero, as it would with no bridge.
		return at.there.State() != tree.Known || tree.KindFor(p.goType.Kind()) == shape.Invalid
	}
	return at.there.State() == tree.Null && w.zeros == KeepBlanks && at.traits().TellsNull
}

// read returns v in the Go type of a plan for writing, and whether all of it could be read.
func (w *writer) read(p *plan, v tree.Value) (reflect.Value, bool) {
	m := p.mode
	m.toGo = true
	reverse, dst := m.planFor(p.goType, v.Shape()), reflect.New(p.goType).Elem()
	errs := reverse.load(v, dst, w.vias)
	return dst, errs == nil && reverse.mistakes == nil
}

// canonicalOf returns src as a value that has one spelling for each thing that its Go type can
// hold. It is unavailable if src cannot be written.
func (w *writer) canonicalOf(p *plan, src reflect.Value, at place) tree.Value {
	inner := writer{vias: w.vias, canonical: true, depth: w.depth}
	v, _ := inner.build(p, src, place{schema: at.schema, exact: at.exact})
	return v
}

// canonicalText is for the types that write back whichever spelling they read: times and raw JSON.
func canonicalText(b *bridge, through reflect.Value) reflect.Value {
	text := through
	if text.Kind() == reflect.Interface || text.Kind() == reflect.Pointer {
		text = text.Elem()
	}
	if text.Kind() != reflect.String || !b.isTime && b.kind != byRawText {
		return through
	}
	return reflect.ValueOf(canonicalString(b, text.String()))
}

func canonicalString(b *bridge, text string) string {
	if b.isTime {
		if t, err := time.Parse(time.RFC3339, text); err == nil {
			return t.UTC().Format(time.RFC3339Nano)
		}
	}
	if b.kind == byRawText {
		// Integers keep their digits, or two ids above 2^53 would be one.
		if raw := jsontext.Value(text); raw.Canonicalize(jsontext.CanonicalizeRawInts(false)) == nil {
			return string(raw)
		}
	}
	return text
}

// saysTheSame reports whether what is there, read into the Go type of src, equals src. With
// `ttl = "60m"`, an API's 1h0m0s is no change.
func (w *writer) saysTheSame(p *plan, src reflect.Value, at place) bool {
	w.consulted = true
	if !at.mayKeepAll() {
		return false
	}
	held, ok := w.read(p, at.there)
	if !ok {
		return false
	}
	var isEqual bool
	if p.bridge != nil && p.bridge.equal.IsValid() {
		_ = call(p.goType, func() error { // after a panic they are compared as if there were no method
			isEqual = p.bridge.equal.Call([]reflect.Value{src, held})[0].Bool()
			return nil
		})
	}
	return isEqual || w.isSame(p, src, held, at)
}

func (w *writer) isSame(p *plan, a, b reflect.Value, at place) bool {
	x, y := w.canonicalOf(p, a, at), w.canonicalOf(p, b, at)
	return x.Err() == nil && y.Err() == nil && exactly.of(x, nil) == exactly.of(y, nil)
}

// isNoBlock reports whether a plain struct stands for a block that is not there. A struct that is
// no pointer is zero when the API has no such block.
func (w *writer) isNoBlock(p *plan, src reflect.Value, at place) bool {
	if at.exact || w.canonical || w.zeros == ExactZeros || !at.traits().isUnsettable() {
		return false
	}
	w.consulted = true
	hasBlock := at.there.State() == tree.Unknown || at.there.Len() > 0
	return !hasBlock && w.isSame(p, src, reflect.Zero(p.goType), at)
}

// omitted returns what a nil means under OmitsZero: a plain zero. It keeps `tls { verify = false }`,
// for which the API answers no block at all.
func (w *writer) omitted(p *plan, none tree.Value, at place) tree.Value {
	w.consulted = true
	if at.exact = false; at.mayKeepAll() {
		p := p.pointee()
		if held, ok := w.read(p, at.there); ok && saysNothing(w.canonicalOf(p, held, at)) {
			return at.there
		}
	}
	if p.shape.Kind.IsPrimitive() {
		none = tree.ZeroOf(p.shape)
	}
	return w.blank(none, at)
}

// saysNothing reports whether v is blank, or one block of which every attribute says nothing.
func saysNothing(v tree.Value) bool {
	v = v.Flat()
	if v.Kind().IsSequence() && v.Len() == 1 && v.Child(0).Kind() == shape.Object {
		v = v.Child(0).Flat()
	}
	if v.Kind() != shape.Object {
		return isBlank(v)
	}
	for i := range v.Len() {
		if !saysNothing(v.Child(i)) {
			return false
		}
	}
	return true
}

// isRounded reports whether the float src is the nearest that its type has to the number
// that is there.
func (w *writer) isRounded(src reflect.Value, at place) bool {
	if src.Kind() != reflect.Float32 && !at.traits().TellsNull {
		return false // the SDK's own numbers are float64
	}
	w.consulted = true
	if at.there.State() != tree.Known || at.there.Kind() != shape.Number {
		return false
	}
	held := at.there.Number().Nearest()
	return held == src.Float() || src.Kind() == reflect.Float32 && float32(held) == float32(src.Float())
}
