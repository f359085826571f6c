package tree

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/wire"
)

// A CtyValue is the Value of either cty.
type CtyValue[V, T any] interface {
	comparable
	Type() T
	IsNull() bool
	IsKnown() bool
	IsMarked() bool
	GetAttr(string) V
	HasIndex(V) V
	Index(V) V
	LengthInt() int
	AsString() string
	AsBigFloat() *big.Float
	AsValueSlice() []V
	AsValueMap() map[string]V
}

// A ValueReader reads the values of one cty, through its public API.
type ValueReader[V CtyValue[V, T], T shape.CtyType[T]] struct {
	Types  *shape.TypeReader[T]
	True   V
	String func(string) V
	Int    func(int64) V
	Unmark func(V) (V, cty.ValueMarks)

	indexes [32]atomic.Pointer[V] // the keys of the first list elements
}

// Zclconf reads the values of github.com/zclconf/go-cty.
var Zclconf = &ValueReader[cty.Value, cty.Type]{
	Types: shape.Zclconf, True: cty.True, String: cty.StringVal, Int: cty.NumberIntVal, Unmark: cty.Value.Unmark,
}

// View returns a lazy view of v, which is unavailable if v is the zero value.
func (d *ValueReader[V, T]) View(v V) Value { return d.view(v, nil, nil) }

func (d *ValueReader[V, T]) view(v V, inherited cty.ValueMarks, s *shape.Shape) Value {
	var none T
	if v.Type() == none {
		return Value{}
	}
	v, marks := d.unmark(v, inherited)
	return Value{src: &ctyView[V, T]{d, v, marks}, shape: s}
}

// unmark adds the marks of v to those inherited. The fork stacks them in layers.
func (d *ValueReader[V, T]) unmark(v V, inherited cty.ValueMarks) (V, cty.ValueMarks) {
	for v.IsMarked() {
		var own cty.ValueMarks
		v, own = d.Unmark(v)
		maps.Copy(own, inherited)
		inherited = own
	}
	return v, inherited
}

// descend takes the steps of path that lead to values which are there. It leaves
// the others, from pos on, to the flat walk, which has the rules for them.
func (d *ValueReader[V, T]) descend(v V, marks cty.ValueMarks, path string) (_ V, _ cty.ValueMarks, pos int) {
	for {
		if v.IsMarked() {
			v, marks = d.unmark(v, marks)
		}
		if pos == len(path) || v.IsNull() || !v.IsKnown() {
			return v, marks, pos
		}
		seg, next, err := paths.Next(path, pos)
		if err != nil {
			return v, marks, pos
		}
		child, ok := d.child(v, seg)
		if !ok {
			return v, marks, pos
		}
		v, pos = child, next
	}
}

func (d *ValueReader[V, T]) child(v V, seg paths.Segment) (V, bool) {
	ty := v.Type()
	if ty.IsObjectType() {
		if _, ok := ty.AttributeTypes()[Normalize(seg.Text)]; ok {
			return v.GetAttr(seg.Text), true
		}
		return v, false
	}
	switch kind := d.Types.Kind(ty); {
	case kind.IsContainer() && seg.IsCount():
		return d.Int(int64(v.LengthInt())), true
	case kind == shape.Map:
		if key := d.String(seg.Text); v.HasIndex(key) == d.True {
			return v.Index(key), true
		}
	case kind == shape.List || kind == shape.Tuple:
		if i, ok := seg.Index(); ok && i < v.LengthInt() {
			return v.Index(d.index(i)), true
		}
	}
	return v, false
}

func (d *ValueReader[V, T]) index(i int) V {
	if i >= len(d.indexes) {
		return d.Int(int64(i))
	}
	if d.indexes[i].Load() == nil {
		key := d.Int(int64(i))
		d.indexes[i].Store(&key)
	}
	return *d.indexes[i].Load()
}

// beyond follows the part of path that descend left.
func (d *ValueReader[V, T]) beyond(v V, path string, pos int) (Value, error) {
	stand := NullOf(d.Types.Shape(v.Type()))
	if !v.IsKnown() {
		stand = UnknownOf(stand.shape)
	}
	stand, _, err := stand.walk(path, pos)
	return stand, err
}

// Scalar is Value.Scalar for a value that has no view.
func (d *ValueReader[V, T]) Scalar(v V, path string) (Scalar, error) {
	v, _, pos := d.descend(v, nil, path)
	if pos < len(path) {
		absent, err := d.beyond(v, path, pos)
		if err != nil {
			return Scalar{}, err
		}
		return absent.Scalar("")
	}
	switch kind := d.Types.Kind(v.Type()); {
	case kind == shape.Invalid:
		return Scalar{}, paths.ErrUnavailable
	case v.IsNull():
		return Scalar{Kind: kind, State: Null}, nil
	case !v.IsKnown():
		return Scalar{Kind: kind, State: Unknown}, nil
	case kind == shape.String:
		return StringScalar(v.AsString()), nil
	case kind == shape.Bool:
		return BoolScalar(v == d.True), nil // the True method allocates
	case kind == shape.Number:
		return NumberScalar(number.FromBig(v.AsBigFloat())), nil
	default:
		return Scalar{Kind: kind, State: Known}, nil
	}
}

