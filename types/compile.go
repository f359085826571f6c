package types

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Compile checks b and returns its Schema, which keeps no reference to b. The
// error joins every mistake, each with its path. A declaration that is shared is
// compiled once, and its mistakes are reported where it is first met.
func Compile(b *Block) (*Schema, error) {
	if b == nil {
		return nil, paths.At(errNil)
	}
	c := compiler{bodies: make(map[bodyKey]*Schema)}
	s := c.body(bodyKey{block: b}, b)
	if err := c.errs.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

var errNil = errors.New("the declaration is nil")

type compiler struct {
	bodies map[bodyKey]*Schema // nil while the body is being compiled
	path   []paths.Step
	errs   paths.Errors
}

type bodyKey struct {
	block  *Block
	object *Object
	inAttr bool // inside an attribute there can be no blocks
}

func (c *compiler) fail(err error) { c.errs = append(c.errs, paths.At(err, c.path...)) }

func (c *compiler) failIf(wrong bool, reason string) {
	if wrong {
		c.fail(errors.New(reason))
	}
}

func (c *compiler) body(key bodyKey, b *Block) *Schema {
	if s, met := c.bodies[key]; met {
		c.failIf(s == nil, "the declaration contains itself, which makes a cycle")
		return s.orEmpty()
	}
	if 2*len(c.path) > shape.MaxDepth { // a block is a collection and an object
		c.fail(shape.ErrDepth)
		return emptySchema
	}
	c.bodies[key] = nil
	names := slices.AppendSeq(slices.Collect(maps.Keys(b.Attributes)), maps.Keys(b.BlockTypes))
	slices.Sort(names)
	names = slices.Compact(names)
	s := &Schema{description: b.Description, deprecated: b.Deprecated, members: make([]Member, 0, len(names))}
	fields := make(map[string]*shape.Shape, len(names))
	for _, name := range names {
		c.path = append(c.path, paths.Attr(name))
		m, sh := c.member(b, name, key.inAttr)
		c.path = c.path[:len(c.path)-1]
		if !isName(name) {
			continue // cty panics on some bad names
		}
		m.Name, m.Type = name, sh.Type()
		if m.Constraint == cty.NilType {
			m.Constraint = m.Type
		}
		s.members = append(s.members, m)
		fields[name] = sh
		s.sensitive = s.sensitive || m.Sensitive || m.Body.orEmpty().sensitive
	}
	s.shape = shape.ObjectOf(fields)
	s.ty = s.shape.Type()
	c.bodies[key] = s
	return s
}

func (c *compiler) member(b *Block, name string, inAttr bool) (m Member, sh *shape.Shape) {
	c.failIf(!isName(name), "a name may have only letters, digits, _ and -")
	attr, isAttr := b.Attributes[name]
	block, isBlock := b.BlockTypes[name]
	c.failIf(isAttr && isBlock, "an attribute and a block have this name")
	if isAttr && attr == nil || isBlock && block == nil {
		c.fail(errNil)
	}
	sh = shape.Leaf(shape.Dynamic)
	if block != nil {
		m, sh = c.block(block, inAttr)
	}
	if attr != nil {
		m, sh = c.attribute(attr)
	}
	return m, sh
}

func isName(name string) bool {
	return name != "" && name == tree.Normalize(name) && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
	})
}

func (c *compiler) attribute(a *Attribute) (Member, *shape.Shape) {
	c.failIf(!a.Required && !a.Optional && !a.Computed, "one of Required, Optional and Computed must be set")
	c.failIf(a.Required && a.Optional, "Required and Optional exclude each other")
	c.failIf(a.Required && a.Computed, "Required and Computed exclude each other")
	c.failIf(a.WriteOnly && a.Computed, "WriteOnly and Computed exclude each other")
	c.failIf((a.Type == cty.NilType) == (a.NestedType == nil), "exactly one of Type and NestedType must be set")
	m := Member{
		Description: a.Description, Required: a.Required, Optional: a.Optional, Computed: a.Computed,
		Sensitive: a.Sensitive, WriteOnly: a.WriteOnly, Deprecated: a.Deprecated,
	}
	if o := a.NestedType; o != nil {
		c.failIf(o.Nesting == NestingGroup, "a nested type cannot have NestingGroup")
		m.Nesting, m.Body = o.Nesting, c.body(bodyKey{object: o, inAttr: true}, &Block{Attributes: o.Attributes})
		sh := c.nest(m)
		m.IsNestedType, m.Constraint = true, nestedConstraint(m.Body, sh.Kind)
		return m, sh
	}
	sh := shape.Of(a.Type)
	c.failIf(sh.Opaque && a.Type != cty.NilType, "the type holds a capsule or cty.NilType")
	if sh.Depth > shape.MaxDepth {
		c.fail(shape.ErrDepth)
	}
	m.Constraint = a.Type
	return m, sh
}

