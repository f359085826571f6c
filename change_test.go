package tfvalue_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestAChangeOfAnyTypeIsOneFieldOfAMergePatch(t *testing.T) {
	const before = "tags = { a = 1, b = 2 }\ntls { tags = { k = 1 } }\nhop { zones = [\"a\"] }\n"
	for after, want := range map[string]string{
		before + `other = "x"`: `{}`,
		``:                     `{"tags":null,"tls":null,"hops":[],"zones":null}`,
		"tags = { a = 3 }\ntls { cert = \"c\" }\nhop { zones = [\"b\"] }": `{"tags":{"a":"3","b":null},"tls":{"cert":"c","tags":null},` +
			`"hops":[{"ttl":null,"zones":["b"]}],"zones":["b"]}`,
	} {
		for _, serve := range Servers {
			NewThing(firewall(), sdkv2.Extension{}).InLastUpdate(t, serve, before, after, func(d *schema.ResourceData) error {
				patch, err := json.Marshal(struct {
					Tags  value.Change[map[string]string] `json:"tags,omitzero"`
					TLS   value.Change[tfvalue.Block]     `json:"tls,omitzero"`
					Hops  value.Change[[]tfvalue.Block]   `json:"hops,omitzero"`
					Zones value.Change[[]string]          `json:"zones,omitzero"`
				}{
					tfvalue.GetChange[map[string]string](d, "tags"), tfvalue.GetChange[tfvalue.Block](d, "tls"),
					tfvalue.GetChange[[]tfvalue.Block](d, "hop"), tfvalue.GetChange[[]string](d, "hop.0.zones"),
				})
				return errors.Join(err, Equal("patch", string(patch), want))
			})
		}
	}
}

func TestIfChangedAndGetSetChangeTakeBlocks(t *testing.T) {
	const kept = "rule { name = \"kept\" }\nhop {}\n"
	for _, serve := range Servers {
		NewThing(firewall(), sdkv2.Extension{}).InLastUpdate(t, serve, kept+"rule { name = \"ssh\" }\ntls {}", kept+webRule, func(d *schema.ResourceData) error {
			added, removed := tfvalue.GetSetChange[tfvalue.Block](d, "rule")
			return errors.Join(SetChangeIs[tfvalue.Block](d, "rule", 1, 1),
				Equal("added", added[0].Get[int]("match.0.port.1.from"), 443),
				Equal("removed", removed[0].Get[string]("name"), "ssh"),
				Equal("unchanged", tfvalue.IfChanged[[]tfvalue.Block](d, "hop"), nil),
				Equal("changed", len(*tfvalue.IfChanged[[]tfvalue.Block](d, "rule")), 2),
				Equal("gone", tfvalue.IfChanged[tfvalue.Block](d, "tls").Value().IsNull(), true))
		})
	}
}

func TestAnUnknownSetHasNeitherGainedNorLost(t *testing.T) {
	thing := NewThing(Fields{"zones": Optional(schema.TypeSet, Of(schema.TypeString))}, sdkv2.Extension{})
	thing.InLastPlan(t, OurServer, `zones = ["a"]`, `zones = unknown(["b"])`, func(d *schema.ResourceDiff) error {
		return errors.Join(ChangeIs(d, true, "zones"), SetChangeIs[string](d, "zones", 0, 0))
	})
}

func TestIfChangedGivesTheNewValueOrAZero(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		start(NewThing(MixedFields(), sdkv2.Extension{}).InUpdate(func(d *schema.ResourceData) error {
			return errors.Join(
				Equal("unchanged", tfvalue.IfChanged[float64](d, "f"), nil),
				Equal("unchanged set", tfvalue.IfChanged[[]string](d, "u"), nil),
				Equal("never set", tfvalue.IfChanged[string](d, "other"), nil),
				Equal("edited", tfvalue.IfChanged[int](d, "i"), new(2)),
				Equal("edited in a block", tfvalue.IfChanged[int](d, "tls.0.port"), new(8443)),
				Equal("removed bool", tfvalue.IfChanged[bool](d, "b"), new(false)),
				Equal("removed string", tfvalue.IfChanged[string](d, "s"), new("")),
				Equal("removed list", tfvalue.IfChanged[[]string](d, "l"), &[]string{}),
				Equal("removed map", tfvalue.IfChanged[map[string]string](d, "m"), &map[string]string{}),
				Equal("Changed of unchanged paths", tfvalue.Changed(d, "f", "u"), false),
				Equal("Changed of one changed path", tfvalue.Changed(d, "f", "tls"), true))
		}))
		const kept = "f = 0.5\nu = [\"z\"]\n"
		r.Apply(kept+"b = true\ni = 1\ns = \"x\"\nl = [\"a\"]\nm = {k = \"v\"}\ntls { port = 443 }", sdktest.Create, nil)
		r.Apply(kept+"i = 2\ntls { port = 8443 }", sdktest.Update, nil)
	})
}

