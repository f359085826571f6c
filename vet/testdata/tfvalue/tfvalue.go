// Package tfvalue stands in for the library's, with declarations only.
package tfvalue

import (
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

func Get[T any](d sdkv2.Data, path string) (_ T)                    { return }
func Lookup[T any](d sdkv2.Data, path string) (_ value.Optional[T]) { return }
func IfChanged[T any](d sdkv2.Data, path string) *T                 { return nil }
func Changed(d sdkv2.Data, paths ...string) bool                    { return false }
