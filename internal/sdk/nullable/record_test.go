package nullable

import (
	"maps"
	"reflect"
	"testing"
)

type outlines = map[string]string

// These texts are in users' state, so a change to one of them needs a new key.
func TestAddConfigured(t *testing.T) {
	root := resource(t, Updated)
	for _, c := range []struct {
		attr, config string
		want         outlines
	}{
		{"flag", `false`, nil},
		{"set", `[{"flag":false}]`, nil},
		{"fixed", `null`, outlines{"fixed": "n"}},
		{"fixed", `false`, outlines{"fixed": "z"}},
		{"fixed", `true`, outlines{"fixed": "v"}},
		{"fixed", `"?"`, outlines{"fixed": "?"}},
		{"fixed_tags", `{}`, outlines{"fixed_tags": "z"}},
		{"fixed_tags", `{"a":"secret","b":"","c":null}`, outlines{"fixed_tags": "(vz)"}},
		{"fixed_list", `[{"name":"b","flag":false},{"name":"a"}]`, outlines{"fixed_list.0.flag": "z", "fixed_list.1.flag": "n"}},
		{"fixed_set", `[{"name":"b","flag":false},{"name":"a"}]`, outlines{"fixed_set": "((n)(z))", "fixed_set.0.flag": "n", "fixed_set.1.flag": "z"}},
		{"fixed_set", `[{"name":"a"},{"name":"b","flag":false}]`, outlines{"fixed_set": "((n)(z))", "fixed_set.0.flag": "n", "fixed_set.1.flag": "z"}},
		{"fixed_set", `[{"name":"a","flag":false},{"name":"b"}]`, outlines{"fixed_set": "((z)(n))", "fixed_set.0.flag": "z", "fixed_set.1.flag": "n"}},
	} {
		if got := recordOf(root.Attr(c.attr), c.config).Configured; !maps.Equal(got, c.want) {
			t.Errorf("%s = %s: got %v, want %v", c.attr, c.config, got, c.want)
		}
	}
}

func TestAddTo(t *testing.T) {
	full := Record{Configured: outlines{"fixed": "z"}, Native: []string{"extra"}}
	const stored = `"tfvalue.v2":{"configured":{"fixed":"z"},"native":["extra"]}`
	for _, c := range []struct {
		name          string
		record        Record
		private, want string
	}{
		{"no private data", full, ``, `{` + stored + `}`},
		{"null private data", full, `null`, `{` + stored + `}`},
		{"beside the SDK's", full, `{"schema_version":"1"}`, `{"schema_version":"1",` + stored + `}`},
		{"in place of others", full, `{"tfvalue.v1":{},"tfvalue.v2":{"native":["old"]}}`, `{` + stored + `}`},
		{"unreadable data stays", full, `[1`, `[1`},
		{"nothing to add", Record{}, `{ "b":1, "a":2 }`, `{ "b":1, "a":2 }`},
		{"nothing left", Record{}, `{"a":2,` + stored + `}`, `{"a":2}`},
	} {
		if got := string(c.record.AddTo([]byte(c.private))); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestReadRecord(t *testing.T) {
	root := resource(t, Updated)
	natives := map[string]bool{"ordinary": true, "extra": false} // ordinary stands in for a ForceNew one
	for _, c := range []struct {
		name, private, state string
		want                 Record
		migrated             bool
	}{
		{"no data", ``, `{}`, Record{}, false},
		{"only the SDK's", `{"schema_version":"1"}`, `{}`, Record{}, false},
		{"cut short", `{"tfvalue.v2":{`, `{}`, Record{}, false},
		{"of another type", `{"tfvalue.v2":{"configured":{"fixed":"z"},"native":1}}`, `{}`, Record{}, false},
		{"a later format", `{"tfvalue.v3":{"configured":{"fixed":"z"}}}`, `{}`, Record{}, false},
		{"v2", `{"tfvalue.v2":{"configured":{"fixed":"z"},"native":["extra"]}}`, `{}`, Record{outlines{"fixed": "z"}, []string{"extra"}}, false},
		{"v2 before v1", `{"tfvalue.v1":{"exact":["fixed"]},"tfvalue.v2":{"configured":{"fixed":"z"}}}`, `{}`, Record{Configured: outlines{"fixed": "z"}}, false},
		{"v1 with a null", `{"tfvalue.v1":{"exact":["fixed","flag"]}}`, `{}`, Record{Configured: outlines{"fixed": "n"}}, true},
		{"v1 with its own zero", `{"tfvalue.v1":{"exact":["fixed"],"zeros":{"fixed":1}}}`, `{"fixed":false}`, Record{Configured: outlines{"fixed": "z"}}, true},
		{"v1 with another's zero", `{"tfvalue.v1":{"exact":["fixed"]}}`, `{"fixed":false}`, Record{}, true},
		{"v1 with nothing exact", `{"tfvalue.v1":{}}`, `{}`, Record{}, true},
		{"v1 with blocks", `{"tfvalue.v1":{"exact":["fixed_list.flag"],"zeros":{"fixed_list.flag":1}}}`, `{"fixed_list":[{},{"flag":false}]}`,
			Record{Configured: outlines{"fixed_list.0.flag": "n", "fixed_list.1.flag": "z"}}, true},
		{"v1 with Native attributes", `{"tfvalue.v1":{"exact":["extra","ordinary","gone"]}}`, `{"ordinary":false}`,
			Record{outlines{"ordinary": "z"}, []string{"extra"}}, true},
		{"v1 with no object", `{"tfvalue.v1":{"exact":["fixed"]}}`, `null`, Record{}, false},
	} {
		got, migrated := ReadRecord([]byte(c.private), root, parse(root, c.state), natives)
		if !reflect.DeepEqual(got, c.want) || migrated != c.migrated {
			t.Errorf("%s: got %v, %t, want %v, %t", c.name, got, migrated, c.want, c.migrated)
		}
	}
}
