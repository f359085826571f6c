package sdkv2_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/loose"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

var seeds = flag.Int("seeds", 150, "how many schemas each property test draws")

var uuid = regexp.MustCompile(`^[0-9A-F-]{36}$`) // the SDK's placeholder for an unknown

// agrees is the law of Input, written slowly: in is what d.Get gave, but for null
// and unknown in place of a zero. In a set it allows for d.Get's own faults.
func agrees(in cty.Value, got any, inSet bool) bool {
	if !in.IsKnown() || in.IsNull() {
		if s, ok := got.(*schema.Set); ok {
			got = s.List()
		}
		v := reflect.ValueOf(got)
		return got == nil || !in.IsKnown() && inSet && uuid.MatchString(fmt.Sprint(got)) || v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
	}
	switch got := got.(type) {
	case nil:
		if in.Type().IsObjectType() && !inSet {
			return !slices.ContainsFunc(in.AsValueSlice(), func(attr cty.Value) bool { return !agrees(attr, nil, false) })
		}
		return inSet || in.RawEquals(cty.StringVal("")) || in.RawEquals(cty.Zero) || in.RawEquals(cty.False) || in.CanIterateElements() && in.LengthInt() == 0
	case string:
		return in.AsString() == got || inSet && strings.ToLower(in.AsString()) == got // it has a StateFunc's input in a ghost
	case bool:
		return in.True() == got
	case int, float64:
		f, _ := in.AsBigFloat().Float64()
		return fmt.Sprint(f) == fmt.Sprint(got)
	case []any:
		return slices.EqualFunc(in.AsValueSlice(), got, func(a cty.Value, b any) bool { return agrees(a, b, inSet) })
	case map[string]any:
		for key, elem := range in.AsValueMap() {
			if !agrees(elem, got[key], inSet) {
				return false
			}
		}
		return in.LengthInt() == len(got)
	}
	theirs, ours := got.(*schema.Set).List(), in.AsValueSlice()
	for _, a := range ours {
		if !isEmptyBlock(a) && !slices.ContainsFunc(theirs, func(b any) bool { return agrees(a, b, true) }) {
			return false
		}
	}
	unmatched := slices.DeleteFunc(slices.Clone(theirs), func(b any) bool {
		return slices.ContainsFunc(ours, func(a cty.Value) bool { return agrees(a, b, true) })
	})
	// If an element gives way to an empty one, d.Get may still have the old set.
	return len(unmatched) == 0 || len(ours) > 0 && !slices.ContainsFunc(ours, func(a cty.Value) bool { return !isEmptyBlock(a) }) ||
		in.Type().ElementType().IsObjectType() && len(unmatched) <= len(theirs)-len(ours)
}

func isEmptyBlock(v cty.Value) bool {
	for _, part := range cty.DeepValues(v) {
		if part.Type().IsPrimitiveType() && !agrees(part, nil, false) {
			return false
		}
	}
	return v.Type().IsObjectType()
}

func sdkText(got any) string {
	return strings.NewReplacer("interface {}", "", "map[string]", "", "(nil)", "").Replace(fmt.Sprintf("%#v", got))
}

// isConfigured is the oracle for blocks in sets while planning, where d.Get loses
// the lists inside them and so merges elements.
func isConfigured(d sdkv2.Data, key string, s *schema.Schema, v value.Value) bool {
	config, err := fixture.Must(sdkv2.Config(d).At(key)).Cty()
	_, isBlock := s.Elem.(*schema.Resource)
	return err == nil && isBlock && loose.Hash(tree.Value(value.FromCty(defaulted(s, config)))) == loose.Hash(tree.Value(v))
}

