package server

import (
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// recordIn returns the Record in the private data of the prior state.
func (c *call) recordIn(private []byte) nullable.Record {
	return nullable.ReadRecord(private, c.Resource.Exact, c.State.Value())
}

// mayReplace reports whether a change that only we see can replace the resource, so that it is
// worth noting whose doing it is. With a CustomizeDiff any can, by sdkv2.ForceNew.
func (c *call) mayReplace(f *sdkdata.Field) bool {
	return f.Holds(sdkdata.ForcesReplace) || c.Resource.SDK.CustomizeDiff != nil
}

// recordOfApply notes the attributes that an apply has stored as they are configured.
func (c *call) recordOfApply(before nullable.Record, stored request.Attributes) (record nullable.Record) {
	for _, f := range c.Resource.Nullables {
		if c.mayReplace(f) && nullable.IsStoredAsConfigured(f, stored[f.Name], c.Config.Attr(f.Name)) {
			record.Note(f, stored[f.Name])
		}
	}
	for _, a := range c.Resource.Natives.All {
		if c.mayReplace(a.Field) && a.IsStoredAsConfigured(stored[a.Name], c.Config.Attr(a.Name)) {
			record.Note(a.Field, stored[a.Name])
		}
		if !a.ForceNew && a.IsWrittenByUs(c.Config.Value(), c.Plan.Value(), c.State.Value(), before) {
			record.Native = append(record.Native, a.Name)
		}
	}
	return record
}

// recordOfDrift drops the note of each attribute whose configurable parts a refresh or a failed
// update has changed. Say an unset ForceNew flag drifts to false, the user writes `flag = false`,
// which plans nothing, and the API goes back to null. Nothing was edited after that.
func (c *call) recordOfDrift(record nullable.Record, stored request.Attributes) nullable.Record {
	for _, f := range c.Resource.Exact {
		if _, isNoted := record.AsConfigured[f.Name]; !isNoted {
			continue
		}
		before, after := c.Prior(f.Name), stored[f.Name]
		if !record.IsAsConfigured(f, after) || !sdkdata.SameBut(sdkdata.Output, f, before, after) {
			delete(record.AsConfigured, f.Name)
		}
	}
	return record
}

// recordOfImport has no configuration, so that nothing in it can replace the object. It
// says only that the SDK has stored none of the Native attributes.
func recordOfImport(r *request.Resource) (record nullable.Record) {
	for _, a := range r.Natives.All {
		if !a.ForceNew {
			record.Native = append(record.Native, a.Name)
		}
	}
	return record
}
