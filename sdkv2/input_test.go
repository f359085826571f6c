package sdkv2_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// unknownPlaceholder is how the SDK's configurations say unknown.
const unknownPlaceholder = "74D93920-ED26-11E3-AC10-0800200C9A66"

func TestC1NeverSetStaysNullOnTheSecondApply(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		f := oneOfEachType()
		f["block"] = optional(schema.TypeList, flagAndNumber())
		thing := newThing(f, sdkv2.Extension{})
		start(thing)
		unset := sdktest.Want{"b": nil, "i": nil, "s": nil, "l": nil, "u": nil, "m": nil, "block.0.flag": nil}
		r.Apply("other = \"a\"\nblock { n = 1 }", sdktest.Create, nil)
		thing.holds(r, unset)
		r.Apply("other = \"b\"\nblock { n = 1 }", sdktest.Update, nil)
		thing.holds(r, unset)

		// The SDK plans nothing for these zeros, but they go out with the next update.
		r.Apply("b = false\ni = 0\ns = \"\"\nl = []\nu = []\nm = {}\nblock {\nn = 1\nflag = false\n}", sdktest.Update, nil)
		thing.holds(r, sdktest.Want{"b": false, "i": 0, "s": "", "l": []any{}, "u": []any{}, "m": object{}, "block.0.flag": false})
		r.Apply("b = true\ni = 1\ns = \"x\"\nl = [\"x\"]\nu = [\"x\"]\nm = {k = \"x\"}\nblock { flag = true }", sdktest.Update, nil)
		r.Apply("block { n = 1 }", sdktest.Update, nil)
		thing.holds(r, unset)
	})
}

func TestC1DefaultAndComputedZerosAreNotUnset(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		thing := newThing(fields{"defaulted": optional(schema.TypeBool, defaults(false)), "kept": optional(schema.TypeBool, computed)}, sdkv2.Extension{})
		start(thing)
		r.Apply(`kept = false`, sdktest.Create, nil)
		r.Apply(`other = "x"`, sdktest.Update, nil)
		thing.holds(r, sdktest.Want{"defaulted": false, "kept": false})
	})
}

func tlsThing() *testThing {
	tls := fields{"port": optional(schema.TypeInt), "verify": optional(schema.TypeBool), "retries": optional(schema.TypeInt), "sni": optional(schema.TypeString)}
	return newThing(fields{"name": optional(schema.TypeString), "flag": optional(schema.TypeBool), "zone": optional(schema.TypeString), "tls": optional(schema.TypeList, single, blocksOf(tls))}, sdkv2.Extension{})
}

func tlsParameters(name string, port float64) crossplane.Parameters {
	return object{"name": name, "flag": false, "zone": "z", "tls": []any{object{"port": port, "verify": false, "retries": 0.0}}}
}

func reconcile(t *testing.T, m *crossplane.Managed, params crossplane.Parameters) {
	t.Helper()
	applied, err := m.Reconcile(t.Context(), params)
	must(t, err)
	if !applied {
		t.Fatal("nothing was applied")
	}
}

func TestC2CrossplaneUpdateKeepsAConfiguredFalse(t *testing.T) {
	thing := tlsThing().inUpdate(func(d *schema.ResourceData) error {
		return errors.Join(readsAs(d, "tls.0.verify", value.Of(false)), readsAs(d, "tls.0.retries", value.Of(0)), readsAs(d, "tls.0.sni", value.Null[string]()),
			readsAs(d, "flag", value.Of(false)), readsAs(d, "zone", value.Of("z")), changeIs(d, false, "flag", "zone", "tls.0.verify"))
	})
	m := crossplane.New(thing.Resource)
	reconcile(t, m, tlsParameters("a", 443))
	reconcile(t, m, tlsParameters("a", 8443))
	thing.holds(t, sdktest.Want{"tls.0.port": 8443, "tls.0.verify": false})
	m.Restart()
	reconcile(t, m, tlsParameters("b", 8443))
	thing.holds(t, sdktest.Want{"name": "b", "tls.0.port": 8443, "tls.0.verify": false})
}

