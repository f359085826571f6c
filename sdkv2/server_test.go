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
	"github.com/tfvalue/tfvalue/value"
)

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

func TestNewServerNamesEveryMistakeInTheExtensions(t *testing.T) {
	e := sdkv2.Extension{Nullable: []string{"othr"}, Native: NativeAttribute("count", cty.Bool)}
	_, err := sdkv2.NewServer(NewThing(Fields{}, e).Provider, sdkv2.Options{
		Resources: map[string]sdkv2.Extension{"test_thing": e}, DataSources: map[string]sdkv2.Extension{"test_thing": {}},
	})
	Fails(t, err, "resource test_thing: othr: cannot be Nullable")
	Fails(t, err, "resource test_thing: count: this name is reserved")
	Fails(t, err, `data source "test_thing" has an Extension`)
}
