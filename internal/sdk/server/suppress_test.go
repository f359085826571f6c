package server_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestADiffSuppressFuncIsStillAskedAsTheSDKAsksIt(t *testing.T) {
	EachCase(t, map[string][]Option{"in place": nil, "ForceNew": {ForceNew}}, func(r *tofutest.Run, options []Option) {
		mtu := Optional(schema.TypeInt, options...)
		mtu.DiffSuppressFunc = func(_, old, new string, _ *schema.ResourceData) bool { return old == "1500" && new == "0" }
		NewThing(Fields{"mtu": mtu}, Nullable("mtu")).ReadsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "mtu", 1500) }).Start(r)
		r.Settle(``, sdktest.Create, sdktest.Want{"mtu": 1500})
		r.Settle(`other = "x"`, sdktest.Update, sdktest.Want{"mtu": 1500})
	})
}
