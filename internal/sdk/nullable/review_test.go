package nullable

import (
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/literal"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// recordOf returns the Record of a configuration, which is the zero Record for no text.
func recordOf(f *sdkdata.Field, config string) (r Record) {
	if config != "" {
		r.AddConfigured(f, parse(f, config), parse(f, config))
	}
	return r
}

func TestReview(t *testing.T) {
	const (
		unset = `[{"name":"a"}]`
		off   = `[{"name":"a","flag":false}]`
		later = `[{"name":"?","flag":false}]`
	)
	for _, c := range []struct {
		name, attr string
		lifecycle  Lifecycle
		creating   bool
		// applied and config are the last configuration and this one; answer is the SDK's plan.
		applied, state, config, answer string
		want, held, replacing          string
	}{
		{name: "in place", attr: "flag", state: `null`, config: `false`, want: `false`},
		{name: "a create", attr: "fixed", creating: true, state: `null`, config: `false`, want: `false`},
		{name: "an edit to zero", attr: "fixed", applied: `null`, state: `null`, config: `false`, want: `false`, replacing: "fixed"},
		{name: "an edit to null", attr: "fixed", applied: `false`, state: `false`, config: `null`, want: `null`, replacing: "fixed"},
		{name: "an edit with no Update", attr: "flag", lifecycle: Replaced, applied: `null`, state: `null`, config: `false`, want: `false`, replacing: "flag"},
		{name: "an edit to what is stored", attr: "fixed", applied: `null`, state: `false`, config: `false`, want: `false`},
		{name: "the API's echo", attr: "fixed", applied: `null`, state: `false`, config: `null`, want: `false`, held: "fixed"},
		{name: "no record", attr: "fixed", state: `null`, config: `false`, want: `null`, held: "fixed"},
		{name: "a change that the SDK sees", attr: "fixed", applied: `null`, state: `null`, config: `true`, answer: `true`, want: `true`},
		{name: "a blank entry that the SDK planned away", attr: "fixed_tags",
			applied: `{"a":"x"}`, state: `{"a":"x"}`, config: `{"a":"x","b":""}`, answer: `{"a":"x"}`, want: `{"a":"x","b":""}`, replacing: "fixed_tags"},
		{name: "a blank entry that the API dropped", attr: "fixed_tags",
			applied: `{"a":"x","b":""}`, state: `{"a":"x"}`, config: `{"a":"x","b":""}`, answer: `{"a":"x"}`, want: `{"a":"x"}`, held: "fixed_tags"},
		{name: "each list block by itself", attr: "fixed_list",
			applied: `[{},{}]`, state: `[{"flag":false},{}]`, config: `[{},{"flag":false}]`,
			want: `[{"flag":false},{"flag":false}]`, held: "fixed_list.flag", replacing: "fixed_list.flag"},
		{name: "a block that the SDK has stored as null", attr: "fixed_list", state: `[null]`, config: `[{"flag":false}]`, want: `[{}]`, held: "fixed_list.flag"},
		{name: "an edit in a set", attr: "fixed_set", applied: unset, state: unset, config: off, answer: unset, want: off, replacing: "fixed_set.flag"},
		{name: "an echo in a set", attr: "fixed_set", applied: unset, state: off, config: unset, answer: off, want: off, held: "fixed_set.flag"},
		{name: "drift that shifts the ranks of a set", attr: "fixed_set",
			applied: `[{"name":"a","flag":false},{"name":"b"}]`, state: `[{"name":"b","flag":false}]`, config: `[{"name":"a","flag":false},{"name":"b"}]`,
			want: `[{"name":"a","flag":false},{"name":"b","flag":false}]`, held: "fixed_set.flag"},
		{name: "a block with an unknown, before the SDK is asked", attr: "fixed_set", state: unset, config: later, want: later},
		{name: "an unknown block that cannot be a stored one", attr: "fixed_set",
			state: `[{"name":"a","port":1}]`, config: later, answer: later, want: later},
		{name: "an unknown block that may be held back", attr: "fixed_set", state: unset, config: later, answer: later, want: `[{"name":"?","flag":"?"}]`},
		{name: "an unknown block that may be an edit", attr: "fixed_set",
			applied: unset, state: unset, config: later, answer: later, want: later, replacing: "fixed_set.flag"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := resource(t, c.lifecycle).Attr(c.attr)
			r := Review{Applied: recordOf(f, c.applied), Configured: recordOf(f, c.config), Creating: c.creating}
			check(t, f, r.Attribute(f, parse(f, c.config), parse(f, c.state), parse(f, c.answer)), c.want)
			if held, replacing := pathsOf(r.Held), pathsOf(r.Replacing); held != c.held || replacing != c.replacing {
				t.Errorf("held %q and replacing %q, want %q and %q", held, replacing, c.held, c.replacing)
			}
		})
	}
}

func TestReviewFindsWhatTheSDKMissedInsideAListBlock(t *testing.T) {
	tags := &schema.Schema{Type: schema.TypeMap, Optional: true, ForceNew: true}
	f := alone(t, attributeBlocks(schema.TypeList, map[string]*schema.Schema{"tags": tags}), "it.tags")
	const stored, config = `[{"tags":{"a":"x"}}]`, `[{"tags":{"a":"x","b":""}}]`
	r := Review{Configured: recordOf(f, config)}
	check(t, f, r.Attribute(f, parse(f, config), parse(f, stored), parse(f, stored)), stored)
	if held := pathsOf(r.Held); held != "it.tags" {
		t.Errorf("held %q", held)
	}
}

func TestReviewFindsAnEmptyListBlockThatTheSDKMissed(t *testing.T) {
	blocks := attributeBlocks(schema.TypeList, map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}})
	blocks.ForceNew = true
	f := alone(t, blocks, "it")
	r := Review{Applied: recordOf(f, `[]`), Configured: recordOf(f, `[{}]`)}
	check(t, f, r.Attribute(f, parse(f, `[{}]`), parse(f, `[]`), parse(f, `[]`)), `[{}]`)
	if replacing := pathsOf(r.Replacing); replacing != "it" {
		t.Errorf("replacing %q", replacing)
	}
}

func TestReviewAsksSuppressorsFirst(t *testing.T) {
	f := resource(t, Updated).Attr("suppressed")
	for _, c := range []struct {
		suppress        bool
		want, replacing string
	}{{true, `null`, ""}, {false, `false`, "suppressed"}} {
		var asked []string
		r := Review{Applied: recordOf(f, `null`), Configured: recordOf(f, `false`)}
		r.Suppresses = func(_ *sdkdata.Field, key string, before, after tree.Value) bool {
			asked = append(asked, key, literal.Show(before), literal.Show(after))
			return c.suppress
		}
		check(t, f, r.Attribute(f, parse(f, `false`), parse(f, `null`), tree.Value{}), c.want)
		if !slices.Equal(asked, []string{"suppressed", "null", "false"}) || pathsOf(r.Replacing) != c.replacing || r.Held != nil {
			t.Errorf("suppress = %t: asked %q, held %q, replacing %q", c.suppress, asked, pathsOf(r.Held), pathsOf(r.Replacing))
		}
	}
}
