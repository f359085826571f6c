package sdkv2_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestSixChangesOfEachType(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"b": optional(boolean), "i": optional(integer), "s": optional(text)}, nullable("b", "i", "s"))
		states := []struct {
			source string
			want   want
		}{
			{``, want{"b": nil, "i": nil, "s": nil}},
			{"b = false\ni = 0\ns = \"\"", want{"b": false, "i": 0, "s": ""}},
			{"b = true\ni = 1\ns = \"x\"", want{"b": true, "i": 1, "s": "x"}},
		}
		h.start(r)
		r.Settle(``, create, states[0].want)
		for _, next := range []int{1, 2, 0, 2, 1, 0} {
			r.Settle(states[next].source, update, states[next].want)
			h.holds(r, states[next].want)
		}
	})
}

// Each attribute changes alone here, so that no other change can carry it along.
func TestSixChangesInEveryPlace(t *testing.T) {
	inner := func() fields { return fields{"flag": optional(boolean), "n": optional(integer, defaults(1))} }
	for path, c := range map[string]struct {
		field   *schema.Schema
		body    string
		nonZero any
	}{
		"b": {optional(boolean), `b = var.value`, true}, "i": {optional(integer), `i = var.value`, 1}, "s": {optional(text, ignoresCase), `s = var.value`, "x"},
		"l": {optional(list, of(text)), `l = var.value`, []string{"x"}}, "u": {optional(set, of(text)), `u = var.value`, []string{"x"}},
		"m": {optional(schema.TypeMap), `m = var.value`, object{"k": "x"}}, "fixed": {optional(boolean, forceNew), `fixed = var.value`, true},
		"attr":        {optional(list, asAttr, blocksOf(inner())), `attr = var.value`, []object{{"flag": true, "n": 2}}},
		"list.1.flag": {optional(list, blocksOf(inner())), "list {}\nlist { flag = var.value }", true},
	} {
		name, _, _ := strings.Cut(path, ".")
		h := newThing(fields{name: c.field}, nullable(strings.Replace(path, ".1", "", 1)))
		if err := fixture.Must(sdktest.New(h.server(), "")).CheckTriState("test_thing", path, c.body, c.nonZero); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestForceNewReplacesOnceStateIsExact(t *testing.T) {
	both(t, func(r *run) {
		flagThing(forceNew).start(r)
		r.Apply(`flag = false`, create, nil)
		r.Apply("flag = false\nother = \"x\"", update, nil)
		r.Settle(``, replace, want{"flag": nil})
	})
}

func TestOptingInUpdatesOnceAndOptingOutOpens(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"l": optional(list, blocksOf(fields{"flag": optional(boolean), "n": optional(integer)}))}, nullable("l.flag"))
		h.ReadContext = schema.NoopContext
		r.Start(h.provider.GRPCProvider(), "", "test_thing")
		r.Apply(`l { n = 1 }`, create, want{"l.0.flag": false})
		r.Upgrade(h.server())
		r.Settle(`l { n = 1 }`, update, want{"l.0.flag": nil})
		r.Upgrade(h.provider.GRPCProvider())
		r.Plan(`l { n = 1 }`, none, nil)
	})
}

func TestNoUpdateMeansReplace(t *testing.T) {
	h := newThing(fields{"flag": optional(boolean, computed), "other": optional(text, forceNew)}, nullable("flag"))
	h.UpdateContext = nil
	r := h.resource()
	must(t, r.Apply(``).Check(create, want{"flag": nil}))
	stored := r.Stored
	must(t, r.Apply(`flag = false`).Check(replace, want{"flag": false}))
	r.Stored, r.Stored.Private = stored, nil
	h.drift("flag", nil)
	step := r.Plan(`flag = false`)
	must(t, step.Check(none, nil))
	warns(t, step, "flag")
}

func TestComputedKeepsItsPriorValueAndTakesZero(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"s": optional(text, computed), "flag": optional(boolean, computed), "l": optional(list, computed, of(text))}, nullable("s", "flag", "l")).start(r)
		r.Plan("s = \"\"\nl = []", create, want{"s": "", "l.#": 0, "flag": value.Unknown[bool]()})
		r.Apply("s = \"x\"\nflag = false\nl = [\"x\"]", create, nil)
		r.Settle(`other = "x"`, update, want{"s": "x", "flag": false})
		r.Settle("s = \"\"\nl = []", update, want{"s": "", "l.#": 0})
		h.holds(r, want{"s": "", "flag": false, "l": []any{}})
	})
}

func TestSetNewHolds(t *testing.T) {
	h := flagThing(computed).customize(func(d *schema.ResourceDiff) error {
		return errors.Join(d.SetNew("flag", false), has(sdkv2.Input(d), want{"flag": false}))
	})
	must(t, h.resource().Apply(``).CheckPlan(create, want{"flag": false}))
	h.holds(t, want{"flag": false})
}

