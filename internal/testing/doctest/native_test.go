package doctest

import (
	"errors"
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

var siteNative = &types.Block{
	Attributes: map[string]*types.Attribute{
		"metadata": {Type: cty.DynamicPseudoType, Optional: true, Description: "Any value, stored as JSON."},
		"peers":    {Type: cty.Map(cty.Object(map[string]cty.Type{"address": cty.String, "asn": cty.Number})), Optional: true},
	},
	BlockTypes: map[string]*types.NestedBlock{
		"link": {Nesting: types.NestingMap, Block: types.Block{Attributes: map[string]*types.Attribute{
			"mbps":    {Type: cty.Number, Required: true},
			"metered": {Type: cty.Bool, Optional: true},
		}}},
	},
}

func linkSpeeds(d *schema.ResourceData) (map[string]int, error) {
	speeds := make(map[string]int)
	err := sdkv2.Input(d).Read(func(r *value.Reader) {
		for link := range r.Blocks("link") {
			speeds[link.Key()] = link.Int("mbps").OrZero() // Key is the block's label
		}
	})
	return speeds, err
}

func TestNativeLabelsAndDynamicTypes(t *testing.T) {
	var speeds map[string]int
	edge := edgeCalling(map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}}, func(d *schema.ResourceData) (err error) {
		speeds, err = linkSpeeds(d)
		return err
	})
	r := fixture.Must(sdktest.New(serveEdge(edge, sdkv2.Extension{Native: siteNative}), "")).Resource("sdwan_edge")
	const link = "link \"wan\" { mbps = 100 }\n"
	err := errors.Join(
		r.Apply(link+`metadata = ["a"]`).Check(sdktest.Create, nil),
		r.Plan(link+`metadata = tolist(["a"])`).Check(sdktest.None, nil),
	)
	if err != nil {
		t.Error(err)
	}
	if want := map[string]int{"wan": 100}; !maps.Equal(speeds, want) {
		t.Errorf("speeds = %v, want %v", speeds, want)
	}
}
