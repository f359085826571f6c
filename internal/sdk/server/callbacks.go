package server

//lint:file-ignore SA1019 providers still use the callbacks that take no context

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
)

// A callback is Create, Read, Update or Delete.
type callback = func(context.Context, *schema.ResourceData, any) diag.Diagnostics

// bindAll returns copies of the resources whose callbacks tie their d to the request
// while they run. They take meta from the caller's provider, on which a test or a mux
// may set it.
func (s *Server) bindAll(resources map[string]*schema.Resource, c catalog) map[string]*schema.Resource {
	bound := make(map[string]*schema.Resource, len(resources))
	for name, original := range resources {
		if original != nil {
			bound[name] = s.bindResource(original, c.extended(name))
		}
	}
	return bound
}

func (s *Server) bindResource(original *schema.Resource, extended *request.Resource) *schema.Resource {
	r := *original
	// Exists has no form with a context. To see Native attributes it runs in Read.
	var exists schema.ExistsFunc
	switch {
	case extended != nil && extended.HasNatives():
		exists, r.Exists = r.Exists, nil
	case r.Exists != nil:
		r.Exists = func(d *schema.ResourceData, _ any) (bool, error) { return original.Exists(d, s.provider.Meta()) }
	}
	r.CreateContext, r.CreateWithoutTimeout = s.bindPair(r.Create, r.CreateContext, r.CreateWithoutTimeout, nil)
	r.ReadContext, r.ReadWithoutTimeout = s.bindPair(r.Read, r.ReadContext, r.ReadWithoutTimeout, exists)
	r.UpdateContext, r.UpdateWithoutTimeout = s.bindPair(r.Update, r.UpdateContext, r.UpdateWithoutTimeout, nil)
	r.DeleteContext, r.DeleteWithoutTimeout = s.bindPair(r.Delete, r.DeleteContext, r.DeleteWithoutTimeout, nil)
	r.Create, r.Read, r.Update, r.Delete = nil, nil, nil, nil
	r.CustomizeDiff = s.bindCustomizeDiff(r.CustomizeDiff)
	r.Importer = s.bindImporter(r.Importer)
	if extended != nil {
		showNullsToSuppressors(&r, extended)
	}
	return &r
}

// bindPair moves a legacy callback to the form without a timeout, which the SDK calls in
// just the same way.
func (s *Server) bindPair(legacy func(*schema.ResourceData, any) error, timed, untimed callback, exists schema.ExistsFunc) (_, _ callback) {
	if legacy != nil {
		untimed = func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return diag.FromErr(legacy(d, meta))
		}
	}
	return s.bindCallback(timed, exists), s.bindCallback(untimed, exists)
}

func (s *Server) bindCallback(f callback, exists schema.ExistsFunc) callback {
	if f == nil {
		return nil
	}
	return func(ctx context.Context, d *schema.ResourceData, _ any) (diags diag.Diagnostics) {
		// A mistake is reported from here and not from the RPC, so that the SDK goes on to
		// store the object that a Create has made.
		defer reportMistake(func(err error) { diags = mistakeForSDK(err) })
		_, finish := enter(ctx, d)
		defer finish()
		if exists != nil {
			found, err := exists(d, s.provider.Meta())
			if err != nil {
				return diag.FromErr(err)
			}
			if !found {
				d.SetId("")
				return nil
			}
		}
		return f(ctx, d, s.provider.Meta())
	}
}

func (s *Server) bindCustomizeDiff(f schema.CustomizeDiffFunc) schema.CustomizeDiffFunc {
	if f == nil {
		return nil
	}
	return func(ctx context.Context, d *schema.ResourceDiff, _ any) error {
		c, finish := enter(ctx, d)
		defer finish()
		if c.IsExtended() {
			defer watchClears(c, d)()
		}
		return f(ctx, d, s.provider.Meta())
	}
}

func (s *Server) bindImporter(importer *schema.ResourceImporter) *schema.ResourceImporter {
	if importer == nil || importer.State == nil && importer.StateContext == nil {
		return importer
	}
	return &schema.ResourceImporter{StateContext: func(ctx context.Context, d *schema.ResourceData, _ any) (results []*schema.ResourceData, err error) {
		c, finish := enter(ctx, d)
		defer finish()
		if importer.StateContext != nil {
			results, err = importer.StateContext(ctx, d, s.provider.Meta())
		} else {
			results, err = importer.State(d, s.provider.Meta())
		}
		c.imported = results
		return results, err
	}}
}
