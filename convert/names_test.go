package convert_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/value"
)

type protocol string

type route struct {
	Destination string `json:"destination"`
}

type Extension struct {
	MTU int `json:"mtu"`
}

// A subnet has what the structs of real API clients have.
type subnet struct {
	*Extension
	ProjectID string
	Protocol  protocol       `json:",omitempty"`
	Tags      *[]string      `json:"tags,omitempty"`
	Routes    []route        `json:"host_routes" required:"true"`
	Specs     map[string]any `json:"specs"`
	CreatedAt time.Time      `json:"-"`
	//lint:ignore SA5008 real clients write this
	Revision int      `json:"-,omitempty"`
	Hidden   int      `json:"hidden" cty:"-"`
	Links    []string `json:"links"`
	private  int
}

func TestJSONTagsAndNames(t *testing.T) {
	names := convert.Names{"host_routes": "route", "destination": "cidr", "CreatedAt": "created_at", "Links": ""}
	x := subnet{
		Extension: &Extension{MTU: 1500}, ProjectID: "p", Protocol: "tcp", Tags: &[]string{"t"}, Routes: []route{{"::/0"}},
		Specs: map[string]any{"k": "v"}, CreatedAt: time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC), private: 0,
	}
	object := cty.ObjectVal(map[string]cty.Value{
		"mtu":        cty.NumberIntVal(1500),
		"project_id": cty.StringVal("p"),
		"protocol":   cty.StringVal("tcp"),
		"tags":       cty.SetVal([]cty.Value{cty.StringVal("t")}),
		"route":      cty.ListVal([]cty.Value{cty.ObjectVal(map[string]cty.Value{"cidr": cty.StringVal("::/0")})}),
		"specs":      cty.MapVal(map[string]cty.Value{"k": cty.StringVal("v")}),
		"created_at": cty.StringVal("2027-01-02T00:00:00Z"),
	})
	wantBothWays(t, x, object, names)
	wantBothWays(t, x, object, convert.Names{"host_routes": "overruled"}, names)

	// The plans that Names made must not serve a call without it.
	_, err := convert.From(x, object.Type())
	wantProblems(t, err, "host_routes name")
	if !strings.Contains(err.Error(), `(host_routes, links), and there are attributes with no field (created_at, route)`) {
		t.Errorf("the error does not list both sides: %v", err)
	}
	wantFrom(t, route{"x"}, cty.DynamicPseudoType, cty.ObjectVal(map[string]cty.Value{"cidr": cty.StringVal("x")}), names)
	wantFrom(t, route{"x"}, cty.DynamicPseudoType, cty.ObjectVal(map[string]cty.Value{"destination": cty.StringVal("x")}))
}

func TestWhichTagsAreRead(t *testing.T) {
	object := cty.ObjectVal(map[string]cty.Value{"mtu": cty.NumberIntVal(1500), "port": cty.NumberIntVal(80)})

	// Beside a cty tag, the struct's own json tags are for the API alone.
	wantFrom(t, struct {
		rule
		MTU int `json:"mtu"`
	}{rule{80}, 1500}, object.Type(), cty.ObjectVal(map[string]cty.Value{"mtu": cty.NullVal(cty.Number), "port": cty.NumberIntVal(80)}))

	wantBothWays(t, struct {
		Extension
		Port int `cty:"port"`
	}{Extension{1500}, 80}, object)

	// gocty's tags have no options, so this one is a mistake.
	_, err := convert.From(struct {
		Port int `cty:"port,omitempty"`
	}{}, object.Type())
	wantProblems(t, err, `["port,omitempty"] name`)

	wantBothWays(t, struct{ MTU, Number int }{1500, 80}, object, convert.Names{"Number": "port"})

	_, err = convert.From(struct {
		A int `json:"a"`
		B int `json:"port"`
	}{}, object.Type(), convert.Names{"a": "port"})
	wantProblems(t, err, "port type")
}

