package input_test

import (
	"errors"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func hasChangeFails(d sdkv2.Data, path string, wanted error) error {
	return IsError(MistakeOf(func() { tfvalue.Changed(d, path) }), wanted)
}

func TestTheWholeObjectHasChangedIfAnyPartHasAndAWrongPathIsAMistake(t *testing.T) {
	for _, serve := range Servers {
		thing := NewThing(Fields{"block": Optional(schema.TypeList, FlagAndNumber())}, sdkv2.Extension{})
		thing.ReadContext = CRUD(func(d *schema.ResourceData) error {
			return errors.Join(ChangeIs(d, false, ""), hasChangeFails(d, "block.0.flga", value.ErrNoAttribute))
		})
		thing.InLastUpdate(t, serve, ``, `other = "a"`, func(d *schema.ResourceData) error { return ChangeIs(d, true, "") })
	}
}

func TestTimeoutsAreReadAndAreNoChange(t *testing.T) {
	for _, serve := range Servers {
		thing := WithTimeouts(NewThing(Fields{}, sdkv2.Extension{}))
		thing.ReadContext = CRUD(func(d *schema.ResourceData) error { return ReadsAs(d, "timeouts.update", value.Of("1m")) })
		thing.InLastUpdate(t, serve, `timeouts { update = "1m" }`, "other = \"a\"\ntimeouts { update = \"2m\" }", func(d *schema.ResourceData) error {
			return errors.Join(ChangeIs(d, false, "timeouts", "id"), ReadsAs(d, "timeouts.update", value.Of("2m")))
		})
	}
}

func TestWhatAStateFuncWillUndoIsNoChangeInCustomizeDiff(t *testing.T) {
	for _, serve := range Servers {
		names := Optional(schema.TypeSet, BlocksOf(Fields{"name": Optional(schema.TypeString, Lowercased)}))
		names.Set = func(any) int { return 1 }
		thing := NewThing(Fields{"name": Optional(schema.TypeString, Lowercased), "rule": names}, sdkv2.Extension{}).CannotRead()
		thing.InLastPlan(t, serve, "name = \"a\"\nrule { name = \"a\" }", "name = \"A\"\nrule { name = \"A\" }", func(d *schema.ResourceDiff) error {
			return errors.Join(ChangeIs(d, false, "name", "rule"), SetChangeIs[tfvalue.Block](d, "rule", 0, 0))
		})
	}
}

func TestAWriteOnlyValueBesideASetIsNoChangeOfItsBlock(t *testing.T) {
	login := Optional(schema.TypeList, BlocksOf(Fields{"password": Optional(schema.TypeString, WriteOnly), "roles": Optional(schema.TypeSet, Of(schema.TypeString))}))
	const block = "login {\npassword = \"p\"\nroles = [\"a\"]\n}\n"
	NewThing(Fields{"login": login}, sdkv2.Extension{}).CannotRead().InLastUpdate(t, PlainServer, block, block+`other = "a"`, func(d *schema.ResourceData) error {
		return ChangeIs(d, false, "login")
	})
}

func TestABlankEntryOfANullableMapIsAChange(t *testing.T) {
	NewThing(Fields{"tags": StringMap()}, Nullable("tags")).InLastUpdate(t, OurServer, `tags = { a = "" }`, `tags = { a = "", b = "" }`, func(d *schema.ResourceData) error {
		return errors.Join(ChangeIs(d, true, "tags.b"), ChangeIs(d, false, "tags.a", "tags.c"))
	})
}

func TestAPathInADynamicValueHasChangedIfItIsOnOneSideOnly(t *testing.T) {
	thing := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("data", cty.DynamicPseudoType)})
	thing.InLastUpdate(t, OurServer, `data = { a = 1 }`, `data = { b = 1 }`, func(d *schema.ResourceData) error {
		if got := sdkv2.Input(d).Type().AttributeType("data"); !got.IsObjectType() {
			return fmt.Errorf("Input has the type %#v", got)
		}
		return errors.Join(ChangeIs(d, true, "data.a", "data.b"), ChangeIs(d, false, "data.c"))
	})
}

