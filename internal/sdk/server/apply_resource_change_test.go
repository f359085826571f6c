package server_test

import (
	"cmp"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func TestAnUpdateThatFailsBeforeItRunsKeepsThePriorState(t *testing.T) {
	thing := FlagThing()
	resp := fixture.Must(thing.Server().ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: "test_thing", PriorState: thing.Wire(Object{"id": "id", "flag": false}), PlannedPrivate: []byte("not JSON"),
		PlannedState: thing.Wire(Object{"id": "id", "flag": true}), Config: thing.Wire(Object{"flag": true}),
	}))
	if resp.Diagnostics == nil {
		t.Fatal("the apply did not fail")
	}
	Must(t, Has(fixture.Must(thing.Codec().Decode(resp.NewState.MsgPack)), sdktest.Want{"flag": false}))
}

func TestASetIsStoredAsPlannedWhateverUpdateWrites(t *testing.T) {
	thing := NewThing(Fields{"member": Optional(schema.TypeSet, FlagAndNumber())}, Nullable("member.flag"))
	thing.ReadsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "member", []Object{{"n": 1}, {"n": 2}}) })
	Must(t, thing.Instance().Apply(`member { n = 1 }`).Check(sdktest.Create, sdktest.Want{"member.#": 1}))
}

func TestAnEntryThatUpdateCannotSeeIsNotRecorded(t *testing.T) {
	r := NewThing(Fields{"tags": StringMap()}, Nullable("tags")).CannotRead().ApplyAll(t, OurServer, `tags = { a = "x" }`)
	Warns(t, r.Apply(`tags = { a = "x", "%" = "1" }`), "was not recorded")
}

func setVAsPlanned(d *schema.ResourceData) error {
	return sdkv2.Set(d, "v", fixture.Must(sdkv2.Input(d).At("v")))
}

// An editOfV changes the attribute v, whose value can be read at path.
type editOfV struct {
	field         *schema.Schema // nil if v is Native
	extension     sdkv2.Extension
	before, after string
	path          string
	prior, next   any
}

// failOnce creates the resource, fails its update after doing what beforeFailing says,
// and returns the failed step. Later updates work.
func (c editOfV) failOnce(r *tofutest.Run, beforeFailing func(*schema.ResourceData) error) (*Thing, sdktest.Step) {
	f := Fields{}
	if c.field != nil {
		f["v"] = c.field
	}
	thing := NewThing(f, c.extension).CannotRead()
	var failed atomic.Bool
	thing.UpdateContext = CRUD(func(d *schema.ResourceData) error {
		if failed.Swap(true) {
			return errors.Join(thing.Send(d), setVAsPlanned(d))
		}
		return cmp.Or(beforeFailing(d), errors.New("the API is down"))
	})
	thing.Start(r)
	r.Apply(c.before, sdktest.Create, sdktest.Want{c.path: c.prior})
	step := r.TryApply(c.after)
	Fails(r, step.Err(), "the API is down")
	return thing, step
}

func (c editOfV) isPlannedAgainAfter(r *tofutest.Run, beforeFailing func(*schema.ResourceData) error) {
	thing, step := c.failOnce(r, beforeFailing)
	Must(r, Has(step.State, sdktest.Want{c.path: c.prior}))
	r.Settle(c.after, sdktest.Update, sdktest.Want{c.path: c.next})
	thing.Holds(r, sdktest.Want{c.path: c.next})
}

var editsOfV = map[string]editOfV{
	"string":         {Optional(schema.TypeString), Nullable("v"), `v = "one"`, `v = "two"`, "v", "one", "two"},
	"false to unset": {Optional(schema.TypeBool), Nullable("v"), `v = false`, ``, "v", false, nil},
	"unset to true":  {Optional(schema.TypeBool), Nullable("v"), ``, `v = true`, "v", nil, true},
	"map":            {StringMap(), Nullable("v"), `v = {k = "one"}`, `v = {k = "two"}`, "v.k", "one", "two"},
	"in a block":     {Optional(schema.TypeList, FlagAndNumber()), Nullable("v.n"), `v { n = 1 }`, `v { n = 2 }`, "v.0.n", 1, 2},
	"Native":         {nil, sdkv2.Extension{Native: NativeAttribute("v", cty.String)}, `v = "one"`, `v = "two"`, "v", "one", "two"},
}

func TestPartialUndoesWrites(t *testing.T) {
	EachCase(t, editsOfV, func(r *tofutest.Run, c editOfV) {
		c.isPlannedAgainAfter(r, func(d *schema.ResourceData) error {
			defer d.Partial(true)
			return setVAsPlanned(d)
		})
	})
}

