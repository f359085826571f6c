package tree

import (
	"maps"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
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

	// Each calls ForEachElement, whose callback has a type of its own in each cty. It may
	// be nil, but then a map is copied and sorted once more.
	Each func(container V, f func(key, elem V) (stop bool))

	indexes [32]atomic.Pointer[V] // the keys of the first list elements
}

// Zclconf reads the values of github.com/zclconf/go-cty.
var Zclconf = &ValueReader[cty.Value, cty.Type]{
	Types: shape.Zclconf, True: cty.True, String: cty.StringVal, Int: cty.NumberIntVal, Unmark: cty.Value.Unmark,
	Each: func(v cty.Value, f func(key, elem cty.Value) bool) { v.ForEachElement(f) },
}

// View returns a lazy view of v, which is unavailable if v is the zero value.
func (r *ValueReader[V, T]) View(v V) Value { return r.view(v, nil, nil) }

func (r *ValueReader[V, T]) view(v V, inherited cty.ValueMarks, s *shape.Shape) Value {
	return r.viewIn(new(ctyView[V, T]), v, inherited, s)
}

// viewIn is view for a caller that has the memory for it.
func (r *ValueReader[V, T]) viewIn(c *ctyView[V, T], v V, inherited cty.ValueMarks, s *shape.Shape) Value {
	var none T
	if v.Type() == none {
		return Value{}
	}
	c.reader = r
	c.value, c.marks = r.unmark(v, inherited)
	return Value{owner: ownedBySource(c), shape: s}
}

// unmark adds the marks of v to those inherited. The fork stacks them in layers.
func (r *ValueReader[V, T]) unmark(v V, inherited cty.ValueMarks) (V, cty.ValueMarks) {
	for v.IsMarked() {
		var own cty.ValueMarks
		v, own = r.Unmark(v)
		maps.Copy(own, inherited)
		inherited = own
	}
	return v, inherited
}

// descend takes the steps of path that lead to values which are there. It leaves
// the others, from pos on, to the flat walk, which has the rules for them.
func (r *ValueReader[V, T]) descend(v V, marks cty.ValueMarks, path string) (_ V, _ cty.ValueMarks, pos int) {
	for {
		if v.IsMarked() {
			v, marks = r.unmark(v, marks)
		}
		if pos == len(path) || v.IsNull() || !v.IsKnown() {
			return v, marks, pos
		}
		seg, next, err := paths.Next(path, pos)
		if err != nil {
			return v, marks, pos
		}
		child, ok := r.child(v, seg)
		if !ok {
			return v, marks, pos
		}
		v, pos = child, next
	}
}

// child returns the child that seg names in the known value v, if it is there.
func (r *ValueReader[V, T]) child(v V, seg paths.Segment) (V, bool) {
	ty := v.Type()
	m, index := moveFor(r.Types.Kind(ty), seg)
	switch m {
	case toAttribute:
		if _, ok := ty.AttributeTypes()[Normalize(seg.Text)]; ok {
			return v.GetAttr(seg.Text), true
		}
	case toCount:
		return r.Int(int64(v.LengthInt())), true
	case toKey:
		key := r.String(seg.Text)
		if v.HasIndex(key) == r.True {
			return v.Index(key), true
		}
	case toIndex:
		if index < v.LengthInt() {
			return v.Index(r.index(index)), true
		}
	}
	return v, false
}

// index returns i as a key. Making a cty number allocates, so the first few are kept.
func (r *ValueReader[V, T]) index(i int) V {
	if i >= len(r.indexes) {
		return r.Int(int64(i))
	}
	if r.indexes[i].Load() == nil {
		key := r.Int(int64(i))
		r.indexes[i].Store(&key)
	}
	return *r.indexes[i].Load()
}

