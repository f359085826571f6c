package sdkv2_test

//lint:file-ignore SA1019 providers still use the callbacks that take no context

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

func TestWrongExtensionFailsAtStartUp(t *testing.T) {
	f := fields{
		"required": optional(schema.TypeString, required), "secret": optional(schema.TypeString, writeOnly), "default": optional(schema.TypeBool, defaults(true)),
		"fine": optional(schema.TypeSet, flagAndNumber()),
	}
	native := func(name string, a types.Attribute) sdkv2.Extension {
		return sdkv2.Extension{Native: &types.Block{Attributes: attributes{name: &a}}}
	}
	flag := types.Attribute{Type: cty.Bool, Optional: true}
	for about, e := range map[string]sdkv2.Extension{
		`fine.flga: cannot be Nullable: no such attribute "flga"; did you mean "flag"`: nullable("fine.flga"),
		"leave indexes out": nullable("fine.0.flag"), "required: cannot be Nullable": nullable("required"), "write-only": nullable("secret"),
		"has a default": nullable("default"), "blocks are never null": nullable("fine"),
		"fine: the SDK's schema has this name": native("fine", flag), "id: the SDK's": native("id", flag), "count: this name is reserved": native("count", flag),
		"Upper: a name": native("Upper", flag), "x: one of Required": native("x", types.Attribute{Type: cty.Bool}),
		"x: a NestedType needs protocol 6":  native("x", types.Attribute{Optional: true, NestedType: &types.Object{Nesting: types.NestingList}}),
		"x: a Native attribute cannot be w": native("x", types.Attribute{Type: cty.String, Optional: true, WriteOnly: true}),
		"x.c: protocol 5 cannot compute part": {Native: &types.Block{BlockTypes: blockTypes{"x": {
			Nesting: types.NestingList, ConfigMode: types.ConfigModeAttr, Block: types.Block{Attributes: attributes{"c": {Type: cty.Bool, Computed: true}}},
		}}}},
		"fine: ForceNew takes top-level":          {ForceNew: []string{"fine"}},
		"required.x: cannot be Nullable: no such": nullable("required.x"), "id: cannot be Nullable: the SDK keeps": nullable("id"),
		"x: cannot be Nullable: it is Native":           {Native: native("x", flag).Native, Nullable: []string{"x"}},
		"x: ForceNew does not apply to a computed-only": {Native: native("x", types.Attribute{Type: cty.Bool, Computed: true}).Native, ForceNew: []string{"x"}},
		"x: the SDK's protocol cannot carry optional": native("x", types.Attribute{
			Type: cty.ObjectWithOptionalAttrs(map[string]cty.Type{"a": cty.Bool}, []string{"a"}), Optional: true,
		}),
		"x: protocol 5 has no Computed or Sensitive blocks": {Native: &types.Block{BlockTypes: blockTypes{"x": {Nesting: types.NestingList, Sensitive: true}}}},
		"x: protocol 5 cannot hide part": {Native: &types.Block{BlockTypes: blockTypes{"x": {
			Nesting: types.NestingList, ConfigMode: types.ConfigModeAttr, Block: types.Block{Attributes: attributes{"c": {Type: cty.Bool, Optional: true, Sensitive: true}}},
		}}}},
	} {
		_, err := sdkv2.NewServer(newThing(f, e).provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": e}})
		fails(t, err, "resource test_thing: ")
		fails(t, err, about)
	}
	thing := flagThing()
	thing.UpdateContext = nil
	_, err := sdkv2.NewServer(thing.provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": native("x", flag)}, DataSources: map[string]sdkv2.Extension{"test_thing": {}}})
	fails(t, err, "x: it can be changed, but the resource has no Update")
	fails(t, err, `data source "test_thing" has an Extension`)

	thing.provider.DataSourcesMap = thing.provider.ResourcesMap
	forcing := sdkv2.Extension{Native: native("x", flag).Native, ForceNew: []string{"x"}}
	_, err = sdkv2.NewServer(thing.provider, sdkv2.Options{DataSources: map[string]sdkv2.Extension{"test_thing": forcing}})
	fails(t, err, "x: ForceNew does not apply to a data source")
}

func TestLegacyCallbacksSchemaFuncTimeoutsAndIdentity(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := flagThing()
		declared := thing.Schema
		read := func(d *schema.ResourceData, _ any) error {
			return errors.Join(fixture.Must(d.Identity()).Set("name", "n"), thing.read(d))
		}
		put := func(d *schema.ResourceData, meta any) error {
			if d.Timeout(schema.TimeoutUpdate) != time.Hour {
				return errors.New("the timeout was lost")
			}
			return errors.Join(has(sdkv2.Input(d), sdktest.Want{"timeouts.update": "1h"}), thing.send(d), read(d, meta))
		}
		*thing.Resource = schema.Resource{
			SchemaFunc: func() fields { return declared }, Create: put, Read: read, Update: put, Delete: schema.Noop,
			Exists:   func(*schema.ResourceData, any) (bool, error) { return true, nil },
			Timeouts: &schema.ResourceTimeout{Update: fixture.Ptr(time.Minute)},
			Identity: &schema.ResourceIdentity{SchemaFunc: func() fields { return fields{"name": {Type: schema.TypeString, RequiredForImport: true}} }},
			Importer: &schema.ResourceImporter{State: func(d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
				return []*schema.ResourceData{d}, has(sdkv2.Input(d), sdktest.Want{"flag": nil})
			}},
		}
		thing.start(r)
		const timeouts = "timeouts { update = \"1h\" }\n"
		r.Apply(timeouts+`flag = false`, sdktest.Create, nil)
		r.Settle(timeouts, sdktest.Update, sdktest.Want{"flag": nil})
		r.Import("id", sdktest.Want{"flag": nil})
		r.Destroy()
	})
}