// parts returns the children of a known container, and the keys of a map.
func (d *ValueReader[V, T]) parts(v V, s *shape.Shape) (keys []string, children []V) {
	switch s.Kind {
	case shape.Object:
		children = make([]V, len(s.Names))
		for i, name := range s.Names {
			children[i] = v.GetAttr(name)
		}
	case shape.Map:
		byKey := v.AsValueMap()
		keys = slices.Sorted(maps.Keys(byKey))
		for _, key := range keys {
			children = append(children, byKey[key])
		}
	default:
		children = v.AsValueSlice()
	}
	return keys, children
}

var errForeignCapsule = fmt.Errorf("%w: a capsule or a value with no type cannot pass between the two ctys", paths.ErrType)

// translate rebuilds v, of shape s, in zclconf's cty.
func (d *ValueReader[V, T]) translate(c *ctyMaker, v V, s *shape.Shape) (out cty.Value, err error) {
	v, marks := d.unmark(v, nil)
	switch {
	case v.IsNull():
		out = cty.NullVal(s.Type())
	case !v.IsKnown():
		out = cty.UnknownVal(s.Type())
	case s.Kind == shape.String:
		out = cty.StringVal(v.AsString())
	case s.Kind == shape.Bool:
		out = cty.BoolVal(v == d.True)
	case s.Kind == shape.Number:
		out = cty.NumberVal(new(big.Float).Copy(v.AsBigFloat())) // the fork shares its digits
	default:
		keys, parts := d.parts(v, s)
		children := make([]cty.Value, len(parts))
		for i, part := range parts {
			if children[i], err = d.translate(c, part, s.Child(i)); err != nil {
				return cty.NilVal, err
			}
		}
		out, err = c.container(s, keys, children)
	}
	return Remark(out, marks), err
}

// Remark puts back the marks that Unmark took.
func Remark(v cty.Value, marks cty.ValueMarks) cty.Value {
	if len(marks) == 0 {
		return v
	}
	return v.WithMarks(marks)
}

// A ctyView is the Source for a cty value.
type ctyView[V CtyValue[V, T], T shape.CtyType[T]] struct {
	dialect *ValueReader[V, T]
	value   V              // unmarked
	marks   cty.ValueMarks // its own and its parents'
}

func (c *ctyView[V, T]) isMarked() bool { return len(c.marks) > 0 }

// IsMarked reports whether v or a parent of it carries cty marks.
func (v Value) IsMarked() bool {
	view, ok := v.src.(interface{ isMarked() bool })
	return ok && view.isMarked()
}

func (c *ctyView[V, T]) Shape() *shape.Shape { return c.dialect.Types.Shape(c.value.Type()) }

func (c *ctyView[V, T]) Scalar(path string) (Scalar, error) { return c.dialect.Scalar(c.value, path) }

func (c *ctyView[V, T]) At(path string) (Value, error) {
	v, marks, pos := c.dialect.descend(c.value, c.marks, path)
	if pos == len(path) {
		view := c.dialect.view(v, marks, nil)
		return view, view.Err()
	}
	absent, err := c.dialect.beyond(v, path, pos)
	if err != nil || len(marks) == 0 {
		return absent, err
	}
	unmarked, err := absent.Cty()
	return Zclconf.view(unmarked, marks, nil), err
}

func (c *ctyView[V, T]) Cty() (cty.Value, error) {
	if v, ok := any(c.value).(cty.Value); ok {
		return Remark(v, c.marks), nil
	}
	s := c.Shape()
	if s.Opaque {
		return cty.NilVal, errForeignCapsule
	}
	v, err := c.dialect.translate(new(ctyMaker), c.value, s)
	return Remark(v, c.marks), err
}

func (c *ctyView[V, T]) Flat(s *shape.Shape) Value {
	d, v := c.dialect, c.value
	switch {
	case v.IsNull():
		return NullOf(s)
	case !v.IsKnown():
		b := NewBuilder("")
		b.Unknown(0, 0, 0)
		if refined, ok := any(v).(cty.Value); ok {
			b.hold(0, unknownTag, string(wire.Refinements(refined)))
		}
		return b.Finish(s)
	case s.Kind == shape.Capsule:
		return Failed(fmt.Errorf("%w: a capsule is opaque", paths.ErrType))
	case s.Kind.IsPrimitive():
		scalar, _ := d.Scalar(v, "")
		return FromScalar(scalar)
	}
	keys, children := d.parts(v, s)
	b := NewBuilder("")
	slot := b.Open(0, s.Kind, len(children))
	for i, child := range children {
		if keys != nil {
			b.String(slot, keys[i])
			slot++
		}
		if !c.inline(b, slot, child, s.Child(i)) {
			b.Put(slot, d.view(child, c.marks, s.Child(i)))
		}
		slot++
	}
	return b.Finish(s)
}

// inline copies a child into the tree if that is cheap and loses nothing.
func (c *ctyView[V, T]) inline(b *Builder, slot int, child V, s *shape.Shape) bool {
	if !s.Kind.IsPrimitive() || c.isMarked() || child.IsMarked() {
		return false
	}
	scalar, err := c.dialect.Scalar(child, "")
	return err == nil && scalar.State != Unknown && scalar.Form != number.Big && b.Scalar(slot, scalar) == nil
}
