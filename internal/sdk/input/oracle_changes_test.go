package input_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
)

func hasChange(d sdkv2.Data, path string) (changed bool, err error) {
	err = MistakeOf(func() { changed = tfvalue.Changed(d, path) })
	return changed, err
}

// changesByName returns what HasChange says of each top-level attribute.
func (m moment) changesByName() map[string]bool {
	changes := map[string]bool{}
	for _, f := range m.schema {
		if !f.Has(draw.WriteOnly) {
			changes[f.Name], _ = hasChange(m.d, f.Name) // checkChanges reports an error
		}
	}
	return changes
}

// checkChanges is for a moment before any Set, which changes do not see. It relies on
// Input, which checkInput has judged.
func (m moment) checkChanges() error {
	for _, f := range m.schema {
		input := fixture.Must(readInput(m.d, f))
		var err error
		if f.Has(draw.Native) {
			err = m.checkNativeChange(f, input)
		} else {
			old := sdkGet(f, func() any {
				old, _ := m.d.GetChange(f.Name)
				return old
			})
			err = m.checkChange(m.placeOf(f, input), old, attributeOf(f, m.state))
		}
		if err != nil {
			return draw.Violation{Rule: ruleChange, Detail: err.Error()}
		}
	}
	return nil
}

func (m moment) checkNativeChange(f draw.Field, input cty.Value) error {
	changed, err := hasChange(m.d, f.Name)
	if err != nil || m.isCreating() || m.callback == inImporter {
		return err
	}
	before, after := dataOf(m.state.GetAttr(f.Name)), dataOf(input)
	if m.callback == inUpdate && !m.plan.GetAttr(f.Name).IsWhollyKnown() {
		return nil
	}
	// The same data may have another type in a dynamic value, which is a change too.
	if changed != (before != after) && !(changed && holdsDynamic(f)) {
		return fmt.Errorf("%s: HasChange is %v from %s to %s", f.Name, changed, before, after)
	}
	return nil
}

// checkChange takes the old value as d.GetChange has it and as the state has it.
func (m moment) checkChange(p place, old, state datum) error {
	if p.field.Has(draw.WriteOnly) || !exists(p.get) && p.path == p.top.Name {
		return nil
	}
	changed, err := hasChange(m.d, p.path)
	if err != nil {
		return err
	}
	if wanted, isPromised := m.wantedChange(p, old, state); isPromised && changed != wanted {
		return fmt.Errorf("HasChange is %v and d.HasChange %v from %s (the state has %s) at %s", changed, m.d.HasChange(p.path), show(old), show(state), p)
	}
	if err := m.checkGetChange(p, changed); err != nil {
		return err
	}
	if p.field.Body == nil {
		return nil
	}
	for i, inner := range p.children() {
		innerOld, innerState := datum(nil), datum(nil)
		if p.field.Kind == draw.List {
			innerOld, innerState = child(old, i), child(state, i)
		} else {
			innerOld, innerState = child(old, inner.field.Name), child(state, inner.field.Name)
		}
		if err := m.checkChange(inner, innerOld, innerState); err != nil {
			return err
		}
	}
	return nil
}

