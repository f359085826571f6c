package sdkv2_test

// Each scenario is a kind of fault that has been reported against real providers,
// or that a simpler wrapper had. tofutest.Both runs it with sdktest and with the
// real CLI, and checks that the two agree.

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

var both = tofutest.Both

func flagThing(options ...option) *thing {
	return newThing(fields{"flag": optional(boolean, options...)}, nullable("flag"))
}

func TestScenario01FalseIsSentOnCreate(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"flag": optional(boolean)}, extent{}).start(r)
		r.Settle(`flag = false`, create, want{"flag": false})
		h.holds(r, want{"flag": false})
	})
}

func TestScenario02EmptyStringInABlockIsNotNull(t *testing.T) {
	both(t, func(r *run) {
		body := fields{"k": optional(text), "s": optional(text)}
		h := newThing(fields{"l": optional(list, blocksOf(body)), "u": optional(set, blocksOf(body))}, nullable("l.s", "u.s")).start(r)
		blocks := []object{{"k": "1", "s": ""}, {"k": "2"}}
		r.Settle("l {\nk = 1\ns = \"\"\n}\nl { k = 2 }\nu {\nk = 1\ns = \"\"\n}\nu { k = 2 }", create, want{"l": blocks, "u": blocks})
		h.holds(r, want{"l": blocks, "u": blocks})
	})
}

func TestScenario03ProviderFalseBeatsTheProfile(t *testing.T) {
	both(t, func(r *run) {
		for config, want := range []bool{true, false} {
			var got atomic.Bool
			h := flagThing()
			h.provider.Schema = fields{"insecure": optional(boolean)}
			h.provider.ConfigureContextFunc = func(_ context.Context, d data) (any, diag.Diagnostics) {
				insecure, err := value.Get[bool](sdkv2.Input(d), "insecure")
				got.Store(insecure.Or(true))
				return nil, sdkv2.Diagnostics(errors.Join(err, has(sdkv2.Config(d), object{"insecure": insecure})))
			}
			r.Start(h.server(), []string{"", "insecure = false"}[config], "test_thing")
			if r.Plan(``, create, nil); got.Load() != want {
				r.Errorf("got %v, want %v", got.Load(), want)
			}
		}
	})
}

func TestScenario04UnsetToFalse(t *testing.T) {
	both(t, func(r *run) {
		h := flagThing().start(r)
		r.Apply(``, create, want{"flag": nil})
		r.Settle(`flag = false`, update, want{"flag": false})
		h.holds(r, want{"flag": false})
	})
}

func TestScenario05ZeroToUnset(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{
			"b": optional(boolean), "i": optional(integer), "s": optional(text), "f": optional(schema.TypeFloat),
			"l": optional(list, of(text)), "u": optional(set, of(integer)), "m": optional(schema.TypeMap, of(boolean)),
		}, nullable("b", "i", "s", "f", "l", "u", "m")).start(r)
		zeros, nulls := want{"b": false, "i": 0, "s": "", "f": 0, "l": []any{}, "u": []any{}, "m": object{}}, want{}
		for name := range zeros {
			nulls[name] = nil
		}
		const written = "b = false\ni = 0\ns = \"\"\nf = 0\nl = []\nu = []\nm = {}"
		r.Settle(written, create, zeros)
		r.Settle(``, update, nulls)
		h.holds(r, nulls)
		r.Settle(written, update, zeros)
		h.holds(r, zeros)
		r.Apply("l = [\"\"]\nu = [0]\nm = {a = true, b = false}", update, want{"l.0": ""})
		r.Settle(``, update, nulls)
		h.holds(r, nulls)
	})
}

func TestScenario06OmittedComputedSetShowsInConfig(t *testing.T) {
	both(t, func(r *run) {
		newThing(fields{"zones": optional(set, of(text), computed)}, extent{}).customize(func(d *schema.ResourceDiff) error {
			zones, err := sdkv2.Config(d).At("zones")
			if zones.IsNull() {
				return d.SetNew("zones", nil)
			}
			return err
		}).start(r)
		r.Apply(`zones = ["a"]`, create, want{"zones.#": 1})
		r.Apply(``, update, want{"zones.#": 0})
	})
}

func TestScenario07OmittedNestedBoolStaysOut(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"b": optional(list, single, blocksOf(fields{"flag": optional(boolean), "n": optional(integer)}))}, nullable("b.flag")).start(r)
		r.Apply(`b { n = 1 }`, create, nil)
		r.Settle(`b { n = 2 }`, update, want{"b.0.flag": nil})
		h.holds(r, want{"b.0.flag": nil, "b.0.n": 2})
	})
}

