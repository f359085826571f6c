package sdktest

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/proto"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// work is a Step in the making. Its methods end the step at the first error, as
// Terraform does, by a panic that only run sees.
type work struct {
	Step
	version int64
	codec   *msgpack.Codec
}

type stop struct{}

func run(name string, f func(*work)) (step Step) {
	w := &work{Name: name}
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
	w.note(diags)
	if w.Err() != nil {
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

// fail notes an error, if there is one, and lets the step go on.
func (w *work) fail(err error) {
	if err != nil {
		w.note([]*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: err.Error()}})
	}
}

func (w *work) must(err error) {
	if err != nil {
		w.fail(err)
		panic(stop{})
	}
}

func call[Request, Response any](w *work, rpc func(context.Context, *Request) (*Response, error), req *Request) *Response {
	resp, err := rpc(context.Background(), req)
	w.must(err)
	if resp == nil {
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

// fromCty returns v as a provider would get it.
func (w *work) fromCty(v cty.Value) tree.Value { return w.decode(w.encode(tree.Zclconf.View(v))) }

func (w *work) toCty(v tree.Value) cty.Value {
	converted, err := v.Cty()
	w.must(err)
	return converted
}
