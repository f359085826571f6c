package sdkv2_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

//lint:file-ignore SA1019 providers still use the callbacks that take no context

// The root package's four functions, which are the only ones that may panic.

func frontDoorFields() fields {
	f := oneOfEachType()
	f["f"] = optional(schema.TypeFloat)
	f["tls"] = optional(schema.TypeList, blocksOf(fields{"port": optional(schema.TypeInt)}))
	return f
}

func equal[T any](path string, got, wanted T) error {
	if !reflect.DeepEqual(got, wanted) {
		return fmt.Errorf("%s: got %#v, want %#v", path, got, wanted)
	}
	return nil
}

// panicOf returns what f panics with, or nil.
func panicOf(f func()) (p any) {
	defer func() { p = recover() }()
	f()
	return nil
}

func TestGetAndLookupReadEachType(t *testing.T) {
	type mode string
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		thing := newThing(frontDoorFields(), sdkv2.Extension{})
		thing.CreateContext = crud(func(d *schema.ResourceData) error {
			return errors.Join(thing.send(d),
				equal("b", tfvalue.Lookup[bool](d, "b"), value.Of(false)),
				equal("i", tfvalue.Get[int64](d, "i"), 1<<53+1),
				equal("f", tfvalue.Get[float64](d, "f"), 0.1),
				equal("s", tfvalue.Get[mode](d, "s"), "fast"),
				equal("l", tfvalue.Get[[]mode](d, "l"), []mode{"", "a"}),
				equal("u", tfvalue.Lookup[[]string](d, "u"), value.Of([]string{"z"})),
				equal("m", tfvalue.Get[map[string]string](d, "m"), map[string]string{"a.b": "v"}),
				equal("a key", tfvalue.Get[string](d, `m["a.b"]`), "v"),
				equal("tls.0.port", tfvalue.Get[int](d, "tls.0.port"), 443),
				equal("tls.#", tfvalue.Get[int](d, "tls.#"), 1),
				equal("no such block", tfvalue.Lookup[int](d, "tls.1.port"), value.Null[int]()),
				equal("unset", tfvalue.Lookup[string](d, "other"), value.Null[string]()),
				equal("unset", tfvalue.Get[string](d, "other"), ""),
				d.Set("other", "written"),
				equal("written", tfvalue.Get[string](d, "other"), "written"))
		})
		start(thing)
		r.Apply("b = false\ni = 9007199254740993\nf = 0.1\ns = \"fast\"\nl = [\"\", \"a\"]\nu = [\"z\"]\nm = {\"a.b\" = \"v\"}\ntls { port = 443 }", sdktest.Create, nil)
	})
}

func TestIfChangedGivesTheNewValueOrAZero(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		start(newThing(frontDoorFields(), sdkv2.Extension{}).inUpdate(func(d *schema.ResourceData) error {
			return errors.Join(
				equal("unchanged", tfvalue.IfChanged[float64](d, "f"), nil),
				equal("unchanged set", tfvalue.IfChanged[[]string](d, "u"), nil),
				equal("never set", tfvalue.IfChanged[string](d, "other"), nil),
				equal("edited", tfvalue.IfChanged[int](d, "i"), fixture.Ptr(2)),
				equal("edited in a block", tfvalue.IfChanged[int](d, "tls.0.port"), fixture.Ptr(8443)),
				equal("removed bool", tfvalue.IfChanged[bool](d, "b"), fixture.Ptr(false)),
				equal("removed string", tfvalue.IfChanged[string](d, "s"), fixture.Ptr("")),
				equal("removed list", tfvalue.IfChanged[[]string](d, "l"), &[]string{}),
				equal("removed map", tfvalue.IfChanged[map[string]string](d, "m"), &map[string]string{}),
				equal("Changed of unchanged paths", tfvalue.Changed(d, "f", "u"), false),
				equal("Changed of one changed path", tfvalue.Changed(d, "f", "tls"), true))
		}))
		const kept = "f = 0.5\nu = [\"z\"]\n"
		r.Apply(kept+"b = true\ni = 1\ns = \"x\"\nl = [\"a\"]\nm = {k = \"v\"}\ntls { port = 443 }", sdktest.Create, nil)
		r.Apply(kept+"i = 2\ntls { port = 8443 }", sdktest.Update, nil)
	})
}

