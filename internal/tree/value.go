// Package tree is the seam under value.Value. A Value is either a node of a
// flat tree or a lazy Source, which can lay out one level of itself as a tree.
// Getters, iterators and codecs are written once, against the flat form.
package tree

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A State says whether there is a value.
type State uint8

// The states. Null is first, so that it is the zero of value.Optional.
const (
	Null State = iota
	Unknown
	Known
	Unavailable
)

// A Value is in one of three states:
//
//	flat:        node and shape are set, and src is the *Tree if node refers to one
//	lazy:        src is a Source, and shape is set if it was at hand
//	unavailable: src is nil, or the *failure that says why
//
// Contents sit behind pointers, where fmt does not look.
type Value struct {
	_     [0]func()
	src   any
	shape *shape.Shape
	node  *node
}

// A Source is a value held elsewhere. Errors carry no path: callers add it.
type Source interface {
	Shape() *shape.Shape
	At(path string) (Value, error)
	Scalar(path string) (Scalar, error)
	Cty() (cty.Value, error)
	// Flat lays out the top level, whose shape is s. Children may stay lazy.
	Flat(s *shape.Shape) Value
}

// A Tree holds the nodes of flat values, and what they refer to.
type Tree struct {
	nodes   []node
	text    string // usually the wire bytes
	strings []string
	links   []Value
}

// A node has no pointers, so the collector does not scan a tree.
type node struct {
	tag   tag
	form  number.Form
	held  bool   // the text is strings[x], and not text[x:x+n]
	plain bool   // see IsPlain
	n     uint32 // the length of the text, or the number of children
	x     uint64 // bits, an offset, or the index of the first child or of a link
}

type tag uint8

const (
	unsetTag tag = iota // reads as null
	nullTag
	unknownTag // its text is the refinements
	bitsTag    // a bool, or a number that is not a decimal
	textTag    // a string or a decimal
	parentTag  // children are consecutive; in a map, each follows its key
	linkTag
)

var (
	nullNode    = &node{tag: nullTag}
	unknownNode = &node{tag: unknownTag}
	zeroNode    = &node{tag: bitsTag}
	emptyNode   = &node{tag: textTag}
	noChildren  = &node{tag: parentTag}
)

type failure struct{ err error }

// Lazy returns a view of src.
func Lazy(src Source) Value { return Value{src: src} }

// Failed returns an unavailable value whose reads give err.
func Failed(err error) Value { return Value{src: &failure{err}} }

// NullOf returns the null of shape s.
func NullOf(s *shape.Shape) Value { return Value{shape: s, node: nullNode} }

// UnknownOf returns an unknown of shape s.
func UnknownOf(s *shape.Shape) Value { return Value{shape: s, node: unknownNode} }

// ZeroOf returns false, 0, "" or an empty collection; for other shapes, null.
func ZeroOf(s *shape.Shape) Value {
	switch {
	case s.Kind == shape.String:
		return Value{shape: s, node: emptyNode}
	case s.Kind.IsPrimitive():
		return Value{shape: s, node: zeroNode}
	case s.Elem != nil:
		return Value{shape: s, node: noChildren}
	}
	return NullOf(s)
}

// IsFlat reports whether v is a node of a tree.
func (v Value) IsFlat() bool { return v.node != nil }

// Flat returns v as a flat value, or an unavailable one.
func (v Value) Flat() Value {
	if v.node != nil {
		return v
	}
	return v.flatten()
}

func (v Value) flatten() Value {
	if src, ok := v.src.(Source); ok {
		return src.Flat(v.Shape())
	}
	return v
}

// Err returns why v is unavailable, or nil if it is not.
func (v Value) Err() error {
	if v.node != nil {
		return nil
	}
	switch src := v.src.(type) {
	case *failure:
		return src.err
	case Source:
		return nil
	}
	return paths.ErrUnavailable
}

// Shape returns the type of v, of kind Invalid if v is unavailable.
func (v Value) Shape() *shape.Shape {
	if v.shape != nil {
		return v.shape
	}
	return v.sourceShape()
}

func (v Value) sourceShape() *shape.Shape {
	if src, ok := v.src.(Source); ok {
		return src.Shape()
	}
	return shape.Leaf(shape.Invalid)
}

// Kind is short for Shape().Kind.
func (v Value) Kind() shape.Kind { return v.Shape().Kind }

// State reports whether v is null, unknown, known or unavailable.
func (v Value) State() State {
	if v.node != nil {
		return v.node.state()
	}
	return v.sourceState()
}

func (n *node) state() State { return State(min(max(n.tag, nullTag), bitsTag) - nullTag) }

func (v Value) sourceState() State {
	s, err := v.Scalar("")
	if err != nil {
		return Unavailable
	}
	return s.State
}

// The methods below need a flat value of the right kind.

// Len returns the number of children, which is 0 unless v is a known container.
func (v Value) Len() int {
	if v.node == nil || v.node.tag != parentTag {
		return 0
	}
	return int(v.node.n)
}

// Child returns child i, which may be lazy.
func (v Value) Child(i int) Value {
	s := v.shape.Child(i)
	if v.shape.Kind == shape.Map {
		i = 2*i + 1
	}
	t := v.src.(*Tree)
	n := &t.nodes[int(v.node.x)+i]
	if n.tag == linkTag {
		return t.links[n.x]
	}
	return Value{src: t, shape: s, node: n}
}

// Children returns a new slice of the children.
func (v Value) Children() []Value {
	children := make([]Value, v.Len())
	for i := range children {
		children[i] = v.Child(i)
	}
	return children
}

// Key returns the name of child i of a map or object. Keys are sorted.
func (v Value) Key(i int) string {
	if v.shape.Kind == shape.Object {
		return v.shape.Names[i]
	}
	t := v.src.(*Tree)
	return t.textOf(&t.nodes[int(v.node.x)+2*i])
}

// Step returns the step to child i.
func (v Value) Step(i int) paths.Step {
	// The keys of a marked map may be secret.
	if v.shape.Kind == shape.Map && !v.Child(i).IsMarked() {
		return paths.Key(v.Key(i))
	}
	return v.shape.Step(i)
}

// IsZero reports whether a known value is false, 0, "" or an empty collection.
func (v Value) IsZero() bool {
	if v.node.tag == bitsTag {
		return v.node.x == 0
	}
	return v.node.n == 0 && v.shape.Kind != shape.Object
}

// Bool returns a known bool.
func (v Value) Bool() bool { return v.node.x != 0 }

// Text returns a known string, or the refinements of an unknown.
func (v Value) Text() string {
	if v.node.n == 0 {
		return ""
	}
	return v.src.(*Tree).textOf(v.node)
}

// Number returns a known number, in a canonical form.
func (v Value) Number() number.Number {
	if v.node.tag == textTag {
		return number.Number{Form: number.Decimal, Text: v.Text()}
	}
	return number.Number{Form: v.node.form, Bits: v.node.x}
}

func (t *Tree) textOf(n *node) string {
	if n.held {
		return t.strings[n.x]
	}
	return t.text[n.x : n.x+uint64(n.n)]
}