func TestScenario08OmittedNestedIntIsNull(t *testing.T) {
	both(t, func(r *run) {
		newThing(fields{"b": optional(list, single, blocksOf(fields{"n": optional(integer), "s": optional(text)}))}, nullable("b.n")).start(r)
		r.Settle(`b { s = "x" }`, create, want{"b.0.n": nil})
	})
}

func TestScenario09ReadStoresNull(t *testing.T) {
	both(t, func(r *run) {
		h := flagThing().start(r)
		r.Apply(`flag = true`, create, nil)
		h.drift("flag", nil)
		r.Refresh(want{"flag": nil})
		h.drift("flag", false)
		r.Refresh(want{"flag": false})
		r.Settle(``, update, want{"flag": nil})
	})
}

func TestScenario10RotatedSecretSurvives(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"secret": optional(text), "flag": optional(boolean), "tags": optional(schema.TypeMap)}, nullable("flag")).start(r)
		const ignore = "secret = \"placeholder\"\nlifecycle { ignore_changes = [secret, flag, tags[\"owner\"]] }\n"
		r.Apply(ignore+"flag = false\ntags = {a = 1}", create, nil)
		h.drift("secret", "rotated")
		h.drift("tags", object{"a": "1", "owner": "ops"})
		r.Settle(ignore+"tags = {a = 2}", update, want{"secret": "rotated"})
		h.holds(r, want{"secret": "rotated", "flag": false, "tags": object{"a": "2", "owner": "ops"}})
		r.Plan("other = \"x\"\nlifecycle { ignore_changes = all }", none, nil)
	})
}

func TestScenario11ConfigIsUnavailableInRead(t *testing.T) {
	both(t, func(r *run) {
		h := flagThing()
		h.ReadContext = crud(func(d data) error {
			if _, err := sdkv2.Config(d).At("flag"); !errors.Is(err, value.ErrUnavailable) || sdkv2.Plan(d).Available() {
				return fmt.Errorf("got %v", err)
			}
			return has(sdkv2.State(d), want{"flag": true})
		})
		h.DeleteContext = schema.DeleteContextFunc(h.ReadContext)
		h.start(r)
		r.Settle(`flag = true`, create, nil)
		r.Upgrade(h.provider.GRPCProvider())
		r.Destroy()
	})
}

func TestScenario12NullBlockFromJSON(t *testing.T) {
	r := &schema.Resource{Schema: fields{"b": optional(list, blocksOf(fields{"n": optional(integer)}))}}
	d := r.Data(&terraform.InstanceState{RawConfig: fixture.Must(schema.JSONMapToStateValue(object{}, r.CoreConfigSchema()))})
	for _, view := range []value.Value{sdkv2.Config(d), sdkv2.Input(d)} {
		must(t, view.Read(func(r *value.Reader) {
			for range r.Blocks("b") {
				t.Error("there is a block")
			}
			if _, found := r.Block("b"); found || !r.Int("b.0.n").IsNull() {
				t.Error("there is a block")
			}
		}))
	}
}

func TestScenario13CustomizeDiffWithNoRawValues(t *testing.T) {
	h := newThing(fields{"n": optional(integer), "flag": optional(boolean), "b": optional(list, blocksOf(fields{"s": optional(text)}))}, extent{})
	h.customize(func(d *schema.ResourceDiff) error {
		change, err := sdkv2.GetChange[int](d, "n")
		_, typo := sdkv2.Input(d).At("b.0.z")
		if sdkv2.State(d).Available() || change.Old != value.Of(1) || change.New != value.Of(2) || !errors.Is(typo, value.ErrNoAttribute) {
			t.Error(change, err, typo)
		}
		return errors.Join(errors.New("ran"), has(sdkv2.Input(d), want{"": object{"id": "id", "n": 2, "b": []object{{"s": "x"}}}}))
	})
	state := &terraform.InstanceState{ID: "id", Attributes: map[string]string{"n": "1"}}
	_, err := h.Diff(t.Context(), state, terraform.NewResourceConfigRaw(object{"n": 2, "b": []any{object{"s": "x"}}}), nil)
	if fmt.Sprint(err) != "ran" {
		t.Error(err)
	}
}

func TestScenario14ProviderWithNullRawConfig(t *testing.T) {
	p := &schema.Provider{
		Schema: fields{"a": optional(boolean), "b": optional(boolean), "c": optional(integer, defaults(3))},
		ConfigureContextFunc: func(_ context.Context, d data) (any, diag.Diagnostics) {
			return sdkv2.Config(d).Available(), sdkv2.Diagnostics(has(sdkv2.Input(d), want{"a": false, "b": nil, "c": 3}))
		},
	}
	if diags := p.Configure(t.Context(), terraform.NewResourceConfigRaw(object{"a": false})); diags != nil || p.Meta() != false {
		t.Error(diags, p.Meta())
	}
}

