// Package server wraps the SDK's protocol server. Each RPC that it takes part in has a
// file, and reads as a list of steps.
package server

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
	"github.com/tfvalue/tfvalue/internal/sdk/fast"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
)

// Extensions are those of a provider's resources or of its data sources, by type name.
type Extensions map[string]request.Extension

// A Server is a tfprotov5.ProviderServer. The calls that it does not override run no
// callback that gets a d, and go to the SDK with the caller's own provider.
type Server struct {
	*schema.GRPCProviderServer
	provider *schema.Provider // the caller's

	// bound is made at the first call, since the SDK too sees whatever is set on a
	// provider until then.
	bound func() *boundProvider
}

// A boundProvider is a copy of the caller's, whose callbacks can find their request.
type boundProvider struct {
	provider               *schema.Provider
	sdk                    *fast.Server
	resources, dataSources catalog
}

// New returns the server for p. The error names every mistake in the Extensions.
func New(p *schema.Provider, resources, dataSources Extensions) (*Server, error) {
	if p == nil {
		return nil, errors.New("the provider is nil")
	}
	if err := errors.Join(newCatalog(p.ResourcesMap, resources, false).check(), newCatalog(p.DataSourcesMap, dataSources, true).check()); err != nil {
		return nil, err
	}
	s := &Server{GRPCProviderServer: schema.NewGRPCProviderServer(p), provider: p}
	s.bound = sync.OnceValue(func() *boundProvider {
		copied := *p
		b := &boundProvider{
			provider:    &copied,
			resources:   newCatalog(p.ResourcesMap, resources, false),
			dataSources: newCatalog(p.DataSourcesMap, dataSources, true),
		}
		copied.ResourcesMap = s.bindAll(p.ResourcesMap, b.resources)
		copied.DataSourcesMap = s.bindAll(p.DataSourcesMap, b.dataSources)
		b.sdk = fast.New(&copied)
		return b
	})
	return s, nil
}

// A catalog compiles each resource on its first use. A large provider has a thousand,
// and a run of Terraform uses a few.
type catalog struct {
	kind       string
	extensions Extensions
	compile    map[string]func() (*request.Resource, error)
}

func newCatalog(sdk map[string]*schema.Resource, extensions Extensions, isData bool) catalog {
	c := catalog{kind: "resource", extensions: extensions, compile: make(map[string]func() (*request.Resource, error), len(sdk))}
	if isData {
		c.kind = "data source"
	}
	for name, r := range sdk {
		if r != nil {
			c.compile[name] = sync.OnceValues(func() (*request.Resource, error) { return request.NewResource(r, extensions[name], isData) })
		}
	}
	return c
}

func (c catalog) check() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(c.extensions)) {
		if c.compile[name] == nil {
			errs = append(errs, fmt.Errorf("%s %q has an Extension, but is not in the provider", c.kind, name))
			continue
		}
		_, err := c.compile[name]()
		for _, e := range paths.Leaves(err) {
			errs = append(errs, fmt.Errorf("%s %s: %w", c.kind, name, e))
		}
	}
	return errors.Join(errs...)
}

// resource is nil for a type that the SDK is left to deal with alone.
func (c catalog) resource(typeName string) *request.Resource {
	if compile := c.compile[typeName]; compile != nil {
		r, _ := compile() // PrepareProviderConfig has reported what is wrong with an Extension
		return r
	}
	return nil
}

// extended is nil unless the type has an Extension.
func (c catalog) extended(typeName string) *request.Resource {
	if c.extensions[typeName].IsEmpty() {
		return nil
	}
	return c.resource(typeName)
}

// begin starts a request. It is nil where resource is.
func (c catalog) begin(typeName string, phase request.Phase, config, plan, state *tfprotov5.DynamicValue) *request.Request {
	if r := c.resource(typeName); r != nil {
		return request.New(r, phase, config, plan, state)
	}
	return nil
}

// StopProvider goes to the server that gave the provider its stop context.
func (s *Server) StopProvider(ctx context.Context, req *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	return s.bound().sdk.StopProvider(ctx, req)
}
