package nullable

import (
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/literal"
	"github.com/tfvalue/tfvalue/internal/tree"
)

func TestOnlyTheUsersEditReplacesAndOnlyAnIgnoredZeroWarns(t *testing.T) {
	const unset, off = `[{"name":"a"}]`, `[{"name":"a","flag":false}]`
	for _, c := range []struct {
		name, attr               string
		lifecycle                Lifecycle
		creating, edited, forced bool
		state, config, answer    string // answer is the SDK's plan
		want, warned, replacing  string
	}{
		{name: "in place", attr: "flag", state: `null`, config: `false`, want: `false`},
		{name: "a create", attr: "fixed", creating: true, state: `null`, config: `false`, want: `false`},
		{name: "an edit to zero", attr: "fixed", edited: true, state: `null`, config: `false`, want: `false`, replacing: "fixed"},
		{name: "an edit to null", attr: "fixed", edited: true, state: `false`, config: `null`, want: `null`, replacing: "fixed"},
		{name: "an edit with no Update", attr: "flag", lifecycle: Replaced, edited: true, state: `null`, config: `false`, want: `false`, replacing: "flag"},
		{name: "an edit that CustomizeDiff forces", attr: "list", forced: true, edited: true, state: unset, config: off, want: off, replacing: "list.flag"},
		{name: "drift that CustomizeDiff forces", attr: "list", forced: true, state: off, config: unset, want: off},
		{name: "a stored zero", attr: "fixed", state: `false`, config: `null`, want: `false`},
		{name: "a configured zero", attr: "fixed", state: `null`, config: `false`, want: `null`, warned: "fixed"},
		{name: "an unknown state", attr: "fixed_tags", state: `"?"`, config: `{}`, answer: `"?"`, want: `{}`},
		{name: "a change that the SDK sees", attr: "fixed", state: `null`, config: `true`, answer: `true`, want: `true`},
		{name: "a blank entry that the SDK planned away", attr: "fixed_tags", edited: true,
			state: `{"a":"x"}`, config: `{"a":"x","b":""}`, answer: `{"a":"x"}`, want: `{"a":"x","b":""}`, replacing: "fixed_tags"},
		{name: "a blank entry that the API dropped", attr: "fixed_tags",
			state: `{"a":"x"}`, config: `{"a":"x","b":""}`, answer: `{"a":"x"}`, want: `{"a":"x"}`, warned: "fixed_tags"},
		{name: "a blank entry that the API added", attr: "fixed_tags",
			state: `{"a":"x","b":""}`, config: `{"a":"x"}`, answer: `{"a":"x","b":""}`, want: `{"a":"x","b":""}`},
		{name: "a block that the SDK has stored as null", attr: "fixed_list", state: `[null]`, config: `[{"flag":false}]`, want: `[{}]`, warned: "fixed_list.flag"},
		{name: "an edit in a set", attr: "fixed_set", edited: true, state: unset, config: off, answer: unset, want: off, replacing: "fixed_set.flag"},
		{name: "an echo in a set", attr: "fixed_set", state: off, config: unset, answer: off, want: off},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := resource(t, c.lifecycle).Attr(c.attr)
			r := Review{Creating: c.creating, IsEdited: c.edited}
			if c.forced {
				r.Forced = []*sdkdata.Field{f}
			}
			check(t, f, r.Attribute(f, parse(f, c.config), parse(f, c.state), parse(f, c.answer)), c.want)
			if warned, replacing := pathsOf(r.IgnoredZeros), pathsOf(r.Replacing); warned != c.warned || replacing != c.replacing {
				t.Errorf("warned of %q and replacing %q, want %q and %q", warned, replacing, c.warned, c.replacing)
			}
		})
	}
}

func TestReviewFindsWhatTheSDKMissedInsideAListBlock(t *testing.T) {
	tags := &schema.Schema{Type: schema.TypeMap, Optional: true, ForceNew: true}
	f := alone(t, attributeBlocks(schema.TypeList, map[string]*schema.Schema{"tags": tags}), "it.tags")
	const stored, config = `[{"tags":{"a":"x"}}]`, `[{"tags":{"a":"x","b":""}}]`
	r := Review{}
	check(t, f, r.Attribute(f, parse(f, config), parse(f, stored), parse(f, stored)), stored)
	if held := pathsOf(r.IgnoredZeros); held != "it.tags" {
		t.Errorf("held %q", held)
	}
}

func TestReviewFindsAnEmptyListBlockThatTheSDKMissed(t *testing.T) {
	blocks := attributeBlocks(schema.TypeList, map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}})
	blocks.ForceNew = true
	f := alone(t, blocks, "it")
	r := Review{IsEdited: true}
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
		r := Review{IsEdited: true}
		r.Suppresses = func(_ *sdkdata.Field, key string, before, after tree.Value) bool {
			asked = append(asked, key, literal.Show(before), literal.Show(after))
			return c.suppress
		}
		check(t, f, r.Attribute(f, parse(f, `false`), parse(f, `null`), tree.Value{}), c.want)
		if !slices.Equal(asked, []string{"suppressed", "null", "false"}) || pathsOf(r.Replacing) != c.replacing || r.IgnoredZeros != nil {
			t.Errorf("suppress = %t: asked %q, held %q, replacing %q", c.suppress, asked, pathsOf(r.IgnoredZeros), pathsOf(r.Replacing))
		}
	}
}

func TestOnlyAKnownZeroWhereThereWasNoneIsAnAddedZero(t *testing.T) {
	root := resource(t, Updated)
	for _, c := range []struct {
		attr, after, before string
		want                bool
	}{
		{"flag", `false`, `null`, true}, {"flag", `null`, `null`, false}, {"flag", `null`, `false`, false},
		{"computed", `""`, `"a"`, true}, {"list", `[{"flag":false}]`, `[{}]`, true}, {"list", `[{}]`, `[{}]`, false},
	} {
		if f := root.Attr(c.attr); AddsZero(parse(f, c.after), parse(f, c.before)) != c.want {
			t.Errorf("%s from %s to %s: want %v", c.attr, c.before, c.after, c.want)
		}
	}
}
