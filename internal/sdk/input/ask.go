package input

// These are the parts of a value that only d can tell.

import (
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// mustAsk reports whether something other than Terraform's value decides what d has. In Read and
// Delete nothing does, not even a StateFunc: in the Delete of a replacement, d.Get has the text that
// is configured for the next object.
func (r *resolver) mustAsk(at place) bool {
	switch r.phase() {
	case request.Applying:
		return isYetToBeComputed(at) || mayHaveIgnoredDefault(at) || hasTextFromBeforeStateFunc(at)
	case request.Planning:
		return mayBeComputedBySDK(at) || isMergedByCustomHash(at)
	}
	return false
}

// isYetToBeComputed is true after d.SetNewComputed("etag"). The plan has an unknown, and d keeps the
// prior value, which providers send with their update. Computed blocks that are left out count as
// a whole.
func isYetToBeComputed(at place) bool {
	isLeftOut := at.field.Is(sdkdata.Computed) && at.field.Is(sdkdata.Blocks) && sdkdata.IsBlank(at.config)
	return at.raw.State() == tree.Unknown || isLeftOut && !tree.IsWhollyKnown(at.raw)
}

// mayHaveIgnoredDefault is true if a release has added `Default: 1500`, and `ignore_changes = [mtu]`
// keeps the stored null in the plan. d has the default all the same.
func mayHaveIgnoredDefault(at place) bool {
	return at.field.Is(sdkdata.Defaulted) && at.raw.State() == tree.Null
}

// hasTextFromBeforeStateFunc is true for `key = "ABC"` with a StateFunc that hashes it. The plan has
// the hash, and d the text for the API. But d may not know of a Nullable `key = ""`.
func hasTextFromBeforeStateFunc(at place) bool {
	isExact := sdkdata.IsExactBlank(at.field, at.raw) && sdkdata.IsBlank(at.config)
	return at.field.Is(sdkdata.StateFunc) && at.field.Shape.Kind.IsPrimitive() && !isExact
}

// mayBeComputedBySDK is true for a Computed attribute that is left out or is `zone = ""`. Only the SDK
// knows whether it will plan an unknown, or CustomizeDiff has cleared that.
func mayBeComputedBySDK(at place) bool {
	isOpen := at.raw.State() == tree.Unknown || sdkdata.IsBlank(at.raw)
	return at.field.Is(sdkdata.Computed) && isOpen && !sdkdata.IsExactBlank(at.field, at.raw)
}

// ask returns what d has at a place that has a key.
func (r *resolver) ask(at place) tree.Value {
	got, exists := r.get(at.key)
	v := sdkdata.FromGo(got, at.field.Shape)
	if at.field.Shape.Kind.IsPrimitive() && sdkdata.IsZero(v) && !exists {
		v = tree.NullOf(at.field.Shape) // a shortcut: blank would ask again
	}
	return r.fromData(at, v)
}

// get is d.GetOkExists at the resolver's level, so it does not see a d.Set.
func (r *resolver) get(key string) (got any, exists bool) {
	if r.level == Prior {
		got, _ = r.Data.GetChange(key)
		return got, !sdkdata.IsCreating(r.Data)
	}
	got, exists = r.Data.GetOkExists(key)
	if r.IsWritten(r.attribute) {
		_, got = r.Data.GetChange(key)
	}
	return got, exists
}

// fromData returns got, which is what d has at a place, with null and unknown where d
// has made up a zero.
func (r *resolver) fromData(at place, got tree.Value) tree.Value {
	f := at.field
	at.config = at.config.Flat()
	switch {
	case got.Err() != nil:
		return got
	case sdkdata.IsUnknownAsAWhole(f, at.config):
		return tree.UnknownOf(f.Shape)
	case f.Is(sdkdata.Set):
		got = r.mendedSet(at, got)
	case r.hasLostList(at, got):
		got = sdkdata.EffectiveConfig(f, at.config)
	}
	switch {
	case sdkdata.IsBlank(got):
		return r.blank(at, got)
	case f.Shape.Kind.IsPrimitive():
		return got
	}
	return r.eachChild(at, got, r.fromData)
}

// hasLostList reports whether d has no elements for a configured list only because it cannot read
// them. It cannot read `zones = ["a", <unknown>]`, nor while planning a list inside a set block.
func (r *resolver) hasLostList(at place, got tree.Value) bool {
	isMissing := at.field.Shape.Kind == shape.List && at.config.Len() > 0 && sdkdata.IsBlank(got)
	return isMissing && (holdsUnknown(at.config) || at.key == "" && r.mayBeUnknown())
}
