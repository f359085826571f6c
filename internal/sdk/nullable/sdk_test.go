package nullable

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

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
		{"a block beside a lost one is the SDK's", "set", `[{"name":"a","port":0}]`, `[{"name":"a"},{"name":"b"}]`, `[{"name":"a","port":0},{"name":"b"}]`},
		{"an empty one has no map", "mixed_set", `[]`, `[{"tags":{},"list":[]}]`, `[{"name":"","keys":[],"list":[]}]`},
		{"the SDK may yet plan a lost block with an unknown", "mixed_set", `[]`,
			`[{"name":"?","flag":false,"keys":["a"],"list":[{"name":"b"}]}]`, `[{"name":"?","flag":false,"keys":["a"],"tags":"?","list":[{"name":"b","port":"?","flag":"?"}]}]`},
		{"a list that the SDK lost", "list", `[]`, `[{"flag":false}]`, `[{"flag":false}]`},
		{"a list block at its index", "list", `[{"name":"a"}]`, `[{"name":"A","flag":false}]`, `[{"name":"a","flag":false}]`},
		{"a set block that the SDK made up", "set", `[{"name":"a"},{"flag":false}]`, `[{"name":"a"}]`, `[{"name":"a"}]`},
	})
}

func TestRestoreDefersToASet(t *testing.T) {
	checkRule(t, restoring(sdkdata.Set), []row{
		{"its blocks stand, with our nulls", "set", `[{"name":"a","flag":false}]`, `[{"name":"a"},{"name":"b"}]`, `[{"name":"a"}]`},
	})
}

func TestRestoreDefersToTheProvidersFunctions(t *testing.T) {
	same := func(_, _, _ string, _ *schema.ResourceData) bool { return true }
	setOf := func(name schema.Schema, adjust func(*schema.Schema)) *sdkdata.Field {
		name.Type, name.Optional = schema.TypeString, true
		set := attributeBlocks(schema.TypeSet, map[string]*schema.Schema{"name": &name})
		adjust(set)
		return alone(t, set, "it")
	}
	suppressed := setOf(schema.Schema{}, func(s *schema.Schema) { s.DiffSuppressFunc = same })
	hashed := setOf(schema.Schema{}, func(s *schema.Schema) { s.Set = func(any) int { return 1 } })
	rewritten := setOf(schema.Schema{DiffSuppressFunc: same}, func(*schema.Schema) {})
	const a, b = `[{"name":"a"}]`, `[{"name":"b"}]`
	for name, c := range map[string]struct {
		f                    *sdkdata.Field
		answer, want, result string
	}{
		"a suppressed removal":        {suppressed, a, `[]`, a},
		"a custom hash":               {hashed, a, b, a},
		"but not where it lost all":   {hashed, `[]`, b, b},
		"a suppressed field":          {rewritten, a, b, a},
		"but not in place of nothing": {rewritten, a, `[]`, `[]`},
	} {
		t.Run(name, func(t *testing.T) {
			check(t, c.f, Restore(c.f, parse(c.f, c.answer), parse(c.f, c.want), sdkdata.Rewritten), c.result)
		})
	}
}

func TestKeepUnknowns(t *testing.T) {
	checkRule(t, KeepUnknowns, []row{ // planned, configured
		{"one that the SDK lost", "flag", `true`, `"?"`, `"?"`},
		{"in a block", "list", `[{"flag":true}]`, `[{"flag":"?"}]`, `[{"flag":"?"}]`},
		{"not Nullable", "ordinary", `true`, `"?"`, `true`},
		{"a suppressed one", "suppressed", `true`, `"?"`, `true`},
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
