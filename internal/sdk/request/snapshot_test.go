package request_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// Terraform sends attributes in order, but the protocol does not promise it.
func TestAttributesMayComeInAnyOrder(t *testing.T) {
	text := func(s string) string { return string([]byte{0xa0 | byte(len(s))}) + s }
	const null, empty, object4 = "\xc0", "\x90", "\x84"
	wire := func(id, a, b string) *tfprotov5.DynamicValue {
		return &tfprotov5.DynamicValue{MsgPack: []byte(object4 + text("b") + b + text("a") + a + text("id") + id + text("other") + null)}
	}
	var seen Sightings
	thing := NewThing(Fields{"a": Optional(schema.TypeList, Of(schema.TypeString)), "b": Optional(schema.TypeList, Of(schema.TypeString))}, sdkv2.Extension{})
	thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
		seen.Add(errors.Join(Has(sdkv2.Input(d), sdktest.Want{"b": nil}), ReadsAs(d, "a.#", value.Of(0))))
		return nil
	})
	fixture.Must(thing.Server().ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: "test_thing", PriorState: thing.Wire(nil), PlannedState: wire("\xd4\x00\x00", empty, empty), Config: wire(null, empty, null),
	}))
	seen.Check(t)
}

func TestConfigAndPlanAreUnavailableInReadAndDelete(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := FlagThing()
		thing.ReadContext = CRUD(func(d *schema.ResourceData) error {
			if _, err := sdkv2.Config(d).At("flag"); !errors.Is(err, value.ErrUnavailable) || sdkv2.Plan(d).Available() {
				return fmt.Errorf("got %v", err)
			}
			return Has(sdkv2.State(d), sdktest.Want{"flag": true})
		})
		thing.DeleteContext = schema.DeleteContextFunc(thing.ReadContext)
		thing.Start(r)
		r.Settle(`flag = true`, sdktest.Create, nil)
		r.Upgrade(thing.Provider.GRPCProvider())
		r.Destroy()
	})
}

func TestTwoSnapshotsAreAlikeInBlocksThatHaveTheSameBytes(t *testing.T) {
	list := func() *schema.Schema {
		return Optional(schema.TypeList, BlocksOf(Fields{"name": Optional(schema.TypeString)}))
	}
	thing := NewThing(Fields{"a": list(), "b": list(), "z": list()}, sdkv2.Extension{})
	same, longer := []Object{{"name": "x"}}, []Object{{"name": "x"}, {"name": "y"}}
	r := requestOf(thing, Object{"a": same, "b": longer, "z": same}, Object{"a": same, "b": same, "z": same, "id": "id"}, nil)
	for name, want := range map[string]bool{"a": true, "b": false, "z": true, "other": false /* a primitive is not worth the scan */} {
		Must(t, Equal(name, r.Plan.IsLike(&r.Config, name), want))
	}
	Must(t, Equal("beside a snapshot that was not sent", r.Plan.IsLike(new(request.Snapshot), "a"), false))
}

func TestWithNoSetUpAPrimitiveIsNoViewOfCty(t *testing.T) {
	FlagThing().InCreate(t, PlainServer, `flag = true`, func(d *schema.ResourceData) error {
		_, r, err := request.Of(d)
		return errors.Join(err, Equal("IsFlat", r.Plan.Attr("flag").IsFlat(), true))
	})
}
