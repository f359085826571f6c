package sdkdata

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func TestToTheSDKNullAndZeroAreEqual(t *testing.T) {
	for _, c := range []struct {
		attr, a, b string
		want       bool
	}{
		{"text", `null`, `""`, true},
		{"text", `"?"`, `""`, false},
		{"text", ``, `""`, false},
		{"float", `0.5`, `0.50000000000000000000001`, true},
		{"float", `30`, `29.999999999999999999999`, true},
		{"float", `0.1`, `0.2`, false},
		{"float", `0.5`, `4602678819172646912`, false}, // the same 64 bits
		{"mtu", `9007199254740993`, `9007199254740992`, false},
		{"map", `{"a":null}`, `null`, true},
		{"map", `{"a":null,"b":"x"}`, `{"b":"x"}`, true},
		{"map", `{"a":""}`, `{}`, false},
		{"list", `[null]`, `[{"port":0}]`, true},
		{"list", `[null]`, `[]`, false},
		{"set", `[{"name":"a"},{"name":"a","port":0}]`, `[{"name":"a"}]`, true},
	} {
		f := field(c.attr)
		if got := LooselyEqual(parse(f, c.a), parse(f, c.b)); got != c.want {
			t.Errorf("%s and %s: got %t", c.a, c.b, got)
		}
	}
}

func TestOnlyPrimitivesThatAreNotBlankHaveWeight(t *testing.T) {
	if got := Weight(parse(field("list"), `[{"name":"a","port":0,"keys":["","b"]},{}]`)); got != 2 {
		t.Errorf("got %d, want 2", got)
	}
}

func TestBlankAndUnknownAreFoundAtAnyDepth(t *testing.T) {
	f := field("list")
	for text, want := range map[string]bool{
		`[{"name":"a","port":1,"keys":["k"]}]`: false, `[{"name":"a","port":1,"keys":[""]}]`: true, `[{"name":"?","port":1,"keys":["k"]}]`: true, `[]`: true,
	} {
		if HoldsBlank(parse(f, text)) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestAWriteOnlyValueNeverDiffers(t *testing.T) {
	f := fieldOf(&schema.Resource{Schema: map[string]*schema.Schema{"password": {Type: schema.TypeString, Optional: true, WriteOnly: true}}}, "password")
	if !Same(f, parse(f, `"a"`), parse(f, `"b"`)) {
		t.Error("two passwords differ")
	}
}