func TestTheCallersProviderKeepsWorking(t *testing.T) {
	thing := flagThing()
	thing.provider.ConfigureContextFunc = func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
		return "for " + thing.provider.TerraformVersion, nil
	}
	var metas []any
	thing.CreateContext = nil
	thing.Create = func(d *schema.ResourceData, meta any) error { metas = append(metas, meta); return thing.send(d) }
	for range 2 {
		r := thing.resource()
		metas = append(metas, thing.provider.Meta())
		must(t, r.Apply(``).Err())
	}
	r := thing.resource()
	thing.provider.SetMeta("set by a test")
	must(t, r.Apply(``).Err())
	if fmt.Sprint(metas) != "[for 1.11.0 for 1.11.0 for 1.11.0 for 1.11.0 set by a test]" || thing.Create == nil || thing.CreateWithoutTimeout != nil || thing.provider.ResourcesMap["test_thing"] != thing.Resource {
		t.Error(metas)
	}
}

func TestMuxedAndUpgradedToProtocol6(t *testing.T) {
	t.Parallel()
	thing := newThing(fields{"flag": optional(schema.TypeBool)}, sdkv2.Extension{Nullable: []string{"flag"}, Native: anything})
	other := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_other": flagThing().Resource}}
	muxed := fixture.Must(tf5muxserver.NewMuxServer(t.Context(), thing.server, other.GRPCProvider))
	r := tofutest.NewResource(t, muxed.ProviderServer(), "", "test_thing")
	must(t, r.Apply("flag = false\nany = [1]").Check(sdktest.Create, sdktest.Want{"flag": false}))
	r.Serve6(fixture.Must(tf5to6server.UpgradeServer(t.Context(), muxed.ProviderServer)))
	must(t, r.Apply(`any = "x"`).Check(sdktest.Update, sdktest.Want{"flag": nil, "any": "x"}))
	must(t, r.Plan(`any = "x"`).Check(sdktest.None, nil))
}

