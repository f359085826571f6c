package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// ReadResource keeps each Nullable and Native attribute as it is stored, unless Read writes it.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (resp *tfprotov5.ReadResourceResponse, err error) {
	defer reportMistake(func(err error) { resp = &tfprotov5.ReadResourceResponse{Diagnostics: mistake(err)} })
	b := s.bound()
	r := b.resources.begin(req.TypeName, request.Reading, nil, nil, req.CurrentState)
	if r != nil {
		r.AfterImport = sdkdata.FollowsImport(req.Private)
	}
	if !r.IsExtended() {
		return b.sdk.ReadResource(r.Attach(ctx), req)
	}

	inner := *req
	if inner.CurrentState, err = stateForSDK(r, nil); err != nil {
		return &tfprotov5.ReadResourceResponse{Diagnostics: invalidValue(err)}, nil
	}

	if resp, err = b.sdk.ReadResource(r.Attach(ctx), &inner); err != nil {
		return resp, err
	}

	resp.NewState, err = afterRead(r, resp.NewState, r.State.Value())
	resp.Diagnostics = append(resp.Diagnostics, invalidValue(err)...)

	// An old Record is read against the state from before the refresh, so it is now or never.
	if record, migrated := recordIn(r, req.Private); migrated {
		resp.Private = record.AddTo(resp.Private)
	}
	return resp, nil
}