// checkLaw reads every path that d.Get can address.
func checkLaw(d sdkv2.Data, prefix string, body fields, exact bool) (err error) {
	for name, s := range body {
		key := prefix + name
		var got any
		if func() { defer func() { _ = recover() }(); got = d.Get(key) }(); got == nil {
			continue // d.Get itself panics on some nested sets
		}
		v, atErr := sdkv2.Input(d).At(key)
		if atErr != nil {
			return atErr
		}
		in := fixture.Must(v.Cty())
		p, planning := d.(*schema.ResourceDiff)
		if !agrees(in, got, false) && !(planning && isConfigured(d, key, s, v)) || !planning && !in.IsWhollyKnown() {
			return fmt.Errorf("%s in a %T: %w\nd.Get has %s", key, d, has(v, sdktest.Want{"": nil}), sdkText(got))
		}
		changed, changeErr := sdkv2.HasChange(d, key)
		if changeErr != nil || changed != d.HasChange(key) && (!exact || !changed) {
			return fmt.Errorf("%s: HasChange is %v, %v", key, changed, changeErr)
		}
		switch s.Type {
		case schema.TypeString:
			err = checkScalar[string](d, key, v, changed)
		case schema.TypeBool:
			err = checkScalar[bool](d, key, v, changed)
		case schema.TypeInt, schema.TypeFloat:
			err = checkScalar[float64](d, key, v, changed)
		}
		if planning && in.Type().IsPrimitiveType() && !exact && v.IsUnknown() == p.NewValueKnown(key) {
			return fmt.Errorf("%s: Input has %#v against NewValueKnown", key, in)
		}
		if r, ok := s.Elem.(*schema.Resource); ok && s.Type == schema.TypeList {
			for i := range got.([]any) {
				err = errors.Join(err, checkLaw(d, fmt.Sprintf("%s.%d.", key, i), r.Schema, exact))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkScalar[T string | bool | float64](d sdkv2.Data, key string, at value.Value, changed bool) error {
	quick, err := value.Get[T](sdkv2.Input(d), key)
	change, changeErr := sdkv2.GetChange[T](d, key)
	if full := fixture.Must(value.Get[T](at, "")); quick != full || change.Changed() != changed {
		return fmt.Errorf("%s: Get has %v and At %v; the change is %v, and HasChange %v", key, quick, full, change, changed)
	}
	return errors.Join(err, changeErr)
}

// lawful returns a thing that checks the law in every callback, and whose answers
// depend on nothing but the request.
func lawful(body fields, e sdkv2.Extension, report func(error)) *testThing {
	thing := newThing(body, e)
	check := func(d sdkv2.Data) error {
		report(checkLaw(d, "", body, len(e.Nullable) > 0))
		return nil
	}
	write := crud(func(d *schema.ResourceData) error {
		d.SetId("id")
		_ = check(d)
		for name, s := range body {
			if s.Computed && s.Type == schema.TypeString && d.Get(name) == "" && len(e.Nullable) == 0 {
				report(d.Set(name, "computed"))
			}
		}
		return check(d)
	})
	thing.CreateContext, thing.ReadContext, thing.UpdateContext, thing.DeleteContext = write, write, write, write
	return thing.customize(func(d *schema.ResourceDiff) error { return check(d) })
}

// A twin sends each request to our server and to the SDK's, and compares.
type twin struct {
	tfprotov5.ProviderServer
	sdk    tfprotov5.ProviderServer
	report func(error)
}

func compare[Request, Response any](ctx context.Context, t twin, req *Request, ours, sdk func(context.Context, *Request) (*Response, error)) (*Response, error) {
	call := func(rpc func(context.Context, *Request) (*Response, error)) *Response {
		resp := fixture.Must(rpc(ctx, req))
		if plan, ok := any(resp).(*tfprotov5.PlanResourceChangeResponse); ok {
			slices.SortFunc(plan.RequiresReplace, func(a, b *tftypes.AttributePath) int { return strings.Compare(a.String(), b.String()) })
		}
		return resp
	}
	got := call(ours)
	// Where the SDK merges set elements, which one it keeps depends on map order.
	for range 200 {
		if reflect.DeepEqual(got, call(sdk)) {
			return got, nil
		}
	}
	t.report(fmt.Errorf("the %T is not the SDK's", got))
	return got, nil
}

func (t twin) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return compare(ctx, t, req, t.ProviderServer.PlanResourceChange, t.sdk.PlanResourceChange)
}

func (t twin) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return compare(ctx, t, req, t.ProviderServer.ApplyResourceChange, t.sdk.ApplyResourceChange)
}

func (t twin) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return compare(ctx, t, req, t.ProviderServer.ReadResource, t.sdk.ReadResource)
}

func (t twin) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return compare(ctx, t, req, t.ProviderServer.UpgradeResourceState, t.sdk.UpgradeResourceState)
}

