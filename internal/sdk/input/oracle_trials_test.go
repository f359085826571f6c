package input_test

import (
	"errors"
	"flag"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2"
)

func checkOracle(t *testing.T, name string, seeds int, further ...int) {
	calls := map[callback]int{}
	draw.Check(t, draw.All(), seeds, func(c draw.Case) error { return try(t, hosts[name], c, judgeAll, calls) }, further...)
	wanted := []callback{inCustomizeDiff, inSuppressFunc, inCreate, inRead, inUpdate, inDelete}
	if name == "TestResourceDataRaw" {
		wanted = []callback{inUnitTest}
	} else if name != "Crossplane" {
		wanted = append(wanted, inImporter)
	}
	// One seed, run to look into a failure, need not reach them all, nor need the few of -short.
	for _, in := range wanted {
		if calls[in] == 0 && flag.Lookup("seed").Value.String() == "-1" && !testing.Short() && !t.Failed() {
			t.Errorf("the oracle was never asked in %s", in)
		}
	}
}

// rareSeeds each need a rule that none of the first seeds does.
var rareSeeds = []int{68, 90, 97, 192, 214, 224, 294, 334, 411, 460, 512, 525, 539, 600, 714, 970, 1051, 1054, 1075, 1077, 1205, 2098, 2335}

func TestOracleHoldsOnEveryHost(t *testing.T) {
	t.Parallel()
	for name := range hosts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkOracle(t, name, 60, rareSeeds...)
		})
	}
}

// readByGet returns a reader that has only d.Get. blank says what it makes of a zero.
func readByGet(blank func(zero any) any) func(sdkv2.Data, draw.Field) (cty.Value, error) {
	var adjust func(f draw.Field, x datum) datum
	adjust = func(f draw.Field, x datum) datum {
		switch {
		case isUnknown(x):
			return cty.DynamicVal
		case f.Name != "" && f.Body == nil && isZero(x):
			return blank(x)
		}
		return mapChildren(f, x, adjust)
	}
	return func(d sdkv2.Data, f draw.Field) (cty.Value, error) {
		v, err := convert.From(adjust(f, datumOfGo(f, d.Get(f.Name))), cty.DynamicPseudoType)
		if err != nil {
			return cty.NilVal, err
		}
		return v.Cty()
	}
}

func TestOracleRefusesTheSDKsOwnGetters(t *testing.T) {
	fixture.SkipSlow(t)
	t.Parallel()
	for getter, c := range map[string]struct {
		blank func(any) any
		rules []string
	}{
		"d.Get":   {func(zero any) any { return zero }, []string{ruleNull, ruleUnknown}},
		"d.GetOk": {func(any) any { return nil }, []string{ruleZero, ruleUnknown}},
	} {
		broken := map[string]bool{}
		judge := func(m moment) error {
			if v, ok := errors.AsType[draw.Violation](m.checkInput(readByGet(c.blank))); ok {
				broken[v.Rule] = true
			}
			return nil
		}
		for seed := range 20 {
			Must(t, try(t, hosts["plain"], draw.New(seed, draw.Features{Unknowns: true}), judge, map[callback]int{}))
		}
		for _, rule := range c.rules {
			if !broken[rule] {
				t.Errorf("%s passes the rule %q", getter, rule)
			}
		}
		if broken[ruleError] || broken[ruleGet] {
			t.Errorf("%s breaks rules that it keeps by definition: %v", getter, broken)
		}
	}
}

// A hash only finds candidates, so no answer may depend on it.
func TestOracleHoldsWhenAllHashesCollide(t *testing.T) {
	defer tree.CollideAllHashes()()
	for name := range hosts {
		t.Run(name, func(t *testing.T) { checkOracle(t, name, 20) })
	}
}
