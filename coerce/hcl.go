package coerce

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/conform"
	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

// DecodeBody evaluates a body, in native or JSON syntax, to the value that
// Terraform would send a provider. ctx may be nil.
//
// It expands dynamic blocks and checks item limits. A list or set of objects may be
// written as blocks, unless the schema has something that the SDK could not have
// declared, such as a map of objects. No such blocks give null, and only name = []
// gives an empty collection; as in Terraform, Required on such an attribute is left
// for the provider to check.
//
// The result has the schema's implied type also when there are errors; what
// could not be decoded is unknown.
func DecodeBody(s *types.Schema, body hcl.Body, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if s == nil || body == nil {
		return cty.DynamicVal, hcl.Diagnostics{{Severity: hcl.DiagError, Summary: "Nothing to decode", Detail: "The schema or the body is nil."}}
	}
	d := decoder{ctx: ctx, layouts: make(map[layoutKey]*layout)}
	v := d.body(d.layoutOf(s, bodyOf(s).asBlocks()), dynblock.Expand(body, ctx))
	return v, d.diags
}

// A decoder does what hcldec does with a DecoderSpec. hcldec knows nothing of
// attributes as blocks, and is quadratic in the number of blocks.
type decoder struct {
	ctx     *hcl.EvalContext
	layouts map[layoutKey]*layout
	diags   hcl.Diagnostics
}

// A layout is what the bodies of one schema have in common.
type layout struct {
	members  []types.Member
	shape    *shape.Shape
	headers  hcl.BodySchema
	asBlocks bool // lists and sets of objects may be written as blocks
}

// A layoutKey has a schema, or else the element type of an attribute written as blocks.
type layoutKey struct {
	schema *types.Schema
	object *shape.Shape
}

func (d *decoder) layoutOf(s *types.Schema, asBlocks bool) *layout {
	if l, ok := d.layouts[layoutKey{schema: s}]; ok {
		return l
	}
	b := bodyOf(s)
	l := &layout{members: b.members, shape: b.shape, asBlocks: asBlocks}
	for i, m := range l.members {
		header := hcl.BlockHeaderSchema{Type: m.Name}
		if m.IsBlock && m.Nesting == types.NestingMap {
			header.LabelNames = []string{"key"}
		}
		eitherWay := !m.IsBlock && asBlocks && l.shape.Fields[i].HoldsObjects()
		if m.IsBlock || eitherWay {
			l.headers.Blocks = append(l.headers.Blocks, header)
		}
		if !m.IsBlock {
			l.headers.Attributes = append(l.headers.Attributes, hcl.AttributeSchema{Name: m.Name, Required: m.Required && !eitherWay})
		}
	}
	d.layouts[layoutKey{schema: s}] = l
	return l
}

// objectLayout is for the elements of an attribute that is written as blocks.
// Everything in them is optional.
func (d *decoder) objectLayout(object *shape.Shape) (*layout, error) {
	key := layoutKey{object: object}
	if l, ok := d.layouts[key]; ok {
		return l, nil
	}
	attrs := make(map[string]*types.Attribute)
	for name, attr := range object.Type().AttributeTypes() {
		attrs[name] = &types.Attribute{Type: attr, Optional: true}
	}
	s, err := types.Compile(&types.Block{Attributes: attrs})
	if err != nil {
		return nil, err
	}
	d.layouts[key] = d.layoutOf(s, bodyOf(s).asBlocks())
	return d.layouts[key], nil
}

func (d *decoder) fail(at hcl.Range, summary, format string, args ...any) {
	d.diags = append(d.diags, &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: fmt.Sprintf(format, args...), Subject: &at})
}

func (d *decoder) body(l *layout, body hcl.Body) cty.Value {
	content, diags := body.Content(&l.headers)
	// HCL finds unsupported names by ranging over a map.
	slices.SortStableFunc(diags, func(a, b *hcl.Diagnostic) int { return offset(a) - offset(b) })
	d.diags = append(d.diags, diags...)
	var blocks map[string]hcl.Blocks
	if len(content.Blocks) > 0 {
		blocks = content.Blocks.ByType()
	}
	attrs := make([]cty.Value, len(l.members))
	for i := range l.members {
		m, s := &l.members[i], l.shape.Fields[i]
		attr, written := content.Attributes[m.Name], blocks[m.Name]
		switch {
		case m.IsBlock:
			attrs[i] = d.blocks(m, l.asBlocks, written, content.MissingItemRange)
		case attr != nil:
			if len(written) > 0 {
				d.fail(written[0].DefRange, "Unsupported block type", "%q is set as an argument at %s, so it cannot also be a block.", m.Name, attr.NameRange)
			}
			v, diags := attr.Expr.Value(d.ctx)
			d.diags = append(d.diags, diags...)
			attrs[i] = d.convert(m, s, v, attr.Expr.Range())
		case len(written) > 0:
			attrs[i] = d.attributeAsBlocks(m, s, written)
		default:
			attrs[i] = cty.NullVal(m.Type)
		}
	}
	var marks cty.ValueMarks
	if marked, ok := body.(hcldec.MarkedBody); ok {
		marks = marked.BodyValueMarks()
	}
	v, errs := conform.Object(l.shape, attrs, marks)
	if errs != nil {
		d.fail(content.MissingItemRange, "Invalid block", "%s.", errs.Err())
		return cty.UnknownVal(l.shape.Type())
	}
	return v
}

