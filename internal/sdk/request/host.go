package request

import (
	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// fromData works out the request of a d that NewServer does not know.
func fromData(d sdkdata.Data) *Request {
	const usuallyRead = 32 // attributes, for which the map then need not grow
	body := sdkdata.SchemaOf(d)
	r := &Request{found: &foundSchema{body: body, attributes: make(map[string]*Attribute, min(len(body), usuallyRead))}}
	raw := sdkdata.RawOf(d)
	_, planning := d.(*schema.ResourceDiff)
	suppressing := sdkdata.IsSuppressing(d)
	trusted := isFromSDKServer(d, raw, planning || suppressing)

	r.Config.set(sdkdata.Cty.View(raw.Config))
	if trusted {
		r.Plan.set(sdkdata.Cty.View(raw.Plan))
	}
	switch {
	case !raw.State.IsNull():
		r.State.set(sdkdata.Cty.View(raw.State))
	case trusted:
		r.State.set(sdkdata.Cty.View(sdkcty.NullVal(raw.Plan.Type())))
	case sdkdata.IsCreating(d) && (planning && !raw.Config.IsNull() || !raw.Plan.IsNull()):
		r.State.set(tree.NullOf(r.Shape()))
	}

	switch {
	case planning:
		r.Phase = Planning
	case suppressing:
		r.Phase = Suppressing
	case trusted && raw.State.IsNull() && hasID(raw.Config):
		// A create under Crossplane, the one host that configures the id. Its plan has
		// every attribute, but lacks some map entries that d has, such as blank ones.
		r.Phase = Untrusted
	case trusted && !raw.Plan.IsNull():
		r.Phase = Applying
	case trusted:
		r.Phase = Reading
	}
	return r
}

// isFromSDKServer reports whether the raw values show that the SDK's own server made
// them. Crossplane calls the SDK itself. It never fills in the state, and its plan is
// the state, or has null for whatever did not change.
func isFromSDKServer(d sdkdata.Data, raw sdkdata.Raw, planning bool) bool {
	switch {
	case !raw.State.IsNull():
		return true
	case planning:
		return !raw.Plan.IsNull() && raw.State.Type() != sdkcty.NilType // the null state of a create
	}
	id, err := sdkdata.Cty.Scalar(raw.Plan, "id")
	return err == nil && id.State == tree.Unknown && sdkdata.IsCreating(d)
}

func hasID(object sdkcty.Value) bool {
	id, err := sdkdata.Cty.Scalar(object, "id")
	return err == nil && id.State == tree.Known
}
