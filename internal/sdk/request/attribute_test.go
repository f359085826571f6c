package request_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestADataSourceHasItsTimeoutsWithNoSetUpToo(t *testing.T) {
	var seen Sightings
	thing := WithTimeouts(NewThing(Fields{}, sdkv2.Extension{}))
	source := &schema.Resource{Schema: thing.Schema, Timeouts: &schema.ResourceTimeout{Read: thing.Timeouts.Read}}
	source.ReadContext = CRUD(func(d *schema.ResourceData) error {
		seen.Add(ReadsAs(d, "timeouts.read", value.Of("2m")))
		d.SetId("id")
		return nil
	})
	thing.Provider.DataSourcesMap = map[string]*schema.Resource{"test_thing": source}
	for _, serve := range Servers {
		Must(t, fixture.Must(sdktest.New(serve(thing), "")).ReadData("test_thing", "other = \"a\"\ntimeouts { read = \"2m\" }").Err())
		seen.Check(t)
	}
}
