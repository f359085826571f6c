package tofutest

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// A Driver takes one resource through its steps, with sdktest or with the CLI.
type Driver interface {
	Plan(body string) sdktest.Step
	Apply(body string) sdktest.Step
	Refresh() sdktest.Step
	Import(id string) sdktest.Step
	Destroy() sdktest.Step

	// ApplyImporting applies with an import block, in place of any state.
	ApplyImporting(id, body string) sdktest.Step

	// Edit changes the configuration that Refresh and Import find. The CLI wants it
	// to fit the schema, also after Use.
	Edit(body string)

	// SkipRefresh says whether later plans and applies have -refresh=false.
	SkipRefresh(skip bool)

	// Stored returns the state, which is the zero Stored if there is none.
	Stored() sdktest.Stored

	// Use changes the provider, as an upgrade does, and keeps the state.
	Use(server tfprotov5.ProviderServer)
}

// InProcess returns a Driver that uses sdktest. config is the body of the provider
// block.
func InProcess(t testing.TB, server tfprotov5.ProviderServer, config, typeName string) Driver {
	t.Helper()
	d := &inProcess{Resource: new(sdktest.Resource), t: t, config: config, typeName: typeName}
	d.Use(server)
	return d
}

// InProcessFrom is InProcess, from a state that another Driver had.
func InProcessFrom(t testing.TB, stored sdktest.Stored, server tfprotov5.ProviderServer, typeName string) Driver {
	t.Helper()
	d := &inProcess{Resource: &sdktest.Resource{Stored: stored}, t: t, typeName: typeName}
	d.Use(server)
	return d
}

type inProcess struct {
	*sdktest.Resource
	t           testing.TB
	config      string
	typeName    string
	server      *unrefreshed
	skipRefresh bool
}

func (d *inProcess) Use(server tfprotov5.ProviderServer) {
	d.t.Helper()
	d.server = &unrefreshed{ProviderServer: server}
	p, err := sdktest.New(d.server, d.config)
	if err != nil {
		d.t.Fatal(err)
	}
	stored := d.Stored()
	d.Resource = p.Resource(d.typeName)
	d.Resource.Stored = stored
}

func (d *inProcess) Stored() sdktest.Stored { return d.Resource.Stored }

func (d *inProcess) Edit(string) {}

func (d *inProcess) SkipRefresh(skip bool) { d.skipRefresh = skip }

func (d *inProcess) Plan(body string) sdktest.Step {
	return d.step(d.Resource.Plan, body, d.skipRefresh)
}

func (d *inProcess) Apply(body string) sdktest.Step {
	return d.step(d.Resource.Apply, body, d.skipRefresh)
}

func (d *inProcess) step(command func(string) sdktest.Step, body string, skipRefresh bool) sdktest.Step {
	d.server.echoes = skipRefresh
	defer func() { d.server.echoes = false }()
	return command(body)
}

// Import forgets the state even if it fails, as the CLI's Driver has to.
func (d *inProcess) Import(id string) sdktest.Step {
	d.Resource.Stored = sdktest.Stored{}
	return d.Resource.Import(id)
}

func (d *inProcess) ApplyImporting(id, body string) sdktest.Step {
	if imported := d.Import(id); imported.Err() != nil {
		return imported
	}
	step := d.step(d.Resource.Apply, body, true) // the import has just read the object
	if !step.Planned.Available() {
		d.Resource.Stored = sdktest.Stored{} // a plan that fails imports nothing
	}
	return step
}

// An unrefreshed server stands in for -refresh=false, by echoing the state.
type unrefreshed struct {
	tfprotov5.ProviderServer
	echoes bool
}

func (s *unrefreshed) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	if s.echoes {
		return &tfprotov5.ReadResourceResponse{NewState: req.CurrentState, Private: req.Private, NewIdentity: req.CurrentIdentity}, nil
	}
	return s.ProviderServer.ReadResource(ctx, req)
}
