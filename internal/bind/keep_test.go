package bind_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// A level is an enum whose names are read in any case.
type level int

func (l level) MarshalJSON() ([]byte, error) { return json.Marshal([]string{"none", "low", "high"}[l]) }

func (l *level) UnmarshalJSON(data []byte) error {
	*l = level(slices.Index([]string{`"none"`, `"low"`, `"high"`}, strings.ToLower(string(data))))
	if *l < 0 {
		return errors.New("no such level: " + string(data))
	}
	return nil
}

func TestAWriteThatSaysTheSameKeepsWhatIsThereAndHidesNoDrift(t *testing.T) {
	noon := time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)
	later := noon.Add(time.Nanosecond)
	text := Optional(schema.TypeString)
	type window struct{ Start time.Time }
	windows := BlocksOf(Fields{"start": Optional(schema.TypeString)})
	const offset = `"2027-01-02T14:00:00.000+02:00"`
	for name, c := range map[string]struct {
		field         *schema.Schema
		config        string
		same, drifted any
	}{
		"a time":              {text, "v = " + offset, noon, later},
		"a pointer to a time": {text, "v = " + offset, &noon, (*time.Time)(nil)},
		"a time, removed":     {text, "v = " + offset, noon, time.Time{}},
		"no time":             {text, "", time.Time{}, noon},
		"an empty time":       {text, `v = ""`, (*time.Time)(nil), &noon},
		"a duration":          {text, `v = "60m"`, time.Hour, time.Minute},
		"a zero duration":     {text, `v = "0m"`, time.Duration(0), time.Minute},
		"no duration":         {text, "", time.Duration(0), time.Minute},
		"raw JSON":            {text, `v = "{ \"b\": 1.0, \"a\": \"<\" }"`, json.RawMessage(`{"a":"\u003c","b":1}`), json.RawMessage(`{"a":"<","b":2}`)},
		"large ids in JSON":   {text, `v = "[ 9007199254740993 ]"`, json.RawMessage(`[9007199254740993]`), json.RawMessage(`[9007199254740992]`)},
		"no JSON":             {text, "", json.RawMessage(`null`), json.RawMessage(`{}`)},
		"an address":          {text, `v = "2001:DB8:0::1"`, netip.MustParseAddr("2001:db8::1"), netip.MustParseAddr("2001:db8::2")},
		"an enum":             {text, `v = "HIGH"`, level(2), level(0)},
		"no enum":             {text, "", level(0), level(1)},
		"a float32":           {Optional(schema.TypeFloat), "v = 0.123456789", float32(0.123456789), float32(0.1234)},
		"a number in an any":  {StringMap(), `v = { n = "1.50", z = "0" }`, Object{"n": 1.5, "z": 0}, Object{"n": 1.6, "z": 0}},
		"a map of times":      {StringMap(), "v = { k = " + offset + " }", map[string]time.Time{"k": noon}, map[string]time.Time{"k": later}},
		"a set of durations":  {Optional(schema.TypeSet, Of(schema.TypeString)), `v = ["120m", "60m"]`, []time.Duration{time.Hour, 2 * time.Hour}, []time.Duration{time.Hour}},
		"a list of durations": {Optional(schema.TypeList, Of(schema.TypeString)), `v = ["120m", "60m"]`, []time.Duration{2 * time.Hour, time.Hour}, []time.Duration{time.Hour, 2 * time.Hour}},
		"a set of blocks":     {Optional(schema.TypeSet, windows), "v { start = " + offset + " }\nv { start = \"2027-01-02T13:00:00.0Z\" }", []window{{noon.Add(time.Hour)}, {noon}}, []window{{noon.Add(time.Hour)}, {later}}},
		"no block":            {Optional(schema.TypeList, Single, windows), "", window{}, window{noon}},
	} {
		t.Run(name, func(t *testing.T) {
			path := "v"
			if _, isBlock := c.field.Elem.(*schema.Resource); isBlock {
				path = "v.start"
			}
			for _, way := range []struct {
				serve     ServerFunc
				extension sdkv2.Extension
			}{{serve: PlainServer}, {serve: OurServer}, {OurServer, Nullable(path)}} {
				var api Answer
				api.Is(c.same)
				r := api.WrittenTo(NewThing(Fields{"v": c.field}, way.extension), ViaDuration).ApplyAll(t, way.serve, c.config)
				Must(t, r.Plan(c.config).CheckPlan(sdktest.None, nil))
				api.Is(c.drifted)
				Must(t, r.Plan(c.config).CheckPlan(sdktest.Update, nil))
			}
		})
	}
}

