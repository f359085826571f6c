package tfvalue_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

func TestGetAndLookupReadEachType(t *testing.T) {
	type mode string
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		thing := NewThing(MixedFields(), sdkv2.Extension{})
		thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
			return errors.Join(thing.Send(d),
				Equal("b", tfvalue.Lookup[bool](d, "b"), value.Of(false)),
				Equal("i", tfvalue.Get[int64](d, "i"), 1<<53+1),
				Equal("f", tfvalue.Get[float64](d, "f"), 0.1),
				Equal("s", tfvalue.Get[mode](d, "s"), "fast"),
				Equal("l", tfvalue.Get[[]mode](d, "l"), []mode{"", "a"}),
				Equal("u", tfvalue.Lookup[[]string](d, "u"), value.Of([]string{"z"})),
				Equal("m", tfvalue.Get[map[string]string](d, "m"), map[string]string{"a.b": "v"}),
				Equal("a key", tfvalue.Get[string](d, `m["a.b"]`), "v"),
				Equal("tls.0.port", tfvalue.Get[int](d, "tls.0.port"), 443),
				Equal("tls.#", tfvalue.Get[int](d, "tls.#"), 1),
				Equal("no such block", tfvalue.Lookup[int](d, "tls.1.port"), value.Null[int]()),
				Equal("unset", tfvalue.Lookup[string](d, "other"), value.Null[string]()),
				Equal("unset", tfvalue.Get[string](d, "other"), ""),
				d.Set("other", "written"),
				Equal("written", tfvalue.Get[string](d, "other"), "written"))
		})
		start(thing)
		r.Apply("b = false\ni = 9007199254740993\nf = 0.1\ns = \"fast\"\nl = [\"\", \"a\"]\nu = [\"z\"]\nm = {\"a.b\" = \"v\"}\ntls { port = 443 }", sdktest.Create, nil)
	})
}

// readInEveryWay is for a test that only asks whether a read panics.
func readInEveryWay[T any](d sdkv2.Data, paths ...string) {
	for _, path := range paths {
		tfvalue.Get[T](d, path)
		tfvalue.Lookup[T](d, path)
		tfvalue.IfChanged[T](d, path)
		tfvalue.Changed(d, path)
	}
}

func TestNothingThatAUserConfiguresMakesAReadPanic(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		e := sdkv2.Extension{Nullable: []string{"m"}, Native: &types.Block{Attributes: Attributes{
			"zones": {Type: cty.List(cty.String), Optional: true}, "flags": {Type: cty.Map(cty.Bool), Optional: true},
		}}}
		readAll := func(d sdkv2.Data) error {
			if p := PanicOf(func() {
				readInEveryWay[int64](d, "i", "tls.0.port", "tls.7.port", "tls.#", "l.#")
				readInEveryWay[float64](d, "f")
				readInEveryWay[string](d, "s", "l.0", "m.k", "zones.1")
				readInEveryWay[[]string](d, "l", "u", "zones")
				readInEveryWay[map[string]string](d, "m")
				readInEveryWay[map[string]bool](d, "flags")
			}); p != nil {
				return fmt.Errorf("in a %T: %v", d, p)
			}
			return nil
		}
		thing := NewThing(MixedFields(), e).Customize(func(d *schema.ResourceDiff) error { return readAll(d) })
		thing.ReadsWith(func(d *schema.ResourceData) error { return errors.Join(readAll(d), thing.Fetch(d), readAll(d)) }).InUpdate(func(d *schema.ResourceData) error {
			if tfvalue.Get[string](d, "other") != "nulls" {
				return nil
			}
			return errors.Join(
				Equal("zones", tfvalue.Get[[]string](d, "zones"), []string{"", "a"}),
				Equal("flags", tfvalue.Lookup[map[string]bool](d, "flags"), value.Of(map[string]bool{"k": false})))
		}).Start(r)
		r.Apply(``, sdktest.Create, nil)
		for _, config := range []string{
			"other = \"nulls\"\nzones = [null, \"a\"]\nflags = {k = null}\nm = {k = null}\ntls {}",
			"i = 9223372036854775807\nf = 1e300\nl = [\"\"]\nu = [\"\"]",
			"i = unknown(1)\nl = [\"a\", unknown(\"b\")]\nu = [unknown(\"b\")]\nm = {k = unknown(\"v\")}\nzones = [\"a\", unknown(\"b\")]\ntls { port = unknown(1) }",
			"l = unknown([\"c\"])\nflags = unknown({k = true})",
			``,
		} {
			r.Apply(config, sdktest.Update, nil)
		}
	})
}

func TestReadingAScalarTakesNoAllocations(t *testing.T) {
	fixture.SkipAllocs(t)
	thing := NewThing(Fields{
		"flag": Optional(schema.TypeBool),
		"rule": Optional(schema.TypeList, BlocksOf(Fields{"port": Optional(schema.TypeInt)})),
	}, sdkv2.Extension{})
	calls := 0
	count := CRUD(func(d *schema.ResourceData) error {
		calls++
		d.SetId("id")
		err := d.Set("other", "written")
		if n := testing.AllocsPerRun(100, func() {
			_ = tfvalue.Get[int](d, "rule.0.port")
			_ = tfvalue.Lookup[bool](d, "flag")
			_, _ = value.Get[int](sdkv2.Input(d), "rule.0.port")
			_ = tfvalue.GetChange[int](d, "rule.0.port")
			_ = tfvalue.ChangedExcept(d, "rule")
		}); n > 0 {
			t.Errorf("%v allocations in call %d", n, calls)
		}
		return err
	})
	thing.CreateContext, thing.ReadContext, thing.UpdateContext = count, count, count
	r := thing.Instance()
	Must(t, r.Apply("rule { port = 1000 }").Err())
	Must(t, r.Apply("rule { port = 2000 }").Err())
	if calls < 3 {
		t.Errorf("only %d callbacks ran", calls)
	}
}

func TestAnUnknownEntryMakesLookupUnknown(t *testing.T) {
	thing := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("tags", cty.Map(cty.String))})
	thing.InLastPlan(t, OurServer, "", `tags = { a = "x", b = unknown("y") }`, func(d *schema.ResourceDiff) error {
		if got := tfvalue.Lookup[map[string]string](d, "tags"); !got.IsUnknown() {
			return fmt.Errorf("got %v", got)
		}
		return nil
	})
}
