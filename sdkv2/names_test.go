package sdkv2_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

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
	answer := response{Routes: []route{{Enabled: fixture.Ptr(false)}}, Revision: 7}
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := newThing(fields{"enabled": optional(schema.TypeBool), "route": optional(schema.TypeList, flagAndNumber())}, nullable("enabled", "route.flag", "route.n"))
		thing.readsWith(func(d *schema.ResourceData) error {
			if err := sdkv2.SetAll(d, answer); !errors.Is(err, value.ErrNoAttribute) {
				return fmt.Errorf("with no Names: %v", err)
			}
			return errors.Join(sdkv2.SetAll(d, answer, names), sdkv2.Set(d, "route", answer.Routes, names))
		}).start(r)
		r.Settle(`route { flag = false }`, sdktest.Create, sdktest.Want{"enabled": nil, "route": []object{{"flag": false}}})
		r.Settle("enabled = false\nroute {\nflag = false\nn = 0\n}", sdktest.Update, sdktest.Want{"enabled": false, "route": []object{{"flag": false, "n": 0}}})
	})
}
