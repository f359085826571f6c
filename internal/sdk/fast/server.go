// Package fast gives the answers of the SDK's protocol server sooner. It changes only what the
// SDK is shown, through its public surface, and leaves anything unusual to it. Each file is a
// shortcut, which could be removed with no change but in time.
package fast

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/value"
)

// A Server is a tfprotov5.ProviderServer. The calls that it does not override go to the SDK,
// so GetProviderSchema keeps nothing of the thousand schemas of a large provider.
type Server struct {
	*schema.GRPCProviderServer
	provider               *schema.Provider
	resources, dataSources catalog
}

// New returns the server for p, whose resources and data sources must not change from now on.
func New(p *schema.Provider) *Server {
	return &Server{schema.NewGRPCProviderServer(p), p, catalog{declared: p.ResourcesMap}, catalog{declared: p.DataSourcesMap}}
}

// A catalog compiles each type on its first use.
type catalog struct {
	declared map[string]*schema.Resource
	compiled sync.Map // of func() (*resource, error)
}

// find is nil for a type that is missing or that the SDK will reject.
func (c *catalog) find(typeName string) *resource {
	once, ok := c.compiled.Load(typeName)
	if !ok {
		declared := c.declared[typeName]
		if declared == nil {
			return nil
		}
		once, _ = c.compiled.LoadOrStore(typeName, sync.OnceValues(func() (*resource, error) { return compile(declared) }))
	}
	r, _ := once.(func() (*resource, error))()
	return r
}

// A resource is a resource type or a data source.
type resource struct {
	*body
	shape *shape.Shape
	codec *msgpack.Codec
}

func compile(declared *schema.Resource) (_ *resource, err error) {
	defer sdkdata.CatchPanic(&err)
	r := &resource{body: bodies{}.of(declared)}
	if identity := declared.Identity; identity != nil && identity.SchemaFunc != nil {
		r.cached.Identity = new(*identity)
		r.cached.Identity.SchemaFunc = sync.OnceValue(identity.SchemaFunc)
	}
	if r.shape, err = sdkdata.ShapeOf(r.typedBy(r.flat.Schema, r.fields)); err != nil {
		return nil, err
	}
	if r.codec, err = msgpack.NewCodec(r.shape.Type()); err != nil {
		return nil, err
	}
	return r, nil
}

// decode returns an unavailable value if it fails.
func (r *resource) decode(wire *tfprotov5.DynamicValue) tree.Value {
	if wire == nil {
		return tree.Value{}
	}
	v, _ := r.codec.Decode(wire.MsgPack)
	return tree.Value(v)
}

// encode returns nil if it fails.
func (r *resource) encode(v tree.Value) *tfprotov5.DynamicValue {
	data, err := r.codec.Encode(value.Value(v))
	if err != nil {
		return nil
	}
	return &tfprotov5.DynamicValue{MsgPack: data}
}

// sdkFor returns the SDK's server for one request, in which r stands for the type. It keeps
// what p has privately: its meta, and whether it defers its answers.
func sdkFor(p *schema.Provider, typeName string, r *schema.Resource) *schema.GRPCProviderServer {
	copied := *p
	copied.ResourcesMap = map[string]*schema.Resource{typeName: r}
	copied.DataSourcesMap = copied.ResourcesMap
	return schema.NewGRPCProviderServer(&copied)
}

// cachedSDK returns an SDK that calls no SchemaFunc of r again. r may be nil.
func (s *Server) cachedSDK(r *resource, typeName string) *schema.GRPCProviderServer {
	if r == nil {
		return s.GRPCProviderServer
	}
	return sdkFor(s.provider, typeName, r.cached)
}

// validatingSDK returns an SDK that is spared the blocks that are not configured. r may be nil.
func (s *Server) validatingSDK(r *resource, typeName string, config *tfprotov5.DynamicValue) *schema.GRPCProviderServer {
	if r == nil {
		return s.GRPCProviderServer
	}
	types := r.narrowed([]tree.Value{r.decode(config)}, r.cached.ValidateRawResourceConfigFuncs != nil)
	return sdkFor(new(schema.Provider), typeName, r.typedBy(types, r.fields)) // the real one may be being configured
}

// ValidateResourceTypeConfig is the SDK's.
func (s *Server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return s.validatingSDK(s.resources.find(req.TypeName), req.TypeName, req.Config).ValidateResourceTypeConfig(ctx, req)
}

// ValidateDataSourceConfig is the SDK's.
func (s *Server) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return s.validatingSDK(s.dataSources.find(req.TypeName), req.TypeName, req.Config).ValidateDataSourceConfig(ctx, req)
}

// ApplyResourceChange is the SDK's.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return s.cachedSDK(s.resources.find(req.TypeName), req.TypeName).ApplyResourceChange(ctx, req)
}

// ReadDataSource is the SDK's.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return s.cachedSDK(s.dataSources.find(req.TypeName), req.TypeName).ReadDataSource(ctx, req)
}

// ReadResource has the SDK work out the type once. Read may write any block, so none is left out.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	r := s.resources.find(req.TypeName)
	if r == nil {
		return s.GRPCProviderServer.ReadResource(ctx, req)
	}
	return sdkFor(s.provider, req.TypeName, r.typedBy(r.flat.Schema, r.fields)).ReadResource(ctx, req)
}
