package server_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func TestADataSourceKeepsNullableAndNativeAsConfiguredUnlessReadWritesThem(t *testing.T) {
	t.Parallel()
	thing := FlagThing()
	thing.Provider.DataSourcesMap = map[string]*schema.Resource{"test_query": {
		Schema: Fields{
			"filter": Optional(schema.TypeList, BlocksOf(Fields{"flag": Optional(schema.TypeBool), "n": Optional(schema.TypeInt, Defaults(0))})),
			"found":  Optional(schema.TypeBool, Output), "plain": Optional(schema.TypeBool, Output),
		},
		ReadContext: CRUD(func(d *schema.ResourceData) error {
			d.SetId("id")
			return errors.Join(Has(sdkv2.Input(d), sdktest.Want{"filter": []Object{{"n": 0}, {"flag": false, "n": 0}}}),
				sdkv2.Set(d, "found", nil), d.Set("plain", false), sdkv2.Set(d, "echo", fixture.Must(sdkv2.Config(d).At("any"))))
		}),
	}}
	server := fixture.Must(sdkv2.NewServer(thing.Provider, sdkv2.Options{DataSources: map[string]sdkv2.Extension{"test_query": {
		Nullable: []string{"filter.flag", "found", "plain"},
		Native:   &types.Block{Attributes: Attributes{"any": Anything.Attributes["any"], "echo": {Type: cty.DynamicPseudoType, Computed: true}}},
	}}}))
	const body = "filter {}\nfilter { flag = false }\nany = {a = 1}"
	step := fixture.Must(sdktest.New(server, "")).ReadData("test_query", body)
	Must(t, step.Check(sdktest.None, sdktest.Want{"filter.0.flag": nil, "filter.1.flag": false, "found": nil, "plain": false, "echo.a": 1}))

	r := tofutest.NewResource(t, server, "", "test_thing")
	r.Configure(``, "data \"test_query\" \"q\" {\n"+body+"\n}\noutput \"q\" { value = data.test_query.q }")
	r.Must("apply", "-auto-approve")
	const stored = `{"any":{"a":1},"echo":{"a":1},"filter":[{"flag":null,"n":0},{"flag":false,"n":0}],"found":null,"id":"id","plain":false}`
	if got := strings.TrimSpace(r.Must("output", "-json", "q")); got != stored {
		t.Errorf("got %s", got)
	}
}
