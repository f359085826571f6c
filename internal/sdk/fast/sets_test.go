package fast_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

func noop(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil }

func ruleSet(fields map[string]*schema.Schema) *schema.Resource {
	return &schema.Resource{ReadContext: noop, Schema: map[string]*schema.Schema{
		"other": {Type: schema.TypeString, Optional: true},
		"rule":  {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: fields}},
	}}
}

// rules returns a value of a ruleSet, with n blocks numbered from 1, and some more.
func (w *twin) rules(n int, format string, more ...string) cty.Value {
	for i := range n {
		more = append(more, fmt.Sprintf(format, i+1))
	}
	return fixture.Must(ctyjson.Unmarshal(fmt.Appendf(nil, `{"id": "id-1", "rule": [%s]}`, strings.Join(more, ",")), w.ty))
}

// isShortened reports whether the plan is made from a part of the blocks.
func (w *twin) isShortened(prior, proposed cty.Value) (isShortened bool) {
	defer func() { isShortened = recover() != nil || isShortened }() // a panic too must be the SDK's
	return w.ours.Shortens(w.planRequest(prior, proposed))
}

// refreshed returns a state with the zeros that the SDK puts in it.
func (w *twin) refreshed(state cty.Value) (refreshed cty.Value) {
	defer func() {
		if recover() != nil {
			refreshed = state
		}
	}()
	resp := fixture.Must(w.plain.ReadResource(context.Background(), &tfprotov5.ReadResourceRequest{TypeName: typeName, CurrentState: w.wire(state)}))
	return fixture.Must(ctymsgpack.Unmarshal(resp.NewState.MsgPack, w.ty))
}

func TestShortenedSetsPlanAsWholeOnes(t *testing.T) {
	features := draw.Features{Required: true, Defaults: true, Computed: true, ForceNew: true, AttrBlocks: true, Nested: true}
	var holdsSet func(draw.Field) bool
	holdsSet = func(f draw.Field) bool {
		return f.Kind == draw.Set && f.Body != nil || slices.ContainsFunc(f.Body, holdsSet)
	}
	plans, shortened := 0, 0
	for seed := 0; plans < 4*fixture.Seeds(*schemas); seed++ {
		s := draw.New(seed, features).Schema
		if !slices.ContainsFunc(s, holdsSet) {
			continue
		}
		r := s.Resource()
		r.CustomizeDiff, r.ReadContext = nil, noop
		w := newTwin(r)
		for round, oddOneIn := range []int{1e9, 1e9, 200, 25} {
			d := drawer{fixture.NewRandom(4*seed + round), oddOneIn}
			prior := d.state(w)
			proposed := d.proposal(w, prior)
			if d.OneIn(2) {
				prior = w.refreshed(prior)
			}
			if plans++; !w.isShortened(prior, proposed) {
				continue
			}
			shortened++
			if err := w.differences(w.plan(prior, proposed)); err != nil {
				t.Errorf("seed %d, round %d, %v:\n%v", seed, round, s, err)
			}
		}
	}
	if t.Logf("%d of %d plans were shortened", shortened, plans); shortened < plans/5 {
		t.Error("that is too few to tell")
	}
}

// Each case has some stored blocks and some configured ones, among ordinary ones of which one is
// edited or none. Any block may be the sample, so each is tried with several numbers.
func TestSetBlocksThatTheSDKChangesOrMerges(t *testing.T) {
	text := func() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true} }
	w := newTwin(ruleSet(map[string]*schema.Schema{
		"name": text(), "log": {Type: schema.TypeBool, Optional: true, ForceNew: true}, "weight": {Type: schema.TypeFloat, Optional: true},
		"tags": {Type: schema.TypeMap, Optional: true}, "options": listOf(map[string]*schema.Schema{"mode": text()}),
		"zones": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}))
	const plumless, buckeroo = `{"name": "plumless"}`, `{"name": "buckeroo"}`
	const null, zero = `{"name": "twin-N"}`, `{"name": "twin-N", "log": false}`
	beside := func(odd, ordinary string) [2]string {
		blocks := fmt.Sprintf(`{"name": "a-N", %s}, {"name": "b-N", %s}`, odd, ordinary)
		return [2]string{blocks, blocks}
	}
	for _, c := range [][2]string{
		{plumless, plumless + "," + buckeroo}, {plumless, buckeroo}, {buckeroo, plumless + "," + buckeroo},
		{null, null + "," + zero}, {null + "," + zero, null}, {null + "," + zero, zero}, {null + "," + zero, null + "," + zero},
		beside(`"weight": 0.30000000000000001`, `"weight": 0.3`),
		beside(`"weight": 9007199254740993`, `"weight": 1`),
		beside(`"tags": {"%": "x"}`, `"tags": {"k": "x"}`),
		beside(`"tags": {"k": ""}`, `"tags": {"k": "x"}`),
		beside(`"tags": {"k": "x", "k.k": "y"}`, `"tags": {"k": "x", "l": "y"}`),
		beside(`"zones": ["plumless", "buckeroo"]`, `"zones": ["a", "b"]`),
		beside(`"zones": ["74D93920-ED26-11E3-AC10-0800200C9A66"]`, `"zones": ["a"]`),
		{`{"name": "N", "options": [{"mode": ""}]}`, `{"name": "N", "options": [{}]}`},
	} {
		for n := range fixture.Seeds(9) {
			rules := func(blocks string, length int, other string) cty.Value {
				attrs := w.rules(length, `{"name": "rule-%d"}`, strings.ReplaceAll(blocks, "N", fmt.Sprint(n))).AsValueMap()
				attrs["other"] = cty.StringVal(other)
				return cty.ObjectVal(attrs)
			}
			proposed := [...]cty.Value{rules(c[1], 10, "old"), rules(c[1], 11, "old"), rules(c[1], 10, "new")}[n%3]
			if err := w.differences(w.plan(rules(c[0], 10, "old"), proposed)); err != nil {
				t.Errorf("%s to %s, with %d:\n%v", c[0], c[1], n, err)
			}
		}
	}
}

