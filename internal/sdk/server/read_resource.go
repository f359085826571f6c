package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/sdk/native"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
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
	if inner.CurrentState, err = stateForSDK(r.Request); err != nil {
		return &tfprotov5.ReadResourceResponse{Diagnostics: invalidValue(err)}, nil
	}

	if resp, err = b.sdk.ReadResource(r.attach(ctx), &inner); err != nil {
		return resp, err
	}

	var stored request.Attributes
	resp.NewState, stored, err = afterRead(r, resp.NewState, r.State.Value())
	resp.Diagnostics = append(resp.Diagnostics, invalidValue(err)...)
	// An earlier release's record is migrated against the state from before, so it is now or never.
	if stored != nil {
		resp.Private = r.recordOfDrift(r.recordIn(req.Private), stored).AddTo(resp.Private)
	}
	return resp, nil
}

// afterRead returns the state that a Read or an importer leaves, and its Nullable and Native
// attributes. Those are as they were written, or else as unwritten has them.
func afterRead(r *call, wire *tfprotov5.DynamicValue, unwritten tree.Value) (_ *tfprotov5.DynamicValue, stored request.Attributes, err error) {
	if wire == nil {
		return nil, nil, nil
	}
	answer := r.Resource.DecodeAnswer(wire)
	if answer.State() != tree.Known {
		return wire, nil, answer.Err()
	}
	stored = make(request.Attributes)
	for _, f := range r.Resource.Nullables {
		write, prior := r.writeTo(f.Name), r.Prior(f.Name)
		v := tree.WithoutUnknowns(nullable.Restore(f, answer.Attr(f.Name), write.or(unwritten.Attr(f.Name)), sdkdata.Rewritten))
		// d.Set cannot write a null, so there the SDK's zeros stand, as they do after an import.
		blanks := prior
		if write.wasMade() && !write.bySet {
			blanks = answer.Attr(f.Name)
		}
		stored[f.Name] = nullable.WithTwinsOf(f, nullable.WithBlanksOf(f, v, blanks), prior)
	}
	for _, a := range r.Resource.Natives.All {
		stored[a.Name] = nativeAfter(r, a, unwritten)
	}
	wire, err = forTerraform(r.Resource, wire, answer, stored)
	return wire, stored, err
}

func nativeAfter(r *call, a *native.Attribute, unwritten tree.Value) tree.Value {
	return tree.WithoutUnknowns(r.writeTo(a.Name).or(a.In(unwritten)))
}
