package input_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// A trial takes one random case through one host, and asks the oracle in every callback.
type trial struct {
	draw.Case
	judge func(moment) error
	calls map[callback]int

	step           draw.Step
	request        request
	underNewServer bool
	drifted        draw.Expr // what the next Read finds
	failure        error     // the first
}

// A host takes the steps of a trial.
type host func(*testing.T, *trial)

var hosts = map[string]host{
	"NewServer":           func(_ *testing.T, tr *trial) { tr.serve(true, tr.SchemaAt) },
	"NewServer alone":     func(_ *testing.T, tr *trial) { tr.serve(true, tr.plainSchema) },
	"plain":               func(_ *testing.T, tr *trial) { tr.serve(false, tr.plainSchema) },
	"Crossplane":          reconcileEach,
	"TestResourceDataRaw": unitTestEach,
}

func (tr *trial) plainSchema(draw.Step) draw.Schema { return tr.Schema.Plain() }

// judgeAll is the whole oracle.
func judgeAll(m moment) error {
	if m.failsWithTheSDK() {
		return nil
	}
	if err := m.checkInput(readInput); err != nil {
		return err
	}
	if err := m.checkOneAnswer(); err != nil {
		return err
	}
	if m.callback == inSuppressFunc || len(m.written) > 0 && m.callback != inCustomizeDiff {
		return nil
	}
	return m.checkChanges()
}

func (tr *trial) fail(m moment, err error) {
	if err != nil && tr.failure == nil {
		tr.failure = fmt.Errorf("in %s, after writing %v: %w", m.callback, slices.Sorted(maps.Keys(m.written)), err)
	}
}

// enter asks the oracle at the start of a callback.
func (tr *trial) enter(s draw.Schema, d sdkv2.Data, in callback) moment {
	m := moment{
		request: tr.request, d: d, callback: in, schema: s, underNewServer: tr.underNewServer,
		ignoresChanges: tr.step.Ignore != nil, written: map[string]written{},
	}
	// Crossplane leaves the configuration out of an empty diff, and its Read has an old one.
	if in == inRead || in != inUnitTest && d.GetRawConfig().IsNull() {
		m.config = cty.NilVal
	}
	tr.calls[in]++
	tr.ask(m)
	return m
}

func (tr *trial) ask(m moment) {
	if tr.failure == nil {
		tr.fail(m, tr.judge(m))
	}
}

// choose makes a choice that stays the same while the case shrinks.
func (tr *trial) choose(n int, about ...any) int {
	return int(crc32.ChecksumIEEE(fmt.Append(nil, tr.Seed, about))>>8) % n
}

// write gives some attributes the values of another step, by d.Set or by Set, and asks
// the oracle again.
func (tr *trial) write(m moment, d *schema.ResourceData) {
	before := m.changesByName()
	values := m.schema.Value(tr.Steps[tr.choose(2, m.callback)*(len(tr.Steps)-1)].Config)
	for _, f := range m.schema {
		v := values.GetAttr(f.Name)
		if _, hasDrifted := tr.drifted.Item(f.Name); hasDrifted && m.callback == inRead {
			v = m.schema.Value(tr.drifted).GetAttr(f.Name)
		} else if tr.choose(4, m.callback, f.Name) > 0 {
			continue
		}
		if !f.Holds(draw.WriteOnly) {
			tr.writeOne(m, d, f, v)
		}
	}
	if m.callback == inRead {
		tr.drifted = draw.Expr{}
	}
	if len(m.written) == 0 {
		return
	}
	tr.ask(m)
	if after := m.changesByName(); !maps.Equal(before, after) {
		tr.fail(m, draw.Violation{Rule: ruleChange, Detail: fmt.Sprintf("HasChange was %v, and is %v", before, after)})
	}
}

func (tr *trial) writeOne(m moment, d *schema.ResourceData, f draw.Field, v cty.Value) {
	w := written{native: v, exact: f.Has(draw.Native) || tr.choose(2, f.Name) == 0}
	if !f.Has(draw.Native) {
		w.datum = datumOfCty(f, v)
	}
	var err error
	if w.exact {
		err = sdkv2.Set(d, f.Name, value.FromCty(v))
	}
	// Where Set reports a panic of the SDK's, d.Set must panic too, which skips the case.
	if !w.exact || errors.Is(err, sdkdata.ErrPanic) {
		err = errors.Join(err, d.Set(f.Name, goOfDatum(f, withZeros(f, w.datum))))
	}
	if m.written[f.Name] = w; err != nil && w.exact {
		tr.fail(m, draw.Violation{Rule: ruleError, Detail: "Set: " + err.Error()})
	}
}

func (tr *trial) customize(s draw.Schema, d *schema.ResourceDiff) error {
	m := tr.enter(s, d, inCustomizeDiff)
	for _, f := range s {
		if f.Has(draw.SetNewComputed) && d.GetRawConfig().GetAttr(f.Name).IsNull() && d.HasChange(draw.Other) {
			m.written[f.Name] = written{datum: unknownDatum{}}
		}
	}
	err := s.Customize(d, func(d *schema.ResourceDiff, name string, x any) error {
		f, _ := s.Field(name)
		w := written{datum: datumOfGo(f, x), exact: tr.choose(2, name) == 0}
		if m.written[name] = w; w.exact {
			return sdkv2.SetNew(d, name, x)
		}
		return d.SetNew(name, x)
	})
	if err != nil {
		tr.fail(m, draw.Violation{Rule: ruleError, Detail: err.Error()})
	} else if len(m.written) > 0 {
		tr.ask(m)
	}
	return err
}

