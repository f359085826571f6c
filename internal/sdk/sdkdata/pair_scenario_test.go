package sdkdata_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// A default makes the planned elements differ from the configured ones, so that they
// cannot be paired by equality alone.
func TestSetElementsWithDefaultsKeepTheirOwnNulls(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := Fields{"name": Optional(schema.TypeString), "port": Optional(schema.TypeInt, Defaults(80)), "flag": Optional(schema.TypeBool), "s": Optional(schema.TypeString)}
		thing := NewThing(Fields{"u": Optional(schema.TypeSet, BlocksOf(body))}, Nullable("u.flag", "u.s")).Start(r)
		const config = "u {\nname = \"a\"\n%s\n}\nu {\nname = \"b\"\n%s\n}\nu {\nname = \"a\"\nport = 81\n%s\n}"
		blocks := []Object{{"name": "a", "port": 80, "flag": false}, {"name": "b", "port": 80, "s": ""}, {"name": "a", "port": 81}}
		step := r.Apply(fmt.Sprintf(config, "flag = false", `s = ""`, ""), sdktest.Create, sdktest.Want{"u": blocks})
		Must(r, step.CheckPlan(sdktest.Create, sdktest.Want{"u": blocks}))
		thing.Holds(r, sdktest.Want{"u": blocks})
		blocks = []Object{{"name": "a", "port": 80}, {"name": "b", "port": 80, "flag": false}, {"name": "a", "port": 81, "s": ""}}
		r.Settle(fmt.Sprintf(config, "", "flag = false", `s = ""`), sdktest.Update, sdktest.Want{"u": blocks})
		thing.Holds(r, sdktest.Want{"u": blocks})
	})
}

func TestBlocksArePairedInSetsFiveDeep(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body, path, source := Fields{"flag": Optional(schema.TypeBool)}, "flag", "flag = %s"
		for range 5 {
			body, path, source = Fields{"s": Optional(schema.TypeSet, BlocksOf(body)), "n": Optional(schema.TypeInt)}, "s."+path, "n = 1\ns {\n"+source+"\n}"
		}
		thing := NewThing(body, Nullable(path)).Start(r)
		r.Apply(fmt.Sprintf(source, "null"), sdktest.Create, nil)
		step := r.Apply(fmt.Sprintf(source, "false"), sdktest.Update, nil)
		r.Plan(fmt.Sprintf(source, "false"), sdktest.None, nil)
		thing.Holds(r, sdktest.Want{"s": fixture.Must(step.Planned.At("s"))})
	})
}