func TestOmitsZeroTakesANilForAPlainZero(t *testing.T) {
	type tls struct{ Verify *bool }
	yes := true
	flag := Optional(schema.TypeBool)
	block := Optional(schema.TypeList, Single, BlocksOf(Fields{"verify": Optional(schema.TypeBool), "key": Optional(schema.TypeString)}))
	type omission struct {
		field            *schema.Schema
		path, zero, set  string
		nothing, present any
		option           convert.Option
	}
	EachCase(t, map[string]omission{
		"a bool":        {flag, "v", "v = false", "v = true", (*bool)(nil), &yes, convert.OmitsZero("v")},
		"a block":       {block, "v.verify", "v {\nverify = false\nkey = \"k\"\n}", "v { verify = true }", (*tls)(nil), &tls{&yes}, convert.OmitsZero()},
		"a named field": {block, "v.verify", "v { verify = false }", "v { verify = true }", &tls{}, &tls{&yes}, convert.OmitsZero("Verify")},
	}, func(r *tofutest.Run, c omission) {
		var api Answer
		api.Is(c.nothing)
		api.WrittenTo(NewThing(Fields{"v": c.field}, Nullable(c.path)), c.option).Start(r)
		r.Settle(c.zero, sdktest.Create, nil)
		api.Is(c.present)
		r.Plan(c.zero, sdktest.Update, nil)
		r.Refresh(nil)
		api.Is(c.nothing)
		r.Plan(c.set, sdktest.Update, nil)
	})
}

func TestOmitsZeroIsOnlyAboutTheFieldsThatItNames(t *testing.T) {
	var api Answer
	api.Is((*bool)(nil))
	r := api.WrittenTo(NewThing(Fields{"v": Optional(schema.TypeBool)}, Nullable("v")), convert.OmitsZero("other")).ApplyAll(t, OurServer, "v = false")
	Must(t, r.Plan("v = false").CheckPlan(sdktest.Update, nil))
}

func TestAPlainZeroWithNothingToKeepIsNull(t *testing.T) {
	type response struct {
		Flag, Result, Native bool
		Every                time.Duration
		Zones                []string
		Block                []PlainBlock
	}
	tofutest.Both(t, func(r *tofutest.Run) {
		e := Nullable("flag", "result", "every", "zones", "block.flag")
		e.Native = NativeAttribute("native", cty.Bool)
		NewThing(Fields{
			"flag": Optional(schema.TypeBool), "result": Optional(schema.TypeBool, Computed), "every": Optional(schema.TypeString),
			"zones": Optional(schema.TypeList, Of(schema.TypeString)), "block": Optional(schema.TypeList, FlagAndNumber()),
		}, e).ReadsWith(func(d *schema.ResourceData) error {
			return sdkv2.SetAll(d, response{Zones: []string{}, Block: []PlainBlock{{N: 1}}}, ViaDuration)
		}).Start(r)
		stored := sdktest.Want{"flag": nil, "result": false, "native": nil, "every": nil, "zones": nil, "block.0.flag": nil}
		r.Settle("block { n = 1 }", sdktest.Create, stored)
		r.Import("id", stored)
		r.Plan("block { n = 1 }", sdktest.None, nil)
	})
}

func TestAWriteKeepsTheKindsOfContainerInADynamicValue(t *testing.T) {
	type settings struct {
		DisplayName string `json:"displayName"`
		Retries     int    `json:"retries"`
	}
	text := cty.StringVal
	for name, c := range map[string]struct {
		config  string
		drifted any
		want    cty.Value
	}{
		"a map":           {`tomap({ a = "x" })`, Object{"a": "y", "b": 1}, cty.MapVal(map[string]cty.Value{"a": text("y"), "b": text("1")})},
		"an emptied map":  {`tomap({ a = "x" })`, Object{}, cty.MapValEmpty(cty.String)},
		"an object":       {`{ a = "x" }`, map[string]string{"a": "y"}, cty.ObjectVal(map[string]cty.Value{"a": text("y")})},
		"a tuple":         {`["x"]`, []string{"y"}, cty.TupleVal([]cty.Value{text("y")})},
		"a set":           {`toset(["x"])`, []any{"y", "z"}, cty.SetVal([]cty.Value{text("y"), text("z")})},
		"maps in a list":  {`tolist([tomap({ a = "x" })])`, json.RawMessage(`[{"a":"y"},{"b":"z"}]`), cty.ListVal([]cty.Value{cty.MapVal(map[string]cty.Value{"a": text("y")}), cty.MapVal(map[string]cty.Value{"b": text("z")})})},
		"a Value":         {`tomap({ a = "x" })`, cty.ObjectVal(map[string]cty.Value{"a": text("y")}), cty.MapVal(map[string]cty.Value{"a": text("y")})},
		"false over null": {`{ a = null }`, Object{"a": false}, cty.ObjectVal(map[string]cty.Value{"a": cty.False})},
		"a struct":        {`{ display_name = "x", password = "p" }`, settings{DisplayName: "y"}, cty.ObjectVal(map[string]cty.Value{"display_name": text("y"), "password": text("p")})},
	} {
		t.Run(name, func(t *testing.T) {
			var api Answer
			thing := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("v", cty.DynamicPseudoType)})
			put := thing.CreateContext
			api.WrittenTo(thing).CreateContext = put
			r := thing.ApplyAll(t, OurServer, "v = "+c.config)
			api.Is(c.drifted)
			step := r.Refresh()
			Must(t, step.Err())
			if got := fixture.Must(fixture.Must(step.State.At("v")).Cty()); !got.RawEquals(c.want) {
				t.Errorf("got %#v, want %#v", got, c.want)
			}
		})
	}
}