func TestEmbeddedStructsAreNotPassedOver(t *testing.T) {
	type Untagged struct{ MTU int }
	type Helper struct{ Cache []int }
	type Builder interface{ Build() }
	object := value.FromCty(cty.ObjectVal(map[string]cty.Value{"mtu": cty.NumberIntVal(1500), "port": cty.NumberIntVal(80)}))

	type withUntagged struct {
		Untagged
		Port int `cty:"port"`
	}
	_, err := convert.To[withUntagged](object)
	wantProblems(t, err, "mtu type")
	_, err = convert.To[withUntagged](object, convert.Names{"Untagged": ""})
	wantProblems(t, err)

	_, err = convert.To[struct {
		route
		Port int `cty:"port"`
	}](object)
	wantProblems(t, err, "destination name")

	_, err = convert.To[struct {
		Builder
		time.Time
		Port int `json:"port"`
	}](object)
	wantProblems(t, err, "Builder name")

	_, err = convert.To[struct {
		route `json:"mtu"`
		Port  int `json:"port"`
	}](object)
	wantProblems(t, err, "mtu type")

	_, err = convert.To[*struct {
		sync.Mutex
		Helper
		Port int `cty:"port"`
	}](object)
	wantProblems(t, err)
}

func TestAnAnyGetsPlainGoValuesWithEveryDigit(t *testing.T) {
	const long = "0.12345678901234567890123"
	tuple := cty.TupleVal([]cty.Value{
		cty.True, cty.NullVal(cty.String), cty.NumberIntVal(-1), cty.MustParseNumberVal("0.1"), cty.MustParseNumberVal(long),
		cty.MustParseNumberVal("1e20"), cty.MapVal(map[string]cty.Value{"k": cty.SetValEmpty(cty.Bool)}),
	})
	want := []any{true, nil, -1, 0.1, json.Number(long), json.Number("100000000000000000000"), map[string]any{"k": []any{}}}
	for _, v := range backings(tuple) {
		if got := fixture.Must(convert.To[any](v)); !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
	_, err := convert.To[any](value.FromCty(cty.ListVal([]cty.Value{cty.UnknownVal(cty.Bool)})))
	wantProblems(t, err, "0 unknown")
	wantFrom(t, json.Number(""), cty.Number, cty.NullVal(cty.Number))
	_, err = convert.To[error](value.FromCty(cty.True))
	wantProblems(t, err, " type")
}

func TestFreshNamesAllocations(t *testing.T) {
	fixture.SkipAllocs(t)
	type listener struct {
		Number int `json:"number"`
	}
	v := backings(port80)[1]
	without := testing.AllocsPerRun(100, func() { fixture.Must(convert.To[rule](v)) })
	with := testing.AllocsPerRun(100, func() { fixture.Must(convert.To[listener](v, convert.Names{"number": "port", "links": ""})) })
	if with != without {
		t.Errorf("%v allocations with a new Names each time, and %v with none", with, without)
	}
}

func TestAMapNeedOnlySuitTheAttributesThatItNames(t *testing.T) {
	endpoint := cty.ObjectVal(map[string]cty.Value{"host": cty.StringVal("h"), "port": cty.NullVal(cty.Number)})
	host := map[string]string{"host": "h"}
	wantFrom(t, host, endpoint.Type(), endpoint)
	wantFrom(t, &host, endpoint.Type(), endpoint)
	wantFrom(t, []map[string]string{host}, cty.Set(endpoint.Type()), cty.SetVal([]cty.Value{endpoint}))
	wantFrom(t, []map[string]string{}, cty.List(endpoint.Type()), cty.ListValEmpty(endpoint.Type()))
	wantFrom(t, map[string]string(nil), endpoint.Type(), cty.NullVal(endpoint.Type()))

	_, err := convert.From(map[string]string{"host": "h", "port": "s3cret"}, endpoint.Type())
	wantProblems(t, err, "port type")
	_, err = convert.From(map[string][]route{"rules": nil}, cty.Object(map[string]cty.Type{"rules": ruleList}))
	wantProblems(t, err, "rules.0.destination name")
}
