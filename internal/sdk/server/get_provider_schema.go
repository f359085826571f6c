package server

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/proto"
)

// GetProviderSchema adds the Native attributes to the SDK's schemas.
func (s *Server) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	b := s.bound()
	resp, err := b.sdk.GetProviderSchema(ctx, req)
	if err != nil {
		return resp, err
	}
	b.resources.addNatives(resp.ResourceSchemas)
	b.dataSources.addNatives(resp.DataSourceSchemas)
	return resp, nil
}

func (c catalog) addNatives(schemas map[string]*tfprotov5.Schema) {
	for name := range c.extensions {
		r := c.extended(name)
		if r == nil {
			continue
		}
		block, natives := schemas[name].Block, proto.FromSchema(r.Natives.Schema, tfprotov5.StringKind(schema.DescriptionKind))
		block.Attributes = append(block.Attributes, natives.Attributes...)
		block.BlockTypes = append(block.BlockTypes, natives.BlockTypes...)
		slices.SortFunc(block.Attributes, func(a, b *tfprotov5.SchemaAttribute) int { return strings.Compare(a.Name, b.Name) })
		slices.SortFunc(block.BlockTypes, func(a, b *tfprotov5.SchemaNestedBlock) int { return strings.Compare(a.TypeName, b.TypeName) })
	}
}
