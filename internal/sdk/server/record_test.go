package server_test

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func fixedFlag() *Thing {
	return NewThing(Fields{"flag": Optional(schema.TypeBool, ForceNew)}, Nullable("flag"))
}

func TestDriftThereAndBackIsNoEdit(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := fixedFlag().Start(r)
		r.Apply(``, sdktest.Create, nil)
		thing.Drift("flag", false)
		r.Apply(`flag = false`, sdktest.None, nil)
		thing.Drift("flag", nil)
		Warns(r, r.Plan(`flag = false`, sdktest.None, nil), "-replace")
	})
}

func TestRevertingAnIgnoredEditIsNoEdit(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := fixedFlag().Start(r)
		r.Apply(``, sdktest.Create, nil)
		r.Apply("flag = false\nother = \"x\"\nlifecycle { ignore_changes = [flag] }", sdktest.Update, sdktest.Want{"flag": nil})
		thing.Drift("flag", false)
		r.Plan(`other = "x"`, sdktest.None, nil)
	})
}

func disks(attributes Attributes) sdkv2.Extension {
	return sdkv2.Extension{ForceNew: []string{"disk"}, Native: &types.Block{BlockTypes: map[string]*types.NestedBlock{
		"disk": {Nesting: types.NestingList, Block: types.Block{Attributes: attributes}},
	}}}
}

func TestWhatTheAPIFillsInBesideAnIgnoredFieldIsNoEdit(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		e := disks(Attributes{"kind": {Type: cty.String, Optional: true}, "boot": {Type: cty.Bool, Optional: true}})
		NewThing(Fields{}, e).ReadsWith(func(d *schema.ResourceData) error {
			return sdkv2.Set(d, "disk", []Object{{"kind": "ssd", "boot": new(false)}})
		}).Start(r)
		const config = "disk {}\nlifecycle { ignore_changes = [disk[0].kind] }\n"
		r.Settle(config, sdktest.Create, nil)
		r.Settle(config+`other = "x"`, sdktest.Update, nil)
	})
}

func TestAFieldThatAReleaseAddsIsNoEdit(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		size := &types.Attribute{Type: cty.Number, Optional: true}
		NewThing(Fields{}, disks(Attributes{"size": size})).Start(r)
		r.Apply(`disk { size = 1 }`, sdktest.Create, nil)
		r.Upgrade(NewThing(Fields{}, disks(Attributes{"size": size, "boot": {Type: cty.Bool, Optional: true}})).ReadsWith(func(d *schema.ResourceData) error {
			return sdkv2.Set(d, "disk", []Object{{"size": 1, "boot": new(false)}})
		}).Server())
		HasNoWarning(r, r.Plan(`disk { size = 1 }`, sdktest.None, nil))
	})
}

func TestARefreshOfWhatIsOnlyComputedKeepsTheNote(t *testing.T) {
	body := Fields{"flag": Optional(schema.TypeBool, ForceNew), "status": Optional(schema.TypeString, Output)}
	thing := NewThing(Fields{"rule": Optional(schema.TypeList, BlocksOf(body))}, Nullable("rule.flag", "rule.status"))
	r := thing.ApplyAll(t, OurServer, `rule { flag = false }`)
	thing.Drift("rule", []Object{{"flag": false, "status": "up"}})
	Must(t, r.Plan(`rule {}`).Check(sdktest.Replace, nil))
}

func TestOptingInWarnsOnlyOfConfiguredZerosAndOnce(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		f := Fields{"a": Optional(schema.TypeBool, ForceNew), "b": Optional(schema.TypeInt, ForceNew), "c": Optional(schema.TypeString, ForceNew), "d": Optional(schema.TypeBool, ForceNew)}
		thing := NewThing(f, Nullable("a", "b", "c", "d")).ReadsWith(func(d *schema.ResourceData) error { return errors.Join(d.Set("a", false), d.Set("b", 0)) })
		r.Start(thing.PlainServer(), "", "test_thing")
		r.Apply(``, sdktest.Create, nil)
		r.Refresh(sdktest.Want{"a": false, "b": 0})
		r.Upgrade(thing.Server())
		HasNoWarning(r, r.Plan(``, sdktest.None, nil))
		step := r.Plan("c = \"\"\nd = false", sdktest.None, nil)
		Warns(r, step, "for c, d,")
		Must(r, Equal("warnings", len(step.Diagnostics), 1))
	})
}
