package nullable

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func TestASetBlockThatHasNotChangedStaysAsStored(t *testing.T) {
	checkRule(t, WithStoredBlocks, []row{ // planned or refreshed, stored
		{"a create", "set", `[{"port":0}]`, ``, `[{"port":0}]`},
		{"a Nullable zero is a change", "set", `[{"flag":false,"port":0}]`, `[{}]`, `[{"flag":false,"port":0}]`},
		{"any other zero is none", "set",
			`[{"name":"a","port":0},{"name":"b","flag":false}]`, `[{"name":"b"},{"name":"a"}]`, `[{"name":"a"},{"name":"b","flag":false}]`},
		{"a block that the SDK has stored twice", "set", `[{"name":"a"}]`, `[{"name":"a"},{"name":"a","port":0}]`, `[{"name":"a"},{"name":"a","port":0}]`},
		{"in a set that the SDK sees change, an unknown may turn out as any block", "set",
			`[{"name":"a"},{"name":"b"}]`, `[{"name":"a","port":0}]`, `[{"name":"a"},{"name":"b"}]`},
		{"a list is the SDK's", "list", `[{"name":"a","port":0}]`, `[{"name":"a"}]`, `[{"name":"a","port":0}]`},
	})
}

func TestASetInAListBlockStaysAsStoredBesideAChange(t *testing.T) {
	rules := &schema.Schema{Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
		"flag": {Type: schema.TypeBool, Optional: true}, "port": {Type: schema.TypeInt, Optional: true},
	}}}
	f := alone(t, attributeBlocks(schema.TypeList, map[string]*schema.Schema{"rule": rules, "name": {Type: schema.TypeString, Optional: true}}), "it.rule.flag")
	planned, stored := parse(f, `[{"name":"new","rule":[{"flag":true}]}]`), parse(f, `[{"name":"old","rule":[{"flag":true,"port":0}]}]`)
	check(t, f, WithStoredBlocks(f, planned, stored), `[{"name":"new","rule":[{"flag":true,"port":0}]}]`)
}
