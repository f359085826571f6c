package input

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// blank decides whether a place with nothing in it is null, zero or unknown. found is
// what Terraform or d has there. The first rule that applies says:
//
//  1. While planning, what the SDK will compute is unknown.
//  2. Blocks are never null.
//  3. On a Nullable path, Terraform's value is exact.
//  4. A default is a value, also where it is "", which the SDK leaves out of a plan.
//  5. The configuration says, if it is null or zero too. The SDK stores false for the flag of
//     `rule { port = 80 }`, and the next apply must not send that. But where a Computed
//     attribute is left out, the zero is the provider's own.
//  6. Terraform's value says, if it is null or zero.
//  7. It is zero if d has anything for it, and otherwise null.
func (r *resolver) blank(at place, found tree.Value) tree.Value {
	switch r.stateOfBlank(at, found) {
	case found.State():
		return found // so that nothing around it is built anew
	case tree.Null:
		return tree.NullOf(at.field.Shape)
	case tree.Unknown:
		return tree.UnknownOf(at.field.Shape)
	}
	return tree.ZeroOf(at.field.Shape)
}

func (r *resolver) stateOfBlank(at place, found tree.Value) tree.State {
	const zero = tree.Known
	f := at.field
	switch {
	case r.willBeComputed(at, found):
		return tree.Unknown
	case f.Is(sdkdata.Blocks):
		return zero
	case sdkdata.IsExactBlank(f, at.raw):
		return at.raw.State()
	case r.takesDefault(at):
		return zero
	case sdkdata.IsZero(at.config), at.config.State() == tree.Null && !f.Is(sdkdata.Computed):
		return at.config.State()
	case sdkdata.IsBlank(at.raw):
		return at.raw.State() // d would say the same, but is slow to
	case r.exists(at, found):
		return zero
	}
	return tree.Null
}

func (r *resolver) willBeComputed(at place, found tree.Value) bool {
	planner, ok := r.Data.(*schema.ResourceDiff)
	switch {
	case !r.mayBeUnknown(), sdkdata.IsExactBlank(at.field, at.raw):
		return false
	case at.key == "":
		return at.raw.State() == tree.Unknown
	case !ok:
		return false
	case at.config.State() != tree.Unavailable && !at.field.Is(sdkdata.Computed):
		return false // the configuration has said already
	}
	return !sdkdata.IsKnown(planner, at.field, at.key)
}

// takesDefault is false in a refresh, where a state from before the attribute had its
// default has none.
func (r *resolver) takesDefault(at place) bool {
	if !at.field.Is(sdkdata.Defaulted) || r.phase() == request.Reading {
		return false
	}
	hasInput := r.phase() != request.Untrusted || at.config.State() != tree.Unavailable || sdkdata.IsCreating(r.Data)
	return hasInput && sdkdata.Default(at.field).State() == tree.Known
}

func (r *resolver) exists(at place, found tree.Value) bool {
	switch {
	case found.State() != tree.Known:
		return false
	case at.key == "":
		return at.raw.State() != tree.Unknown
	}
	// A set exists even while it is yet to be computed, but its count does not.
	key := at.key
	if at.field.Shape.Kind.IsSequence() {
		key += ".#"
	}
	_, exists := r.get(key)
	return exists
}