func TestC3CrossplanePlanIsUnavailable(t *testing.T) {
	planIsUnavailable := func(d sdkv2.Data) error {
		for _, path := range []string{"zone", "tls", "tls.0.port"} {
			if v, err := sdkv2.Plan(d).At(path); !errors.Is(err, value.ErrUnavailable) {
				return fmt.Errorf("%s in a %T: Plan has %v, %v", path, d, v, err)
			}
		}
		if sdkv2.State(d).Available() {
			return fmt.Errorf("a %T has a State", d)
		}
		return has(sdkv2.Config(d), sdktest.Want{"name": "b"})
	}
	thing := tlsThing().inUpdate(func(d *schema.ResourceData) error { return planIsUnavailable(d) })
	m := crossplane.New(thing.Resource)
	reconcile(t, m, tlsParameters("a", 443))
	// Here the raw plan is the state, which has the old name.
	thing.customize(func(d *schema.ResourceDiff) error { return planIsUnavailable(d) })
	reconcile(t, m, tlsParameters("b", 443))
}

func TestC4DiffSuppressFuncSeesUnknowns(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		var seen sightings
		var watching atomic.Bool
		watches := func(s *schema.Schema) {
			s.DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
				if watching.Load() {
					seen.add(errors.Join(readsAs(d, "url", value.Unknown[string]()), readsAs(d, "n", value.Unknown[int]()), readsAs(d, "tags.a", value.Unknown[string]()),
						readsAs(d, "ips.0", value.Unknown[string]()), readsAs(d, "ips.#", value.Unknown[int]()), readsAs(d, "b.0.flag", value.Unknown[bool]()),
						readsAs(d, "other", value.Null[string]())))
				}
				return false
			}
		}
		start(newThing(fields{
			"name": optional(schema.TypeString, watches), "url": optional(schema.TypeString), "n": optional(schema.TypeInt), "tags": stringMap(),
			"ips": optional(schema.TypeList, of(schema.TypeString)), "b": optional(schema.TypeList, flagAndNumber()),
		}, sdkv2.Extension{}))
		const unknowns = "name = \"new\"\nurl = unknown(\"u\")\nn = unknown(1)\ntags = {a = unknown(\"x\")}\nips = unknown([\"x\"])\nb { flag = unknown(true) }"
		watching.Store(true)
		r.Plan(unknowns, sdktest.Create, nil)
		seen.check(r)
		watching.Store(false)
		r.Apply("name = \"old\"\nurl = \"old\"\nn = 2\ntags = {a = \"old\"}\nips = [\"old\"]\nb { flag = true }", sdktest.Create, nil)
		watching.Store(true)
		r.Plan(unknowns, sdktest.Update, nil)
		seen.check(r)
	})
}

func TestC5UnknownWithNoRawValues(t *testing.T) {
	var seen sightings
	thing := newThing(fields{"s": optional(schema.TypeString), "n": optional(schema.TypeInt), "ips": optional(schema.TypeList, of(schema.TypeString)), "b": optional(schema.TypeList, flagAndNumber())}, sdkv2.Extension{})
	thing.customize(func(d *schema.ResourceDiff) error {
		seen.add(errors.Join(readsAs(d, "s", value.Unknown[string]()), readsAs(d, "n", value.Unknown[int]()), readsAs(d, "ips.0", value.Unknown[string]()),
			readsAs(d, "b.0.flag", value.Unknown[bool]()), readsAs(d, "b.0.n", value.Of(1))))
		return nil
	})
	config := object{"s": unknownPlaceholder, "n": unknownPlaceholder, "ips": unknownPlaceholder, "b": []any{object{"flag": unknownPlaceholder, "n": 1}}}
	for _, state := range []*terraform.InstanceState{nil, {ID: "id", Attributes: map[string]string{"s": "old", "n": "2", "ips.#": "1", "ips.0": "old"}}} {
		_, err := thing.Diff(t.Context(), state, terraform.NewResourceConfigRaw(config), nil)
		must(t, err)
		seen.check(t)
	}
}

func TestC6BelowSetNewComputedAllIsUnknown(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		f := fields{"ips": optional(schema.TypeList, computed, of(schema.TypeString)), "tags": stringMap(computed), "b": optional(schema.TypeList, computed, flagAndNumber()), "zones": optional(schema.TypeSet, computed, of(schema.TypeString))}
		start(newThing(f, sdkv2.Extension{}).customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" {
				return nil
			}
			return errors.Join(readsAs(d, "ips.0", value.Of("a")),
				d.SetNewComputed("ips"), d.SetNewComputed("tags"), d.SetNewComputed("b"), d.SetNewComputed("zones"),
				readsAs(d, "ips.0", value.Unknown[string]()), readsAs(d, "ips.#", value.Unknown[int]()), readsAs(d, "zones.#", value.Unknown[int]()),
				readsAs(d, "tags.k", value.Unknown[string]()), readsAs(d, `tags["k"]`, value.Unknown[string]()), readsAs(d, "b.0.n", value.Unknown[int]()))
		}))
		r.Apply("ips = [\"a\"]\ntags = {k = \"v\"}\nb { n = 1 }\nzones = [\"z\"]", sdktest.Create, nil)
		r.Plan(`other = "x"`, sdktest.Update, sdktest.Want{"ips": value.Unknown[[]string]()})
	})
}

