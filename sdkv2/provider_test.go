package sdkv2_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// The SDK does not look at its provider until a call comes, so a program may go on
// filling it in after the server is made.

func TestD19ResourceAndConfigureFunctionSetAfterNewServer(t *testing.T) {
	eachCase(t, servers, func(r *tofutest.Run, serve serverFunc) {
		thing := flagThing()
		server := serve(thing)
		late := newThing(fields{"region": optional(schema.TypeString, result)}, sdkv2.Extension{})
		late.CreateContext = func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			d.SetId("id")
			return diag.FromErr(d.Set("region", meta))
		}
		thing.provider.ResourcesMap["test_late"] = late.Resource
		thing.provider.Schema = fields{"region": optional(schema.TypeString)}
		thing.provider.ConfigureContextFunc = func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			region, err := value.Get[string](sdkv2.Input(d), "region")
			return region.OrZero(), sdkv2.Diagnostics(err)
		}
		r.Start(server, `region = "eu"`, "test_late")
		r.Apply(``, sdktest.Create, sdktest.Want{"region": "eu"})
	})
}

func TestD19CallbackOfAnExtendedResourceSetAfterNewServer(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := flagThing()
		server := thing.server()
		thing.readsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "flag", true) })
		r.Start(server, "", "test_thing")
		r.Apply(`flag = false`, sdktest.Create, sdktest.Want{"flag": true})
	})
}

func TestD19DataSourceSetAfterNewServer(t *testing.T) {
	for name, serve := range servers {
		thing := flagThing()
		server := serve(thing)
		thing.provider.DataSourcesMap = map[string]*schema.Resource{"test_late": {
			Schema: fields{"found": optional(schema.TypeBool, result)},
			ReadContext: crud(func(d *schema.ResourceData) error {
				d.SetId("id")
				return sdkv2.Set(d, "found", true)
			}),
		}}
		if err := fixture.Must(sdktest.New(server, "")).ReadData("test_late", ``).Check(sdktest.None, sdktest.Want{"found": true}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
