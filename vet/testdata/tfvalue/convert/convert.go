// Package convert stands in for the library's, with declarations only.
package convert

import "github.com/tfvalue/tfvalue/value"

type Option interface{ isOption() }

type Names map[string]string

func (Names) isOption() {}

func Via[A, F any](func(A) (F, error), func(F) (A, error)) Option { return nil }
func OmitsZero(...string) Option                                  { return nil }
func To[T any](value.Value, ...Option) (_ T, _ error)             { return }
func From(any, any, ...Option) (_ value.Value, _ error)           { return }
