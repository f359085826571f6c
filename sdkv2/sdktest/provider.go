// Package sdktest plans, applies and refreshes a provider's resources in a unit
// test. It stands in for Terraform: it makes the real protocol calls, in process,
// so callbacks get real configuration, plan and state. The provider need not use
// tfvalue.
//
// Configuration is the body of a block, in HCL. Besides literals it may have:
//
//   - unknown(x), which is unknown in the plan and x in the apply;
//   - jsonencode, toset, tolist and tomap;
//   - dynamic blocks;
//   - lifecycle { ignore_changes = … }.
//
// References to other objects, modules and other meta-arguments are errors.
//
// A step fails where Terraform would refuse the provider's answer: an object that
// vanishes, or a final plan that contradicts the first. The checks that Terraform
// waives for SDKv2 are made for a resource that sets EnableLegacyTypeSystemPlanErrors
// or EnableLegacyTypeSystemApplyErrors.
package sdktest

import (
	"errors"
	"fmt"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/value"
)

// A Provider is a configured provider server. It is safe for concurrent use.
type Provider struct {
	server   tfprotov5.ProviderServer
	schemas  *tfprotov5.GetProviderSchemaResponse
	compiled sync.Map // *tfprotov5.Schema to *types.Schema
}

// New configures server with the body of a provider block, which may be empty.
// The server comes from sdkv2.NewServer, or from a provider's GRPCProvider method.
func New(server tfprotov5.ProviderServer, config string) (*Provider, error) {
	if server == nil {
		return nil, errors.New("the server is nil")
	}
	p := &Provider{server: server}
	step := run("configure the provider", func(w *work) {
		p.schemas = call(w, server.GetProviderSchema, &tfprotov5.GetProviderSchemaRequest{})
		w.report(p.schemas.Diagnostics)
		w.use(p, p.schemas.Provider)
		wire := w.encode(w.parse(config, nil).evaluate(w, known))
		w.report(call(w, server.PrepareProviderConfig, &tfprotov5.PrepareProviderConfigRequest{Config: wire}).Diagnostics)
		w.report(call(w, server.ConfigureProvider, &tfprotov5.ConfigureProviderRequest{TerraformVersion: "1.11.0", Config: wire}).Diagnostics)
	})
	if err := step.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

// ReadData validates and reads a data source. The result is the Step's State.
func (p *Provider) ReadData(typeName, body string) Step {
	return run("read data."+typeName, func(w *work) {
		w.use(p, p.schemaOf(w, typeName, true))
		config := w.encode(w.parse(body, nil).evaluate(w, known))
		w.report(call(w, p.server.ValidateDataSourceConfig, &tfprotov5.ValidateDataSourceConfigRequest{TypeName: typeName, Config: config}).Diagnostics)
		resp := call(w, p.server.ReadDataSource, &tfprotov5.ReadDataSourceRequest{TypeName: typeName, Config: config})
		w.report(resp.Diagnostics)
		w.State = value.Value(w.decode(resp.State))
	})
}

func (p *Provider) schemaOf(w *work, typeName string, isData bool) *tfprotov5.Schema {
	if p == nil || p.schemas == nil {
		w.must(errors.New("the Provider was not made by New"))
	}
	schemas, kind := p.schemas.ResourceSchemas, "resource type"
	if isData {
		schemas, kind = p.schemas.DataSourceSchemas, "data source"
	}
	if schemas[typeName] == nil {
		w.must(fmt.Errorf("the provider has no %s %q", kind, typeName))
	}
	return schemas[typeName]
}
