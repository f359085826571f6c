package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// GenerateResourceConfig returns a configuration that plans nothing against the state.
func (s *Server) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (resp *tfprotov5.GenerateResourceConfigResponse, err error) {
	b := s.bound()
	r := b.resources.extended(req.TypeName)
	if r == nil {
		return b.sdk.GenerateResourceConfig(ctx, req)
	}

	inner, state := *req, r.Decode(req.State)
	if inner.State, err = r.EncodeForSDK(state, nil); err != nil {
		return &tfprotov5.GenerateResourceConfigResponse{Diagnostics: invalidValue(err)}, nil
	}

	if resp, err = b.sdk.GenerateResourceConfig(ctx, &inner); err != nil || resp.Config == nil {
		return resp, err
	}

	answer, ours := r.DecodeAnswer(resp.Config), make(request.Attributes)
	for _, f := range r.Root.Fields {
		// SDK 2.41 leaves in the id, computed blocks, and all outputs of a SchemaFunc.
		ours[f.Name] = withEmptyStrings(f, sdkdata.Without(sdkdata.Output, f, answer.Attr(f.Name)), state.Attr(f.Name))
		if f.Name == "id" && !f.Schema.Required {
			ours[f.Name] = tree.NullOf(f.Shape)
		}
	}
	for _, a := range r.Natives.All {
		ours[a.Name] = a.Configurable(state)
	}
	resp.Config, err = r.Encode(answer, ours)
	resp.Diagnostics = append(resp.Diagnostics, invalidValue(err)...)
	return resp, nil
}

// withEmptyStrings puts back each Nullable "", which the SDK leaves out. Its other
// reasons to leave a value out still hold.
func withEmptyStrings(f *sdkdata.Field, config, stored tree.Value) tree.Value {
	s := f.Schema
	hasOtherReason := !s.Optional || s.Deprecated != "" || len(s.ConflictsWith)+len(s.ExactlyOneOf)+len(s.RequiredWith) > 0
	switch {
	case !f.Holds(sdkdata.Nullable):
		return config
	case f.Shape.Kind != shape.String:
		return sdkdata.Zip(f, config, stored, sdkdata.Alike, withEmptyStrings)
	case !hasOtherReason && sdkdata.IsBlank(stored):
		return stored
	}
	return config
}