func TestAFailedUpdateIsPlannedAgain(t *testing.T) {
	EachCase(t, editsOfV, func(r *tofutest.Run, c editOfV) {
		c.isPlannedAgainAfter(r, func(*schema.ResourceData) error { return nil })
	})
}

func TestFailedUpdateKeepsWhatSetWrote(t *testing.T) {
	EachCase(t, editsOfV, func(r *tofutest.Run, c editOfV) {
		_, step := c.failOnce(r, setVAsPlanned)
		Must(r, Has(step.State, sdktest.Want{c.path: c.next}))
		r.Plan(c.after, sdktest.None, nil)
	})
}

func TestFailedUpdateLeavesOtherAttributesToTheSDK(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		var down atomic.Bool
		start(FlagThing().CannotRead().FailsUpdatesWhile(&down))
		r.Apply(`other = "one"`, sdktest.Create, nil)
		down.Store(true)
		step := r.TryApply(`other = "two"`)
		Fails(r, step.Err(), "the API is down")
		Must(r, Has(step.State, sdktest.Want{"other": "two"}))
	})
}

func TestAFailedUpdateOrDeleteKeepsWhatIsNativeAndUnwritten(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{}, sdkv2.Extension{Native: &types.Block{Attributes: Attributes{"any": Anything.Attributes["any"], "n": Numbered.Attributes["n"]}}})
		thing.UpdateContext = CRUD(func(d *schema.ResourceData) error { return errors.Join(sdkv2.Set(d, "n", 2), errors.New("boom")) })
		thing.DeleteContext = CRUD(func(d *schema.ResourceData) error {
			return errors.Join(Has(sdkv2.Input(d), sdktest.Want{"any": "old"}), errors.New("boom"))
		})
		thing.ReadContext = schema.NoopContext
		thing.Start(r)
		r.Apply("any = \"old\"\nn = 1", sdktest.Create, nil)
		step := r.TryApply("any = \"new\"\nn = 3")
		Fails(r, step.Err(), "boom")
		Must(r, Has(step.State, sdktest.Want{"any": "old", "n": 2}))
		step = r.TryDestroy()
		Fails(r, step.Err(), "boom")
		Must(r, Has(step.State, sdktest.Want{"any": "old", "n": 2}))
	})
}

func TestFailedCreateLeavesDeleteItsNativeValues(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{}, sdkv2.Extension{Native: Anything})
		thing.CreateContext = CRUD(func(d *schema.ResourceData) error { d.SetId("id"); return errors.New("boom") })
		thing.DeleteContext = CRUD(func(d *schema.ResourceData) error { return Has(sdkv2.Input(d), sdktest.Want{"any": "zone"}) })
		thing.Start(r)
		Fails(r, r.TryApply(`any = "zone"`).Err(), "boom")
		r.Plan(`any = "zone"`, sdktest.Replace, nil)
		r.Destroy()
	})
}

func TestAChangeThatTheSDKsHasChangeSkipsIsNotRecorded(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"flag": Optional(schema.TypeBool), "u": Optional(schema.TypeSet, BlocksOf(Fields{"flag": Optional(schema.TypeBool)}))}, Nullable("flag", "u.flag"))
		thing.ReadContext = CRUD(thing.FetchPlainly)
		thing.UpdateContext = CRUD(func(d *schema.ResourceData) error {
			if d.HasChanges("flag", "u") {
				return thing.Send(d)
			}
			return thing.FetchPlainly(d)
		})
		thing.Start(r)
		r.Apply("flag = false\nu {}", sdktest.Create, nil)
		step := ApplyDespiteWarnings(r, `u { flag = false }`, sdktest.Update)
		Must(r, Has(step.State, sdktest.Want{"flag": false, "u": []Object{{}}}))
		Warns(r, step, `sdkv2.Set(d, "flag"`)
		Warns(r, step, `sdkv2.Set(d, "u"`)
		r.Plan(`u { flag = false }`, sdktest.Update, sdktest.Want{"flag": nil})
	})
}

func TestAFailedUpdateKeepsPriorNullsAndZerosUnlessSetWroteOthers(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		for _, partial := range []bool{false, true} {
			body := BlocksOf(Fields{"flag": Optional(schema.TypeBool)})
			thing := NewThing(Fields{"a": Optional(schema.TypeBool), "b": Optional(schema.TypeBool), "c": Optional(schema.TypeBool), "u": Optional(schema.TypeSet, body)}, Nullable("a", "b", "c", "u.flag"))
			thing.UpdateContext = CRUD(func(d *schema.ResourceData) error {
				d.Partial(partial)
				return errors.Join(sdkv2.Set(d, "c", nil), errors.New("boom"))
			})
			thing.Start(r)
			r.Apply("a = false\nc = false\nu { flag = false }", sdktest.Create, nil)
			step := r.TryApply("b = false\nu {}")
			Fails(r, step.Err(), "boom")
			var c any // as Set wrote it
			if partial {
				c = false
			}
			Must(r, Has(step.State, sdktest.Want{"a": false, "b": nil, "c": c, "u": []Object{{"flag": false}}}))
		}
	})
}

