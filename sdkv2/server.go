package sdkv2

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// NewServer returns the SDK's protocol server for p, wrapped so that each
// [Extension] holds and the snapshots read the request's own bytes. Serve it with
// plugin.ServeOpts.GRPCProviderFunc, or hand it to terraform-plugin-mux.
//
// For a resource with no Extension the responses are the SDK's, byte for byte.
// NewServer changes none of p's resources and may be called again; p.Meta and
// p.TerraformVersion keep working. The error names every mistake in opts.
func NewServer(p *schema.Provider, opts Options) (tfprotov5.ProviderServer, error) {
	if p == nil {
		return nil, errors.New("the provider is nil")
	}
	inner := *p
	s := &server{provider: p, inner: &inner}
	var errResources, errData error
	s.resources, errResources = newCatalog(p.ResourcesMap, opts.Resources, false)
	s.dataSources, errData = newCatalog(p.DataSourcesMap, opts.DataSources, true)
	if err := errors.Join(errResources, errData); err != nil {
		return nil, err
	}
	s.inner.ResourcesMap = s.bindAll(p.ResourcesMap, opts.Resources)
	s.inner.DataSourcesMap = s.bindAll(p.DataSourcesMap, opts.DataSources)
	s.GRPCProviderServer = schema.NewGRPCProviderServer(s.inner)
	return s, nil
}

// The calls that a server does not override carry no resource's value.
type server struct {
	*schema.GRPCProviderServer
	provider               *schema.Provider // the caller's
	inner                  *schema.Provider // a copy whose callbacks can find their request
	resources, dataSources catalog
}

// A catalog compiles resources with an Extension at once, and others on first use.
type catalog struct {
	all      map[string]func() (*resource, error)
	extended map[string]*resource
}

func newCatalog(sdk map[string]*schema.Resource, extensions map[string]Extension, isData bool) (catalog, error) {
	c := catalog{make(map[string]func() (*resource, error), len(sdk)), make(map[string]*resource)}
	for name, r := range sdk {
		if e := extensions[name]; r != nil {
			c.all[name] = sync.OnceValues(func() (*resource, error) { return compileResource(r, e, isData) })
		}
	}
	kind := "resource"
	if isData {
		kind = "data source"
	}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(extensions)) {
		if c.all[name] == nil {
			errs = append(errs, fmt.Errorf("%s %q has an Extension, but is not in the provider", kind, name))
			continue
		}
		r, err := c.all[name]()
		for _, e := range paths.Leaves(err) {
			errs = append(errs, fmt.Errorf("%s %s: %w", kind, name, e))
		}
		if err == nil && r.extended {
			c.extended[name] = r
		}
	}
	return c, errors.Join(errs...)
}

// begin starts a call. It is nil for a type that the SDK is left to deal with alone.
func (c catalog) begin(ctx context.Context, typeName string, config, plan, state *tfprotov5.DynamicValue) (context.Context, *call) {
	if compile := c.all[typeName]; compile != nil {
		if r, err := compile(); err == nil {
			call := newCall(r, config, plan, state)
			return call.attach(ctx), call
		}
	}
	return ctx, nil
}

func (c *call) isExtended() bool { return c != nil && c.resource.extended }

func (s *server) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	// Configure functions often close over the provider, to build a user agent.
	s.provider.TerraformVersion = req.TerraformVersion
	s.inner.SetMeta(s.provider.Meta())
	resp, err := s.GRPCProviderServer.ConfigureProvider(ctx, req)
	s.provider.SetMeta(s.inner.Meta())
	return resp, err
}

// PrepareProviderConfig is where the SDK validates the provider's declarations. It
// is shown the caller's own, but for an Update that only Native attributes need,
// which it would call superfluous.
func (s *server) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	declared := &schema.Provider{
		Schema: s.provider.Schema, ProviderMetaSchema: s.provider.ProviderMetaSchema,
		ResourcesMap: maps.Clone(s.provider.ResourcesMap), DataSourcesMap: s.provider.DataSourcesMap,
		//lint:ignore SA1019 providers still use it
		ConfigureFunc: s.provider.ConfigureFunc, ConfigureContextFunc: s.provider.ConfigureContextFunc,
	}
	changeable := func(s *schema.Schema) bool { return !s.ForceNew && (s.Optional || s.Required) }
	for name, r := range s.resources.extended {
		if len(r.natives) > 0 && !slices.ContainsFunc(slices.Collect(maps.Values(r.schema)), changeable) {
			frozen := *r.sdk
			//lint:ignore SA1019 providers still use it
			frozen.Update, frozen.UpdateContext, frozen.UpdateWithoutTimeout = nil, nil, nil
			declared.ResourcesMap[name] = &frozen
		}
	}
	return schema.NewGRPCProviderServer(declared).PrepareProviderConfig(ctx, req)
}
