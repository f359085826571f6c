package sdkv2_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func emptyData(t *testing.T) *schema.ResourceData {
	rule := fields{"port": optional(schema.TypeInt), "zones": optional(schema.TypeSet, of(schema.TypeString))}
	return schema.TestResourceDataRaw(t, fields{
		"n": optional(schema.TypeInt), "f": optional(schema.TypeFloat), "s": optional(schema.TypeString), "tags": optional(schema.TypeMap, of(schema.TypeInt)),
		"rules": optional(schema.TypeSet, blocksOf(rule)), "one": optional(schema.TypeList, single, blocksOf(rule)),
	}, object{"s": "kept"})
}

type rule struct {
	Port  int      `cty:"port"`
	Zones []string `cty:"zones"`
}

func TestSetAllWritesWhatToReads(t *testing.T) {
	type record struct {
		ID    string              `cty:"id"`
		N     value.Optional[int] `cty:"n"`
		F     *float64            `cty:"f"`
		Tags  map[string]int      `cty:"tags"`
		Rules []rule              `cty:"rules"`
		One   *rule               `cty:"one"`
	}
	d := emptyData(t)
	for _, x := range []record{
		{"a", value.Of(1<<53 + 1), fixture.Ptr(1e23), map[string]int{"a.b": 1}, []rule{{80, []string{"z"}}}, &rule{443, []string{"y"}}},
		{"a", value.Of(0), fixture.Ptr(0.1), map[string]int{}, []rule{}, nil},
	} {
		must(t, sdkv2.SetAll(d, &x))
		must(t, has(sdkv2.Input(d), sdktest.Want{"id": "a", "n": x.N, "tags": x.Tags, "rules": x.Rules, "one": x.One, "s": "kept"}))
		if got, err := convert.To[record](sdkv2.Input(d)); err != nil || *got.F != *x.F || d.Get("n") != x.N.OrZero() {
			t.Error(got, err)
		}
	}
}

func TestSetRefusesAndWritesNothing(t *testing.T) {
	d := emptyData(t)
	for _, c := range []struct {
		name  string
		x     any
		about string
		cause error
	}{
		{"nn", 1, "nn: ", value.ErrNoAttribute},
		{"n", "1", "n: ", value.ErrType},
		{"n", 0.5, "n: ", value.ErrRange},
		{"n", uint64(1 << 63), "n: ", value.ErrRange},
		{"f", 1<<53 + 1, "f: ", value.ErrRange},
		{"tags", object{"k": 0.5}, "tags.k: ", value.ErrRange},
		{"rules", []object{{"port": 0.5}}, "rules.*.port: ", value.ErrRange},
		{"one", object{"port": 1}, "one: ", value.ErrType},
		{"one", []object{{"port": value.Unknown[int]()}}, "one.0.port: ", value.ErrUnknown},
	} {
		err := sdkv2.Set(d, c.name, c.x)
		if fails(t, err, c.about); !errors.Is(err, c.cause) {
			t.Errorf("%v is not %v", err, c.cause)
		}
	}
	fails(t, sdkv2.Set(d, "id", "x"), "d.SetId")
	fails(t, sdkv2.SetAll(d, 1), "needs a struct")
	fails(t, sdkv2.SetAll(d, struct {
		F float64 `cty:"f"`
		N float64 `cty:"n"`
	}{1, 0.5}), "n: ")
	must(t, has(sdkv2.Input(d), sdktest.Want{"": object{"s": "kept", "rules": []any{}, "one": []any{}}}))
}

func ExampleInput() {
	r := &schema.Resource{Schema: map[string]*schema.Schema{
		"name":      {Type: schema.TypeString, Required: true},
		"advertise": {Type: schema.TypeBool, Optional: true},
	}}
	d := r.Data(nil)
	_ = sdkv2.Set(d, "name", "paris")

	name, _ := value.Get[string](sdkv2.Input(d), "name")
	advertise, _ := value.Get[bool](sdkv2.Input(d), "advertise")
	fmt.Println(name, advertise)
	_, err := value.Get[int](sdkv2.Input(d), "name")
	fmt.Println(sdkv2.Diagnostics(err)[0].Summary)
	// Output:
	// paris null
	// name: wrong type: want number, have string
}

func ExampleNewServer() {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"sdwan_edge": {
		Schema: map[string]*schema.Schema{"advertise": {Type: schema.TypeBool, Optional: true, Default: true}},
	}}}

	_, err := sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{
		"sdwan_edge": {Nullable: []string{"advertise"}},
	}})
	fmt.Println(err)
	// Output: resource sdwan_edge: advertise: cannot be Nullable: it has a default
}

func TestDiagnosticsSplitsAWrappedJoin(t *testing.T) {
	_, first := value.Get[int](sdkv2.Input(emptyData(t)), "s")
	_, second := value.Get[bool](sdkv2.Input(emptyData(t)), `tags["a.b"]`)
	err := errors.Join(first, second)
	diags := sdkv2.Diagnostics(fmt.Errorf("reading: %w", err))
	if len(diags) != 2 || !strings.HasPrefix(diags[1].Summary, "reading: tags") || !diags[1].AttributePath.Equals(hcty.GetAttrPath("tags").IndexString("a.b")) {
		t.Error(diags)
	}
}