// nestedConstraint lets configuration leave out all but the required members.
func nestedConstraint(body *Schema, kind shape.Kind) cty.Type {
	attrs := make(map[string]cty.Type, len(body.members))
	var optional []string
	for _, m := range body.members {
		attrs[m.Name] = m.Constraint
		if !m.Required {
			optional = append(optional, m.Name)
		}
	}
	ty := cty.ObjectWithOptionalAttrs(attrs, optional)
	switch kind {
	case shape.List:
		return cty.List(ty)
	case shape.Set:
		return cty.Set(ty)
	case shape.Map:
		return cty.Map(ty)
	}
	return ty
}

// nest returns the shape of a member that has a Body.
func (c *compiler) nest(m Member) *shape.Shape {
	switch m.Nesting {
	case NestingSingle, NestingGroup:
	case NestingList:
		return shape.Collection(shape.List, m.Body.shape)
	case NestingSet:
		return shape.Collection(shape.Set, m.Body.shape)
	case NestingMap:
		return shape.Collection(shape.Map, m.Body.shape)
	default:
		c.fail(fmt.Errorf("invalid nesting mode: %s", m.Nesting))
	}
	return m.Body.shape
}

// block decides by ConfigMode whether b stays a block or becomes an attribute of objects.
func (c *compiler) block(b *NestedBlock, inAttr bool) (Member, *shape.Shape) {
	computedOnly := b.Computed && !b.Optional
	isAttr := b.ConfigMode == ConfigModeAttr || b.ConfigMode == ConfigModeAuto && (computedOnly || inAttr)
	c.failIf(b.ConfigMode < ConfigModeAuto || b.ConfigMode > ConfigModeBlock, "invalid ConfigMode")
	c.failIf(b.ConfigMode == ConfigModeBlock && computedOnly, "a computed-only collection cannot have ConfigModeBlock")
	c.failIf(b.ConfigMode == ConfigModeBlock && inAttr, "ConfigModeBlock cannot be used inside an attribute")
	c.checkLimits(b)
	required := b.MinItems > 0 && !b.Optional && !b.Computed
	m := Member{
		IsBlock: !isAttr, Nesting: b.Nesting, MinItems: b.MinItems, MaxItems: b.MaxItems,
		Body:     c.body(bodyKey{block: &b.Block, inAttr: isAttr}, &b.Block),
		Required: required, Optional: !required && !computedOnly, Computed: b.Computed,
		Description: b.Description, Sensitive: b.Sensitive, Deprecated: b.Deprecated,
	}
	sh := c.nest(m)
	// Blocks with a dynamic attribute may differ in type, so no collection can hold them.
	if m.IsBlock && sh.HasDynamic && sh.Elem != nil {
		c.failIf(b.Nesting == NestingSet, "a set block cannot hold a dynamic attribute")
		sh = shape.Leaf(shape.Dynamic)
	}
	return m, sh
}

func (c *compiler) checkLimits(b *NestedBlock) {
	switch {
	case b.MinItems < 0 || b.MaxItems < 0:
		c.fail(errors.New("MinItems and MaxItems cannot be negative"))
	case b.Nesting == NestingSingle:
		c.failIf(b.MinItems > 1 || b.MaxItems > 1, "MinItems and MaxItems of a single block are 0 or 1")
	case b.Nesting == NestingGroup || b.Nesting == NestingMap:
		c.failIf(b.MinItems != 0 || b.MaxItems != 0, "MinItems and MaxItems do not apply to a "+b.Nesting.String()+" block")
	default:
		c.failIf(b.MaxItems > 0 && b.MinItems > b.MaxItems, "MinItems is above MaxItems")
	}
}
