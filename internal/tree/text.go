package tree

import "golang.org/x/text/unicode/norm"

// Normalize returns s in NFC, as all of Terraform's text is.
func Normalize(s string) string {
	if isStable(s) {
		return s
	}
	return norm.NFC.String(s)
}

// isStable reports whether s has only letters that NFC neither changes nor combines:
// ASCII, Latin, basic Cyrillic and the common Han.
func isStable(s string) bool { return isASCII(s) || hasStableLetters(s) }

// isASCII reads s by words. The last word overlaps the one before, so that no loop over
// bytes is left: in short strings its unforeseeable end would be most of the cost.
func isASCII(s string) bool {
	var all uint32
	switch {
	case len(s) >= 4:
		all = word(s[len(s)-4:])
		for ; len(s) > 8; s = s[8:] {
			all |= word(s) | word(s[4:])
		}
		if len(s) > 4 {
			all |= word(s)
		}
	case len(s) > 0:
		all = uint32(s[0] | s[len(s)/2] | s[len(s)-1])
	}
	return all&0x80808080 == 0
}

func word(s string) uint32 {
	_ = s[3] // with one bounds check, the compiler makes this one load
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func hasStableLetters(s string) bool {
	for i := range len(s) {
		if !stableBytes[s[i]] {
			return false
		}
	}
	return true
}

// stableBytes has the bytes of UTF-8 that continue a letter, or begin only stable ones.
var stableBytes = func() (stable [256]bool) {
	for c := range stable {
		isLatin, isCyrillic, isHan := c < 0xcc, c == 0xd0 || c == 0xd1, 0xe4 <= c && c <= 0xe9
		stable[c] = isLatin || isCyrillic || isHan
	}
	return stable
}()