func TestSuppressedDiffsHold(t *testing.T) {
	whenOff := func(s *schema.Schema) {
		s.DiffSuppressFunc = func(key, _, _ string, d data) bool { return d.Get("other") == "off" && d.Get(key) != nil }
	}
	f := fields{"flag": optional(boolean, whenOff), "s": optional(text, whenOff), "b": optional(list, whenOff, blocksOf(fields{"flag": optional(boolean)}))}
	h := newThing(f, nullable("flag", "s", "b.flag"))
	must(t, h.resource().Apply("flag = false\nother = \"off\"").CheckPlan(create, want{"flag": nil}))
	r := h.resource()
	must(t, r.Apply("flag = false\ns = \"\"\nb { flag = false }").Err())
	must(t, r.Apply("b {}\nother = \"off\"").Check(update, want{"flag": false, "s": "", "b.0.flag": false}))
	must(t, r.Apply("b {}\nother = \"on\"").Check(update, want{"flag": nil, "s": nil, "b.0.flag": nil}))
}

func TestSetBlocksThatDifferOnlyByNull(t *testing.T) {
	h := newThing(fields{"u": optional(set, blocksOf(fields{"flag": optional(boolean), "n": optional(integer)}))}, nullable("u.flag"))
	r := h.resource()
	fails(t, r.Plan("u { n = 1 }\nu {\nn = 1\nflag = false\n}").Err(), "u: two blocks differ only")
	must(t, r.Apply(`u { n = 1 }`).Err())
	twins := []object{{"n": 1}, {"n": 1, "flag": false}}
	h.drift("u", twins)
	must(t, r.Refresh().Check(none, want{"u": twins}))
}

func TestSetStringsWithOneChecksum(t *testing.T) {
	h := newThing(fields{"words": optional(set, of(text)), "b": optional(set, blocksOf(fields{"word": optional(text)})), "hosts": optional(set, of(text), func(s *schema.Schema) {
		s.Set = func(v any) int { return schema.HashString(strings.ToLower(v.(string))) }
	})}, extent{})
	h.customize(func(d *schema.ResourceDiff) error {
		return errors.Join(has(fixture.Must(sdkv2.Input(d).At("words")), want{"#": 2}), has(fixture.Must(sdkv2.Input(d).At("hosts")), want{"#": 1}))
	})
	must(t, h.resource().Apply("words = [\"plumless\", \"buckeroo\"]\nb { word = \"plumless\" }\nb { word = \"buckeroo\" }\nhosts = [\"A\", \"a\"]").Err())
	h.holds(t, want{"words.#": 2, "b.#": 2, "hosts.#": 1})
}

func TestChangeAsAMergePatch(t *testing.T) {
	h := newThing(fields{"flag": optional(boolean), "n": optional(integer), "plain": optional(boolean), "tags": optional(schema.TypeMap)}, nullable("flag", "n"))
	var patch []byte
	h.UpdateContext = crud(func(d data) error {
		patch = fixture.Must(json.Marshal(struct {
			Flag  value.Change[bool]   `json:"flag,omitzero"`
			N     value.Change[int]    `json:"n,omitzero"`
			Plain value.Change[bool]   `json:"plain,omitzero"`
			Tag   value.Change[string] `json:"tag,omitzero"`
		}{
			fixture.Must(sdkv2.GetChange[bool](d, "flag")), fixture.Must(sdkv2.GetChange[int](d, "n")),
			fixture.Must(sdkv2.GetChange[bool](d, "plain")), fixture.Must(sdkv2.GetChange[string](d, `tags["a.b"]`)),
		}))
		_, typo := sdkv2.HasChange(d, "flag", "flga")
		_, except := sdkv2.HasChangeExcept(d, "flga")
		_, _, notASet := sdkv2.GetSetChange(d, "tags")
		if !errors.Is(typo, value.ErrNoAttribute) || !errors.Is(except, value.ErrNoAttribute) || !errors.Is(notASet, value.ErrType) {
			return fmt.Errorf("got %v, %v, %v", typo, except, notASet)
		}
		return errors.Join(h.send(d), h.read(d))
	})
	r := h.resource()
	must(t, r.Apply("flag = false\ntags = {\"a.b\" = \"x\"}").Err())
	must(t, r.Apply("n = 0\nplain = false\ntags = {\"a.b\" = \"y\"}").Err())
	if want := `{"flag":null,"n":0,"tag":"y"}`; string(patch) != want {
		t.Errorf("got %s, want %s", patch, want)
	}
}

