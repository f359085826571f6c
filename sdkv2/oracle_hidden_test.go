package sdkv2_test

import (
	"testing"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// A later SDK may rename the private fields that Input reads. Values must then still
// be right, only slower. Hiding them is global, so this test is not parallel.
func TestOracleHoldsWithoutTheSDKsPrivateFields(t *testing.T) {
	defer sdkdata.HidePrivateFields()()
	for name := range hosts {
		t.Run(name, func(t *testing.T) { checkOracle(t, name, 20) })
	}
}
