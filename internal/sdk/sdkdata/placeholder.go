package sdkdata

// ReadsAsUnknown reports whether the SDK takes a known string for an unknown one.
func ReadsAsUnknown(text string) bool { return text == placeholder }
