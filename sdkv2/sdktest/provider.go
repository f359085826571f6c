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
package sdktest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/proto"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/types"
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

// work is a Step in the making. Its methods end the step at the first error, as
// Terraform does, by a panic that only run sees.
type work struct {
	Step
	version int64
	codec   *msgpack.Codec
}

type stop struct{}

func run(name string, f func(*work)) (step Step) {
	w := &work{Step: Step{Name: name}}
	defer func() {
		step = w.Step
		if p := recover(); p != nil && p != (stop{}) {
			panic(p) // the provider's own, which its author will want to see
		}
	}()
	f(w)
	return w.Step
}

func (w *work) report(diags []*tfprotov5.Diagnostic) {
	if w.note(diags); w.Err() != nil {
		panic(stop{})
	}
}

// note drops repeats, since a step validates and plans more than once.
func (w *work) note(diags []*tfprotov5.Diagnostic) {
	earlier := w.Diagnostics
	for _, d := range diags {
		if d != nil && !slices.ContainsFunc(earlier, func(e *tfprotov5.Diagnostic) bool { return reflect.DeepEqual(d, e) }) {
			w.Diagnostics = append(w.Diagnostics, d)
		}
	}
}

func (w *work) must(err error) {
	if err != nil {
		w.report([]*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: err.Error()}})
	}
}

func call[Request, Response any](w *work, rpc func(context.Context, *Request) (*Response, error), req *Request) *Response {
	resp, err := rpc(context.Background(), req)
	if w.must(err); resp == nil {
		w.must(errors.New("the provider gave no response"))
	}
	return resp
}

func (w *work) use(p *Provider, s *tfprotov5.Schema) {
	if s == nil {
		s = new(tfprotov5.Schema)
	}
	compiled, ok := p.compiled.Load(s)
	if !ok {
		block := proto.ToBlock(s.Block)
		schema, err := types.Compile(&block)
		w.must(err)
		compiled, _ = p.compiled.LoadOrStore(s, schema)
	}
	var err error
	w.version, w.schema = s.Version, compiled.(*types.Schema)
	w.codec, err = msgpack.NewCodec(w.schema.ImpliedType())
	w.must(err)
}

func (w *work) encode(v tree.Value) *tfprotov5.DynamicValue {
	data, err := w.codec.Encode(value.Value(v))
	w.must(err)
	return &tfprotov5.DynamicValue{MsgPack: data}
}

func (w *work) decode(wire *tfprotov5.DynamicValue) tree.Value {
	if wire == nil {
		return w.null()
	}
	v, err := w.codec.Decode(wire.MsgPack)
	w.must(err)
	return tree.Value(v)
}

func (w *work) null() tree.Value { return tree.NullOf(shape.Of(w.schema.ImpliedType())) }
