package sdkv2

import (
	"errors"

	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// HasChange reports whether the plan changes any of the paths. It is d.HasChange, but it
// also sees the changes on Nullable and Native paths that the SDK cannot, and in
// CustomizeDiff it leaves out the SDK's false alarms, such as a suppressed diff. In
// Update, a value that is only yet to be computed has not changed.
//
// A path outside the schema is an error. So is a write-only one, which inside a block is
// skipped.
func HasChange(d Data, paths ...string) (bool, error) {
	view, anyChanged := input.Of(d), false
	var errs []error
	for _, path := range paths {
		changed, err := view.HasChange(path)
		if err != nil {
			errs = append(errs, view.Locate(path, err))
		}
		anyChanged = anyChanged || changed
	}
	return anyChanged && errs == nil, errors.Join(errs...)
}

// HasChangeExcept reports whether the plan changes any top-level attribute or block
// besides those named. Write-only attributes are skipped.
func HasChangeExcept(d Data, names ...string) (bool, error) {
	return input.Of(d).HasChangeExcept(names)
}

// GetChange returns the scalar at path before and after the plan. Like d.GetChange, it
// does not see d.Set.
//
// Changed always agrees with [HasChange]. So where that sees no change, as between null
// and false on a path that is not Nullable, Old is the same as New.
func GetChange[T value.Scalar](d Data, path string) (change value.Change[T], err error) {
	view := input.Of(d)
	before, after, err := view.Change(path)
	if err == nil {
		change.Old, err = value.Get[T](value.Value(before), "")
	}
	if err == nil {
		change.New, err = value.Get[T](value.Value(after), "")
	}
	if err != nil {
		return value.Change[T]{}, view.Locate(path, err)
	}
	return change, nil
}

// GetSetChange returns the elements that the plan adds to and removes from the set at
// path, in time linear in its size. An element that was edited is in both. A set that is
// not known yet is [value.ErrUnknown].
func GetSetChange(d Data, path string) (added, removed []value.Value, err error) {
	view := input.Of(d)
	after, before, err := view.SetChange(path)
	if err != nil {
		return nil, nil, view.Locate(path, err)
	}
	return asValues(after), asValues(before), nil
}

func asValues(elems []tree.Value) (values []value.Value) {
	for _, elem := range elems {
		values = append(values, value.Value(elem))
	}
	return values
}
