// Package subject is the provider on which the rules of the SDK layer are tested: one resource,
// test_thing, whose schema each test declares. Tests import it with a dot.
package subject

import (
	"context"
	"errors"
	"io"
	"log"
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func init() { log.SetOutput(io.Discard) } // the SDK's debug lines

// CRUD makes a Create, Read, Update or Delete of f.
func CRUD(f func(*schema.ResourceData) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return sdkv2.Diagnostics(f(d))
	}
}

// A Thing is the resource test_thing, over an API that holds exactly what it was
// last sent. Tests replace the callbacks that they are about.
type Thing struct {
	*schema.Resource
	Extension sdkv2.Extension
	Provider  *schema.Provider

	mu  sync.Mutex
	api map[string]value.Value
}

// NewThing adds to f the string other, for a test to edit when it needs an update.
func NewThing(f Fields, e sdkv2.Extension) *Thing {
	if f["other"] == nil {
		f["other"] = Optional(schema.TypeString)
	}
	thing := &Thing{Extension: e, api: map[string]value.Value{}}
	put := CRUD(func(d *schema.ResourceData) error { return errors.Join(thing.Send(d), thing.Fetch(d)) })
	thing.Resource = &schema.Resource{
		Schema: f, CreateContext: put, ReadContext: CRUD(thing.Fetch), UpdateContext: put, DeleteContext: schema.NoopContext,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
	thing.Provider = &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": thing.Resource}}
	return thing
}

// Send gives the API all of Input, and sets the id.
func (thing *Thing) Send(d *schema.ResourceData) error {
	entries, err := sdkv2.Input(d).Entries()
	for name, v := range entries {
		if name != "id" && name != "timeouts" {
			thing.Store(name, v)
		}
	}
	d.SetId("id")
	return err
}

// Store has the API hold v.
func (thing *Thing) Store(name string, v value.Value) {
	thing.mu.Lock()
	defer thing.mu.Unlock()
	thing.api[name] = v
}

// Held returns what the API holds.
func (thing *Thing) Held() map[string]value.Value {
	thing.mu.Lock()
	defer thing.mu.Unlock()
	return maps.Clone(thing.api)
}

// Fetch writes what the API holds with sdkv2.Set.
func (thing *Thing) Fetch(d *schema.ResourceData) (err error) {
	for name, v := range thing.Held() {
		if s := thing.SchemaMap()[name]; s == nil || !s.WriteOnly {
			err = errors.Join(err, sdkv2.Set(d, name, v))
		}
	}
	return err
}

// FetchPlainly is a Read that was never converted.
func (thing *Thing) FetchPlainly(d *schema.ResourceData) error {
	v, err := convert.To[bool](thing.Held()["flag"])
	return errors.Join(err, d.Set("flag", v))
}

// Drift changes the API behind Terraform's back.
func (thing *Thing) Drift(name string, x any) {
	declared := fixture.Must(fixture.Must(sdkv2.Schema(thing.Resource)).Lookup(name))
	thing.Store(name, fixture.Must(convert.From(x, declared.Type)))
}

// Holds checks what the API was sent.
func (thing *Thing) Holds(t testing.TB, w sdktest.Want) {
	t.Helper()
	for path, x := range w {
		name, rest, _ := strings.Cut(path, ".")
		if err := (sdktest.Step{Name: "the API's " + name, State: thing.Held()[name]}).Check(sdktest.None, sdktest.Want{rest: x}); err != nil {
			t.Error(err)
		}
	}
}

// Server serves the thing with NewServer and its Extension.
func (thing *Thing) Server() tfprotov5.ProviderServer {
	return fixture.Must(sdkv2.NewServer(thing.Provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": thing.Extension}}))
}

// Start begins a scenario under NewServer, with no object yet.
func (thing *Thing) Start(r *tofutest.Run) *Thing {
	r.Helper()
	r.Start(thing.Server(), "", "test_thing")
	return thing
}

// Instance returns an object that is yet to be created, in process and under NewServer.
func (thing *Thing) Instance() *sdktest.Resource {
	return fixture.Must(sdktest.New(thing.Server(), "")).Resource("test_thing")
}

// Customize sets the CustomizeDiff.
func (thing *Thing) Customize(f func(*schema.ResourceDiff) error) *Thing {
	thing.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { return f(d) }
	return thing
}

// Codec reads and writes the objects of the thing as Terraform has them.
func (thing *Thing) Codec() *msgpack.Codec {
	return fixture.Must(msgpack.NewCodec(ImpliedType(thing.Resource, thing.Extension)))
}

// Wire returns an object of the thing as Terraform would send it.
func (thing *Thing) Wire(x any) *tfprotov5.DynamicValue {
	v := fixture.Must(convert.From(x, ImpliedType(thing.Resource, thing.Extension)))
	return &tfprotov5.DynamicValue{MsgPack: fixture.Must(thing.Codec().Encode(v))}
}
