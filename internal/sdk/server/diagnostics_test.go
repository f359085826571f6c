package server_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

//lint:file-ignore SA1019 providers still use the callbacks that take no context

func TestDiagnosticsStopWhereAPathHasNoKey(t *testing.T) {
	for _, key := range []cty.Value{cty.NullVal(cty.String), cty.UnknownVal(cty.Number), cty.StringVal("s3cret").Mark("sensitive")} {
		if path := sdkv2.Diagnostics(cty.GetAttrPath("tags").Index(key).NewErrorf("wrong"))[0].AttributePath; len(path) != 1 {
			t.Errorf("got %#v", path)
		}
	}
	resp := fixture.Must(FlagThing().Server().ReadResource(t.Context(), &tfprotov5.ReadResourceRequest{TypeName: "test_thing", CurrentState: new(tfprotov5.DynamicValue)}))
	if resp.Diagnostics[0].Attribute != nil {
		t.Errorf("an error of the whole object is at %v", resp.Diagnostics[0].Attribute)
	}
}

func withoutContext(f func(sdkv2.Data)) func(*schema.ResourceData, any) error {
	return func(d *schema.ResourceData, _ any) error {
		f(d)
		return nil
	}
}

func withContext(f func(sdkv2.Data)) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return CRUD(func(d *schema.ResourceData) error { return withoutContext(f)(d, nil) })
}

// callbackPlaces puts f in one callback each. The thing has the fields of
// MixedFields, and so do its provider and its data source.
var callbackPlaces = map[string]func(thing *Thing, f func(sdkv2.Data)){
	"CreateContext": func(thing *Thing, f func(sdkv2.Data)) { thing.CreateContext = withContext(f) },
	"ReadContext":   func(thing *Thing, f func(sdkv2.Data)) { thing.ReadContext = withContext(f) },
	"UpdateContext": func(thing *Thing, f func(sdkv2.Data)) { thing.UpdateContext = withContext(f) },
	"DeleteContext": func(thing *Thing, f func(sdkv2.Data)) { thing.DeleteContext = withContext(f) },
	"CreateWithoutTimeout": func(thing *Thing, f func(sdkv2.Data)) {
		thing.CreateContext, thing.CreateWithoutTimeout = nil, withContext(f)
	},
	"Read":   func(thing *Thing, f func(sdkv2.Data)) { thing.ReadContext, thing.Read = nil, withoutContext(f) },
	"Update": func(thing *Thing, f func(sdkv2.Data)) { thing.UpdateContext, thing.Update = nil, withoutContext(f) },
	"Exists": func(thing *Thing, f func(sdkv2.Data)) {
		thing.Exists = func(d *schema.ResourceData, meta any) (bool, error) { return true, withoutContext(f)(d, meta) }
	},
	"CustomizeDiff": func(thing *Thing, f func(sdkv2.Data)) {
		thing.Customize(func(d *schema.ResourceDiff) error {
			f(d)
			return nil
		})
	},
	"DiffSuppressFunc": func(thing *Thing, f func(sdkv2.Data)) {
		thing.Schema["other"].DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
			f(d)
			return false
		}
	},
	"StateContext": func(thing *Thing, f func(sdkv2.Data)) {
		thing.Importer.StateContext = func(_ context.Context, d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
			return []*schema.ResourceData{d}, withoutContext(f)(d, meta)
		}
	},
	"State": func(thing *Thing, f func(sdkv2.Data)) {
		thing.Importer = &schema.ResourceImporter{State: func(d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
			return []*schema.ResourceData{d}, withoutContext(f)(d, meta)
		}}
	},
	"ConfigureContextFunc": func(thing *Thing, f func(sdkv2.Data)) {
		thing.Provider.ConfigureContextFunc = func(ctx context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return nil, withContext(f)(ctx, d, nil)
		}
	},
	"ConfigureFunc": func(thing *Thing, f func(sdkv2.Data)) {
		thing.Provider.ConfigureFunc = func(d *schema.ResourceData) (any, error) { return nil, withoutContext(f)(d, nil) }
	},
	"ConfigureProvider": func(thing *Thing, f func(sdkv2.Data)) {
		thing.Provider.ConfigureProvider = func(_ context.Context, req schema.ConfigureProviderRequest, _ *schema.ConfigureProviderResponse) {
			f(req.ResourceData)
		}
	},
	"data source": func(thing *Thing, f func(sdkv2.Data)) {
		thing.Provider.DataSourcesMap["test_query"].ReadContext = withContext(f)
	},
}

