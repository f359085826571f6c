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
	failed, creating := hasError(resp.Diagnostics), before.State() == tree.Null
	next := c.nextLedger(readLedger(req.PlannedPrivate), failed, creating)
	resp.NewState = t.fromSDK(resp.NewState, func(state tree.Value) tree.Value {
		if state = c.applied(state, failed); !failed && !creating {
			resp.Diagnostics = append(resp.Diagnostics, c.unrecorded(state)...)
		}
		next.Zeros = t.countZeros(state)
		return state
	}, func(n *native) tree.Value {
		// What a failed create leaves is tainted, and Delete must be able to find it.
		if failed && !creating && !c.hasWritten(n.Name) {
			return n.in(before)
		}
		return c.stored(n)
	})
	resp.Private = next.addTo(resp.Private)
	resp.Diagnostics = append(resp.Diagnostics, t.diagnostics()...)
	return resp, nil
}

// applied repairs the SDK's new state, which must never claim a change that may not
// have been made. Code that asks d.HasChange skips a hidden change, so only Set can
// vouch for one.
func (c *call) applied(state tree.Value, failed bool) tree.Value {
	root, before, unwritten := c.resource.guide(), c.state(), c.plan()
	if failed {
		unwritten = before
	} else if before.State() == tree.Known {
		unwritten = rewrite{leaf: adopt}.apply(root, unwritten, before)
	}
	return rewrite{set: func(g *guide, v, prior tree.Value) tree.Value {
		if !c.hasWritten(g.top()) && g.isHiddenInSet(v, prior) {
			return prior
		}
		return v
	}}.apply(root, c.repair(state, unwritten), before)
}

// unrecorded warns of each hidden change of the plan that state lacks.
func (c *call) unrecorded(state tree.Value) (warnings []*tfprotov5.Diagnostic) {
	root := c.resource.guide()
	missing := root.hiddenChanges(c.plan(), state)
	if len(missing) == 0 {
		return nil
	}
	changes := root.hiddenChanges(c.plan(), c.state())
	for _, g := range missing {
		if !c.hasWritten(g.top()) && slices.Contains(changes, g) {
			warnings = append(warnings, unrecordedWarning(g))
		}
	}
	return warnings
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
		recorded := c.resource.natives[name] != nil || c.hasWritten(name)
		return !plan.isExact(path) && (failed || !creating && !(recorded && slices.Contains(plan.Agreed, path)))
	})}
}
