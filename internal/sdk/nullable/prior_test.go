package nullable

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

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
		{"a zero waits in a set block that may be a stored one", "set", `[{"name":"?","port":0}]`, `[{"name":"a"}]`, `[{"name":"?","port":"?"}]`},
		{"but not in one that cannot be", "set", `[{"name":"?","port":0}]`, `[{"name":"a","flag":true}]`, `[{"name":"?","port":0}]`},
		{"nor in one that is known", "set", `[{"name":"?"},{"name":"b","port":0}]`, `[{"name":"a"}]`, `[{"name":"?"},{"name":"b","port":0}]`},
		{"a map may lose an unknown entry", "mixed_set", `[{"name":"","tags":{"a":"x","b":"?"}}]`, `[{"tags":{"a":"x"}}]`, `[{"name":"?","tags":{"a":"x","b":"?"}}]`},
		{"a set may merge an unknown element", "mixed_set", `[{"name":"","keys":["x","?"]}]`, `[{"keys":["x"]}]`, `[{"name":"?","keys":["x","?"]}]`},
		{"a list keeps its length", "mixed_set", `[{"name":"","list":[{"name":"?"},{}]}]`, `[{"list":[{"name":"a"}]}]`, `[{"name":"","list":[{"name":"?"},{}]}]`},
		{"an unknown list may have any", "mixed_set", `[{"name":"","list":"?"}]`, `[{"list":[{"name":"a"}]}]`, `[{"name":"?","list":"?"}]`},
		{"nothing waits beside a certain change", "list",
			`[{"name":"?","port":0,"flag":true}]`, `[{"name":"a"}]`, `[{"name":"?","port":0,"flag":true}]`},
	})
}

func TestOnlyAConfiguredUnknownLeavesTheLengthOfASetWithTwinsOpen(t *testing.T) {
	f := alone(t, &schema.Schema{Type: schema.TypeSet, Optional: true, ConfigMode: schema.SchemaConfigModeAttr, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
		"port": {Type: schema.TypeInt, Optional: true},
		"zone": {Type: schema.TypeString, Optional: true, Computed: true},
	}}}, "it")
	twins := parse(f, `[{"zone":"a"},{"zone":"a","port":0}]`)
	check(t, f, AgainstPrior(f, parse(f, `[{"zone":"a","port":"?"}]`), twins), `"?"`)
	check(t, f, AgainstPrior(f, parse(f, `[{"zone":"?","port":1}]`), twins), `[{"zone":"?","port":1}]`)
}
