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

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func flagThing(options ...option) *testThing {
	return newThing(fields{"flag": optional(schema.TypeBool, options...)}, nullable("flag"))
}

func TestScenario01FalseIsSentOnCreate(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"flag": optional(schema.TypeBool)}, sdkv2.Extension{}).start(r)
		r.Settle(`flag = false`, sdktest.Create, sdktest.Want{"flag": false})
		thing.holds(r, sdktest.Want{"flag": false})
	})
}

func TestScenario02EmptyStringInABlockIsNotNull(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := fields{"k": optional(schema.TypeString), "s": optional(schema.TypeString)}
		thing := newThing(fields{"l": optional(schema.TypeList, blocksOf(body)), "u": optional(schema.TypeSet, blocksOf(body))}, nullable("l.s", "u.s")).start(r)
		blocks := []object{{"k": "1", "s": ""}, {"k": "2"}}
		r.Settle("l {\nk = 1\ns = \"\"\n}\nl { k = 2 }\nu {\nk = 1\ns = \"\"\n}\nu { k = 2 }", sdktest.Create, sdktest.Want{"l": blocks, "u": blocks})
		thing.holds(r, sdktest.Want{"l": blocks, "u": blocks})
	})
}

func TestScenario03ProviderFalseBeatsTheProfile(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		for config, want := range []bool{true, false} {
			var got atomic.Bool
			thing := flagThing()
			thing.provider.Schema = fields{"insecure": optional(schema.TypeBool)}
			thing.provider.ConfigureContextFunc = func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
				insecure, err := value.Get[bool](sdkv2.Input(d), "insecure")
				got.Store(insecure.Or(true))
				return nil, sdkv2.Diagnostics(errors.Join(err, has(sdkv2.Config(d), object{"insecure": insecure})))
			}
			r.Start(thing.server(), []string{"", "insecure = false"}[config], "test_thing")
			if r.Plan(``, sdktest.Create, nil); got.Load() != want {
				r.Errorf("got %v, want %v", got.Load(), want)
			}
		}
	})
}

func TestScenario04UnsetToFalse(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := flagThing().start(r)
		r.Apply(``, sdktest.Create, sdktest.Want{"flag": nil})
		r.Settle(`flag = false`, sdktest.Update, sdktest.Want{"flag": false})
		thing.holds(r, sdktest.Want{"flag": false})
	})
}

func TestScenario05ZeroToUnset(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{
			"b": optional(schema.TypeBool), "i": optional(schema.TypeInt), "s": optional(schema.TypeString), "f": optional(schema.TypeFloat),
			"l": optional(schema.TypeList, of(schema.TypeString)), "u": optional(schema.TypeSet, of(schema.TypeInt)), "m": optional(schema.TypeMap, of(schema.TypeBool)),
		}, nullable("b", "i", "s", "f", "l", "u", "m")).start(r)
		zeros, nulls := sdktest.Want{"b": false, "i": 0, "s": "", "f": 0, "l": []any{}, "u": []any{}, "m": object{}}, sdktest.Want{}
		for name := range zeros {
			nulls[name] = nil
		}
		const written = "b = false\ni = 0\ns = \"\"\nf = 0\nl = []\nu = []\nm = {}"
		r.Settle(written, sdktest.Create, zeros)
		r.Settle(``, sdktest.Update, nulls)
		thing.holds(r, nulls)
		r.Settle(written, sdktest.Update, zeros)
		thing.holds(r, zeros)
		r.Apply("l = [\"\"]\nu = [0]\nm = {a = true, b = false}", sdktest.Update, sdktest.Want{"l.0": ""})
		r.Settle(``, sdktest.Update, nulls)
		thing.holds(r, nulls)
	})
}

func TestScenario06OmittedComputedSetShowsInConfig(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		newThing(fields{"zones": optional(schema.TypeSet, of(schema.TypeString), computed)}, sdkv2.Extension{}).customize(func(d *schema.ResourceDiff) error {
			zones, err := sdkv2.Config(d).At("zones")
			if zones.IsNull() {
				return d.SetNew("zones", nil)
			}
			return err
		}).start(r)
		r.Apply(`zones = ["a"]`, sdktest.Create, sdktest.Want{"zones.#": 1})
		r.Apply(``, sdktest.Update, sdktest.Want{"zones.#": 0})
	})
}

