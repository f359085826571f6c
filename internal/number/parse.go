package number

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// Limits that keep a few bytes of input from becoming millions of digits.
const (
	maxText      = 4096
	maxExponent  = 1000
	maxBinaryExp = 3323 // of 10^maxExponent
)

var (
	errSize   = fmt.Errorf("%w: a number must lie within 1e±%d and have at most %d characters", paths.ErrRange, maxExponent, maxText)
	errSyntax = fmt.Errorf("%w: the text is not a number", paths.ErrType)
)

// CheckSize refuses a number too large or too small to write out.
func CheckSize(f *big.Float) error {
	if exp := f.MantExp(nil); exp > maxBinaryExp || exp < -maxBinaryExp {
		return errSize
	}
	return nil
}

// Parse reads decimal text as cty does, into a canonical Number.
func Parse(text string) (Number, error) {
	if len(text) > maxText {
		return Number{}, errSize
	}
	plain, fraction := scan(text)
	if !plain {
		var err error
		text, err = withoutExponent(text)
		if err != nil {
			return Number{}, err
		}
		plain, fraction = scan(text)
	}
	if plain && len(text) <= maxExponent {
		switch {
		case fraction == 0:
			if i, fits := smallInt(text); fits {
				return FromInt(i), nil
			}
			return Number{Form: Decimal, Text: text}, nil
		case !mayBeBinary(text, fraction):
			return Number{Form: Decimal, Text: text}, nil
		}
	}
	f, _, err := big.ParseFloat(text, 10, Precision, big.ToNearestEven)
	if err != nil {
		return Number{}, errSyntax
	}
	// Text that no float64 holds stays as it is: math/big would be slow to write it again.
	_, accuracy := f.Float64()
	isFloat := accuracy == big.Exact && fraction > 0
	if plain && !isFloat {
		return Number{Form: Decimal, Text: text}, CheckSize(f)
	}
	return FromBig(f).Canonical()
}

var notation = regexp.MustCompile(`^\+?(-?)(\d*)\.?(\d*)(?:([eEpP])([+-]?\d+))?$`)

// withoutExponent rewrites decimal notation as plain, by moving the point. math/big
// would be slow to write the number out, and turns an extreme exponent into zero or
// infinity. Other text is returned as it is.
func withoutExponent(text string) (string, error) {
	m := notation.FindStringSubmatch(text)
	if m == nil || strings.HasPrefix(text, "+-") {
		return text, nil
	}
	sign, whole, fraction, marker, exponentText := m[1], m[2], m[3], m[4], m[5]
	if whole+fraction == "" {
		return text, nil
	}
	exponent, _ := strconv.Atoi(exponentText) // it saturates
	limit, binary := maxText, marker == "p" || marker == "P"
	if binary {
		limit = 64 // no encoder writes this form
	}
	digits := strings.TrimLeft(whole+fraction, "0")
	point := len(digits) - len(fraction) + exponent
	digits = strings.TrimRight(digits, "0")
	switch {
	case exponent > limit || exponent < -limit:
		return "", errSize
	case binary:
		return text, nil
	case digits == "":
		return "0", nil
	case max(point, len(digits))-min(point, 0)+3 > maxText:
		return "", errSize
	case point <= 0:
		return sign + "0." + strings.Repeat("0", -point) + digits, nil
	case point >= len(digits):
		return sign + digits + strings.Repeat("0", point-len(digits)), nil
	}
	return sign + digits[:point] + "." + digits[point:], nil
}

// scan reports whether text is plain notation with no spare zeros or signs, and
// how many digits follow its point.
func scan(text string) (plain bool, fraction int) {
	digits := strings.TrimPrefix(text, "-")
	point := -1
	for i := range len(digits) {
		c := digits[i]
		if c == '.' && point < 0 {
			point = i
		} else if c < '0' || c > '9' {
			return false, 0
		}
	}
	if point < 0 {
		return digits != "" && (digits[0] != '0' || len(digits) == 1), 0
	}
	fraction = len(digits) - point - 1
	plainWhole := point == 1 || point > 1 && digits[0] != '0'
	plainFraction := fraction > 0 && digits[len(digits)-1] != '0'
	return plainWhole && plainFraction, fraction
}

func smallInt(text string) (int64, bool) {
	// Compared as text first, because a failed ParseInt allocates.
	limit := "9223372036854775807"
	if text[0] == '-' {
		limit = "-9223372036854775808"
	}
	if len(text) > len(limit) || len(text) == len(limit) && text > limit {
		return 0, false
	}
	i, err := strconv.ParseInt(text, 10, 64)
	return i, err == nil
}

// mayBeBinary rules out most decimals that no float holds: the last k digits of
// a binary fraction's decimal form are a multiple of 5^k.
func mayBeBinary(text string, fraction int) bool {
	tail, power := uint64(0), uint64(1)
	for _, c := range []byte(text[len(text)-min(fraction, 18):]) {
		tail, power = tail*10+uint64(c-'0'), power*5
	}
	return tail%power == 0
}
