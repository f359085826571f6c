package native

import (
	"fmt"
	"slices"

	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// Storable returns a value that came from Go or from stored state as Terraform wants it:
// with no null for blocks, and with every member in each block. Where it says the same
// as expected, which was planned or stored, it says it in the same way.
func (a *Attribute) Storable(v, expected tree.Value) (tree.Value, paths.Errors) {
	if errs := tree.Unknowns(v); errs != nil {
		return v, errs
	}
	v, errs := storable(a.Member, v, expected)
	if errs != nil {
		return v, errs
	}
	// What the wire refuses, such as a mark, is better found now than after the apply.
	_, err := a.codec.Encode(value.Value(v))
	return v, paths.FailEach(err)
}

func storable(m types.Member, v, expected tree.Value) (tree.Value, paths.Errors) {
	switch {
	case !m.IsBlock && m.Computed && !m.Optional && sdkdata.IsBlank(v):
		return v, nil // an output has no configuration to differ from
	case !m.IsBlock:
		return asExpected(shape.Of(m.Type), v, expected), nil
	case v.State() == tree.Null:
		return members.Empty(m), nil
	case members.IsOne(m):
		return storableBlock(m.Body, v, expected)
	}
	return storableBlocks(m, v.Flat(), expected)
}

// storableSet resolves each block against the one that it stands for. An API that cannot
// say unset takes two blocks that differ only on null against zero for one, and then its
// one block stands for both.
func storableSet(m types.Member, v, expected tree.Value) (_ tree.Value, errs paths.Errors) {
	expecteds := sdkdata.CounterpartsIn(nil, v, expected, sdkdata.Alike)
	var blocks []tree.Value
	add := func(block, expected tree.Value) {
		block, below := storableBlock(m.Body, block, expected)
		blocks = append(blocks, block)
		errs.Add(paths.Step{}, below)
	}
	for i, block := range v.Children() {
		add(block, expecteds.Of(i))
	}
	if missing := sdkdata.LeftOver(expecteds.Pairs, expected.Len()); missing != nil && holdsPlain(v) {
		written := make(map[string]tree.Value)
		for _, block := range v.Children() {
			written[configuredKey(m, block)] = block
		}
		for _, j := range missing {
			if twin, ok := written[configuredKey(m, expected.Child(j))]; ok {
				add(twin, expected.Child(j))
			}
		}
	}
	return tree.Compose(v.Shape(), nil, blocks), errs
}

// asExpected spares the user a diff that never settles, where an API cannot say unset,
// or which type a dynamic value has.
func asExpected(declared *shape.Shape, v, expected tree.Value) tree.Value {
	// In a dynamic value, false and "" are two things, though each may stand for null.
	mayBeEither := !declared.HasDynamic || v.State() == tree.Null || expected.State() == tree.Null
	switch {
	case expected.State() == tree.Unavailable:
		return v
	case v.IsPlain() && isBlank(expected) && mayBeEither, isMergedByAPI(v, expected) && holdsPlain(v):
		return expected
	case !declared.HasDynamic:
		v = sdkdata.Zip(nil, v, expected, sdkdata.Alike, func(_ *sdkdata.Field, child, expected tree.Value) tree.Value {
			return asExpected(child.Shape(), child, expected)
		})
	}
	if echoed.holds(expected, v) {
		return expected
	}
	return v
}

// isMergedByAPI is the rule of storableSet for a set that is an attribute.
func isMergedByAPI(v, expected tree.Value) bool {
	return v.Kind() == shape.Set && v.Len() < expected.Len() && sdkdata.LooselyEqual(v, expected)
}

func holdsPlain(v tree.Value) bool {
	return v.IsPlain() || slices.ContainsFunc(v.Children(), holdsPlain)
}

func storableBlocks(m types.Member, v, expected tree.Value) (_ tree.Value, errs paths.Errors) {
	labelled := m.Nesting == types.NestingMap
	if !v.Kind().IsContainer() || v.Len() > 0 && v.Kind().IsMapping() != labelled {
		return v, paths.Failf("%w: want blocks, have a %s", paths.ErrType, v.Kind())
	}
	if m.Nesting == types.NestingSet && expected.Len() > 0 {
		// Blocks must have their type before they can be paired.
		typed, errs := storableBlocks(m, v, tree.Value{})
		if errs != nil {
			return v, errs
		}
		return storableSet(m, typed, expected)
	}
	var labels []string
	blocks := make([]tree.Value, v.Len())
	expecteds := sdkdata.CounterpartsIn(nil, v, expected, sdkdata.Alike)
	for i := range blocks {
		expectedBlock := expecteds.Of(i)
		if labelled {
			labels = append(labels, v.Key(i))
			expectedBlock, _ = expected.At(paths.Format(paths.Key(v.Key(i))))
		}
		var below paths.Errors
		blocks[i], below = storableBlock(m.Body, v.Child(i), expectedBlock)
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

// storableBlock takes any object or map, since inside a dynamic type a Go value has
// only the attributes that it names, with the types that it has in Go.
func storableBlock(body *types.Schema, v, expected tree.Value) (_ tree.Value, errs paths.Errors) {
	v = v.Flat()
	declared := shape.Of(body.ImpliedType())
	if v.State() == tree.Known && !v.Kind().IsMapping() {
		return v, paths.Fail(fmt.Errorf("%w: want a block, have a %s", paths.ErrType, v.Kind()))
	}
	attrs := make([]tree.Value, len(declared.Names))
	for i, s := range declared.Fields {
		attrs[i] = tree.NullOf(s).AsPlain()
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
		attr, below := attrs[i], paths.Errors(nil)
		if !m.IsBlock {
			attr, below = converted(declared.Fields[i], attr)
		}
		if below == nil {
			attr, below = storable(m, attr, expected.Attr(m.Name))
		}
		attrs[i] = attr
		errs.Add(paths.Attr(m.Name), below)
		i++
	}
	if errs != nil {
		return v, errs
	}
	return tree.Compose(declared, nil, attrs), nil
}

// converted gives v the declared type, and keeps the marks on its plain blanks.
func converted(declared *shape.Shape, v tree.Value) (_ tree.Value, errs paths.Errors) {
	isCollection := declared.Elem != nil && v.Kind().IsContainer() && v.Kind().IsMapping() == declared.Kind.IsMapping()
	isObject := declared.Kind == shape.Object && v.Kind() == shape.Object && slices.Equal(declared.Names, v.Shape().Names)
	isTuple := declared.Kind == shape.Tuple && v.Kind().IsSequence() && v.Len() == len(declared.Fields)
	var out tree.Value
	switch {
	case v.Shape().Equal(declared) || declared.Kind == shape.Dynamic:
		return v, nil
	case v.State() == tree.Known && !declared.HasDynamic && (isCollection || isObject || isTuple):
		var keys []string
		children := v.Children()
		for i := range children {
			var below paths.Errors
			children[i], below = converted(declared.Child(i), children[i])
			errs.Add(v.Step(i), below)
			if declared.Kind == shape.Map {
				keys = append(keys, v.Key(i))
			}
		}
		if errs != nil {
			return v, errs
		}
		out = tree.Compose(declared, keys, children)
	default:
		out, errs = bind.From(value.Value(v), declared, bind.Options{})
	}
	if v.IsPlain() {
		out = out.Flat().AsPlain()
	}
	return out, errs
}

// Contradicts reports whether a new state has null where the plan has a zero, or the
// reverse, and differs in nothing else.
func (a *Attribute) Contradicts(state, plan tree.Value) bool {
	planned := a.In(plan)
	return !a.hasComputed && !Same(state, planned) && a.differsOnlyInNulls(state, planned)
}
