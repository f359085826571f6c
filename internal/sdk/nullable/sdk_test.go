package nullable

import (
	"errors"
	"testing"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

func TestForSDK(t *testing.T) {
	checkRule(t, func(f *sdkdata.Field, v, _ tree.Value) tree.Value { return ForSDK(f, v) }, []row{
		{"a scalar keeps its null", "flag", `null`, ``, `null`},
		{"so does a Computed one", "computed", `null`, ``, `null`},
		{"and a collection", "tags", `null`, ``, `null`},
		{"and a list block", "list", `[{"name":"a"}]`, ``, `[{"name":"a"}]`},
		{"a Computed collection is empty", "zones", `null`, ``, `[]`},
		{"a set block has zeros for what is Nullable", "set", `[{"name":"a"},{"flag":true}]`, ``, `[{"name":"a","flag":false},{"flag":true}]`},
	})
}

func restoring(deferTo sdkdata.Trait) func(f *sdkdata.Field, answer, want tree.Value) tree.Value {
	return func(f *sdkdata.Field, answer, want tree.Value) tree.Value { return Restore(f, answer, want, deferTo) }
}

func TestRestore(t *testing.T) {
	checkRule(t, restoring(sdkdata.Rewritten), []row{ // the SDK's answer, what we want
		{"not Nullable", "ordinary", `false`, `null`, `false`},
		{"null", "flag", `false`, `null`, `null`},
		{"zero", "flag", `null`, `false`, `false`},
		{"nothing wanted", "flag", `false`, ``, `false`},
		{"the SDK says whether it computes", "computed", `"old"`, `"?"`, `"old"`},
		{"an empty string is not to be computed", "computed", `"?"`, `""`, `""`},
		{"nor is an empty list", "zones", `"?"`, `[]`, `[]`},
		{"a list with an unknown stays unknown", "zones", `"?"`, `["a","?"]`, `"?"`},
		{"an emptied Computed string", "computed", `"old"`, `""`, `""`},
		{"blank entries", "tags", `{"a":"x"}`, `{"a":"x","b":""}`, `{"a":"x","b":""}`},
		{"a StateFunc has the last word", "lower", `"abc"`, `"ABC"`, `"abc"`},
		{"but not on null", "lower", `""`, `null`, `null`},
		{"only the Nullable part of a block", "list", `[{"flag":false,"port":0}]`, `[{}]`, `[{"port":0}]`},
		{"a block that the SDK has as null", "list", `[null]`, `[{"flag":false}]`, `[{"flag":false}]`},
		{"set blocks are matched by content", "set",
			`[{"name":"a","flag":false,"port":0},{"name":"b","flag":false,"port":0}]`, `[{"name":"b","flag":false},{"name":"a"}]`,
			`[{"name":"a","port":0},{"name":"b","flag":false,"port":0}]`},
		{"a set block that the SDK lost", "set", `[]`, `[{"name":"a","flag":false}]`, `[{"name":"a","flag":false}]`},
		{"an empty one is as the SDK would have it", "set", `[]`, `[{"flag":false}]`, `[{"name":"","flag":false}]`},
		{"a set block that the SDK made up", "set", `[{"name":"a"},{"flag":false}]`, `[{"name":"a"}]`, `[{"name":"a"}]`},
	})
}

func TestRestoreDefersToASet(t *testing.T) {
	checkRule(t, restoring(sdkdata.Set), []row{
		{"its blocks stand, with our nulls", "set", `[{"name":"a","flag":false}]`, `[{"name":"a"},{"name":"b"}]`, `[{"name":"a"}]`},
	})
}

func TestCheckTwins(t *testing.T) {
	const twins = `[{"name":"a"},{"name":"a","flag":false}]`
	root := resource(t, Updated)
	for _, c := range []struct {
		name, attr, configured, prior string
		refused                       bool
	}{
		{"null beside false", "set", twins, ``, true},
		{"one added to the other", "set", twins, `[{"name":"a"}]`, true},
		{"as stored", "set", twins, twins, false},
		{"in a list", "list", twins, ``, false},
		{"null beside true", "set", `[{"name":"a"},{"name":"a","flag":true}]`, ``, false},
		{"they may yet differ", "set", `[{"name":"?"},{"name":"?","flag":false}]`, ``, false},
	} {
		f := root.Attr(c.attr)
		err := CheckTwins(f, parse(f, c.configured), parse(f, c.prior)).Err()
		if c.refused && !errors.Is(err, errTwins) || !c.refused && err != nil {
			t.Errorf("%s: got %v, want refused = %t", c.name, err, c.refused)
		}
	}
}

func TestIsEntry(t *testing.T) {
	root := resource(t, Updated)
	for path, want := range map[string]bool{"tags.a": true, "zones.0": true, "tags": false, "list.0": false, "list.0.flag": false, "missing": false} {
		if got := IsEntry(root.Below(path, 0)); got != want {
			t.Errorf("%s: got %t, want %t", path, got, want)
		}
	}
}
