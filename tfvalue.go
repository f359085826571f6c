package tfvalue

import (
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

// Get is d.Get(path).(T). It reads [sdkv2.Input], with the zero T for null and unknown.
// A null or unknown element is its zero too. A slice or map is never nil, and a set of
// primitives comes in the order of Set.List.
func Get[T any](d sdkv2.Data, path string) T {
	var at place
	at.inResource(d, path)
	found, _ := load[T](&at, input.Current)
	return found
}

// Lookup is [Get] with null and unknown. A collection with an unknown element is unknown.
func Lookup[T any](d sdkv2.Data, path string) value.Optional[T] {
	var at place
	at.inResource(d, path)
	return optional(load[T](&at, input.Current))
}

// Blocks returns the blocks at path: those of a list, set or map, or a single one. Those of
// a set come in no promised order. If they are unknown there are none; Lookup[[]Block] says so.
func Blocks(d sdkv2.Data, path string) []Block { return Get[[]Block](d, path) }

// Decode reads the value at path, or the whole resource for "", into any type that
// [convert.To] takes. Its error is one that a user can cause, such as a number that T cannot
// hold, and has the whole path from the resource.
func Decode[T any](d sdkv2.Data, path string, options ...convert.Option) (T, error) {
	var at place
	if path == "" {
		at.wholeResource(d)
	} else {
		at.inResource(d, path)
	}
	return decode[T](&at, options)
}
