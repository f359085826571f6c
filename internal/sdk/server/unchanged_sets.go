package server

import (
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// unchangedSets are the attributes with a set in them that the SDK would find unchanged.
// Finding that is most of the time of a plan beside a large set.
type unchangedSets struct {
	attributes []*sdkdata.Field
	mayBeRead  bool // by code of the provider's
}

func findUnchangedSets(r *request.Request) (sets unchangedSets) {
	sets.mayBeRead = r.Resource.SDK.CustomizeDiff != nil || r.Resource.Root.Holds(sdkdata.Suppressed)
	for _, f := range r.Resource.Nullables {
		proposed, prior := r.Plan.Attr(f.Name), r.Prior(f.Name)
		isPlain := f.Holds(sdkdata.Set) && !f.Holds(sdkdata.Computed|sdkdata.Rewritten|sdkdata.WriteOnly)
		if isPlain && prior.Len() > 0 && sdkdata.Same(f, sdkdata.AsTaken(f, proposed), prior) {
			sets.attributes = append(sets.attributes, f)
		}
	}
	return sets
}

// standIns returns what the SDK is shown in place of those attributes of s. If nothing
// may read them, it sees none of their blocks.
func (sets unchangedSets) standIns(s *request.Snapshot) request.Attributes {
	standIns := make(request.Attributes)
	for _, f := range sets.attributes {
		standIns[f.Name] = tree.ZeroOf(f.Shape)
		if sets.mayBeRead {
			standIns[f.Name] = sdkdata.WithNumbersAsText(s.Attr(f.Name))
		}
	}
	return standIns
}