func (t twin) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return compare(ctx, t, req, t.ProviderServer.ImportResourceState, t.sdk.ImportResourceState)
}

// eachSeed gives a test a report function that keeps the first error with the
// configurations that led to it.
func eachSeed(t *testing.T, quirks bool, test func(d *drawer, body fields, next func() string, report func(error))) {
	t.Parallel()
	failures := 0
	for seed := 0; seed < *seeds && failures < 3; seed++ {
		d := &drawer{Random: fixture.NewRandom(seed), quirks: quirks}
		body := d.body(2, "")
		body["other"] = optional(schema.TypeInt, defaults(0)) // the SDK wants one that Update can change
		var history []string
		var config draft
		failed := false
		report := func(err error) {
			if err != nil && !failed {
				failed, failures = true, failures+1
				t.Errorf("seed %d: %s\n%s\n%v", seed, describe(body), strings.Join(history, "\n"), err)
			}
		}
		next := func() string {
			config = d.edit(body, config)
			history = append(history, strings.ReplaceAll(config.String(), "\n", "; "))
			return config.String()
		}
		func() {
			defer func() {
				// The SDK has a panic of its own, on some edits of sets that hold Computed maps.
				if p := recover(); quirks && strings.HasPrefix(fmt.Sprint(p), "missing field in set") {
					t.Logf("seed %d: the SDK panicked", seed)
				} else if p != nil {
					panic(p)
				}
			}()
			test(d, body, next, report)
		}()
	}
}

// The twin runs the callbacks under NewServer and without it.
func TestInputFollowsTheLawAndResponsesAreTheSDKs(t *testing.T) {
	eachSeed(t, true, func(_ *drawer, body fields, next func() string, report func(error)) {
		thing := lawful(body, sdkv2.Extension{}, report)
		r := fixture.Must(sdktest.New(twin{thing.server(), thing.provider.GRPCProvider(), report}, "")).Resource("test_thing")
		for range 4 {
			report(r.Apply(next()).Err())
		}
		report(errors.Join(r.Import("id").Err(), r.Destroy().Err()))
	})
}

func TestInputFollowsTheLawWithNullable(t *testing.T) {
	eachSeed(t, false, func(d *drawer, body fields, next func() string, report func(error)) {
		r := lawful(body, nullable(d.nullable...), report).resource()
		for range 4 {
			if err := r.Apply(next()).Err(); !isTwins(err) {
				report(err)
			}
		}
	})
}

func TestInputFollowsTheLawWithNoRawValues(t *testing.T) {
	eachSeed(t, true, func(_ *drawer, body fields, next func() string, report func(error)) {
		report(checkLaw(schema.TestResourceDataRaw(t, body, rawConfig(body, next())), "", body, false))
	})
}

// Crossplane and Pulumi call the SDK themselves, and may pass the state as the plan.
func TestInputFollowsTheLawWithMisleadingRawValues(t *testing.T) {
	eachSeed(t, true, func(d *drawer, body fields, next func() string, report func(error)) {
		thing := lawful(body, sdkv2.Extension{}, report)
		state := new(terraform.InstanceState)
		for range 3 {
			raw := rawConfig(body, next())
			state.RawConfig, _ = schema.JSONMapToStateValue(raw, thing.CoreConfigSchema())
			stored := fixture.Must(state.DeepCopy().AttrsAsObjectValue(thing.CoreConfigSchema().ImpliedType()))
			state.RawPlan = fixture.Pick(d.Random, stored, state.RawConfig, hcty.NilVal)
			if diff := fixture.Must(thing.SimpleDiff(t.Context(), state, terraform.NewResourceConfigRaw(raw), nil)); !diff.Empty() {
				state, _ = thing.Apply(t.Context(), state, diff, nil)
			}
		}
	})
}

func rawConfig(body fields, source string) object {
	return withoutNulls(fixture.ParseJSON(fixture.Must(json.Marshal(ctyjson.SimpleJSONValue{Value: configured(body, source)})))).(object)
}

