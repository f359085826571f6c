package types

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/conform"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Schema is a compiled [Block]. It is immutable and safe to share. A nil or
// zero Schema has no members.
type Schema struct {
	members     []Member // in the order of shape.Names
	shape       *shape.Shape
	ty          cty.Type
	description string
	deprecated  bool
	sensitive   bool // some member is, at any depth

	specOnce sync.Once
	spec     hcldec.ObjectSpec

	emptyOnce sync.Once
	empty     cty.Value
}

// A Member is an attribute or nested block of a Schema, after ConfigMode has
// decided which of the two it is.
type Member struct {
	Name string
	// Type is the type of its value.
	Type cty.Type
	// Constraint is what configuration is converted to: Type, with the markers
	// of attributes that may be left out.
	Constraint cty.Type

	IsBlock      bool
	IsNestedType bool

	// Body and Nesting are set for a block, a nested type, and an attribute that
	// ConfigMode made.
	Body               *Schema
	Nesting            NestingMode
	MinItems, MaxItems int

	Description string
	Required    bool
	Optional    bool
	Computed    bool
	Sensitive   bool
	WriteOnly   bool
	Deprecated  bool
}

var emptySchema = &Schema{shape: shape.ObjectOf(nil), ty: cty.EmptyObject}

func (s *Schema) orEmpty() *Schema {
	if s == nil || s.shape == nil {
		return emptySchema
	}
	return s
}

// ImpliedType returns the object type of the schema's values. A list or map block
// with a dynamic attribute anywhere inside is dynamic as a whole.
func (s *Schema) ImpliedType() cty.Type { return s.orEmpty().ty }

// Description returns the description of the block.
func (s *Schema) Description() string { return s.orEmpty().description }

// Deprecated reports whether the block is deprecated.
func (s *Schema) Deprecated() bool { return s.orEmpty().deprecated }

// Members ranges over the attributes and nested blocks, in name order.
func (s *Schema) Members() iter.Seq[Member] { return slices.Values(s.orEmpty().members) }

// Lookup returns the member at path, such as rule.port. The index or key of a
// collection may be there too, as in rule.0.port, rule.*.port or site["a"].port.
func (s *Schema) Lookup(path string) (Member, error) {
	segs, err := paths.Split(path)
	if err != nil || len(segs) == 0 {
		return Member{}, paths.At(cmp.Or(err, paths.ErrNoAttribute), paths.Attr(path))
	}
	m := Member{Body: s.orEmpty()}
	var steps []paths.Step
	mayIndex := false
	for i, seg := range segs {
		at, found := m.Body.orEmpty().shape.Find(seg.Text)
		_, isIndex := seg.Index()
		// In a map, a bare word that names no member is a key. But at the end of a path
		// into blocks it is more likely a misspelt member, as in site.prot.
		isMap := m.Type.IsMapType() || m.Nesting == NestingMap
		endsInBlock := m.Body != nil && i+1 == len(segs)
		isKey := isMap && (seg.Quoted || !found && !endsInBlock)
		switch {
		case mayIndex && (isIndex || isKey || seg.Text == "*"):
			mayIndex = false
		case found:
			m = m.Body.members[at]
			steps = append(steps, paths.Attr(m.Name))
			mayIndex = m.Nesting.isCollection() || m.Type.IsCollectionType()
		default:
			return Member{}, paths.At(m.Body.orEmpty().shape.NoAttribute(seg.Text), steps...)
		}
	}
	return m, nil
}

// EmptyValue returns the value of an empty body: attributes and single blocks are
// null, and there are no other blocks.
func (s *Schema) EmptyValue() cty.Value {
	s = s.orEmpty()
	s.emptyOnce.Do(func() {
		attrs := make([]cty.Value, len(s.members))
		for i := range s.members {
			attrs[i] = s.members[i].EmptyValue()
		}
		s.empty, _ = conform.Object(s.shape, attrs, nil) // Compile has checked the names
	})
	return s.empty
}

// EmptyValue returns the value that m has when it is left out.
func (m Member) EmptyValue() cty.Value {
	switch {
	case !m.IsBlock || m.Nesting == NestingSingle:
		return cty.NullVal(m.Type)
	case m.Nesting == NestingGroup:
		return m.Body.EmptyValue()
	case m.Type.IsCollectionType():
		return tree.EmptyCty(m.Type)
	case m.Nesting == NestingMap:
		return cty.EmptyObjectVal
	}
	return cty.EmptyTupleVal
}
