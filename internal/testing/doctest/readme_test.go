package doctest

import (
	"context"
	"errors"
	"log"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/examples/sdwan/api"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func updateBefore(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	edge := api.Edge{Name: d.Get("name").(string)}
	advertise := d.Get("advertise").(bool)
	edge.Advertise = &advertise
	if err := meta.(*api.Client).PutEdge(edge); err != nil {
		return diag.FromErr(err)
	}
	return diag.FromErr(d.Set("advertise", edge.Advertise))
}

func updateAfter(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	edge := api.Edge{Name: tfvalue.Get[string](d, "name"), Settings: api.Settings{Advertise: tfvalue.Lookup[bool](d, "advertise").Ptr()}}
	if err := meta.(*api.Client).PutEdge(edge); err != nil {
		return diag.FromErr(err)
	}
	return sdkv2.Diagnostics(sdkv2.Set(d, "advertise", edge.Advertise))
}

// These are run by their examples.
var _ = func(d *schema.ResourceData) []any {
	name := tfvalue.Get[string](d, "name")                  // d.Get("name").(string)
	advertise := tfvalue.Lookup[bool](d, "advertise").Ptr() // true, false, or nil if it is unset
	changed := tfvalue.Changed(d, "name", "tags")           // d.HasChanges("name", "tags")
	tags := tfvalue.IfChanged[[]string](d, "tags")          // for a patch: nil if they are unchanged
	return []any{name, advertise, changed, tags}
}

func providerWith(fields map[string]*schema.Schema, update schema.UpdateContextFunc) *schema.Provider {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"sdwan_edge": {
		Schema: fields,
		CreateContext: func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			d.SetId("id")
			return update(ctx, d, meta)
		},
		ReadContext: schema.NoopContext, UpdateContext: update, DeleteContext: schema.NoopContext,
	}}}
	client := new(api.Client)
	p.SetMeta(fixture.Must(client, client.PutProfile(api.Profile{})))
	return p
}

func Provider() *schema.Provider {
	p := providerWith(map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Optional: true}, "advertise": {Type: schema.TypeBool, Optional: true},
	}, updateAfter)
	p.ResourcesMap["sdwan_profile"] = providerWith(map[string]*schema.Schema{
		"advertise": {Type: schema.TypeBool, Optional: true},
		"mtu":       {Type: schema.TypeInt, Optional: true},
		"banner":    {Type: schema.TypeString, Optional: true},
	}, schema.NoopContext).ResourcesMap["sdwan_edge"]
	return p
}

func NewServer(p *schema.Provider) (tfprotov5.ProviderServer, error) {
	return sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{
		"sdwan_profile": {Nullable: []string{"advertise", "mtu", "banner"}},
	}})
}

func main() {
	server, err := NewServer(Provider())
	if err != nil {
		log.Fatal(err)
	}
	plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: func() tfprotov5.ProviderServer { return server }})
}

var testAccProvider = Provider() // for checks that use testAccProvider.Meta()

// In each resource.TestCase, set ProtoV5ProviderFactories: factories.
var factories = map[string]func() (tfprotov5.ProviderServer, error){
	"sdwan": func() (tfprotov5.ProviderServer, error) { return NewServer(testAccProvider) },
}

// The README's main can only be compiled here. The example's is run.
var _ = main

func TestTheFactoriesConfigureTheProviderThatChecksUse(t *testing.T) {
	testAccProvider.ConfigureContextFunc = func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return "client", nil }
	fixture.Must(sdktest.New(fixture.Must(factories["sdwan"]()), ""))
	if meta := testAccProvider.Meta(); meta != "client" {
		t.Errorf("Meta is %v", meta)
	}
}

type Rule struct {
	Port int
	Log  *bool
}

func TestBlocksAreReadWithTheSameWords(t *testing.T) {
	var rules []Rule
	fields := map[string]*schema.Schema{"rule": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
		"port": {Type: schema.TypeInt, Required: true},
		"log":  {Type: schema.TypeBool, Optional: true},
	}}}}
	p := providerWith(fields, func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		for _, rule := range tfvalue.Blocks(d, "rule") {
			rules = append(rules, Rule{Port: rule.Get[int]("port"), Log: rule.Lookup[bool]("log").Ptr()})
		}
		return nil
	})
	err := fixture.Must(sdktest.New(p.GRPCProvider(), "")).Resource("sdwan_edge").Apply("rule { port = 80 }\nrule {\nport = 443\nlog = false\n}").Err()
	if want := []Rule{{80, nil}, {443, new(false)}}; err != nil || !reflect.DeepEqual(rules, want) {
		t.Errorf("got %v, %v", rules, err)
	}
}

func withNullable(p *schema.Provider, paths ...string) tfprotov5.ProviderServer {
	return fixture.Must(sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{"sdwan_edge": {Nullable: paths}}}))
}

func TestBeforeIsWrong(t *testing.T) {
	before := providerWith(Provider().ResourcesMap["sdwan_edge"].Schema, updateBefore)
	if fixture.Must(sdktest.New(before.GRPCProvider(), "")).CheckTriState("sdwan_edge", "advertise", `advertise = var.value`, true) == nil {
		t.Error("all six changes work")
	}
}

func TestAfterIsRight(t *testing.T) {
	server := withNullable(Provider(), "advertise")
	p, err := sdktest.New(server, "") // the body of the provider block
	if err != nil {
		t.Fatal(err)
	}
	edge := p.Resource("sdwan_edge")
	err = errors.Join(
		edge.Apply(`advertise = false`).Check(sdktest.Create, sdktest.Want{"advertise": false}),
		edge.Apply(``).Check(sdktest.Update, sdktest.Want{"advertise": nil}),
		edge.Plan(``).Check(sdktest.None, nil),
		p.CheckTriState("sdwan_edge", "advertise", `advertise = var.value`, true),
	)
	if err != nil {
		t.Error(err)
	}
}
