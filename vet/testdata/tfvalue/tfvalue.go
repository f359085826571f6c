// Package tfvalue stands in for the library's, with declarations only.
package tfvalue

import (
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

func Get[T any](d sdkv2.Data, path string) (_ T)                    { return }
func Lookup[T any](d sdkv2.Data, path string) (_ value.Optional[T]) { return }
func IfChanged[T any](d sdkv2.Data, path string) *T                 { return nil }
func Changed(d sdkv2.Data, paths ...string) bool                    { return false }

func ChangedExcept(d sdkv2.Data, names ...string) bool                                  { return false }
func GetChange[T any](d sdkv2.Data, path string) (_ value.Change[T])                    { return }
func GetSetChange[T any](d sdkv2.Data, path string) (added, removed []T)                { return }
func Blocks(d sdkv2.Data, path string) []Block                                          { return nil }
func Decode[T any](d sdkv2.Data, path string, options ...convert.Option) (_ T, _ error) { return }

type Block struct{ index int }

func (Block) Get[T any](path string) (_ T)                                        { return }
func (Block) Lookup[T any](path string) (_ value.Optional[T])                     { return }
func (Block) Blocks(path string) []Block                                          { return nil }
func (Block) Decode[T any](path string, options ...convert.Option) (_ T, _ error) { return }
func (Block) Errorf(path, format string, args ...any) error                       { return nil }
func (Block) Key() string                                                         { return "" }
func (Block) Value() (_ value.Value)                                              { return }