func TestPlainZerosInMapsDoNotReorderWhatWasPlanned(t *testing.T) {
	var api Answer
	api.Is([]Object{{"flag": false}, {"flag": false}})
	const config = "v {}\nv { flag = false }"
	r := api.WrittenTo(NewThing(Fields{"v": Optional(schema.TypeList, FlagAndNumber())}, Nullable("v.flag"))).ApplyAll(t, OurServer, config)
	Must(t, r.Plan(config).CheckPlan(sdktest.None, sdktest.Want{"v.0.flag": nil, "v.1.flag": false}))
}

func TestANullEntryThatTheAPIDropsStaysInANativeMap(t *testing.T) {
	var api Answer
	api.Is(map[string]string{"a": "drifted"})
	r := api.WrittenTo(NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("v", cty.Map(cty.String))})).ApplyAll(t, OurServer)
	Must(t, r.Apply(`v = { a = "x", team = null }`).Check(sdktest.Create, sdktest.Want{"v": Object{"a": "drifted", "team": nil}}))
}

func TestAnAPIThatAnswersZeroForUnsetSettles(t *testing.T) {
	type route struct {
		Name   string `cty:"name"`
		Metric int    `cty:"metric"`
	}
	type response struct {
		MTU    int               `cty:"mtu"`
		Zones  []string          `cty:"zones"`
		Tags   map[string]string `cty:"tags"`
		Routes []route           `cty:"route"`
		Peers  []route           `cty:"peer"`
	}
	type attribute struct {
		path, config string
		values       [3]any
		stored       func(any) any
	}
	itself := func(x any) any { return x }
	inBlock := func(x any) any { return []Object{{"name": "a", "metric": x}} }
	EachCase(t, map[string]attribute{
		"int":             {"mtu", "mtu = %s", [3]any{nil, 0, 1500}, itself},
		"set":             {"zones", "zones = %s", [3]any{nil, []string{}, []string{"a"}}, itself},
		"map":             {"tags", "tags = %s", [3]any{nil, Object{}, Object{"k": "v"}}, itself},
		"in a list block": {"route", "route {\nname = \"a\"\nmetric = %s\n}", [3]any{nil, 0, 5}, inBlock},
		"in a set block":  {"peer", "peer {\nname = \"a\"\nmetric = %s\n}", [3]any{nil, 0, 5}, inBlock},
	}, func(r *tofutest.Run, c attribute) {
		body := BlocksOf(Fields{"name": Optional(schema.TypeString), "metric": Optional(schema.TypeInt)})
		thing := NewThing(Fields{
			"mtu": Optional(schema.TypeInt), "zones": Optional(schema.TypeSet, Of(schema.TypeString)), "tags": StringMap(), "route": Optional(schema.TypeList, body), "peer": Optional(schema.TypeSet, body),
		}, Nullable("mtu", "zones", "tags", "route.metric", "peer.metric"))
		thing.ReadsWith(func(d *schema.ResourceData) error {
			held := thing.Held()
			return sdkv2.SetAll(d, response{
				MTU:    fixture.Must(convert.To[int](held["mtu"])),
				Zones:  append([]string{}, fixture.Must(convert.To[[]string](held["zones"]))...), // empty for unset
				Tags:   maps.Collect(maps.All(fixture.Must(convert.To[map[string]string](held["tags"])))),
				Routes: fixture.Must(convert.To[[]route](held["route"])),
				Peers:  fixture.Must(convert.To[[]route](held["peer"])),
			})
		}).Start(r)
		config := func(i int) string { return fmt.Sprintf(c.config, fixture.Must(json.Marshal(c.values[i]))) }
		r.Settle(config(0), sdktest.Create, sdktest.Want{c.path: c.stored(nil)})
		for _, i := range SixChanges {
			wanted := sdktest.Want{c.path: c.stored(c.values[i])}
			HasNoWarning(r, r.Apply(config(i), sdktest.Update, wanted))
			thing.Holds(r, wanted)
			r.Plan(config(i), sdktest.None, wanted)
		}
	})
}

func TestPlainZeroOverAValueIsAZero(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := FlagThing()
		thing.ReadsWith(func(d *schema.ResourceData) error {
			return sdkv2.Set(d, "flag", fixture.Must(convert.To[bool](thing.Held()["flag"])))
		}).Start(r)
		r.Apply(`flag = true`, sdktest.Create, sdktest.Want{"flag": true})
		thing.Drift("flag", false)
		r.Refresh(sdktest.Want{"flag": false})
		r.Settle(`flag = true`, sdktest.Update, sdktest.Want{"flag": true})
	})
}