func TestC7KnownElementBesideAnUnknownOne(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		var watching atomic.Bool
		start(newThing(fields{"ips": optional(schema.TypeList, of(schema.TypeString)), "b": optional(schema.TypeList, flagAndNumber())}, sdkv2.Extension{}).customize(func(d *schema.ResourceDiff) error {
			if !watching.Load() {
				return nil
			}
			return errors.Join(readsAs(d, "ips.0", value.Of("a")), readsAs(d, "ips.1", value.Unknown[string]()),
				readsAs(d, "b.0.n", value.Of(1)), readsAs(d, "b.1.n", value.Unknown[int]()))
		}))
		const partlyKnown = "ips = [\"a\", unknown(\"b\")]\nb { n = 1 }\nb { n = unknown(2) }"
		watching.Store(true)
		r.Plan(partlyKnown, sdktest.Create, nil)
		watching.Store(false)
		r.Apply("ips = [\"x\", \"y\"]\nb { n = 3 }", sdktest.Create, nil)
		watching.Store(true)
		r.Plan(partlyKnown, sdktest.Update, nil)
	})
}

func TestC8YetToBeComputedHasNotChangedInUpdate(t *testing.T) {
	eachCase(t, map[string]sdkv2.Extension{"Nullable": nullable("etag", "n", "ips"), "not Nullable": {}}, func(r *tofutest.Run, e sdkv2.Extension) {
		thing := newThing(fields{"etag": optional(schema.TypeString, computed), "n": optional(schema.TypeInt, computed), "ips": optional(schema.TypeList, computed, of(schema.TypeString))}, e)
		thing.customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" || !d.HasChange("other") {
				return nil
			}
			return errors.Join(d.SetNewComputed("etag"), d.SetNewComputed("n"), d.SetNewComputed("ips"))
		}).inUpdate(func(d *schema.ResourceData) error {
			etag := tfvalue.GetChange[string](d, "etag")
			n := tfvalue.GetChange[int](d, "n")
			if etag.Changed() || n.Changed() {
				return fmt.Errorf("GetChange has %v and %v", etag, n)
			}
			return errors.Join(changeIs(d, false, "etag", "n", "ips"), readsAs(d, "etag", value.Of("v1")))
		}).start(r)
		r.Apply("etag = \"v1\"\nn = 1\nips = [\"a\"]", sdktest.Create, nil)
		must(r, r.Apply(`other = "x"`, sdktest.Update, nil).CheckPlan(sdktest.Update, sdktest.Want{"etag": value.Unknown[string]()}))
	})
}

func TestC9ListBlockThatHoldsASetHasNoFalseChange(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		var edited atomic.Bool
		body := fields{"zones": optional(schema.TypeSet, of(schema.TypeString)), "rule": optional(schema.TypeSet, flagAndNumber())}
		check := func(d sdkv2.Data) error {
			if d.Id() == "" {
				return nil
			}
			changed := tfvalue.ChangedExcept(d, "other")
			if changed != edited.Load() {
				return fmt.Errorf("ChangedExcept in a %T is %v", d, changed)
			}
			return errors.Join(changeIs(d, edited.Load(), "b", "b.0", "b.0.zones"), changeIs(d, false, "b.0.rule"))
		}
		thing := newThing(fields{"b": optional(schema.TypeList, blocksOf(body))}, sdkv2.Extension{})
		start(thing.customize(func(d *schema.ResourceDiff) error { return check(d) }).inUpdate(func(d *schema.ResourceData) error { return check(d) }))
		const block = "b {\nzones = [%q]\nrule { n = 1 }\n}\n"
		r.Settle(fmt.Sprintf(block, "a"), sdktest.Create, nil)
		r.Apply(fmt.Sprintf(block, "a")+`other = "x"`, sdktest.Update, nil)
		edited.Store(true)
		r.Apply(fmt.Sprintf(block, "b"), sdktest.Update, nil)
	})
}

