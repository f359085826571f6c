package input_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// An update leaves a ghost of each set block with a map that it replaces.
func TestNoGhostWhereThereIsOnlyD(t *testing.T) {
	rules := Optional(schema.TypeSet, BlocksOf(Fields{"name": Optional(schema.TypeString, IgnoresCase), "tags": StringMap()}))
	thing := NewThing(Fields{"rule": rules}, sdkv2.Extension{})
	thing.InUpdate(func(d *schema.ResourceData) error {
		if d.Get("rule").(*schema.Set).Len() <= 2 {
			return errors.New("d.Get has no ghost")
		}
		return nil
	})
	rule := func(name string) Object { return Object{"name": name, "tags": Object{"k": name}} }
	m := crossplane.New(thing.Resource)
	Reconcile(t, m, Object{"rule": []any{rule("a"), rule("b")}})
	Reconcile(t, m, Object{"rule": []any{rule("a"), rule("c")}})
	thing.Holds(t, sdktest.Want{"rule": []any{rule("a"), rule("c")}})
}

func TestACreateUnderCrossplaneComputesNothingOfASet(t *testing.T) {
	rules := Optional(schema.TypeSet, BlocksOf(Fields{"name": Optional(schema.TypeString), "serial": Optional(schema.TypeInt, Computed)}))
	thing := NewThing(Fields{"rule": rules}, sdkv2.Extension{})
	Reconcile(t, crossplane.New(thing.Resource), Object{"rule": []any{Object{"name": "plumless"}, Object{"name": "buckeroo"}}})
	thing.Holds(t, sdktest.Want{"rule": []any{Object{"name": "plumless", "serial": nil}, Object{"name": "buckeroo", "serial": nil}}})
}

func TestInputKeepsTheBlockThatACustomHashKeeps(t *testing.T) {
	rules := Optional(schema.TypeSet, BlocksOf(Fields{"name": {Type: schema.TypeString, Required: true}}))
	rules.Set = func(any) int { return 1 }
	thing := NewThing(Fields{"rule": rules}, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
		want := d.Get("rule").(*schema.Set).List()[0].(map[string]any)["name"]
		blocks, err := sdkv2.Input(d).At("rule")
		if err != nil {
			return err
		}
		elems, err := blocks.Elements()
		for block := range elems {
			if got, _ := value.Get[string](block, "name"); got.OrZero() != want || tfvalue.Get[int](d, "rule.#") != 1 {
				return fmt.Errorf("got %v, want only %q", got, want)
			}
		}
		return err
	})
	Must(t, thing.Instance().Apply("rule { name = \"1\" }\nrule { name = \"\" }").Err())
}

func TestABlockThatTheSDKPlansTwiceIsSentOnce(t *testing.T) {
	rules := Optional(schema.TypeSet, BlocksOf(Fields{"name": Optional(schema.TypeString, IgnoresCase), "note": Optional(schema.TypeString)}))
	thing := NewThing(Fields{"rule": rules}, sdkv2.Extension{})
	r := thing.Instance()
	Must(t, r.Apply("rule {}").Err())
	Must(t, r.Apply("other = \"x\"\nrule {}").Err())
	thing.Holds(t, sdktest.Want{"rule": []any{Object{"name": nil, "note": nil}}})
}

func TestUnsetStaysUnsetInTheBlockThatACustomHashKeeps(t *testing.T) {
	rules := Optional(schema.TypeSet, BlocksOf(Fields{"a": Optional(schema.TypeString), "c": Optional(schema.TypeInt)}))
	rules.Set = func(block any) int {
		fields, _ := block.(Object)
		return schema.HashString(fmt.Sprint(fields["a"]))
	}
	thing := NewThing(Fields{"rule": rules}, sdkv2.Extension{})
	Must(t, thing.Instance().Apply("rule { c = 1 }\nrule {}").Err())
	for block := range fixture.Must(thing.Held()["rule"].Elements()) {
		Must(t, Has(block, sdktest.Want{"a": nil}))
	}
}

func TestSetElementsWithOneChecksumAreAllRead(t *testing.T) {
	thing := NewThing(Fields{"words": Optional(schema.TypeSet, Of(schema.TypeString)), "b": Optional(schema.TypeSet, BlocksOf(Fields{"word": Optional(schema.TypeString)})), "hosts": Optional(schema.TypeSet, Of(schema.TypeString), func(s *schema.Schema) {
		s.Set = func(v any) int { return schema.HashString(strings.ToLower(v.(string))) }
	})}, sdkv2.Extension{})
	thing.Customize(func(d *schema.ResourceDiff) error {
		return errors.Join(Has(fixture.Must(sdkv2.Input(d).At("words")), sdktest.Want{"#": 2}), Has(fixture.Must(sdkv2.Input(d).At("hosts")), sdktest.Want{"#": 1}))
	})
	Must(t, thing.Instance().Apply("words = [\"plumless\", \"buckeroo\"]\nb { word = \"plumless\" }\nb { word = \"buckeroo\" }\nhosts = [\"A\", \"a\"]").Err())
	thing.Holds(t, sdktest.Want{"words.#": 2, "b.#": 2, "hosts.#": 1})
}

