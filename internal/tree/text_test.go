package tree

import (
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

func TestStableLettersAreLeftAloneByNFC(t *testing.T) {
	for r := range rune(unicode.MaxRune) {
		if s := string(r); isStable(s) && (!norm.NFC.IsNormalString(s) || !norm.NFC.PropertiesString(s).BoundaryBefore()) {
			t.Fatalf("%U is not stable", r)
		}
	}
}
