package subject

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
	"github.com/tfvalue/tfvalue/sdkv2"
)

// ClaimsThing has set blocks claim, each with a map and a flag.
func ClaimsThing(e sdkv2.Extension) *Thing {
	return NewThing(Fields{"claim": Optional(schema.TypeSet, BlocksOf(Fields{"map": StringMap(), "flag": Optional(schema.TypeBool)}))}, e)
}

// Claims configures one block of a ClaimsThing for each map.
func Claims(maps ...string) string {
	return "claim { map = " + strings.Join(maps, " }\nclaim { map = ") + " }"
}

// TLSThing has a single block tls beside some primitives.
func TLSThing() *Thing {
	tls := Fields{"port": Optional(schema.TypeInt), "verify": Optional(schema.TypeBool), "retries": Optional(schema.TypeInt), "sni": Optional(schema.TypeString)}
	return NewThing(Fields{"name": Optional(schema.TypeString), "flag": Optional(schema.TypeBool), "zone": Optional(schema.TypeString), "tls": Optional(schema.TypeList, Single, BlocksOf(tls))}, sdkv2.Extension{})
}

// TLSParameters configures a TLSThing for Crossplane, with false and 0 in several places.
func TLSParameters(name string, port float64) crossplane.Parameters {
	return Object{"name": name, "flag": false, "zone": "z", "tls": []any{Object{"port": port, "verify": false, "retries": 0.0}}}
}

// RuleSet has set blocks whose flag is ForceNew and Nullable, and whose name is neither.
func RuleSet() *Thing {
	body := Fields{"name": Optional(schema.TypeString), "flag": Optional(schema.TypeBool, ForceNew)}
	return NewThing(Fields{"rule": Optional(schema.TypeSet, BlocksOf(body))}, Nullable("rule.flag"))
}

// FlagThing has the Nullable bool flag, which takes the options.
func FlagThing(options ...Option) *Thing {
	return NewThing(Fields{"flag": Optional(schema.TypeBool, options...)}, Nullable("flag"))
}

// SixChanges goes from each of unset, zero and not zero to each other.
var SixChanges = []int{1, 2, 0, 2, 1, 0}
