package sdkv2

//lint:file-ignore SA1019 providers still use the callbacks that take no context

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A callback is Create, Read, Update or Delete.
type callback = func(context.Context, *schema.ResourceData, any) diag.Diagnostics

// bindAll returns copies of the resources whose callbacks tie their d to the
// request while they run. They take meta from the caller's provider, on which a
// test or a mux may set it.
func (s *server) bindAll(resources map[string]*schema.Resource, extensions map[string]Extension) map[string]*schema.Resource {
	bound := make(map[string]*schema.Resource, len(resources))
	for name, original := range resources {
		if original == nil {
			continue
		}
		r := *original
		r.CreateContext, r.CreateWithoutTimeout = s.bindPair(r.Create, r.CreateContext, r.CreateWithoutTimeout, nil)
		r.UpdateContext, r.UpdateWithoutTimeout = s.bindPair(r.Update, r.UpdateContext, r.UpdateWithoutTimeout, nil)
		r.DeleteContext, r.DeleteWithoutTimeout = s.bindPair(r.Delete, r.DeleteContext, r.DeleteWithoutTimeout, nil)
		// Exists has no form with a context. To see Native attributes it runs in Read.
		var exists schema.ExistsFunc
		if extensions[name].Native != nil {
			exists, r.Exists = r.Exists, nil
		} else if r.Exists != nil {
			r.Exists = func(d *schema.ResourceData, _ any) (bool, error) { return original.Exists(d, s.provider.Meta()) }
		}
		r.ReadContext, r.ReadWithoutTimeout = s.bindPair(r.Read, r.ReadContext, r.ReadWithoutTimeout, exists)
		r.Create, r.Read, r.Update, r.Delete = nil, nil, nil, nil
		r.CustomizeDiff, r.Importer = s.bindCustomizeDiff(r.CustomizeDiff), s.bindImporter(r.Importer)
		bound[name] = &r
	}
	return bound
}

// bindPair moves a legacy callback to the form without a timeout, which the SDK
// calls in just the same way.
func (s *server) bindPair(legacy func(*schema.ResourceData, any) error, timed, untimed callback, exists schema.ExistsFunc) (_, _ callback) {
	if legacy != nil {
		untimed = func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return diag.FromErr(legacy(d, meta))
		}
	}
	return s.bindCallback(timed, exists), s.bindCallback(untimed, exists)
}

func (s *server) bindCallback(f callback, exists schema.ExistsFunc) callback {
	if f == nil {
		return nil
	}
	return func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		_, release := bind(ctx, d)
		defer release()
		if exists != nil {
			if found, err := exists(d, s.provider.Meta()); err != nil {
				return diag.FromErr(err)
			} else if !found {
				d.SetId("")
				return nil
			}
		}
		return f(ctx, d, s.provider.Meta())
	}
}

func (s *server) bindCustomizeDiff(f schema.CustomizeDiffFunc) schema.CustomizeDiffFunc {
	if f == nil {
		return nil
	}
	return func(ctx context.Context, d *schema.ResourceDiff, _ any) error {
		c, release := bind(ctx, d)
		defer release()
		if !c.isExtended() {
			return f(ctx, d, s.provider.Meta())
		}
		hadDiff := make(map[*guide]bool)
		for _, g := range c.resource.guide().children {
			if g.anyNullable && g.schema.Computed {
				hadDiff[g] = len(d.GetChangedKeysPrefix(g.name)) > 0
			}
		}
		err := f(ctx, d, s.provider.Meta())
		c.customized = make(map[string]bool)
		for g, had := range hadDiff {
			cleared := had && len(d.GetChangedKeysPrefix(g.name)) == 0
			c.customized[g.name] = cleared || isUpdated(d, g.name)
		}
		return err
	}
}

func (s *server) bindImporter(importer *schema.ResourceImporter) *schema.ResourceImporter {
	if importer == nil || importer.State == nil && importer.StateContext == nil {
		return importer
	}
	return &schema.ResourceImporter{StateContext: func(ctx context.Context, d *schema.ResourceData, _ any) (results []*schema.ResourceData, err error) {
		c, release := bind(ctx, d)
		defer release()
		if importer.StateContext != nil {
			results, err = importer.StateContext(ctx, d, s.provider.Meta())
		} else {
			results, err = importer.State(d, s.provider.Meta())
		}
		if c != nil {
			c.imported = slices.Index(results, d) + 1
		}
		return results, err
	}}
}
