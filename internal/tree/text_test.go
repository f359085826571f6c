package tree

import (
	"bytes"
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

func TestIsASCIISeesEveryByte(t *testing.T) {
	for length := range 40 {
		text := bytes.Repeat([]byte{0x7f}, length)
		if !isASCII(string(text)) {
			t.Errorf("%d bytes of ASCII were refused", length)
		}
		for i := range text {
			text[i] = 0x80
			if isASCII(string(text)) {
				t.Errorf("byte %d of %d was not seen", i, length)
			}
			text[i] = 0x7f
		}
	}
}