func TestFrontDoorSeesNullableAndNativeChanges(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		e := sdkv2.Extension{Nullable: []string{"b", "l"}, Native: nativeAttribute("zones", cty.List(cty.String))}
		newThing(frontDoorFields(), e).inUpdate(func(d *schema.ResourceData) error {
			return errors.Join(
				equal("Changed", tfvalue.Changed(d, "b"), true),
				equal("false to unset", tfvalue.IfChanged[bool](d, "b"), fixture.Ptr(false)),
				equal("Lookup", tfvalue.Lookup[bool](d, "b"), value.Null[bool]()),
				equal("unset to empty", tfvalue.IfChanged[[]string](d, "l"), &[]string{}),
				equal("Native", tfvalue.IfChanged[[]string](d, "zones"), &[]string{"a"}))
		}).start(r)
		r.Apply(`b = false`, sdktest.Create, nil)
		r.Apply("l = []\nzones = [\"a\"]", sdktest.Update, nil)
	})
}

func TestNothingThatAUserConfiguresFailsTheFrontDoor(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		e := sdkv2.Extension{Nullable: []string{"m"}, Native: &types.Block{Attributes: attributes{
			"zones": {Type: cty.List(cty.String), Optional: true}, "flags": {Type: cty.Map(cty.Bool), Optional: true},
		}}}
		readAll := func(d sdkv2.Data) error {
			if p := panicOf(func() {
				readInEveryWay[int64](d, "i", "tls.0.port", "tls.7.port", "tls.#", "l.#")
				readInEveryWay[float64](d, "f")
				readInEveryWay[string](d, "s", "l.0", "m.k", "zones.1")
				readInEveryWay[[]string](d, "l", "u", "zones")
				readInEveryWay[map[string]string](d, "m")
				readInEveryWay[map[string]bool](d, "flags")
			}); p != nil {
				return fmt.Errorf("in a %T: %v", d, p)
			}
			return nil
		}
		thing := newThing(frontDoorFields(), e).customize(func(d *schema.ResourceDiff) error { return readAll(d) })
		thing.readsWith(func(d *schema.ResourceData) error { return errors.Join(readAll(d), thing.read(d), readAll(d)) }).inUpdate(func(d *schema.ResourceData) error {
			if tfvalue.Get[string](d, "other") != "nulls" {
				return nil
			}
			return errors.Join(
				equal("zones", tfvalue.Get[[]string](d, "zones"), []string{"", "a"}),
				equal("flags", tfvalue.Lookup[map[string]bool](d, "flags"), value.Of(map[string]bool{"k": false})))
		}).start(r)
		r.Apply(``, sdktest.Create, nil)
		for _, config := range []string{
			"other = \"nulls\"\nzones = [null, \"a\"]\nflags = {k = null}\nm = {k = null}\ntls {}",
			"i = 9223372036854775807\nf = 1e300\nl = [\"\"]\nu = [\"\"]",
			"i = unknown(1)\nl = [\"a\", unknown(\"b\")]\nu = [unknown(\"b\")]\nm = {k = unknown(\"v\")}\nzones = [\"a\", unknown(\"b\")]\ntls { port = unknown(1) }",
			"l = unknown([\"c\"])\nflags = unknown({k = true})",
			``,
		} {
			r.Apply(config, sdktest.Update, nil)
		}
	})
}

