package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// ReadResource keeps each Nullable and Native attribute as it is stored, unless Read writes it.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (resp *tfprotov5.ReadResourceResponse, err error) {
	defer reportMistake(func(err error) { resp = &tfprotov5.ReadResourceResponse{Diagnostics: mistake(err)} })
	b := s.bound()
	r := newCall(b.resources.begin(req.TypeName, request.Reading, nil, nil, req.CurrentState))
	if r.Request != nil {
		r.AfterImport = sdkdata.FollowsImport(req.Private)
	}
	if !r.IsExtended() {
		return b.sdk.ReadResource(r.attach(ctx), req)
	}

	inner := *req
	if inner.CurrentState, err = stateForSDK(r.Request, nil); err != nil {
		return &tfprotov5.ReadResourceResponse{Diagnostics: invalidValue(err)}, nil
	}

	if resp, err = b.sdk.ReadResource(r.attach(ctx), &inner); err != nil {
		return resp, err
	}

	resp.NewState, err = afterRead(r, resp.NewState, r.State.Value())
	resp.Diagnostics = append(resp.Diagnostics, invalidValue(err)...)

	if record, changed := refreshedRecord(r.Request, req.Private, resp.NewState); changed {
		resp.Private = record.AddTo(resp.Private)
	}
	return resp, nil
}

// refreshedRecord returns the Record for the state after a refresh. Both migrating it and
// following its set blocks need the state from before, so it is now or never.
func refreshedRecord(r *request.Request, private []byte, newState *tfprotov5.DynamicValue) (_ nullable.Record, changed bool) {
	record, changed := recordIn(r, private)
	if len(record.Configured) == 0 || !r.Resource.Root.Holds(sdkdata.Set) {
		return record, changed // which spares decoding the new state again
	}
	refreshed := r.Resource.Decode(newState)
	for _, f := range r.Resource.Nullables {
		if record.Follow(f, r.State.Attr(f.Name), refreshed.Attr(f.Name)) {
			changed = true
		}
	}
	return record, changed
}
