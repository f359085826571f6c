// Package resource stands in for the SDK's, with declarations only.
package resource

type TestCase struct{ ProviderFactories, ProtoV5ProviderFactories map[string]any }

func Retry(func() error) error { return nil }
