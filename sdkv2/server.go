package sdkv2

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/sdk/server"
	"github.com/tfvalue/tfvalue/types"
)

// Options holds the Extensions of a provider, by type name.
type Options struct{ Resources, DataSources map[string]Extension }

// An Extension says what [NewServer] adds to one resource or data source.
type Extension struct {
	// Nullable lists the attributes whose null must differ from false, 0, "" and
	// empty, with no indexes: "advertise", "route.advertise". They cannot be
	// Required or write-only or have a default.
	Nullable []string

	// Native declares further attributes and blocks with cty types. The SDK never
	// sees them: use package tfvalue and Set.
	Native *types.Block

	// ForceNew lists the top-level Native names whose change replaces the resource.
	ForceNew []string
}

// NewServer returns the SDK's protocol server for p, wrapped so that each [Extension]
// holds, reads come from the request's own bytes, and a mistake that stops a function of
// package tfvalue is a diagnostic. Serve it with plugin.ServeOpts.GRPCProviderFunc, or
// hand it to terraform-plugin-mux. Acceptance tests need it in ProtoV5ProviderFactories:
// ProviderFactories bypasses it.
//
// For a resource with no Extension the responses mean the same as the SDK's, and come sooner.
// NewServer changes none of p's resources and may be called again. p.Meta and
// p.TerraformVersion keep working, and so does whatever is set on p before the server's
// first call. The error names every mistake in opts.
func NewServer(p *schema.Provider, opts Options) (tfprotov5.ProviderServer, error) {
	if sdkdata.ErrUnsupported != nil {
		return nil, sdkdata.ErrUnsupported
	}
	s, err := server.New(p, forServer(opts.Resources), forServer(opts.DataSources))
	if err != nil {
		return nil, err
	}
	return s, nil
}

func forServer(extensions map[string]Extension) server.Extensions {
	converted := make(server.Extensions, len(extensions))
	for name, e := range extensions {
		converted[name] = request.Extension(e)
	}
	return converted
}

// Schema returns the schema that the SDK shows Terraform for r, with the id and the
// timeouts that it adds.
func Schema(r *schema.Resource) (*types.Schema, error) { return sdkdata.Declare(r) }

// Diagnostics returns one error diagnostic for each problem in err, with its attribute
// path so that Terraform can point at the configuration. It returns nil for nil.
func Diagnostics(err error) diag.Diagnostics { return server.Diagnostics(err) }