func TestChangedAndIfChangedSeeNullableAndNativeChanges(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		e := sdkv2.Extension{Nullable: []string{"b", "l"}, Native: NativeAttribute("zones", cty.List(cty.String))}
		NewThing(MixedFields(), e).InUpdate(func(d *schema.ResourceData) error {
			return errors.Join(
				Equal("Changed", tfvalue.Changed(d, "b"), true),
				Equal("false to unset", tfvalue.IfChanged[bool](d, "b"), new(false)),
				Equal("Lookup", tfvalue.Lookup[bool](d, "b"), value.Null[bool]()),
				Equal("unset to empty", tfvalue.IfChanged[[]string](d, "l"), &[]string{}),
				Equal("Native", tfvalue.IfChanged[[]string](d, "zones"), &[]string{"a"}))
		}).Start(r)
		r.Apply(`b = false`, sdktest.Create, nil)
		r.Apply("l = []\nzones = [\"a\"]", sdktest.Update, nil)
	})
}

func TestChangedExceptReportsEveryKindOfChange(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var edited atomic.Value
		names := []string{"other", "flag", "b", "any"}
		check := func(d sdkv2.Data) error {
			if d.Id() == "" {
				return nil
			}
			for _, name := range names {
				changed := tfvalue.ChangedExcept(d, name)
				if changed != (name != edited.Load()) {
					return fmt.Errorf("%s was edited, and ChangedExcept(%q) in a %T is %v", edited.Load(), name, d, changed)
				}
			}
			return nil
		}
		thing := NewThing(Fields{"flag": Optional(schema.TypeBool), "b": Optional(schema.TypeList, FlagAndNumber())}, sdkv2.Extension{Nullable: []string{"flag", "b.flag"}, Native: Anything})
		thing.Customize(func(d *schema.ResourceDiff) error { return check(d) }).InUpdate(func(d *schema.ResourceData) error { return check(d) }).Start(r)
		config := "other = null\nflag = null\nb { flag = null }\nany = null"
		r.Apply(config, sdktest.Create, nil)
		for i, set := range []string{`"x"`, "false", "false", "0"} {
			edited.Store(names[i])
			config = strings.Replace(config, "null", set, 1)
			r.Apply(config, sdktest.Update, nil)
		}
	})
}

func TestAMergePatchHasNullForUnsetAndLacksWhatIsUnchanged(t *testing.T) {
	thing := NewThing(Fields{"flag": Optional(schema.TypeBool), "n": Optional(schema.TypeInt), "plain": Optional(schema.TypeBool), "tags": Optional(schema.TypeMap)}, Nullable("flag", "n"))
	var patch []byte
	thing.UpdateContext = CRUD(func(d *schema.ResourceData) error {
		patch = fixture.Must(json.Marshal(struct {
			Flag  value.Change[bool]   `json:"flag,omitzero"`
			N     value.Change[int]    `json:"n,omitzero"`
			Plain value.Change[bool]   `json:"plain,omitzero"`
			Tag   value.Change[string] `json:"tag,omitzero"`
		}{
			tfvalue.GetChange[bool](d, "flag"), tfvalue.GetChange[int](d, "n"),
			tfvalue.GetChange[bool](d, "plain"), tfvalue.GetChange[string](d, `tags["a.b"]`),
		}))
		typo := MistakeOf(func() { tfvalue.Changed(d, "flag", "flga") })
		except := MistakeOf(func() { tfvalue.ChangedExcept(d, "flga") })
		notASet := MistakeOf(func() { tfvalue.GetSetChange[string](d, "tags") })
		if !errors.Is(typo, value.ErrNoAttribute) || !errors.Is(except, value.ErrNoAttribute) || !errors.Is(notASet, value.ErrType) {
			return fmt.Errorf("got %v, %v, %v", typo, except, notASet)
		}
		return errors.Join(thing.Send(d), thing.Fetch(d))
	})
	r := thing.Instance()
	Must(t, r.Apply("flag = false\ntags = {\"a.b\" = \"x\"}").Err())
	Must(t, r.Apply("n = 0\nplain = false\ntags = {\"a.b\" = \"y\"}").Err())
	if want := `{"flag":null,"n":0,"tag":"y"}`; string(patch) != want {
		t.Errorf("got %s, want %s", patch, want)
	}
}

func TestAnEditBetweenLookalikeMapsIsASetChange(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		var seen Sightings
		start(ClaimsThing(sdkv2.Extension{}).InUpdate(func(d *schema.ResourceData) error {
			seen.Add(errors.Join(SetChangeIs[tfvalue.Block](d, "claim", 1, 1), ChangeIs(d, true, "claim")))
			return nil
		}))
		r.Apply(Claims(`{id = "id"}`), sdktest.Create, nil)
		for _, next := range []string{`{name = "name"}`, `{east = "west"}`, `{west = "east"}`} {
			r.Apply(Claims(next), sdktest.Update, nil)
			seen.Check(r)
		}
	})
}
