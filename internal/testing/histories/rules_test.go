package histories_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// A trial is one step, with and without the Extension.
type trial struct {
	step     draw.Step
	opted    outcome
	plain    outcome        // in the history that never had the Extension
	fromHere func() outcome // with no Extension for this step alone

	fromScratch func() outcome // with no Extension and no object
}

// alsoWithout reports whether something is the SDK's own doing. The two histories
// part for good reasons, such as a replacement that the user asked for, so it also
// counts if the SDK would do it from where the Extension stood.
func (t trial) alsoWithout(happens func(outcome) bool) bool {
	return happens(t.plain) || happens(t.fromHere())
}

// A judge holds each step of one history to the rules.
type judge struct {
	fields   draw.Schema
	edits    edits // of this object: nothing was ever applied to one that is imported
	allEdits edits // also from before an import

	// inStep has the fields that the last step, with the Extension, left exactly as
	// configured. For these the server has no reason to hold a change back.
	inStep   map[string]bool
	hadPlain bool // whether the state may have come from the release with no Extension
}

func newJudge(fields draw.Schema) *judge {
	return &judge{fields: fields, edits: edits{}, allEdits: edits{}, inStep: map[string]bool{}}
}

func (j *judge) judge(t trial) *draw.Violation {
	defer j.record(t)
	if t.step.Plain || t.step.Op == draw.Drift {
		return nil
	}
	for _, rule := range []struct {
		name  string
		check func(trial) error
	}{
		{"added error", j.addsNoError},
		{"added replacement", j.addsNoReplacement},
		{"printed secret", j.keepsThePathsOfDynamicValues},
		{"lost change", j.keepsPriorValuesOnFailure},
		{"the API differs", j.apiHoldsTheConfiguration},
		{"endless diff", j.settles},
	} {
		if err := rule.check(t); err != nil {
			return &draw.Violation{Rule: rule.name, Detail: err.Error()}
		}
	}
	return nil
}

func (j *judge) record(t trial) {
	if t.step.Op == draw.Import {
		clear(j.edits)
	}
	j.edits.record(j.fields, t.step, t.opted)
	j.allEdits.record(j.fields, t.step, t.opted)
	j.hadPlain = j.hadPlain || t.step.Plain
	for _, f := range j.fields {
		wasApplied := creates(t.opted.Step) || j.inStep[f.Name] && !ignores(t.step, f)
		j.inStep[f.Name] = wasApplied && !t.step.Plain && t.opted.shouldSettle()
	}
}

func (j *judge) configured(t trial, f draw.Field) cty.Value {
	return j.fields.Value(t.step.Config).GetAttr(f.Name)
}

func (o outcome) shouldSettle() bool { return o.nextPlan.Name != "" }

func (o outcome) unexpectedError() error {
	if o.Err() != nil && !failsWith(o.Step, errOutage) {
		return o.Err()
	}
	return o.nextPlan.Err()
}

func (j *judge) addsNoError(t trial) error {
	err := t.opted.unexpectedError()
	if err == nil || t.alsoWithout(func(o outcome) bool { return o.unexpectedError() != nil }) {
		return nil
	}
	if strings.Contains(err.Error(), "an update became a replacement") && slices.ContainsFunc(j.fields, func(f draw.Field) bool { return j.hidesAnEdit(t, f) }) {
		return nil
	}
	return err
}

// hidesAnEdit is for a limit in the docs: blocks that are unknown as a whole turn out to
// have an edit that replaces. Replacing in case they do would be worse than the error.
func (j *judge) hidesAnEdit(t trial, f draw.Field) bool {
	item, _ := t.step.Config.Item(f.Name)
	return hasUnknownBlocks(f, item) && j.edits.has(f, j.configured(t, f))
}

