package server_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestOnlyTheImportersOwnObjectGetsItsWrites(t *testing.T) {
	thing := NewThing(Fields{"flag": Optional(schema.TypeBool)}, sdkv2.Extension{Nullable: []string{"flag"}, Native: Anything})
	thing.Importer.StateContext = func(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
		extra := thing.Data(nil)
		extra.SetId("extra")
		return []*schema.ResourceData{d, extra}, errors.Join(sdkv2.Set(d, "any", "imported"), sdkv2.Set(d, "flag", nil))
	}
	Must(t, thing.Instance().Import("id").Check(sdktest.None, sdktest.Want{"any": "imported", "flag": nil}))
	resp := fixture.Must(thing.Server().ImportResourceState(t.Context(), &tfprotov5.ImportResourceStateRequest{TypeName: "test_thing", ID: "id"}))
	if extra := string(resp.ImportedResources[1].State.MsgPack); !strings.Contains(extra, "\xa3any\xc0") {
		t.Errorf("got %q", extra)
	}
}

func TestAnImportKeepsNullApartFromZeroAndPlansNothing(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		block := BlocksOf(Fields{"flag": Optional(schema.TypeBool), "n": Optional(schema.TypeInt)})
		NewThing(Fields{"a": Optional(schema.TypeBool), "b": Optional(schema.TypeBool), "l": Optional(schema.TypeList, block), "u": Optional(schema.TypeSet, block)}, Nullable("a", "b", "l.flag", "u.flag")).Start(r)
		const source = "a = false\nl { n = 1 }\nl { flag = false }\nu { n = 1 }\nu { flag = false }"
		r.Apply(source, sdktest.Create, nil)
		r.Import("id", sdktest.Want{"a": false, "b": nil, "l.0.flag": nil, "l.1.flag": false})
		r.Plan(source, sdktest.None, nil)
	})
}