func eachCallback(t *testing.T, f func(sdkv2.Data), test func(*testing.T, *Thing)) {
	for name, place := range callbackPlaces {
		for kind, e := range map[string]sdkv2.Extension{"no Extension": {}, "Extension": {Nullable: []string{"b"}, Native: Anything}} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				thing := NewThing(MixedFields(), e)
				thing.Provider.Schema = MixedFields()
				thing.Provider.DataSourcesMap = map[string]*schema.Resource{"test_query": {Schema: MixedFields(), ReadContext: CRUD(func(d *schema.ResourceData) error {
					d.SetId("id")
					return nil
				})}}
				place(thing, f)
				test(t, thing)
			})
		}
	}
}

func readPortAsText(d sdkv2.Data) { tfvalue.Get[string](d, "tls.0.port") }

// firstFailure runs every kind of callback, and stops at the first step that fails.
func firstFailure(server tfprotov5.ProviderServer) (sdktest.Step, error) {
	p, err := sdktest.New(server, "")
	if err != nil {
		return sdktest.Step{}, err
	}
	r := p.Resource("test_thing")
	for _, take := range []func() sdktest.Step{
		func() sdktest.Step { return p.ReadData("test_query", ``) },
		func() sdktest.Step { return r.Apply(`other = "x"`) },
		func() sdktest.Step { return r.Apply(`other = "y"`) },
		func() sdktest.Step { return r.Import("id") },
		r.Destroy,
	} {
		if step := take(); step.Err() != nil {
			return step, step.Err()
		}
	}
	return sdktest.Step{}, nil
}

func TestMistakeIsADiagnosticInEveryCallback(t *testing.T) {
	eachCallback(t, readPortAsText, func(t *testing.T, thing *Thing) {
		step, err := firstFailure(thing.Server())
		Fails(t, err, "tls.0.port: wrong type")
		path := tftypes.NewAttributePath().WithAttributeName("tls").WithElementKeyInt(0).WithAttributeName("port")
		for _, d := range step.Diagnostics {
			if !path.Equal(d.Attribute) {
				t.Errorf("the diagnostic %q points at %v", d.Summary, d.Attribute)
			}
		}
	})
}

func TestMistakePanicsWithNoSetUp(t *testing.T) {
	eachCallback(t, readPortAsText, func(t *testing.T, thing *Thing) {
		p := PanicOf(func() { _, _ = firstFailure(thing.PlainServer()) })
		if _, ok := p.(*value.Error); !ok {
			t.Errorf("the panic is %v", p)
		}
	})
}

func TestOtherPanicsPassThrough(t *testing.T) {
	boom := errors.New("boom")
	eachCallback(t, func(sdkv2.Data) { panic(boom) }, func(t *testing.T, thing *Thing) {
		if p := PanicOf(func() { _, _ = firstFailure(thing.Server()) }); p != any(boom) {
			t.Errorf("the panic is %v", p)
		}
	})
}

func TestMistakeKeepsStateAsAnyFailureDoes(t *testing.T) {
	EachCase(t, map[string]sdkv2.Extension{"no Extension": {}, "Extension": {Nullable: []string{"s"}, Native: Anything}}, func(r *tofutest.Run, e sdkv2.Extension) {
		var mistaken atomic.Bool
		thing := NewThing(MixedFields(), e)
		thing.ReadsWith(func(d *schema.ResourceData) error {
			if mistaken.Load() {
				readPortAsText(d)
			}
			return nil
		})
		thing.ReadContext = schema.NoopContext
		thing.Start(r)

		mistaken.Store(true)
		step := r.TryApply(`s = "one"`)
		Fails(r, step.Err(), "tls.0.port")
		Must(r, Has(step.State, sdktest.Want{"id": "id", "s": "one"}))
		mistaken.Store(false)
		r.Apply(`s = "one"`, sdktest.Replace, nil) // it was tainted

		mistaken.Store(true)
		step = r.TryApply(`s = "two"`)
		Fails(r, step.Err(), "tls.0.port")
		stored := "two" // by the SDK
		if e.Nullable != nil {
			stored = "one"
		}
		Must(r, Has(step.State, sdktest.Want{"id": "id", "s": stored}))
	})
}

func TestADiagnosticPointsAtTheKeyOfAMap(t *testing.T) {
	step := NewThing(Fields{"tags": StringMap()}, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
		tfvalue.Get[int](d, `tags["a.b"]`)
		return nil
	}).Instance().Plan(``)
	if want := tftypes.NewAttributePath().WithAttributeName("tags").WithElementKeyString("a.b"); !want.Equal(step.Diagnostics[0].Attribute) {
		t.Errorf("got %v", step.Diagnostics[0].Attribute)
	}
}