// wantedChange follows d.HasChange, but for the exceptions that the docs make.
func (m moment) wantedChange(p place, old, state datum) (changed, isPromised bool) {
	if m.callback == inUpdate && holdsDatum(p.source, isUnknown) {
		return false, isUnknown(p.source) // it is yet to be computed
	}
	if m.callback == inDelete && exists(state) {
		return false, true
	}
	if p.field.Kind == draw.Object && !exists(old) {
		return false, false // a new block of zeros
	}
	sdkSays, valuesDiffer := m.d.HasChange(p.path), !loosely.alike(p.field, p.input, patternOfPlan(p.field, orNull(old)))
	rawValuesDiffer := valuesDiffer
	if exists(state) {
		rawValuesDiffer = !loosely.alike(p.field, p.input, patternOfPlan(p.field, state))
	}
	switch {
	case valuesDiffer != rawValuesDiffer, !valuesDiffer && holdsDatum(p.input, isUnknown):
		return false, false
	case !valuesDiffer && p.field.Holds(draw.Nullable):
		if !exists(state) || p.field.Holds(draw.StateFunc) || holdsDatum(state, hasNullEntry(p.field)) {
			return false, false
		}
		differs := !withNullables.alike(p.field, p.input, state)
		return differs, differs || !sdkSays
	case valuesDiffer && m.isLeftOutOfTheDiff(p):
		return false, false // d.Get shows a change that the SDK will not plan
	case sdkSays == valuesDiffer:
		return sdkSays, true
	case p.field.Holds(draw.StateFunc | draw.WriteOnly | draw.Nullable):
		return false, false
	case m.callback == inCustomizeDiff && sdkSays:
		return false, true // a false alarm
	}
	return sdkSays, !m.mayDifferFromGet(p) && p.field.Body == nil
}

func (m moment) isLeftOutOfTheDiff(p place) bool {
	diff, ok := m.d.(*schema.ResourceDiff)
	if !ok || m.wrote(p.top) || m.isExact() && p.field.Holds(draw.Nullable) {
		return false
	}
	// The diff also lacks the key "%", and an edit that a custom hash does not see.
	return len(diff.GetChangedKeysPrefix(p.path)) == 0 || holdsDatum(p.input, hasOddKey) || p.field.Holds(draw.CustomHash)
}

func hasNullEntry(f draw.Field) func(datum) bool {
	return func(x datum) bool {
		entries, _ := x.(Object)
		return f.Body == nil && slices.Contains(slices.Collect(maps.Values(entries)), nil)
	}
}

func (m moment) checkGetChange(p place, changed bool) error {
	switch p.field.Kind {
	case draw.Bool:
		return getChangeAgrees[bool](m.d, p, changed)
	case draw.Int:
		return getChangeAgrees[int64](m.d, p, changed)
	case draw.Float:
		return getChangeAgrees[float64](m.d, p, changed)
	case draw.String:
		return getChangeAgrees[string](m.d, p, changed)
	case draw.Set:
		return m.checkSetChange(p, changed)
	}
	if p.field.Body != nil && tfvalue.GetChange[[]tfvalue.Block](m.d, p.path).Changed() && !changed {
		return fmt.Errorf("only GetChange sees a change at %s", p)
	}
	return nil
}

func (m moment) checkSetChange(p place, changed bool) error {
	count := countSetChange[tfvalue.Block]
	if p.field.Body == nil {
		count = map[draw.Kind]func(sdkv2.Data, string) int{
			draw.Bool: countSetChange[bool], draw.Int: countSetChange[int], draw.Float: countSetChange[float64], draw.String: countSetChange[string],
		}[p.field.Elem.Kind]
	}
	if count != nil && count(m.d, p.path) > 0 && !changed {
		return fmt.Errorf("only GetSetChange sees a change at %s", p)
	}
	return nil
}

func countSetChange[T any](d sdkv2.Data, path string) int {
	added, removed := tfvalue.GetSetChange[T](d, path)
	return len(added) + len(removed)
}

func getChangeAgrees[T bool | int64 | float64 | string](d sdkv2.Data, p place, changed bool) error {
	switch change := tfvalue.GetChange[T](d, p.path); {
	case change.Changed() != changed, tfvalue.Changed(d, p.path) != changed, (tfvalue.IfChanged[T](d, p.path) != nil) != changed:
		return fmt.Errorf("HasChange is %v, Changed %v and GetChange %q at %s", changed, tfvalue.Changed(d, p.path), change, p)
	case changed && !loosely.alike(p.field, change.New.OrZero(), patternOfPlan(p.field, p.input)):
		return fmt.Errorf("GetChange is %q at %s", change, p)
	}
	return nil
}
