package subject

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// PlainServer is the SDK's own server, as a provider with no set-up has it.
func (thing *Thing) PlainServer() tfprotov5.ProviderServer { return thing.Provider.GRPCProvider() }

// A ServerFunc serves a Thing in one way or the other.
type ServerFunc = func(*Thing) tfprotov5.ProviderServer

// A Thing is served by NewServer, or with no set-up.
var (
	OurServer, PlainServer ServerFunc = (*Thing).Server, (*Thing).PlainServer

	Servers = map[string]ServerFunc{"NewServer": OurServer, "plain": PlainServer}
)

// UnderEachServer runs a scenario under NewServer and with no set-up. start begins
// with a resource that does not exist.
func UnderEachServer(t *testing.T, scenario func(r *tofutest.Run, start func(*Thing))) {
	EachCase(t, Servers, func(r *tofutest.Run, serve ServerFunc) {
		scenario(r, func(thing *Thing) { r.Start(serve(thing), "", "test_thing") })
	})
}

// EachCase runs a scenario for each case, with sdktest and with the real CLI.
func EachCase[Case any](t *testing.T, cases map[string]Case, scenario func(*tofutest.Run, Case)) {
	t.Parallel()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { tofutest.Both(t, func(r *tofutest.Run) { scenario(r, c) }) })
	}
}

// ApplyAll applies each body in turn, in process.
func (thing *Thing) ApplyAll(t testing.TB, serve ServerFunc, bodies ...string) *sdktest.Resource {
	t.Helper()
	r := fixture.Must(sdktest.New(serve(thing), "")).Resource("test_thing")
	for _, body := range bodies {
		Must(t, r.Apply(body).Err())
	}
	return r
}

// InLastUpdate applies before and then after, and runs check in that Update.
func (thing *Thing) InLastUpdate(t testing.TB, serve ServerFunc, before, after string, check func(*schema.ResourceData) error) {
	t.Helper()
	var seen Sightings
	thing.InUpdate(func(d *schema.ResourceData) error {
		seen.Add(check(d))
		return nil
	})
	thing.ApplyAll(t, serve, before, after)
	seen.Check(t)
}

// InLastPlan applies before, unless it is "", and runs check in CustomizeDiff as after is planned.
func (thing *Thing) InLastPlan(t testing.TB, serve ServerFunc, before, after string, check func(*schema.ResourceDiff) error) sdktest.Step {
	t.Helper()
	var seen Sightings
	isLast := false
	r := thing.Customize(func(d *schema.ResourceDiff) error {
		if isLast {
			seen.Add(check(d))
		}
		return nil
	}).ApplyAll(t, serve)
	if before != "" {
		Must(t, r.Apply(before).Err())
	}
	isLast = true
	step := r.Plan(after)
	Must(t, step.Err())
	seen.Check(t)
	return step
}

// CannotRead makes the API one that never gives a value back.
func (thing *Thing) CannotRead() *Thing {
	thing.CreateContext, thing.ReadContext, thing.UpdateContext = CRUD(thing.Send), schema.NoopContext, CRUD(thing.Send)
	return thing
}

// ReadsWith replaces the Read, which Create and Update end by calling.
func (thing *Thing) ReadsWith(read func(*schema.ResourceData) error) *Thing {
	put := CRUD(func(d *schema.ResourceData) error { return errors.Join(thing.Send(d), read(d)) })
	thing.CreateContext, thing.ReadContext, thing.UpdateContext = put, CRUD(read), put
	return thing
}

// InUpdate runs check before the usual Update.
func (thing *Thing) InUpdate(check func(*schema.ResourceData) error) *Thing {
	usual := thing.UpdateContext
	thing.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		return append(sdkv2.Diagnostics(check(d)), usual(ctx, d, meta)...)
	}
	return thing
}

// FailsUpdatesWhile makes Update fail, before it does anything, while down is set.
func (thing *Thing) FailsUpdatesWhile(down *atomic.Bool) *Thing {
	usual := thing.UpdateContext
	thing.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		if down.Load() {
			return diag.Errorf("the API is down")
		}
		return usual(ctx, d, meta)
	}
	return thing
}

// InSuppressFunc runs check in the DiffSuppressFunc of the attribute other.
func (thing *Thing) InSuppressFunc(seen *Sightings, check func(*schema.ResourceData) error) *Thing {
	thing.Schema["other"].DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
		seen.Add(check(d))
		return false
	}
	return thing
}

// WithTimeouts lets the thing have a timeouts block, for update and read.
func WithTimeouts(thing *Thing) *Thing {
	thing.Timeouts = &schema.ResourceTimeout{Update: schema.DefaultTimeout(time.Minute), Read: schema.DefaultTimeout(time.Minute)}
	return thing
}

// InCreate runs check in the Create of body.
func (thing *Thing) InCreate(t testing.TB, serve ServerFunc, body string, check func(*schema.ResourceData) error) {
	t.Helper()
	var seen Sightings
	thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
		seen.Add(check(d))
		d.SetId("id")
		return nil
	})
	thing.ApplyAll(t, serve, body)
	seen.Check(t)
}

// StoredAs is Instance for an object with this JSON in its state, and no record of what was
// configured, as a release with no Extension leaves it.
func (thing *Thing) StoredAs(attributes string) *sdktest.Resource {
	r := thing.Instance()
	r.Stored = sdktest.Stored{Attributes: attributes}
	return r
}
