package sdkv2_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

type rule struct {
	Port  int      `cty:"port"`
	Zones []string `cty:"zones"`
}

func TestSetAllWritesWhatToReads(t *testing.T) {
	type record struct {
		ID    string              `cty:"id"`
		N     value.Optional[int] `cty:"n"`
		F     *float64            `cty:"f"`
		Tags  map[string]int      `cty:"tags"`
		Rules []rule              `cty:"rules"`
		One   *rule               `cty:"one"`
	}
	d := EmptyData(t)
	for _, x := range []record{
		{"a", value.Of(1<<53 + 1), new(1e23), map[string]int{"a.b": 1}, []rule{{80, []string{"z"}}}, &rule{443, []string{"y"}}},
		{"a", value.Of(0), new(0.1), map[string]int{}, []rule{}, nil},
	} {
		Must(t, sdkv2.SetAll(d, &x))
		Must(t, Has(sdkv2.Input(d), sdktest.Want{"id": "a", "n": x.N, "tags": x.Tags, "rules": x.Rules, "one": x.One, "s": "kept"}))
		if got, err := convert.To[record](sdkv2.Input(d)); err != nil || *got.F != *x.F || d.Get("n") != x.N.OrZero() {
			t.Error(got, err)
		}
	}
}

// An API client's structs have json tags, plain fields, and names of their own.
func TestSetAllTakesAClientsResponse(t *testing.T) {
	type route struct {
		Metric  int   `json:"cost"`
		Enabled *bool `json:"flag,omitempty"`
	}
	type response struct {
		AdminStateUp bool    `json:"admin_state_up"`
		Routes       []route `json:"route"`
		Revision     int     `json:"revision"`
	}
	names := convert.Names{"admin_state_up": "enabled", "cost": "n", "revision": ""}
	answer := response{Routes: []route{{Enabled: new(false)}}, Revision: 7}
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"enabled": Optional(schema.TypeBool), "route": Optional(schema.TypeList, FlagAndNumber())}, Nullable("enabled", "route.flag", "route.n"))
		thing.ReadsWith(func(d *schema.ResourceData) error {
			if err := sdkv2.SetAll(d, answer); !errors.Is(err, value.ErrNoAttribute) {
				return fmt.Errorf("with no Names: %v", err)
			}
			return errors.Join(sdkv2.SetAll(d, answer, names), sdkv2.Set(d, "route", answer.Routes, names))
		}).Start(r)
		r.Settle(`route { flag = false }`, sdktest.Create, sdktest.Want{"enabled": nil, "route": []Object{{"flag": false}}})
		r.Settle("enabled = false\nroute {\nflag = false\nn = 0\n}", sdktest.Update, sdktest.Want{"enabled": false, "route": []Object{{"flag": false, "n": 0}}})
	})
}
