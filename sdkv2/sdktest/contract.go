package sdktest

import (
	"fmt"
	"slices"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

// The ways in which a provider breaks its contract, in Terraform's words so that a
// search finds its documentation.
const (
	invalidPlan        = "the provider produced an invalid plan"
	inconsistentPlan   = "the provider produced an inconsistent final plan"
	inconsistentResult = "the provider produced an inconsistent result after apply"
	invalidResult      = "the provider returned an invalid result"
)

// breach returns nil if there are no problems. Their text has paths, and no values.
func breach(kind string, problems paths.Errors) error {
	if problems == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", kind, problems.Err())
}

// unconfigured returns the places where a plan has what the configuration does not
// allow. Terraform waives this for SDKv2.
func unconfigured(m types.Member, planned, config, prior tree.Value) (problems paths.Errors) {
	planned, config, prior = planned.Flat(), config.Flat(), prior.Flat()
	switch {
	case tree.Equal(planned, config), m.WriteOnly:
		return nil
	case !m.IsBlock:
		return unconfiguredAttribute(m, planned, config, prior)
	case planned.State() != config.State():
		return paths.Failf("it is %s in the plan, and %s in the configuration", stateName(planned), stateName(config))
	case m.Nesting == types.NestingSet:
		return nil // its blocks cannot be paired up
	case planned.Len() != config.Len():
		return paths.Failf("the plan has %d blocks, and the configuration %d", planned.Len(), config.Len())
	}
	inner := childMembers(m)
	for i := range planned.Len() {
		configured, _ := counterpart(planned, i, config)
		before, _ := counterpart(planned, i, prior)
		problems.Add(planned.Step(i), unconfigured(inner(i), planned.Child(i), configured, before))
	}
	return problems
}

func unconfiguredAttribute(m types.Member, planned, config, prior tree.Value) paths.Errors {
	switch {
	case config.State() == tree.Null && m.Computed:
		return nil
	case config.State() == tree.Null:
		return paths.Failf("it has a planned value, but is neither configured nor Computed")
	case prior.State() == tree.Known && tree.Equal(planned, prior):
		return nil // the provider takes the two to mean the same
	}
	return paths.Failf("the planned value is neither the configured nor the prior one")
}

// contradictions returns the places where actual, which is a later plan or a new
// state, differs from what planned had as known.
func contradictions(m types.Member, planned, actual tree.Value) (problems paths.Errors) {
	planned, actual = planned.Flat(), actual.Flat()
	isBlocks, bothKnown := m.IsBlock && !members.IsOne(m), planned.State() == tree.Known && actual.State() == tree.Known
	switch {
	case planned.State() == tree.Unknown, planned.Kind() == shape.Dynamic, tree.Equal(planned, actual):
		return nil
	case isBlocks && !bothKnown:
		return nil // the SDK is careless about null against no blocks
	case planned.State() != actual.State():
		return paths.Failf("it was %s, and now is %s", stateName(planned), stateName(actual))
	case planned.Kind() != actual.Kind():
		return paths.Failf("its type has changed")
	case planned.Kind().IsPrimitive():
		return paths.Failf("its value has changed")
	}
	inner := func(int) types.Member { return types.Member{} }
	if m.IsBlock {
		inner = childMembers(m)
	}
	if planned.Kind() == shape.Set {
		return setContradictions(inner(0), planned, actual)
	}
	if planned.Len() != actual.Len() {
		return paths.Failf("it had %d elements, and now has %d", planned.Len(), actual.Len())
	}
	for i := range planned.Len() {
		if child, ok := counterpart(planned, i, actual); ok {
			problems.Add(planned.Step(i), contradictions(inner(i), planned.Child(i), child))
		} else {
			problems.Add(planned.Step(i), paths.Failf("it has vanished"))
		}
	}
	return problems
}

// setContradictions lets a set shrink, since unknown elements may turn out equal.
func setContradictions(elem types.Member, planned, actual tree.Value) paths.Errors {
	if actual.Len() > planned.Len() {
		return paths.Failf("it had %d elements, and now has %d", planned.Len(), actual.Len())
	}
	before, after := planned.Children(), actual.Children()
	for _, gone := range tree.Subtract(before, after) {
		if !slices.ContainsFunc(after, func(v tree.Value) bool { return contradictions(elem, gone, v) == nil }) {
			return paths.Failf("a planned element has vanished")
		}
	}
	for _, added := range tree.Subtract(after, before) {
		if !slices.ContainsFunc(before, func(v tree.Value) bool { return contradictions(elem, v, added) == nil }) {
			return paths.Failf("it has an element that was not planned")
		}
	}
	return nil
}

func stateName(v tree.Value) string {
	return [...]string{tree.Null: "absent", tree.Unknown: "unknown", tree.Known: "present", tree.Unavailable: "absent"}[v.State()]
}
