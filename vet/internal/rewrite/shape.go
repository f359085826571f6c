package rewrite

import (
	"go/types"

	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// A form is how the SDK holds a value.
type form uint8

const (
	scalar     form = iota // string, and so on
	block                  // map[string]any; it becomes a tfvalue.Block
	slice                  // []any
	set                    // *schema.Set; it becomes a slice
	dictionary             // map[string]any, of scalars
)

// A shape decides the old type of a value, and its new one.
type shape struct {
	form      form
	kind      model.Kind // its own if it is a scalar or a block, and else that of its elements
	isElement bool
}

// A flow is a value that a web converts.
type flow struct {
	shape
	web *web
}

// shapeOf returns the shape of an attribute, if tfvalue.Get can read it.
func shapeOf(s survey.Shape) (shape, bool) {
	switch {
	case s.Kind.IsScalar():
		return shape{form: scalar, kind: s.Kind}, true
	case s.Kind == model.Map:
		return shape{form: dictionary, kind: s.Elem}, s.Elem.IsScalar()
	case s.Kind == model.Set:
		return shape{form: set, kind: s.Elem}, s.Elem.IsScalar() || s.Elem == model.Object
	}
	return shape{form: slice, kind: s.Elem}, s.Kind == model.List && (s.Elem.IsScalar() || s.Elem == model.Object)
}

func (fl flow) element() flow {
	fl.form, fl.isElement = scalar, true
	if fl.kind == model.Object {
		fl.form = block
	}
	return fl
}

// oldType returns the type to which the SDK's value can be asserted.
func (s shape) oldType() string {
	return [...]model.Kind{scalar: s.kind, block: model.Object, slice: model.List, set: model.Set, dictionary: model.Map}[s.form].GoType()
}

// typeOf returns the new type of a value.
func (f *file) typeOf(s shape) string {
	name := s.kind.GoType()
	if s.kind == model.Object {
		name = f.library + ".Block"
	}
	return [...]string{slice: "[]", set: "[]", dictionary: "map[string]"}[s.form] + name
}

// getter returns the function or method of tfvalue that reads a value.
func (f *file) getter(s shape) string {
	if s.kind == model.Object {
		return "Blocks"
	}
	return "Get[" + f.typeOf(s) + "]"
}

// zeroTest returns the test that operand is not zero, which is all that the ok of GetOk says.
func (s shape) zeroTest(operand string, negated bool) string {
	holds, fails := operand+" != 0", operand+" == 0"
	switch {
	case s.form != scalar:
		holds, fails = "len("+operand+") > 0", "len("+operand+") == 0"
	case s.kind == model.Bool:
		holds, fails = operand, "!"+operand
	case s.kind == model.String:
		holds, fails = operand+` != ""`, operand+` == ""`
	}
	if negated {
		return fails
	}
	return holds
}

func isAny(t types.Type) bool {
	i, ok := types.Unalias(t).(*types.Interface)
	return ok && i.Empty()
}
