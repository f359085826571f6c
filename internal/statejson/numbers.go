package statejson

// These two read numbers for Decode, as encoding/json and then cty do. They refuse one for which
// that is in doubt.

import (
	"errors"
	"strconv"

	"github.com/tfvalue/tfvalue/internal/number"
)

var errUnusualNumber = errors.New("the number is too large or too long")

// Rounded goes through a float64, and so reads 9007199254740993 as 9007199254740992.
func Rounded(text string) (number.Number, error) {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return number.Number{}, errUnusualNumber
	}
	return Exact(strconv.FormatFloat(f, 'f', -1, 64))
}

// Exact refuses a whole number beyond an int64, which some releases of cty send as a float, and
// one with so many digits that cty may round them.
func Exact(text string) (number.Number, error) {
	const maxText = 100
	n, err := number.Parse(text)
	if err == nil && (n.Form == number.Decimal && n.IsWhole() || max(len(text), len(n.Text)) > maxText) {
		return n, errUnusualNumber
	}
	return n, err
}
