package sdkv2_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// plainServer is the SDK's own server, as a provider with no set-up has it.
func (thing *testThing) plainServer() tfprotov5.ProviderServer { return thing.provider.GRPCProvider() }

// A serverFunc serves a testThing in one way or the other.
type serverFunc = func(*testThing) tfprotov5.ProviderServer

var (
	ourServer, plainServer serverFunc = (*testThing).server, (*testThing).plainServer

	servers = map[string]serverFunc{"NewServer": ourServer, "plain": plainServer}
)

// underEachServer runs a scenario under NewServer and with no set-up. start begins
// with a resource that does not exist.
func underEachServer(t *testing.T, scenario func(r *tofutest.Run, start func(*testThing))) {
	eachCase(t, servers, func(r *tofutest.Run, serve serverFunc) {
		scenario(r, func(thing *testThing) { r.Start(serve(thing), "", "test_thing") })
	})
}

// eachCase runs a scenario for each case, with sdktest and with the real CLI.
func eachCase[Case any](t *testing.T, cases map[string]Case, scenario func(*tofutest.Run, Case)) {
	t.Parallel()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { tofutest.Both(t, func(r *tofutest.Run) { scenario(r, c) }) })
	}
}

// applyAll applies each body in turn, in process.
func (thing *testThing) applyAll(t testing.TB, serve serverFunc, bodies ...string) *sdktest.Resource {
	t.Helper()
	r := fixture.Must(sdktest.New(serve(thing), "")).Resource("test_thing")
	for _, body := range bodies {
		must(t, r.Apply(body).Err())
	}
	return r
}

// inLastUpdate applies before and then after, and runs check in that Update.
func (thing *testThing) inLastUpdate(t testing.TB, serve serverFunc, before, after string, check func(*schema.ResourceData) error) {
	t.Helper()
	var seen sightings
	thing.inUpdate(func(d *schema.ResourceData) error {
		seen.add(check(d))
		return nil
	})
	thing.applyAll(t, serve, before, after)
	seen.check(t)
}

// inLastPlan applies before, unless it is "", and runs check in CustomizeDiff as after is planned.
func (thing *testThing) inLastPlan(t testing.TB, serve serverFunc, before, after string, check func(*schema.ResourceDiff) error) sdktest.Step {
	t.Helper()
	var seen sightings
	isLast := false
	r := thing.customize(func(d *schema.ResourceDiff) error {
		if isLast {
			seen.add(check(d))
		}
		return nil
	}).applyAll(t, serve)
	if before != "" {
		must(t, r.Apply(before).Err())
	}
	isLast = true
	step := r.Plan(after)
	must(t, step.Err())
	seen.check(t)
	return step
}

// isError returns nil if err is the wanted one.
func isError(err, wanted error) error {
	if !errors.Is(err, wanted) {
		return fmt.Errorf("got %v, want %v", err, wanted)
	}
	return nil
}

// cannotRead makes the API one that never gives a value back.
func (thing *testThing) cannotRead() *testThing {
	thing.CreateContext, thing.ReadContext, thing.UpdateContext = crud(thing.send), schema.NoopContext, crud(thing.send)
	return thing
}

// readsWith replaces the Read, which Create and Update end by calling.
func (thing *testThing) readsWith(read func(*schema.ResourceData) error) *testThing {
	put := crud(func(d *schema.ResourceData) error { return errors.Join(thing.send(d), read(d)) })
	thing.CreateContext, thing.ReadContext, thing.UpdateContext = put, crud(read), put
	return thing
}

// inUpdate runs check before the usual Update.
func (thing *testThing) inUpdate(check func(*schema.ResourceData) error) *testThing {
	usual := thing.UpdateContext
	thing.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		return append(sdkv2.Diagnostics(check(d)), usual(ctx, d, meta)...)
	}
	return thing
}

// failsUpdatesWhile makes Update fail, before it does anything, while down is set.
func (thing *testThing) failsUpdatesWhile(down *atomic.Bool) *testThing {
	usual := thing.UpdateContext
	thing.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		if down.Load() {
			return diag.Errorf("the API is down")
		}
		return usual(ctx, d, meta)
	}
	return thing
}

// A sightings keeps what callbacks saw. Under the CLI they run on other goroutines.
type sightings struct {
	mu   sync.Mutex
	errs []error
}

func (s *sightings) add(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.errs = append(s.errs, err)
}

// check fails if a callback saw something wrong, or if none ran.
func (s *sightings) check(t testing.TB) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.errs) == 0 {
		t.Error("the callback never ran")
	}
	for _, err := range s.errs {
		must(t, err)
	}
	s.errs = nil
}

