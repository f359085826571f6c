package server

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// watchClears notes what a CustomizeDiff clears of the Nullable attributes, from now until
// finish is called.
func watchClears(r *request.Request, d *schema.ResourceDiff) (finish func()) {
	var watched []*sdkdata.Field
	for _, f := range r.Resource.Nullables {
		if f.Holds(sdkdata.Computed) {
			watched = append(watched, f)
		}
	}
	if watched == nil {
		return func() {}
	}
	var missing []string
	diffed := sdkdata.Diffed(d, "")
	for _, f := range watched {
		missing = append(missing, nullable.MissingDiffs(f, r.Proposed[f.Name], r.Prior(f.Name), diffed)...)
	}
	takeBack := sdkdata.LendDiffs(d, missing)
	r.Callback.Diffed = sdkdata.Diffed(d, "")

	return func() {
		left := sdkdata.Diffed(d, "")
		takeBack()
		isCleared := func(key string) bool { return r.Callback.Diffed[key] && !left[key] }
		r.Callback.Uncleared = make(request.Attributes)
		for _, f := range watched {
			r.Callback.Uncleared[f.Name] = nullable.WithoutCleared(f, f.Name, r.Proposed[f.Name], r.Prior(f.Name), isCleared)
		}
	}
}
