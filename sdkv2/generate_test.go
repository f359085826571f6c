package sdkv2_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

var extensionsToGenerate = map[string]sdkv2.Extension{"Nullable": nullable("flag", "s"), "Native": {Native: anything}}

func generatedThing(e sdkv2.Extension) *testThing {
	thing := newThing(fields{"flag": optional(schema.TypeBool), "s": optional(schema.TypeString), "arn": optional(schema.TypeString, result)}, e)
	thing.drift("flag", false)
	thing.drift("s", "")
	thing.drift("arn", "arn")
	if e.Native != nil {
		thing.store("any", value.FromCty(cty.TupleVal([]cty.Value{cty.StringVal("x")})))
	}
	return thing
}

func TestD18GeneratedConfigurationHasNoIDAndIsValid(t *testing.T) {
	for name, e := range extensionsToGenerate {
		t.Run(name, func(t *testing.T) {
			thing := generatedThing(e)
			server, state := thing.server(), thing.resource().Import("id").State
			codec := fixture.Must(msgpack.NewCodec(impliedType(thing.Resource, e)))
			resp := fixture.Must(server.GenerateResourceConfig(t.Context(), &tfprotov5.GenerateResourceConfigRequest{
				TypeName: "test_thing", State: &tfprotov5.DynamicValue{MsgPack: fixture.Must(codec.Encode(state))},
			}))
			must(t, sdktest.Step{Diagnostics: resp.Diagnostics}.Err())
			must(t, has(fixture.Must(codec.Decode(resp.Config.MsgPack)), sdktest.Want{"id": nil, "arn": nil, "flag": false}))
			validated := fixture.Must(server.ValidateResourceTypeConfig(t.Context(), &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: "test_thing", Config: resp.Config}))
			must(t, sdktest.Step{Diagnostics: validated.Diagnostics}.Err())
		})
	}
}

func TestD18GeneratedConfigurationPlansInTheCLI(t *testing.T) {
	for name, e := range extensionsToGenerate {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := tofutest.NewResource(t, generatedThing(e).server(), "", "test_thing")
			r.Write("main.tf", fmt.Sprintf("terraform {\nrequired_providers {\ntest = { source = %q }\n}\n}\n", tofutest.Address)+
				"import {\nto = test_thing.it\nid = \"id\"\n}")
			r.Must("plan", "-no-color", "-generate-config-out=generated.tf")
			// A CLI that writes the configuration itself, as Terraform 1.11 does, has null for "".
			// On a Nullable path that is an edit, so the user puts the "" back.
			generated := string(fixture.Must(os.ReadFile(filepath.Join(r.Dir, "generated.tf"))))
			if e.Nullable != nil {
				r.Write("generated.tf", regexp.MustCompile(`(?m)^  s += null$`).ReplaceAllString(generated, `  s = ""`))
			}
			if plan := r.Must("plan", "-no-color"); !strings.Contains(plan, "1 to import, 0 to add, 0 to change, 0 to destroy") {
				t.Errorf("the generated configuration plans a change:\n%s", plan)
			}
		})
	}
}
