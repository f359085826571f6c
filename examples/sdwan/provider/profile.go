package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/examples/sdwan/api"
	"github.com/tfvalue/tfvalue/sdkv2"
)

// The profile is read field by field, and its Update sends only what changed.
func profileResource() *schema.Resource {
	return &schema.Resource{
		Schema: withSettings(map[string]*schema.Schema{
			"description": {Type: schema.TypeString, Optional: true},
			"tags":        {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		}),
		CreateContext: createProfile,
		ReadContext:   readProfile,
		UpdateContext: updateProfile,
		DeleteContext: crud(func(d *schema.ResourceData, client *api.Client) error { return client.DeleteProfile(d.Id()) }),
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func createProfile(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	profile := api.Profile{
		Name:        tfvalue.Get[string](d, "name"),
		Description: tfvalue.Get[string](d, "description"),
		Tags:        tfvalue.Get[[]string](d, "tags"),
		Settings:    *settings(d),
	}
	if err := meta.(*api.Client).PutProfile(profile); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(profile.Name)
	return readProfile(ctx, d, meta)
}

func settings(d *schema.ResourceData) *api.Settings {
	return &api.Settings{
		Advertise: tfvalue.Lookup[bool](d, "advertise").Ptr(), // nil if it is unset
		MTU:       tfvalue.Lookup[int](d, "mtu").Ptr(),
		Banner:    tfvalue.Lookup[string](d, "banner").Ptr(),
	}
}

func updateProfile(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	patch := api.ProfilePatch{
		Description: tfvalue.IfChanged[string](d, "description"), // nil if it is unchanged
		Tags:        tfvalue.IfChanged[[]string](d, "tags"),      // empty if they were removed
	}
	if tfvalue.Changed(d, "advertise", "mtu", "banner") { // also from unset to false
		patch.Settings = settings(d)
	}
	if err := meta.(*api.Client).PatchProfile(d.Id(), patch); err != nil {
		return diag.FromErr(err)
	}
	return readProfile(ctx, d, meta)
}

func readProfile(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	profile, err := meta.(*api.Client).Profile(d.Id())
	if err != nil {
		return diag.FromErr(forgetIfGone(d, err))
	}
	return sdkv2.Diagnostics(sdkv2.SetAll(d, profile)) // by its json tags; a nil pointer stores null
}
