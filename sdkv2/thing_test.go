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
	want   = sdktest.Want
	run    = tofutest.Run
	data   = *schema.ResourceData
	object = map[string]any
)

const (
	none    = sdktest.None
	create  = sdktest.Create
	update  = sdktest.Update
	replace = sdktest.Replace

	boolean = schema.TypeBool
	integer = schema.TypeInt
	text    = schema.TypeString
	list    = schema.TypeList
	set     = schema.TypeSet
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
	s.DiffSuppressFunc = func(_, old, new string, _ data) bool { return strings.EqualFold(old, new) }
}
func defaults(v any) option { return func(s *schema.Schema) { s.Default = v } }
func of(ty schema.ValueType) option {
	return func(s *schema.Schema) { s.Elem = &schema.Schema{Type: ty} }
}
func blocksOf(body fields) option {
	return func(s *schema.Schema) { s.Elem = &schema.Resource{Schema: body} }
}
func nullable(paths ...string) extent { return extent{Nullable: paths} }

type extent = sdkv2.Extension

func crud(f func(data) error) func(context.Context, data, any) diag.Diagnostics {
	return func(_ context.Context, d data, _ any) diag.Diagnostics { return sdkv2.Diagnostics(f(d)) }
}

// A thing is the resource test_thing, over an API that holds exactly what it was
// last sent. Tests replace the callbacks that they are about.
type thing struct {
	*schema.Resource
	extension extent
	provider  *schema.Provider

	mu  sync.Mutex
	api map[string]value.Value
}

func newThing(f fields, e extent) *thing {
	if f["other"] == nil {
		f["other"] = optional(text)
	}
	h := &thing{extension: e, api: map[string]value.Value{}}
	put := crud(func(d data) error { return errors.Join(h.send(d), h.read(d)) })
	h.Resource = &schema.Resource{
		Schema: f, CreateContext: put, ReadContext: crud(h.read), UpdateContext: put, DeleteContext: schema.NoopContext,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
	h.provider = &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": h.Resource}}
	return h
}

func (h *thing) send(d data) error {
	entries, err := sdkv2.Input(d).Entries()
	for name, v := range entries {
		if name != "id" && name != "timeouts" {
			h.store(name, v)
		}
	}
	d.SetId("id")
	return err
}

func (h *thing) store(name string, v value.Value) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.api[name] = v
}

func (h *thing) held() map[string]value.Value {
	h.mu.Lock()
	defer h.mu.Unlock()
	return maps.Clone(h.api)
}

func (h *thing) read(d data) (err error) {
	for name, v := range h.held() {
		if s := h.SchemaMap()[name]; s == nil || !s.WriteOnly {
			err = errors.Join(err, sdkv2.Set(d, name, v))
		}
	}
	return err
}

// readPlainly is a Read that was never converted.
func (h *thing) readPlainly(d data) error {
	v, err := convert.To[bool](h.held()["flag"])
	return errors.Join(err, d.Set("flag", v))
}

// drift changes the API behind Terraform's back.
func (h *thing) drift(name string, x any) {
	declared := fixture.Must(fixture.Must(sdkv2.Schema(h.Resource)).Lookup(name))
	h.store(name, fixture.Must(convert.From(x, declared.Type)))
}

// holds checks what the API was sent.
func (h *thing) holds(t testing.TB, w want) {
	t.Helper()
	for path, x := range w {
		name, rest, _ := strings.Cut(path, ".")
		if err := (sdktest.Step{Name: "the API's " + name, State: h.held()[name]}).Check(none, want{rest: x}); err != nil {
			t.Error(err)
		}
	}
}

func (h *thing) server() tfprotov5.ProviderServer {
	return fixture.Must(sdkv2.NewServer(h.provider, sdkv2.Options{Resources: map[string]extent{"test_thing": h.extension}}))
}

func (h *thing) start(r *run) *thing {
	r.Helper()
	r.Start(h.server(), "", "test_thing")
	return h
}

func (h *thing) resource() *sdktest.Resource {
	return fixture.Must(sdktest.New(h.server(), "")).Resource("test_thing")
}

func (h *thing) customize(f func(*schema.ResourceDiff) error) *thing {
	h.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { return f(d) }
	return h
}

// has checks a view from inside a callback.
func has(v value.Value, w want) error {
	return sdktest.Step{Name: "in a callback", State: v}.Check(none, w)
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
