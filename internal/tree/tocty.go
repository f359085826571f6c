package tree

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/wire"
)

// Cty returns v as a cty value.
func (v Value) Cty() (cty.Value, error) {
	c := newCtyMaker()
	defer c.release()
	return c.value(v)
}

// CtyContainer returns the cty container of this kind that has these children. Only
// a map or an object has keys. ty is needed for an empty list, set or map.
func CtyContainer(kind shape.Kind, ty cty.Type, keys []string, children []cty.Value) (cty.Value, error) {
	c := newCtyMaker()
	defer c.release()
	return c.container(kind, ty, keys, children)
}

// EmptyCty returns the empty list, set or map of type ty.
func EmptyCty(ty cty.Type) cty.Value {
	switch {
	case ty.IsListType():
		return cty.ListValEmpty(ty.ElementType())
	case ty.IsSetType():
		return cty.SetValEmpty(ty.ElementType())
	}
	return cty.MapValEmpty(ty.ElementType())
}

// Remark puts back the marks that Unmark took.
func Remark(v cty.Value, marks cty.ValueMarks) cty.Value {
	if len(marks) == 0 {
		return v
	}
	return v.WithMarks(marks)
}

func ctyNumber(n number.Number) cty.Value {
	if n.Form == number.Int && n.Bits < uint64(len(smallInts)) {
		return smallInts[n.Bits]
	}
	return cty.NumberVal(n.BigFloat())
}

// cty's numbers are immutable, so the common ones can be shared.
var smallInts = func() (ints [256]cty.Value) {
	for i := range ints {
		ints[i] = cty.NumberIntVal(int64(i))
	}
	return ints
}()

// A ctyMaker reuses its buffers, since cty's constructors copy what they get.
type ctyMaker struct {
	stack []cty.Value
	maps  [32]spareMap // by size
}

type spareMap struct {
	names  []string // its keys
	byName map[string]cty.Value
}

var ctyMakers = sync.Pool{New: func() any { return new(ctyMaker) }}

func newCtyMaker() *ctyMaker { return ctyMakers.Get().(*ctyMaker) }

func (c *ctyMaker) release() {
	c.stack = c.stack[:0]
	ctyMakers.Put(c)
}

func (c *ctyMaker) value(v Value) (cty.Value, error) {
	if !v.IsFlat() {
		return v.owner.source().Cty()
	}
	switch v.State() {
	case Null:
		return cty.NullVal(v.shape.Type()), nil
	case Unknown:
		return wire.Unknown(v.shape.Type(), v.Text()), nil
	}
	switch v.shape.Kind {
	case shape.Bool:
		return cty.BoolVal(v.Bool()), nil
	case shape.String:
		return cty.StringVal(v.Text()), nil
	case shape.Number:
		return ctyNumber(v.Number()), nil
	}
	base := len(c.stack)
	for i := range v.Len() {
		child, err := c.value(v.Child(i))
		if err != nil {
			return cty.NilVal, paths.At(err, v.Step(i))
		}
		c.stack = append(c.stack, child)
	}
	children := c.stack[base:]
	c.stack = c.stack[:base]
	return c.containerOf(v.shape, v.Keys(), children)
}

func (c *ctyMaker) containerOf(s *shape.Shape, keys []string, children []cty.Value) (cty.Value, error) {
	ty := cty.NilType // building it is wasted on all but an empty collection
	switch {
	case s.Kind == shape.Object:
		keys = s.Names
	case len(children) == 0:
		ty = s.Type()
	}
	return c.container(s.Kind, ty, keys, children)
}

// container is the one place that calls cty's constructors of containers.
func (c *ctyMaker) container(kind shape.Kind, ty cty.Type, keys []string, children []cty.Value) (v cty.Value, err error) {
	defer func() {
		if recover() != nil { // how cty reports elements that cannot share a collection
			err = fmt.Errorf("%w: cty cannot hold these elements in one %s", paths.ErrType, kind)
		}
	}()
	switch {
	case kind == shape.Tuple:
		return cty.TupleVal(children), nil
	case kind == shape.Object:
		return cty.ObjectVal(c.byName(keys, children)), nil
	case len(children) == 0:
		return EmptyCty(ty), nil
	case kind == shape.List:
		return cty.ListVal(children), nil
	case kind == shape.Set:
		if set, ok := setOfSimpleBlocks(children); ok {
			return set, nil
		}
		return cty.SetVal(children), nil
	}
	return cty.MapVal(c.byName(keys, children)), nil
}

// setOfSimpleBlocks is cty.SetVal without its search of each element for marks, which is
// a quarter of its time. Hashing a known object of primitives meets every mark too, and
// then cty panics, so that ok is false.
func setOfSimpleBlocks(blocks []cty.Value) (_ cty.Value, ok bool) {
	ty := blocks[0].Type()
	if !ty.IsObjectType() {
		return cty.NilVal, false
	}
	for _, attr := range ty.AttributeTypes() {
		if !attr.IsPrimitiveType() {
			return cty.NilVal, false
		}
	}
	defer func() { _ = recover() }()
	set := cty.NewValueSet(ty)
	for _, block := range blocks {
		if !block.IsKnown() {
			return cty.NilVal, false
		}
		set.Add(block)
	}
	return cty.SetValFromValueSet(set), true
}

func (c *ctyMaker) byName(names []string, children []cty.Value) map[string]cty.Value {
	// Clearing a map, and ranging over it, cost what it once held.
	spare := &c.maps[bits.Len(uint(len(names))/8)]
	if spare.byName == nil {
		spare.byName = make(map[string]cty.Value, len(names))
	}
	// The blocks of a list all have the same names, and to replace is cheaper than to add.
	if !slices.Equal(spare.names, names) {
		clear(spare.byName)
		spare.names = append(spare.names[:0], names...)
	}
	for i, name := range names {
		spare.byName[name] = children[i]
	}
	return spare.byName
}
