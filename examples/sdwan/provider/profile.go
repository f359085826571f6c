package provider

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/examples/sdwan/api"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

// The profile is written field by field, as a first conversion from d.Get would be.
func profileResource() *schema.Resource {
	return &schema.Resource{
		Schema:        withSettings(map[string]*schema.Schema{}),
		CreateContext: crud(putProfile),
		ReadContext:   crud(readProfile),
		UpdateContext: crud(putProfile),
		DeleteContext: crud(func(d *schema.ResourceData, client *api.Client) error { return client.DeleteProfile(d.Id()) }),
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func putProfile(d *schema.ResourceData, client *api.Client) error {
	var profile api.Profile
	err := sdkv2.Input(d).Read(func(r *value.Reader) {
		profile.Name = r.String("name").OrZero()
		profile.Advertise = r.Bool("advertise").Ptr() // nil when it is unset
		profile.MTU = r.Int("mtu").Ptr()
		profile.Banner = r.String("banner").Ptr()
	})
	if err != nil {
		return err
	}
	if err := client.PutProfile(profile); err != nil {
		return err
	}
	d.SetId(profile.Name)
	return readProfile(d, client)
}

func readProfile(d *schema.ResourceData, client *api.Client) error {
	profile, err := client.Profile(d.Id())
	if err != nil {
		return forgetIfGone(d, err)
	}
	return errors.Join(
		sdkv2.Set(d, "name", profile.Name),
		sdkv2.Set(d, "advertise", profile.Advertise), // declared Nullable, so nil stores null
		sdkv2.Set(d, "mtu", profile.MTU),
		sdkv2.Set(d, "banner", profile.Banner),
	)
}
