package input_test

import (
	"errors"
	"testing"
	"time"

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

func TestANestedAttributeCannotBeWritten(t *testing.T) {
	Fails(t, sdkv2.Set(EmptyData(t), "one.0.port", 1), "cannot write a nested attribute")
	NewThing(Fields{"v": Optional(schema.TypeList, Computed, FlagAndNumber())}, sdkv2.Extension{}).InLastPlan(t, OurServer, "", "", func(d *schema.ResourceDiff) error {
		Fails(t, sdkv2.SetNew(d, "v.0.n", 1), "cannot write a nested attribute")
		return nil
	})
}

func TestAnIntegerFitsTheID(t *testing.T) {
	type record struct{ ID int64 }
	d := EmptyData(t)
	Must(t, errors.Join(sdkv2.SetAll(d, record{1<<53 + 1}), sdkv2.SetAll(d, record{})))
	if got, err := tfvalue.Decode[record](d, ""); d.Id() != "9007199254740993" || got.ID != 1<<53+1 || err != nil {
		t.Errorf("the id is %s, and is read as %d, %v", d.Id(), got.ID, err)
	}
}

func TestAStructKeepsWhatWasWrittenBeforeIt(t *testing.T) {
	d := EmptyData(t)
	Must(t, d.Set("one", []any{Object{"zones": []any{"z"}}}))
	Must(t, sdkv2.Set(d, "one", struct{ Port int }{80}))
	Must(t, Has(sdkv2.Input(d), sdktest.Want{"one.0.port": 80, "one.0.zones": []string{"z"}}))
}

func TestSetNewKeepsWhatSaysTheSame(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		start(NewThing(Fields{"v": Optional(schema.TypeString, Computed)}, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
			return sdkv2.SetNew(d, "v", time.Hour, ViaDuration)
		}))
		r.Apply(`v = "60m"`, sdktest.Create, sdktest.Want{"v": "60m"})
		r.Plan("", sdktest.None, nil)
	})
}

func TestSetNewIsTypedOffNullablePaths(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		start(NewThing(Fields{"v": Optional(schema.TypeList, Computed, FlagAndNumber())}, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error {
			return sdkv2.SetNew(d, "v", []PlainBlock{{N: 1, Flag: true}})
		}))
		r.Plan(``, sdktest.Create, sdktest.Want{"v": []Object{{"n": 1, "flag": true}}})
	})
}

func TestSetNewRefusesAndPlansNothing(t *testing.T) {
	for name, serve := range Servers {
		t.Run(name, func(t *testing.T) {
			thing := NewThing(Fields{"n": Optional(schema.TypeInt, Computed), "flag": Optional(schema.TypeBool)}, Nullable("n", "flag")).Customize(func(d *schema.ResourceDiff) error {
				for _, c := range []struct {
					name  string
					x     any
					cause error
				}{{"nn", 1, value.ErrNoAttribute}, {"n", "1", value.ErrType}, {"n", 0.5, value.ErrRange}} {
					err := sdkv2.SetNew(d, c.name, c.x)
					if Fails(t, err, c.name+": "); !errors.Is(err, c.cause) {
						t.Errorf("%v is not %v", err, c.cause)
					}
				}
				Fails(t, sdkv2.SetNew(d, "flag", false), "flag") // it is not Computed
				return nil
			})
			step := fixture.Must(sdktest.New(serve(thing), "")).Resource("test_thing").Plan(`n = 3`)
			Must(t, step.CheckPlan(sdktest.Create, sdktest.Want{"n": 3, "flag": nil}))
		})
	}
	Fails(t, sdkv2.SetNew(nil, "n", 1), "n: ")
}

func TestSetNewSaysWhatItTakes(t *testing.T) {
	thing := NewThing(Fields{"zone": Optional(schema.TypeString)}, sdkv2.Extension{})
	thing.InLastPlan(t, OurServer, "", ``, func(d *schema.ResourceDiff) error {
		Fails(t, sdkv2.SetNew(d, "zone", "a"), "zone: SetNew takes only Computed")
		return nil
	})
}

