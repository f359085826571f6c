package value

import (
	"fmt"
	"iter"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Reader reads many parts of one Value. A read that fails returns null and is
// reported, with its full path, by the [Value.Read] that made the Reader.
// A Reader is not safe for concurrent use.
type Reader struct {
	value tree.Value
	from  *origin
	index int // in from.blocks, or -1 if the value is at from.path itself
}

// An origin is where the Readers of one Block or Blocks call come from. Their
// paths are worked out from it, on failure only.
type origin struct {
	parent *Reader // nil at the root
	path   string
	blocks tree.Value
	errs   paths.Errors // at the root
}

// Read calls f with a Reader of v, and returns all the problems of its reads,
// joined. An unavailable v is an error even if f reads nothing.
func (v Value) Read(f func(r *Reader)) error {
	root := &struct { // one allocation for both
		Reader
		origin
	}{}
	root.Reader = Reader{value: tree.Value(v), from: &root.origin}
	if f != nil {
		f(&root.Reader)
	}
	if len(root.errs) == 0 {
		return atRoot(tree.Value(v).Err())
	}
	return root.errs.Err()
}

// Format writes what the Reader's Value would, and never its content.
func (r *Reader) Format(f fmt.State, verb rune) { Value(r.source()).Format(f, verb) }

// Fail reports err at path, as a failed read would. It does nothing if err is nil.
func (r *Reader) Fail(path string, err error) {
	if !r.isFromRead() {
		return
	}
	for _, leaf := range paths.Leaves(err) {
		// Climb to the root, and put the path of each block before the error's.
		at, e := r, r.value.Locate(path, leaf)
		for ; at.from.parent != nil; at = at.from.parent {
			if at.index >= 0 {
				e = paths.At(e, at.from.blocks.Step(at.index))
			}
			e = at.from.parent.value.Locate(at.from.path, e)
		}
		at.from.errs = append(at.from.errs, e)
	}
}

// Field reads the bool, string or number at path, as [Get] does.
func Field[T Scalar](r *Reader, path string) Optional[T] {
	o, err := get[T](r.source(), path)
	if err != nil {
		r.Fail(path, err)
	}
	return o
}

// String is short for Field[string].
func (r *Reader) String(path string) Optional[string] { return Field[string](r, path) }

// Bool is short for Field[bool].
func (r *Reader) Bool(path string) Optional[bool] { return Field[bool](r, path) }

// Int is short for Field[int].
func (r *Reader) Int(path string) Optional[int] { return Field[int](r, path) }

// Int64 is short for Field[int64].
func (r *Reader) Int64(path string) Optional[int64] { return Field[int64](r, path) }

// Float64 is short for Field[float64].
func (r *Reader) Float64(path string) Optional[float64] { return Field[float64](r, path) }

// Value returns the value at path, or the zero Value if that fails.
func (r *Reader) Value(path string) Value {
	v, err := r.source().At(path)
	if err != nil {
		r.Fail(path, err)
		return Value{}
	}
	return Value(v)
}

// Block returns a Reader of the single or MaxItems: 1 block at path, and whether
// it is there. If it is not, the Reader reads nulls. An unknown block, and more
// than one, are errors.
func (r *Reader) Block(path string) (*Reader, bool) {
	blocks, err := r.open(path, openBlocks)
	s := blocks.Shape()
	isCollection := s.Kind != shape.Object
	if err == nil && isCollection && blocks.Len() > 1 {
		err = fmt.Errorf("%w: want at most one block, have %d", ErrType, blocks.Len())
	}
	r.Fail(path, err)
	block := &Reader{from: &origin{parent: r, path: path, blocks: blocks}, index: -1}
	switch {
	case err == ErrUnknown:
		block.value = tree.UnknownOf(blockShape(s))
	case err != nil || isCollection && blocks.Len() == 0:
		block.value = tree.NullOf(blockShape(s))
	case !isCollection:
		block.value = blocks
	default:
		block.value, block.index = blocks.Child(0), 0
	}
	if !r.isFromRead() {
		block.from = nil
	}
	return block, block.value.State() == tree.Known
}

// Blocks ranges over the blocks at path: those of a list, set or map, or a
// single one. An unknown collection is an error, so that it never looks empty.
//
// Labelled blocks that have a dynamic attribute come from Terraform as an object,
// which looks like a single block. Range over those with [Value.Entries].
func (r *Reader) Blocks(path string) iter.Seq[*Reader] {
	blocks, err := r.open(path, openBlocks)
	r.Fail(path, err)
	from := &origin{parent: r, path: path, blocks: blocks}
	return func(yield func(*Reader) bool) {
		if blocks.Kind() == shape.Object {
			if blocks.State() == tree.Known {
				yield(&Reader{value: blocks, from: from, index: -1})
			}
			return
		}
		readers := make([]Reader, blocks.Len())
		for i := range readers {
			readers[i] = Reader{value: blocks.Child(i), from: from, index: i}
			if !yield(&readers[i]) {
				return
			}
		}
	}
}

// Key returns the label of a block that [Reader.Blocks] or [Reader.Block] gave from a
// map of blocks. For any other Reader it returns "".
func (r *Reader) Key() string {
	if !r.isFromRead() || r.index < 0 || !r.from.blocks.Kind().IsMapping() {
		return ""
	}
	return r.from.blocks.Key(r.index)
}

// isFromRead is false for a nil or zero Reader, which has nobody to report to.
func (r *Reader) isFromRead() bool { return r != nil && r.from != nil }

func (r *Reader) source() tree.Value {
	if r == nil {
		return tree.Value{}
	}
	return r.value
}

func (r *Reader) open(path string, open func(tree.Value) (tree.Value, error)) (tree.Value, error) {
	v, err := r.source().At(path)
	if err != nil {
		return tree.Value{}, err
	}
	return open(v)
}

func openBlocks(v tree.Value) (tree.Value, error) {
	elem := v.Shape().Elem
	if elem != nil && !elem.Kind.IsMapping() && elem.Kind != shape.Dynamic {
		return tree.Value{}, fmt.Errorf("%w: want blocks, have a %s of %s", ErrType, v.Kind(), elem.Kind)
	}
	return open(v, shape.Kind.IsContainer, "blocks")
}

func blockShape(s *shape.Shape) *shape.Shape {
	switch {
	case s.Kind == shape.Object:
		return s
	case s.Elem != nil:
		return s.Elem
	}
	return shape.Leaf(shape.Dynamic)
}
