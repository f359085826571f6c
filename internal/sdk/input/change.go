package input

import (
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/native"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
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

// changeAt takes a path that fits the schema. It starts with the name of a, and goes on at pos.
func (v View) changeAt(a *request.Attribute, path string, pos int) change {
	return change{View: v, attribute: a, field: a.Field.Below(path, pos), path: path, pos: pos}
}

// HasChange reports whether the plan changes the value at a path. Its error has no path.
func (v View) HasChange(a *request.Attribute, path string, pos int) (changed bool, err error) {
	c := v.changeAt(a, path, pos)
	switch {
	case v.Request.Phase == request.Reading, a.Field.Is(sdkdata.Undeclared):
		return false, nil
	case a.Native != nil:
		changed = c.nativeDiffers()
	case c.isSettledByTerraformsValues():
		if changed, err = c.differs(); changed && c.mayBeMissedByD() {
			changed, err = c.byAskingD()
		}
	default:
		changed, err = c.byAskingD()
	}
	return changed && !c.isYetToBeComputed(), err
}

// isSettledByTerraformsValues is true in most applies, where comparing the plan with the state is
// much quicker than asking d. But with a StateFunc, Input has "ABC" where the state has its hash.
// And without NewServer, cty sorts a set of blocks before it gives out any.
func (c *change) isSettledByTerraformsValues() bool {
	f, r := c.attribute.Field, c.Request
	isSlow := r.Resource == nil && f.Holds(sdkdata.Set) && !f.Shape.Elem.Kind.IsPrimitive()
	return r.Phase == request.Applying && !f.Holds(sdkdata.StateFunc) && !isSlow
}

// mayBeMissedByD reports whether d.HasChange may see no change in a set that differs, so that the
// API is not told of it either. It loses `zones = [""]` if a DiffSuppressFunc is asked about it,
// and one of ["plumless", "buckeroo"]. Under NewServer the second is left as a change, since asking
// d about every set is slow.
func (c *change) mayBeMissedByD() bool {
	f := c.attribute.Field
	return f.Holds(sdkdata.Set) && (c.Request.Resource == nil || f.Holds(sdkdata.Suppressed))
}

// byAskingD is d.HasChange, with the changes that it cannot see and without its false alarms.
func (c *change) byAskingD() (bool, error) {
	key, isAddressable := c.sdkKey()
	if c.IsCleared(c.attribute, key) {
		return false, nil
	}
	if c.isOnNullablePath() {
		if differs, err := c.differsExactly(); differs || err != nil {
			return differs, err
		}
	}
	switch {
	case c.isLeftOutOfTheDiff(key):
		return false, nil
	case !isAddressable:
		return c.differsExactly()
	}
	changed, err := c.sdkHasChange(key)
	if changed && c.Request.Phase == request.Planning {
		return c.differs() // d.HasChange is true of any `login { roles = ["a"] }` whose roles are a set
	}
	return changed, err
}

// isOnNullablePath is true for flag, for rule if rule.flag is Nullable, and for tags.team and tags.%
// if tags is. Null and zero are exact there only if the server has had a say.
func (c *change) isOnNullablePath() bool {
	isCount := c.field == nil
	isNullable := c.field.Holds(sdkdata.Nullable) || nullable.IsEntry(c.field) || isCount && c.attribute.Field.Holds(sdkdata.Nullable)
	return isNullable && c.Request.Phase != request.Untrusted
}

// isLeftOutOfTheDiff is for CustomizeDiff, where d.HasChange compares the configuration with the
// state. So it reports `size = "SMALL"` over "small" although a DiffSuppressFunc, a StateFunc or
// d.Clear has left no diff. A length goes by the diff of its collection.
func (c *change) isLeftOutOfTheDiff(key string) bool {
	return c.Request.Phase == request.Planning && !c.IsWritten(c.attribute) && !c.hasDiff(c.attribute, strings.TrimSuffix(key, ".#"))
}

// isYetToBeComputed is true in an Update after d.SetNewComputed("etag"). There is no new value to send.
func (c *change) isYetToBeComputed() bool {
	if c.Request.Phase != request.Applying {
		return false
	}
	planned, err := c.Request.Expected(c.attribute.Name).Below(c.path, c.pos)
	return err == nil && planned.State() == tree.Unknown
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

func (c *change) at(level Level) (tree.Value, error) {
	return c.View.At(level, c.attribute, c.path, c.pos)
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
		return true, nil // tags.team, from {} to { team = "" }
	}
	return !sdkdata.Same(c.field, before, after), nil
}

// differsExactly is differs for the changes that d.HasChange cannot see. With a StateFunc, "ABC"
// against its stored hash is no such change, so there only null against zero counts.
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