// readInEveryWay is for a test that only asks whether a read panics.
func readInEveryWay[T any](d sdkv2.Data, paths ...string) {
	for _, path := range paths {
		tfvalue.Get[T](d, path)
		tfvalue.Lookup[T](d, path)
		tfvalue.IfChanged[T](d, path)
		tfvalue.Changed(d, path)
	}
}

func TestMistakePanicsWithItsPathWhateverTheValue(t *testing.T) {
	for about, c := range map[string]struct {
		mistake func(sdkv2.Data)
		path    string
		cause   error // nil if the design does not name one
	}{
		"Get of a misspelt name":       {func(d sdkv2.Data) { tfvalue.Get[string](d, "othr") }, "othr", value.ErrNoAttribute},
		"Lookup of a misspelt name":    {func(d sdkv2.Data) { tfvalue.Lookup[int](d, "tls.0.prot") }, "tls.0.prot", value.ErrNoAttribute},
		"Changed of a misspelt name":   {func(d sdkv2.Data) { tfvalue.Changed(d, "s", "othr") }, "othr", value.ErrNoAttribute},
		"IfChanged of a misspelt name": {func(d sdkv2.Data) { tfvalue.IfChanged[string](d, "othr") }, "othr", value.ErrNoAttribute},
		"a wrong type":                 {func(d sdkv2.Data) { tfvalue.Get[string](d, "tls.0.port") }, "tls.0.port", value.ErrType},
		"IfChanged of a wrong type":    {func(d sdkv2.Data) { tfvalue.IfChanged[bool](d, "i") }, "i", value.ErrType},
		"a wrong element type":         {func(d sdkv2.Data) { tfvalue.Get[[]int](d, "l") }, "l", value.ErrType},
		"a slice of a map":             {func(d sdkv2.Data) { tfvalue.Lookup[[]string](d, "m") }, "m", value.ErrType},
		"an int of a float":            {func(d sdkv2.Data) { tfvalue.Get[int](d, "f") }, "f", nil},
		"a T that could overflow":      {func(d sdkv2.Data) { tfvalue.Get[int32](d, "i") }, "i", nil},
	} {
		for _, config := range []object{nil, {"i": 1, "f": 2, "s": "x", "l": []any{"a"}, "m": object{"k": "v"}, "tls": []any{object{"port": 1}}}} {
			d := schema.TestResourceDataRaw(t, newThing(frontDoorFields(), sdkv2.Extension{}).Schema, config)
			p := panicOf(func() { c.mistake(d) })
			switch err, ok := p.(*value.Error); {
			case !ok:
				t.Errorf("%s in %v: the panic is %v", about, config, p)
			case !strings.HasPrefix(err.Path(), c.path):
				t.Errorf("%s in %v: the path is %q", about, config, err.Path())
			case c.cause != nil && !errors.Is(err, c.cause):
				t.Errorf("%s in %v: %v is not %v", about, config, err, c.cause)
			}
		}
	}
}

// A user could give these a value that T cannot hold, so no value may let them pass.
func TestReadThatAUserCouldBreakIsRefusedWhateverTheValue(t *testing.T) {
	thing := newThing(fields{}, sdkv2.Extension{Native: &types.Block{Attributes: attributes{"any": anything.Attributes["any"], "n": numbered.Attributes["n"]}}})
	for path, read := range map[string]func(*schema.ResourceData){
		"any": func(d *schema.ResourceData) { tfvalue.Get[string](d, "any") },
		"n":   func(d *schema.ResourceData) { tfvalue.Get[int](d, "n") },
	} {
		thing.CreateContext = crud(func(d *schema.ResourceData) error {
			read(d)
			return thing.send(d)
		})
		for _, config := range []string{``, "any = \"x\"\nn = 1"} {
			fails(t, thing.resource().Apply(config).Err(), path+": ")
		}
	}
}

