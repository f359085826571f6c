package sdkv2_test

import (
	"encoding/json"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// An answer is what an API gives, whatever it was sent.
type answer struct {
	mu sync.Mutex
	x  any
}

func (a *answer) is(x any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.x = x
}

// writtenTo has Read write the answer to the attribute v.
func (a *answer) writtenTo(thing *testThing, options ...convert.Option) *testThing {
	return thing.readsWith(func(d *schema.ResourceData) error {
		a.mu.Lock()
		defer a.mu.Unlock()
		return sdkv2.Set(d, "v", a.x, options...)
	})
}

var viaDuration = convert.Via(time.ParseDuration, func(d time.Duration) (string, error) { return d.String(), nil })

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
	text := optional(schema.TypeString)
	type window struct{ Start time.Time }
	windows := blocksOf(fields{"start": optional(schema.TypeString)})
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
		"a float32":           {optional(schema.TypeFloat), "v = 0.123456789", float32(0.123456789), float32(0.1234)},
		"a number in an any":  {stringMap(), `v = { n = "1.50", z = "0" }`, object{"n": 1.5, "z": 0}, object{"n": 1.6, "z": 0}},
		"a map of times":      {stringMap(), "v = { k = " + offset + " }", map[string]time.Time{"k": noon}, map[string]time.Time{"k": later}},
		"a set of durations":  {optional(schema.TypeSet, of(schema.TypeString)), `v = ["120m", "60m"]`, []time.Duration{time.Hour, 2 * time.Hour}, []time.Duration{time.Hour}},
		"a list of durations": {optional(schema.TypeList, of(schema.TypeString)), `v = ["120m", "60m"]`, []time.Duration{2 * time.Hour, time.Hour}, []time.Duration{time.Hour, 2 * time.Hour}},
		"a set of blocks":     {optional(schema.TypeSet, windows), "v { start = " + offset + " }\nv { start = \"2027-01-02T13:00:00.0Z\" }", []window{{noon.Add(time.Hour)}, {noon}}, []window{{noon.Add(time.Hour)}, {later}}},
		"no block":            {optional(schema.TypeList, single, windows), "", window{}, window{noon}},
	} {
		t.Run(name, func(t *testing.T) {
			path := "v"
			if _, isBlock := c.field.Elem.(*schema.Resource); isBlock {
				path = "v.start"
			}
			for _, way := range []struct {
				serve     serverFunc
				extension sdkv2.Extension
			}{{serve: plainServer}, {serve: ourServer}, {ourServer, nullable(path)}} {
				var api answer
				api.is(c.same)
				r := api.writtenTo(newThing(fields{"v": c.field}, way.extension), viaDuration).applyAll(t, way.serve, c.config)
				must(t, r.Plan(c.config).CheckPlan(sdktest.None, nil))
				api.is(c.drifted)
				must(t, r.Plan(c.config).CheckPlan(sdktest.Update, nil))
			}
		})
	}
}

func TestOmitsZeroTakesANilForAPlainZero(t *testing.T) {
	type tls struct{ Verify *bool }
	yes := true
	flag := optional(schema.TypeBool)
	block := optional(schema.TypeList, single, blocksOf(fields{"verify": optional(schema.TypeBool), "key": optional(schema.TypeString)}))
	type omission struct {
		field            *schema.Schema
		path, zero, set  string
		nothing, present any
		option           convert.Option
	}
	eachCase(t, map[string]omission{
		"a bool":        {flag, "v", "v = false", "v = true", (*bool)(nil), &yes, convert.OmitsZero("v")},
		"a block":       {block, "v.verify", "v {\nverify = false\nkey = \"k\"\n}", "v { verify = true }", (*tls)(nil), &tls{&yes}, convert.OmitsZero()},
		"a named field": {block, "v.verify", "v { verify = false }", "v { verify = true }", &tls{}, &tls{&yes}, convert.OmitsZero("Verify")},
	}, func(r *tofutest.Run, c omission) {
		var api answer
		api.is(c.nothing)
		api.writtenTo(newThing(fields{"v": c.field}, nullable(c.path)), c.option).start(r)
		r.Settle(c.zero, sdktest.Create, nil)
		api.is(c.present)
		r.Plan(c.zero, sdktest.Update, nil)
		r.Refresh(nil)
		api.is(c.nothing)
		r.Plan(c.set, sdktest.Update, nil)
	})
}

func TestOmitsZeroIsOnlyAboutTheFieldsThatItNames(t *testing.T) {
	var api answer
	api.is((*bool)(nil))
	r := api.writtenTo(newThing(fields{"v": optional(schema.TypeBool)}, nullable("v")), convert.OmitsZero("other")).applyAll(t, ourServer, "v = false")
	must(t, r.Plan("v = false").CheckPlan(sdktest.Update, nil))
}

