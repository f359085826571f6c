package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/native"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

var errWriteOnly = fmt.Errorf("%w: a write-only attribute has no prior value to compare with", paths.ErrUnavailable)

// A change is a path that is being compared.
type change struct {
	View
	attribute *request.Attribute
	field     *sdkdata.Field // at the end of the path; nil for a count and for Native
	path      string
	pos       int // where the name of the attribute ends
}

func (v View) changeAt(path string) (c change, err error) {
	c = change{View: v, path: path}
	if c.attribute, c.pos, err = v.Find(path); err != nil {
		return c, err
	}
	c.field = c.attribute.Field.Below(path, c.pos)
	if c.field.Is(sdkdata.WriteOnly) {
		return c, errWriteOnly
	}
	if c.pos < len(path) {
		_, err = tree.NullOf(c.attribute.Shape).Below(path, c.pos)
	}
	return c, err
}

func (c *change) at(level Level) (tree.Value, error) {
	return c.View.At(level, c.attribute, c.path, c.pos)
}

// HasChange reports whether the plan changes the value at path. Its error has no path.
func (v View) HasChange(path string) (bool, error) {
	if path == "" {
		return v.HasChangeExcept(nil)
	}
	c, err := v.changeAt(path)
	if err != nil {
		return false, err
	}
	return c.isChanged()
}

func (c *change) isChanged() (bool, error) {
	changed, err := c.looksChanged()
	if changed && c.Request.Phase == request.Applying && c.isToBeComputed() {
		return false, nil
	}
	return changed, err
}

// canCompare reports whether Terraform's values settle it, and are quicker to compare than
// d's. cty sorts a set before it gives out any element, so without NewServer they are not
// quicker where blocks and sets meet.
func (c *change) canCompare() bool {
	f, r := c.attribute.Field, c.Request
	isSlow := r.Resource == nil && f.Holds(sdkdata.Set) && !f.Shape.Elem.Kind.IsPrimitive()
	return r.Phase == request.Applying && !f.Holds(sdkdata.StateFunc|sdkdata.Undeclared) && !isSlow
}

// needsSecondOpinion reports whether d may see no change in a set that differs. It loses a
// "" that a DiffSuppressFunc is asked about, and one of two strings with the same checksum.
// Under NewServer the second is left as a change, since asking d about every set is slow.
func (c *change) needsSecondOpinion() bool {
	f := c.attribute.Field
	return f.Holds(sdkdata.Set) && (c.Request.Resource == nil || f.Holds(sdkdata.Suppressed))
}

func (c *change) looksChanged() (bool, error) {
	a, r := c.attribute, c.Request
	switch {
	case r.Phase == request.Reading, c.isOutsideSchema(a):
		return false, nil
	case a.Native != nil:
		return c.nativeDiffers()
	case c.canCompare():
		differs, err := c.differs()
		if !differs || !c.needsSecondOpinion() {
			return differs, err
		}
	}
	key, addressable := c.sdkKey()
	if c.IsCleared(a, key) {
		return false, nil
	}
	isExact := c.field.Holds(sdkdata.Nullable) || c.field == nil && a.Field.Holds(sdkdata.Nullable) || nullable.IsEntry(c.field)
	if isExact && r.Phase != request.Untrusted {
		if differs, err := c.differsExactly(); differs || err != nil {
			return differs, err
		}
	}
	switch {
	case r.Phase == request.Planning && !c.IsWritten(a) && !c.hasDiff(a, strings.TrimSuffix(key, ".#")):
		// d.HasChange compares the configuration with the state, and so also reports
		// what is suppressed or cleared, and what a StateFunc will undo. A length goes
		// by the diff of its collection.
		return false, nil
	case !addressable:
		return c.differsExactly()
	}
	changed, err := c.sdkHasChange(key)
	if changed && r.Phase == request.Planning {
		// It also takes a list that holds a set or a write-only value for changed.
		return c.differs()
	}
	return changed, err
}

func (c *change) sdkHasChange(key string) (changed bool, err error) {
	defer sdkdata.CatchPanic(&err)
	return c.Data.HasChange(key), nil
}

// sdkKey returns the path as d takes it. d cannot address every key of a map, and for one of
// those it returns the key of the map.
func (c *change) sdkKey() (key string, addressable bool) {
	if !strings.ContainsAny(c.path, "[%") {
		return c.path, true
	}
	segments, _ := paths.Split(c.path)
	parts := make([]string, len(segments))
	for i, seg := range segments {
		if strings.Contains(seg.Text, ".") || seg.Text == "%" || seg.Text == "" || seg.Quoted && seg.Text == "#" {
			return strings.Join(parts[:i], "."), false
		}
		parts[i] = seg.Text
	}
	return strings.Join(parts, "."), true
}