// callbackPlaces puts f in one callback each. The thing has the fields of
// frontDoorFields, and so do its provider and its data source.
var callbackPlaces = map[string]func(thing *testThing, f func(sdkv2.Data)){
	"CreateContext": func(thing *testThing, f func(sdkv2.Data)) { thing.CreateContext = withContext(f) },
	"ReadContext":   func(thing *testThing, f func(sdkv2.Data)) { thing.ReadContext = withContext(f) },
	"UpdateContext": func(thing *testThing, f func(sdkv2.Data)) { thing.UpdateContext = withContext(f) },
	"DeleteContext": func(thing *testThing, f func(sdkv2.Data)) { thing.DeleteContext = withContext(f) },
	"CreateWithoutTimeout": func(thing *testThing, f func(sdkv2.Data)) {
		thing.CreateContext, thing.CreateWithoutTimeout = nil, withContext(f)
	},
	"Read":   func(thing *testThing, f func(sdkv2.Data)) { thing.ReadContext, thing.Read = nil, withoutContext(f) },
	"Update": func(thing *testThing, f func(sdkv2.Data)) { thing.UpdateContext, thing.Update = nil, withoutContext(f) },
	"Exists": func(thing *testThing, f func(sdkv2.Data)) {
		thing.Exists = func(d *schema.ResourceData, meta any) (bool, error) { return true, withoutContext(f)(d, meta) }
	},
	"CustomizeDiff": func(thing *testThing, f func(sdkv2.Data)) {
		thing.customize(func(d *schema.ResourceDiff) error {
			f(d)
			return nil
		})
	},
	"DiffSuppressFunc": func(thing *testThing, f func(sdkv2.Data)) {
		thing.Schema["other"].DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
			f(d)
			return false
		}
	},
	"StateContext": func(thing *testThing, f func(sdkv2.Data)) {
		thing.Importer.StateContext = func(_ context.Context, d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
			return []*schema.ResourceData{d}, withoutContext(f)(d, meta)
		}
	},
	"State": func(thing *testThing, f func(sdkv2.Data)) {
		thing.Importer = &schema.ResourceImporter{State: func(d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
			return []*schema.ResourceData{d}, withoutContext(f)(d, meta)
		}}
	},
	"ConfigureContextFunc": func(thing *testThing, f func(sdkv2.Data)) {
		thing.provider.ConfigureContextFunc = func(ctx context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return nil, withContext(f)(ctx, d, nil)
		}
	},
	"ConfigureFunc": func(thing *testThing, f func(sdkv2.Data)) {
		thing.provider.ConfigureFunc = func(d *schema.ResourceData) (any, error) { return nil, withoutContext(f)(d, nil) }
	},
	"ConfigureProvider": func(thing *testThing, f func(sdkv2.Data)) {
		thing.provider.ConfigureProvider = func(_ context.Context, req schema.ConfigureProviderRequest, _ *schema.ConfigureProviderResponse) {
			f(req.ResourceData)
		}
	},
	"data source": func(thing *testThing, f func(sdkv2.Data)) {
		thing.provider.DataSourcesMap["test_query"].ReadContext = withContext(f)
	},
}

func withContext(f func(sdkv2.Data)) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return crud(func(d *schema.ResourceData) error { return withoutContext(f)(d, nil) })
}

func withoutContext(f func(sdkv2.Data)) func(*schema.ResourceData, any) error {
	return func(d *schema.ResourceData, _ any) error {
		f(d)
		return nil
	}
}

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

