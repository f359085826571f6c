package input

import (
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/native"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A change is a path that is being compared.
type change struct {
	View
	attribute *request.Attribute
	field     *sdkdata.Field // at the end of the path; nil for a count and for Native
	path      string
	pos       int // where the name of the attribute ends
}

// changeAt takes a path that fits the schema.
func (v View) changeAt(a *request.Attribute, path string, pos int) change {
	return change{View: v, attribute: a, field: a.Field.Below(path, pos), path: path, pos: pos}
}

func (c *change) at(level Level) (tree.Value, error) {
	return c.View.At(level, c.attribute, c.path, c.pos)
}

// HasChange reports whether the plan changes the value at path, which starts with the name
// of a and goes on at pos. Its error has no path.
func (v View) HasChange(a *request.Attribute, path string, pos int) (bool, error) {
	c := v.changeAt(a, path, pos)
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
	return r.Phase == request.Applying && !f.Holds(sdkdata.StateFunc) && !isSlow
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
		return c.nativeDiffers(), nil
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

func (c *change) nativeDiffers() bool {
	before, errBefore := c.at(Prior)
	after, errAfter := c.at(Planned)
	if errBefore != nil || errAfter != nil {
		return (errBefore == nil) != (errAfter == nil) // a dynamic value may lack the path on either side
	}
	return !native.Same(after, before)
}

// isToBeComputed reports whether the plan has the value as unknown.
func (c *change) isToBeComputed() bool {
	planned, err := c.Request.Expected(c.attribute.Name).Below(c.path, c.pos)
	return err == nil && planned.State() == tree.Unknown
}

func (v View) shape() (*shape.Shape, error) {
	if v.Request == nil {
		return nil, v.Err()
	}
	if whole := v.Request.Shape(v.Data); whole.Kind == shape.Object {
		return whole, nil
	}
	return nil, paths.ErrUnavailable
}

// Names returns those of the top-level attributes.
func (v View) Names() ([]string, error) {
	whole, err := v.shape()
	if err != nil {
		return nil, err
	}
	return whole.Names, nil
}
