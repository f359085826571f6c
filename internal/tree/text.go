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
func isStable(s string) bool {
	for len(s) >= 8 && (s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7]) < 0x80 {
		s = s[8:]
	}
	for i := range len(s) {
		if c := s[i]; c >= 0xcc && c != 0xd0 && c != 0xd1 && (c < 0xe4 || c > 0xe9) {
			return false
		}
	}
	return true
}
