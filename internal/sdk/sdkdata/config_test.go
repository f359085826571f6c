package sdkdata

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// rules returns a set of blocks in which flag is Nullable, and the API computes id, and zones if it is left out.
func rules() *Field {
	f := fieldOf(&schema.Resource{Schema: map[string]*schema.Schema{"rule": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
		"name":  {Type: schema.TypeString, Optional: true},
		"flag":  {Type: schema.TypeBool, Optional: true},
		"id":    {Type: schema.TypeString, Computed: true},
		"zones": {Type: schema.TypeList, Optional: true, Computed: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}}}}}, "rule")
	f.Elem.Attr("flag").Mark(Nullable)
	return f
}

func TestWhatIsComputedAndLeftOutIsAsStoredOrElseUnknown(t *testing.T) {
	const stored = `[{"name":"a","id":"1","zones":[]}]`
	for _, c := range []struct{ name, config, prior, want string }{
		{"a create", `[{"name":"a"}]`, ``, `[{"name":"a","id":"?","zones":"?"}]`},
		{"no change", `[{"name":"a"}]`, stored, stored},
		{"another block", `[{"name":"b"}]`, stored, `[{"name":"b","id":"?","zones":"?"}]`},
		{"another value for what was computed", `[{"name":"a","zones":["z"]}]`, stored, `[{"name":"a","id":"?","zones":["z"]}]`},
		{"one stored block for two", `[{"name":"a"},{"name":"a","zones":[]}]`, stored, stored},
	} {
		f := rules()
		check(t, c.name, f, WithComputed(f, parse(f, c.config), parse(f, c.prior)), c.want)
	}
}

func TestWithoutNullsThePartsThatHaveATrait(t *testing.T) {
	f := rules()
	check(t, "outputs", f, Without(Output, f, parse(f, `[{"name":"a","id":"1","zones":["z"]}]`)), `[{"name":"a","zones":["z"]}]`)
}

func TestOnlyAMapOrASetOfPrimitivesIsUnknownForOneElement(t *testing.T) {
	for _, c := range []struct {
		attr, v string
		want    bool
	}{
		{"text", `"?"`, true}, {"map", `{"a":"?"}`, true}, {"strings", `["a","?"]`, true},
		{"map", ``, false}, {"map", `null`, false}, {"set", `[{"name":"?"}]`, false}, {"list", `[{"name":"?"}]`, false},
	} {
		if f := field(c.attr); IsUnknownAsAWhole(f, parse(f, c.v)) != c.want {
			t.Errorf("%s = %s: want %v", c.attr, c.v, c.want)
		}
	}
}

// Callers tell by tree.Identical that they have nothing to encode again.
func TestAValueThatTheSDKTakesAsItIsIsNotBuiltAnew(t *testing.T) {
	for attr, text := range map[string]string{"map": `{"a":"x"}`, "set": `[{"name":"a"},{"name":"b"}]`} {
		f := field(attr)
		if v := parse(f, text); !tree.Identical(EffectiveConfig(f, v), v) {
			t.Errorf("%s = %s was built anew", attr, text)
		}
	}
}

func TestTheSDKAddsDefaultsRoundsFloatsAndMergesElements(t *testing.T) {
	for _, c := range []struct{ name, attr, v, want string }{
		{"a default", "mtu", `null`, `1500`},
		{"no default for a zero", "mtu", `0`, `0`},
		{"the SDK has none for a list", "odd", `null`, `null`},
		{"a float is rounded", "float", `29.999999999999999999999`, `30`},
		{"a null entry", "map", `{"a":null,"b":""}`, `{"b":""}`},
		{"an unknown entry", "map", `{"a":"?","b":"x"}`, `"?"`},
		{"twins", "set", `[{"name":"a"},{"name":"a","port":0}]`, `[{"name":"a","port":0}]`},
		{"blocks that may yet differ", "set", `[{"name":"?"},{"name":"?"}]`, `[{"name":"?"},{"name":"?"}]`},
		{"one custom hash", "hashed", `["a","b"]`, `["b"]`},
	} {
		f := field(c.attr)
		check(t, c.name, f, EffectiveConfig(f, parse(f, c.v)), c.want)
	}
}
