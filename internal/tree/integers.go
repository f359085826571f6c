package tree

import (
	"strconv"

	"github.com/tfvalue/tfvalue/internal/number"
)

// WithIntegersAsText returns v with integers that go on the wire as text, from which cty parses
// them at full precision. They are not canonical, so the result is only fit to be encoded.
func WithIntegersAsText(v Value) Value {
	if i, isInteger := v.Int64(); isInteger {
		return FromNumber(number.Number{Form: number.Decimal, Text: strconv.FormatInt(i, 10)})
	}
	return Rebuild(v, func(_ int, child Value) Value { return WithIntegersAsText(child) })
}
