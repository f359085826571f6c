package tree

import (
	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A Scalar is the kind and state of any value, and the content of a known
// primitive. A string borrows the Number's Text, and a bool its Bits.
type Scalar struct {
	Kind  shape.Kind
	State State
	number.Number
}

// StringScalar returns the known string s.
func StringScalar(s string) Scalar { return Scalar{shape.String, Known, number.Number{Text: s}} }

// NumberScalar returns the known number n.
func NumberScalar(n number.Number) Scalar { return Scalar{shape.Number, Known, n} }

// BoolScalar returns the known bool b.
func BoolScalar(b bool) Scalar {
	s := Scalar{Kind: shape.Bool, State: Known}
	if b {
		s.Bits = 1
	}
	return s
}

// FromNumber returns a canonical number as a Value.
func FromNumber(n number.Number) Value { return FromScalar(NumberScalar(n)) }

// FromScalar returns a primitive as a Value, with its text in NFC.
func FromScalar(s Scalar) Value {
	leaf := shape.Leaf(s.Kind)
	switch {
	case s.State == Null:
		return NullOf(leaf)
	case s.State == Unknown:
		return UnknownOf(leaf)
	case s.Kind == shape.String:
		return FromVerbatim(Normalize(s.Text))
	case s.Form == number.Int && s.Bits < uint64(len(smallNodes)):
		return flatValue(nil, leaf, &smallNodes[s.Bits])
	case s.Form == number.Int:
		return flatValue(nil, leaf, &node{tag: bitsTag, x: s.Bits})
	}
	n, err := s.Canonical()
	switch {
	case err != nil:
		return Failed(err)
	case n.Form == number.Decimal:
		return fromText(leaf, number.Decimal, n.Text)
	}
	return flatValue(nil, leaf, &node{tag: bitsTag, form: n.Form, x: n.Bits})
}

// smallNodes are shared by the bools and the commonest numbers.
var smallNodes = func() (nodes [256]node) {
	for i := range nodes {
		nodes[i] = node{tag: bitsTag, x: uint64(i)}
	}
	return nodes
}()

// FromVerbatim returns the string s as a Value, byte for byte.
func FromVerbatim(s string) Value { return fromText(shape.Leaf(shape.String), 0, s) }

// fromText makes a tree of one node in one allocation.
func fromText(s *shape.Shape, form number.Form, text string) Value {
	if text == "" {
		return flatValue(nil, s, emptyNode)
	}
	one := &struct {
		tree    Tree
		node    node
		strings [1]string
	}{node: node{tag: textTag, form: form, held: true, n: 1}, strings: [1]string{text}}
	one.tree.strings = one.strings[:]
	return flatValue(&one.tree, s, &one.node)
}

// Scalar reads the value at path without building a Value for it. Its error has
// no path yet: see Locate.
func (v Value) Scalar(path string) (s Scalar, err error) {
	err = v.ReadScalar(path, &s)
	return s, err
}

// ReadScalar is Scalar for the hottest paths, where copying the result shows. s
// must be zero.
func (v Value) ReadScalar(path string, s *Scalar) (err error) {
	if path != "" && v.IsFlat() {
		// Most paths are the name of an attribute, which needs no parsing.
		if v.shape.Kind == shape.Object && v.shape.NamesArePaths {
			i, ok := v.shape.Find(path)
			if ok && v.ReadChild(i, s) {
				return nil
			}
		}
		v, path, err = v.walk(path, 0)
		if err != nil {
			return err
		}
	}
	if !v.IsFlat() {
		*s, err = v.owner.source().Scalar(path)
		return err
	}
	s.read(v.owner.tree(), v.shape.Kind, v.at())
	return nil
}

// ReadChild reads child i into the zero Scalar s, and reports whether it could. It cannot
// unless v is a flat, known container other than a map, and the child lies in its tree.
func (v Value) ReadChild(i int, s *Scalar) bool {
	if v.node == nil || v.at().tag != parentTag || v.shape.Kind == shape.Map {
		return false
	}
	t := v.owner.tree()
	n := &t.nodes[int(v.at().x)+i]
	if n.tag == linkTag {
		return false
	}
	s.read(t, v.shape.Child(i).Kind, n)
	return true
}

// read fills the zero Scalar s from a node.
func (s *Scalar) read(t *Tree, kind shape.Kind, n *node) {
	s.Kind, s.State, s.Form = kind, n.state(), n.form
	switch {
	case n.tag == bitsTag:
		s.Bits = n.x
	case n.tag == textTag && n.n > 0:
		s.Text = t.textOf(n)
	}
}
