package doctest

import (
	"errors"
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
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

func linkSpeeds(d *schema.ResourceData) map[string]float64 {
	speeds := make(map[string]float64)
	for _, link := range tfvalue.Blocks(d, "link") {
		speeds[link.Key()] = link.Get[float64]("mbps") // Key is the block's label
	}
	return speeds
}

func TestNativeLabelsAndDynamicTypes(t *testing.T) {
	var speeds map[string]float64
	edge := edgeCalling(map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}}, func(d *schema.ResourceData) error {
		speeds = linkSpeeds(d)
		return nil
	})
	r := fixture.Must(sdktest.New(serveEdge(edge, sdkv2.Extension{Native: siteNative}), "")).Resource("sdwan_edge")
	const link = "link \"wan\" { mbps = 100 }\n"
	err := errors.Join(
		r.Apply(link+`metadata = ["a"]`).Check(sdktest.Create, nil),
		r.Plan(link+`metadata = tolist(["a"])`).Check(sdktest.Update, nil),
	)
	if err != nil {
		t.Error(err)
	}
	if want := map[string]float64{"wan": 100}; !maps.Equal(speeds, want) {
		t.Errorf("speeds = %v, want %v", speeds, want)
	}
}
