package nullable

import "testing"

func TestAgainstPrior(t *testing.T) {
	checkRule(t, AgainstPrior, []row{ // planned, prior
		{"a create", "list", `[{"port":0}]`, ``, `[{"port":0}]`},
		{"a Nullable zero is a change", "flag", `false`, `null`, `false`},
		{"a Nullable null is a change", "flag", `null`, `false`, `null`},
		{"any other zero is none", "list", `[{"name":"a","port":0}]`, `[{"name":"a"}]`, `[{"name":"a"}]`},
		{"a changed list is as planned", "list", `[{"flag":false,"port":0}]`, `[{}]`, `[{"flag":false,"port":0}]`},
		{"an unchanged set block is as stored", "set",
			`[{"name":"a","port":0},{"name":"b","flag":false}]`, `[{"name":"b"},{"name":"a"}]`, `[{"name":"a"},{"name":"b","flag":false}]`},
		{"a zero waits for an unknown that may be no change", "list",
			`[{"name":"?","port":0}]`, `[{"name":"a"}]`, `[{"name":"?","port":"?"}]`},
		{"a Nullable zero does not wait", "list", `[{"name":"?","flag":false}]`, `[{"name":"a"}]`, `[{"name":"?","flag":false}]`},
		{"nothing waits beside a certain change", "list",
			`[{"name":"?","port":0,"flag":true}]`, `[{"name":"a"}]`, `[{"name":"?","port":0,"flag":true}]`},
	})
}
