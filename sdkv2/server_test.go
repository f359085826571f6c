package sdkv2_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

func TestWrongExtensionFailsAtStartUp(t *testing.T) {
	f := Fields{
		"required": Optional(schema.TypeString, Required), "secret": Optional(schema.TypeString, WriteOnly), "default": Optional(schema.TypeBool, Defaults(true)),
		"fine": Optional(schema.TypeSet, FlagAndNumber()),
	}
	native := func(name string, a types.Attribute) sdkv2.Extension {
		return sdkv2.Extension{Native: &types.Block{Attributes: Attributes{name: &a}}}
	}
	flag := types.Attribute{Type: cty.Bool, Optional: true}
	for about, e := range map[string]sdkv2.Extension{
		`fine.flga: cannot be Nullable: no such attribute "flga"; did you mean "flag"`: Nullable("fine.flga"),
		"leave indexes out": Nullable("fine.0.flag"), "required: cannot be Nullable": Nullable("required"), "write-only": Nullable("secret"),
		"has a default": Nullable("default"), "blocks are never null": Nullable("fine"),
		"fine: the SDK's schema has this name": native("fine", flag), "id: the SDK's": native("id", flag), "count: this name is reserved": native("count", flag),
		"Upper: a name": native("Upper", flag), "x: one of Required": native("x", types.Attribute{Type: cty.Bool}),
		"x: a NestedType needs protocol 6":  native("x", types.Attribute{Optional: true, NestedType: &types.Object{Nesting: types.NestingList}}),
		"x: a Native attribute cannot be w": native("x", types.Attribute{Type: cty.String, Optional: true, WriteOnly: true}),
		"x.c: protocol 5 cannot compute part": {Native: &types.Block{BlockTypes: BlockTypes{"x": {
			Nesting: types.NestingList, ConfigMode: types.ConfigModeAttr, Block: types.Block{Attributes: Attributes{"c": {Type: cty.Bool, Computed: true}}},
		}}}},
		"fine: ForceNew takes top-level":          {ForceNew: []string{"fine"}},
		"required.x: cannot be Nullable: no such": Nullable("required.x"), "id: cannot be Nullable: the SDK keeps": Nullable("id"),
		"x: cannot be Nullable: it is Native":           {Native: native("x", flag).Native, Nullable: []string{"x"}},
		"x: ForceNew does not apply to a computed-only": {Native: native("x", types.Attribute{Type: cty.Bool, Computed: true}).Native, ForceNew: []string{"x"}},
		"x: the SDK's protocol cannot carry optional": native("x", types.Attribute{
			Type: cty.ObjectWithOptionalAttrs(map[string]cty.Type{"a": cty.Bool}, []string{"a"}), Optional: true,
		}),
		"x: protocol 5 has no Computed or Sensitive blocks": {Native: &types.Block{BlockTypes: BlockTypes{"x": {Nesting: types.NestingList, Sensitive: true}}}},
		"x: protocol 5 cannot hide part": {Native: &types.Block{BlockTypes: BlockTypes{"x": {
			Nesting: types.NestingList, ConfigMode: types.ConfigModeAttr, Block: types.Block{Attributes: Attributes{"c": {Type: cty.Bool, Optional: true, Sensitive: true}}},
		}}}},
	} {
		_, err := sdkv2.NewServer(NewThing(f, e).Provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": e}})
		Fails(t, err, "resource test_thing: ")
		Fails(t, err, about)
	}
	thing := FlagThing()
	thing.UpdateContext = nil
	_, err := sdkv2.NewServer(thing.Provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": native("x", flag)}, DataSources: map[string]sdkv2.Extension{"test_thing": {}}})
	Fails(t, err, "x: it can be changed, but the resource has no Update")
	Fails(t, err, `data source "test_thing" has an Extension`)

	thing.Provider.DataSourcesMap = thing.Provider.ResourcesMap
	forcing := sdkv2.Extension{Native: native("x", flag).Native, ForceNew: []string{"x"}}
	_, err = sdkv2.NewServer(thing.Provider, sdkv2.Options{DataSources: map[string]sdkv2.Extension{"test_thing": forcing}})
	Fails(t, err, "x: ForceNew does not apply to a data source")
}

func TestTheServerCanBeMuxedAndUpgradedToProtocolSix(t *testing.T) {
	t.Parallel()
	thing := NewThing(Fields{"flag": Optional(schema.TypeBool)}, sdkv2.Extension{Nullable: []string{"flag"}, Native: Anything})
	other := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_other": FlagThing().Resource}}
	muxed := fixture.Must(tf5muxserver.NewMuxServer(t.Context(), thing.Server, other.GRPCProvider))
	r := tofutest.NewResource(t, muxed.ProviderServer(), "", "test_thing")
	Must(t, r.Apply("flag = false\nany = [1]").Check(sdktest.Create, sdktest.Want{"flag": false}))
	r.Serve6(fixture.Must(tf5to6server.UpgradeServer(t.Context(), muxed.ProviderServer)))
	Must(t, r.Apply(`any = "x"`).Check(sdktest.Update, sdktest.Want{"flag": nil, "any": "x"}))
	Must(t, r.Plan(`any = "x"`).Check(sdktest.None, nil))
}

func TestDiagnosticsSplitsAWrappedJoin(t *testing.T) {
	_, first := value.Get[int](sdkv2.Input(EmptyData(t)), "s")
	_, second := value.Get[bool](sdkv2.Input(EmptyData(t)), `tags["a.b"]`)
	err := errors.Join(first, second)
	diags := sdkv2.Diagnostics(fmt.Errorf("reading: %w", err))
	if len(diags) != 2 || !strings.HasPrefix(diags[1].Summary, "reading: tags") || !diags[1].AttributePath.Equals(hcty.GetAttrPath("tags").IndexString("a.b")) {
		t.Error(diags)
	}
}

func TestADiagnosticNamesTheFieldAndNotItsValue(t *testing.T) {
	d := schema.TestResourceDataRaw(t, Fields{"auth": Optional(schema.TypeList, BlocksOf(Fields{"token": Optional(schema.TypeString)}))}, Object{"auth": []any{Object{"token": "s3cret"}}})
	_, err := value.Get[int](sdkv2.Input(d), "auth.0.token")
	diags := sdkv2.Diagnostics(err)
	if len(diags) != 1 || strings.Contains(fmt.Sprint(diags), "s3cret") || !diags[0].AttributePath.Equals(hcty.GetAttrPath("auth").IndexInt(0).GetAttr("token")) {
		t.Error(diags)
	}
}
