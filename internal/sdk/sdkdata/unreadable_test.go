package sdkdata

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/tree"
)

func TestOnlyASetBlockOfMapsWithNoSureEntryIsLeftOut(t *testing.T) {
	setOf := func(body map[string]*schema.Schema) *Field {
		return fieldOf(&schema.Resource{Schema: map[string]*schema.Schema{"x": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: body}}}}, "x")
	}
	tags := &schema.Schema{Type: schema.TypeMap, Optional: true}
	onlyMaps := setOf(map[string]*schema.Schema{"tags": tags})
	const sure = `{"tags":{"k":"v"}}`
	check(t, "only maps", onlyMaps, WithoutBareMapBlocks(onlyMaps, parse(onlyMaps, `[{},{"tags":{"k":""}},{"tags":{"%":"v"}},`+sure+`]`)), `[`+sure+`]`)
	if v := parse(onlyMaps, `[`+sure+`]`); !tree.Identical(WithoutBareMapBlocks(onlyMaps, v), v) {
		t.Error("a set with nothing to leave out was built anew")
	}
	named := setOf(map[string]*schema.Schema{"tags": tags, "name": {Type: schema.TypeString, Optional: true}})
	check(t, "beside a string", named, WithoutBareMapBlocks(named, parse(named, `[{}]`)), `[{}]`)
}

func TestAnAttributeOnWhichTheSDKPanicsCannotBeRead(t *testing.T) {
	r := &schema.Resource{Schema: map[string]*schema.Schema{"flag": {Type: schema.TypeBool, Optional: true}}}
	for stored, want := range map[string]bool{"true": true, "no bool": false} {
		makeData := func() Data { return r.Data(&terraform.InstanceState{Attributes: map[string]string{"flag": stored}}) }
		if CanRead(makeData, "flag") != want {
			t.Errorf("%q: want %v", stored, want)
		}
	}
}
