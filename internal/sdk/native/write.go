package native

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// Write returns what a Go value stores in the attribute. Where it has the same data as what is
// there, which was planned or stored, that stays.
func (a *Attribute) Write(source bind.Source, there bind.There) (tree.Value, paths.Errors) {
	v, errs := source.Write(&declared{Member: a.Member}, there)
	if errs == nil {
		v, errs = a.Storable(v)
	}
	if before, _ := there(false); errs == nil && echoed.holds(before, v) {
		return before, nil
	}
	return v, errs
}

// declared is the bind.Schema of a Native member, of one of its blocks, or of a part of its value.
type declared struct {
	types.Member
	isElement bool
}

var part = new(declared)

func (d *declared) Traits() bind.Traits {
	if d.isElement {
		return bind.Traits{}
	}
	mayBeAbsent := d.IsBlock && d.MinItems == 0 && d.Nesting != types.NestingGroup && !d.Required
	// An output has no configuration to differ from.
	isOutput := d.Computed && !d.Optional
	traits := bind.Traits{TellsNull: !isOutput, Optional: d.Optional || mayBeAbsent, Required: d.Required, Computed: d.Computed}
	if d.IsBlock && d.Type == cty.DynamicPseudoType {
		traits.Block = shape.Of(d.Body.ImpliedType())
	}
	return traits
}

func (d *declared) Child(name string) bind.Schema {
	if d.Body == nil {
		return part
	}
	if !d.isElement && !members.IsOne(d.Member) {
		return &declared{d.Member, true}
	}
	member, _ := d.Body.Lookup(paths.Format(paths.Attr(name)))
	return &declared{Member: member}
}

// Storable returns a value that came from Go or from stored state as Terraform wants it:
// with no null for blocks, and with every member in each block.
func (a *Attribute) Storable(v tree.Value) (tree.Value, paths.Errors) {
	if errs := tree.Unknowns(v); errs != nil {
		return v, errs
	}
	v, errs := storable(a.Member, v)
	if errs != nil {
		return v, errs
	}
	// What the wire refuses, such as a mark, is better found now than after the apply.
	_, err := a.codec.Encode(value.Value(v))
	return v, paths.FailEach(err)
}

func storable(m types.Member, v tree.Value) (tree.Value, paths.Errors) {
	switch {
	case !m.IsBlock:
		return bind.From(value.Value(v), shape.Of(m.Type), bind.Options{})
	case v.State() == tree.Null:
		return members.Empty(m), nil
	case members.IsOne(m):
		return storableBlock(m.Body, v)
	}
	return storableBlocks(m, v.Flat())
}

func storableBlocks(m types.Member, v tree.Value) (_ tree.Value, errs paths.Errors) {
	labelled := m.Nesting == types.NestingMap
	if !v.Kind().IsContainer() || v.Len() > 0 && v.Kind().IsMapping() != labelled {
		return v, paths.Failf("%w: want blocks, have a %s", paths.ErrType, v.Kind())
	}
	var labels []string
	blocks := make([]tree.Value, v.Len())
	for i := range blocks {
		if labelled {
			labels = append(labels, v.Key(i))
		}
		var below paths.Errors
		blocks[i], below = storableBlock(m.Body, v.Child(i))
		errs.Add(v.Step(i), below)
	}
	if errs != nil {
		return v, errs
	}
	return composeBlocks(shape.Of(m.Type), labelled, labels, blocks), nil
}

// composeBlocks takes labels in order. Blocks with a dynamic attribute may differ in
// type, so Terraform has them in a tuple or an object.
func composeBlocks(declared *shape.Shape, labelled bool, labels []string, blocks []tree.Value) tree.Value {
	switch {
	case declared.Kind != shape.Dynamic:
		return tree.Compose(declared, labels, blocks)
	case !labelled:
		return tree.Compose(shape.Record(nil, slices.Repeat([]*shape.Shape{declared}, len(blocks))), nil, blocks)
	}
	fields := make(map[string]*shape.Shape, len(labels))
	for _, label := range labels {
		fields[label] = declared
	}
	return tree.Compose(shape.ObjectOf(fields), nil, blocks)
}

// storableBlock takes any object or map, since inside a dynamic type a value has
// only the attributes that it names, with types of its own.
func storableBlock(body *types.Schema, v tree.Value) (_ tree.Value, errs paths.Errors) {
	v = v.Flat()
	declared := shape.Of(body.ImpliedType())
	if v.State() == tree.Known && !v.Kind().IsMapping() {
		return v, paths.Fail(fmt.Errorf("%w: want a block, have a %s", paths.ErrType, v.Kind()))
	}
	attrs := make([]tree.Value, len(declared.Names))
	for i, s := range declared.Fields {
		attrs[i] = tree.NullOf(s)
	}
	for i := range v.Len() {
		if at, ok := declared.Find(v.Key(i)); ok {
			attrs[at] = v.Child(i)
		} else {
			errs = append(errs, declared.NoAttribute(v.Key(i)))
		}
	}
	i := 0
	for m := range body.Members() {
		var below paths.Errors
		attrs[i], below = storable(m, attrs[i])
		errs.Add(paths.Attr(m.Name), below)
		i++
	}
	if errs != nil {
		return v, errs
	}
	return tree.Compose(declared, nil, attrs), nil
}

// Contradicts reports whether a new state has null where the plan has a zero, or the
// reverse, and differs in nothing else.
func (a *Attribute) Contradicts(state, plan tree.Value) bool {
	planned := a.In(plan)
	return !a.hasComputed && !Same(planned, state) && a.differsOnlyInNulls(state, planned)
}
