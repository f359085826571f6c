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
	b := s.bound()
	r := b.resources.extended(req.TypeName)
	if r == nil {
		return b.sdk.Upgrade(ctx, req, s.provider.Meta(), func(*schema.Resource) {})
	}

	upgrade := native.Upgrade{Attributes: r.Natives}
	resp, err := b.sdk.Upgrade(ctx, req, s.provider.Meta(), upgrade.Watch)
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