func TestDataSource(t *testing.T) {
	t.Parallel()
	thing := flagThing()
	thing.provider.DataSourcesMap = map[string]*schema.Resource{"test_query": {
		Schema: fields{
			"filter": optional(schema.TypeList, blocksOf(fields{"flag": optional(schema.TypeBool), "n": optional(schema.TypeInt, defaults(0))})),
			"found":  optional(schema.TypeBool, result), "plain": optional(schema.TypeBool, result),
		},
		ReadContext: crud(func(d *schema.ResourceData) error {
			d.SetId("id")
			return errors.Join(has(sdkv2.Input(d), sdktest.Want{"filter": []object{{"n": 0}, {"flag": false, "n": 0}}}),
				sdkv2.Set(d, "found", nil), d.Set("plain", false), sdkv2.Set(d, "echo", fixture.Must(sdkv2.Config(d).At("any"))))
		}),
	}}
	server := fixture.Must(sdkv2.NewServer(thing.provider, sdkv2.Options{DataSources: map[string]sdkv2.Extension{"test_query": {
		Nullable: []string{"filter.flag", "found", "plain"},
		Native:   &types.Block{Attributes: attributes{"any": anything.Attributes["any"], "echo": {Type: cty.DynamicPseudoType, Computed: true}}},
	}}}))
	const body = "filter {}\nfilter { flag = false }\nany = {a = 1}"
	step := fixture.Must(sdktest.New(server, "")).ReadData("test_query", body)
	must(t, step.Check(sdktest.None, sdktest.Want{"filter.0.flag": nil, "filter.1.flag": false, "found": nil, "plain": false, "echo.a": 1}))

	r := tofutest.NewResource(t, server, "", "test_thing")
	r.Configure(``, "data \"test_query\" \"q\" {\n"+body+"\n}\noutput \"q\" { value = data.test_query.q }")
	r.Must("apply", "-auto-approve")
	const stored = `{"any":{"a":1},"echo":{"a":1},"filter":[{"flag":null,"n":0},{"flag":false,"n":0}],"found":null,"id":"id","plain":false}`
	if got := strings.TrimSpace(r.Must("output", "-json", "q")); got != stored {
		t.Errorf("got %s", got)
	}
}

func TestConcurrentCalls(t *testing.T) {
	thing := flagThing()
	echo := crud(func(d *schema.ResourceData) error {
		d.SetId("id")
		return sdkv2.Set(d, "flag", fixture.Must(sdkv2.Input(d).At("flag")))
	})
	thing.CreateContext, thing.ReadContext, thing.UpdateContext = echo, echo, echo
	p := fixture.Must(sdktest.New(thing.server(), ""))
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if err := p.CheckTriState("test_thing", "flag", `flag = var.value`, true); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}

