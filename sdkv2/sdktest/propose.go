package sdktest

import (
	"slices"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

// propose returns the configuration of m, with the prior value of each Computed
// attribute that it leaves out.
func propose(m types.Member, config, prior tree.Value) tree.Value {
	switch {
	case prior.State() != tree.Known:
		return config
	case !m.IsBlock && m.Computed && config.State() == tree.Null:
		return prior
	case !m.IsBlock || !members.Any(m, members.IsComputed):
		return config
	}
	config, prior = config.Flat(), prior.Flat()
	one := members.Root(m.Body)
	switch {
	case members.IsOne(m):
		inner := slices.Collect(m.Body.Members())
		return tree.Rebuild(config, func(i int, attr tree.Value) tree.Value { return propose(inner[i], attr, prior.Child(i)) })
	case m.Nesting == types.NestingSet:
		return proposeSet(one, config, prior)
	}
	return tree.Rebuild(config, func(i int, block tree.Value) tree.Value {
		before, _ := prior.At(paths.Format(config.Step(i)))
		return propose(one, block, before)
	})
}

// proposeSet keeps each prior block that the configuration could have led to.
func proposeSet(one types.Member, config, prior tree.Value) tree.Value {
	key := func(block tree.Value) uint64 {
		h, _ := tree.Hash(without(one, block, members.IsComputed))
		return h
	}
	unused := make(map[uint64][]tree.Value)
	for _, block := range prior.Children() {
		unused[key(block)] = append(unused[key(block)], block)
	}
	return tree.Rebuild(config, func(_ int, block tree.Value) tree.Value {
		h := key(block)
		for i, before := range unused[h] {
			if tree.Equal(propose(one, block, before), before) {
				unused[h] = slices.Delete(unused[h], i, i+1)
				return before
			}
		}
		return block
	})
}

// without returns v with null for the attributes that test picks.
func without(m types.Member, v tree.Value, test func(types.Member) bool) tree.Value {
	return members.Rewrite(m, v, func(m types.Member, v tree.Value) tree.Value {
		if !m.IsBlock && test(m) {
			return members.Empty(m)
		}
		return v
	})
}

// ignoring returns v with the prior value on each path of ignore_changes.
func (c config) ignoring(v, prior tree.Value) tree.Value {
	if prior.State() != tree.Known {
		return v
	}
	if c.ignoreAll {
		return prior
	}
	for _, path := range c.ignore {
		v = keep(path, v, prior)
	}
	return v
}

func keep(path []paths.Segment, v, prior tree.Value) tree.Value {
	if len(path) == 0 {
		return prior
	}
	v, prior = v.Flat(), prior.Flat()
	seg := path[0]
	if v.Kind() == shape.Map && len(path) == 1 && v.State() != tree.Unknown {
		return keepEntry(seg.Text, v, prior)
	}
	index, isIndex := seg.Index()
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value {
		if mapping := v.Kind().IsMapping(); mapping && v.Key(i) != seg.Text || !mapping && (!isIndex || i != index) {
			return child
		}
		before, err := prior.At(paths.Format(v.Step(i)))
		if err != nil || prior.State() != tree.Known || v.Kind() != shape.Object && before.State() == tree.Null {
			return child
		}
		return keep(path[1:], child, before)
	})
}

// keepEntry also adds or removes the key, as the prior map has it.
func keepEntry(key string, v, prior tree.Value) tree.Value {
	keys, elems := v.Keys(), v.Children()
	if i := slices.Index(keys, key); i >= 0 {
		keys, elems = slices.Delete(keys, i, i+1), slices.Delete(elems, i, i+1)
	}
	if slices.Contains(prior.Keys(), key) {
		keys, elems = append(keys, key), append(elems, prior.Entry(key))
	}
	if len(keys) == 0 && (v.State() == tree.Null || v.Len() > 0 && prior.State() == tree.Null) {
		return tree.NullOf(v.Shape())
	}
	return tree.Compose(v.Shape(), keys, elems)
}
