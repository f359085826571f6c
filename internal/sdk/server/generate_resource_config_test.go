package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

func TestWithNoExtensionTheGeneratedConfigurationIsTheSDKs(t *testing.T) {
	thing := NewThing(Fields{}, sdkv2.Extension{})
	req := &tfprotov5.GenerateResourceConfigRequest{TypeName: "test_thing", State: thing.Wire(Object{"id": "id", "other": "a"})}
	got, want := fixture.Must(thing.Server().GenerateResourceConfig(t.Context(), req)), fixture.Must(thing.PlainServer().GenerateResourceConfig(t.Context(), req))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestGeneratedConfigurationKeepsAnEmptyStringInABlockAndDropsTheID(t *testing.T) {
	thing := NewThing(Fields{"block": Optional(schema.TypeList, BlocksOf(Fields{"name": Optional(schema.TypeString), "n": Optional(schema.TypeInt)}))}, Nullable("block.name"))
	state := thing.Wire(Object{"id": "id", "block": []any{Object{"name": "", "n": 1}}})
	resp := fixture.Must(thing.Server().GenerateResourceConfig(t.Context(), &tfprotov5.GenerateResourceConfigRequest{TypeName: "test_thing", State: state}))
	Must(t, Has(fixture.Must(thing.Codec().Decode(resp.Config.MsgPack)), sdktest.Want{"id": nil, "block.0.name": ""}))
}

func TestGeneratedConfigurationKeepsWhatIsNullableOrNativeAndDropsOutputs(t *testing.T) {
	thing := NewThing(Fields{"s": Optional(schema.TypeString)}, sdkv2.Extension{Nullable: []string{"s"}, Native: &types.Block{Attributes: Attributes{
		"any": Anything.Attributes["any"], "status": {Type: cty.String, Computed: true},
	}}})
	ty := cty.Object(map[string]cty.Type{"id": cty.String, "s": cty.String, "other": cty.String, "any": cty.DynamicPseudoType, "status": cty.String})
	codec := fixture.Must(msgpack.NewCodec(ty))
	state := fixture.Must(codec.Encode(fixture.Must(convert.From(Object{"id": "id", "s": "", "other": "", "any": 1, "status": "up"}, ty))))
	resp := fixture.Must(thing.Server().GenerateResourceConfig(t.Context(), &tfprotov5.GenerateResourceConfigRequest{TypeName: "test_thing", State: &tfprotov5.DynamicValue{MsgPack: state}}))
	Must(t, Has(fixture.Must(codec.Decode(resp.Config.MsgPack)), sdktest.Want{"s": "", "other": nil, "any": 1, "status": nil}))
}

var extensionsToGenerate = map[string]sdkv2.Extension{"Nullable": Nullable("flag", "s"), "Native": {Native: Anything}}

func generatedThing(e sdkv2.Extension) *Thing {
	thing := NewThing(Fields{"flag": Optional(schema.TypeBool), "s": Optional(schema.TypeString), "arn": Optional(schema.TypeString, Output)}, e)
	thing.Drift("flag", false)
	thing.Drift("s", "")
	thing.Drift("arn", "arn")
	if e.Native != nil {
		thing.Store("any", value.FromCty(cty.TupleVal([]cty.Value{cty.StringVal("x")})))
	}
	return thing
}

func TestGeneratedConfigurationHasNoIDAndIsValid(t *testing.T) {
	for name, e := range extensionsToGenerate {
		t.Run(name, func(t *testing.T) {
			thing := generatedThing(e)
			server, state := thing.Server(), thing.Instance().Import("id").State
			codec := fixture.Must(msgpack.NewCodec(ImpliedType(thing.Resource, e)))
			resp := fixture.Must(server.GenerateResourceConfig(t.Context(), &tfprotov5.GenerateResourceConfigRequest{
				TypeName: "test_thing", State: &tfprotov5.DynamicValue{MsgPack: fixture.Must(codec.Encode(state))},
			}))
			Must(t, sdktest.Step{Diagnostics: resp.Diagnostics}.Err())
			Must(t, Has(fixture.Must(codec.Decode(resp.Config.MsgPack)), sdktest.Want{"id": nil, "arn": nil, "flag": false}))
			validated := fixture.Must(server.ValidateResourceTypeConfig(t.Context(), &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: "test_thing", Config: resp.Config}))
			Must(t, sdktest.Step{Diagnostics: validated.Diagnostics}.Err())
		})
	}
}

func TestGeneratedConfigurationPlansNothingInTheCLI(t *testing.T) {
	for name, e := range extensionsToGenerate {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := tofutest.NewResource(t, generatedThing(e).Server(), "", "test_thing")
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
