package sdkv2

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/proto"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// This file has the calls that are about configuration alone.

func (s *server) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.GRPCProviderServer.GetProviderSchema(ctx, req)
	if err == nil {
		s.resources.addNatives(resp.ResourceSchemas)
		s.dataSources.addNatives(resp.DataSourceSchemas)
	}
	return resp, err
}

func (c catalog) addNatives(schemas map[string]*tfprotov5.Schema) {
	for name, r := range c.extended {
		b, native := schemas[name].Block, proto.FromSchema(r.native, tfprotov5.StringKind(schema.DescriptionKind))
		b.Attributes, b.BlockTypes = append(b.Attributes, native.Attributes...), append(b.BlockTypes, native.BlockTypes...)
		slices.SortFunc(b.Attributes, func(a, b *tfprotov5.SchemaAttribute) int { return strings.Compare(a.Name, b.Name) })
		slices.SortFunc(b.BlockTypes, func(a, b *tfprotov5.SchemaNestedBlock) int { return strings.Compare(a.TypeName, b.TypeName) })
	}
}

// validateNatives returns the SDK's part of a configuration, or nil if it cannot be
// read, and what is wrong with the rest.
func (c catalog) validateNatives(typeName string, config *tfprotov5.DynamicValue) (_ *tfprotov5.DynamicValue, readable bool, _ []*tfprotov5.Diagnostic) {
	r := c.extended[typeName]
	if r == nil || len(r.natives) == 0 {
		return config, true, nil
	}
	t, whole := translator{resource: r}, decode(r.codec, config)
	if config = t.encodeForSDK(whole); t.err != nil {
		return nil, false, t.diagnostics()
	}
	return config, true, protocolErrors("Invalid configuration", validate(r.native, whole).Err())
}

func (s *server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (resp *tfprotov5.ValidateResourceTypeConfigResponse, err error) {
	config, readable, diags := s.resources.validateNatives(req.TypeName, req.Config)
	inner := *req
	if inner.Config = config; !readable {
		return &tfprotov5.ValidateResourceTypeConfigResponse{Diagnostics: diags}, nil
	}
	if resp, err = s.GRPCProviderServer.ValidateResourceTypeConfig(ctx, &inner); err == nil {
		resp.Diagnostics = append(resp.Diagnostics, diags...)
	}
	return resp, err
}

func (s *server) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (resp *tfprotov5.ValidateDataSourceConfigResponse, err error) {
	config, readable, diags := s.dataSources.validateNatives(req.TypeName, req.Config)
	inner := *req
	if inner.Config = config; !readable {
		return &tfprotov5.ValidateDataSourceConfigResponse{Diagnostics: diags}, nil
	}
	if resp, err = s.GRPCProviderServer.ValidateDataSourceConfig(ctx, &inner); err == nil {
		resp.Diagnostics = append(resp.Diagnostics, diags...)
	}
	return resp, err
}

func (s *server) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	r := s.resources.extended[req.TypeName]
	if r == nil {
		return s.GRPCProviderServer.GenerateResourceConfig(ctx, req)
	}
	t, inner, state := translator{resource: r}, *req, decode(r.codec, req.State)
	if inner.State = t.encodeForSDK(state); t.err != nil {
		return &tfprotov5.GenerateResourceConfigResponse{Diagnostics: t.diagnostics()}, nil
	}
	resp, err := s.GRPCProviderServer.GenerateResourceConfig(ctx, &inner)
	if err != nil {
		return resp, err
	}
	// The SDK leaves out every "". Its other reasons to leave a value out still hold.
	keepEmpty := rewrite{guess: true, leaf: func(g *guide, v, stored tree.Value) tree.Value {
		if s := g.schema; s.Type != schema.TypeString || !s.Optional || s.Deprecated != "" || len(s.ConflictsWith)+len(s.ExactlyOneOf)+len(s.RequiredWith) > 0 {
			return v
		}
		return adopt(g, v, stored)
	}}
	resp.Config = t.fromSDK(resp.Config,
		func(config tree.Value) tree.Value { return keepEmpty.apply(r.guide(), config, state) },
		func(n *native) tree.Value { return n.configurable(n.in(state)) })
	resp.Diagnostics = append(resp.Diagnostics, t.diagnostics()...)
	return resp, nil
}
