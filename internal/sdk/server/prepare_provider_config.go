package server

//lint:file-ignore SA1019 providers still use the callbacks that take no context

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// PrepareProviderConfig is where the SDK validates the provider's declarations. It is
// shown the caller's own, but for an Update that only Native attributes need, which it
// would call superfluous.
func (s *Server) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	b := s.bound()
	// The provider may have changed since New checked it.
	if err := errors.Join(b.resources.check(), b.dataSources.check()); err != nil {
		return &tfprotov5.PrepareProviderConfigResponse{Diagnostics: mistake(err)}, nil
	}
	declared := &schema.Provider{
		Schema: s.provider.Schema, ProviderMetaSchema: s.provider.ProviderMetaSchema,
		ResourcesMap: maps.Clone(s.provider.ResourcesMap), DataSourcesMap: s.provider.DataSourcesMap,
		ConfigureFunc: s.provider.ConfigureFunc, ConfigureContextFunc: s.provider.ConfigureContextFunc,
	}
	for name := range b.resources.extensions {
		r := b.resources.extended(name)
		if r != nil && r.HasNatives() && !slices.ContainsFunc(r.Root.Fields, changesInPlace) {
			frozen := *r.SDK
			frozen.Update, frozen.UpdateContext, frozen.UpdateWithoutTimeout = nil, nil, nil
			declared.ResourcesMap[name] = &frozen
		}
	}
	return schema.NewGRPCProviderServer(declared).PrepareProviderConfig(ctx, req)
}

func changesInPlace(f *sdkdata.Field) bool {
	return !f.Schema.ForceNew && (f.Schema.Optional || f.Schema.Required)
}