func TestScenario07OmittedNestedBoolStaysOut(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"b": optional(schema.TypeList, single, blocksOf(fields{"flag": optional(schema.TypeBool), "n": optional(schema.TypeInt)}))}, nullable("b.flag")).start(r)
		r.Apply(`b { n = 1 }`, sdktest.Create, nil)
		r.Settle(`b { n = 2 }`, sdktest.Update, sdktest.Want{"b.0.flag": nil})
		thing.holds(r, sdktest.Want{"b.0.flag": nil, "b.0.n": 2})
	})
}

func TestScenario08OmittedNestedIntIsNull(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		newThing(fields{"b": optional(schema.TypeList, single, blocksOf(fields{"n": optional(schema.TypeInt), "s": optional(schema.TypeString)}))}, nullable("b.n")).start(r)
		r.Settle(`b { s = "x" }`, sdktest.Create, sdktest.Want{"b.0.n": nil})
	})
}

func TestScenario09ReadStoresNull(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := flagThing().start(r)
		r.Apply(`flag = true`, sdktest.Create, nil)
		thing.drift("flag", nil)
		r.Refresh(sdktest.Want{"flag": nil})
		thing.drift("flag", false)
		r.Refresh(sdktest.Want{"flag": false})
		r.Settle(``, sdktest.Update, sdktest.Want{"flag": nil})
	})
}

func TestScenario10RotatedSecretSurvives(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"secret": optional(schema.TypeString), "flag": optional(schema.TypeBool), "tags": optional(schema.TypeMap)}, nullable("flag")).start(r)
		const ignore = "secret = \"placeholder\"\nlifecycle { ignore_changes = [secret, flag, tags[\"owner\"]] }\n"
		r.Apply(ignore+"flag = false\ntags = {a = 1}", sdktest.Create, nil)
		thing.drift("secret", "rotated")
		thing.drift("tags", object{"a": "1", "owner": "ops"})
		r.Settle(ignore+"tags = {a = 2}", sdktest.Update, sdktest.Want{"secret": "rotated"})
		thing.holds(r, sdktest.Want{"secret": "rotated", "flag": false, "tags": object{"a": "2", "owner": "ops"}})
		r.Plan("other = \"x\"\nlifecycle { ignore_changes = all }", sdktest.None, nil)
	})
}

func TestScenario11ConfigIsUnavailableInRead(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := flagThing()
		thing.ReadContext = crud(func(d *schema.ResourceData) error {
			if _, err := sdkv2.Config(d).At("flag"); !errors.Is(err, value.ErrUnavailable) || sdkv2.Plan(d).Available() {
				return fmt.Errorf("got %v", err)
			}
			return has(sdkv2.State(d), sdktest.Want{"flag": true})
		})
		thing.DeleteContext = schema.DeleteContextFunc(thing.ReadContext)
		thing.start(r)
		r.Settle(`flag = true`, sdktest.Create, nil)
		r.Upgrade(thing.provider.GRPCProvider())
		r.Destroy()
	})
}

func TestScenario12NullBlockFromJSON(t *testing.T) {
	r := &schema.Resource{Schema: fields{"b": optional(schema.TypeList, blocksOf(fields{"n": optional(schema.TypeInt)}))}}
	d := r.Data(&terraform.InstanceState{RawConfig: fixture.Must(schema.JSONMapToStateValue(object{}, r.CoreConfigSchema()))})
	for _, view := range []value.Value{sdkv2.Config(d), sdkv2.Input(d)} {
		must(t, errors.Join(has(view, sdktest.Want{"b.0.n": nil}), equal("b", fixture.Must(fixture.Must(view.At("b")).Len()), 0)))
	}
	must(t, equal("b", tfvalue.Blocks(d, "b"), []tfvalue.Block{}))
}

