package nullable

import "testing"

func TestResolveWrite(t *testing.T) {
	checkRule(t, ResolveWrite, []row{ // written, planned or stored
		{"an exact zero", "flag", `false`, `null`, `false`},
		{"an exact null", "flag", `null`, `false`, `null`},
		{"a plain zero keeps null", "flag", `"plain"`, `null`, `null`},
		{"a plain zero keeps zero", "flag", `"plain"`, `false`, `false`},
		{"a plain zero over a value", "flag", `"plain"`, `true`, `false`},
		{"a plain zero over an unknown", "flag", `"plain"`, `"?"`, `false`},
		{"a plain zero over nothing", "flag", `"plain"`, ``, `false`},
		{"an empty map keeps null", "tags", `"plain"`, `null`, `null`},
		{"a nil map keeps empty", "tags", `"nil"`, `{}`, `{}`},
		{"a nil map over a value", "tags", `"nil"`, `{"a":"x"}`, `null`},
		{"not Nullable", "ordinary", `"plain"`, `null`, `false`},
		{"list blocks go by index", "list",
			`[{"flag":"plain","port":"plain"},{"flag":"plain"},{"flag":"plain"}]`, `[{},{"flag":false}]`, `[{"port":0},{"flag":false},{"flag":false}]`},
		{"set blocks go by what the API has not rewritten", "set",
			`[{"name":"A","port":1,"flag":"plain"},{"name":"B","port":2,"flag":"plain"}]`, `[{"name":"b","port":2,"flag":false},{"name":"a","port":1}]`,
			`[{"name":"A","port":1},{"name":"B","port":2,"flag":false}]`},
	})
}

func TestUndoHidden(t *testing.T) {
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

func TestContradictions(t *testing.T) {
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

func TestKeepPrior(t *testing.T) {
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
