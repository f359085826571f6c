package request_test

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestAMemoHoldsForOneRevision(t *testing.T) {
	var memo request.Memo[string]
	for revision, result := range []string{"before a write", "after it"} {
		if got, ok := memo.Get(revision); ok {
			t.Errorf("revision %d starts with %q", revision, got)
		}
		memo.Put(revision, result)
		memo.Put(revision, "from a slower goroutine")
		if got, _ := memo.Get(revision); got != result {
			t.Errorf("got %q, want %q", got, result)
		}
	}
}

func TestANameThatTheResourceLacksIsAnError(t *testing.T) {
	for _, serve := range Servers {
		FlagThing().InCreate(t, serve, ``, func(d *schema.ResourceData) error {
			_, err := sdkv2.Input(d).At("flga")
			Fails(t, err, `did you mean "flag"`)
			return IsError(err, value.ErrNoAttribute)
		})
	}
}

func TestWithNoSetUpAnAttributeRemembersItsWrite(t *testing.T) {
	d := schema.TestResourceDataRaw(t, FlagThing().Schema, Object{"flag": true})
	Must(t, errors.Join(sdkv2.Set(d, "flag", nil), ReadsAs(d, "flag", value.Null[bool]())))
}

func TestWithNoSetUpAWrongDeclarationSpoilsNoOtherAttribute(t *testing.T) {
	resource := &schema.Resource{Schema: Fields{"name": Optional(schema.TypeString), "wrong": {Optional: true}}}
	d := resource.Data(StateOf(map[string]string{"name": "a"}))
	Must(t, errors.Join(Equal("id", tfvalue.Get[string](d, "id"), "id"), Equal("name", tfvalue.Get[string](d, "name"), "a")))
	_, err := sdkv2.Input(d).At("timeouts")
	Must(t, IsError(err, value.ErrUnavailable))
}

func TestANativeAttributeIsFoundLikeAnyOther(t *testing.T) {
	thing := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("it", cty.String)})
	step := thing.InLastPlan(t, OurServer, `it = "a"`, `it = "b"`, func(d *schema.ResourceDiff) error {
		if d.Id() == "" {
			return nil // Terraform is planning the replacement
		}
		return errors.Join(GetChangeIs(d, "it", value.Of("a"), value.Of("b")), sdkv2.ForceNew(d, "it"))
	})
	Must(t, step.CheckPlan(sdktest.Replace, nil))
}