func TestStateFuncInASetGivesTheOriginal(t *testing.T) {
	elem := func(s *schema.Schema) {
		s.Elem = &schema.Schema{Type: schema.TypeString, StateFunc: Optional(schema.TypeString, Lowercased).StateFunc}
	}
	thing := NewThing(Fields{"u": Optional(schema.TypeSet, BlocksOf(Fields{"name": Optional(schema.TypeString), "key": Optional(schema.TypeString, Lowercased)})), "words": Optional(schema.TypeSet, elem)}, sdkv2.Extension{})
	thing.ReadContext, thing.CreateContext = schema.NoopContext, CRUD(thing.Send)
	Must(t, thing.Instance().Apply("u {\nname = \"a\"\nkey = \"KEY\"\n}\nwords = [\"WORD\"]").Err())
	thing.Holds(t, sdktest.Want{"u": []Object{{"name": "a", "key": "KEY"}}, "words": []string{"WORD"}})
}

func TestAStateFuncInASetIsUndoneOnlyWhereItChangesTheText(t *testing.T) {
	rules := Optional(schema.TypeSet, BlocksOf(Fields{"name": Optional(schema.TypeString, Lowercased), "n": Optional(schema.TypeInt)}))
	thing := NewThing(Fields{"rule": rules}, sdkv2.Extension{}).CannotRead()
	thing.ApplyAll(t, OurServer, "rule {\nname = \"Ab\"\nn = 1\n}\nrule {\nname = \"aB\"\nn = 2\n}\nrule {\nname = \"c\"\nn = 3\n}")
	thing.Holds(t, sdktest.Want{"rule": []any{Object{"name": "Ab", "n": 1}, Object{"name": "aB", "n": 2}, Object{"name": "c", "n": 3}}})

	thing.ApplyAll(t, OurServer, `rule { name = "Ab" }`, "rule { name = \"C\" }\nother = \"x\"\nlifecycle { ignore_changes = [rule] }")
	thing.Holds(t, sdktest.Want{"rule": []any{Object{"name": "ab"}}})
}

func TestAnUpdatedSetHasNoBlankExtraElement(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := Fields{"n": Optional(schema.TypeInt), "name": Optional(schema.TypeString, IgnoresCase), "tags": Optional(schema.TypeMap, Of(schema.TypeString))}
		thing := NewThing(Fields{"b": Optional(schema.TypeSet, BlocksOf(body))}, sdkv2.Extension{})
		thing.UpdateContext = CRUD(func(d *schema.ResourceData) error {
			added, removed := tfvalue.GetSetChange[tfvalue.Block](d, "b")
			if d.Get("b").(*schema.Set).Len() != 2 || len(added) != 1 || len(removed) != 1 {
				return fmt.Errorf("the SDK has %v; %d added and %d removed", d.Get("b"), len(added), len(removed))
			}
			return errors.Join(Has(added[0].Value(), sdktest.Want{"n": 2}), Has(removed[0].Value(), sdktest.Want{"n": 1}), thing.Send(d))
		})
		thing.Start(r)
		const block = "b {\nn = %d\nname = \"x\"\ntags = {a = \"b\"}\n}"
		r.Apply(fmt.Sprintf(block, 1), sdktest.Create, nil)
		r.Apply(fmt.Sprintf(block, 2), sdktest.Update, nil)
		thing.Holds(r, sdktest.Want{"b": []Object{{"n": 2, "name": "x", "tags": Object{"a": "b"}}}})
	})
}

func TestASingleBlockInsideASetIsReadWhilePlanning(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		inner := Optional(schema.TypeList, Single, BlocksOf(Fields{"v": Optional(schema.TypeString), "n": Optional(schema.TypeInt, Defaults(7))}))
		block := func(v string) Object { return Object{"name": "a", "inner": []Object{{"v": v, "n": 7}}} }
		NewThing(Fields{"b": Optional(schema.TypeSet, BlocksOf(Fields{"name": Optional(schema.TypeString), "inner": inner}))}, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" {
				return nil
			}
			return errors.Join(Has(sdkv2.State(d), sdktest.Want{"b": []Object{block("old")}}), Has(sdkv2.Input(d), sdktest.Want{"b": []Object{block("x"), block("y")}}))
		}).Start(r)
		const source = "b {\nname = \"a\"\ninner { v = %q }\n}\n"
		r.Apply(fmt.Sprintf(source, "old"), sdktest.Create, nil)
		r.Plan(fmt.Sprintf(source+source, "x", "y"), sdktest.Update, nil)
	})
}
