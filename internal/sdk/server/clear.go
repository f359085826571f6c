package server

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// watchClears notes what a CustomizeDiff clears of the Nullable attributes, from now until
// finish is called.
func watchClears(r *call, d *schema.ResourceDiff) (finish func()) {
	var watched []*sdkdata.Field
	var missing []string
	for _, f := range r.Resource.Nullables {
		if f.Holds(sdkdata.Computed) {
			watched = append(watched, f)
			missing = append(missing, nullable.MissingDiffs(f, r.Proposed[f.Name], r.Prior(f.Name), sdkdata.Diffed(d, f.Name))...)
		}
	}
	takeBack := sdkdata.LendDiffs(d, missing)
	r.Clearable = make(sdkdata.KeySet)
	for _, f := range watched {
		maps.Copy(r.Clearable, sdkdata.Diffed(d, f.Name))
	}

	return func() {
		defer takeBack() // only afterwards, or each lent key would look cleared
		r.uncleared = make(request.Attributes)
		for _, f := range watched {
			a, _ := r.Attribute(f.Name) // the name is the schema's own
			isCleared := func(key string) bool { return r.view().IsCleared(a, key) }
			r.uncleared[f.Name] = nullable.WithoutCleared(f, f.Name, r.Proposed[f.Name], r.Prior(f.Name), isCleared)
		}
	}
}
