package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/native"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// UpgradeResourceState puts back the Native attributes, which the SDK drops.
func (s *Server) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	r := s.bound().resources.extended(req.TypeName)
	if r == nil {
		return s.GRPCProviderServer.UpgradeResourceState(ctx, req)
	}

	// A provider for this one request lets us watch its upgraders.
	watched, upgrade := *r.SDK, native.Upgrade{Attributes: r.Natives}
	upgrade.Watch(&watched)
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{req.TypeName: &watched}}
	p.SetMeta(s.provider.Meta())

	resp, err := schema.NewGRPCProviderServer(p).UpgradeResourceState(ctx, req)
	if err != nil || !r.HasNatives() || resp.UpgradedState == nil {
		return resp, err
	}

	natives, err := upgrade.Values(req.RawState)
	if answer := r.DecodeAnswer(resp.UpgradedState); err == nil && answer.State() != tree.Null {
		resp.UpgradedState, err = r.Encode(answer, natives)
	}
	if err != nil {
		resp.UpgradedState = nil
		resp.Diagnostics = append(resp.Diagnostics, errorsOf("Stored state does not fit the schema", err)...)
	}
	return resp, nil
}
