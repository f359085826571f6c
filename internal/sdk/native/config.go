package native

import (
	"errors"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

var (
	errRequiredNull = errors.New("the attribute is required, and cannot be null")
	errComputedSet  = errors.New("the attribute is computed, and cannot be set")
)

// Validate makes the checks of a configuration that Terraform leaves to the provider.
func (as Attributes) Validate(config tree.Value) error { return validateBlock(as.Schema, config).Err() }

func validateBlock(body *types.Schema, block tree.Value) (errs paths.Errors) {
	if block.State() != tree.Known {
		return nil
	}
	for m := range body.Members() {
		errs.Add(paths.Attr(m.Name), validate(m, block.Attr(m.Name)))
	}
	return errs
}

func validate(m types.Member, v tree.Value) (errs paths.Errors) {
	wrongLength := v.Len() < m.MinItems || m.MaxItems > 0 && v.Len() > m.MaxItems
	switch {
	case m.IsBlock && members.IsOne(m):
		return validateBlock(m.Body, v)
	case m.IsBlock:
		for i := range v.Len() {
			errs.Add(v.Step(i), validateBlock(m.Body, v.Child(i)))
		}
	case m.Required && v.State() == tree.Null:
		return paths.Fail(errRequiredNull)
	case !m.Required && !m.Optional && v.State() != tree.Null:
		return paths.Fail(errComputedSet)
	case wrongLength && v.State() == tree.Known && tree.IsWhollyKnown(v):
		return paths.Failf("%w: %d elements are outside MinItems and MaxItems", paths.ErrRange, v.Len())
	}
	return errs
}

// Configurable returns the attribute of a state without what a configuration should not set.
func (a *Attribute) Configurable(state tree.Value) tree.Value {
	return members.Rewrite(a.Member, a.In(state), func(m types.Member, v tree.Value) tree.Value {
		if !m.Required && (!m.Optional || m.Deprecated) {
			return members.Empty(m)
		}
		return v
	})
}
