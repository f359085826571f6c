package sdktest_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// A misbehaving server does what the SDK's never would.
type misbehaving struct {
	tfprotov5.ProviderServer
	apply func(*tfprotov5.ApplyResourceChangeRequest) *tfprotov5.ApplyResourceChangeResponse
}

func (s misbehaving) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp := fixture.Must(s.ProviderServer.GetProviderSchema(ctx, req))
	resp.Provider = nil
	return resp, nil
}

func (s misbehaving) ApplyResourceChange(_ context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return s.apply(req), nil
}

func TestAServerThatBreaksTheProtocol(t *testing.T) {
	type response = tfprotov5.ApplyResourceChangeResponse
	stored := func(apply func(*tfprotov5.ApplyResourceChangeRequest) *response) *sdktest.Resource {
		r := fixture.Must(sdktest.New(misbehaving{serverOf(newThing(map[string]*schema.Schema{})), apply}, "")).Resource("test_thing")
		r.Stored = sdktest.Stored{Attributes: `{"id": "id"}`}
		return r
	}
	wantError(t, stored(func(*tfprotov5.ApplyResourceChangeRequest) *response { return nil }).Destroy().Err(), "gave no response")
	wantError(t, stored(func(*tfprotov5.ApplyResourceChangeRequest) *response { return new(response) }).Apply(`other = "a"`).Err(), "the object is absent")
	keep := func(req *tfprotov5.ApplyResourceChangeRequest) *response { return &response{NewState: req.PriorState} }
	wantError(t, stored(keep).Destroy().Err(), "still there after a delete")
}

func TestWhatIsNotThereIsAClearError(t *testing.T) {
	_, err := sdktest.New(nil, "")
	wantError(t, err, "the server is nil")

	thing := newThing(map[string]*schema.Schema{})
	thing.Importer.StateContext = func(context.Context, *schema.ResourceData, any) ([]*schema.ResourceData, error) { return nil, nil }
	p := fixture.Must(sdktest.New(serverOf(thing), ""))
	wantError(t, p.Resource("test_thign").Plan(``).Err(), `no resource type "test_thign"`)
	wantError(t, p.Resource("test_thing").Import("id").Err(), "does not exist")
}

func TestAnEmptyPlanIsNotMadeAgainAndNothingIsReadBeforeACreate(t *testing.T) {
	var calls string
	thing := newThing(map[string]*schema.Schema{})
	r := fixture.Must(sdktest.New(&counting{serverOf(thing), &calls}, "")).Resource("test_thing")
	for _, want := range []string{"plan plan ", "upgrade read plan "} {
		calls = ""
		if err := r.Apply(`other = "a"`).Err(); err != nil || calls != want {
			t.Errorf("got the calls %q and %v, want %q", calls, err, want)
		}
	}
	if r.Destroy(); r.Stored.Attributes != "" {
		t.Errorf("a destroy left %+v", r.Stored)
	}
}

// A counting server notes some of the calls that it gets.
type counting struct {
	tfprotov5.ProviderServer
	calls *string
}

func (s *counting) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	*s.calls += "upgrade "
	return s.ProviderServer.UpgradeResourceState(ctx, req)
}

func (s *counting) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	*s.calls += "plan "
	return s.ProviderServer.PlanResourceChange(ctx, req)
}

func (s *counting) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	*s.calls += "read "
	return s.ProviderServer.ReadResource(ctx, req)
}

func TestMessagesAreExact(t *testing.T) {
	r := edge()
	atPath := sdktest.Step{Name: "step", Diagnostics: []*tfprotov5.Diagnostic{{
		Severity: tfprotov5.DiagnosticSeverityError, Summary: "mtu: too large", Attribute: tftypes.NewAttributePath().WithAttributeName("mtu"),
	}}}
	for want, got := range map[string]error{
		"step 1 (plan demo_edge): want action none, found create":         r.Plan(``).Check(sdktest.None, nil),
		`step 2 (plan demo_edge): plan: tags: want null, found {a = "x"}`: r.Plan(`tags = {a = "x"}`).CheckPlan(sdktest.Create, sdktest.Want{"tags": nil}),
		`step 3 (plan demo_edge): plan: tags.a: want null, found "x"`:     r.Plan(`tags = {a = "x"}`).CheckPlan(sdktest.Create, sdktest.Want{"tags.a": nil}),
		"step: mtu: too large": atPath.Err(),
		"Action(9)":            errors.New(sdktest.Action(9).String()),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
