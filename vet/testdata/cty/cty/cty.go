// Package cty stands in for the SDK's cty, with declarations only.
package cty

type Value struct{}

func (Value) GetAttr(string) (_ Value) { return }
