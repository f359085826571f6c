// Package sdkdata holds all that we know of the SDK's insides: its cty, its Go
// values, its defaults, its idea of equality and its private fields. Whatever here
// the SDK does not promise is pinned by a test.
package sdkdata

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// A Trait is something that a schema says about a Field. Traits combine with |.
type Trait uint32

const (
	// Computed means that the provider may choose the value.
	Computed Trait = 1 << iota
	// Output is Computed, and cannot be configured.
	Output
	// WriteOnly values are in the configuration alone.
	WriteOnly
	// Defaulted has a Default or a DefaultFunc.
	Defaulted
	// StateFunc means that the plan has another text than the configuration.
	StateFunc
	// Suppressed has a DiffSuppressFunc, or lies inside something that has one: the
	// SDK asks the function of a block about everything in it.
	Suppressed
	// CustomHash is a set whose provider decides which elements are the same.
	CustomHash
	// Blocks are written as blocks, and so are never null.
	Blocks
	// Set is a TypeSet.
	Set
	// Map is a TypeMap.
	Map
	// Integer is a TypeInt.
	Integer
	// Float is a TypeFloat.
	Float
	// AtMostOne is a list or set with MaxItems: 1.
	AtMostOne
	// Undeclared has a type and no schema: the id and the timeouts, which the SDK adds.
	Undeclared
	// Native is part of an Extension's Native, which the SDK never sees.
	Native
	// Nullable is named in an Extension, or is Native, so that its null differs from its zero.
	Nullable
	// ForcesReplace is Nullable, or a set that holds something Nullable, and cannot
	// be changed in place.
	ForcesReplace
)

// Respelt are the traits by which the state may say what is configured in other words.
const Respelt = StateFunc | Suppressed

// Rewritten are the traits by which a provider has the SDK plan something other than
// what is configured.
const Rewritten = Respelt | CustomHash

// A Field is one part of a schema: a resource, an attribute, or the element of a
// collection. Fields mirror the Shape level by level, so the two are walked together.
type Field struct {
	Name   string         // "" for a resource and for an element
	Parent *Field         // nil for a resource, and for an attribute that was made alone
	Schema *schema.Schema // never nil, but empty for an object and where Undeclared
	Shape  *shape.Shape
	Elem   *Field   // of a collection
	Fields []*Field // of an object, in the order of Shape.Names

	own, held Trait
}

var noSchema = new(schema.Schema)

// NewResource returns the Field of a whole resource, whose shape is s.
func NewResource(body map[string]*schema.Schema, s *shape.Shape) *Field {
	root := &Field{Schema: noSchema, Shape: s}
	root.addFields(body)
	return root
}

// NewAttribute returns the Field of a top-level attribute, without the cost of
// looking at its siblings.
func NewAttribute(name string, declared *schema.Schema) (*Field, error) {
	s, err := shapeOfAttribute(declared)
	if err != nil {
		return nil, err
	}
	return newField(nil, name, declared, s), nil
}

// NewUndeclared returns the Field of a top-level attribute that has only a type.
func NewUndeclared(name string, s *shape.Shape) *Field { return newField(nil, name, nil, s) }

func newField(parent *Field, name string, declared *schema.Schema, s *shape.Shape) *Field {
	f := &Field{Name: name, Parent: parent, Schema: declared, Shape: s}
	if declared == nil {
		f.Schema = noSchema
		f.Mark(Undeclared)
	}
	f.markDeclared()
	switch {
	case s.Elem != nil:
		f.Elem = newField(f, "", elemSchema(declared, s.Elem), s.Elem)
	case s.Kind == shape.Object && parent != nil:
		f.addFields(BodyOf(parent.Schema))
	case s.Kind == shape.Object:
		f.addFields(nil)
	}
	return f
}

func (f *Field) addFields(body map[string]*schema.Schema) {
	f.Fields = make([]*Field, len(f.Shape.Names))
	for i, name := range f.Shape.Names {
		f.Fields[i] = newField(f, name, body[name], f.Shape.Fields[i])
	}
}

