package sdkv2

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/tree"
)

func (s *server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	ctx, c := s.resources.begin(ctx, req.TypeName, req.Config, req.PlannedState, req.PriorState)
	if !c.isExtended() {
		return s.GRPCProviderServer.ApplyResourceChange(ctx, req)
	}
	t, inner := translator{resource: c.resource}, *req
	inner.PriorState, inner.PlannedState = t.stateToSDK(req.PriorState, c.state), t.toSDK(req.PlannedState, c.plan)
	inner.Config = t.toSDK(req.Config, c.config)
	before, planned := c.state(), t.check(c.plan())
	if t.err != nil {
		return &tfprotov5.ApplyResourceChangeResponse{NewState: req.PriorState, Private: req.PlannedPrivate, Diagnostics: t.diagnostics()}, nil
	}
	resp, err := s.GRPCProviderServer.ApplyResourceChange(ctx, &inner)
	if err != nil || planned.State() == tree.Null && !hasError(resp.Diagnostics) {
		return resp, err
	}

	// State never claims a change that may not have been made. Code that asks
	// d.HasChange skips a hidden change, so only Set can vouch for one.
	root, failed, creating := t.guide(), hasError(resp.Diagnostics), before.State() == tree.Null
	unwritten := planned
	if failed {
		unwritten = before
	} else if !creating {
		unwritten = rewrite{leaf: adopt}.apply(root, planned, before)
	}
	var unrecorded []*guide
	next := c.nextLedger(readLedger(req.PlannedPrivate), failed, creating)
	resp.NewState = t.fromSDK(resp.NewState, func(state tree.Value) tree.Value {
		state = rewrite{set: func(g *guide, v, prior tree.Value) tree.Value {
			if c.writtenTo(g.top()).Err() != nil && g.isHiddenInSet(v, prior) {
				return prior
			}
			return v
		}}.apply(root, c.repair(state, unwritten), before)
		if !failed && !creating {
			unrecorded = root.hiddenChanges(planned, state)
		}
		next.Zeros = t.countZeros(state)
		return state
	}, func(n *native) tree.Value {
		// What a failed create leaves is tainted, and Delete must be able to find it.
		if failed && !creating && c.writtenTo(n.Name).Err() != nil {
			return n.in(before)
		}
		return c.stored(n)
	})
	if len(unrecorded) > 0 {
		wanted := root.hiddenChanges(planned, before)
		for _, g := range unrecorded {
			if slices.Contains(wanted, g) && c.writtenTo(g.top()).Err() != nil {
				resp.Diagnostics = append(resp.Diagnostics, unrecordedWarning(g))
			}
		}
	}
	resp.Private = next.addTo(resp.Private)
	resp.Diagnostics = append(resp.Diagnostics, t.diagnostics()...)
	return resp, nil
}

func unrecordedWarning(g *guide) *tfprotov5.Diagnostic {
	return warning(g.top(), "Change between unset and zero was not recorded", fmt.Sprintf(
		"The provider may not have applied the change to %s, so the state keeps its prior value and the next plan "+
			"will show it again. To fix this, the provider's Update must test for the change with sdkv2.HasChange, "+
			"and record it with sdkv2.Set(d, %q, ...).", g.path, g.top()))
}

func (c *call) nextLedger(plan ledger, failed, creating bool) ledger {
	return ledger{Exact: slices.DeleteFunc(c.resource.exactPaths(), func(path string) bool {
		name, _, _ := strings.Cut(path, ".")
		recorded := c.resource.natives[name] != nil || c.writtenTo(name).Err() == nil
		return !plan.isExact(path) && (failed || !creating && !(recorded && slices.Contains(plan.Agreed, path)))
	})}
}