func TestScenario15OmittedNestedWriteOnly(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"b": optional(list, blocksOf(fields{"user": optional(text), "password": optional(text, writeOnly)}))}, extent{}).start(r)
		r.Settle("b { user = \"a\" }\nb { password = \"pw\" }", create, want{"b.1.password": nil})
		h.holds(r, want{"b.0.password": nil, "b.1.password": "pw"})
	})
}

// sawUnknown has the thing plan `seen` as whether Input has an unknown at path.
func sawUnknown(f fields, path string) *thing {
	f["seen"] = optional(boolean, result)
	return newThing(f, extent{}).customize(func(d *schema.ResourceDiff) error {
		v, err := sdkv2.Input(d).At(path)
		return errors.Join(err, d.SetNew("seen", v.IsUnknown()))
	})
}

func TestScenario16UnknownCollectionIsNotEmpty(t *testing.T) {
	both(t, func(r *run) {
		sawUnknown(fields{"ids": optional(set, of(text))}, "ids").start(r)
		r.Plan(`ids = [unknown("a")]`, create, want{"seen": true})
		r.Apply(`ids = ["b"]`, create, want{"seen": false})
		r.Plan(`ids = ["b", unknown("a")]`, update, want{"seen": true})
		sawUnknown(fields{"m": optional(schema.TypeMap, of(boolean))}, "m").start(r)
		r.Apply(`m = {a = true, b = true}`, create, want{"seen": false})
		r.Plan(`m = {a = unknown(true)}`, update, want{"seen": true})
	})
}

func TestScenario17UnknownStringIsNotEmpty(t *testing.T) {
	both(t, func(r *run) {
		sawUnknown(fields{"url": optional(text)}, "url").start(r)
		r.Plan(`url = unknown("u")`, create, want{"seen": true, "url": value.Unknown[string]()})
		r.Plan(`url = ""`, create, want{"seen": false})
		h := newThing(fields{"b": optional(set, blocksOf(fields{"url": optional(text), "flag": optional(boolean)}))}, nullable("b.flag"))
		h.customize(func(d *schema.ResourceDiff) error {
			config, err := sdkv2.Config(d).At("b")
			return errors.Join(err, has(sdkv2.Input(d), want{"b": config}))
		}).start(r)
		r.Apply("b { url = unknown(\"u\") }\nb { url = unknown(\"v\") }", create, want{"b": []object{{"url": "u"}, {"url": "v"}}})
	})
}

func TestScenario18EmptyBlock(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"b": optional(list, single, blocksOf(fields{"n": optional(integer), "s": optional(text)}))}, extent{}).start(r)
		r.Settle(`b {}`, create, want{"b.#": 1})
		h.holds(r, want{"b": []object{{}}})
	})
}

func TestScenario19NoBlankExtraSetElement(t *testing.T) {
	both(t, func(r *run) {
		body := fields{"n": optional(integer), "name": optional(text, ignoresCase), "tags": optional(schema.TypeMap, of(text))}
		h := newThing(fields{"b": optional(set, blocksOf(body))}, extent{})
		h.UpdateContext = crud(func(d data) error {
			added, removed, err := sdkv2.GetSetChange(d, "b")
			if d.Get("b").(*schema.Set).Len() != 2 || len(added) != 1 || len(removed) != 1 {
				return fmt.Errorf("the SDK has %v; %d added and %d removed", d.Get("b"), len(added), len(removed))
			}
			return errors.Join(err, has(added[0], want{"n": 2}), has(removed[0], want{"n": 1}), h.send(d))
		})
		h.start(r)
		const block = "b {\nn = %d\nname = \"x\"\ntags = {a = \"b\"}\n}"
		r.Apply(fmt.Sprintf(block, 1), create, nil)
		r.Apply(fmt.Sprintf(block, 2), update, nil)
		h.holds(r, want{"b": []object{{"n": 2, "name": "x", "tags": object{"a": "b"}}}})
	})
}

