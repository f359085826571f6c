package input

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// withoutSuppressed puts the prior value wherever a DiffSuppressFunc has left no diff.
// With "small" stored, `size = "SMALL"` and a function that ignores case, d.Get has "SMALL",
// which no plan will show.
func (r *resolver) withoutSuppressed(f *sdkdata.Field, key string, v, prior tree.Value) tree.Value {
	// The SDK has no diff for a Computed `zone = ""`, and the server has asked the functions about that.
	emptied := f.Is(sdkdata.Nullable) && f.Is(sdkdata.Computed) && f.Shape.Kind == shape.String && sdkdata.IsZero(v)
	switch {
	case !f.Holds(sdkdata.Suppressed) || f.Is(sdkdata.WriteOnly) || emptied || sdkdata.LooselyEqual(v, prior):
		return v
	case f.Is(sdkdata.Suppressed) && !r.hasDiff(r.attribute, key):
		return prior
	case v.State() != tree.Known || f.Is(sdkdata.Set) || f.Shape.Kind.IsPrimitive():
		return v
	case f.Shape.Kind == shape.Map:
		return r.withoutSuppressedEntries(key, v, prior)
	}
	priors := sdkdata.CounterpartsIn(f, v, prior, sdkdata.Unchanged)
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value {
		return r.withoutSuppressed(f.Child(i), sdkdata.ChildKey(key, f.Child(i), i), child, presentOrNull(f.Child(i), priors.Of(i)))
	})
}

func presentOrNull(f *sdkdata.Field, v tree.Value) tree.Value {
	if v.State() == tree.Unavailable {
		return sdkdata.Present(f, tree.NullOf(f.Shape))
	}
	return v
}

func (r *resolver) withoutSuppressedEntries(key string, v, prior tree.Value) tree.Value {
	var keys []string
	var elems []tree.Value
	for _, side := range []struct {
		entries tree.Value
		diffed  bool
	}{{v, true}, {prior.Flat(), false}} {
		for i := range side.entries.Len() {
			if r.hasDiff(r.attribute, key+"."+side.entries.Key(i)) == side.diffed {
				keys, elems = append(keys, side.entries.Key(i)), append(elems, side.entries.Child(i))
			}
		}
	}
	return tree.Compose(v.Shape(), keys, elems)
}

// hasDiff reports whether CustomizeDiff has a diff at or below the SDK's key.
func (v View) hasDiff(a *request.Attribute, key string) bool {
	revision := v.revision(a)
	diffed, ok := a.Diffed.Get(revision)
	if !ok {
		diffed = sdkdata.Diffed(v.Data.(*schema.ResourceDiff), a.Name)
		a.Diffed.Put(revision, diffed)
	}
	return diffed[key]
}

// IsCleared reports whether CustomizeDiff has cleared all the diff that there was at or
// below the SDK's key. Only NewServer can tell, for an attribute that holds
// something Nullable and something Computed.
func (v View) IsCleared(a *request.Attribute, key string) bool {
	return v.Request.Clearable[key] && !v.hasDiff(a, key) && !v.IsWritten(a)
}
