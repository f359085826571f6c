package native_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

// dynamicFromJSON has the dynamic attribute "any", over an API that knows only JSON.
func dynamicFromJSON(forceNew ...string) (thing *Thing, updates *atomic.Int32) {
	thing, updates = NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("any", cty.DynamicPseudoType), ForceNew: forceNew}), new(atomic.Int32)
	return thing.ReadsWith(func(d *schema.ResourceData) error {
		data, err := convert.To[any](thing.Held()["any"])
		return errors.Join(err, sdkv2.Set(d, "any", data))
	}).InUpdate(func(*schema.ResourceData) error {
		updates.Add(1)
		return nil
	}), updates
}

func TestAnotherTypeAloneIsAnUpdateThatCallsNoProviderCode(t *testing.T) {
	EachCase(t, map[string][]string{"in place": nil, "ForceNew": {"any"}}, func(r *tofutest.Run, forceNew []string) {
		thing, updates := dynamicFromJSON(forceNew...)
		thing.Start(r)
		r.Settle(`any = { a = ["x", "y"] }`, sdktest.Create, nil)
		r.Settle(`any = tomap({ a = tolist(["x", "y"]) })`, sdktest.Update, nil)
		r.Import("id", nil)
		r.Settle(`any = { a = toset(["y", "x"]) }`, sdktest.Update, nil)
		Must(r, Equal("calls of Update", updates.Load(), 0))
	})
}

func TestAnOrderWhereThereWasASetReachesTheAPI(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing, _ := dynamicFromJSON()
		thing.Start(r)
		r.Apply(`any = toset(["a", "b"])`, sdktest.Create, nil)
		r.Settle(`any = ["b", "a"]`, sdktest.Update, nil)
		thing.Holds(r, sdktest.Want{"any.0": "b"})
	})
}

func TestASecretInADynamicValueIsNeverPrinted(t *testing.T) {
	spellings := []string{
		`{ password = var.secret, note = null }`, `tomap({ password = var.secret, note = null })`, `tomap({ password = var.secret, note = "" })`,
		`[{ password = var.secret }]`, `tolist([tomap({ password = var.secret })])`,
	}
	for name, forceNew := range map[string][]string{"in place": nil, "ForceNew": {"any"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			thing, _ := dynamicFromJSON(forceNew...)
			r := tofutest.NewResource(t, thing.Server(), "", "test_thing")
			apply := func(spelling, more string) {
				r.Configure("any = "+spelling, "variable \"secret\" {\ndefault = \"hunter2\"\nsensitive = true\n}\n"+more)
				printed := r.Must("apply", "-auto-approve", "-no-color") + r.Must("plan", "-detailed-exitcode", "-no-color") + r.Must("show", "-no-color")
				if strings.Contains(printed, "hunter2") {
					t.Errorf("any = %s %s:\n%s", spelling, more, printed)
				}
			}
			for i, spelling := range spellings {
				apply(spelling, "")
				r.Must("state", "rm", "test_thing.it")
				if i == 1 {
					spelling = spellings[2] // so that null against "" is held back
				}
				apply(spelling, "import {\nto = test_thing.it\nid = \"id\"\n}")
			}
		})
	}
}

func TestASingleBlockFromAnUnknownForEachMayTurnOutAbsent(t *testing.T) {
	EachCase(t, map[string]any{"[]": nil, "[1]": "c"}, func(r *tofutest.Run, cert any) {
		body := types.Block{
			Attributes: Attributes{"cert": {Type: cty.String, Optional: true}, "serial": {Type: cty.Number, Computed: true}},
			BlockTypes: map[string]*types.NestedBlock{"ca": {Nesting: types.NestingSingle, Block: *NativeAttribute("url", cty.String)}},
		}
		NewThing(Fields{}, sdkv2.Extension{Native: &types.Block{BlockTypes: map[string]*types.NestedBlock{"tls": {Nesting: types.NestingSingle, Block: body}}}}).Start(r)
		config := fmt.Sprintf("dynamic \"tls\" {\nfor_each = unknown(%s)\ncontent { cert = \"c\" }\n}", map[any]string{nil: "[]", "c": "[1]"}[cert])
		r.Apply(config, sdktest.Create, sdktest.Want{"tls.cert": cert})
		r.Apply(config+"\nother = \"x\"", sdktest.Update, sdktest.Want{"tls.cert": cert})
	})
}