func (tr *trial) resource(s draw.Schema) *schema.Resource {
	r := s.Resource()
	apply := func(in callback) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
		return CRUD(func(d *schema.ResourceData) error {
			m := tr.enter(s, d, in)
			if tr.step.Failure != draw.FailsEarly {
				d.SetId("id")
				tr.write(m, d)
			}
			if tr.step.Failure == draw.NoFailure {
				return nil
			}
			d.Partial(tr.step.Partial && in == inUpdate)
			return errors.New("the API is down")
		})
	}
	r.CreateContext, r.UpdateContext = apply(inCreate), apply(inUpdate)
	r.ReadContext = CRUD(func(d *schema.ResourceData) error {
		if m := tr.enter(s, d, inRead); !tr.step.NoRefresh {
			tr.write(m, d)
		}
		return nil
	})
	r.DeleteContext = CRUD(func(d *schema.ResourceData) error {
		tr.enter(s, d, inDelete)
		return nil
	})
	r.Importer.StateContext = func(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
		tr.write(tr.enter(s, d, inImporter), d)
		return []*schema.ResourceData{d}, nil
	}
	r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { return tr.customize(s, d) }
	r.Schema[draw.Other].DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
		tr.enter(s, d, inSuppressFunc)
		return false
	}
	return r
}

func providerOf(r *schema.Resource) *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": r}}
}

func extendedServer(p *schema.Provider, e sdkv2.Extension) tfprotov5.ProviderServer {
	return fixture.Must(sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": e}}))
}

// serve takes the steps through a protocol server. Whether a step succeeds is no
// concern of this oracle.
func (tr *trial) serve(underNewServer bool, schemaAt func(draw.Step) draw.Schema) {
	tr.underNewServer = underNewServer
	var r *sdktest.Resource
	for i, step := range tr.Steps {
		s := schemaAt(step)
		if i == 0 || step.Plain != tr.step.Plain {
			p := providerOf(tr.resource(s))
			server := p.GRPCProvider()
			if underNewServer {
				server = extendedServer(p, s.Extension())
			}
			watched := spy{server, ImpliedType(s.Resource(), s.Extension()), &tr.request}
			next := fixture.Must(sdktest.New(watched, "")).Resource("test_thing")
			if r != nil {
				next.Stored = r.Stored
			}
			r = next
		}
		switch tr.step = step; step.Op {
		case draw.Apply:
			r.Apply(s.Source(step))
		case draw.Drift:
			tr.drifted = step.Config
		case draw.Refresh:
			r.Refresh()
		case draw.Import:
			r.Import("id")
		}
	}
	r.Destroy()
}

// A spy decodes each request with cty, for the oracle.
type spy struct {
	tfprotov5.ProviderServer
	ty      cty.Type
	request *request
}

func (s spy) decode(wire *tfprotov5.DynamicValue) cty.Value {
	return fixture.Must(ctymsgpack.Unmarshal(wire.MsgPack, s.ty))
}

func (s spy) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	*s.request = request{config: s.decode(req.Config), state: s.decode(req.PriorState), isPlan: true}
	return s.ProviderServer.PlanResourceChange(ctx, req)
}

func (s spy) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	*s.request = request{config: s.decode(req.Config), plan: s.decode(req.PlannedState), state: s.decode(req.PriorState)}
	return s.ProviderServer.ApplyResourceChange(ctx, req)
}

func (s spy) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	*s.request = request{state: s.decode(req.CurrentState)}
	return s.ProviderServer.ReadResource(ctx, req)
}

func (s spy) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	*s.request = request{}
	return s.ProviderServer.ImportResourceState(ctx, req)
}

// rawConfig returns a configuration as JSON would have it, and as a value.
func rawConfig(s draw.Schema, step draw.Step) (Object, cty.Value) {
	root, v := draw.Field{Kind: draw.Object, Body: s}, s.Value(step.Config)
	return goOfDatum(root, datumOfCty(root, v)).(Object), v
}

func reconcileEach(t *testing.T, tr *trial) {
	s := tr.Schema.Plain()
	r := tr.resource(s)
	managed := crossplane.New(r)
	var params crossplane.Parameters
	for _, step := range tr.Steps {
		step.Ignore = nil
		switch tr.step = step; step.Op {
		case draw.Apply:
			var config cty.Value
			params, config = rawConfig(s, step)
			tr.request = request{config: asInJSON(config, params), isPlan: true}
		case draw.Drift:
			tr.drifted = step.Config
		case draw.Import:
			managed.Restart()
		}
		if _, err := managed.Reconcile(t.Context(), params); errors.Is(err, crossplane.ErrReplace) {
			managed = crossplane.New(r)
		}
	}
	_ = managed.Delete(t.Context(), params) // only what its callbacks see matters
}

// asInJSON returns the configuration without the null map entries that params lacks.
func asInJSON(config cty.Value, params Object) cty.Value {
	return fixture.Must(ctyjson.Unmarshal(fixture.Must(json.Marshal(params)), config.Type()))
}

func unitTestEach(t *testing.T, tr *trial) {
	s := tr.Schema.Plain()
	for _, step := range tr.Steps {
		if step.Op == draw.Apply {
			params, config := rawConfig(s, step)
			tr.request = request{config: asInJSON(config, params)}
			d := schema.TestResourceDataRaw(t, s.Resource().Schema, params)
			tr.write(tr.enter(s, d, inUnitTest), d)
		}
	}
}

// try returns the first thing that judge finds wrong.
func try(t *testing.T, take host, c draw.Case, judge func(moment) error, calls map[callback]int) error {
	tr := &trial{Case: c, judge: judge, calls: calls}
	take(t, tr)
	return tr.failure
}
