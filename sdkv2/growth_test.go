package sdkv2_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// Cost is measured by what is allocated, which does not depend on the machine's load.

// costOfEachKey returns the bytes that each callback allocates to read every key of
// a map of n entries.
func costOfEachKey(t *testing.T, thing *Thing, serve ServerFunc, n int, keyFormat, pathFormat string) map[string]uint64 {
	costs := map[string]uint64{}
	measure := func(callback string, d sdkv2.Data, wanted string, changed bool) (err error) {
		costs[callback], _ = AllocatedBy(func() {
			for i := 0; i < n && err == nil; i++ {
				path := fmt.Sprintf(pathFormat, fmt.Sprintf(keyFormat, i))
				got, getErr := value.Get[string](sdkv2.Input(d), path)
				if err = errors.Join(getErr, ChangeIs(d, changed, path)); err == nil && got != value.Of(wanted) {
					err = fmt.Errorf("%s in %s: got %v", path, callback, got)
				}
			}
		})
		return err
	}
	config := func(v string) string {
		entries := Object{}
		for i := range n {
			entries[fmt.Sprintf(keyFormat, i)] = v
		}
		return "m = " + string(fixture.Must(json.Marshal(entries)))
	}
	thing.CannotRead().CustomizeDiff = nil
	r := fixture.Must(sdktest.New(serve(thing), "")).Resource("test_thing")
	Must(t, r.Apply(config("old")).Err())

	thing.ReadContext = CRUD(func(d *schema.ResourceData) error { return measure("Read", d, "old", false) })
	thing.Customize(func(d *schema.ResourceDiff) error { return measure("CustomizeDiff", d, "new", true) })
	thing.UpdateContext = CRUD(func(d *schema.ResourceData) error {
		return errors.Join(measure("Update", d, "new", true), sdkv2.Set(d, "m", fixture.Must(sdkv2.Input(d).At("m"))), measure("Update after Set", d, "new", true))
	})
	stored := r.Stored
	r = fixture.Must(sdktest.New(serve(thing), "")).Resource("test_thing")
	r.Stored = stored
	Must(t, r.Apply(config("new")).Check(sdktest.Update, nil))
	return costs
}

func TestAllocationsToReadEachKeyGrowLinearly(t *testing.T) {
	fixture.SkipAllocs(t)
	sdkMap := func() *Thing { return NewThing(Fields{"m": StringMap()}, sdkv2.Extension{}) }
	for name, c := range map[string]struct {
		thing *Thing
		serve ServerFunc
	}{
		"plain":     {sdkMap(), (*Thing).PlainServer},
		"NewServer": {sdkMap(), (*Thing).Server},
		"Nullable":  {NewThing(Fields{"m": StringMap()}, Nullable("m")), (*Thing).Server},
		"Native":    {NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("m", cty.Map(cty.String))}), (*Thing).Server},
	} {
		for spelling, formats := range map[string][2]string{"bare": {"k%d", "m.%s"}, "quoted": {"k%d", "m[%q]"}, "dotted": {"k.%d", "m[%q]"}} {
			t.Run(name+"/"+spelling, func(t *testing.T) {
				// Four times the keys cost 4 times as much if linear, and 16 if quadratic.
				const n, limit, noise = 100, 8, 64 << 10
				small, large := costOfEachKey(t, c.thing, c.serve, n, formats[0], formats[1]), costOfEachKey(t, c.thing, c.serve, 4*n, formats[0], formats[1])
				for callback, cost := range large {
					if cost > limit*small[callback]+noise {
						t.Errorf("%s: %d bytes for %d keys, and %d for %d", callback, small[callback], n, cost, 4*n)
					}
				}
			})
		}
	}
}

// A recordingServer keeps the last request for a plan.
type recordingServer struct {
	tfprotov5.ProviderServer
	lastPlan *tfprotov5.PlanResourceChangeRequest
}

func (s *recordingServer) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	s.lastPlan = req
	return s.ProviderServer.PlanResourceChange(ctx, req)
}

// costsOfPlans makes the same plan several times, since what the SDK does with it
// depends on the order of a map.
func costsOfPlans(t *testing.T, server tfprotov5.ProviderServer, before, after string) []uint64 {
	recorder := &recordingServer{ProviderServer: server}
	r := fixture.Must(sdktest.New(recorder, "")).Resource("test_thing")
	Must(t, r.Apply(before).Err())
	Must(t, r.Plan(after).Check(sdktest.Update, nil))
	costs := make([]uint64, 8)
	for i := range costs {
		_, costs[i] = AllocatedBy(func() { fixture.Must(server.PlanResourceChange(t.Context(), recorder.lastPlan)) })
	}
	return costs
}

// A CustomizeDiff may read the set, so then the SDK must see it whole. If it comes to an unchanged
// set before it comes to the edited attribute, it compares each block with every other. Ours must
// be the cheap kind in every run.
func TestAllocationsOfAPlanWithALargeSet(t *testing.T) {
	fixture.SkipAllocs(t)
	var blocks strings.Builder
	for i := range 100 {
		fmt.Fprintf(&blocks, "member {\nn = %d\nflag = %s\n}\n", i+1, []string{"null", "false", "true"}[i%3])
	}
	before := blocks.String()
	for name, c := range map[string]struct {
		after        string
		isCustomized bool
		share        float64 // of the plain SDK's cheapest plan
	}{
		"an edit of one block": {strings.Replace(before, "n = 1\n", "n = 101\n", 1), false, 0.1},
		"an edit beside it":    {before + `other = "x"`, false, 0.2},
		"with a CustomizeDiff": {before + `other = "x"`, true, 1.1},
	} {
		t.Run(name, func(t *testing.T) {
			costs := func(serve ServerFunc, extension sdkv2.Extension) []uint64 {
				thing := NewThing(Fields{"member": Optional(schema.TypeSet, FlagAndNumber())}, extension)
				if c.isCustomized {
					thing.Customize(func(*schema.ResourceDiff) error { return nil })
				}
				return costsOfPlans(t, serve(thing), before, c.after)
			}
			plain := slices.Min(costs((*Thing).PlainServer, sdkv2.Extension{}))
			for _, extension := range []sdkv2.Extension{{}, Nullable("member.flag")} {
				if ours := slices.Max(costs((*Thing).Server, extension)); float64(ours) > c.share*float64(plain) {
					t.Errorf("%d allocations with Nullable %q, and %d in the plain SDK", ours, extension.Nullable, plain)
				}
			}
		})
	}
}
