package sdkv2

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/loose"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

var errWriteOnly = fmt.Errorf("%w: a write-only attribute has no prior value to compare with", paths.ErrUnavailable)

// HasChange reports whether the plan changes any of the paths. It is d.HasChange,
// plus the changes on Nullable and Native paths that the SDK cannot see. A path
// outside the schema is an error. So is a write-only one, which inside a block is
// skipped.
func HasChange(d Data, paths ...string) (bool, error) {
	var changed bool
	var errs []error
	for _, path := range paths {
		c, err := hasChange(d, path)
		changed, errs = changed || c, append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return false, err
	}
	return changed, nil
}

// HasChangeExcept reports whether the plan changes any top-level attribute or
// block besides those named. Write-only attributes are skipped.
func HasChangeExcept(d Data, names ...string) (bool, error) {
	s, err := rootShape(d)
	if err != nil {
		return false, paths.At(err)
	}
	var errs paths.Errors
	for _, name := range names {
		if _, ok := s.Find(name); !ok {
			errs = append(errs, s.NoAttribute(name))
		}
	}
	if errs != nil {
		return false, errs.Err()
	}
	for _, name := range s.Names {
		if slices.Contains(names, name) {
			continue
		}
		if changed, err := hasChange(d, name); changed || err != nil && !errors.Is(err, errWriteOnly) {
			return changed, err
		}
	}
	return false, nil
}

// GetChange returns the scalar at path before and after the plan. Like
// d.GetChange, it does not see d.Set.
//
// Changed always agrees with [HasChange]. So where that sees no change, as between
// null and false on a path that is not Nullable, Old is the same as New.
func GetChange[T value.Scalar](d Data, path string) (value.Change[T], error) {
	changed, err := hasChange(d, path)
	if err != nil {
		return value.Change[T]{}, err
	}
	var c value.Change[T]
	c.New, err = value.Get[T](value.Value(inputAt(d, planned)), path)
	if c.Old = c.New; changed && err == nil {
		c.Old, err = value.Get[T](value.Value(inputAt(d, prior)), path)
	}
	if err != nil {
		return value.Change[T]{}, err
	}
	return c, nil
}

// GetSetChange returns the elements that the plan adds to and removes from the set
// at path, in time linear in its size. An element that was edited is in both. A
// set that is not known yet is [value.ErrUnknown].
func GetSetChange(d Data, path string) (added, removed []value.Value, err error) {
	before, after, err := sides(d, path)
	switch {
	case err != nil:
	case after.Kind() != shape.Set || !before.Shape().Equal(after.Shape()):
		err = paths.WrongType(shape.Set, after.Kind())
	case after.State() == tree.Unknown:
		err = paths.ErrUnknown
	}
	if err != nil {
		return nil, nil, locate(d, path, err)
	}
	segs, _ := paths.Split(path)
	only := func(v, others tree.Value) (elems []value.Value) {
		for _, elem := range subtract(d, segs, v.Flat(), others.Flat()) {
			elems = append(elems, value.Value(elem))
		}
		return elems
	}
	return only(after, before), only(before, after), nil
}

func subtract(d Data, path []paths.Segment, v, others tree.Value) (left []tree.Value) {
	if isNative(d, path) {
		return tree.Subtract(v.Children(), others.Children())
	}
	g := describe(d).guide().at(path)
	for _, p := range loose.Align(v, others, false)[:v.Len()] {
		if p.Match == loose.Alone || len(g.hiddenChanges(p.Value, p.Ref)) > 0 {
			left = append(left, p.Value)
		}
	}
	return left
}

func inputAt(d Data, l level) tree.Value { return tree.Lazy(newInput(d, l)) }

func sides(d Data, path string) (before, after tree.Value, err error) {
	if _, err = rootShape(d); err != nil {
		return before, after, err
	}
	if before, err = inputAt(d, prior).At(path); err == nil {
		after, err = inputAt(d, planned).At(path)
	}
	return before, after, err
}

func rootShape(d Data) (*shape.Shape, error) {
	if isNil(d) {
		return nil, paths.ErrUnavailable
	}
	s := describe(d).shape()
	if s.Kind != shape.Object {
		return nil, paths.ErrUnavailable
	}
	return s, nil
}

func locate(d Data, path string, err error) error {
	return tree.Value(Input(d)).Locate(path, err)
}

func isNative(d Data, path []paths.Segment) bool {
	c := callOf(d)
	return c != nil && c.resource.natives[path[0].Text] != nil
}

func hasChange(d Data, path string) (changed bool, err error) {
	defer func() {
		if err != nil {
			changed, err = false, locate(d, path, err)
		}
	}()
	defer catchSDKPanic(&err)
	s, err := rootShape(d)
	if err != nil {
		return false, err
	}
	typed, err := tree.NullOf(s).At(path)
	if err != nil {
		return false, err
	}
	segs, _ := paths.Split(path)
	if len(segs) == 0 {
		return HasChangeExcept(d)
	}
	if isNative(d, segs) {
		return nativeHasChange(d, path)
	}
	g := describe(d).guide().at(segs)
	if g != nil && g.writeOnly {
		return false, errWriteOnly
	}
	if sdkHasChange(d, path, segs, typed.Shape(), g) {
		return true, nil
	}
	c := callOf(d)
	if c == nil || !g.holdsNullable() || c.view(planSource).Err() != nil {
		return false, nil
	}
	before, _ := c.view(stateSource).At(path)
	after, _ := c.intent().At(path)
	// A final plan also shows the set elements that d has lost sight of.
	return len(g.hiddenChanges(after, before)) > 0 || !c.planning && loose.Hash(tree.WithoutUnknowns(after)) != loose.Hash(before), nil
}

func sdkHasChange(d Data, path string, segs []paths.Segment, s *shape.Shape, g *guide) bool {
	parts := make([]string, len(segs))
	for i, seg := range segs {
		parts[i] = seg.Text
	}
	key := strings.Join(parts, ".")
	if last := parts[len(parts)-1]; strings.Contains(last, ".") || last == "%" || last == "" {
		// d cannot address this part of a map.
		before, after, err := sides(d, path)
		return err == nil && loose.Hash(before) != loose.Hash(after)
	}
	if changed := d.HasChange(key); !changed || g == nil || !g.holdsWriteOnly {
		return changed
	}
	before, after := d.GetChange(key)
	return loose.Hash(g.withoutWriteOnly(fromSDK(before, s))) != loose.Hash(g.withoutWriteOnly(fromSDK(after, s)))
}

func nativeHasChange(d Data, path string) (bool, error) {
	before, errBefore := inputAt(d, prior).At(path)
	after, errAfter := inputAt(d, planned).At(path)
	if errBefore != nil && errAfter != nil {
		return false, errAfter
	}
	// A dynamic value may have the path on one side only.
	return errBefore != nil || errAfter != nil || !same(before, after), nil
}

// same is tree.Equal, but blind to the type of a null.
func same(a, b tree.Value) bool {
	return a.State() == tree.Null && b.State() == tree.Null || tree.Equal(a, b)
}
