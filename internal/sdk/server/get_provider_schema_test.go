package server_test

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
)

func TestNativeSensitiveAndDescriptionsReachTheCLI(t *testing.T) {
	t.Parallel()
	thing := NewThing(Fields{}, sdkv2.Extension{Native: &types.Block{Attributes: Attributes{"keys": {Type: cty.Map(cty.String), Optional: true, Sensitive: true, Description: "Keys by name."}}}})
	r := tofutest.NewResource(t, thing.Server(), "", "test_thing")
	r.Configure(`keys = {a = "s3cret"}`, "")
	if plan := r.Must("plan", "-no-color"); strings.Contains(plan, "s3cret") || !strings.Contains(plan, "(sensitive value)") {
		t.Error(plan)
	}
	if schemas := r.Must("providers", "schema", "-json"); !strings.Contains(schemas, "Keys by name.") {
		t.Error(schemas)
	}
}
