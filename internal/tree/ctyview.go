package tree

import (
	"fmt"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/wire"
)

// A ctyView is the Source for a cty value.
type ctyView[V CtyValue[V, T], T shape.CtyType[T]] struct {
	reader *ValueReader[V, T]
	value  V              // unmarked
	marks  cty.ValueMarks // its own and its parents'

	// layout is the result of Flat. Laying out a set sorts it, and a map too, so a
	// loop over Child would be quadratic without it.
	layout atomic.Pointer[Value]
}

func (c *ctyView[V, T]) isMarked() bool { return len(c.marks) > 0 }

// IsMarked reports whether v or a parent of it carries cty marks.
func (v Value) IsMarked() bool {
	if v.IsFlat() {
		return false
	}
	view, ok := v.owner.source().(interface{ isMarked() bool })
	return ok && view.isMarked()
}

// shortcut returns the layout, if there is one and reading it gives the same answers.
// Then a path leads to the views that the layout holds, and to what they have kept.
func (c *ctyView[V, T]) shortcut(path string) (Value, bool) {
	layout := c.layout.Load()
	if layout == nil || !layout.IsFlat() || c.isMarked() || !c.value.IsKnown() || path == "" {
		return Value{}, false
	}
	return *layout, true
}

func (c *ctyView[V, T]) Shape() *shape.Shape {
	if layout := c.layout.Load(); layout != nil && layout.IsFlat() {
		return layout.shape
	}
	return c.reader.Types.Shape(c.value.Type())
}

func (c *ctyView[V, T]) Scalar(path string) (Scalar, error) {
	if layout, ok := c.shortcut(path); ok {
		return layout.Scalar(path)
	}
	return c.reader.Scalar(c.value, path)
}

func (c *ctyView[V, T]) At(path string) (Value, error) {
	if layout, ok := c.shortcut(path); ok {
		return layout.At(path)
	}
	v, marks, pos := c.reader.descend(c.value, c.marks, path)
	if pos == len(path) {
		view := c.reader.view(v, marks, nil)
		return view, view.Err()
	}
	absent, err := c.reader.beyond(v, path, pos)
	if unknown, ok := any(&v).(*cty.Value); ok && !unknown.IsKnown() {
		// An unknown has the marks that may turn up anywhere inside it, and GetAttr passes them on.
		_, nested := unknown.UnmarkDeep()
		marks = cty.NewValueMarks(marks, nested)
	}
	if err != nil || len(marks) == 0 {
		return absent, err
	}
	unmarked, err := absent.Cty()
	return Zclconf.view(unmarked, marks, nil), err
}

var errForeignCapsule = fmt.Errorf("%w: a capsule or a value with no type cannot pass between the two ctys", paths.ErrType)

func (c *ctyView[V, T]) Cty() (cty.Value, error) {
	if v, ok := any(&c.value).(*cty.Value); ok {
		return Remark(*v, c.marks), nil
	}
	s := c.Shape()
	if s.Opaque {
		return cty.NilVal, errForeignCapsule
	}
	maker := newCtyMaker()
	defer maker.release()
	v, err := c.reader.translate(maker, c.value, s)
	return Remark(v, c.marks), err
}

func (c *ctyView[V, T]) Flat(s *shape.Shape) Value {
	if c.layout.Load() == nil {
		layout := c.layOut(s)
		// The first layout stays, so that all goroutines see the same order of a set.
		c.layout.CompareAndSwap(nil, &layout)
	}
	return *c.layout.Load()
}

func (c *ctyView[V, T]) layOut(s *shape.Shape) Value {
	switch {
	case c.value.IsNull():
		return NullOf(s)
	case !c.value.IsKnown():
		return c.unknown(s)
	case s.Kind == shape.Capsule:
		return Failed(fmt.Errorf("%w: a capsule is opaque", paths.ErrType))
	case s.Kind.IsPrimitive():
		return FromScalar(c.reader.scalarOf(c.value, s.Kind))
	}
	keys, children := c.reader.parts(c.value, s)
	b := NewBuilder("")
	slot := b.Open(0, s.Kind, len(children))
	// One allocation serves the views of all the children.
	var views []ctyView[V, T]
	for i, child := range children {
		if s.Kind == shape.Map {
			b.Verbatim(slot, keys[i]) // cty has normalised it
			slot++
		}
		if !c.inline(b, slot, child, s.Child(i)) {
			if views == nil {
				views = make([]ctyView[V, T], len(children)-i)
			}
			b.Put(slot, c.reader.viewIn(&views[0], child, c.marks, s.Child(i)))
			views = views[1:]
		}
		slot++
	}
	return b.Finish(s)
}

func (c *ctyView[V, T]) unknown(s *shape.Shape) Value {
	refined, ok := any(&c.value).(*cty.Value) // the fork has no refinements
	if !ok {
		return UnknownOf(s)
	}
	b := NewBuilder("")
	b.hold(0, unknownTag, wire.Refinements(*refined))
	return b.Finish(s)
}

// inline copies a child into the tree if that is cheap and loses nothing. A view keeps
// marks, the refinements of an unknown, and the precision of a big number.
func (c *ctyView[V, T]) inline(b *Builder, slot int, child V, s *shape.Shape) bool {
	if !s.Kind.IsPrimitive() || c.isMarked() || child.IsMarked() {
		return false
	}
	scalar := c.reader.scalarOf(child, s.Kind)
	switch {
	case scalar.State == Unknown || scalar.Form == number.Big:
		return false
	case scalar.State == Known && s.Kind == shape.String:
		b.Verbatim(slot, scalar.Text) // cty has normalised it
		return true
	}
	return b.Scalar(slot, scalar) == nil
}
