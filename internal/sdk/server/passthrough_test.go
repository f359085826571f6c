package server_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// echoing returns a resource whose answers depend on nothing but the request. Its
// callbacks read Input, which must leave no trace.
func echoing(s draw.Schema, report func(error)) *schema.Resource {
	r := s.Resource()
	echo := CRUD(func(d *schema.ResourceData) error {
		d.SetId("id")
		_, err := sdkv2.Input(d).Cty()
		report(err)
		for _, f := range s {
			if f.Kind == draw.String && f.Has(draw.Computed|draw.Output) && d.Get(f.Name) == "" {
				report(sdkv2.Set(d, f.Name, "computed"))
			}
		}
		return nil
	})
	r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = echo, echo, echo, echo
	return r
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

// A twin sends each request to our server and to the SDK's, and compares.
type twin struct {
	tfprotov5.ProviderServer
	sdk    tfprotov5.ProviderServer
	report func(error)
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

func TestWithNoExtensionResponsesAreTheSDKs(t *testing.T) {
	t.Parallel()
	draw.Check(t, draw.AllApplies(), 60, func(c draw.Case) (failure error) {
		report := func(err error) { failure = cmp.Or(failure, err) }
		s := c.Schema.Plain()
		p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": echoing(s, report)}}
		server := twin{fixture.Must(sdkv2.NewServer(p, sdkv2.Options{})), p.GRPCProvider(), report}
		r := fixture.Must(sdktest.New(server, "")).Resource("test_thing")
		// A step that fails has failed alike on both sides.
		for _, step := range c.Steps {
			r.Apply(s.Source(step))
		}
		report(errors.Join(r.Import("id").Err(), r.Destroy().Err()))
		return failure
	})
}
