package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// ValidateResourceTypeConfig checks the Native attributes, and leaves the rest to the SDK.
func (s *Server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	b, inner := s.bound(), *req
	config, diags, err := b.resources.validateNatives(req.TypeName, req.Config)
	if err != nil {
		return &tfprotov5.ValidateResourceTypeConfigResponse{Diagnostics: invalidValue(err)}, nil
	}
	inner.Config = config
	resp, err := b.sdk.ValidateResourceTypeConfig(ctx, &inner)
	if err != nil {
		return resp, err
	}
	resp.Diagnostics = append(resp.Diagnostics, diags...)
	return resp, nil
}

// ValidateDataSourceConfig is ValidateResourceTypeConfig for a data source.
func (s *Server) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	b, inner := s.bound(), *req
	config, diags, err := b.dataSources.validateNatives(req.TypeName, req.Config)
	if err != nil {
		return &tfprotov5.ValidateDataSourceConfigResponse{Diagnostics: invalidValue(err)}, nil
	}
	inner.Config = config
	resp, err := b.sdk.ValidateDataSourceConfig(ctx, &inner)
	if err != nil {
		return resp, err
	}
	resp.Diagnostics = append(resp.Diagnostics, diags...)
	return resp, nil
}

// validateNatives returns the SDK's part of a configuration, and what is wrong with the
// rest. The error is for one that cannot be read at all.
func (c catalog) validateNatives(typeName string, wire *tfprotov5.DynamicValue) (*tfprotov5.DynamicValue, []*tfprotov5.Diagnostic, error) {
	r := c.extended(typeName)
	if r == nil || !r.HasNatives() {
		return wire, nil, nil
	}
	config := r.Decode(wire)
	wire, err := r.EncodeForSDK(config, nil)
	return wire, errorsOf("Invalid configuration", r.Natives.Validate(config)), err
}