func TestScenario20SingleBlockInsideASet(t *testing.T) {
	both(t, func(r *run) {
		inner := optional(list, single, blocksOf(fields{"v": optional(text), "n": optional(integer, defaults(7))}))
		block := func(v string) object { return object{"name": "a", "inner": []object{{"v": v, "n": 7}}} }
		newThing(fields{"b": optional(set, blocksOf(fields{"name": optional(text), "inner": inner}))}, extent{}).customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" {
				return nil
			}
			return errors.Join(has(sdkv2.State(d), want{"b": []object{block("old")}}), has(sdkv2.Input(d), want{"b": []object{block("x"), block("y")}}))
		}).start(r)
		const source = "b {\nname = \"a\"\ninner { v = %q }\n}\n"
		r.Apply(fmt.Sprintf(source, "old"), create, nil)
		r.Plan(fmt.Sprintf(source+source, "x", "y"), update, nil)
	})
}

func TestScenario21SetsFiveDeep(t *testing.T) {
	both(t, func(r *run) {
		body, path, source := fields{"flag": optional(boolean)}, "flag", "flag = %s"
		for range 5 {
			body, path, source = fields{"s": optional(set, blocksOf(body)), "n": optional(integer)}, "s."+path, "n = 1\ns {\n"+source+"\n}"
		}
		h := newThing(body, nullable(path)).start(r)
		r.Apply(fmt.Sprintf(source, "null"), create, nil)
		step := r.Apply(fmt.Sprintf(source, "false"), update, nil)
		r.Plan(fmt.Sprintf(source, "false"), none, nil)
		h.holds(r, want{"s": fixture.Must(step.Planned.At("s"))})
	})
}

func TestScenario22IntAbove53Bits(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"n": optional(integer)}, nullable("n"))
		h.ReadContext = schema.NoopContext
		h.start(r)
		r.Settle(`n = 9007199254740993`, create, want{"n": int64(1<<53 + 1)})
		h.holds(r, want{"n": int64(1<<53 + 1)})
	})
}

func TestScenario23ConfigModeAttr(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"b": optional(list, computed, asAttr, blocksOf(fields{"n": optional(integer)}))}, extent{}).start(r)
		r.Apply(`b { n = 1 }`, create, nil)
		r.Apply(`other = "x"`, update, want{"b.0.n": 1})
		h.holds(r, want{"b.0.n": 1})
		r.Settle(`b = []`, update, want{"b.#": 0})
		h.holds(r, want{"b.#": 0})
	})
}

func TestScenario24ErrorNamesTheFieldAndNotTheToken(t *testing.T) {
	d := schema.TestResourceDataRaw(t, fields{"auth": optional(list, blocksOf(fields{"token": optional(text)}))}, object{"auth": []any{object{"token": "s3cret"}}})
	diags := sdkv2.Diagnostics(sdkv2.Input(d).Read(func(r *value.Reader) { r.Int("auth.0.token"); r.Int("oth") }))
	if len(diags) != 2 || strings.Contains(fmt.Sprint(diags), "s3cret") || !diags[0].AttributePath.Equals(hcty.GetAttrPath("auth").IndexInt(0).GetAttr("token")) {
		t.Error(diags)
	}
}

func TestScenario25WriteOnlyReachesTheAPIAndNotTheState(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"password": optional(text, writeOnly)}, extent{}).start(r)
		r.Settle(`password = "pw"`, create, want{"password": nil})
		h.holds(r, want{"password": "pw"})
	})
}

func TestScenario26ImportThenPlan(t *testing.T) {
	both(t, func(r *run) {
		block := blocksOf(fields{"flag": optional(boolean), "n": optional(integer)})
		newThing(fields{"a": optional(boolean), "b": optional(boolean), "l": optional(list, block), "u": optional(set, block)}, nullable("a", "b", "l.flag", "u.flag")).start(r)
		const source = "a = false\nl { n = 1 }\nl { flag = false }\nu { n = 1 }\nu { flag = false }"
		r.Apply(source, create, nil)
		r.Import("id", want{"a": false, "b": nil, "l.0.flag": nil, "l.1.flag": false})
		r.Plan(source, none, nil)
	})
}

func TestScenario27ImportWithPlainSetDoesNotReplace(t *testing.T) {
	both(t, func(r *run) {
		h := flagThing(forceNew)
		h.ReadContext = crud(h.readPlainly)
		h.start(r)
		r.Apply(`flag = false`, create, nil)
		r.Import("id", want{"flag": false})
		r.Plan(`flag = false`, none, nil)
		warns(r, r.Plan(``, none, nil), "-replace")
	})
}