func (j *judge) addsNoReplacement(t trial) error {
	replaces := func(o outcome) bool { return o.Action == sdktest.Replace }
	if !replaces(t.opted) || t.alsoWithout(replaces) || slices.ContainsFunc(j.fields, func(f draw.Field) bool { return j.mayReplace(t, f) }) {
		return nil
	}
	return fmt.Errorf("no edit calls for it\nprior: %s\nplan:  %s", tofutest.Show(t.opted.Prior), tofutest.Show(t.opted.Planned))
}

func (j *judge) mayReplace(t trial, f draw.Field) bool {
	config := j.configured(t, f)
	switch {
	case !f.Holds(extended) || !f.Holds(draw.ForceNew):
		return false
	case isUnknown(t.step, f):
		return true // it may turn out to be an edit
	case ignoresAllOf(t.step, f):
		return false
	}
	// A Native field needs no record to replace over more than null against zero. If the SDK
	// can declare it too, that must at least be the user's doing.
	needsNoRecord := f.IsNativeOnly() || f.Has(draw.Native) && j.allEdits.has(f, config)
	prior := attribute(t.opted.Prior, f)
	// Two dynamic values, such as {} and "", may both be blank and yet differ.
	s := standard{exact: f.Kind == draw.Dynamic && !config.IsNull() && !prior.IsNull()}
	return j.edits.has(f, config) || needsNoRecord && !s.matches(f, config, prior)
}

// keepsThePathsOfDynamicValues stands for every part being sensitive. Terraform hides such a part
// by its path in the configuration, and prints what a plan has at any other.
func (j *judge) keepsThePathsOfDynamicValues(t trial) error {
	if t.step.Op != draw.Apply || !t.opted.Planned.Available() {
		return nil
	}
	for _, f := range j.fields {
		if !f.Has(draw.Native) || ignores(t.step, f) {
			continue
		}
		planned := attribute(t.opted.Planned, f)
		for path, configured := range cty.DeepValues(j.configured(t, f)) {
			if !configured.RawEquals(cty.StringVal("v")) && !configured.RawEquals(cty.StringVal("x")) || !staysAddressable(path, planned) {
				continue
			}
			if _, err := path.Apply(planned); err != nil {
				return fmt.Errorf("%s is planned as %s, which lacks the path %#v", f.Name, show(planned), path)
			}
		}
	}
	return nil
}

// staysAddressable is false for a path through a set, which is hidden as a whole, or through an unknown.
func staysAddressable(path cty.Path, planned cty.Value) bool {
	for i := range path {
		if above, err := path[:i].Apply(planned); err == nil && (!above.IsKnown() || above.Type().IsSetType()) {
			return false
		}
	}
	return true
}

// keepsPriorValuesOnFailure is about an Update that wrote nothing, or disowned its writes.
func (j *judge) keepsPriorValuesOnFailure(t trial) error {
	o := t.opted
	if o.Action != sdktest.Update || !failsWith(o.Step, errOutage) || t.step.Failure == draw.FailsLate && !t.step.Partial {
		return nil
	}
	for _, f := range j.fields {
		// Without d.Partial the SDK stores the planned blocks, which need not be the prior ones.
		mustKeep := f.Has(draw.Native) || f.Has(draw.Nullable) && f.Body == nil || t.step.Partial
		prior, state := attribute(o.Prior, f), attribute(o.State, f)
		if mustKeep && !(standard{exact: true, onlyExtended: true}).matches(f, prior, state) {
			return fmt.Errorf("%s was %s before the Update failed, and is stored as %s", f.Name, show(prior), show(state))
		}
	}
	return nil
}

func attribute(object value.Value, f draw.Field) cty.Value {
	return fixture.Must(fixture.Must(object.At(f.Name)).Cty())
}

