package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/tree"
)

func (s *server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	ctx, c := s.resources.begin(ctx, req.TypeName, nil, nil, req.CurrentState)
	if !c.isExtended() {
		return s.GRPCProviderServer.ReadResource(ctx, req)
	}
	c.afterImport = followsImport(req.Private)
	t, inner := translator{resource: c.resource}, *req
	inner.CurrentState = t.stateToSDK(req.CurrentState, c.state)
	// A plain d.Set cannot write null, so the zero that it writes leaves one alone.
	// After an import all is null, and a zero is real.
	unwritten := c.state()
	if c.afterImport {
		unwritten = tree.Value{}
	}
	if t.err != nil {
		return &tfprotov5.ReadResourceResponse{Diagnostics: t.diagnostics()}, nil
	}
	resp, err := s.GRPCProviderServer.ReadResource(ctx, &inner)
	if err == nil {
		resp.NewState = t.fromSDK(resp.NewState, func(state tree.Value) tree.Value {
			state = c.repair(state, unwritten)
			resp.Private = c.recount(resp.Private, state)
			return state
		}, c.stored)
		resp.Diagnostics = append(resp.Diagnostics, t.diagnostics()...)
	}
	return resp, err
}

func (s *server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	ctx, c := s.dataSources.begin(ctx, req.TypeName, req.Config, nil, nil)
	if !c.isExtended() {
		return s.GRPCProviderServer.ReadDataSource(ctx, req)
	}
	t, inner := translator{resource: c.resource}, *req
	inner.Config = t.toSDK(req.Config, c.config)
	if t.check(c.config()).State() == tree.Known {
		c.proposal, t.err = c.resource.readyForPairing(c.config())
	}
	if t.err != nil {
		return &tfprotov5.ReadDataSourceResponse{Diagnostics: t.diagnostics()}, nil
	}
	resp, err := s.GRPCProviderServer.ReadDataSource(ctx, &inner)
	if err == nil {
		resp.State = t.fromSDK(resp.State, func(state tree.Value) tree.Value { return c.repair(state, c.proposal) }, c.stored)
		resp.Diagnostics = append(resp.Diagnostics, t.diagnostics()...)
	}
	return resp, err
}

func (s *server) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	ctx, importer := s.resources.begin(ctx, req.TypeName, nil, nil, nil)
	resp, err := s.GRPCProviderServer.ImportResourceState(ctx, req)
	if err != nil {
		return resp, err
	}
	// An importer may return further resources, of any type.
	for i, imported := range resp.ImportedResources {
		r := s.resources.extended[imported.TypeName]
		if r == nil {
			continue
		}
		c, t := importer, translator{resource: r}
		if c == nil || c.resource != r || c.imported != i+1 {
			c = newCall(r, nil, nil, nil)
		}
		imported.State = t.fromSDK(imported.State, func(state tree.Value) tree.Value { return c.repair(state, tree.Value{}) }, c.stored)
		resp.Diagnostics = append(resp.Diagnostics, t.diagnostics()...)
		// The SDK has never stored these. For the rest, an API that cannot tell null
		// from zero, or a list from a tuple, must not cause a change.
		var l ledger
		for _, name := range r.nativeNames {
			if n := r.natives[name]; !n.forceNew && !n.shape.HasDynamic {
				l.Exact = append(l.Exact, name)
			}
		}
		imported.Private = l.addTo(imported.Private)
	}
	return resp, nil
}
