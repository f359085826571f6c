package nullable

import "testing"

func TestASetBlockThatHasNotChangedStaysAsStored(t *testing.T) {
	checkRule(t, WithStoredBlocks, []row{ // planned or refreshed, stored
		{"a create", "set", `[{"port":0}]`, ``, `[{"port":0}]`},
		{"a Nullable zero is a change", "set", `[{"flag":false,"port":0}]`, `[{}]`, `[{"flag":false,"port":0}]`},
		{"any other zero is none", "set",
			`[{"name":"a","port":0},{"name":"b","flag":false}]`, `[{"name":"b"},{"name":"a"}]`, `[{"name":"a"},{"name":"b","flag":false}]`},
		{"a block that the SDK has stored twice", "set", `[{"name":"a"}]`, `[{"name":"a"},{"name":"a","port":0}]`, `[{"name":"a"},{"name":"a","port":0}]`},
		{"a list is the SDK's", "list", `[{"name":"a","port":0}]`, `[{"name":"a"}]`, `[{"name":"a","port":0}]`},
	})
}