func TestScenario13CustomizeDiffWithNoRawValues(t *testing.T) {
	thing := newThing(fields{"n": optional(schema.TypeInt), "flag": optional(schema.TypeBool), "b": optional(schema.TypeList, blocksOf(fields{"s": optional(schema.TypeString)}))}, sdkv2.Extension{})
	thing.customize(func(d *schema.ResourceDiff) error {
		change := tfvalue.GetChange[int](d, "n")
		_, typo := sdkv2.Input(d).At("b.0.z")
		if sdkv2.State(d).Available() || change.Old != value.Of(1) || change.New != value.Of(2) || !errors.Is(typo, value.ErrNoAttribute) {
			t.Error(change, typo)
		}
		return errors.Join(errors.New("ran"), has(sdkv2.Input(d), sdktest.Want{"": object{"id": "id", "n": 2, "b": []object{{"s": "x"}}}}))
	})
	state := &terraform.InstanceState{ID: "id", Attributes: map[string]string{"n": "1"}}
	_, err := thing.Diff(t.Context(), state, terraform.NewResourceConfigRaw(object{"n": 2, "b": []any{object{"s": "x"}}}), nil)
	if fmt.Sprint(err) != "ran" {
		t.Error(err)
	}
}

func TestScenario14ProviderWithNullRawConfig(t *testing.T) {
	p := &schema.Provider{
		Schema: fields{"a": optional(schema.TypeBool), "b": optional(schema.TypeBool), "c": optional(schema.TypeInt, defaults(3))},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return sdkv2.Config(d).Available(), sdkv2.Diagnostics(has(sdkv2.Input(d), sdktest.Want{"a": false, "b": nil, "c": 3}))
		},
	}
	if diags := p.Configure(t.Context(), terraform.NewResourceConfigRaw(object{"a": false})); diags != nil || p.Meta() != false {
		t.Error(diags, p.Meta())
	}
}

func TestScenario15OmittedNestedWriteOnly(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"b": optional(schema.TypeList, blocksOf(fields{"user": optional(schema.TypeString), "password": optional(schema.TypeString, writeOnly)}))}, sdkv2.Extension{}).start(r)
		r.Settle("b { user = \"a\" }\nb { password = \"pw\" }", sdktest.Create, sdktest.Want{"b.1.password": nil})
		thing.holds(r, sdktest.Want{"b.0.password": nil, "b.1.password": "pw"})
	})
}

// sawUnknown has the thing plan `seen` as whether Input has an unknown at path.
func sawUnknown(f fields, path string) *testThing {
	f["seen"] = optional(schema.TypeBool, result)
	return newThing(f, sdkv2.Extension{}).customize(func(d *schema.ResourceDiff) error {
		v, err := sdkv2.Input(d).At(path)
		return errors.Join(err, d.SetNew("seen", v.IsUnknown()))
	})
}

func TestScenario16UnknownCollectionIsNotEmpty(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		sawUnknown(fields{"ids": optional(schema.TypeSet, of(schema.TypeString))}, "ids").start(r)
		r.Plan(`ids = [unknown("a")]`, sdktest.Create, sdktest.Want{"seen": true})
		r.Apply(`ids = ["b"]`, sdktest.Create, sdktest.Want{"seen": false})
		r.Plan(`ids = ["b", unknown("a")]`, sdktest.Update, sdktest.Want{"seen": true})
		sawUnknown(fields{"m": optional(schema.TypeMap, of(schema.TypeBool))}, "m").start(r)
		r.Apply(`m = {a = true, b = true}`, sdktest.Create, sdktest.Want{"seen": false})
		r.Plan(`m = {a = unknown(true)}`, sdktest.Update, sdktest.Want{"seen": true})
	})
}

func TestScenario17UnknownStringIsNotEmpty(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		sawUnknown(fields{"url": optional(schema.TypeString)}, "url").start(r)
		r.Plan(`url = unknown("u")`, sdktest.Create, sdktest.Want{"seen": true, "url": value.Unknown[string]()})
		r.Plan(`url = ""`, sdktest.Create, sdktest.Want{"seen": false})
		thing := newThing(fields{"b": optional(schema.TypeSet, blocksOf(fields{"url": optional(schema.TypeString), "flag": optional(schema.TypeBool)}))}, nullable("b.flag"))
		thing.customize(func(d *schema.ResourceDiff) error {
			config, err := sdkv2.Config(d).At("b")
			return errors.Join(err, has(sdkv2.Input(d), sdktest.Want{"b": config}))
		}).start(r)
		r.Apply("b { url = unknown(\"u\") }\nb { url = unknown(\"v\") }", sdktest.Create, sdktest.Want{"b": []object{{"url": "u"}, {"url": "v"}}})
	})
}