func (j *judge) apiHoldsTheConfiguration(t trial) error {
	if !t.opted.shouldSettle() {
		return nil
	}
	for _, f := range j.fields {
		if ignores(t.step, f) {
			continue
		}
		want := withPresets(f, j.configured(t, f))
		got := t.opted.held(f, want.Type())
		mayHoldBack := j.mayHoldBack(t, f)
		s := standard{exact: t.opted.api.client != zeros && !mayHoldBack}
		if s.matches(f, want, got) {
			continue
		}
		s.onlyExtended = true
		if (mayHoldBack || isMergedByItsProvider(f) || s.matches(f, want, got)) && t.sdkMayLose(f, want) {
			continue
		}
		return fmt.Errorf("%s is configured as %s, and the API has %s", f.Name, show(want), show(got))
	}
	return nil
}

// sdkMayLose reports whether the plain SDK has not shown that it gets want to the
// API. A Create sends everything, so it shows nothing about an Update.
func (t trial) sdkMayLose(f draw.Field, want cty.Value) bool {
	return !f.IsNativeOnly() && t.alsoWithout(func(o outcome) bool {
		return creates(o.Step) && !creates(t.opted.Step) || !standard{}.matches(f, want, o.held(f, want.Type()))
	})
}

// held returns what the API has for f, which is null if there is no object.
func (o outcome) held(f draw.Field, ty cty.Type) cty.Value {
	if v, ok := o.api.object[f.Name]; ok {
		return v
	}
	return cty.NullVal(ty)
}

// mayHoldBack reports whether a difference that the SDK does not see may stay:
// because it would take a replacement, or because the field has moved into Native.
func (j *judge) mayHoldBack(t trial, f draw.Field) bool {
	hasMoved := f.Has(draw.Native) && j.hadPlain
	return (f.Holds(draw.ForceNew) || hasMoved) && !j.inStep[f.Name] && !creates(t.opted.Step)
}

// isMergedByItsProvider reports whether f's own hash decides which elements there are.
func isMergedByItsProvider(f draw.Field) bool { return f.Holds(draw.CustomHash) }

// isPlannedByTheSDK reports whether f holds a set on whose blocks the provider's own functions have
// the last word. What the SDK gets wrong there, we cannot mend.
func isPlannedByTheSDK(f draw.Field) bool {
	isRespelt := f.Kind == draw.Set && f.Holds(draw.StateFunc|draw.DiffSuppress)
	return f.Has(draw.CustomHash) || isRespelt || slices.ContainsFunc(f.Body, isPlannedByTheSDK)
}

// isMergedByTheAPI reports whether the API has computed for one set block just what another
// one sets. No state can hold both.
func (j *judge) isMergedByTheAPI(t trial, f draw.Field) bool {
	config := j.configured(t, f)
	held := t.opted.held(f, config.Type())
	return f.Kind == draw.Set && f.Holds(draw.Computed) && len(partsOf(f, held)) < len(partsOf(f, config))
}

func (j *judge) settles(t trial) error {
	next := t.opted.nextPlan
	if next.Action == sdktest.None {
		return nil
	}
	err := fmt.Errorf("the next plan is to %s\nprior: %s\nplan:  %s", next.Action, tofutest.Show(next.Prior), tofutest.Show(next.Planned))
	isAsBad := func(o outcome) bool {
		return o.unexpectedError() != nil || o.nextPlan.Action == next.Action || o.nextPlan.Action == sdktest.Replace
	}
	// A new object has what the API computes, which the provider may then plan to change.
	if !t.alsoWithout(isAsBad) && !(t.opted.Action == sdktest.Replace && isAsBad(t.fromScratch())) {
		return err
	}
	if next.Action != sdktest.Update {
		return nil // the plan of a new object says nothing about what differs
	}
	for _, f := range j.fields {
		same := standard{exact: true, onlyExtended: true}
		if !isPlannedByTheSDK(f) && !j.isMergedByTheAPI(t, f) && !same.matches(f, attribute(next.Planned, f), attribute(next.Prior, f)) {
			return fmt.Errorf("the SDK has one too, but %s is Nullable or Native; %w", f.Name, err)
		}
	}
	return nil
}

func show(v cty.Value) string { return tofutest.Show(value.FromCty(v)) }
