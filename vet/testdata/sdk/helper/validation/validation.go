// Package validation stands in for the SDK's, with declarations only.
package validation

func IntAtLeast(int) func(any, string) ([]string, []error) { return nil }
