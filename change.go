package tfvalue

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

// Changed reports whether the plan changes any of the paths. It is d.HasChanges, but it also
// sees the changes on Nullable and Native paths that the SDK cannot, such as from unset to
// false. In CustomizeDiff it leaves out the SDK's false alarms, such as a suppressed diff. In
// Update, a value that is only yet to be computed has not changed.
//
// A write-only attribute has no prior value, so asking about it is a mistake. Inside a block
// it is skipped.
func Changed(d sdkv2.Data, paths ...string) (changed bool) {
	for _, path := range paths {
		if path == "" {
			changed = ChangedExcept(d) || changed
			continue
		}
		var at place
		at.inResource(d, path)
		changed = at.isChanged() || changed
	}
	return changed
}

// ChangedExcept reports whether the plan changes any top-level attribute or block besides
// those named. Write-only attributes are skipped.
func ChangedExcept(d sdkv2.Data, names ...string) bool {
	var at place
	at.wholeResource(d)
	all, err := at.view.Names()
	at.check(err)
	for _, name := range names {
		if !slices.Contains(all, name) {
			at.stop(paths.At(paths.NoAttribute(name, all), paths.Attr(name)))
		}
	}
	return slices.ContainsFunc(all, func(name string) bool {
		at.inResource(d, name) // the SDK allows no name that is not a path
		return !slices.Contains(names, name) && !at.field.Is(sdkdata.WriteOnly) && at.isChanged()
	})
}

// IfChanged returns a field for a request that patches: nil if the plan does not change
// path, and otherwise its new value as [Get] has it. So if the value was removed it points to
// a zero, or to an empty slice or map, and the API is told to clear it. Like d.GetChange, it
// does not see d.Set.
func IfChanged[T any](d sdkv2.Data, path string) *T {
	var at place
	at.inResource(d, path)
	at.checkType(reflect.TypeFor[T]())
	if !at.isChanged() {
		return nil
	}
	after, _ := as[T](&at, at.mustRead(input.Planned))
	return &after
}

// GetChange returns the value at path before and after the plan, as [Lookup] has them. Like
// d.GetChange, it does not see d.Set.
//
// Where [Changed] sees no change, as between null and false on a path that is not Nullable,
// Old is the same as New.
func GetChange[T any](d sdkv2.Data, path string) value.Change[T] {
	var at place
	at.inResource(d, path)
	after := optional(load[T](&at, input.Planned))
	if !at.isChanged() {
		return value.Change[T]{Old: after, New: after}
	}
	return value.Change[T]{Old: optional(as[T](&at, at.mustRead(input.Prior))), New: after}
}

// GetSetChange returns the elements that the plan adds to and removes from the set at path,
// in time linear in its size. T is that of an element: a scalar or [Block]. An element that
// was edited is in both. While the set is unknown, neither has any; [Lookup] says so.
func GetSetChange[T any](d sdkv2.Data, path string) (added, removed []T) {
	var at place
	at.inResource(d, path)
	if !at.field.Is(sdkdata.Set) {
		at.stop(paths.WrongType(shape.Set, at.field.Shape.Kind))
	}
	at.checkType(reflect.TypeFor[[]T]())
	before, after := at.mustRead(input.Prior), at.mustRead(input.Planned)
	if !at.isChanged() || after.State() == tree.Unknown {
		return []T{}, []T{}
	}
	added, _ = as[[]T](&at, difference(at.field, after, before))
	removed, _ = as[[]T](&at, difference(at.field, before, after))
	return added, removed
}

func difference(set *sdkdata.Field, v, others tree.Value) tree.Value {
	if set.Is(sdkdata.Native) {
		return tree.Compose(v.Shape(), nil, tree.Subtract(v.Children(), others.Children()))
	}
	return tree.Compose(v.Shape(), nil, sdkdata.Subtract(set, v, others))
}

var errWriteOnly = fmt.Errorf("%w: a write-only attribute has no prior value to compare with", paths.ErrUnavailable)

func (at *place) isChanged() bool {
	if at.field.Is(sdkdata.WriteOnly) {
		at.stop(errWriteOnly)
	}
	changed, err := at.view.HasChange(at.attribute, at.path, at.pos)
	at.check(err)
	return changed
}