func TestAPanicOfTheSDKIsReportedWithoutItsText(t *testing.T) {
	d := FlagThing().Data(StateOf(map[string]string{"flag": "s3cret"}))
	err := MistakeOf(func() { tfvalue.ChangedExcept(d, "other") })
	if err == nil || err.Error() != "flag: the SDK panicked on this attribute" {
		t.Errorf("got %v", err)
	}
}

func TestASetThatTheSDKMisreadsHasChangedOnlyIfItSaysSo(t *testing.T) {
	plain, both := []ServerFunc{(*Thing).PlainServer}, []ServerFunc{(*Thing).PlainServer, OurServer}
	suppressed := Optional(schema.TypeSet, Of(schema.TypeString), IgnoresCase)
	for name, c := range map[string]struct {
		set           *schema.Schema
		before, after string
		servers       []ServerFunc
	}{
		"one checksum":       {Optional(schema.TypeSet, Of(schema.TypeString)), `["plumless", "buckeroo"]`, `["plumless", "buckeroo"]`, plain},
		"a suppressed blank": {suppressed, `null`, `[""]`, both},
	} {
		t.Run(name, func(t *testing.T) {
			for _, serve := range c.servers {
				thing := NewThing(Fields{"x": c.set}, sdkv2.Extension{})
				thing.InLastUpdate(t, serve, "x = "+c.before, "other = \"edited\"\nx = "+c.after, func(d *schema.ResourceData) error {
					return ChangeIs(d, d.HasChange("x"), "x")
				})
			}
		})
	}
}

func TestNoPartOfWhatWasClearedHasChanged(t *testing.T) {
	for _, serve := range []ServerFunc{(*Thing).PlainServer, OurServer} {
		thing := NewThing(Fields{"list": Optional(schema.TypeList, Of(schema.TypeString), Computed), "map": StringMap(Computed)}, sdkv2.Extension{})
		const before, after = "list = [\"a\"]\nmap = { a = 1 }", "list = [\"b\", \"c\"]\nmap = { \"b.c\" = 1, d = 2 }"
		thing.InLastPlan(t, serve, before, after, func(d *schema.ResourceDiff) error {
			paths := []string{"list.#", "map.%", `map["b.c"]`}
			return errors.Join(ChangeIs(d, true, paths...), d.Clear("list"), d.Clear("map"), ChangeIs(d, false, paths...))
		})
	}
}

func TestWhatIsYetToBeComputedHasNotChangedInUpdate(t *testing.T) {
	EachCase(t, map[string]sdkv2.Extension{"Nullable": Nullable("etag", "n", "ips"), "not Nullable": {}}, func(r *tofutest.Run, e sdkv2.Extension) {
		thing := NewThing(Fields{"etag": Optional(schema.TypeString, Computed), "n": Optional(schema.TypeInt, Computed), "ips": Optional(schema.TypeList, Computed, Of(schema.TypeString))}, e)
		thing.Customize(func(d *schema.ResourceDiff) error {
			if d.Id() == "" || !d.HasChange("other") {
				return nil
			}
			return errors.Join(d.SetNewComputed("etag"), d.SetNewComputed("n"), d.SetNewComputed("ips"))
		}).InUpdate(func(d *schema.ResourceData) error {
			etag := tfvalue.GetChange[string](d, "etag")
			n := tfvalue.GetChange[int](d, "n")
			if etag.Changed() || n.Changed() {
				return fmt.Errorf("GetChange has %v and %v", etag, n)
			}
			return errors.Join(ChangeIs(d, false, "etag", "n", "ips"), ReadsAs(d, "etag", value.Of("v1")))
		}).Start(r)
		r.Apply("etag = \"v1\"\nn = 1\nips = [\"a\"]", sdktest.Create, nil)
		Must(r, r.Apply(`other = "x"`, sdktest.Update, nil).CheckPlan(sdktest.Update, sdktest.Want{"etag": value.Unknown[string]()}))
	})
}

