package sdkv2_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestSixChangesOfEachType(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"b": optional(schema.TypeBool), "i": optional(schema.TypeInt), "s": optional(schema.TypeString)}, nullable("b", "i", "s"))
		states := []struct {
			source string
			want   sdktest.Want
		}{
			{``, sdktest.Want{"b": nil, "i": nil, "s": nil}},
			{"b = false\ni = 0\ns = \"\"", sdktest.Want{"b": false, "i": 0, "s": ""}},
			{"b = true\ni = 1\ns = \"x\"", sdktest.Want{"b": true, "i": 1, "s": "x"}},
		}
		thing.start(r)
		r.Settle(``, sdktest.Create, states[0].want)
		for _, next := range []int{1, 2, 0, 2, 1, 0} {
			r.Settle(states[next].source, sdktest.Update, states[next].want)
			thing.holds(r, states[next].want)
		}
	})
}

// Each attribute changes alone here, so that no other change can carry it along.
func TestSixChangesInEveryPlace(t *testing.T) {
	inner := func() fields {
		return fields{"flag": optional(schema.TypeBool), "n": optional(schema.TypeInt, defaults(1))}
	}
	for path, c := range map[string]struct {
		field   *schema.Schema
		body    string
		nonZero any
	}{
		"b": {optional(schema.TypeBool), `b = var.value`, true}, "i": {optional(schema.TypeInt), `i = var.value`, 1}, "s": {optional(schema.TypeString, ignoresCase), `s = var.value`, "x"},
		"l": {optional(schema.TypeList, of(schema.TypeString)), `l = var.value`, []string{"x"}}, "u": {optional(schema.TypeSet, of(schema.TypeString)), `u = var.value`, []string{"x"}},
		"m": {optional(schema.TypeMap), `m = var.value`, object{"k": "x"}}, "fixed": {optional(schema.TypeBool, forceNew), `fixed = var.value`, true},
		"attr":        {optional(schema.TypeList, asAttr, blocksOf(inner())), `attr = var.value`, []object{{"flag": true, "n": 2}}},
		"list.1.flag": {optional(schema.TypeList, blocksOf(inner())), "list {}\nlist { flag = var.value }", true},
	} {
		name, _, _ := strings.Cut(path, ".")
		thing := newThing(fields{name: c.field}, nullable(strings.Replace(path, ".1", "", 1)))
		if err := fixture.Must(sdktest.New(thing.server(), "")).CheckTriState("test_thing", path, c.body, c.nonZero); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestForceNewReplacesOnceStateIsExact(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		flagThing(forceNew).start(r)
		r.Apply(`flag = false`, sdktest.Create, nil)
		r.Apply("flag = false\nother = \"x\"", sdktest.Update, nil)
		r.Settle(``, sdktest.Replace, sdktest.Want{"flag": nil})
	})
}

func TestOptingInUpdatesOnceAndOptingOutOpens(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"l": optional(schema.TypeList, blocksOf(fields{"flag": optional(schema.TypeBool), "n": optional(schema.TypeInt)}))}, nullable("l.flag"))
		thing.ReadContext = schema.NoopContext
		r.Start(thing.provider.GRPCProvider(), "", "test_thing")
		r.Apply(`l { n = 1 }`, sdktest.Create, sdktest.Want{"l.0.flag": false})
		r.Upgrade(thing.server())
		r.Settle(`l { n = 1 }`, sdktest.Update, sdktest.Want{"l.0.flag": nil})
		r.Upgrade(thing.provider.GRPCProvider())
		r.Plan(`l { n = 1 }`, sdktest.None, nil)
	})
}

func TestNoUpdateMeansReplace(t *testing.T) {
	thing := newThing(fields{"flag": optional(schema.TypeBool, computed), "other": optional(schema.TypeString, forceNew)}, nullable("flag"))
	thing.UpdateContext = nil
	r := thing.resource()
	must(t, r.Apply(``).Check(sdktest.Create, sdktest.Want{"flag": nil}))
	stored := r.Stored
	must(t, r.Apply(`flag = false`).Check(sdktest.Replace, sdktest.Want{"flag": false}))
	r.Stored, r.Stored.Private = stored, nil
	thing.drift("flag", nil)
	step := r.Plan(`flag = false`)
	must(t, step.Check(sdktest.None, nil))
	warns(t, step, "flag")
}

func TestComputedKeepsItsPriorValueAndTakesZero(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"s": optional(schema.TypeString, computed), "flag": optional(schema.TypeBool, computed), "l": optional(schema.TypeList, computed, of(schema.TypeString))}, nullable("s", "flag", "l")).start(r)
		r.Plan("s = \"\"\nl = []", sdktest.Create, sdktest.Want{"s": "", "l.#": 0, "flag": value.Unknown[bool]()})
		r.Apply("s = \"x\"\nflag = false\nl = [\"x\"]", sdktest.Create, nil)
		r.Settle(`other = "x"`, sdktest.Update, sdktest.Want{"s": "x", "flag": false})
		r.Settle("s = \"\"\nl = []", sdktest.Update, sdktest.Want{"s": "", "l.#": 0})
		thing.holds(r, sdktest.Want{"s": "", "flag": false, "l": []any{}})
	})
}