// beyond follows the part of path that descend left.
func (r *ValueReader[V, T]) beyond(v V, path string, pos int) (Value, error) {
	stand := NullOf(r.Types.Shape(v.Type()))
	if !v.IsKnown() {
		stand = UnknownOf(stand.shape)
	}
	stand, _, err := stand.walk(path, pos)
	return stand, err
}

// Scalar is Value.Scalar for a value that has no view.
func (r *ValueReader[V, T]) Scalar(v V, path string) (Scalar, error) {
	v, _, pos := r.descend(v, nil, path)
	if pos < len(path) {
		absent, err := r.beyond(v, path, pos)
		if err != nil {
			return Scalar{}, err
		}
		return absent.Scalar("")
	}
	kind := r.Types.Kind(v.Type())
	if kind == shape.Invalid {
		return Scalar{}, paths.ErrUnavailable
	}
	return r.scalarOf(v, kind), nil
}

// scalarOf reads the unmarked value v, which is of this kind.
func (r *ValueReader[V, T]) scalarOf(v V, kind shape.Kind) Scalar {
	switch {
	case v.IsNull():
		return Scalar{Kind: kind, State: Null}
	case !v.IsKnown():
		return Scalar{Kind: kind, State: Unknown}
	case kind == shape.String:
		return StringScalar(v.AsString())
	case kind == shape.Bool:
		return BoolScalar(v == r.True) // the True method allocates
	case kind == shape.Number:
		return NumberScalar(number.FromBig(v.AsBigFloat()))
	}
	return Scalar{Kind: kind, State: Known}
}

// parts returns the children of a known container, and the keys of a map.
func (r *ValueReader[V, T]) parts(v V, s *shape.Shape) (keys []string, children []V) {
	if s.Kind == shape.Map {
		return r.entries(v)
	}
	if s.Kind == shape.Object {
		children = make([]V, len(s.Names))
		for i, name := range s.Names {
			children[i] = v.GetAttr(name)
		}
		return nil, children
	}
	if s.Kind == shape.Set || v.LengthInt() > len(r.indexes) {
		return nil, v.AsValueSlice()
	}
	// AsValueSlice would allocate a number for each index.
	children = make([]V, v.LengthInt())
	for i := range children {
		children[i] = v.Index(r.index(i))
	}
	return nil, children
}

// entries returns the keys and the elements of a known map, in key order.
func (r *ValueReader[V, T]) entries(v V) ([]string, []V) {
	n := v.LengthInt()
	keys, elems := make([]string, 0, n), make([]V, 0, n)
	if r.Each != nil {
		r.Each(v, func(key, elem V) bool {
			keys, elems = append(keys, key.AsString()), append(elems, elem)
			return false
		})
		return keys, elems
	}
	byKey := v.AsValueMap()
	keys = slices.AppendSeq(keys, maps.Keys(byKey))
	slices.Sort(keys)
	for _, key := range keys {
		elems = append(elems, byKey[key])
	}
	return keys, elems
}

// translate rebuilds v, of shape s, in zclconf's cty.
func (r *ValueReader[V, T]) translate(c *ctyMaker, v V, s *shape.Shape) (out cty.Value, err error) {
	v, marks := r.unmark(v, nil)
	switch {
	case v.IsNull():
		out = cty.NullVal(s.Type())
	case !v.IsKnown():
		out = cty.UnknownVal(s.Type())
	case s.Kind == shape.String:
		out = cty.StringVal(v.AsString())
	case s.Kind == shape.Bool:
		out = cty.BoolVal(v == r.True)
	case s.Kind == shape.Number:
		out = cty.NumberVal(new(big.Float).Copy(v.AsBigFloat())) // the fork shares its digits
	default:
		keys, parts := r.parts(v, s)
		children := make([]cty.Value, len(parts))
		for i, part := range parts {
			children[i], err = r.translate(c, part, s.Child(i))
			if err != nil {
				return cty.NilVal, err
			}
		}
		out, err = c.containerOf(s, keys, children)
	}
	return Remark(out, marks), err
}
