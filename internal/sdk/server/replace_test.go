package server_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestTheSDKsOwnReplacementsStand(t *testing.T) {
	thing := NewThing(Fields{"flag": Optional(schema.TypeBool), "password": Optional(schema.TypeString, WriteOnly)}, Nullable("flag")).CannotRead()
	step := thing.InLastPlan(t, OurServer, `flag = true`, "flag = true\npassword = \"p\"", func(d *schema.ResourceDiff) error { return d.ForceNew("password") })
	Must(t, step.CheckPlan(sdktest.Replace, nil))
}

func TestAnAddedListBlockWithAForceNewZeroReplacesAsInTheSDK(t *testing.T) {
	const one, two = `x { name = "a" }`, "x { name = \"a\" }\nx {\nname = \"b\"\nflag = false\n}"
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		body := Fields{"name": Optional(schema.TypeString), "flag": Optional(schema.TypeBool, ForceNew)}
		start(NewThing(Fields{"x": Optional(schema.TypeList, BlocksOf(body))}, Nullable("x.flag")))
		r.Apply(one, sdktest.Create, nil)
		r.Settle(two, sdktest.Replace, nil)
		r.Settle(one, sdktest.Update, nil)
	})
}
