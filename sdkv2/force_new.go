package sdkv2

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/input"
)

// ForceNew is d.ForceNew for whatever tfvalue.Changed sees, in CustomizeDiff. d.ForceNew fails on
// a change between unset and zero, and does not know Native attributes.
//
// As with ForceNew in the schema, only the user's edit replaces. A difference between unset and
// zero that comes from the API, an import or an older release is held back.
func ForceNew(d *schema.ResourceDiff, path string) error { return input.ForceNew(d, path) }
