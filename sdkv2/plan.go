package sdkv2

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/loose"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

func (s *server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	ctx, c := s.resources.begin(ctx, req.TypeName, req.Config, req.ProposedNewState, req.PriorState)
	if !c.isExtended() {
		return s.GRPCProviderServer.PlanResourceChange(ctx, req)
	}
	c.planning = true
	p := &planning{call: c, translator: translator{resource: c.resource}, ledger: readLedger(req.PriorPrivate).checked(c.resource, c.state())}
	inner := *req
	inner.PriorState, inner.Config = p.stateToSDK(req.PriorState, c.state), p.toSDK(req.Config, c.config)
	inner.ProposedNewState = p.toSDK(req.ProposedNewState, c.plan)
	if p.check(c.plan()).State() == tree.Known && p.err == nil && p.propose(ctx, &inner) {
		inner.ProposedNewState = p.encodeForSDK(c.proposal)
	}
	if p.err != nil {
		return &tfprotov5.PlanResourceChangeResponse{Diagnostics: p.diagnostics()}, nil
	}
	resp, err := s.GRPCProviderServer.PlanResourceChange(ctx, &inner)
	if err != nil || resp.PlannedState == nil {
		return resp, err
	}
	resp.PlannedState = p.fromSDK(resp.PlannedState, p.restore, func(n *native) tree.Value { return n.in(c.proposal) })
	for _, name := range p.replace {
		if path := attributePath(name); !slices.ContainsFunc(resp.RequiresReplace, func(other *tftypes.AttributePath) bool { return path.Equal(other) }) {
			resp.RequiresReplace = append(resp.RequiresReplace, path)
		}
	}
	if p.isUpdate() {
		p.ledger.Agreed = p.agreed()
		unplanned := bytes.Equal(resp.PlannedPrivate, req.PriorPrivate)
		if p.changes && unplanned {
			resp.PlannedPrivate = p.withTimeouts(resp.PlannedPrivate)
		}
		if p.changes || !unplanned {
			resp.PlannedPrivate = p.ledger.addTo(resp.PlannedPrivate)
		}
	}
	resp.Diagnostics = slices.Concat(resp.Diagnostics, p.warnings, p.diagnostics())
	return resp, nil
}

// planning is the work on one plan for a resource with an Extension.
type planning struct {
	*call
	translator
	ledger   ledger
	held     []string // paths on which the plan does not follow the configuration
	replace  []string // top-level names
	changes  bool     // some that the SDK does not see
	warnings []*tfprotov5.Diagnostic
}

func (p *planning) isUpdate() bool {
	return p.state().State() == tree.Known && p.plan().State() == tree.Known
}

// propose sets the call's proposal, and reports whether the SDK must be given it in
// place of Terraform's. Changes are held back before the SDK sees them, so that it
// cannot ask for a replacement over one.
func (p *planning) propose(ctx context.Context, sdkRequest *tfprotov5.PlanResourceChangeRequest) bool {
	root, proposed := p.guide(), p.plan()
	filled, err := p.readyForPairing(proposed)
	if len(p.natives) > 0 {
		filled = p.withNatives(filled, p.planNative)
	}
	if p.proposal, p.err = filled, err; err != nil {
		return false
	}
	suppressor := suppressor{ctx: ctx, resource: p.translator.resource, request: sdkRequest}
	p.proposal = rewrite{indexes: &suppressor.indexes, leaf: func(g *guide, after, before tree.Value) tree.Value {
		switch {
		case !g.isHidden(after, before):
			return after
		case suppressor.suppresses(g, before, after):
			p.held = append(p.held, g.path)
		case g.fixed && p.isUpdate() && !p.ledger.isExact(g.path):
			p.hold(g.top(), g.path)
		default:
			return after
		}
		return before
	}}.apply(root, filled, p.state())
	if tree.Identical(p.proposal, filled) {
		return false
	}
	// Input and Plan must agree with what the SDK is given.
	p.snapshot(planSource).view = p.withNatives(p.proposal, func(n *native) tree.Value { return n.in(proposed) })
	return true
}

