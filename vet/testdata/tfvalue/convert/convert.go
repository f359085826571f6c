// Package convert stands in for the library's, with declarations only.
package convert

import "github.com/tfvalue/tfvalue/value"

type Names map[string]string

func To[T any](value.Value, ...Names) (_ T, _ error) { return }