func TestAListBlockThatHoldsASetHasNoFalseChange(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		var edited atomic.Bool
		body := Fields{"zones": Optional(schema.TypeSet, Of(schema.TypeString)), "rule": Optional(schema.TypeSet, FlagAndNumber())}
		check := func(d sdkv2.Data) error {
			if d.Id() == "" {
				return nil
			}
			changed := tfvalue.ChangedExcept(d, "other")
			if changed != edited.Load() {
				return fmt.Errorf("ChangedExcept in a %T is %v", d, changed)
			}
			return errors.Join(ChangeIs(d, edited.Load(), "b", "b.0", "b.0.zones"), ChangeIs(d, false, "b.0.rule"))
		}
		thing := NewThing(Fields{"b": Optional(schema.TypeList, BlocksOf(body))}, sdkv2.Extension{})
		start(thing.Customize(func(d *schema.ResourceDiff) error { return check(d) }).InUpdate(func(d *schema.ResourceData) error { return check(d) }))
		const block = "b {\nzones = [%q]\nrule { n = 1 }\n}\n"
		r.Settle(fmt.Sprintf(block, "a"), sdktest.Create, nil)
		r.Apply(fmt.Sprintf(block, "a")+`other = "x"`, sdktest.Update, nil)
		edited.Store(true)
		r.Apply(fmt.Sprintf(block, "b"), sdktest.Update, nil)
	})
}

func TestAWriteOnlyValueIsNoChange(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		check := func(d sdkv2.Data) error {
			changed := tfvalue.ChangedExcept(d, "other")
			if direct := MistakeOf(func() { tfvalue.Changed(d, "b.0.password") }); d.Id() != "" && (changed || direct == nil) {
				return fmt.Errorf("changed: %v, %v", changed, direct)
			}
			return nil
		}
		thing := NewThing(Fields{"password": Optional(schema.TypeString, WriteOnly), "b": Optional(schema.TypeList, BlocksOf(Fields{"password": Optional(schema.TypeString, WriteOnly)}))}, sdkv2.Extension{})
		thing.Customize(func(d *schema.ResourceDiff) error { return check(d) })
		thing.UpdateContext = CRUD(func(d *schema.ResourceData) error { return errors.Join(check(d), thing.Send(d)) })
		thing.Start(r)
		const source = "password = \"pw\"\nb { password = \"pw\" }\n"
		r.Apply(source, sdktest.Create, nil)
		r.Apply(source+`other = "x"`, sdktest.Update, nil)
		r.Upgrade(thing.Provider.GRPCProvider())
		r.Apply(source+`other = "y"`, sdktest.Update, nil)
	})
}

func TestUnderNewServerAnElementWithTheChecksumOfAnotherIsAChange(t *testing.T) {
	thing := NewThing(Fields{"x": Optional(schema.TypeSet, Of(schema.TypeString))}, sdkv2.Extension{})
	thing.InLastUpdate(t, OurServer, `x = ["plumless"]`, "x = [\"plumless\", \"buckeroo\"]\nother = \"a\"", func(d *schema.ResourceData) error {
		return ChangeIs(d, true, "x")
	})
}

func TestAnEditBetweenUnsetAndZeroIsNoChangeOnceItIsCleared(t *testing.T) {
	FlagThing(Computed).InLastPlan(t, OurServer, `other = "a"`, `flag = false`, func(d *schema.ResourceDiff) error {
		return errors.Join(ChangeIs(d, true, "flag"), d.Clear("flag"), ChangeIs(d, false, "flag"))
	})
}

func TestAKeyWithADotHasNotChangedWithTheRestOfItsMap(t *testing.T) {
	m := crossplane.New(NewThing(Fields{"tags": StringMap()}, sdkv2.Extension{}).InUpdate(func(d *schema.ResourceData) error {
		return errors.Join(ChangeIs(d, false, `tags["a.b"]`), ChangeIs(d, true, `tags["c.d"]`))
	}).Resource)
	Reconcile(t, m, Object{"tags": Object{"a.b": "x", "c.d": "x"}})
	Reconcile(t, m, Object{"tags": Object{"a.b": "x", "c.d": "y"}})
}