func (p *planning) hold(name, path string) {
	if slices.Contains(p.held, path) {
		return
	}
	p.held = append(p.held, path)
	p.warnings = append(p.warnings, warning(name, "Difference between unset and zero is ignored", fmt.Sprintf(
		"The configuration and the state of %s differ only in that one is unset where the other is false, 0 or empty. "+
			"The state was written when the provider could not tell these apart, or by an import, and %[1]s cannot be "+
			"changed in place, so no change is planned. To apply it, replace the resource with -replace. "+
			"To end this warning, make the configuration match the state.", path)))
}

func (p *planning) planNative(n *native) tree.Value {
	after := p.plan().Attr(n.Name)
	if !p.isUpdate() {
		return n.pending(after)
	}
	before := p.state().Attr(n.Name)
	if same(after, before) || n.Computed && after.State() == tree.Null {
		return before
	}
	// An import cannot know which type the configuration gives the same data.
	if n.shape.HasDynamic && !p.ledger.isExact(n.Name) && sameData(after, before) {
		return before
	}
	// The attribute may have been the SDK's, which stores zero for null.
	if !n.shape.HasDynamic && !p.ledger.isExact(n.Name) && n.shape.Kind != shape.Object && loose.Hash(after) == loose.Hash(before) {
		if n.forceNew {
			p.hold(n.Name, n.Name)
			return before
		}
		if !addsZero(after, before) {
			p.held = append(p.held, n.Name)
			return before
		}
	}
	if p.changes = true; n.forceNew {
		p.replace = append(p.replace, n.Name)
	}
	return n.pending(after)
}

// restore puts the proposal's nulls and zeros back into the SDK's plan.
func (p *planning) restore(planned tree.Value) tree.Value {
	root := p.guide()
	planned = rewrite{guess: true, leaf: func(g *guide, v, proposed tree.Value) tree.Value {
		customized := p.customized[g.top()]
		switch {
		case customized && g.parent == root:
			return v
		case !customized && g.schema.Computed && g.schema.StateFunc == nil && proposed.State() == tree.Known && loose.IsBlank(proposed):
			if v.State() == tree.Unknown || g.isEmptied(proposed, v) {
				return proposed // the SDK takes a configured "" or empty for one to compute
			}
		}
		return adopt(g, v, proposed)
	}}.apply(root, p.mendSets(planned), p.proposal)
	if p.isUpdate() {
		for _, g := range root.hiddenChanges(planned, p.state()) {
			if p.changes = true; g.fixed && p.ledger.isExact(g.path) {
				p.replace = append(p.replace, g.top())
			}
		}
	}
	if timeouts := p.timeouts(); p.changes && timeouts.Err() == nil {
		return reshape(planned, planned.Shape(), func(name string) tree.Value {
			if name == schema.TimeoutsConfigKey {
				return timeouts
			}
			return planned.Attr(name)
		})
	}
	return planned
}

// mendSets plans a set that holds Nullable attributes as it was proposed, since
// nothing in it is computed or rewritten. Around elements that hold nulls the SDK
// drops some that are configured, and keeps some that were removed.
func (p *planning) mendSets(planned tree.Value) tree.Value {
	mended := rewrite{set: func(g *guide, v, proposed tree.Value) tree.Value {
		switch {
		case p.customized[g.top()], g.schema.Computed && proposed.Len() == 0, loose.ChecksumHash(v) == loose.ChecksumHash(proposed):
		case loose.DifferInEmptyBlocks(v, proposed) || !g.mayDifferFromConfig():
			return proposed
		}
		return v
	}}.apply(p.guide(), planned, p.proposal)
	if tree.Identical(mended, planned) {
		return planned
	}
	// Attributes that are not Nullable must not come to differ from the state.
	return rewrite{set: func(_ *guide, v, before tree.Value) tree.Value {
		if loose.Hash(v) == loose.Hash(before) {
			return before
		}
		return v
	}}.apply(p.guide(), mended, p.state())
}

func (p *planning) agreed() []string {
	return slices.DeleteFunc(p.exactPaths(), func(path string) bool {
		return p.ledger.isExact(path) || slices.Contains(p.held, path)
	})
}

// exactPaths returns all the paths that a ledger can list.
func (r *resource) exactPaths() []string {
	all := slices.Clone(r.nativeNames)
	for _, g := range r.nullables {
		all = append(all, g.path)
	}
	return all
}