func withoutNulls(doc any) any {
	switch doc := doc.(type) {
	case json.Number:
		return doc.String()
	case []any:
		for i := range doc {
			doc[i] = withoutNulls(doc[i])
		}
	case object:
		for key, v := range doc {
			if doc[key] = withoutNulls(v); v == nil {
				delete(doc, key)
			}
		}
	}
	return doc
}

func isTwins(err error) bool {
	return err != nil && strings.Contains(err.Error(), "two blocks differ only")
}

func configured(body fields, source string) cty.Value {
	file, _ := hclsyntax.ParseConfig([]byte(known(source)), "", hcl.InitialPos)
	v, _ := coerce.DecodeBody(fixture.Must(sdkv2.Schema(&schema.Resource{Schema: body})), file.Body, nil)
	return v
}

// defaulted is what the API should hold for a configuration.
func defaulted(s *schema.Schema, v cty.Value) cty.Value {
	r, isBlock := s.Elem.(*schema.Resource)
	if !isBlock {
		if v.IsNull() && s.Default != nil {
			return fixture.Must(fixture.Must(convert.From(s.Default, v.Type())).Cty())
		}
		return v
	}
	var blocks []cty.Value
	for _, block := range v.AsValueSlice() {
		attrs := block.AsValueMap()
		for name, attr := range attrs {
			attrs[name] = defaulted(r.Schema[name], attr)
		}
		blocks = append(blocks, cty.ObjectVal(attrs))
	}
	return fixture.Container(v.Type(), nil, blocks)
}

func TestWithNullableTheAPIHoldsTheConfiguration(t *testing.T) {
	eachSeed(t, false, func(d *drawer, body fields, next func() string, report func(error)) {
		thing := newThing(body, nullable(d.nullable...))
		thing.UpdateContext = crud(func(d *schema.ResourceData) (err error) {
			for name := range body {
				if fixture.Must(sdkv2.HasChange(d, name)) {
					thing.store(name, fixture.Must(sdkv2.Input(d).At(name)))
				}
			}
			return thing.read(d)
		})
		r := thing.resource()
		for range 5 {
			source := next()
			step := r.Apply(source)
			if isTwins(step.Err()) {
				continue
			}
			report(step.Err())
			// The SDK stores null for the blocks inside an empty block, until a refresh.
			state := r.Refresh().State
			for name, v := range configured(body, source).AsValueMap() {
				if s := body[name]; slices.ContainsFunc(d.nullable, func(path string) bool { return strings.HasPrefix(path+".", name+".") }) {
					w := sdktest.Want{"": defaulted(s, v)}
					report(sdktest.Step{Name: "the API's " + name, State: thing.held()[name]}.Check(sdktest.None, w))
					report(has(state, sdktest.Want{name: w[""]}))
				}
			}
			report(r.Plan(known(source)).Check(sdktest.None, nil))
		}
	})
}

func TestOptingInNeverReplacesAndSettles(t *testing.T) {
	eachSeed(t, true, func(d *drawer, body fields, next func() string, report func(error)) {
		var freeze func(fields)
		freeze = func(body fields) {
			for _, name := range slices.Sorted(maps.Keys(body)) {
				s := body[name]
				s.ForceNew = s.Optional && name != "other" && d.OneIn(3)
				if r, ok := s.Elem.(*schema.Resource); ok {
					freeze(r.Schema)
				}
			}
		}
		freeze(body)
		thing, source := newThing(body, sdkv2.Extension{}), known(next())
		if d.OneIn(2) {
			thing.ReadContext = schema.NoopContext
		}
		before := thing.resource()
		if before.Apply(source).Err() != nil || before.Apply(source).Action != sdktest.None || before.Plan(source).Action != sdktest.None {
			return // the SDK itself does not settle
		}
		thing.extension.Nullable = slices.DeleteFunc(d.nullable, func(path string) bool {
			_, err := sdkv2.NewServer(thing.provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": nullable(path)}})
			return err != nil
		})
		r := thing.resource()
		r.Stored = before.Stored
		if step := r.Apply(source); !isTwins(step.Err()) {
			report(step.Check(min(step.Action, sdktest.Update), nil))
			report(r.Plan(source).Check(sdktest.None, nil))
		}
	})
}
