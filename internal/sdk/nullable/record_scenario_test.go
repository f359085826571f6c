package nullable_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func TestRollingBackAndForwardNeverReplaces(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := FlagThing(ForceNew)
		thing.ReadContext = CRUD(thing.FetchPlainly)
		thing.Start(r)
		r.Settle(``, sdktest.Create, sdktest.Want{"flag": nil})
		r.Upgrade(thing.Provider.GRPCProvider())
		r.Refresh(sdktest.Want{"flag": false})
		r.Upgrade(thing.Server())
		HasNoWarning(r, r.Plan(``, sdktest.None, nil))
	})
}

func TestZerosFromARefreshNeverReplace(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"l": Optional(schema.TypeList, FlagAndNumber(ForceNew))}, Nullable("l.flag")).Start(r)
		const config = "l { n = 1 }\nl { flag = false }\n"
		r.Apply(config, sdktest.Create, nil)
		thing.ReadsWith(func(d *schema.ResourceData) error {
			return d.Set("l", []any{Object{"n": 1, "flag": false}, Object{"flag": false}})
		})
		r.Upgrade(thing.PlainServer())
		r.Refresh(sdktest.Want{"l.0.flag": false})
		r.Upgrade(thing.Server())
		r.Refresh(sdktest.Want{"l.0.flag": false})
		r.Plan(config, sdktest.None, nil)
		r.Settle(config+`other = "x"`, sdktest.Update, nil)
		// The first block is still not as configured, so no difference in l is known to be an edit.
		r.Plan("l { n = 1 }\nl {}\nother = \"x\"", sdktest.None, nil)
	})
}

func TestPrivateDataHoldsNothingThatWasConfigured(t *testing.T) {
	t.Parallel()
	block := BlocksOf(Fields{"name": Optional(schema.TypeString), "flag": Optional(schema.TypeBool, ForceNew)})
	private := func(secret string, n int) string {
		thing := NewThing(Fields{
			"s": Optional(schema.TypeString, ForceNew), "n": Optional(schema.TypeInt, ForceNew), "m": StringMap(ForceNew), "l": Optional(schema.TypeList, block), "u": Optional(schema.TypeSet, block),
		}, sdkv2.Extension{Nullable: []string{"s", "n", "m", "l.flag", "u.flag"}, ForceNew: []string{"any", "link"}, Native: &types.Block{
			Attributes: Anything.Attributes, BlockTypes: LabelledLinks.BlockTypes,
		}})
		config := fmt.Sprintf(`
			s = %[1]q
			n = %[2]d
			m = { %[1]q = "", z = %[1]q }
			any = { %[1]q = [null, false, %[1]q] }
			l {
				name = %[1]q
				flag = false
			}
			u {
				name = %[1]q
				flag = false
			}
			link %[1]q {
				mbps    = %[2]d
				metered = false
			}
			`, secret, n)
		r := thing.Instance()
		Must(t, r.Apply(config).Check(sdktest.Create, nil))
		created := string(r.Stored.Private)
		Must(t, r.Apply(config+`other = "x"`).Check(sdktest.Update, nil))
		return created + "\n" + string(r.Stored.Private)
	}
	// A digest would let a guess be checked, so the data must not depend on the values.
	first, second := private("hunter2", 424242), private("s3cret-token", 7)
	if first != second {
		t.Errorf("private data depends on configured values or keys:\n%s\n%s", first, second)
	}
	if !strings.Contains(first, "tfvalue") {
		t.Errorf("nothing was recorded: %s", first)
	}
}
