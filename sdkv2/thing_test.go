package sdkv2_test

import (
	"context"
	"errors"
	"io"
	"log"
	"maps"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

type (
	fields = map[string]*schema.Schema
	object = map[string]any
)

type option = func(*schema.Schema)

func optional(ty schema.ValueType, options ...option) *schema.Schema {
	s := &schema.Schema{Type: ty, Optional: true}
	for _, o := range options {
		o(s)
	}
	return s
}

func computed(s *schema.Schema)  { s.Computed = true }
func result(s *schema.Schema)    { s.Computed, s.Optional = true, false }
func required(s *schema.Schema)  { s.Required, s.Optional = true, false }
func forceNew(s *schema.Schema)  { s.ForceNew = true }
func writeOnly(s *schema.Schema) { s.WriteOnly = true }
func single(s *schema.Schema)    { s.MaxItems = 1 }
func asAttr(s *schema.Schema)    { s.ConfigMode = schema.SchemaConfigModeAttr }
func lowercased(s *schema.Schema) {
	s.StateFunc = func(v any) string { return strings.ToLower(v.(string)) }
}
func ignoresCase(s *schema.Schema) {
	s.DiffSuppressFunc = func(_, old, new string, _ *schema.ResourceData) bool { return strings.EqualFold(old, new) }
}
func defaults(v any) option { return func(s *schema.Schema) { s.Default = v } }
func of(ty schema.ValueType) option {
	return func(s *schema.Schema) { s.Elem = &schema.Schema{Type: ty} }
}
func blocksOf(body fields) option {
	return func(s *schema.Schema) { s.Elem = &schema.Resource{Schema: body} }
}
func nullable(paths ...string) sdkv2.Extension { return sdkv2.Extension{Nullable: paths} }

func crud(f func(*schema.ResourceData) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return sdkv2.Diagnostics(f(d))
	}
}

// A testThing is the resource test_thing, over an API that holds exactly what it was
// last sent. Tests replace the callbacks that they are about.
type testThing struct {
	*schema.Resource
	extension sdkv2.Extension
	provider  *schema.Provider

	mu  sync.Mutex
	api map[string]value.Value
}

func newThing(f fields, e sdkv2.Extension) *testThing {
	if f["other"] == nil {
		f["other"] = optional(schema.TypeString)
	}
	thing := &testThing{extension: e, api: map[string]value.Value{}}
	put := crud(func(d *schema.ResourceData) error { return errors.Join(thing.send(d), thing.read(d)) })
	thing.Resource = &schema.Resource{
		Schema: f, CreateContext: put, ReadContext: crud(thing.read), UpdateContext: put, DeleteContext: schema.NoopContext,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
	thing.provider = &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": thing.Resource}}
	return thing
}

func (thing *testThing) send(d *schema.ResourceData) error {
	entries, err := sdkv2.Input(d).Entries()
	for name, v := range entries {
		if name != "id" && name != "timeouts" {
			thing.store(name, v)
		}
	}
	d.SetId("id")
	return err
}

func (thing *testThing) store(name string, v value.Value) {
	thing.mu.Lock()
	defer thing.mu.Unlock()
	thing.api[name] = v
}

func (thing *testThing) held() map[string]value.Value {
	thing.mu.Lock()
	defer thing.mu.Unlock()
	return maps.Clone(thing.api)
}

func (thing *testThing) read(d *schema.ResourceData) (err error) {
	for name, v := range thing.held() {
		if s := thing.SchemaMap()[name]; s == nil || !s.WriteOnly {
			err = errors.Join(err, sdkv2.Set(d, name, v))
		}
	}
	return err
}

// readPlainly is a Read that was never converted.
func (thing *testThing) readPlainly(d *schema.ResourceData) error {
	v, err := convert.To[bool](thing.held()["flag"])
	return errors.Join(err, d.Set("flag", v))
}

// drift changes the API behind Terraform's back.
func (thing *testThing) drift(name string, x any) {
	declared := fixture.Must(fixture.Must(sdkv2.Schema(thing.Resource)).Lookup(name))
	thing.store(name, fixture.Must(convert.From(x, declared.Type)))
}

// holds checks what the API was sent.
func (thing *testThing) holds(t testing.TB, w sdktest.Want) {
	t.Helper()
	for path, x := range w {
		name, rest, _ := strings.Cut(path, ".")
		if err := (sdktest.Step{Name: "the API's " + name, State: thing.held()[name]}).Check(sdktest.None, sdktest.Want{rest: x}); err != nil {
			t.Error(err)
		}
	}
}

func (thing *testThing) server() tfprotov5.ProviderServer {
	return fixture.Must(sdkv2.NewServer(thing.provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": thing.extension}}))
}

func (thing *testThing) start(r *tofutest.Run) *testThing {
	r.Helper()
	r.Start(thing.server(), "", "test_thing")
	return thing
}

func (thing *testThing) resource() *sdktest.Resource {
	return fixture.Must(sdktest.New(thing.server(), "")).Resource("test_thing")
}

func (thing *testThing) customize(f func(*schema.ResourceDiff) error) *testThing {
	thing.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { return f(d) }
	return thing
}

// has checks a view from inside a callback.
func has(v value.Value, w sdktest.Want) error {
	return sdktest.Step{Name: "in a callback", State: v}.Check(sdktest.None, w)
}

func must(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func warns(t testing.TB, step sdktest.Step, about string) {
	t.Helper()
	for _, d := range step.Diagnostics {
		if d.Severity == tfprotov5.DiagnosticSeverityWarning && strings.Contains(d.Summary+d.Detail, about) {
			return
		}
	}
	t.Errorf("%s: no warning about %q", step.Name, about)
}

func fails(t testing.TB, err error, about string) {
	if t.Helper(); err == nil || !strings.Contains(err.Error(), about) {
		t.Errorf("got %v, want an error about %q", err, about)
	}
}
