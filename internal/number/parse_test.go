package number_test

import (
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
)

func TestANumberWithTooManyDigitsIsOutOfRange(t *testing.T) {
	for text, fits := range map[string]bool{
		"1e1000": true, "1e-1000": true, "1e1001": false, "1e-1001": false, "1e99999999999999999999": false, "1p9999": false,
		strings.Repeat("9", 1000): true, strings.Repeat("9", 1002): false, "0." + strings.Repeat("3", 5000): false,
	} {
		if _, err := number.Parse(text); (err == nil) != fits || !fits && !errors.Is(err, paths.ErrRange) {
			t.Errorf("%.20s: got %v", text, err)
		}
	}
}

// The fast paths must give the number that cty reads, in the form that cty writes.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"0", "-0", "0.1", "0.5", "-2.375", "1.50", "007", ".5", "5.", "+1", "1e3", "-12.50e-3", "+-1", "0.0e5", "1p4", "1e300", ".", "Inf", "1_0", "9223372036854775808", "-9223372036854775808", "0.1000000000000000055511151231257827021181583404541015625"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := number.Parse(text)
		if errors.Is(err, paths.ErrRange) {
			return
		}
		oracle, oracleErr := cty.ParseNumberVal(text)
		if (err == nil) != (oracleErr == nil) {
			t.Fatalf("got %v, and cty %v", err, oracleErr)
		}
		if err != nil {
			return
		}
		want := oracle.AsBigFloat()
		if n.BigFloat().Cmp(want) != 0 {
			t.Fatalf("got %v, want %v", n, want)
		}
		form := number.Decimal
		if _, acc := want.Int64(); acc == big.Exact {
			form = number.Int
		} else if _, acc := want.Float64(); acc == big.Exact && !want.IsInt() {
			form = number.Float
		}
		// Past cty's precision the text is kept, even if it rounds to a simpler number.
		if n.Form != form && len(text) < 150 {
			t.Fatalf("got form %d, want %d", n.Form, form)
		}
	})
}

func TestCanonicalWritesWhatMathBigDoes(t *testing.T) {
	for _, text := range []string{"0.1", "-19.95", "1e-30", "1e-400", "0.10000000000000001", "123456789012345678901.5", "0.3333333333333333333333"} {
		for _, precision := range []uint{64, number.Precision} {
			f, _, _ := big.ParseFloat(text, 10, precision, big.ToNearestEven)
			got, err := number.FromBig(f).Canonical()
			if err != nil {
				t.Errorf("%s: %v", text, err)
			} else if want := f.Text('f', -1); !f.IsInt() && got.Text != want {
				t.Errorf("%s at %d bits: got %s, want %s", text, precision, got.Text, want)
			}
		}
	}
}