func TestC10SuppressedDiffIsNoChangeInCustomizeDiff(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		thing := newThing(fields{"size": optional(schema.TypeString, ignoresCase), "b": optional(schema.TypeList, blocksOf(fields{"size": optional(schema.TypeString, ignoresCase)}))}, sdkv2.Extension{})
		start(thing.customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" {
				return nil
			}
			change := tfvalue.GetChange[string](d, "size")
			if change.Changed() {
				return fmt.Errorf("GetChange has %v", change)
			}
			return errors.Join(changeIs(d, false, "size", "b", "b.0.size"), readsAs(d, "size", value.Of("small")), readsAs(d, "b.0.size", value.Of("small")))
		}))
		r.Apply("size = \"small\"\nb { size = \"small\" }", sdktest.Create, nil)
		const shouted = "size = \"SMALL\"\nb { size = \"SMALL\" }\n"
		r.Plan(shouted, sdktest.None, nil)
		r.Apply(shouted+`other = "x"`, sdktest.Update, nil)
		thing.holds(r, sdktest.Want{"size": "small", "b.0.size": "small"})
	})
}

func TestC14InputHasTheBytesThatDHas(t *testing.T) {
	const decomposed = "e\u0301"
	check := func(d *schema.ResourceData) error {
		d.SetId(decomposed)
		err := errors.Join(d.Set("s", decomposed), d.Set("l", []string{decomposed}), d.Set("u", []string{decomposed}), d.Set("m", object{"k": decomposed}),
			d.Set("block", []any{object{"s": decomposed}}))
		for _, path := range []string{"id", "s", "l.0", "m.k", "block.0.s"} {
			err = errors.Join(err, readsAs(d, path, value.Of(decomposed)))
		}
		return errors.Join(err,
			equal("l", tfvalue.Get[[]string](d, "l"), []string{decomposed}),
			equal("u", tfvalue.Get[[]string](d, "u"), []string{decomposed}),
			equal("m", tfvalue.Get[map[string]string](d, "m")["k"], decomposed))
	}
	f := oneOfEachType()
	f["block"] = optional(schema.TypeList, blocksOf(fields{"s": optional(schema.TypeString)}))
	must(t, check(schema.TestResourceDataRaw(t, f, nil)))
	thing := newThing(f, sdkv2.Extension{})
	thing.CreateContext = crud(check)
	for name, serve := range servers {
		if err := fixture.Must(sdktest.New(serve(thing), "")).Resource("test_thing").Apply(``).Err(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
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
		thing := newThing(fields{"flag": optional(schema.TypeBool), "b": optional(schema.TypeList, flagAndNumber())}, sdkv2.Extension{Nullable: []string{"flag", "b.flag"}, Native: anything})
		thing.customize(func(d *schema.ResourceDiff) error { return check(d) }).inUpdate(func(d *schema.ResourceData) error { return check(d) }).start(r)
		config := "other = null\nflag = null\nb { flag = null }\nany = null"
		r.Apply(config, sdktest.Create, nil)
		for i, set := range []string{`"x"`, "false", "false", "0"} {
			edited.Store(names[i])
			config = strings.Replace(config, "null", set, 1)
			r.Apply(config, sdktest.Update, nil)
		}
	})
}

// Terraform gives the Delete of a replacement the private data of the plan, in which the
// SDK keeps the text from before a StateFunc.
func TestDeleteOfAReplacementReadsTheObjectThatItDeletes(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		thing := newThing(fields{"name": optional(schema.TypeString, forceNew, lowercased)}, sdkv2.Extension{})
		thing.DeleteContext = crud(func(d *schema.ResourceData) error {
			if got := d.Get("name"); got != "NEW" {
				return fmt.Errorf("the SDK no longer has the next object's name, but %q", got)
			}
			return readsAs(d, "name", value.Of("old"))
		})
		start(thing)
		r.Apply(`name = "old"`, sdktest.Create, nil)
		r.Apply(`name = "NEW"`, sdktest.Replace, nil)
	})
}

// After an import, ignore_changes keeps a null in the plan where d has the default.
func TestInputHasTheDefaultWhereThePlanIsNull(t *testing.T) {
	flag := optional(schema.TypeBool)
	flag.Default = true
	thing := newThing(fields{"flag": flag}, sdkv2.Extension{})
	r := thing.resource()
	must(t, r.Import("id").Err())
	must(t, r.Apply("other = \"x\"\nlifecycle { ignore_changes = [flag] }").Err())
	thing.holds(t, sdktest.Want{"flag": true})
}