// elemSchema returns the schema of the elements of a collection. The SDK takes them
// for strings unless it is told otherwise.
func elemSchema(collection *schema.Schema, s *shape.Shape) *schema.Schema {
	switch {
	case collection == nil:
		return nil
	case s.Kind == shape.Object:
		return noSchema
	}
	switch elem := collection.Elem.(type) {
	case *schema.Schema:
		return elem
	case schema.ValueType:
		return &schema.Schema{Type: elem}
	}
	return &schema.Schema{Type: schema.TypeString}
}

func (f *Field) markDeclared() {
	s := f.Schema
	configurable := s.Optional || s.Required
	f.markIf(Computed, s.Computed)
	f.markIf(Output, s.Computed && !configurable)
	f.markIf(WriteOnly, s.WriteOnly)
	f.markIf(Defaulted, s.Default != nil || s.DefaultFunc != nil)
	f.markIf(StateFunc, s.StateFunc != nil)
	f.markIf(Suppressed, s.DiffSuppressFunc != nil || f.Parent.Is(Suppressed))
	f.markIf(CustomHash, s.Set != nil && s.Type == schema.TypeSet)
	f.markIf(Blocks, holdsBlocks(s) && configurable && s.ConfigMode != schema.SchemaConfigModeAttr)
	f.markIf(Set, s.Type == schema.TypeSet)
	f.markIf(Map, s.Type == schema.TypeMap)
	f.markIf(AtMostOne, s.MaxItems == 1)
	f.markIf(Integer, s.Type == schema.TypeInt)
	f.markIf(Float, s.Type == schema.TypeFloat)
}

func (f *Field) markIf(trait Trait, holds bool) {
	if holds {
		f.Mark(trait)
	}
}

func holdsBlocks(s *schema.Schema) bool {
	r, ok := s.Elem.(*schema.Resource)
	return ok && r != nil && (s.Type == schema.TypeList || s.Type == schema.TypeSet)
}

// BodyOf returns the schema of the blocks in s, or nil if it holds none.
func BodyOf(s *schema.Schema) map[string]*schema.Schema {
	if !holdsBlocks(s) {
		return nil
	}
	return s.Elem.(*schema.Resource).SchemaMap()
}

// Mark gives f more traits. It is for setting a Field up, before it is shared.
func (f *Field) Mark(traits Trait) {
	f.own |= traits
	for above := f; above != nil && above.held&traits != traits; above = above.Parent {
		above.held |= traits
	}
}

// Is reports whether f itself has any of the traits. A nil Field has none.
func (f *Field) Is(traits Trait) bool { return f != nil && f.own&traits != 0 }

// Holds reports whether f or anything inside it has any of the traits.
func (f *Field) Holds(traits Trait) bool { return f != nil && f.held&traits != 0 }

// Child returns the Field of child i of a value of f. It is nil if f is, and inside a
// dynamic value.
func (f *Field) Child(i int) *Field {
	switch {
	case f == nil:
		return nil
	case f.Fields == nil:
		return f.Elem
	}
	return f.Fields[i]
}

// HoldsBlocks reports whether f is a collection of blocks or of other objects.
func (f *Field) HoldsBlocks() bool { return f.Elem != nil && f.Elem.Shape.Kind == shape.Object }

// Attr returns the attribute of an object, or nil.
func (f *Field) Attr(name string) *Field {
	if f.Shape.Kind != shape.Object {
		return nil
	}
	if i, ok := f.Shape.Find(name); ok {
		return f.Fields[i]
	}
	return nil
}

// Below follows path[pos:] from f. It returns nil for a count, and for a path that
// leaves the schema.
func (f *Field) Below(path string, pos int) *Field {
	for f != nil && pos < len(path) {
		seg, next, err := paths.Next(path, pos)
		if err != nil || seg.IsCount() {
			return nil
		}
		if f.Elem != nil {
			f = f.Elem
		} else {
			f = f.Attr(seg.Text)
		}
		pos = next
	}
	return f
}

// Top returns the top-level attribute that holds f.
func (f *Field) Top() *Field {
	for f.Parent != nil && (f.Parent.Parent != nil || f.Parent.Name != "") {
		f = f.Parent
	}
	return f
}

// Path returns the names that lead to f, with no indexes, as an Extension has them.
func (f *Field) Path() string {
	switch {
	case f == f.Top():
		return f.Name
	case f.Name == "":
		return f.Parent.Path()
	}
	return f.Parent.Path() + "." + f.Name
}
