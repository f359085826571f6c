package server_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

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
	fixture.SkipSlow(t)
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