func liveHeap() int64 {
	var stats runtime.MemStats
	for range 3 { // pools and cleanups take more than one
		runtime.GC()
		runtime.Gosched()
	}
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestCallsLeaveNothingBehind(t *testing.T) {
	thing, calls := flagThing(), 0
	thing.ReadContext = crud(func(d *schema.ResourceData) error {
		err := errors.Join(has(sdkv2.Input(d), sdktest.Want{"flag": nil}), sdkv2.Set(d, "other", strings.Repeat("x", 1000)))
		if calls++; calls%3 == 1 {
			panic("boom")
		} else if calls%3 == 2 {
			return errors.New("boom")
		}
		return err
	})
	request := &tfprotov5.ReadResourceRequest{TypeName: "test_thing", CurrentState: &tfprotov5.DynamicValue{MsgPack: []byte("\x83\xa4flag\xc0\xa2id\xa1x\xa5other\xc0")}}
	for _, server := range []tfprotov5.ProviderServer{thing.server(), thing.provider.GRPCProvider()} {
		after := func(n int) int64 {
			for range n {
				func() {
					defer func() { _ = recover() }()
					_, _ = server.ReadResource(t.Context(), request)
				}()
			}
			return liveHeap()
		}
		// The caches of types have a fixed size, and fill up first.
		if warm, grown := after(3000), after(10_000); grown-warm > 30*10_000 {
			t.Errorf("%T: the heap grew by %d bytes", server, grown-warm)
		}
	}
	if calls != 26_000 {
		t.Errorf("Read ran %d times", calls)
	}
}

func TestViewsOutliveTheCallback(t *testing.T) {
	thing := flagThing()
	var views []value.Value
	thing.CreateContext = crud(func(d *schema.ResourceData) error {
		views = append(views, sdkv2.Config(d), sdkv2.Plan(d), sdkv2.Input(d))
		return thing.send(d)
	})
	for _, server := range []tfprotov5.ProviderServer{thing.server(), thing.provider.GRPCProvider()} {
		must(t, fixture.Must(sdktest.New(server, "")).Resource("test_thing").Apply(`flag = false`).Err())
	}
	for _, v := range views {
		must(t, has(v, sdktest.Want{"flag": false}))
	}
}

func TestAllocations(t *testing.T) {
	fixture.SkipAllocs(t)
	thing := newThing(fields{"flag": optional(schema.TypeBool), "l": optional(schema.TypeList, blocksOf(fields{"n": optional(schema.TypeInt)}))}, sdkv2.Extension{})
	var nested bool
	thing.CreateContext = crud(func(d *schema.ResourceData) error {
		if n := testing.AllocsPerRun(100, func() {
			_, _ = value.Get[bool](sdkv2.Config(d), "flag")
			_, _ = value.Get[string](sdkv2.Plan(d), "other")
			if nested {
				_, _ = value.Get[int](sdkv2.Plan(d), "l.0.n")
			}
		}); n > 0 {
			t.Errorf("%v allocations; under NewServer: %v", n, nested)
		}
		return thing.send(d)
	})
	for _, server := range []tfprotov5.ProviderServer{thing.provider.GRPCProvider(), thing.server()} {
		must(t, fixture.Must(sdktest.New(server, "")).Resource("test_thing").Apply("flag = true\nother = \"x\"\nl { n = 1000 }").Err())
		nested = true
	}
}

func TestNothingPanics(t *testing.T) {
	for _, d := range []sdkv2.Data{nil, (*schema.ResourceData)(nil), (*schema.ResourceDiff)(nil), new(schema.ResourceData), new(schema.ResourceDiff)} {
		for _, view := range []func(sdkv2.Data) value.Value{sdkv2.Config, sdkv2.Plan, sdkv2.State, sdkv2.Input} {
			_, err := value.Get[string](view(d), "a.0")
			fails(t, err, "a.0: ")
		}
		fails(t, mistakeOf(func() { tfvalue.GetChange[bool](d, "a") }), "a: ")
	}
	fails(t, sdkv2.Set(nil, "a", 1), "a: ")
	if _, err := sdkv2.NewServer(nil, sdkv2.Options{}); err == nil || sdkv2.Diagnostics(nil) != nil || sdkv2.FromCty(hcty.NilVal).Available() {
		t.Error("a nil was taken for a value")
	}
	// The SDK cannot parse this state, and panics with the value.
	d := flagThing().Data(&terraform.InstanceState{ID: "id", Attributes: map[string]string{"flag": "s3cret"}})
	if _, err := value.Get[bool](sdkv2.Input(d), "flag"); err == nil || strings.Contains(err.Error(), "s3cret") {
		t.Error(err)
	}
}

func TestForkValuesKeepTheirMarks(t *testing.T) {
	v := sdkv2.FromCty(hcty.ObjectVal(map[string]hcty.Value{"l": hcty.ListVal([]hcty.Value{hcty.StringVal("x").Mark("a").Mark("b")})}).Mark("c"))
	wanted := cty.ObjectVal(map[string]cty.Value{"l": cty.ListVal([]cty.Value{cty.StringVal("x").Mark("a").Mark("b")})}).Mark("c")
	if got := fixture.Must(v.Cty()); !got.RawEquals(wanted) || fixture.Must(value.Get[string](v, "l.0")) != value.Of("x") {
		t.Errorf("got %#v", got)
	}
}

// Input depends on two things that the SDK does not export.
func TestAssumptionsAboutTheSDK(t *testing.T) {
	f := fields{"s": optional(schema.TypeString, func(s *schema.Schema) {
		s.DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
			if got := fixture.Must(value.Get[string](sdkv2.Input(d), "s")); d.Get("s") == "" || !got.IsUnknown() {
				t.Errorf("the placeholder for an unknown has changed: d.Get has %q, and Input %v", d.Get("s"), got)
			}
			return false
		}
	})}
	must(t, newThing(f, sdkv2.Extension{}).resource().Plan(`s = unknown("x")`).Err())
	type wrapper struct{ sdkv2.Data }
	if !sdkv2.Input(&wrapper{schema.TestResourceDataRaw(t, fields{"s": optional(schema.TypeString)}, nil)}).Type().HasAttribute("s") {
		t.Error("the schema was not found")
	}
}
