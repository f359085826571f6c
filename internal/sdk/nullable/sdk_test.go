package nullable

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

func TestTheSDKIsShownZerosOnlyInSetsAndComputedCollections(t *testing.T) {
	checkRule(t, func(f *sdkdata.Field, v, _ tree.Value) tree.Value { return ForSDK(f, v) }, []row{
		{"a scalar keeps its null", "flag", `null`, ``, `null`},
		{"so does a Computed one", "computed", `null`, ``, `null`},
		{"and a collection", "tags", `null`, ``, `null`},
		{"and a list block", "list", `[{"name":"a"}]`, ``, `[{"name":"a"}]`},
		{"a Computed collection is empty", "zones", `null`, ``, `[]`},
		{"a set block has zeros", "set", `[{"name":"a"},{"flag":true}]`, ``, `[{"name":"a","flag":false,"port":0},{"name":"","flag":true,"port":0}]`},
	})
}

func restoring(deferTo sdkdata.Trait) func(f *sdkdata.Field, answer, want tree.Value) tree.Value {
	return func(f *sdkdata.Field, answer, want tree.Value) tree.Value { return Restore(f, answer, want, deferTo) }
}

func TestTheSDKsAnswerGetsTheNullsAndZerosThatWereWanted(t *testing.T) {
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
		{"a set block that the SDK lost", "set", `[]`, `[{"name":"a","flag":false}]`, `[{"name":"a","flag":false}]`},
		{"an empty one is as the SDK would have it", "set", `[]`, `[{"flag":false}]`, `[{"name":"","flag":false}]`},
		{"a set block owes nothing to the SDK's", "set", `[{"name":"a","flag":false,"port":0}]`, `[{"name":"a"},{"name":"b"}]`, `[{"name":"a"},{"name":"b"}]`},
		{"an empty one has no map", "mixed_set", `[]`, `[{"tags":{},"list":[]}]`, `[{"name":"","keys":[],"list":[]}]`},
		{"an unknown leaves its siblings unset", "set", `[]`, `[{"port":"?"}]`, `[{"name":"","port":"?"}]`},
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

func TestAPlanIsUnknownWhereANullableIsConfiguredSo(t *testing.T) {
	checkRule(t, KeepUnknowns, []row{ // planned, configured
		{"one that the SDK lost", "flag", `true`, `"?"`, `"?"`},
		{"in a block", "list", `[{"flag":true}]`, `[{"flag":"?"}]`, `[{"flag":"?"}]`},
		{"not Nullable", "ordinary", `true`, `"?"`, `true`},
		{"a suppressed one", "suppressed", `true`, `"?"`, `true`},
	})
}

func TestOnlyAnElementOfANullableCollectionIsAnEntry(t *testing.T) {
	root := resource(t, Updated)
	for path, want := range map[string]bool{"tags.a": true, "zones.0": true, "tags": false, "list.0": false, "list.0.flag": false, "missing": false} {
		if got := IsEntry(root.Below(path, 0)); got != want {
			t.Errorf("%s: got %t, want %t", path, got, want)
		}
	}
}

func TestANullThatIsNotNullableGivesWayToAStoredZero(t *testing.T) {
	checkRule(t, WithBlanksOf, []row{
		{"in a set", "set", `[{"name":"a"},{"name":"b"}]`, `[{"name":"b","flag":false,"port":0}]`, `[{"name":"a"},{"name":"b","port":0}]`},
		{"in a list", "list", `[{}]`, `[{"name":"","port":1}]`, `[{"name":""}]`},
		{"a zero stays", "list", `[{"port":0}]`, `[{}]`, `[{"port":0}]`},
	})
}
