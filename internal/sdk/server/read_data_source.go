package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
)

// ReadDataSource keeps each Nullable and Native attribute as it is configured, unless Read writes it.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (resp *tfprotov5.ReadDataSourceResponse, err error) {
	defer reportMistake(func(err error) { resp = &tfprotov5.ReadDataSourceResponse{Diagnostics: mistake(err)} })
	b := s.bound()
	r := newCall(b.dataSources.begin(req.TypeName, request.Untrusted, req.Config, nil, nil))
	if !r.IsExtended() {
		return b.sdk.ReadDataSource(r.attach(ctx), req)
	}

	inner := *req
	if inner.Config, err = forSDK(r.Request, &r.Config, nil); err != nil {
		return &tfprotov5.ReadDataSourceResponse{Diagnostics: invalidValue(err)}, nil
	}
	r.Proposed = proposeNullables(r.Request, r.Config.Value())
	// In a data source, a Computed attribute that is left out is an output.
	for _, a := range r.Resource.Natives.All {
		r.Proposed[a.Name] = a.WithUnknowns(a.In(r.Config.Value()))
	}

	if resp, err = b.sdk.ReadDataSource(r.attach(ctx), &inner); err != nil {
		return resp, err
	}

	resp.State, _, err = afterRead(r, resp.State, request.Reshape(r.Resource.Shape, r.Config.Value(), r.Proposed))
	resp.Diagnostics = append(resp.Diagnostics, invalidValue(err)...)
	return resp, nil
}
