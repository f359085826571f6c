package tfvalue

import (
	"reflect"

	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

// Get is d.Get(path).(T). It reads [sdkv2.Input], with the zero T for null and unknown.
// A null or unknown element is its zero too.
func Get[T any](d sdkv2.Data, path string) T {
	found, _ := input.Load[T](input.Of(d), input.Current, path)
	return found
}

// Lookup is [Get] with null and unknown. A collection with an unknown element is unknown.
func Lookup[T any](d sdkv2.Data, path string) value.Optional[T] {
	found, state := input.Load[T](input.Of(d), input.Current, path)
	switch state {
	case tree.Null:
		return value.Null[T]()
	case tree.Unknown:
		return value.Unknown[T]()
	}
	return value.Of(found)
}

// Changed reports whether the plan changes any of the paths, as [sdkv2.HasChange] does.
// Unlike d.HasChange, it sees a change between unset and false on a Nullable path.
func Changed(d sdkv2.Data, paths ...string) bool {
	view, anyChanged := input.Of(d), false
	for _, path := range paths {
		changed, err := view.HasChange(path)
		if err != nil {
			view.Stop(path, err)
		}
		anyChanged = anyChanged || changed
	}
	return anyChanged
}

// IfChanged returns a field for a request that patches: nil if the plan does not change
// path, and otherwise its new value. If the value was removed that is the zero T, and for
// a slice or map an empty one, so that the API is told to clear it. Like d.GetChange, it
// does not see d.Set.
func IfChanged[T any](d sdkv2.Data, path string) *T {
	view := input.Of(d)
	if !Changed(d, path) {
		view.Check(path, reflect.TypeFor[T]())
		return nil
	}
	found, _ := input.Load[T](view, input.Planned, path)
	switch target := reflect.ValueOf(&found).Elem(); {
	case target.Kind() == reflect.Slice && target.IsNil():
		target.Set(reflect.MakeSlice(target.Type(), 0, 0))
	case target.Kind() == reflect.Map && target.IsNil():
		target.Set(reflect.MakeMap(target.Type()))
	}
	return &found
}