func TestScenario18EmptyBlock(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"b": optional(schema.TypeList, single, blocksOf(fields{"n": optional(schema.TypeInt), "s": optional(schema.TypeString)}))}, sdkv2.Extension{}).start(r)
		r.Settle(`b {}`, sdktest.Create, sdktest.Want{"b.#": 1})
		thing.holds(r, sdktest.Want{"b": []object{{}}})
	})
}

func TestScenario19NoBlankExtraSetElement(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := fields{"n": optional(schema.TypeInt), "name": optional(schema.TypeString, ignoresCase), "tags": optional(schema.TypeMap, of(schema.TypeString))}
		thing := newThing(fields{"b": optional(schema.TypeSet, blocksOf(body))}, sdkv2.Extension{})
		thing.UpdateContext = crud(func(d *schema.ResourceData) error {
			added, removed := tfvalue.GetSetChange[tfvalue.Block](d, "b")
			if d.Get("b").(*schema.Set).Len() != 2 || len(added) != 1 || len(removed) != 1 {
				return fmt.Errorf("the SDK has %v; %d added and %d removed", d.Get("b"), len(added), len(removed))
			}
			return errors.Join(has(added[0].Value(), sdktest.Want{"n": 2}), has(removed[0].Value(), sdktest.Want{"n": 1}), thing.send(d))
		})
		thing.start(r)
		const block = "b {\nn = %d\nname = \"x\"\ntags = {a = \"b\"}\n}"
		r.Apply(fmt.Sprintf(block, 1), sdktest.Create, nil)
		r.Apply(fmt.Sprintf(block, 2), sdktest.Update, nil)
		thing.holds(r, sdktest.Want{"b": []object{{"n": 2, "name": "x", "tags": object{"a": "b"}}}})
	})
}

func TestScenario20SingleBlockInsideASet(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		inner := optional(schema.TypeList, single, blocksOf(fields{"v": optional(schema.TypeString), "n": optional(schema.TypeInt, defaults(7))}))
		block := func(v string) object { return object{"name": "a", "inner": []object{{"v": v, "n": 7}}} }
		newThing(fields{"b": optional(schema.TypeSet, blocksOf(fields{"name": optional(schema.TypeString), "inner": inner}))}, sdkv2.Extension{}).customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" {
				return nil
			}
			return errors.Join(has(sdkv2.State(d), sdktest.Want{"b": []object{block("old")}}), has(sdkv2.Input(d), sdktest.Want{"b": []object{block("x"), block("y")}}))
		}).start(r)
		const source = "b {\nname = \"a\"\ninner { v = %q }\n}\n"
		r.Apply(fmt.Sprintf(source, "old"), sdktest.Create, nil)
		r.Plan(fmt.Sprintf(source+source, "x", "y"), sdktest.Update, nil)
	})
}

func TestScenario21SetsFiveDeep(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body, path, source := fields{"flag": optional(schema.TypeBool)}, "flag", "flag = %s"
		for range 5 {
			body, path, source = fields{"s": optional(schema.TypeSet, blocksOf(body)), "n": optional(schema.TypeInt)}, "s."+path, "n = 1\ns {\n"+source+"\n}"
		}
		thing := newThing(body, nullable(path)).start(r)
		r.Apply(fmt.Sprintf(source, "null"), sdktest.Create, nil)
		step := r.Apply(fmt.Sprintf(source, "false"), sdktest.Update, nil)
		r.Plan(fmt.Sprintf(source, "false"), sdktest.None, nil)
		thing.holds(r, sdktest.Want{"s": fixture.Must(step.Planned.At("s"))})
	})
}

func TestScenario22IntAbove53Bits(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"n": optional(schema.TypeInt)}, nullable("n"))
		thing.ReadContext = schema.NoopContext
		thing.start(r)
		r.Settle(`n = 9007199254740993`, sdktest.Create, sdktest.Want{"n": int64(1<<53 + 1)})
		thing.holds(r, sdktest.Want{"n": int64(1<<53 + 1)})
	})
}

