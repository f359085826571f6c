package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// ConfigureProvider keeps the caller's provider in step with our copy of it.
func (s *Server) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (resp *tfprotov5.ConfigureProviderResponse, err error) {
	defer reportMistake(func(err error) { resp = &tfprotov5.ConfigureProviderResponse{Diagnostics: mistake(err)} })
	b := s.bound()
	// Configure functions often close over the provider, to build a user agent.
	s.provider.TerraformVersion = req.TerraformVersion
	b.provider.SetMeta(s.provider.Meta())
	resp, err = b.sdk.ConfigureProvider(ctx, req)
	s.provider.SetMeta(b.provider.Meta())
	return resp, err
}