func (c *change) sides() (before, after tree.Value, err error) {
	if before, err = c.at(Prior); err == nil {
		after, err = c.at(Planned)
	}
	return before, after, err
}

// differs compares the two sides as the SDK would, but exactly on Nullable paths.
func (c *change) differs() (bool, error) {
	before, after, err := c.sides()
	if err != nil {
		return false, err
	}
	if nullable.IsEntry(c.field) && before.State() != after.State() {
		return true, nil // a blank entry has come or gone
	}
	return !sdkdata.Same(c.field, before, after), nil
}

// differsExactly is differs for the changes that d.HasChange cannot see. While planning,
// the text from before a StateFunc is no such change.
func (c *change) differsExactly() (bool, error) {
	if !c.field.Holds(sdkdata.StateFunc) {
		return c.differs()
	}
	before, after, err := c.sides()
	if err != nil {
		return false, err
	}
	_, hidden := nullable.UndoHidden(c.field, after, before)
	return len(hidden) > 0, nil
}

func (c *change) nativeDiffers() (bool, error) {
	before, errBefore := c.at(Prior)
	after, errAfter := c.at(Planned)
	if errBefore != nil && errAfter != nil {
		return false, errAfter
	}
	// A dynamic value may have the path on one side only.
	return errBefore != nil || errAfter != nil || !native.Same(after, before), nil
}

// isToBeComputed reports whether the plan has the value as unknown.
func (c *change) isToBeComputed() bool {
	planned, err := c.Request.Expected(c.attribute.Name).Below(c.path, c.pos)
	return err == nil && planned.State() == tree.Unknown
}

// HasChangeExcept reports whether the plan changes any attribute but those named.
func (v View) HasChangeExcept(names []string) (bool, error) {
	whole, err := v.shape()
	if err != nil {
		return false, paths.At(err)
	}
	var errs paths.Errors
	for _, name := range names {
		if _, ok := whole.Find(name); !ok {
			errs = append(errs, whole.NoAttribute(name))
		}
	}
	if errs != nil {
		return false, errs.Err()
	}
	for _, name := range whole.Names {
		if slices.Contains(names, name) {
			continue
		}
		changed, err := v.HasChange(name) // the SDK allows no name that is not a path
		if err != nil && !errors.Is(err, errWriteOnly) {
			return false, paths.At(err, paths.Attr(name))
		}
		if changed {
			return true, nil
		}
	}
	return false, nil
}

func (v View) shape() (*shape.Shape, error) {
	if v.Request == nil || v.Request.Shape(v.Data).Kind != shape.Object {
		return nil, paths.ErrUnavailable
	}
	return v.Request.Shape(v.Data), nil
}

// Change returns the value at path before and after the plan. Where HasChange sees no
// change they are one value, so that the two never disagree. Its error has no path.
func (v View) Change(path string) (before, after tree.Value, err error) {
	c, err := v.changeAt(path)
	if err != nil {
		return before, after, err
	}
	changed, err := c.isChanged()
	switch {
	case err != nil:
		return before, after, err
	case changed:
		return c.sides()
	}
	after, err = c.at(Planned)
	return after, after, err
}

// SetChange returns the elements that the plan adds to the set at path, and those that it
// removes. Its error has no path.
func (v View) SetChange(path string) (added, removed []tree.Value, err error) {
	c, err := v.changeAt(path)
	if err != nil {
		return nil, nil, err
	}
	before, after, err := c.sides()
	switch {
	case err != nil:
		return nil, nil, err
	case after.Kind() != shape.Set || !before.Shape().Equal(after.Shape()):
		return nil, nil, paths.WrongType(shape.Set, after.Kind())
	case after.State() == tree.Unknown:
		return nil, nil, paths.ErrUnknown
	}
	if changed, err := c.isChanged(); !changed {
		return nil, nil, err
	}
	before, after = before.Flat(), after.Flat()
	if c.attribute.Native != nil {
		return tree.Subtract(after.Children(), before.Children()), tree.Subtract(before.Children(), after.Children()), nil
	}
	return sdkdata.Subtract(c.field, after, before), sdkdata.Subtract(c.field, before, after), nil
}