func TestSetOfOneMistakeIsOneError(t *testing.T) {
	err := sdkv2.Set(schema.TestResourceDataRaw(t, FlagThing().Schema, nil), "flag", "a")
	if located, ok := err.(*value.Error); !ok || located.Path() != "flag" {
		t.Errorf("got the %T %[1]v", err)
	}
}

func TestSetRefusesAndWritesNothing(t *testing.T) {
	d := EmptyData(t)
	for _, c := range []struct {
		name  string
		x     any
		about string
		cause error
	}{
		{"nn", 1, "nn: ", value.ErrNoAttribute},
		{"n", "1", "n: ", value.ErrType},
		{"n", 0.5, "n: ", value.ErrRange},
		{"n", uint64(1 << 63), "n: ", value.ErrRange},
		{"f", 1<<53 + 1, "f: ", value.ErrRange},
		{"tags", Object{"k": 0.5}, "tags.k: ", value.ErrRange},
		{"rules", []Object{{"port": 0.5}}, "rules.*.port: ", value.ErrRange},
		{"one", Object{"port": 1}, "one: ", value.ErrType},
		{"one", []Object{{"port": value.Unknown[int]()}}, "one.0.port: ", value.ErrUnknown},
	} {
		err := sdkv2.Set(d, c.name, c.x)
		if Fails(t, err, c.about); !errors.Is(err, c.cause) {
			t.Errorf("%v is not %v", err, c.cause)
		}
	}
	Fails(t, sdkv2.Set(d, "id", "x"), "d.SetId")
	Fails(t, sdkv2.SetAll(d, 1), "needs a struct")
	Fails(t, sdkv2.SetAll(d, struct {
		F float64 `cty:"f"`
		N float64 `cty:"n"`
	}{1, 0.5}), "n: ")
	Must(t, Has(sdkv2.Input(d), sdktest.Want{"": Object{"s": "kept", "rules": []any{}, "one": []any{}}}))
}

func TestSetTakesAPrimitiveForANativeAttribute(t *testing.T) {
	Must(t, Answering(NativeAttribute("it", cty.String), "a").Instance().Apply(`it = "b"`).Check(sdktest.Create, sdktest.Want{"it": "a"}))
}

func TestAPlainZeroIsExactInAPlan(t *testing.T) {
	step := FlagThing(Computed).InLastPlan(t, OurServer, `other = "a"`, `other = "b"`, func(d *schema.ResourceDiff) error { return sdkv2.SetNew(d, "flag", false) })
	Must(t, step.CheckPlan(sdktest.Update, sdktest.Want{"flag": false}))
}

func TestInAnUpdateAStructKeepsWhatWasWrittenAndNotWhatWasPlanned(t *testing.T) {
	thing := NewThing(Fields{"b": Optional(schema.TypeList, Single, FlagAndNumber())}, sdkv2.Extension{})
	thing.InLastUpdate(t, OurServer, `b { n = 1 }`, `b { n = 2 }`, func(d *schema.ResourceData) error {
		return errors.Join(d.Set("b", []Object{{"n": 3}}), sdkv2.Set(d, "b", struct{ Flag bool }{true}), Has(sdkv2.Input(d), sdktest.Want{"b.0.n": 3, "b.0.flag": true}))
	})
}

func TestSetOfAPrimitiveTakesNoMoreAllocationsThanTheSDKs(t *testing.T) {
	fixture.SkipAllocs(t)
	d := EmptyData(t)
	ours, theirs := testing.AllocsPerRun(10, func() { _ = sdkv2.Set(d, "s", "text") }), testing.AllocsPerRun(10, func() { _ = d.Set("s", "text") })
	if ours > theirs {
		t.Errorf("%v allocations, and d.Set takes %v", ours, theirs)
	}
}