func TestScenario23ConfigModeAttr(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"b": optional(schema.TypeList, computed, asAttr, blocksOf(fields{"n": optional(schema.TypeInt)}))}, sdkv2.Extension{}).start(r)
		r.Apply(`b { n = 1 }`, sdktest.Create, nil)
		r.Apply(`other = "x"`, sdktest.Update, sdktest.Want{"b.0.n": 1})
		thing.holds(r, sdktest.Want{"b.0.n": 1})
		r.Settle(`b = []`, sdktest.Update, sdktest.Want{"b.#": 0})
		thing.holds(r, sdktest.Want{"b.#": 0})
	})
}

func TestScenario24ErrorNamesTheFieldAndNotTheToken(t *testing.T) {
	d := schema.TestResourceDataRaw(t, fields{"auth": optional(schema.TypeList, blocksOf(fields{"token": optional(schema.TypeString)}))}, object{"auth": []any{object{"token": "s3cret"}}})
	_, err := value.Get[int](sdkv2.Input(d), "auth.0.token")
	diags := sdkv2.Diagnostics(err)
	if len(diags) != 1 || strings.Contains(fmt.Sprint(diags), "s3cret") || !diags[0].AttributePath.Equals(hcty.GetAttrPath("auth").IndexInt(0).GetAttr("token")) {
		t.Error(diags)
	}
}

func TestScenario25WriteOnlyReachesTheAPIAndNotTheState(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"password": optional(schema.TypeString, writeOnly)}, sdkv2.Extension{}).start(r)
		r.Settle(`password = "pw"`, sdktest.Create, sdktest.Want{"password": nil})
		thing.holds(r, sdktest.Want{"password": "pw"})
	})
}

func TestScenario26ImportThenPlan(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		block := blocksOf(fields{"flag": optional(schema.TypeBool), "n": optional(schema.TypeInt)})
		newThing(fields{"a": optional(schema.TypeBool), "b": optional(schema.TypeBool), "l": optional(schema.TypeList, block), "u": optional(schema.TypeSet, block)}, nullable("a", "b", "l.flag", "u.flag")).start(r)
		const source = "a = false\nl { n = 1 }\nl { flag = false }\nu { n = 1 }\nu { flag = false }"
		r.Apply(source, sdktest.Create, nil)
		r.Import("id", sdktest.Want{"a": false, "b": nil, "l.0.flag": nil, "l.1.flag": false})
		r.Plan(source, sdktest.None, nil)
	})
}

func TestScenario27ImportWithPlainSetDoesNotReplace(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := flagThing(forceNew)
		thing.ReadContext = crud(thing.readPlainly)
		thing.start(r)
		r.Apply(`flag = false`, sdktest.Create, nil)
		r.Import("id", sdktest.Want{"flag": false})
		r.Plan(`flag = false`, sdktest.None, nil)
		hasNoWarning(r, r.Plan(``, sdktest.None, nil))
	})
}

func TestScenario28UpdateGuardedByTheSDKsHasChange(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"flag": optional(schema.TypeBool), "u": optional(schema.TypeSet, blocksOf(fields{"flag": optional(schema.TypeBool)}))}, nullable("flag", "u.flag"))
		thing.ReadContext = crud(thing.readPlainly)
		thing.UpdateContext = crud(func(d *schema.ResourceData) error {
			if d.HasChanges("flag", "u") {
				return thing.send(d)
			}
			return thing.readPlainly(d)
		})
		thing.start(r)
		r.Apply("flag = false\nu {}", sdktest.Create, nil)
		step := applyDespiteWarnings(r, `u { flag = false }`, sdktest.Update)
		must(r, has(step.State, sdktest.Want{"flag": false, "u": []object{{}}}))
		warns(r, step, `sdkv2.Set(d, "flag"`)
		warns(r, step, `sdkv2.Set(d, "u"`)
		r.Plan(`u { flag = false }`, sdktest.Update, sdktest.Want{"flag": nil})
	})
}