func TestSetNewHolds(t *testing.T) {
	thing := flagThing(computed).customize(func(d *schema.ResourceDiff) error {
		return errors.Join(d.SetNew("flag", false), has(sdkv2.Input(d), sdktest.Want{"flag": false}))
	})
	must(t, thing.resource().Apply(``).CheckPlan(sdktest.Create, sdktest.Want{"flag": false}))
	thing.holds(t, sdktest.Want{"flag": false})
}

func TestSuppressedDiffsHold(t *testing.T) {
	whenOff := func(s *schema.Schema) {
		s.DiffSuppressFunc = func(key, _, _ string, d *schema.ResourceData) bool {
			return d.Get("other") == "off" && d.Get(key) != nil
		}
	}
	f := fields{"flag": optional(schema.TypeBool, whenOff), "s": optional(schema.TypeString, whenOff), "b": optional(schema.TypeList, whenOff, blocksOf(fields{"flag": optional(schema.TypeBool)}))}
	thing := newThing(f, nullable("flag", "s", "b.flag"))
	must(t, thing.resource().Apply("flag = false\nother = \"off\"").CheckPlan(sdktest.Create, sdktest.Want{"flag": nil}))
	r := thing.resource()
	must(t, r.Apply("flag = false\ns = \"\"\nb { flag = false }").Err())
	must(t, r.Apply("b {}\nother = \"off\"").Check(sdktest.Update, sdktest.Want{"flag": false, "s": "", "b.0.flag": false}))
	must(t, r.Apply("b {}\nother = \"on\"").Check(sdktest.Update, sdktest.Want{"flag": nil, "s": nil, "b.0.flag": nil}))
}

func TestSetStringsWithOneChecksum(t *testing.T) {
	thing := newThing(fields{"words": optional(schema.TypeSet, of(schema.TypeString)), "b": optional(schema.TypeSet, blocksOf(fields{"word": optional(schema.TypeString)})), "hosts": optional(schema.TypeSet, of(schema.TypeString), func(s *schema.Schema) {
		s.Set = func(v any) int { return schema.HashString(strings.ToLower(v.(string))) }
	})}, sdkv2.Extension{})
	thing.customize(func(d *schema.ResourceDiff) error {
		return errors.Join(has(fixture.Must(sdkv2.Input(d).At("words")), sdktest.Want{"#": 2}), has(fixture.Must(sdkv2.Input(d).At("hosts")), sdktest.Want{"#": 1}))
	})
	must(t, thing.resource().Apply("words = [\"plumless\", \"buckeroo\"]\nb { word = \"plumless\" }\nb { word = \"buckeroo\" }\nhosts = [\"A\", \"a\"]").Err())
	thing.holds(t, sdktest.Want{"words.#": 2, "b.#": 2, "hosts.#": 1})
}

func TestChangeAsAMergePatch(t *testing.T) {
	thing := newThing(fields{"flag": optional(schema.TypeBool), "n": optional(schema.TypeInt), "plain": optional(schema.TypeBool), "tags": optional(schema.TypeMap)}, nullable("flag", "n"))
	var patch []byte
	thing.UpdateContext = crud(func(d *schema.ResourceData) error {
		patch = fixture.Must(json.Marshal(struct {
			Flag  value.Change[bool]   `json:"flag,omitzero"`
			N     value.Change[int]    `json:"n,omitzero"`
			Plain value.Change[bool]   `json:"plain,omitzero"`
			Tag   value.Change[string] `json:"tag,omitzero"`
		}{
			tfvalue.GetChange[bool](d, "flag"), tfvalue.GetChange[int](d, "n"),
			tfvalue.GetChange[bool](d, "plain"), tfvalue.GetChange[string](d, `tags["a.b"]`),
		}))
		typo := mistakeOf(func() { tfvalue.Changed(d, "flag", "flga") })
		except := mistakeOf(func() { tfvalue.ChangedExcept(d, "flga") })
		notASet := mistakeOf(func() { tfvalue.GetSetChange[string](d, "tags") })
		if !errors.Is(typo, value.ErrNoAttribute) || !errors.Is(except, value.ErrNoAttribute) || !errors.Is(notASet, value.ErrType) {
			return fmt.Errorf("got %v, %v, %v", typo, except, notASet)
		}
		return errors.Join(thing.send(d), thing.read(d))
	})
	r := thing.resource()
	must(t, r.Apply("flag = false\ntags = {\"a.b\" = \"x\"}").Err())
	must(t, r.Apply("n = 0\nplain = false\ntags = {\"a.b\" = \"y\"}").Err())
	if want := `{"flag":null,"n":0,"tag":"y"}`; string(patch) != want {
		t.Errorf("got %s, want %s", patch, want)
	}
}

