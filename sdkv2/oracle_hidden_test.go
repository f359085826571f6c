package sdkv2_test

import (
	"testing"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/sdkv2"
)

// A later SDK may rename the private fields that Input reads. Values must then still
// be right, only slower. Hiding them is global, so this test is not parallel.
func TestOracleHoldsWithoutTheSDKsPrivateFields(t *testing.T) {
	defer sdkdata.HidePrivateFields()()
	for name := range hosts {
		t.Run(name, func(t *testing.T) { checkOracle(t, name, 20) })
	}
}

// canTellAWrittenZero is false where only the SDK's private writer could say whether a
// zero was written or stored: under a host that passes no state.
func (m moment) canTellAWrittenZero() bool {
	_, writerFound := sdkdata.WriterOf(m.d)
	return writerFound || sdkv2.State(m.d).Available() || m.d.Id() == ""
}