func TestAPlainZeroWithNothingToKeepIsNull(t *testing.T) {
	type response struct {
		Flag, Result, Native bool
		Every                time.Duration
		Zones                []string
		Block                []plainBlock
	}
	tofutest.Both(t, func(r *tofutest.Run) {
		e := nullable("flag", "result", "every", "zones", "block.flag")
		e.Native = nativeAttribute("native", cty.Bool)
		newThing(fields{
			"flag": optional(schema.TypeBool), "result": optional(schema.TypeBool, computed), "every": optional(schema.TypeString),
			"zones": optional(schema.TypeList, of(schema.TypeString)), "block": optional(schema.TypeList, flagAndNumber()),
		}, e).readsWith(func(d *schema.ResourceData) error {
			return sdkv2.SetAll(d, response{Zones: []string{}, Block: []plainBlock{{N: 1}}}, viaDuration)
		}).start(r)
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
		"a map":           {`tomap({ a = "x" })`, object{"a": "y", "b": 1}, cty.MapVal(map[string]cty.Value{"a": text("y"), "b": text("1")})},
		"an emptied map":  {`tomap({ a = "x" })`, object{}, cty.MapValEmpty(cty.String)},
		"an object":       {`{ a = "x" }`, map[string]string{"a": "y"}, cty.ObjectVal(map[string]cty.Value{"a": text("y")})},
		"a tuple":         {`["x"]`, []string{"y"}, cty.TupleVal([]cty.Value{text("y")})},
		"a set":           {`toset(["x"])`, []any{"y", "z"}, cty.SetVal([]cty.Value{text("y"), text("z")})},
		"maps in a list":  {`tolist([tomap({ a = "x" })])`, json.RawMessage(`[{"a":"y"},{"b":"z"}]`), cty.ListVal([]cty.Value{cty.MapVal(map[string]cty.Value{"a": text("y")}), cty.MapVal(map[string]cty.Value{"b": text("z")})})},
		"a Value":         {`tomap({ a = "x" })`, cty.ObjectVal(map[string]cty.Value{"a": text("y")}), cty.MapVal(map[string]cty.Value{"a": text("y")})},
		"false over null": {`{ a = null }`, object{"a": false}, cty.ObjectVal(map[string]cty.Value{"a": cty.False})},
		"a struct":        {`{ display_name = "x", password = "p" }`, settings{DisplayName: "y"}, cty.ObjectVal(map[string]cty.Value{"display_name": text("y"), "password": text("p")})},
	} {
		t.Run(name, func(t *testing.T) {
			var api answer
			thing := newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("v", cty.DynamicPseudoType)})
			put := thing.CreateContext
			api.writtenTo(thing).CreateContext = put
			r := thing.applyAll(t, ourServer, "v = "+c.config)
			api.is(c.drifted)
			step := r.Refresh()
			must(t, step.Err())
			if got := fixture.Must(fixture.Must(step.State.At("v")).Cty()); !got.RawEquals(c.want) {
				t.Errorf("got %#v, want %#v", got, c.want)
			}
		})
	}
}

func TestSetNewKeepsWhatSaysTheSame(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		start(newThing(fields{"v": optional(schema.TypeString, computed)}, sdkv2.Extension{}).customize(func(d *schema.ResourceDiff) error {
			return sdkv2.SetNew(d, "v", time.Hour, viaDuration)
		}))
		r.Apply(`v = "60m"`, sdktest.Create, sdktest.Want{"v": "60m"})
		r.Plan("", sdktest.None, nil)
	})
}

func TestANestedAttributeCannotBeWritten(t *testing.T) {
	fails(t, sdkv2.Set(emptyData(t), "one.0.port", 1), "cannot write a nested attribute")
	newThing(fields{"v": optional(schema.TypeList, computed, flagAndNumber())}, sdkv2.Extension{}).inLastPlan(t, ourServer, "", "", func(d *schema.ResourceDiff) error {
		fails(t, sdkv2.SetNew(d, "v.0.n", 1), "cannot write a nested attribute")
		return nil
	})
}

func TestAnIntegerFitsTheID(t *testing.T) {
	type record struct{ ID int64 }
	d := emptyData(t)
	must(t, errors.Join(sdkv2.SetAll(d, record{1<<53 + 1}), sdkv2.SetAll(d, record{})))
	if got, err := tfvalue.Decode[record](d, ""); d.Id() != "9007199254740993" || got.ID != 1<<53+1 || err != nil {
		t.Errorf("the id is %s, and is read as %d, %v", d.Id(), got.ID, err)
	}
}

func TestPlainZerosInMapsDoNotReorderWhatWasPlanned(t *testing.T) {
	var api answer
	api.is([]object{{"flag": false}, {"flag": false}})
	const config = "v {}\nv { flag = false }"
	r := api.writtenTo(newThing(fields{"v": optional(schema.TypeList, flagAndNumber())}, nullable("v.flag"))).applyAll(t, ourServer, config)
	must(t, r.Plan(config).CheckPlan(sdktest.None, sdktest.Want{"v.0.flag": nil, "v.1.flag": false}))
}

func TestANullEntryThatTheAPIDropsStaysInANativeMap(t *testing.T) {
	var api answer
	api.is(map[string]string{"a": "drifted"})
	r := api.writtenTo(newThing(fields{}, sdkv2.Extension{Native: nativeAttribute("v", cty.Map(cty.String))})).applyAll(t, ourServer)
	must(t, r.Apply(`v = { a = "x", team = null }`).Check(sdktest.Create, sdktest.Want{"v": object{"a": "drifted", "team": nil}}))
}
