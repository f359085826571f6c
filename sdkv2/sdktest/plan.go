package sdktest

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// A change is a provider's plan, as Terraform takes it.
type change struct {
	action Action
	instance
}

func (s *session) validate(config tree.Value) {
	resp := call(s.work, s.server.ValidateResourceTypeConfig, &tfprotov5.ValidateResourceTypeConfigRequest{
		TypeName: s.resource.typeName, Config: s.encode(config),
		ClientCapabilities: &tfprotov5.ValidateResourceTypeConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})
	s.report(resp.Diagnostics)
}

// plan makes the plan that a user sees.
func (s *session) plan(c config) change {
	config := c.evaluate(s.work, unknown)
	s.validate(config)
	s.load()
	planned := s.planWhole(c.ignored, config)
	s.Action, s.Planned, s.resource.planned = planned.action, value.Value(planned.value), &c
	return planned
}

// planAgain makes the plan that is applied, once the unknowns are known. In a
// replacement the old object is gone by now.
func (s *session) planAgain(ignored ignoreChanges, config tree.Value, first change) change {
	s.upgrade() // Terraform reads the state anew, and the SDK may round its numbers
	s.validate(config)
	final := s.planWhole(ignored, config)
	if final.action == Replace {
		s.must(fmt.Errorf("%s: an update became a replacement", inconsistentPlan))
	}
	s.must(breach(inconsistentPlan, contradictions(members.Root(s.schema), first.value, final.value)))
	return final
}

// planWhole plans the current object, and then its successor if it is to be replaced.
func (s *session) planWhole(ignored ignoreChanges, config tree.Value) change {
	successor := instance{value: s.null()}
	if !s.current.tainted {
		planned := s.planChange(ignored, config, s.current)
		if planned.action != Replace {
			return planned
		}
		successor.private, successor.identity = planned.private, planned.identity
	}
	planned := s.planChange(ignoreChanges{}, config, successor)
	planned.action = Replace
	return planned
}

func (s *session) planChange(ignored ignoreChanges, config tree.Value, prior instance) change {
	root := members.Root(s.schema)
	config = ignored.inConfig(s.work, config, prior.value)
	resp := s.askForPlan(config, propose(root, config, prior.value), prior)
	planned := s.decode(resp.PlannedState)
	//lint:ignore SA1019 Terraform reads it too
	if resp.UnsafeToUseLegacyTypeSystem {
		planned = ignored.in(s.work, planned, prior.value) // the SDK's defaults may have undone it
	} else {
		s.must(breach(invalidPlan, unconfigured(root, planned, config, prior.value)))
	}
	return change{
		action:   s.actionOf(prior.value, planned, resp.RequiresReplace),
		instance: instance{value: planned, private: resp.PlannedPrivate, identity: resp.PlannedIdentity},
	}
}

// planDelete asks only a server that wants to be asked, as a mux does.
func (s *session) planDelete() change {
	planned := change{action: Delete, instance: s.current}
	if able := s.resource.provider.schemas.ServerCapabilities; able != nil && able.PlanDestroy {
		planned.private = s.askForPlan(s.null(), s.null(), s.current).PlannedPrivate
	}
	return planned
}

func (s *session) askForPlan(config, proposed tree.Value, prior instance) *tfprotov5.PlanResourceChangeResponse {
	resp := call(s.work, s.server.PlanResourceChange, &tfprotov5.PlanResourceChangeRequest{
		TypeName: s.resource.typeName, Config: s.encode(config), ProposedNewState: s.encode(proposed),
		PriorState: s.encode(prior.value), PriorPrivate: prior.private, PriorIdentity: prior.identity,
	})
	s.report(resp.Diagnostics)
	return resp
}