func offset(d *hcl.Diagnostic) int {
	if d.Subject == nil {
		return 0
	}
	return d.Subject.Start.Byte
}

func (d *decoder) convert(m *types.Member, s *shape.Shape, v cty.Value, at hcl.Range) cty.Value {
	v, errs := conform.To(v, m.Constraint, s)
	for _, err := range errs {
		d.fail(at, "Incorrect attribute value type", "Inappropriate value for %s.", paths.At(err, paths.Attr(m.Name)))
	}
	if errs != nil {
		return cty.UnknownVal(m.Type)
	}
	return v
}

func (d *decoder) attributeAsBlocks(m *types.Member, s *shape.Shape, blocks hcl.Blocks) cty.Value {
	l, err := d.objectLayout(s.Elem)
	if err != nil {
		d.fail(blocks[0].DefRange, "Unsupported block type", "%q cannot be written as blocks: %s.", m.Name, err)
		return cty.UnknownVal(m.Type)
	}
	elems := make([]cty.Value, len(blocks))
	for i, block := range blocks {
		elems[i] = d.body(l, block.Body)
	}
	return d.convert(m, s, cty.TupleVal(elems), blocks[0].DefRange)
}

func (d *decoder) blocks(m *types.Member, asBlocks bool, blocks hcl.Blocks, missing hcl.Range) cty.Value {
	single := members.IsOne(*m)
	elems := make([]cty.Value, len(blocks))
	var unknown cty.Value
	for i, block := range blocks {
		elems[i] = d.body(d.layoutOf(m.Body, asBlocks), block.Body)
		if hasUnknownForEach(block) && !single {
			unknown = cty.UnknownVal(m.Type).WithSameMarks(unknown, elems[i])
		}
	}
	if unknown != cty.NilVal {
		return unknown // for_each is unknown, and so is the number of blocks
	}
	n := len(blocks)
	switch {
	case n < m.MinItems:
		d.fail(missing, "Insufficient "+m.Name+" blocks", "The number of %q blocks must be at least %d.", m.Name, m.MinItems)
	case single && n > 1:
		d.fail(blocks[1].DefRange, "Duplicate "+m.Name+" block", "Only one %q block is allowed, and there is one at %s.", m.Name, blocks[0].DefRange)
	case m.MaxItems > 0 && n > m.MaxItems:
		d.fail(blocks[m.MaxItems].DefRange, "Too many "+m.Name+" blocks", "The number of %q blocks must be at most %d.", m.Name, m.MaxItems)
	}
	switch {
	case len(blocks) == 0:
		return m.EmptyValue()
	case single:
		return elems[0]
	}
	var keys []string
	if m.Nesting == types.NestingMap {
		keys, elems = d.byLabel(blocks, elems)
	}
	v, err := conform.Gather(blockKind(m, shape.Tuple), m.Type, keys, elems)
	if err != nil {
		d.fail(blocks[0].DefRange, "Invalid "+m.Name+" blocks", "%s.", err)
		return cty.UnknownVal(m.Type)
	}
	return v
}

func hasUnknownForEach(block *hcl.Block) bool {
	expanded, ok := block.Body.(hcldec.UnknownBody)
	return ok && expanded.Unknown()
}

// byLabel sorts the values of labelled blocks, and reports a label that is used twice.
func (d *decoder) byLabel(blocks hcl.Blocks, elems []cty.Value) (keys []string, unique []cty.Value) {
	first := make(map[string]int, len(blocks))
	for i, block := range blocks {
		key := tree.Normalize(block.Labels[0])
		if j, seen := first[key]; seen {
			d.fail(block.DefRange, "Duplicate "+block.Type+" block", "The block at %s has the same label.", blocks[j].DefRange)
			continue
		}
		first[key] = i
	}
	keys = slices.Sorted(maps.Keys(first))
	for _, key := range keys {
		unique = append(unique, elems[first[key]])
	}
	return keys, unique
}
