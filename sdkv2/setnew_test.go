package sdkv2_test

import (
	"errors"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// settingNew returns a thing whose CustomizeDiff gives SetNew whatever next holds.
func settingNew(field *schema.Schema, e sdkv2.Extension, next *atomic.Pointer[any]) *testThing {
	return newThing(fields{"v": field}, e).customize(func(d *schema.ResourceDiff) error { return sdkv2.SetNew(d, "v", *next.Load()) })
}

func TestSetNewIsExactOnNullablePaths(t *testing.T) {
	type attribute struct {
		field  *schema.Schema
		path   string
		values [3]any // unset, zero and not zero
	}
	blocks := func(flag *bool) any { return []pointerBlock{{1, flag}} }
	flags := [3]any{blocks(nil), blocks(fixture.Ptr(false)), blocks(fixture.Ptr(true))}
	eachCase(t, map[string]attribute{
		"bool":       {optional(schema.TypeBool, computed), "v", [3]any{nil, false, true}},
		"int":        {optional(schema.TypeInt, result), "v", [3]any{(*int)(nil), fixture.Ptr(0), fixture.Ptr(1)}},
		"string":     {optional(schema.TypeString, computed), "v", [3]any{value.Null[string](), value.Of(""), value.Of("x")}},
		"list":       {optional(schema.TypeList, computed, of(schema.TypeString)), "v", [3]any{nil, &[]string{}, []string{"x"}}},
		"list block": {optional(schema.TypeList, computed, flagAndNumber()), "v.flag", flags},
		"set block":  {optional(schema.TypeSet, computed, flagAndNumber()), "v.flag", flags},
	}, func(r *tofutest.Run, c attribute) {
		var next atomic.Pointer[any]
		thing := settingNew(c.field, nullable(c.path), &next).start(r)
		action := sdktest.Create
		for _, i := range append([]int{0}, sixChanges...) {
			next.Store(&c.values[i])
			wanted := sdktest.Want{"v": c.values[i]}
			must(r, r.Apply(``, action, wanted).CheckPlan(action, wanted))
			thing.holds(r, wanted)
			r.Plan(``, sdktest.None, wanted)
			action = sdktest.Update
		}
	})
}

func TestD13ThroughSetNew(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var next atomic.Pointer[any]
		thing := settingNew(stringMap(computed), nullable("v"), &next).start(r)
		action := sdktest.Create
		for _, m := range []any{map[string]string{"k": "v"}, map[string]string{"k": ""}, map[string]string{"a.b": ""}} {
			next.Store(&m)
			r.Settle(``, action, sdktest.Want{"v": m})
			thing.holds(r, sdktest.Want{"v": m})
			action = sdktest.Update
		}
	})
}

func TestSetNewIsSeenByInputAndHasChange(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		flagThing(computed).customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" {
				return nil
			}
			return errors.Join(changeIs(d, false, "flag"), sdkv2.SetNew(d, "flag", nil), readsAs(d, "flag", value.Null[bool]()), changeIs(d, true, "flag"))
		}).start(r)
		r.Apply(`flag = false`, sdktest.Create, nil)
		r.Plan(``, sdktest.Update, sdktest.Want{"flag": nil})
	})
}

func TestSetNewOfNullOverZeroNeverReplaces(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		var next atomic.Pointer[any]
		settingNew(optional(schema.TypeBool, computed, forceNew), nullable("v"), &next).start(r)
		next.Store(fixture.Ptr[any](false))
		r.Apply(``, sdktest.Create, sdktest.Want{"v": false})
		next.Store(fixture.Ptr[any](nil))
		r.Plan(``, sdktest.None, nil)
		next.Store(fixture.Ptr[any](true))
		r.Plan(``, sdktest.Replace, nil)
	})
}

func TestSetNewIsTypedOffNullablePaths(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		var next atomic.Pointer[any]
		next.Store(fixture.Ptr[any]([]plainBlock{{1, true}}))
		start(settingNew(optional(schema.TypeList, computed, flagAndNumber()), sdkv2.Extension{}, &next))
		r.Plan(``, sdktest.Create, sdktest.Want{"v": []object{{"n": 1, "flag": true}}})
	})
}

func TestSetNewRefusesAndPlansNothing(t *testing.T) {
	for name, serve := range servers {
		t.Run(name, func(t *testing.T) {
			thing := newThing(fields{"n": optional(schema.TypeInt, computed), "flag": optional(schema.TypeBool)}, nullable("n", "flag")).customize(func(d *schema.ResourceDiff) error {
				for _, c := range []struct {
					name  string
					x     any
					cause error
				}{{"nn", 1, value.ErrNoAttribute}, {"n", "1", value.ErrType}, {"n", 0.5, value.ErrRange}} {
					err := sdkv2.SetNew(d, c.name, c.x)
					if fails(t, err, c.name+": "); !errors.Is(err, c.cause) {
						t.Errorf("%v is not %v", err, c.cause)
					}
				}
				fails(t, sdkv2.SetNew(d, "flag", false), "flag") // it is not Computed
				return nil
			})
			step := fixture.Must(sdktest.New(serve(thing), "")).Resource("test_thing").Plan(`n = 3`)
			must(t, step.CheckPlan(sdktest.Create, sdktest.Want{"n": 3, "flag": nil}))
		})
	}
	fails(t, sdkv2.SetNew(nil, "n", 1), "n: ")
}