func TestLastWriteWins(t *testing.T) {
	thing := newThing(fields{"a": optional(schema.TypeBool), "b": optional(schema.TypeBool), "c": optional(schema.TypeBool), "l": optional(schema.TypeList, blocksOf(fields{"n": optional(schema.TypeInt)}))}, nullable("a", "b", "c"))
	wanted := sdktest.Want{"a": true, "b": nil, "c": nil, "l.0.n": nil}
	thing.CreateContext = crud(func(d *schema.ResourceData) error {
		d.SetId("id")
		return errors.Join(sdkv2.Set(d, "a", nil), d.Set("a", true), d.Set("b", true), sdkv2.Set(d, "b", value.Null[bool]()),
			sdkv2.Set(d, "c", (*bool)(nil)), d.Set("c", false), sdkv2.Set(d, "l", []object(nil)), has(sdkv2.Input(d), wanted))
	})
	must(t, thing.resource().Apply("c = true\nl { n = 1 }").Check(sdktest.Create, wanted))
}

// What a release wrote must stay readable: do not change this state.
func TestStoredLedgerVersion1(t *testing.T) {
	const private = `{"tfvalue.v1":{"exact":["flag"],"zeros":{"flag":1}}}`
	r := flagThing(forceNew).resource()
	must(t, r.Apply(`flag = false`).Err())
	r.Stored = sdktest.Stored{Attributes: `{"id":"id","flag":false,"other":null}`, Private: []byte(private)}
	must(t, r.Plan(``).Check(sdktest.Replace, nil))
}

func TestNullComputedCollectionSettles(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{
			"l": optional(schema.TypeList, of(schema.TypeString), computed, forceNew), "u": optional(schema.TypeSet, of(schema.TypeString), computed), "m": optional(schema.TypeMap, result),
		}, nullable("l", "u", "m"))
		r.Start(thing.provider.GRPCProvider(), "", "test_thing")
		r.Apply(``, sdktest.Create, nil)
		r.Upgrade(thing.server())
		nulls := sdktest.Want{"l": nil, "u": nil, "m": nil}
		r.Settle(``, sdktest.None, nulls)
		r.Settle(`other = "x"`, sdktest.Update, nulls)
		r.Settle(`u = []`, sdktest.Update, sdktest.Want{"u.#": 0})
	})
}

func TestRollingBackAndForwardNeverReplaces(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := flagThing(forceNew)
		thing.ReadContext = crud(thing.readPlainly)
		thing.start(r)
		r.Settle(``, sdktest.Create, sdktest.Want{"flag": nil})
		r.Upgrade(thing.provider.GRPCProvider())
		r.Refresh(sdktest.Want{"flag": false})
		r.Upgrade(thing.server())
		hasNoWarning(r, r.Plan(``, sdktest.None, nil))
	})
}

func TestDriftThatSetReportsNeverReplaces(t *testing.T) {
	thing := flagThing(forceNew)
	r := thing.resource()
	must(t, r.Apply(``).Err())
	thing.drift("flag", false)
	must(t, r.Plan(``).Check(sdktest.None, nil))
}

func TestStateFuncInASetGivesTheOriginal(t *testing.T) {
	elem := func(s *schema.Schema) {
		s.Elem = &schema.Schema{Type: schema.TypeString, StateFunc: optional(schema.TypeString, lowercased).StateFunc}
	}
	thing := newThing(fields{"u": optional(schema.TypeSet, blocksOf(fields{"name": optional(schema.TypeString), "key": optional(schema.TypeString, lowercased)})), "words": optional(schema.TypeSet, elem)}, sdkv2.Extension{})
	thing.ReadContext, thing.CreateContext = schema.NoopContext, crud(thing.send)
	must(t, thing.resource().Apply("u {\nname = \"a\"\nkey = \"KEY\"\n}\nwords = [\"WORD\"]").Err())
	thing.holds(t, sdktest.Want{"u": []object{{"name": "a", "key": "KEY"}}, "words": []string{"WORD"}})
}

func TestADefaultOfZeroIsNotNull(t *testing.T) {
	body := func() fields {
		return fields{"s": optional(schema.TypeString, defaults("")), "b": optional(schema.TypeBool, defaults(false))}
	}
	f := body()
	f["l"] = optional(schema.TypeList, blocksOf(body()))
	check := func(d sdkv2.Data) error {
		for _, prefix := range []string{"", "l.0."} {
			s, b := fixture.Must(value.Get[string](sdkv2.Input(d), prefix+"s")), fixture.Must(value.Get[bool](sdkv2.Input(d), prefix+"b"))
			if s != value.Of("") || b != value.Of(false) {
				return fmt.Errorf("%T has %v and %v at %q", d, s, b, prefix)
			}
		}
		return nil
	}
	thing := newThing(f, sdkv2.Extension{}).customize(func(d *schema.ResourceDiff) error { return check(d) })
	thing.CreateContext = crud(func(d *schema.ResourceData) error { return errors.Join(check(d), thing.send(d)) })
	for _, server := range []tfprotov5.ProviderServer{thing.server(), thing.provider.GRPCProvider()} {
		must(t, fixture.Must(sdktest.New(server, "")).Resource("test_thing").Apply(`l {}`).Err())
	}
}
