package sdktest_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

// provider does not use tfvalue.
func provider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"demo_edge": {
		Schema: map[string]*schema.Schema{
			"name":      {Type: schema.TypeString, Optional: true, ForceNew: true},
			"advertise": {Type: schema.TypeBool, Optional: true},
			"mtu":       {Type: schema.TypeInt, Optional: true, Default: 1500},
			"serial":    {Type: schema.TypeString, Computed: true},
			"tags":      {Type: schema.TypeMap, Optional: true},
			"peer": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"host":  {Type: schema.TypeString, Required: true},
				"key":   {Type: schema.TypeString, Optional: true, Sensitive: true},
				"state": {Type: schema.TypeString, Computed: true},
			}}},
			"port": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"speed": {Type: schema.TypeInt, Optional: true, Computed: true},
				"key":   {Type: schema.TypeString, Optional: true, Sensitive: true},
			}}},
		},
		CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId("id")
			if d.Get("name") == "broken" {
				return diag.Errorf("the edge did not come up")
			}
			return diag.FromErr(d.Set("serial", "S1"))
		},
		ReadContext: schema.NoopContext, UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}}}
}

func edge() *sdktest.Resource {
	return fixture.Must(sdktest.New(provider().GRPCProvider(), "")).Resource("demo_edge")
}

func TestCheckDoesNotIgnoreErrors(t *testing.T) {
	// The action and the values are those wanted, so only the error can fail the check.
	step := edge().Apply(`name = "broken"`)
	want := sdktest.Want{"name": "broken"}
	wantError(t, step.Check(sdktest.Create, want), "the edge did not come up")
	wantError(t, step.CheckPlan(sdktest.Create, want), "the edge did not come up")
}

func TestDestroyPlansTheLastConfigurationThatPlanned(t *testing.T) {
	thing := newThing(map[string]*schema.Schema{})
	refused := "b"
	customize(thing, func(d *schema.ResourceDiff) error {
		if d.Get("other") == refused {
			return errors.New("refused")
		}
		return nil
	})
	r := fixture.Must(sdktest.New(serverOf(thing), "")).Resource("test_thing")
	r.Apply(`other = "a"`)
	wantError(t, r.Apply(`other = "b"`).Err(), "refused")
	refused = "a"
	wantError(t, r.Destroy().Err(), "refused")
	refused = "b"
	if err := r.Destroy().Check(sdktest.Delete, sdktest.Want{"": nil}); err != nil {
		t.Error(err)
	}
}

func TestCheckTriStateWantsAValueThatIsNotZero(t *testing.T) {
	p := fixture.Must(sdktest.New(provider().GRPCProvider(), ""))
	for path, blank := range map[string]any{"advertise": false, "name": nil, "tags": map[string]string{}} {
		wantError(t, p.CheckTriState("demo_edge", path, path+" = var.value", blank), "nonZero must be")
	}
}

func TestUnsupportedHCLIsAClearError(t *testing.T) {
	for body, want := range map[string]string{
		`name = demo_edge.other.id`:                   "does not support references",
		`name = module.x.y`:                           "does not support references",
		`count = 2`:                                   "does not support the meta-argument count",
		`resource "demo_edge" "x" {}`:                 "only what stands between the braces",
		`lifecycle { prevent_destroy = true }`:        "but ignore_changes",
		`lifecycle { ignore_changes = [mut] }`:        `did you mean "mtu"`,
		`lifecycle { ignore_changes = [tags[true]] }`: "does not support this index",
		`name = upper("a")`:                           "unknown function",
		`nmae = "a"`:                                  "body:1,1-5: Unsupported argument",
		`name = `:                                     "Invalid expression",
		`serial = "x"`:                                "serial",
	} {
		if err := edge().Apply(body).Err(); !strings.Contains(fmt.Sprint(err), want) || !strings.HasPrefix(err.Error(), "step 1 (apply demo_edge): ") {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
	}
	if new(sdktest.Provider).Resource("x").Plan("").Err() == nil || new(sdktest.Resource).Refresh().Err() == nil {
		t.Error("a zero value took a step")
	}
}

func TestABodyMayHaveCRLFAByteOrderMarkOrAHeredoc(t *testing.T) {
	if err := edge().Apply("\ufeffname = \"a\"\r\nmtu = 1\r\n").Check(sdktest.Create, sdktest.Want{"name": "a", "mtu": 1}); err != nil {
		t.Error(err)
	}
	if err := edge().Apply("name = <<EOT\na\nEOT").Check(sdktest.Create, sdktest.Want{"name": "a\n"}); err != nil {
		t.Error(err)
	}
}

func TestFailuresHideSensitiveValues(t *testing.T) {
	r := edge()
	r.Apply(``)
	err := r.Apply("port { key = \"s3cret\" }\npeer {\nhost = \"h\"\nkey = \"s3cret\"\n}").Check(sdktest.None, sdktest.Want{"port.0.key": "s3cret too", "port.0": nil, "peer": nil, "": nil})
	if text := fmt.Sprint(err); strings.Contains(text, "s3cret") || !strings.Contains(text, "port.0.key: want (sensitive), found (sensitive)") || !strings.Contains(text, `host = "h"`) {
		t.Error(err)
	}
}

func TestFailuresHideThePartsOfASensitiveValue(t *testing.T) {
	secrets := blocks(schema.TypeList, map[string]*schema.Schema{"keys": {Type: schema.TypeList, Optional: true, Sensitive: true, Elem: &schema.Schema{Type: schema.TypeMap}}})
	r := fixture.Must(sdktest.New(serverOf(newThing(map[string]*schema.Schema{"login": secrets})), "")).Resource("test_thing")
	wantError(t, r.Apply(`login { keys = [{ a = "s3cret" }] }`).Check(sdktest.Create, sdktest.Want{"login.0.keys.0.a": nil}), "found (sensitive)")
}

func Example() {
	p, _ := sdktest.New(provider().GRPCProvider(), "")
	r := p.Resource("demo_edge")

	fmt.Println(r.Plan(`name = unknown("paris")`).CheckPlan(sdktest.Create, sdktest.Want{"name": value.Unknown[string]()}))
	fmt.Println(r.Apply(`name = "paris"`).Check(sdktest.Create, sdktest.Want{"serial": "S1", "advertise": nil}))
	fmt.Println(r.Apply(`name = "lyon"`).Check(sdktest.Update, sdktest.Want{"mtu": 9000}))
	// Output:
	// <nil>
	// <nil>
	// step 3 (apply demo_edge): want action update, found replace; name: "paris" -> "lyon"
	// step 3 (apply demo_edge): state: mtu: want 9000, found 1500
}

func ExampleProvider_CheckTriState() {
	p, _ := sdktest.New(provider().GRPCProvider(), "")

	fmt.Println(p.CheckTriState("demo_edge", "advertise", `advertise = var.value`, true))
	// Output:
	// unset -> false: step 2 (apply demo_edge): advertise: no change was planned
	// false -> unset: step 2 (apply demo_edge): advertise: no change was planned
	// true -> unset: step 2 (apply demo_edge): state: advertise: want null, found false
}

func ExampleStored() {
	p, _ := sdktest.New(provider().GRPCProvider(), "")
	r := p.Resource("demo_edge")

	r.Stored = sdktest.Stored{Attributes: `{"id": "id", "name": "paris", "mtu": 1400}`}
	fmt.Println(r.Plan(`name = "paris"`).Action)
	// Output: update
}
