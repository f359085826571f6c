package bench

//lint:file-ignore SA1019 these are the calls with which providers read and write the wire

import (
	"slices"
	"testing"

	hcty "github.com/hashicorp/go-cty/cty"
	hgocty "github.com/hashicorp/go-cty/cty/gocty"
	hjson "github.com/hashicorp/go-cty/cty/json"
	hmsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	fwtypes "github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/gocty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

// A message is one value, with its type as each library has it.
type message struct {
	wire  []byte
	codec *msgpack.Codec
	ty    cty.Type
	fork  hcty.Type
	tf    tftypes.Type
}

func newMessage(v cty.Value, ty cty.Type) message {
	typeJSON := must(ty.MarshalJSON())
	return message{must(ctymsgpack.Marshal(v, ty)), must(msgpack.NewCodec(ty)), ty, must(hjson.UnmarshalType(typeJSON)), must(tftypes.ParseJSONType(typeJSON))}
}

func (m message) byOurs() value.Value       { return must(m.codec.Decode(m.wire)) }
func (m message) byCty() cty.Value          { return must(ctymsgpack.Unmarshal(m.wire, m.ty)) }
func (m message) byFork() hcty.Value        { return must(hmsgpack.Unmarshal(m.wire, m.fork)) }
func (m message) byTftypes() tftypes.Value  { return must(tftypes.ValueFromMsgPack(m.wire, m.tf)) }
func (m message) same(v value.Value) bool   { return v.Equal(m.byOurs()) }
func (m message) sameWire(wire []byte) bool { return m.same(must(m.codec.Decode(wire))) }

// targets are the least ratios for each kind of input.
type targets struct{ small, large, corpus float64 }

func eachInput(want targets, f func(input string, target float64, messages []message)) {
	for _, w := range workloads {
		f(w.name, w.pick(want.small, want.large), []message{newMessage(must(w.value().Cty()), w.schema().ImpliedType())})
	}
	var corpus []message
	for _, e := range fixture.Corpus() {
		for _, v := range slices.Concat(e.Known, e.Plans) {
			corpus = append(corpus, newMessage(v, e.Schema.ImpliedType()))
		}
	}
	if corpus != nil {
		f("corpus", want.corpus, corpus)
	}
}

// over is a side that works through messages, and whose answer is whether each
// result is right.
func over[T any](name string, messages []message, work func(i int, m message) T, right func(message, T) bool) side {
	s := timed(name, func() (last T) {
		for i, m := range messages {
			last = work(i, m)
		}
		return last
	})
	s.answer = func() any {
		for i, m := range messages {
			if !right(m, work(i, m)) {
				return name + " is wrong"
			}
		}
		return true
	}
	return s
}

func rightCty(m message, v cty.Value) bool { return m.same(value.FromCty(v)) }

func BenchmarkDecode(b *testing.B) {
	eachInput(targets{small: 15, large: 20, corpus: 10}, func(input string, target float64, ms []message) {
		compare(b, input, target,
			over(ours, ms, func(_ int, m message) value.Value { return m.byOurs() }, message.same),
			over("cty", ms, func(_ int, m message) cty.Value { return m.byCty() }, rightCty),
			over("cty-fork", ms, func(_ int, m message) hcty.Value { return m.byFork() }, func(m message, v hcty.Value) bool { return m.same(sdkv2.FromCty(v)) }),
			over("tftypes", ms, func(_ int, m message) tftypes.Value { return m.byTftypes() }, func(m message, v tftypes.Value) bool { return m.sameWire(must(v.MarshalMsgPack(m.tf))) }))
	})
}

func encoder[V any](name string, ms []message, decode func(message) V, encode func(message, V) ([]byte, error)) side {
	values := make([]V, len(ms))
	for i, m := range ms {
		values[i] = decode(m)
	}
	return over(name, ms, func(i int, m message) []byte { return must(encode(m, values[i])) }, message.sameWire)
}

func BenchmarkEncode(b *testing.B) {
	eachInput(targets{small: 10, large: 10, corpus: 10}, func(input string, target float64, ms []message) {
		compare(b, input, target,
			encoder(ours, ms, message.byOurs, func(m message, v value.Value) ([]byte, error) { return m.codec.Encode(v) }),
			encoder("cty", ms, message.byCty, func(m message, v cty.Value) ([]byte, error) { return ctymsgpack.Marshal(v, m.ty) }),
			encoder("cty-fork", ms, message.byFork, func(m message, v hcty.Value) ([]byte, error) { return hmsgpack.Marshal(v, m.fork) }),
			encoder("tftypes", ms, message.byTftypes, func(m message, v tftypes.Value) ([]byte, error) { return v.MarshalMsgPack(m.tf) }))
	})
}

func BenchmarkDecodeThenCty(b *testing.B) {
	eachInput(targets{small: 1.3, large: 1.3, corpus: 1.3}, func(input string, target float64, ms []message) {
		if input == largeSet.name {
			target = 1
		}
		compare(b, input, target,
			over(ours, ms, func(_ int, m message) cty.Value { return must(m.byOurs().Cty()) }, func(m message, v cty.Value) bool { return v.RawEquals(m.byCty()) }),
			over("cty", ms, func(_ int, m message) cty.Value { return m.byCty() }, rightCty))
	})
}

func (w workload) framework() fwschema.Schema {
	text, number, flag := fwschema.StringAttribute{Optional: true}, fwschema.Int64Attribute{Optional: true}, fwschema.BoolAttribute{Optional: true}
	body := fwschema.NestedBlockObject{Attributes: map[string]fwschema.Attribute{"name": text, "prefix": text, "port": number, "priority": number, "log": flag}}
	var block fwschema.Block = fwschema.ListNestedBlock{NestedObject: body}
	if w.nesting == schema.TypeSet {
		block = fwschema.SetNestedBlock{NestedObject: body}
	}
	return fwschema.Schema{Blocks: map[string]fwschema.Block{"rule": block}, Attributes: map[string]fwschema.Attribute{
		"id": text, "name": text, "description": text, "advertise": flag, "enabled": flag, "mtu": number,
		"tags": fwschema.MapAttribute{ElementType: fwtypes.StringType, Optional: true},
	}}
}

func BenchmarkWireToStruct(b *testing.B) {
	answer := func(e edge) any { e.Rules = sorted(e.Rules).([]rule); return e }
	for _, w := range workloads {
		m, framework := newMessage(must(w.value().Cty()), w.schema().ImpliedType()), w.framework()
		compare(b, w.name, 10,
			timedAs(ours, func() edge { return must(convert.To[edge](m.byOurs())) }, answer),
			timedAs("gocty", func() (e edge) { must(0, gocty.FromCtyValue(m.byCty(), &e)); return e }, answer),
			timedAs("gocty-fork", func() (e edge) { must(0, hgocty.FromCtyValue(m.byFork(), &e)); return e }, answer),
			timedAs("framework", func() (e edge) {
				if diags := (tfsdk.Plan{Raw: m.byTftypes(), Schema: framework}).Get(b.Context(), &e); diags.HasError() {
					panic(diags)
				}
				return e
			}, answer))
	}
}
