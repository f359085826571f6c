package input_test

import (
	"errors"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestADiffSuppressFuncSeesUnknowns(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		var seen Sightings
		var watching atomic.Bool
		watches := func(s *schema.Schema) {
			s.DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
				if watching.Load() {
					seen.Add(errors.Join(ReadsAs(d, "url", value.Unknown[string]()), ReadsAs(d, "n", value.Unknown[int]()), ReadsAs(d, "tags.a", value.Unknown[string]()),
						ReadsAs(d, "ips.0", value.Unknown[string]()), ReadsAs(d, "ips.#", value.Unknown[int]()), ReadsAs(d, "b.0.flag", value.Unknown[bool]()),
						ReadsAs(d, "other", value.Null[string]())))
				}
				return false
			}
		}
		start(NewThing(Fields{
			"name": Optional(schema.TypeString, watches), "url": Optional(schema.TypeString), "n": Optional(schema.TypeInt), "tags": StringMap(),
			"ips": Optional(schema.TypeList, Of(schema.TypeString)), "b": Optional(schema.TypeList, FlagAndNumber()),
		}, sdkv2.Extension{}))
		const unknowns = "name = \"new\"\nurl = unknown(\"u\")\nn = unknown(1)\ntags = {a = unknown(\"x\")}\nips = unknown([\"x\"])\nb { flag = unknown(true) }"
		watching.Store(true)
		r.Plan(unknowns, sdktest.Create, nil)
		seen.Check(r)
		watching.Store(false)
		r.Apply("name = \"old\"\nurl = \"old\"\nn = 2\ntags = {a = \"old\"}\nips = [\"old\"]\nb { flag = true }", sdktest.Create, nil)
		watching.Store(true)
		r.Plan(unknowns, sdktest.Update, nil)
		seen.Check(r)
	})
}

func TestUnknownsAreSeenWithNoRawValues(t *testing.T) {
	var seen Sightings
	thing := NewThing(Fields{"s": Optional(schema.TypeString), "n": Optional(schema.TypeInt), "ips": Optional(schema.TypeList, Of(schema.TypeString)), "b": Optional(schema.TypeList, FlagAndNumber())}, sdkv2.Extension{})
	thing.Customize(func(d *schema.ResourceDiff) error {
		seen.Add(errors.Join(ReadsAs(d, "s", value.Unknown[string]()), ReadsAs(d, "n", value.Unknown[int]()), ReadsAs(d, "ips.0", value.Unknown[string]()),
			ReadsAs(d, "b.0.flag", value.Unknown[bool]()), ReadsAs(d, "b.0.n", value.Of(1))))
		return nil
	})
	config := Object{"s": unknownPlaceholder, "n": unknownPlaceholder, "ips": unknownPlaceholder, "b": []any{Object{"flag": unknownPlaceholder, "n": 1}}}
	for _, state := range []*terraform.InstanceState{nil, {ID: "id", Attributes: map[string]string{"s": "old", "n": "2", "ips.#": "1", "ips.0": "old"}}} {
		_, err := thing.Diff(t.Context(), state, terraform.NewResourceConfigRaw(config), nil)
		Must(t, err)
		seen.Check(t)
	}
}

func TestADiffSuppressFuncSeesWhatGetLoses(t *testing.T) {
	var seen Sightings
	rules := Optional(schema.TypeSet, BlocksOf(Fields{"name": Optional(schema.TypeString), "serial": Optional(schema.TypeString, Output)}))
	thing := NewThing(Fields{"ips": Optional(schema.TypeList, Of(schema.TypeString)), "rule": rules}, sdkv2.Extension{})
	thing.InSuppressFunc(&seen, func(d *schema.ResourceData) error {
		return errors.Join(ReadsAs(d, "ips.0", value.Of("a")), ReadsAs(d, "ips.1", value.Unknown[string]()), ReadsAs(d, "rule.#", value.Of(2)))
	})
	config := "other = \"x\"\nips = [\"a\", unknown(\"b\")]\nrule { name = \"plumless\" }\nrule { name = \"buckeroo\" }"
	Must(t, thing.Instance().Plan(config).Err())
	seen.Check(t)
}

// After an import, ignore_changes keeps a null in the plan where d has the default.
func TestInputHasTheDefaultWhereThePlanIsNull(t *testing.T) {
	flag := Optional(schema.TypeBool)
	flag.Default = true
	thing := NewThing(Fields{"flag": flag}, sdkv2.Extension{})
	r := thing.Instance()
	Must(t, r.Import("id").Err())
	Must(t, r.Apply("other = \"x\"\nlifecycle { ignore_changes = [flag] }").Err())
	thing.Holds(t, sdktest.Want{"flag": true})
}

func TestAStateFuncInAListBlockIsUndone(t *testing.T) {
	thing := NewThing(Fields{"rule": Optional(schema.TypeList, BlocksOf(Fields{"name": Optional(schema.TypeString, Lowercased)}))}, sdkv2.Extension{})
	thing.CannotRead().ApplyAll(t, OurServer, `rule { name = "Ab" }`)
	thing.Holds(t, sdktest.Want{"rule.0.name": "Ab"})
}

func TestChangesDoNotSeeAnEarlierSet(t *testing.T) {
	d := schema.TestResourceDataRaw(t, FlagThing().Schema, Object{"other": "configured"})
	Must(t, d.Set("other", "written"))
	if got := tfvalue.IfChanged[string](d, "other"); got == nil || *got != "configured" {
		t.Errorf("got %v", got)
	}
}

// unknownPlaceholder is how the SDK's configurations say unknown.
const unknownPlaceholder = "74D93920-ED26-11E3-AC10-0800200C9A66"