func TestProviderCodeSeesEveryBlock(t *testing.T) {
	seen := make(map[any]bool)
	seeAll := func(rules any) {
		for _, rule := range rules.(*schema.Set).List() {
			seen[rule.(map[string]any)["name"]] = true
		}
	}
	for name, add := range map[string]func(r *schema.Resource, name *schema.Schema){
		"CustomizeDiff": func(r *schema.Resource, _ *schema.Schema) {
			r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { seeAll(d.Get("rule")); return nil }
		},
		"DiffSuppressFunc of another attribute": func(r *schema.Resource, _ *schema.Schema) {
			r.Schema["other"].Default = "x"
			r.Schema["other"].DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool { seeAll(d.Get("rule")); return false }
		},
		"StateFunc": func(_ *schema.Resource, name *schema.Schema) {
			name.StateFunc = func(v any) string { seen[v] = true; return v.(string) }
		},
		"hash": func(r *schema.Resource, _ *schema.Schema) {
			r.Schema["rule"].Set = func(v any) int {
				seen[v.(map[string]any)["name"]] = true
				return schema.HashString(v.(map[string]any)["name"])
			}
		},
	} {
		field := &schema.Schema{Type: schema.TypeString, Optional: true}
		r := ruleSet(map[string]*schema.Schema{"name": field})
		add(r, field)
		w := newTwin(r)
		clear(seen)
		w.plan(w.rules(20, `{"name": "rule-%d"}`), w.rules(21, `{"name": "rule-%d"}`))(w.ours)
		if len(seen) != 21 {
			t.Errorf("the %s saw %d of 21 blocks", name, len(seen))
		}
	}
}

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// The state has a zero, a default and a computed value that the configuration lacks.
func TestAllocationsToPlanAnEditOfASetGrowLinearly(t *testing.T) {
	fixture.SkipSlow(t)
	fixture.SkipAllocs(t)
	w := newTwin(ruleSet(map[string]*schema.Schema{
		"port": {Type: schema.TypeInt, Required: true}, "log": {Type: schema.TypeBool, Optional: true},
		"action": {Type: schema.TypeString, Optional: true, Default: "allow"}, "arn": {Type: schema.TypeString, Computed: true},
		"cidrs": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}))
	cost := func(server tfprotov5.ProviderServer, n int) uint64 {
		req := w.planRequest(
			w.rules(n, `{"port": %d, "cidrs": ["a", "b-%[1]d"], "arn": "arn-%[1]d", "log": false, "action": "allow"}`, `{"port": -1}`),
			w.rules(n, `{"port": %d, "cidrs": ["a", "b-%[1]d"], "arn": "arn-%[1]d"}`, `{"port": -2}`))
		return allocatedBy(func() { fixture.Must(server.PlanResourceChange(t.Context(), req)) })
	}
	plain, small, large := cost(w.plain, 100), cost(w.ours, 100), cost(w.ours, 1000)
	if small > plain/10 || large > 12*small {
		t.Errorf("%d bytes for 100 blocks and %d for 1,000; the SDK takes %d for 100", small, large, plain)
	}
}

func TestALargeSetInAListBlockIsShortened(t *testing.T) {
	w := newTwin(&schema.Resource{Schema: map[string]*schema.Schema{"group": listOf(ruleSet(map[string]*schema.Schema{"port": {Type: schema.TypeInt, Optional: true}}).Schema)}})
	group := func(n int) cty.Value {
		var rules []string
		for i := range n {
			rules = append(rules, fmt.Sprintf(`{"port": %d}`, i+1))
		}
		return fixture.Must(ctyjson.Unmarshal(fmt.Appendf(nil, `{"id": "id-1", "group": [{"rule": [%s]}]}`, strings.Join(rules, ",")), w.ty))
	}
	for _, n := range []int{20, 21} {
		if !w.isShortened(group(20), group(n)) {
			t.Errorf("a plan from 20 blocks to %d shows the SDK all", n)
		}
		if err := w.differences(w.plan(group(20), group(n))); err != nil {
			t.Error(err)
		}
	}
	if w.isShortened(group(2), group(3)) {
		t.Error("a small set was shortened")
	}
}

func TestAllocationsToPlanALargeSetAreAFractionOfTheSDKs(t *testing.T) {
	fixture.SkipAllocs(t)
	w := newTwin(ruleSet(map[string]*schema.Schema{"port": {Type: schema.TypeInt, Optional: true}}))
	for _, proposed := range []int{40, 41} {
		req := w.planRequest(w.rules(40, `{"port": %d}`), w.rules(proposed, `{"port": %d}`))
		cost := func(server tfprotov5.ProviderServer) uint64 {
			return allocatedBy(func() { fixture.Must(server.PlanResourceChange(t.Context(), req)) })
		}
		if ours, plain := cost(w.ours), cost(w.plain); ours > plain/4 {
			t.Errorf("from 40 blocks to %d: %d bytes, and the SDK takes %d", proposed, ours, plain)
		}
	}
}