// The plain SDK drops such a block from its plan, and panics if it is given one to apply.
func TestAnEmptyBlockOfComputedMapsReachesTheAPI(t *testing.T) {
	for blocks, count := range map[string]int{
		`{ a = null, b = null }`:                                       1,
		`{ a = { k = "" }, b = null }`:                                 1,
		`{ a = { "%" = "x" }, b = {} }, { a = { k = "v" }, b = null }`: 2,
	} {
		rules := Optional(schema.TypeSet, AsAttr, BlocksOf(Fields{"a": StringMap(Computed), "b": StringMap()}))
		thing := NewThing(Fields{"group": Optional(schema.TypeList, BlocksOf(Fields{"rules": rules}))}, Nullable("group.rules"))
		r, config := thing.Instance(), "group { rules = ["+blocks+"] }\n"
		for _, body := range []string{config, config + `other = "edited"`} {
			Must(t, r.Apply(body).Err())
			thing.Holds(t, sdktest.Want{"group.0.rules.#": count})
			Must(t, r.Plan(body).Check(sdktest.None, nil))
		}
	}
}

func TestAStoredBlockOfEmptyMapsOutlastsAnUpdate(t *testing.T) {
	status := Optional(schema.TypeSet, Computed, BlocksOf(Fields{"labels": StringMap(Computed)}))
	group := Optional(schema.TypeList, BlocksOf(Fields{"flag": Optional(schema.TypeBool), "status": status}))
	r := NewThing(Fields{"group": group}, Nullable("group.flag")).ReadsWith(func(d *schema.ResourceData) error {
		return sdkv2.Set(d, "group", []Object{{"flag": true, "status": []Object{{"labels": Object{}}, {"labels": Object{"k": "v"}}}}})
	}).ApplyAll(t, OurServer, `group { flag = true }`)
	Must(t, r.Apply("group { flag = true }\nother = \"edited\"").Check(sdktest.Update, sdktest.Want{"group.0.status.#": 2}))
}

func TestAnExactWriteThatContradictsANativePlanWarns(t *testing.T) {
	Warns(t, Answering(NativeAttribute("it", cty.Bool), new(bool)).Instance().Apply(``), "Write contradicts the plan")
}

func TestDeleteReadsTheStateAndNotTheSDKsZeros(t *testing.T) {
	var seen Sightings
	thing := NewThing(Fields{"rule": Optional(schema.TypeSet, FlagAndNumber())}, Nullable("rule.flag"))
	thing.DeleteContext = CRUD(func(d *schema.ResourceData) error {
		seen.Add(errors.Join(Has(sdkv2.Input(d), sdktest.Want{"rule": []Object{{"n": 1}}}), ChangeIs(d, false, "")))
		return nil
	})
	Must(t, thing.ApplyAll(t, OurServer, `rule { n = 1 }`).Destroy().Err())
	seen.Check(t)
}

func TestAnotherTypeAloneNeedsNoUpdateFunction(t *testing.T) {
	thing := NewThing(Fields{"other": Optional(schema.TypeString, ForceNew)}, sdkv2.Extension{Native: Anything, ForceNew: []string{"any"}})
	thing.UpdateContext = nil
	r := thing.ApplyAll(t, OurServer, `any = { a = 1 }`)
	Must(t, r.Apply(`any = tomap({ a = 1 })`).Check(sdktest.Update, sdktest.Want{"any.a": 1}))
}

func TestAnApplyStoresBothTwinsIfTheAPIAnswersWithOne(t *testing.T) {
	thing := NewThing(Fields{"rule": Optional(schema.TypeSet, FlagAndNumber())}, Nullable("rule.flag"))
	thing.ReadsWith(func(d *schema.ResourceData) error { return d.Set("rule", []Object{{"n": 1}}) })
	// With an unknown in the plan, the SDK stores what is written.
	thing.Schema["rule"].Elem.(*schema.Resource).Schema["serial"] = Optional(schema.TypeString, Output)
	Must(t, thing.Instance().Apply("rule { n = 1 }\nrule {\nn = 1\nflag = false\n}").Check(sdktest.Create, sdktest.Want{"rule.#": 2}))
}
