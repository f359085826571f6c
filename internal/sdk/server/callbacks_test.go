package server_test

import (
	"errors"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

//lint:file-ignore SA1019 providers still use the callbacks that take no context

func TestExistsGetsTheCallersMetaAndAResourceMayHaveNoImporter(t *testing.T) {
	var meta any
	thing := FlagThing()
	thing.Exists = func(_ *schema.ResourceData, got any) (bool, error) {
		meta = got
		return true, nil
	}
	thing.Importer = nil
	r := thing.ApplyAll(t, OurServer, ``)
	thing.Provider.SetMeta("the client")
	if Must(t, r.Refresh().Err()); meta != "the client" {
		t.Errorf("Exists got %v", meta)
	}
	Fails(t, r.Import("id").Err(), "doesn't support import")
}

func TestExistsSeesNative(t *testing.T) {
	thing := NewThing(Fields{}, sdkv2.Extension{Native: Anything})
	thing.Exists = func(d *schema.ResourceData, _ any) (bool, error) {
		return false, Has(sdkv2.State(d), sdktest.Want{"any": 1})
	}
	r := thing.Instance()
	Must(t, r.Apply(`any = 1`).Err())
	Must(t, r.Refresh().Check(sdktest.None, sdktest.Want{"": nil}))
}

func TestAResourceMayHaveLegacyCallbacksASchemaFuncTimeoutsAndAnIdentity(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := FlagThing()
		declared := thing.Schema
		read := func(d *schema.ResourceData, _ any) error {
			return errors.Join(fixture.Must(d.Identity()).Set("name", "n"), thing.Fetch(d))
		}
		put := func(d *schema.ResourceData, meta any) error {
			if d.Timeout(schema.TimeoutUpdate) != time.Hour {
				return errors.New("the timeout was lost")
			}
			return errors.Join(Has(sdkv2.Input(d), sdktest.Want{"timeouts.update": "1h"}), thing.Send(d), read(d, meta))
		}
		*thing.Resource = schema.Resource{
			SchemaFunc: func() Fields { return declared }, Create: put, Read: read, Update: put, Delete: schema.Noop,
			Exists:   func(*schema.ResourceData, any) (bool, error) { return true, nil },
			Timeouts: &schema.ResourceTimeout{Update: new(time.Minute)},
			Identity: &schema.ResourceIdentity{SchemaFunc: func() Fields { return Fields{"name": {Type: schema.TypeString, RequiredForImport: true}} }},
			Importer: &schema.ResourceImporter{State: func(d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
				return []*schema.ResourceData{d}, Has(sdkv2.Input(d), sdktest.Want{"flag": nil})
			}},
		}
		thing.Start(r)
		const timeouts = "timeouts { update = \"1h\" }\n"
		r.Apply(timeouts+`flag = false`, sdktest.Create, nil)
		r.Settle(timeouts, sdktest.Update, sdktest.Want{"flag": nil})
		r.Import("id", sdktest.Want{"flag": nil})
		r.Destroy()
	})
}
