package clients

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

type fields = map[string]*schema.Schema

func optional(ty schema.ValueType) *schema.Schema { return &schema.Schema{Type: ty, Optional: true} }
func required(ty schema.ValueType) *schema.Schema { return &schema.Schema{Type: ty, Required: true} }
func output(ty schema.ValueType) *schema.Schema   { return &schema.Schema{Type: ty, Computed: true} }

func block(body fields) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: &schema.Resource{Schema: body}}
}

// A life is a resource whose provider is no more than Decode and SetAll, and what happens to it.
type life[Request, Response any] struct {
	schema         fields
	nullable       []string
	options        []convert.Option
	requestOptions []convert.Option // for Decode alone

	// api answers a request, and rewrites it as the real one does.
	api func(Request) Response
	// show returns the part of a request that the stages check.
	show func(Request) string

	// The stages are a create, an edit and a removal. The edit is what drifts, and is imported.
	stages [3]stage
	drift  func(*Response)
}

type stage struct {
	config string
	sent   string
}

// run takes the resource through its life, with the SDK's own server and with ours.
func (l life[Request, Response]) run(t *testing.T) {
	for name, hasServer := range map[string]bool{"plain": false, "NewServer": true} {
		t.Run(name, func(t *testing.T) {
			tofutest.Both(t, func(r *tofutest.Run) {
				remote := &remote[Request, Response]{life: l}
				r.Start(remote.server(hasServer), "", "test_thing")
				action := sdktest.Create
				for _, stage := range l.stages {
					r.Settle(stage.config, action, nil)
					remote.wasSent(r, stage.sent)
					action = sdktest.Update
				}
				edit := l.stages[1]
				r.Settle(edit.config, sdktest.Update, nil)
				remote.drift()
				r.Settle(edit.config, sdktest.Update, nil)
				remote.wasSent(r, edit.sent)
				r.Import("id", nil)
				r.Plan(edit.config, sdktest.None, nil)
			})
		})
	}
}

type remote[Request, Response any] struct {
	life life[Request, Response]

	mu   sync.Mutex
	sent string
	held Response
}

func (a *remote[Request, Response]) put(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	request, err := tfvalue.Decode[Request](d, "", slices.Concat(a.life.options, a.life.requestOptions)...)
	if err != nil {
		return sdkv2.Diagnostics(err)
	}
	a.mu.Lock()
	a.sent, a.held = a.life.show(request), a.life.api(request)
	a.mu.Unlock()
	d.SetId("id")
	return a.read(ctx, d, meta)
}

func (a *remote[Request, Response]) read(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	a.mu.Lock()
	defer a.mu.Unlock()
	return sdkv2.Diagnostics(sdkv2.SetAll(d, a.held, a.life.options...))
}

func (a *remote[Request, Response]) drift() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.life.drift(&a.held)
}

func (a *remote[Request, Response]) wasSent(t testing.TB, want string) {
	t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.sent != want {
		t.Errorf("the API was sent\n%s, and not\n%s", a.sent, want)
	}
}

func (a *remote[Request, Response]) server(ours bool) tfprotov5.ProviderServer {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": {
		Schema: a.life.schema, CreateContext: a.put, ReadContext: a.read, UpdateContext: a.put, DeleteContext: schema.NoopContext,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}}}
	if !ours {
		return p.GRPCProvider()
	}
	return fixture.Must(sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": {Nullable: a.life.nullable}}}))
}

func asJSON[T any](x T) string { return string(fixture.Must(json.Marshal(x))) }

// overJSON returns what the other end of a wire reads.
func overJSON[Out, In any](x In) (out Out) {
	if err := json.Unmarshal([]byte(asJSON(x)), &out); err != nil {
		panic(err)
	}
	return out
}
