package nullable

import (
	"fmt"
	"maps"
	"testing"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

type outlines = map[string]string

// These texts are in users' state, so a change to one of them needs a new key.
func TestANoteHasOnlyWhereThereIsNullAndWhereZero(t *testing.T) {
	root := resource(t, Updated)
	for _, c := range []struct{ attr, stored, want string }{
		{"fixed", `null`, "n"},
		{"fixed", `false`, "z"},
		{"fixed", `true`, "v"},
		{"fixed_tags", `{}`, "z"},
		{"fixed_tags", `{"a":"secret","b":""}`, "(vz)"},
		{"fixed_list", `[{"name":"b","flag":false},{"name":"a"}]`, "((z)(n))"},
		{"fixed_set", `[{"name":"a","flag":false},{"name":"b"}]`, "((n)(z))"},
		{"fixed_set", `[{"name":"a"},{"name":"b","flag":false}]`, "((n)(z))"},
	} {
		var r Record
		f := root.Attr(c.attr)
		r.Note(f, parse(f, c.stored))
		if !maps.Equal(r.AsConfigured, outlines{c.attr: c.want}) || !r.IsAsConfigured(f, parse(f, c.stored)) {
			t.Errorf("%s = %s: got %v, want %s", c.attr, c.stored, r.AsConfigured, c.want)
		}
	}
}

func TestANoteDoesNotHoldForStateThatAnotherReleaseHasChanged(t *testing.T) {
	f := resource(t, Updated).Attr("fixed")
	for _, r := range []Record{{}, {AsConfigured: outlines{"fixed": "n"}}} {
		if r.IsAsConfigured(f, parse(f, `false`)) {
			t.Errorf("%v holds for false", r)
		}
	}
}

func TestStateIsAsConfiguredOnlyIfEachBlockIs(t *testing.T) {
	root := resource(t, Updated)
	for _, c := range []struct {
		attr, stored, config string
		want                 bool
	}{
		{"fixed", `false`, `false`, true},
		{"fixed", `false`, `null`, false},
		{"computed", `"a"`, `null`, true},
		{"lower", `"a"`, `"A"`, true},
		{"lower", `""`, `null`, false},
		{"fixed_set", `[{"name":"a","port":0}]`, `[{"name":"a"}]`, true},
		{"fixed_set", `[{"name":"a","flag":false},{"name":"b"}]`, `[{"name":"a"},{"name":"b","flag":false}]`, false},
	} {
		f := root.Attr(c.attr)
		if got := IsStoredAsConfigured(f, parse(f, c.stored), parse(f, c.config)); got != c.want {
			t.Errorf("%s is %s and configured as %s: got %t", c.attr, c.stored, c.config, got)
		}
	}
}

func TestARecordTakesThePlaceOfAnyOtherInPrivateData(t *testing.T) {
	full := Record{AsConfigured: outlines{"fixed": "z"}, Native: []string{"extra"}}
	const stored = `"tfvalue.v3":{"as_configured":{"fixed":"z"},"native":["extra"]}`
	for _, c := range []struct {
		name          string
		record        Record
		private, want string
	}{
		{"no private data", full, ``, `{` + stored + `}`},
		{"null private data", full, `null`, `{` + stored + `}`},
		{"beside the SDK's", full, `{"schema_version":"1"}`, `{"schema_version":"1",` + stored + `}`},
		{"in place of others", full, `{"tfvalue.v1":{},"tfvalue.v2":{},"tfvalue.v3":{"native":["old"]}}`, `{` + stored + `}`},
		{"only Native names", Record{Native: []string{"extra"}}, ``, `{"tfvalue.v3":{"native":["extra"]}}`},
		{"unreadable data stays", full, `[1`, `[1`},
		{"nothing to add", Record{}, `{ "b":1, "a":2 }`, `{ "b":1, "a":2 }`},
		{"nothing left", Record{}, `{"a":2,` + stored + `}`, `{"a":2}`},
	} {
		if got := string(c.record.AddTo([]byte(c.private))); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestARecordOfAnyReleaseIsRead(t *testing.T) {
	root := resource(t, Updated)
	v1 := func(body string) string { return `{"tfvalue.v1":` + body + `}` }
	v2 := func(configured string) string { return `{"tfvalue.v2":{"configured":` + configured + `}}` }
	const list, set = `[{},{"flag":false}]`, `[{"name":"b"},{"name":"a","flag":false}]`
	for _, c := range []struct{ name, private, attr, stored, want string }{
		{"no data", ``, "fixed", `null`, ""},
		{"only the SDK's", `{"schema_version":"1"}`, "fixed", `null`, ""},
		{"cut short", `{"tfvalue.v3":{`, "fixed", `null`, ""},
		{"of another type", `{"tfvalue.v3":{"as_configured":{"fixed":"z"},"native":1}}`, "fixed", `false`, ""},
		{"a later format", `{"tfvalue.v4":{"as_configured":{"fixed":"z"}}}`, "fixed", `false`, ""},
		{"v3 before the others", `{"tfvalue.v1":{"exact":["fixed"]},"tfvalue.v3":{"as_configured":{"fixed":"z"}}}`, "fixed", `null`, "z"},

		{"v2 as configured", v2(`{"fixed":"z"}`), "fixed", `false`, "z"},
		{"v2 after drift", v2(`{"fixed":"n"}`), "fixed", `false`, ""},
		{"v2 with no entry", v2(`{}`), "fixed", `false`, ""},
		{"v2 of what is changed in place", v2(`{}`), "flag", `false`, ""},
		{"v2 of a map that has lost an entry", v2(`{"fixed_tags":"(vz)"}`), "fixed_tags", `{"a":"x"}`, ""},
		{"v2 of a list", v2(`{"fixed_list.0.flag":"n","fixed_list.1.flag":"z"}`), "fixed_list", list, "((n)(z))"},
		{"v2 of a list that has drifted", v2(`{"fixed_list.0.flag":"n","fixed_list.1.flag":"n"}`), "fixed_list", list, ""},
		{"v2 of a set", v2(`{"fixed_set":"((z)(n))"}`), "fixed_set", set, "((n)(z))"},
		{"v2 of a set whose blocks have swapped", v2(`{"fixed_set":"((n)(z))"}`), "fixed_set", set, ""},

		{"v1 with a null", v1(`{"exact":["fixed"]}`), "fixed", `null`, "n"},
		{"v1 with its own zero", v1(`{"exact":["fixed"],"zeros":{"fixed":1}}`), "fixed", `false`, "z"},
		{"v1 with another's zero", v1(`{"exact":["fixed"]}`), "fixed", `false`, ""},
		{"v1 with nothing exact", v1(`{}`), "fixed", `null`, ""},
		{"v1 of what is changed in place", v1(`{"exact":["flag"]}`), "flag", `null`, ""},
		{"v1 with blocks", v1(`{"exact":["fixed_list.flag"],"zeros":{"fixed_list.flag":1}}`), "fixed_list", list, "((n)(z))"},
		{"v1 with blocks that have drifted", v1(`{"exact":["fixed_list.flag"]}`), "fixed_list", list, ""},
	} {
		state := parse(root, fmt.Sprintf(`{%q: %s}`, c.attr, c.stored))
		if got := ReadRecord([]byte(c.private), []*sdkdata.Field{root.Attr(c.attr)}, state).AsConfigured[c.attr]; got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	if got := ReadRecord([]byte(v1(`{"exact":["fixed"]}`)), root.Fields, parse(root, `null`)); got.AsConfigured != nil {
		t.Errorf("with no object: got %v", got)
	}
}