func eachCallback(t *testing.T, f func(sdkv2.Data), test func(*testing.T, *testThing)) {
	for name, place := range callbackPlaces {
		for kind, e := range map[string]sdkv2.Extension{"no Extension": {}, "Extension": {Nullable: []string{"b"}, Native: anything}} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				thing := newThing(frontDoorFields(), e)
				thing.provider.Schema = frontDoorFields()
				thing.provider.DataSourcesMap = map[string]*schema.Resource{"test_query": {Schema: frontDoorFields(), ReadContext: crud(func(d *schema.ResourceData) error {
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

func TestMistakeIsADiagnosticInEveryCallback(t *testing.T) {
	eachCallback(t, readPortAsText, func(t *testing.T, thing *testThing) {
		step, err := firstFailure(thing.server())
		fails(t, err, "tls.0.port: wrong type")
		path := tftypes.NewAttributePath().WithAttributeName("tls").WithElementKeyInt(0).WithAttributeName("port")
		for _, d := range step.Diagnostics {
			if !path.Equal(d.Attribute) {
				t.Errorf("the diagnostic %q points at %v", d.Summary, d.Attribute)
			}
		}
	})
}

func TestMistakePanicsWithNoSetUp(t *testing.T) {
	eachCallback(t, readPortAsText, func(t *testing.T, thing *testThing) {
		p := panicOf(func() { _, _ = firstFailure(thing.plainServer()) })
		if _, ok := p.(*value.Error); !ok {
			t.Errorf("the panic is %v", p)
		}
	})
}

func TestOtherPanicsPassThrough(t *testing.T) {
	boom := errors.New("boom")
	eachCallback(t, func(sdkv2.Data) { panic(boom) }, func(t *testing.T, thing *testThing) {
		if p := panicOf(func() { _, _ = firstFailure(thing.server()) }); p != any(boom) {
			t.Errorf("the panic is %v", p)
		}
	})
}

func TestMistakeKeepsStateAsAnyFailureDoes(t *testing.T) {
	eachCase(t, map[string]sdkv2.Extension{"no Extension": {}, "Extension": {Nullable: []string{"s"}, Native: anything}}, func(r *tofutest.Run, e sdkv2.Extension) {
		var mistaken atomic.Bool
		thing := newThing(frontDoorFields(), e)
		thing.readsWith(func(d *schema.ResourceData) error {
			if mistaken.Load() {
				readPortAsText(d)
			}
			return nil
		})
		thing.ReadContext = schema.NoopContext
		thing.start(r)

		mistaken.Store(true)
		step := r.TryApply(`s = "one"`)
		fails(r, step.Err(), "tls.0.port")
		must(r, has(step.State, sdktest.Want{"id": "id", "s": "one"}))
		mistaken.Store(false)
		r.Apply(`s = "one"`, sdktest.Replace, nil) // it was tainted

		mistaken.Store(true)
		step = r.TryApply(`s = "two"`)
		fails(r, step.Err(), "tls.0.port")
		stored := "two" // by the SDK
		if e.Nullable != nil {
			stored = "one"
		}
		must(r, has(step.State, sdktest.Want{"id": "id", "s": stored}))
	})
}

func TestFrontDoorAllocations(t *testing.T) {
	fixture.SkipAllocs(t)
	thing := newThing(fields{
		"flag": optional(schema.TypeBool),
		"rule": optional(schema.TypeList, blocksOf(fields{"port": optional(schema.TypeInt)})),
	}, sdkv2.Extension{})
	calls := 0
	count := crud(func(d *schema.ResourceData) error {
		calls++
		d.SetId("id")
		err := d.Set("other", "written")
		if n := testing.AllocsPerRun(100, func() {
			_ = tfvalue.Get[int](d, "rule.0.port")
			_ = tfvalue.Lookup[bool](d, "flag")
			_, _ = value.Get[int](sdkv2.Input(d), "rule.0.port")
			_ = tfvalue.GetChange[int](d, "rule.0.port")
			_ = tfvalue.ChangedExcept(d, "rule")
		}); n > 0 {
			t.Errorf("%v allocations in call %d", n, calls)
		}
		return err
	})
	thing.CreateContext, thing.ReadContext, thing.UpdateContext = count, count, count
	r := thing.resource()
	must(t, r.Apply("rule { port = 1000 }").Err())
	must(t, r.Apply("rule { port = 2000 }").Err())
	if calls < 3 {
		t.Errorf("only %d callbacks ran", calls)
	}
}