func TestScenario29FailedUpdateKeepsThePriorValue(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		for _, partial := range []bool{false, true} {
			body := blocksOf(fields{"flag": optional(schema.TypeBool)})
			thing := newThing(fields{"a": optional(schema.TypeBool), "b": optional(schema.TypeBool), "c": optional(schema.TypeBool), "u": optional(schema.TypeSet, body)}, nullable("a", "b", "c", "u.flag"))
			thing.UpdateContext = crud(func(d *schema.ResourceData) error {
				d.Partial(partial)
				return errors.Join(sdkv2.Set(d, "c", nil), errors.New("boom"))
			})
			thing.start(r)
			r.Apply("a = false\nc = false\nu { flag = false }", sdktest.Create, nil)
			step := r.TryApply("b = false\nu {}")
			fails(r, step.Err(), "boom")
			var c any // as Set wrote it
			if partial {
				c = false
			}
			must(r, has(step.State, sdktest.Want{"a": false, "b": nil, "c": c, "u": []object{{"flag": false}}}))
		}
	})
}

func TestScenario30OptingInNeverReplaces(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		for _, c := range [][2]string{{``, `flag = false`}, {`flag = false`, ``}} {
			thing := flagThing(forceNew)
			r.Start(thing.provider.GRPCProvider(), "", "test_thing")
			thing.ReadContext = schema.NoopContext
			thing.CreateContext = crud(thing.send)
			r.Apply(c[0], sdktest.Create, nil)
			r.Upgrade(thing.server())
			must(r, equal("warns", r.Plan(c[1], sdktest.None, nil).Diagnostics != nil, c[1] != ""))
			r.Settle(c[1]+"\nother = \"x\"", sdktest.Update, nil)
			r.Apply(`flag = true`, sdktest.Replace, nil)
		}
	})
}

func TestScenario31InputSeesEarlierWrites(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"arn": optional(schema.TypeString, result), "n": optional(schema.TypeInt, result), "flag": optional(schema.TypeBool)}, sdkv2.Extension{})
		thing.CreateContext = crud(func(d *schema.ResourceData) error {
			d.SetId("id")
			return errors.Join(has(sdkv2.Input(d), sdktest.Want{"arn": nil, "n": nil, "flag": nil}), has(sdkv2.State(d), sdktest.Want{"": nil}),
				d.Set("arn", "a"), d.Set("n", 0), d.Set("flag", false),
				has(sdkv2.Input(d), sdktest.Want{"id": "id", "arn": "a", "n": 0, "flag": false}), has(sdkv2.Plan(d), sdktest.Want{"arn": value.Unknown[string]()}))
		})
		thing.start(r)
		r.Apply(``, sdktest.Create, sdktest.Want{"arn": "a"})
		r.Start(thing.provider.GRPCProvider(), "", "test_thing")
		r.Apply(``, sdktest.Create, sdktest.Want{"arn": "a"})
	})
}

func TestScenario32OmittedComputedBlocks(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := blocksOf(fields{"n": optional(schema.TypeInt)})
		thing := newThing(fields{"l": optional(schema.TypeList, computed, body), "u": optional(schema.TypeSet, computed, body), "zones": optional(schema.TypeSet, computed, of(schema.TypeString))}, sdkv2.Extension{}).start(r)
		r.Settle(``, sdktest.Create, nil)
		thing.holds(r, sdktest.Want{"l.#": 0, "u.#": 0, "zones": nil})
	})
}

func TestScenario33WriteOnlyIsNotAChange(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		check := func(d sdkv2.Data) error {
			changed := tfvalue.ChangedExcept(d, "other")
			if direct := mistakeOf(func() { tfvalue.Changed(d, "b.0.password") }); d.Id() != "" && (changed || direct == nil) {
				return fmt.Errorf("changed: %v, %v", changed, direct)
			}
			return nil
		}
		thing := newThing(fields{"password": optional(schema.TypeString, writeOnly), "b": optional(schema.TypeList, blocksOf(fields{"password": optional(schema.TypeString, writeOnly)}))}, sdkv2.Extension{})
		thing.customize(func(d *schema.ResourceDiff) error { return check(d) })
		thing.UpdateContext = crud(func(d *schema.ResourceData) error { return errors.Join(check(d), thing.send(d)) })
		thing.start(r)
		const source = "password = \"pw\"\nb { password = \"pw\" }\n"
		r.Apply(source, sdktest.Create, nil)
		r.Apply(source+`other = "x"`, sdktest.Update, nil)
		r.Upgrade(thing.provider.GRPCProvider())
		r.Apply(source+`other = "y"`, sdktest.Update, nil)
	})
}