func TestScenario28UpdateGuardedByTheSDKsHasChange(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"flag": optional(boolean), "u": optional(set, blocksOf(fields{"flag": optional(boolean)}))}, nullable("flag", "u.flag"))
		h.ReadContext = crud(h.readPlainly)
		h.UpdateContext = crud(func(d data) error {
			if d.HasChanges("flag", "u") {
				return h.send(d)
			}
			return h.readPlainly(d)
		})
		h.start(r)
		r.Apply("flag = false\nu {}", create, nil)
		step := r.Apply(`u { flag = false }`, update, want{"flag": false, "u": []object{{}}})
		warns(r, step, `sdkv2.Set(d, "flag"`)
		warns(r, step, `sdkv2.Set(d, "u"`)
		r.Plan(`u { flag = false }`, update, want{"flag": nil})
	})
}

func TestScenario29FailedUpdateKeepsThePriorValue(t *testing.T) {
	both(t, func(r *run) {
		for _, partial := range []bool{false, true} {
			body := blocksOf(fields{"flag": optional(boolean)})
			h := newThing(fields{"a": optional(boolean), "b": optional(boolean), "c": optional(boolean), "u": optional(set, body)}, nullable("a", "b", "c", "u.flag"))
			h.UpdateContext = crud(func(d data) error {
				d.Partial(partial)
				return errors.Join(sdkv2.Set(d, "c", nil), errors.New("boom"))
			})
			h.start(r)
			r.Apply("a = false\nc = false\nu { flag = false }", create, nil)
			step := r.TryApply("b = false\nu {}")
			fails(r, step.Err(), "boom")
			must(r, has(step.State, want{"a": false, "b": nil, "c": nil, "u": []object{{"flag": false}}}))
		}
	})
}

func TestScenario30OptingInNeverReplaces(t *testing.T) {
	both(t, func(r *run) {
		for _, c := range [][2]string{{``, `flag = false`}, {`flag = false`, ``}} {
			h := flagThing(forceNew)
			r.Start(h.provider.GRPCProvider(), "", "test_thing")
			h.ReadContext = schema.NoopContext
			h.CreateContext = crud(h.send)
			r.Apply(c[0], create, nil)
			r.Upgrade(h.server())
			warns(r, r.Plan(c[1], none, nil), "flag")
			r.Settle(c[1]+"\nother = \"x\"", update, nil)
			r.Apply(`flag = true`, replace, nil)
		}
	})
}

func TestScenario31InputSeesEarlierWrites(t *testing.T) {
	both(t, func(r *run) {
		h := newThing(fields{"arn": optional(text, result), "n": optional(integer, result), "flag": optional(boolean)}, extent{})
		h.CreateContext = crud(func(d data) error {
			d.SetId("id")
			return errors.Join(has(sdkv2.Input(d), want{"arn": nil, "n": nil, "flag": nil}), has(sdkv2.State(d), want{"": nil}),
				d.Set("arn", "a"), d.Set("n", 0), d.Set("flag", false),
				has(sdkv2.Input(d), want{"id": "id", "arn": "a", "n": 0, "flag": false}), has(sdkv2.Plan(d), want{"arn": value.Unknown[string]()}))
		})
		h.start(r)
		r.Apply(``, create, want{"arn": "a"})
		r.Start(h.provider.GRPCProvider(), "", "test_thing")
		r.Apply(``, create, want{"arn": "a"})
	})
}

func TestScenario32OmittedComputedBlocks(t *testing.T) {
	both(t, func(r *run) {
		body := blocksOf(fields{"n": optional(integer)})
		h := newThing(fields{"l": optional(list, computed, body), "u": optional(set, computed, body), "zones": optional(set, computed, of(text))}, extent{}).start(r)
		r.Settle(``, create, nil)
		h.holds(r, want{"l.#": 0, "u.#": 0, "zones": nil})
	})
}

func TestScenario33WriteOnlyIsNotAChange(t *testing.T) {
	both(t, func(r *run) {
		check := func(d sdkv2.Data) error {
			changed, err := sdkv2.HasChangeExcept(d, "other")
			if _, direct := sdkv2.HasChange(d, "b.0.password"); d.Id() != "" && (changed || direct == nil) {
				return fmt.Errorf("changed: %v, %v", changed, direct)
			}
			return err
		}
		h := newThing(fields{"password": optional(text, writeOnly), "b": optional(list, blocksOf(fields{"password": optional(text, writeOnly)}))}, extent{})
		h.customize(func(d *schema.ResourceDiff) error { return check(d) })
		h.UpdateContext = crud(func(d data) error { return errors.Join(check(d), h.send(d)) })
		h.start(r)
		const source = "password = \"pw\"\nb { password = \"pw\" }\n"
		r.Apply(source, create, nil)
		r.Apply(source+`other = "x"`, update, nil)
		r.Upgrade(h.provider.GRPCProvider())
		r.Apply(source+`other = "y"`, update, nil)
	})
}
