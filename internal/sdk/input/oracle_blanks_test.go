package input_test

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
)

// checkPresence is the second side of the oracle.
func (m moment) checkPresence(p place) error {
	if err := m.checkUnknown(p); err != nil {
		return err
	}
	if p.field.Has(draw.WriteOnly) {
		return m.checkWriteOnly(p)
	}
	if isAttribute := p.field.Name != "" && !isBlocks(p.field); isAttribute && isNullOrZero(p.input) {
		switch model := m.modelOfBlank(p); {
		case model == nil && p.input != nil:
			return p.breaks(ruleNull)
		case isZero(model) && p.input == nil:
			return p.breaks(ruleZero)
		}
	}
	if p.field.Kind == draw.Set && p.field.Body != nil {
		return m.checkSetBlocks(p)
	}
	for _, inner := range p.children() {
		if err := m.checkPresence(inner); err != nil {
			return err
		}
	}
	return nil
}

func (m moment) checkWriteOnly(p place) error {
	if !m.isExact() || !exists(p.config) || m.wrote(p.top) || p.input == p.config {
		return nil
	}
	return p.breaks(ruleExact)
}

func (m moment) checkUnknown(p place) error {
	if !m.isPlanning() {
		if holdsDatum(p.input, isUnknown) {
			return p.breaks(ruleKnown)
		}
		return nil
	}
	if !m.isPlan {
		return nil // the SDK diffs again in an apply, against the plan
	}
	reference := p.config
	if m.wrote(p.top) {
		reference = p.source
	}
	switch {
	case p.field.Has(draw.WriteOnly) && !m.isExact():
		return nil
	case isUnknown(reference) && !isUnknown(p.input):
		return p.breaks(ruleUnknown)
	case p.field.Body == nil && holdsDatum(reference, isUnknown) && !holdsDatum(p.input, isUnknown):
		return p.breaks(ruleUnknown)
	case isUnknown(p.input) && exists(reference) && !holdsDatum(reference, isUnknown) && !m.mayBeComputed(p):
		return p.breaks(ruleKnown)
	}
	diff, ok := m.d.(*schema.ResourceDiff)
	followsSDK := ok && !p.inSet && p.field.Name != "" && p.field.Kind.IsScalar() && !p.field.Has(draw.Nullable|draw.WriteOnly)
	if followsSDK && !isUnknown(p.input) && !diff.NewValueKnown(p.path) {
		return p.breaks(ruleUnknown)
	}
	if followsSDK && isUnknown(p.input) && !isUnknown(reference) && diff.NewValueKnown(p.path) {
		return p.breaks(ruleKnown)
	}
	return nil
}

// mayBeComputed counts a configured zero too, which the SDK takes for unset.
func (m moment) mayBeComputed(p place) bool {
	return isComputed(p.field) && (m.wrote(p.top) || !holdsDatum(p.config, isSolid))
}

func isSolid(x datum) bool {
	switch x.(type) {
	case []any, Object:
		return false
	}
	return !isNullOrZero(x)
}

// modelOfBlank returns a null or a zero if Input's blank value must be the same, and
// Anything else if it may be either.
func (m moment) modelOfBlank(p place) datum {
	open := anyDatum{}
	switch {
	case p.field.Has(draw.Nullable):
		return m.modelOfNullable(p)
	case p.field.Body != nil:
		return open // null and no blocks are the same
	case p.field.Kind == draw.Map && hasNullEntry(p.field)(p.config):
		return open // it is configured, but the SDK takes a null entry for none
	case m.wrote(p.top):
		if p.path == p.top.Name && p.field.Kind.IsScalar() && isZero(p.source) {
			return p.source
		}
		return open
	case p.field.Has(draw.Default | draw.ZeroDefault):
		if p.config == nil && p.field.Has(draw.ZeroDefault) && !m.ignoresChanges && m.callback != inUnitTest && m.callback != inSuppressFunc {
			return datumOfGo(p.field, p.field.Preset())
		}
		return open
	case m.callback == inImporter:
		return nil
	case m.callback == inUnitTest:
		// Only the SDK's diff is left, which has nothing of "" and of empty
		// collections, and makes up the fields of set blocks.
		if p.inSet || isComputed(p.field) || p.config != nil && (p.field.Kind == draw.String || !p.field.Kind.IsScalar()) {
			return open
		}
		return p.config
	case m.callback == inSuppressFunc && !m.isPlan:
		return open
	case isNullOrZero(p.config) && !isComputed(p.field):
		return p.config
	case isZero(p.config), p.top.Holds(draw.StateFunc), p.inSet && m.config != cty.NilVal && !exists(p.config):
		return open
	}
	return m.modelOfSource(p)
}

func (m moment) modelOfSource(p place) datum {
	if isUnknown(p.source) && m.callback == inCreate && p.field.Body == nil {
		return nil // it is yet to be computed
	}
	return p.source
}

func (m moment) modelOfNullable(p place) datum {
	open := anyDatum{}
	switch {
	case !m.isExact():
		return open
	case m.wrote(p.top):
		if m.written[p.top.Name].exact {
			return p.source
		}
		return open
	case m.callback == inImporter && p.field.Body == nil:
		return nil
	case m.callback != inCustomizeDiff:
		return m.modelOfSource(p)
	case p.config == nil && isComputed(p.field), p.top.Holds(draw.DiffSuppress):
		return open
	case !m.isCreating() && p.top.Holds(draw.ForceNew):
		return open // the change may be held back
	}
	return p.config
}

// checkSetBlocks wants each block to be right by one of the blocks that it may have
// come from.
func (m moment) checkSetBlocks(p place) error {
	if _, isMerged := patternOfConfig(p.field, p.config).(someOf); isMerged && p.field.Holds(draw.Computed) {
		return nil // a block may have its fields from two
	}
	elem := elementOf(p.field)
	for _, block := range elementsOf(p.input) {
		origins := func(set datum, pattern func(draw.Field, datum) datum) []any {
			found := slices.DeleteFunc(slices.Clone(elementsOf(set)), func(origin datum) bool { return !loosely.alike(elem, block, pattern(elem, origin)) })
			if len(found) == 0 {
				return []any{noDatum{}}
			}
			return found
		}
		var errs []error
		configs := origins(p.config, patternOfConfig)
		if exists(p.source) && exists(p.config) && !loosely.alike(p.field, p.source, patternOfConfig(p.field, p.config)) {
			configs = append(configs, noDatum{}) // the SDK has lost part of a block, which now looks like another
		}
		for _, config := range configs {
			for _, source := range origins(p.source, patternOfPlan) {
				errs = append(errs, m.checkPresence(place{p.path + ".*", elem, p.top, true, block, noDatum{}, config, noDatum{}, source}))
			}
		}
		if !slices.Contains(errs, nil) {
			return errs[0]
		}
	}
	return nil
}
