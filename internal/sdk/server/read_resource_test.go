package server_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestAnObjectThatIsGoneIsPlannedAnew(t *testing.T) {
	thing := NewThing(Fields{"member": Optional(schema.TypeSet, FlagAndNumber(ForceNew))}, sdkv2.Extension{
		Nullable: []string{"member.flag"}, Native: NativeAttribute("it", cty.Bool),
	})
	thing.ReadContext = CRUD(func(d *schema.ResourceData) error {
		d.SetId("")
		return nil
	})
	r := thing.ApplyAll(t, OurServer, `member { n = 1 }`)
	Must(t, r.Plan(`member { n = 1 }`).Check(sdktest.Create, nil))
}

func TestReadCanStoreNullAndZero(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := FlagThing().Start(r)
		r.Apply(`flag = true`, sdktest.Create, nil)
		thing.Drift("flag", nil)
		r.Refresh(sdktest.Want{"flag": nil})
		thing.Drift("flag", false)
		r.Refresh(sdktest.Want{"flag": false})
		r.Settle(``, sdktest.Update, sdktest.Want{"flag": nil})
	})
}

func TestTheSDKsSetStoresItsZerosBesideANullable(t *testing.T) {
	thing := NewThing(Fields{"b": Optional(schema.TypeSet, FlagAndNumber())}, Nullable("b.flag"))
	thing.ReadsWith(func(d *schema.ResourceData) error { return d.Set("b", []Object{{"flag": true}}) })
	step := thing.StoredAs(`{"id": "id", "b": [{"flag": true, "n": null}]}`).Refresh()
	Must(t, step.Check(sdktest.None, sdktest.Want{"b": []Object{{"flag": true, "n": 0}}}))
}
