package sdkdata_test

import (
	"testing"
	"time"

	hcty "github.com/hashicorp/go-cty/cty"
	hmsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
)

// asLiteral returns a known v as HCL would have it, with some attributes left out
// and some numbers as text.
func asLiteral(random *fixture.Random, v cty.Value) cty.Value {
	switch ty := v.Type(); {
	case v.IsNull() || ty == cty.String || ty == cty.Bool:
		return v
	case ty == cty.Number:
		return fixture.Pick(random, cty.NumberIntVal(80), cty.StringVal("80"))
	}
	var keys []string
	var values []cty.Value
	if v.Type().IsMapType() || v.Type().IsObjectType() {
		keys = []string{}
	}
	for key, elem := range v.Elements() {
		if random.OneIn(6) {
			continue
		}
		if values = append(values, asLiteral(random, elem)); keys != nil {
			keys = append(keys, key.AsString())
		}
	}
	return fixture.Container(cty.DynamicPseudoType, keys, values)
}

func TestSchemaAndCoerceValueAgreeWithTheSDK(t *testing.T) {
	seeds, accepted := fixture.Seeds(2000), 0
	for seed := range seeds {
		random := fixture.NewRandom(seed)
		r := draw.New(seed, draw.AllApplies()).Schema.Plain().Resource()
		if random.OneIn(3) {
			r.Timeouts = &schema.ResourceTimeout{Create: new(time.Minute), Default: new(time.Minute)}
		}
		ours, theirs := fixture.Must(sdkv2.Schema(r)), r.CoreConfigSchema()
		if !ours.ImpliedType().Equals(sdkv2.FromCty(hcty.NullVal(theirs.ImpliedType())).Type()) {
			t.Fatalf("seed %d: got %#v", seed, ours.ImpliedType())
		}
		for m := range ours.Members() {
			a, b := theirs.Attributes[m.Name], theirs.BlockTypes[m.Name]
			if m.IsBlock != (b != nil) || b != nil && (m.MinItems != b.MinItems || m.MaxItems != b.MaxItems) ||
				a != nil && (m.Required != a.Required || m.Optional != a.Optional || m.Computed != a.Computed) {
				t.Fatalf("seed %d: got %+v, want %+v%+v", seed, m, a, b)
			}
		}
		in := asLiteral(random, random.Value(ours.ImpliedType()))
		got, err := coerce.CoerceValue(ours, in)
		wanted, wantErr := theirs.CoerceValue(fixture.Must(hmsgpack.Unmarshal(fixture.Must(ctymsgpack.Marshal(in, cty.DynamicPseudoType)), hcty.DynamicPseudoType)))
		if (err == nil) != (wantErr == nil) || err == nil && !got.RawEquals(fixture.Must(sdkv2.FromCty(wanted).Cty())) {
			t.Fatalf("seed %d: got %#v, %v\nwant %#v, %v", seed, got, err, wanted, wantErr)
		}
		if err == nil {
			accepted++
		}
	}
	if accepted < seeds/4 || accepted > seeds-seeds/40 {
		t.Errorf("%d values were accepted, so one outcome is hardly tested", accepted)
	}
}

func TestSchemaRefusesWhatWouldPanicTheSDK(t *testing.T) {
	cycle := Optional(schema.TypeList)
	BlocksOf(Fields{"again": cycle})(cycle)
	var endless func() Fields
	endless = func() Fields {
		return Fields{"a": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{SchemaFunc: endless}}, "b": Optional(schema.TypeString)}
	}
	for about, f := range map[string]Fields{
		"a.again: the declaration contains itself": {"a": cycle}, "a: out of range": endless(), "a: the declaration is nil": {"a": nil},
		"a: the Type is invalid": {"a": {Optional: true}}, "a: the Elem is a int": {"a": {Type: schema.TypeList, Optional: true, Elem: 1}},
	} {
		_, err := sdkv2.Schema(&schema.Resource{Schema: f})
		Fails(t, err, about)
	}
}