func TestLastWriteWins(t *testing.T) {
	h := newThing(fields{"a": optional(boolean), "b": optional(boolean), "c": optional(boolean), "l": optional(list, blocksOf(fields{"n": optional(integer)}))}, nullable("a", "b", "c"))
	wanted := want{"a": true, "b": nil, "c": nil, "l.0.n": nil}
	h.CreateContext = crud(func(d data) error {
		d.SetId("id")
		return errors.Join(sdkv2.Set(d, "a", nil), d.Set("a", true), d.Set("b", true), sdkv2.Set(d, "b", value.Null[bool]()),
			sdkv2.Set(d, "c", (*bool)(nil)), d.Set("c", false), sdkv2.Set(d, "l", []object(nil)), has(sdkv2.Input(d), wanted))
	})
	must(t, h.resource().Apply("c = true\nl { n = 1 }").Check(create, wanted))
}

// What a release wrote must stay readable: do not change this state.
func TestStoredLedgerVersion1(t *testing.T) {
	const private = `{"tfvalue.v1":{"exact":["flag"],"zeros":{"flag":1}}}`
	r := flagThing(forceNew).resource()
	if must(t, r.Apply(`flag = false`).Err()); string(r.Stored.Private) != private {
		t.Errorf("wrote %s", r.Stored.Private)
	}
	r.Stored = sdktest.Stored{Attributes: `{"id":"id","flag":false,"other":null}`, Private: []byte(private)}
	must(t, r.Plan(``).Check(replace, nil))
}

func TestNullComputedCollectionSettles(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{
			"l": optional(list, of(text), computed, forceNew), "u": optional(set, of(text), computed), "m": optional(schema.TypeMap, result),
		}, nullable("l", "u", "m"))
		r.Start(h.provider.GRPCProvider(), "", "test_thing")
		r.Apply(``, create, nil)
		r.Upgrade(h.server())
		nulls := want{"l": nil, "u": nil, "m": nil}
		r.Settle(``, none, nulls)
		r.Settle(`other = "x"`, update, nulls)
		r.Settle(`u = []`, update, want{"u.#": 0})
	})
}

func TestRollingBackAndForwardNeverReplaces(t *testing.T) {
	both(t, func(r *run) {
		h := flagThing(forceNew)
		h.ReadContext = crud(h.readPlainly)
		h.start(r)
		r.Settle(``, create, want{"flag": nil})
		r.Upgrade(h.provider.GRPCProvider())
		r.Refresh(want{"flag": false})
		r.Upgrade(h.server())
		warns(r, r.Plan(``, none, nil), "flag")
	})
}

func TestDriftThatSetReportsReplaces(t *testing.T) {
	h := flagThing(forceNew)
	r := h.resource()
	must(t, r.Apply(``).Err())
	h.drift("flag", false)
	must(t, r.Plan(``).Check(replace, nil))
}

func TestStateFuncInASetGivesTheOriginal(t *testing.T) {
	elem := func(s *schema.Schema) {
		s.Elem = &schema.Schema{Type: text, StateFunc: optional(text, lowercased).StateFunc}
	}
	h := newThing(fields{"u": optional(set, blocksOf(fields{"name": optional(text), "key": optional(text, lowercased)})), "words": optional(set, elem)}, extent{})
	h.ReadContext, h.CreateContext = schema.NoopContext, crud(h.send)
	must(t, h.resource().Apply("u {\nname = \"a\"\nkey = \"KEY\"\n}\nwords = [\"WORD\"]").Err())
	h.holds(t, want{"u": []object{{"name": "a", "key": "KEY"}}, "words": []string{"WORD"}})
}

func TestADefaultOfZeroIsNotNull(t *testing.T) {
	body := func() fields {
		return fields{"s": optional(text, defaults("")), "b": optional(boolean, defaults(false))}
	}
	f := body()
	f["l"] = optional(list, blocksOf(body()))
	check := func(d sdkv2.Data) error {
		for _, prefix := range []string{"", "l.0."} {
			s, b := fixture.Must(value.Get[string](sdkv2.Input(d), prefix+"s")), fixture.Must(value.Get[bool](sdkv2.Input(d), prefix+"b"))
			if s != value.Of("") || b != value.Of(false) {
				return fmt.Errorf("%T has %v and %v at %q", d, s, b, prefix)
			}
		}
		return nil
	}
	h := newThing(f, extent{}).customize(func(d *schema.ResourceDiff) error { return check(d) })
	h.CreateContext = crud(func(d data) error { return errors.Join(check(d), h.send(d)) })
	for _, server := range []tfprotov5.ProviderServer{h.server(), h.provider.GRPCProvider()} {
		must(t, fixture.Must(sdktest.New(server, "")).Resource("test_thing").Apply(`l {}`).Err())
	}
}
