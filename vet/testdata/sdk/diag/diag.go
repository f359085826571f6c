// Package diag stands in for the SDK's, with declarations only.
package diag

type Diagnostic struct{ Summary string }

type Diagnostics []Diagnostic

func (Diagnostics) HasError() bool { return false }

func FromErr(error) Diagnostics         { return nil }
func Errorf(string, ...any) Diagnostics { return nil }
