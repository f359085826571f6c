package sdkdata_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// withPlainSets returns what d.Get gave with a slice for each set, and nil for each
// block that holds only zeros.
func withPlainSets(x any) any {
	switch x := x.(type) {
	case *schema.Set:
		return withPlainSets(x.List())
	case []any:
		elems := make([]any, len(x))
		for i, elem := range x {
			elems[i] = withPlainSets(elem)
		}
		return elems
	case Object:
		entries := Object{}
		for key, elem := range x {
			entries[key] = withPlainSets(elem)
		}
		if reflect.DeepEqual(entries, Object{"port": 0, "zones": []any{}}) {
			return nil
		}
		return entries
	}
	return x
}

func TestSetTakesWhatTheSDKsSetTakes(t *testing.T) {
	rule := Fields{"port": Optional(schema.TypeInt), "zones": Optional(schema.TypeSet, Of(schema.TypeString))}
	f := Fields{
		"zones": Optional(schema.TypeSet, Of(schema.TypeString)), "rules": Optional(schema.TypeSet, BlocksOf(rule)), "list": Optional(schema.TypeList, BlocksOf(rule)),
		"words": Optional(schema.TypeList, Of(schema.TypeString)),
	}
	zones := func() *schema.Set { return schema.NewSet(schema.HashString, []any{"a", "b"}) }
	block := Object{"port": 80, "zones": zones()}
	for about, c := range map[string]struct {
		name string
		x    any
	}{
		"a set":               {"zones", zones()},
		"an empty set":        {"zones", schema.NewSet(schema.HashString, nil)},
		"a nil set":           {"zones", (*schema.Set)(nil)},
		"a set in a block":    {"list", []any{block}},
		"a set in typed maps": {"list", []Object{block}},
		"a set of blocks":     {"rules", schema.NewSet(schema.HashResource(&schema.Resource{Schema: rule}), []any{block})},
		"nil for a block":     {"list", []any{nil}},
		"nil beside a block":  {"list", []any{nil, block}},
		"nil for empty text":  {"words", []any{nil, "a"}},
	} {
		t.Run(about, func(t *testing.T) {
			theirs, ours := schema.TestResourceDataRaw(t, f, nil), schema.TestResourceDataRaw(t, f, nil)
			Must(t, theirs.Set(c.name, c.x))
			Must(t, sdkv2.Set(ours, c.name, c.x))
			if got, wanted := withPlainSets(ours.Get(c.name)), withPlainSets(theirs.Get(c.name)); !reflect.DeepEqual(got, wanted) {
				t.Errorf("d.Get has %v after Set, and %v after d.Set", got, wanted)
			}
		})
	}
}

// d.Get gives nil for an empty block, and d.Set panics on that in a set.
func TestNilIsAnEmptySetBlock(t *testing.T) {
	d := schema.TestResourceDataRaw(t, Fields{"rules": Optional(schema.TypeSet, FlagAndNumber())}, nil)
	Must(t, sdkv2.Set(d, "rules", []any{nil}))
	Must(t, Has(sdkv2.Input(d), sdktest.Want{"rules.#": 1}))
}

func TestSetStoresWhatGetGave(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		rule := BlocksOf(Fields{"flag": Optional(schema.TypeBool), "zones": Optional(schema.TypeSet, Of(schema.TypeString))})
		thing := NewThing(Fields{"zones": Optional(schema.TypeSet, Of(schema.TypeString)), "l": Optional(schema.TypeList, rule), "u": Optional(schema.TypeSet, rule)}, Nullable("zones", "l.flag", "u.flag"))
		start(thing.ReadsWith(func(d *schema.ResourceData) error {
			return errors.Join(sdkv2.Set(d, "zones", d.Get("zones")), sdkv2.Set(d, "l", d.Get("l")), sdkv2.Set(d, "u", d.Get("u")))
		}))
		r.Settle("zones = [\"a\"]\nl {}\nl { zones = [\"b\"] }\nu { zones = [\"c\"] }", sdktest.Create, sdktest.Want{"zones": []string{"a"}, "l.#": 2, "l.1.zones": []string{"b"}, "u.#": 1})
	})
}

func TestInputHasTheBytesThatDHas(t *testing.T) {
	const decomposed = "e\u0301"
	check := func(d *schema.ResourceData) error {
		d.SetId(decomposed)
		err := errors.Join(d.Set("s", decomposed), d.Set("l", []string{decomposed}), d.Set("u", []string{decomposed}), d.Set("m", Object{"k": decomposed}),
			d.Set("block", []any{Object{"s": decomposed}}))
		for _, path := range []string{"id", "s", "l.0", "m.k", "block.0.s"} {
			err = errors.Join(err, ReadsAs(d, path, value.Of(decomposed)))
		}
		return errors.Join(err,
			Equal("l", tfvalue.Get[[]string](d, "l"), []string{decomposed}),
			Equal("u", tfvalue.Get[[]string](d, "u"), []string{decomposed}),
			Equal("m", tfvalue.Get[map[string]string](d, "m")["k"], decomposed))
	}
	f := OneOfEachType()
	f["block"] = Optional(schema.TypeList, BlocksOf(Fields{"s": Optional(schema.TypeString)}))
	Must(t, check(schema.TestResourceDataRaw(t, f, nil)))
	thing := NewThing(f, sdkv2.Extension{})
	thing.CreateContext = CRUD(check)
	for name, serve := range Servers {
		if err := fixture.Must(sdktest.New(serve(thing), "")).Resource("test_thing").Apply(``).Err(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
