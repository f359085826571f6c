package server_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
)

func TestMalformedRequestsAreDiagnostics(t *testing.T) {
	server, ctx := NewThing(Fields{}, sdkv2.Extension{Native: Anything}).Server(), t.Context()
	for _, bad := range []*tfprotov5.DynamicValue{nil, {}, {MsgPack: []byte("\x83\xa3any\x92\xc4\x01x\xc0")}, {MsgPack: []byte("\xdf\xff\xff\xff\xff")}} {
		for i, diags := range [][]*tfprotov5.Diagnostic{
			fixture.Must(server.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: "test_thing", Config: bad})).Diagnostics,
			fixture.Must(server.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{TypeName: "test_thing", Config: bad, PriorState: bad, ProposedNewState: bad})).Diagnostics,
			fixture.Must(server.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{TypeName: "test_thing", Config: bad, PriorState: bad, PlannedState: bad})).Diagnostics,
			fixture.Must(server.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: "test_thing", CurrentState: bad})).Diagnostics,
		} {
			if len(diags) == 0 {
				t.Errorf("call %d accepted %v", i, bad)
			}
		}
	}
}