// readsAs checks the scalar at path in each way that there is to read it.
func readsAs[T value.Scalar](d sdkv2.Data, path string, wanted value.Optional[T]) error {
	var errs []error
	for way, read := range waysToRead[T]() {
		got, err := read(d, path)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s by %s: %w", path, way, err))
		} else if got != wanted {
			errs = append(errs, fmt.Errorf("%s by %s: got %q, want %q", path, way, got, wanted))
		}
	}
	return errors.Join(errs...)
}

func waysToRead[T value.Scalar]() map[string]func(sdkv2.Data, string) (value.Optional[T], error) {
	return map[string]func(sdkv2.Data, string) (value.Optional[T], error){
		"Get": func(d sdkv2.Data, path string) (value.Optional[T], error) { return value.Get[T](sdkv2.Input(d), path) },
		"At": func(d sdkv2.Data, path string) (value.Optional[T], error) {
			v, err := sdkv2.Input(d).At(path)
			if err != nil {
				return value.Null[T](), err
			}
			return value.Get[T](v, "")
		},
		"Decode": func(d sdkv2.Data, path string) (got value.Optional[T], err error) {
			mistake := mistakeOf(func() { got, err = tfvalue.Decode[value.Optional[T]](d, path) })
			return got, errors.Join(err, mistake)
		},
		"convert.To": func(d sdkv2.Data, path string) (value.Optional[T], error) {
			v, err := sdkv2.Input(d).At(path)
			if err != nil {
				return value.Null[T](), err
			}
			return convert.To[value.Optional[T]](v)
		},
		"the top-level attribute": func(d sdkv2.Data, path string) (value.Optional[T], error) {
			name, rest := splitTop(path)
			top, err := sdkv2.Input(d).At(name)
			if err != nil {
				return value.Null[T](), err
			}
			return value.Get[T](top, rest)
		},
	}
}

// splitTop splits a path after its top-level name.
func splitTop(path string) (name, rest string) {
	end := strings.IndexAny(path, ".[")
	if end < 0 {
		return path, ""
	}
	return path[:end], strings.TrimPrefix(path[end:], ".")
}

// mistakeOf returns the error with which package tfvalue stops f, or nil.
func mistakeOf(f func()) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = p.(*value.Error)
		}
	}()
	f()
	return nil
}

// changeIs checks Changed at each path.
func changeIs(d sdkv2.Data, wanted bool, paths ...string) error {
	var errs []error
	for _, path := range paths {
		if changed := tfvalue.Changed(d, path); changed != wanted {
			errs = append(errs, fmt.Errorf("%s in a %T: Changed is %v", path, d, changed))
		}
	}
	return errors.Join(errs...)
}

// setChangeIs checks how many elements the set at path gains and loses.
func setChangeIs[T any](d sdkv2.Data, path string, wantAdded, wantRemoved int) error {
	added, removed := tfvalue.GetSetChange[T](d, path)
	if len(added) != wantAdded || len(removed) != wantRemoved {
		return fmt.Errorf("%s in a %T: got +%d -%d, want +%d -%d", path, d, len(added), len(removed), wantAdded, wantRemoved)
	}
	return nil
}

// applyDespiteWarnings is for a provider that is meant to draw one of the warnings on
// which Check fails.
func applyDespiteWarnings(r *tofutest.Run, body string, action sdktest.Action) sdktest.Step {
	r.Helper()
	step := r.TryApply(body)
	must(r, step.Err())
	if step.Action != action {
		r.Fatalf("%s: want action %s, found %s", step.Name, action, step.Action)
	}
	return step
}

func hasNoWarning(t testing.TB, step sdktest.Step) {
	t.Helper()
	for _, d := range step.Diagnostics {
		if d.Severity == tfprotov5.DiagnosticSeverityWarning {
			t.Errorf("%s: unwanted warning: %s: %s", step.Name, d.Summary, d.Detail)
		}
	}
}

func stringMap(options ...option) *schema.Schema {
	return optional(schema.TypeMap, append(options, of(schema.TypeString))...)
}

func nativeAttribute(name string, ty cty.Type) *types.Block {
	return &types.Block{Attributes: attributes{name: {Type: ty, Optional: true}}}
}

// impliedType is the type of a resource on the wire.
func impliedType(r *schema.Resource, e sdkv2.Extension) cty.Type {
	attributeTypes := maps.Clone(fixture.Must(sdkv2.Schema(r)).ImpliedType().AttributeTypes())
	if e.Native != nil {
		maps.Copy(attributeTypes, fixture.Must(types.Compile(e.Native)).ImpliedType().AttributeTypes())
	}
	return cty.Object(attributeTypes)
}

// allocatedBy returns the bytes and the objects that f allocates. It counts those of
// every goroutine, so its test must not be parallel.
func allocatedBy(f func()) (bytes, objects uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc, after.Mallocs - before.Mallocs
}
