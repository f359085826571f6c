package server_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

//lint:file-ignore SA1019 providers still use the callbacks that take no context

func TestAnUnknownTypeIsTheSDKsToReport(t *testing.T) {
	server, ctx := FlagThing().Server(), t.Context()
	for i, diags := range [][]*tfprotov5.Diagnostic{
		fixture.Must(server.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{TypeName: "none"})).Diagnostics,
		fixture.Must(server.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{TypeName: "none"})).Diagnostics,
		fixture.Must(server.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: "none"})).Diagnostics,
		fixture.Must(server.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: "none"})).Diagnostics,
	} {
		if len(diags) == 0 {
			t.Errorf("call %d took the type", i)
		}
	}
}

func TestTheCallersProviderKeepsWorking(t *testing.T) {
	thing := FlagThing()
	thing.Provider.ConfigureContextFunc = func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
		return "for " + thing.Provider.TerraformVersion, nil
	}
	var metas []any
	thing.CreateContext = nil
	thing.Create = func(d *schema.ResourceData, meta any) error { metas = append(metas, meta); return thing.Send(d) }
	for range 2 {
		r := thing.Instance()
		metas = append(metas, thing.Provider.Meta())
		Must(t, r.Apply(``).Err())
	}
	r := thing.Instance()
	thing.Provider.SetMeta("set by a test")
	Must(t, r.Apply(``).Err())
	if fmt.Sprint(metas) != "[for 1.11.0 for 1.11.0 for 1.11.0 for 1.11.0 set by a test]" || thing.Create == nil || thing.CreateWithoutTimeout != nil || thing.Provider.ResourcesMap["test_thing"] != thing.Resource {
		t.Error(metas)
	}
}

// The SDK does not look at its provider until a call comes, so a program may go on
// filling it in after the server is made.
func TestAResourceOrConfigureFunctionMayBeSetAfterNewServer(t *testing.T) {
	EachCase(t, Servers, func(r *tofutest.Run, serve ServerFunc) {
		thing := FlagThing()
		server := serve(thing)
		late := NewThing(Fields{"region": Optional(schema.TypeString, Output)}, sdkv2.Extension{})
		late.CreateContext = func(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			d.SetId("id")
			return diag.FromErr(d.Set("region", meta))
		}
		thing.Provider.ResourcesMap["test_late"] = late.Resource
		thing.Provider.Schema = Fields{"region": Optional(schema.TypeString)}
		thing.Provider.ConfigureContextFunc = func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			region, err := value.Get[string](sdkv2.Input(d), "region")
			return region.OrZero(), sdkv2.Diagnostics(err)
		}
		r.Start(server, `region = "eu"`, "test_late")
		r.Apply(``, sdktest.Create, sdktest.Want{"region": "eu"})
	})
}

func TestACallbackOfAnExtendedResourceMayBeSetAfterNewServer(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := FlagThing()
		server := thing.Server()
		thing.ReadsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "flag", true) })
		r.Start(server, "", "test_thing")
		r.Apply(`flag = false`, sdktest.Create, sdktest.Want{"flag": true})
	})
}

func TestADataSourceMayBeSetAfterNewServer(t *testing.T) {
	for name, serve := range Servers {
		thing := FlagThing()
		server := serve(thing)
		thing.Provider.DataSourcesMap = map[string]*schema.Resource{"test_late": {
			Schema: Fields{"found": Optional(schema.TypeBool, Output)},
			ReadContext: CRUD(func(d *schema.ResourceData) error {
				d.SetId("id")
				return sdkv2.Set(d, "found", true)
			}),
		}}
		if err := fixture.Must(sdktest.New(server, "")).ReadData("test_late", ``).Check(sdktest.None, sdktest.Want{"found": true}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnExtensionNeedsItsProviderAndItsResource(t *testing.T) {
	_, err := sdkv2.NewServer(nil, sdkv2.Options{})
	Fails(t, err, "the provider is nil")
	absent := map[string]sdkv2.Extension{"test_absent": Nullable("flag")}
	_, err = sdkv2.NewServer(FlagThing().Provider, sdkv2.Options{Resources: absent, DataSources: absent})
	Fails(t, err, `resource "test_absent" has an Extension, but is not in the provider`)
	Fails(t, err, `data source "test_absent" has an Extension, but is not in the provider`)
}
