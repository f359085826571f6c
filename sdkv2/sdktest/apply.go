package sdktest

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// delete sends the private data of the plan that calls for it. In a replacement,
// that is the plan of the successor.
func (s *session) delete(planned change) {
	s.apply(s.null(), change{action: Delete, instance: instance{value: s.null(), private: planned.private, identity: s.current.identity}})
}

// apply stores what it can, also after an error.
func (s *session) apply(config tree.Value, planned change) {
	resp := call(s.work, s.server.ApplyResourceChange, &tfprotov5.ApplyResourceChangeRequest{
		TypeName: s.resource.typeName, Config: s.encode(config), PriorState: s.encode(s.current.value),
		PlannedState: s.encode(planned.value), PlannedPrivate: planned.private, PlannedIdentity: planned.identity,
	})
	s.note(resp.Diagnostics)
	state := s.decode(resp.NewState)
	s.fail(breach(invalidResult, tree.Unknowns(state)))
	if s.Err() == nil {
		//lint:ignore SA1019 Terraform reads it too
		s.fail(s.checkResult(planned, state, resp.UnsafeToUseLegacyTypeSystem))
	}
	failed := s.Err() != nil
	if !failed || state.State() == tree.Known { // a failure with no state keeps the prior one
		tainted := failed && (s.current.tainted || planned.action == Create)
		s.current = instance{tree.WithoutUnknowns(state), resp.Private, resp.NewIdentity, tainted}
		s.store()
	}
	s.report(nil)
}

func (s *session) checkResult(planned change, state tree.Value, isLegacy bool) error {
	exists := state.State() != tree.Null
	switch {
	case planned.action == Delete && exists:
		return fmt.Errorf("%s: the object is still there after a delete", invalidResult)
	case planned.action != Delete && !exists:
		return fmt.Errorf("%s: the object is absent; was its id set?", inconsistentResult)
	case isLegacy:
		return nil
	}
	return breach(inconsistentResult, contradictions(members.Root(s.schema), planned.value, state))
}
