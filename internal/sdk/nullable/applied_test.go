package nullable

import "testing"

func TestOnlyChangesThatTheSDKCannotSeeAreUndone(t *testing.T) {
	root := resource(t, Updated)
	for _, c := range []struct{ name, attr, after, before, want, changed string }{
		{"null to zero", "flag", `false`, `null`, `null`, "flag"},
		{"zero to null", "tags", `null`, `{}`, `{}`, "tags"},
		{"an emptied Computed string", "computed", `""`, `"a"`, `"a"`, "computed"},
		{"a change that the SDK sees", "flag", `null`, `true`, `null`, ""},
		{"a create", "flag", `false`, ``, `false`, ""},
		{"an emptied string that is not Computed", "lower", `""`, `"a"`, `""`, ""},
		{"not Nullable", "ordinary", `false`, `null`, `false`, ""},
		{"named once for all blocks", "list", `[{"flag":false,"name":"b"},{}]`, `[{"name":"a"},{"flag":false}]`, `[{"name":"b"},{"flag":false}]`, "list.flag"},
		{"a new set block", "set", `[{"flag":false,"name":"b"}]`, `[{"name":"a"}]`, `[{"flag":false,"name":"b"}]`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := root.Attr(c.attr)
			got, changed := UndoHidden(f, parse(f, c.after), parse(f, c.before))
			check(t, f, got, c.want)
			if got := pathsOf(changed); got != c.changed {
				t.Errorf("changed %q, want %q", got, c.changed)
			}
		})
	}
}

func TestOnlyNullAgainstZeroContradictsAPlan(t *testing.T) {
	root := resource(t, Updated)
	for _, c := range []struct{ name, attr, state, plan, config, want string }{
		{"zero for null", "flag", `false`, `null`, `null`, "flag"},
		{"null for zero", "flag", `null`, `false`, `false`, "flag"},
		{"as planned", "flag", `false`, `false`, `false`, ""},
		{"another value", "flag", `true`, `null`, `null`, ""},
		{"Computed and left out", "computed", `""`, `null`, `null`, ""},
		{"Computed and configured", "computed", `null`, `""`, `""`, "computed"},
		{"in a block", "set", `[{"name":"a","flag":false}]`, `[{"name":"a"}]`, `[{"name":"a"}]`, "set.flag"},
	} {
		f := root.Attr(c.attr)
		if got := pathsOf(Contradictions(f, parse(f, c.state), parse(f, c.plan), parse(f, c.config))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAFailedUpdateKeepsThePriorValueOfWhatIsNullable(t *testing.T) {
	checkRule(t, KeepPrior, []row{ // the state of a failed update, the prior state
		{"Nullable", "flag", `true`, `null`, `null`},
		{"not Nullable", "ordinary", `true`, `null`, `true`},
		{"only the Nullable part of a list block", "list", `[{"name":"b","flag":true}]`, `[{"name":"a"}]`, `[{"name":"b"}]`},
		{"a block that the SDK has as null", "list", `[null]`, `[{"flag":false}]`, `[{"flag":false}]`},
		{"all of a list that has grown", "list", `[{"name":"b"},{"name":"a"}]`, `[{"name":"a"}]`, `[{"name":"a"}]`},
		{"a block that was stored as null", "list", `[{"name":"a","flag":true}]`, `[null]`, `[{"name":"a"}]`},
		{"all of a set", "set", `[{"name":"b"}]`, `[{"name":"a"}]`, `[{"name":"a"}]`},
	})
}
