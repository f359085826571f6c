package sdkv2

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// A call is one request for one resource, as its callbacks see it.
type call struct {
	resource    *resource
	snapshots   [3]snapshot // by source
	planning    bool
	afterImport bool // the first Read after one

	// proposal is the proposed state as we mean to plan it: with defaults, with
	// Native attributes planned, and without the changes that are held back.
	proposal tree.Value
	// customized has the Computed attributes that CustomizeDiff took charge of.
	customized map[string]bool
	// imported is the index, from 1, of the importer's own d among its results.
	imported int

	mu      sync.Mutex
	written map[string]tree.Value // by Set
}

// A snapshot is decoded when it is first read, which in a resource that does not
// use this package is never.
type snapshot struct {
	wire  *tfprotov5.DynamicValue
	once  sync.Once
	value tree.Value
	view  tree.Value
}

func newCall(r *resource, config, plan, state *tfprotov5.DynamicValue) *call {
	return &call{resource: r, snapshots: [3]snapshot{configSource: {wire: config}, planSource: {wire: plan}, stateSource: {wire: state}}}
}

type callKey struct{}

func (c *call) attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, callKey{}, c)
}

// bind lets d find the call of ctx, until release is called.
func bind(ctx context.Context, d Data) (c *call, release func()) {
	c, ok := ctx.Value(callKey{}).(*call)
	if !ok {
		return nil, func() {}
	}
	r := &record{address: addressOf(d), call: c}
	r.register()
	return c, r.unregister
}

func (c *call) snapshot(src source) *snapshot {
	s := &c.snapshots[src]
	s.once.Do(func() {
		if s.wire == nil {
			return
		}
		// Terraform sends a null configuration and plan with a delete.
		if s.value = decode(c.resource.codec, s.wire); s.value.State() != tree.Null || src == stateSource {
			s.view = s.value
		}
	})
	return s
}

func (c *call) view(src source) tree.Value { return c.snapshot(src).view }

func (c *call) config() tree.Value { return c.snapshot(configSource).value }
func (c *call) plan() tree.Value   { return c.snapshot(planSource).value }
func (c *call) state() tree.Value  { return c.snapshot(stateSource).value }

// intent returns what the resource is meant to become, if this call says.
func (c *call) intent() tree.Value {
	switch {
	case c.proposal.Err() == nil:
		return c.proposal
	case c.resource.isData:
		return c.view(configSource)
	}
	return c.view(planSource)
}

func (c *call) write(name string, v tree.Value) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.written == nil {
		c.written = make(map[string]tree.Value)
	}
	c.written[name] = v
}

// writtenTo is unavailable unless Set has written the attribute.
func (c *call) writtenTo(name string) tree.Value {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.written[name]
}

func (c *call) hasWritten(name string) bool { return c.writtenTo(name).Err() == nil }

// overrides reports whether Input may differ from a d.Get that is not zero.
func (c *call) overrides(name string) bool {
	g := c.resource.guide().child(name)
	return g != nil && (g.holdsWriteOnly || g.anyComputed) || c.resource.natives[name] != nil || c.hasWritten(name)
}

// computes reports whether a null for g in the configuration of a data source only
// asks for a result.
func (c *call) computes(g *guide) bool {
	return c.resource.isData && g.schema.Computed && !c.hasWritten(g.top())
}

// repair returns the SDK's new state with null and zero told apart: as Set wrote
// them, or else as unwritten has them.
func (c *call) repair(state, unwritten tree.Value) tree.Value {
	w := rewrite{guess: true, leaf: func(g *guide, v, ref tree.Value) tree.Value {
		if ref.State() == tree.Null && c.computes(g) {
			return v
		}
		return adopt(g, v, ref)
	}}
	root := c.resource.guide()
	return tree.Rebuild(state, func(i int, attr tree.Value) tree.Value {
		g := root.child(state.Key(i))
		if !g.holdsNullable() {
			return attr
		}
		ref := c.writtenTo(g.name)
		if ref.Err() != nil && unwritten.State() == tree.Known {
			ref = unwritten.Attr(g.name)
		}
		return w.apply(g, attr, ref)
	})
}

// native returns a Native attribute as Input has it.
func (c *call) native(name string, l level) tree.Value {
	n := c.resource.natives[name]
	switch {
	case l == prior:
		return n.in(c.state())
	case l == current && c.hasWritten(name):
		return c.writtenTo(name)
	case c.intent().Err() != nil:
		return n.in(c.state())
	case c.planning:
		return n.in(c.intent())
	}
	return tree.WithoutUnknowns(n.in(c.intent()))
}

// stored returns a Native attribute for the new state.
func (c *call) stored(n *native) tree.Value { return c.native(n.Name, current) }
