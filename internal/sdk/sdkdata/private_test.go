package sdkdata_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
)

func TestTheRawValuesAreThoseThatDGives(t *testing.T) {
	check := func(d sdkdata.Data) error {
		raw := sdkdata.RawOf(d)
		return Equal("the raw values", []bool{raw.Config.RawEquals(d.GetRawConfig()), raw.Plan.RawEquals(d.GetRawPlan()), raw.State.RawEquals(d.GetRawState())}, []bool{true, true, true})
	}
	FlagThing().InLastPlan(t, PlainServer, ``, `flag = true`, func(d *schema.ResourceDiff) error { return check(d) })
	FlagThing().InLastUpdate(t, PlainServer, ``, `flag = true`, func(d *schema.ResourceData) error { return check(d) })
}

func TestADThatLosesItsStateHasAnotherRevision(t *testing.T) {
	declared := schema.InternalMap(FlagThing().Schema)
	if sdkdata.Revision(fixture.Must(declared.Data(nil, nil))) == sdkdata.Revision(fixture.Must(declared.Data(StateOf(nil), nil))) {
		t.Error("the revisions are the same")
	}
}
