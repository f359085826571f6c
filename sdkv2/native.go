package sdkv2

import (
	"errors"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/internal/loose"
	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// A native is one top-level attribute or block of Extension.Native.
type native struct {
	types.Member
	shape       *shape.Shape
	codec       *msgpack.Codec
	alone       *types.Schema // of just this member, if it is a dynamic block
	empty       tree.Value
	forceNew    bool
	hasComputed bool
}

func newNative(m types.Member, declared *types.Block, forceNew bool) (n *native, err error) {
	n = &native{Member: m, shape: shape.Of(m.Type), empty: members.Empty(m), forceNew: forceNew}
	n.hasComputed = members.Any(m, members.IsComputed)
	if n.codec, err = msgpack.NewCodec(m.Type); err == nil && m.IsBlock && n.shape.HasDynamic {
		n.alone, err = types.Compile(&types.Block{BlockTypes: map[string]*types.NestedBlock{m.Name: declared.BlockTypes[m.Name]}})
	}
	return n, err
}

func (n *native) isConfigurable() bool { return n.Required || n.Optional }

// in returns the attribute of object, or its empty value if there is no object.
func (n *native) in(object tree.Value) tree.Value {
	if state := object.State(); state == tree.Null || state == tree.Unavailable {
		return n.empty
	}
	return object.Attr(n.Name)
}

// pending returns v with an unknown for each Computed attribute that is null.
func (n *native) pending(v tree.Value) tree.Value {
	if !n.hasComputed {
		return v
	}
	return members.Rewrite(n.Member, v, func(m types.Member, v tree.Value) tree.Value {
		if m.Computed && v.State() == tree.Null {
			return tree.UnknownOf(shape.Of(m.Type))
		}
		return v
	})
}

// configurable returns v without what a configuration should not set.
func (n *native) configurable(v tree.Value) tree.Value {
	return members.Rewrite(n.Member, v, func(m types.Member, v tree.Value) tree.Value {
		if !m.Required && (!m.Optional || m.Deprecated) {
			return members.Empty(m)
		}
		return v
	})
}

// complete makes a value that came from Go or from stored state fit to send: it has
// no null where Terraform wants blocks, and a dynamic block has all its members.
func (n *native) complete(v tree.Value) (tree.Value, error) {
	if n.alone != nil && v.State() == tree.Known {
		given, err := v.Cty()
		if err != nil {
			return v, err
		}
		object, err := coerce.CoerceValue(n.alone, cty.ObjectVal(map[string]cty.Value{n.Name: given}))
		if err != nil {
			return v, err
		}
		v = tree.Zclconf.View(object.GetAttr(n.Name))
	}
	// A trip over the wire now finds what would otherwise fail after the apply.
	data, err := n.codec.Encode(value.Value(members.WithoutNullBlocks(n.Member, v)))
	if err != nil {
		return v, err
	}
	sent, err := n.codec.Decode(data)
	return tree.Value(sent), err
}

func (c *call) prepareNative(name string, v tree.Value) (tree.Value, paths.Errors) {
	n := c.resource.natives[name]
	v, err := n.complete(v)
	if err != nil || !n.shape.HasDynamic {
		return v, paths.FailEach(err)
	}
	// An API does not say whether its array is a list or a tuple. Keeping the type
	// that Terraform has spares the user a diff that never settles.
	if had := c.native(name, planned); sameData(had, v) {
		return had, nil
	}
	return v, nil
}

// sameData reports whether a and b would be the same as JSON.
func sameData(a, b tree.Value) bool {
	a, b = a.Flat(), b.Flat()
	ka, kb := a.Kind(), b.Kind()
	switch {
	case a.State() != tree.Known || b.State() != tree.Known || !ka.IsContainer():
		return same(a, b)
	case !kb.IsContainer() || ka.IsMapping() != kb.IsMapping() || a.Len() != b.Len():
		return false
	case ka == shape.Set && kb != shape.Tuple && a.Shape().Elem.Equal(b.Shape().Elem):
		return len(tree.Subtract(a.Children(), b.Children())) == 0
	}
	for i := range a.Len() {
		if ka.IsMapping() && a.Key(i) != b.Key(i) || !sameData(a.Child(i), b.Child(i)) {
			return false
		}
	}
	return true
}

// addsZero reports whether after, which is loosely equal to before, has a zero where
// before has null.
func addsZero(after, before tree.Value) bool {
	if after = after.Flat(); after.State() != tree.Known || before.State() != tree.Known {
		return after.State() == tree.Known
	}
	for _, p := range loose.Align(after, before, false) {
		if addsZero(p.Value, p.Ref) {
			return true
		}
	}
	return false
}

var (
	errRequiredNull = errors.New("the attribute is required, and cannot be null")
	errComputedSet  = errors.New("the attribute is computed, and cannot be set")
)

// validate makes the checks that Terraform leaves to the provider.
func validate(body *types.Schema, object tree.Value) (errs paths.Errors) {
	if object.State() != tree.Known {
		return nil
	}
	for m := range body.Members() {
		var below paths.Errors
		switch v := object.Attr(m.Name); {
		case m.IsBlock && members.IsOne(m):
			below = validate(m.Body, v)
		case m.IsBlock:
			for i := range v.Len() {
				below.Add(v.Step(i), validate(m.Body, v.Child(i)))
			}
		case m.Required && v.State() == tree.Null:
			below = paths.Fail(errRequiredNull)
		case !m.Required && !m.Optional && v.State() != tree.Null:
			below = paths.Fail(errComputedSet)
		case v.State() == tree.Known && (v.Len() < m.MinItems || m.MaxItems > 0 && v.Len() > m.MaxItems) && tree.IsWhollyKnown(v):
			below = paths.Failf("%w: %d elements are outside MinItems and MaxItems", paths.ErrRange, v.Len())
		}
		errs.Add(paths.Attr(m.Name), below)
	}
	return errs
}
