package server

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/native"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// ApplyResourceChange stores Nullable and Native attributes exactly, and never claims a
// change of them that may not have been made.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (resp *tfprotov5.ApplyResourceChangeResponse, err error) {
	unapplied := func(diags []*tfprotov5.Diagnostic) *tfprotov5.ApplyResourceChangeResponse {
		return &tfprotov5.ApplyResourceChangeResponse{NewState: req.PriorState, Private: req.PlannedPrivate, Diagnostics: diags}
	}
	// Only a DiffSuppressFunc can stop here, and those run before Create or Update.
	defer reportMistake(func(err error) { resp = unapplied(mistake(err)) })
	b, phase := s.bound(), request.Applying
	if request.IsNull(req.PlannedState) {
		phase = request.Reading // Delete has only the state
	}
	r := newCall(b.resources.begin(req.TypeName, phase, req.Config, req.PlannedState, req.PriorState))
	if !r.IsExtended() {
		return b.sdk.ApplyResourceChange(r.attach(ctx), req)
	}

	inner := *req
	if inner.Config, inner.PlannedState, inner.PriorState, err = allForSDK(r.Request); err != nil {
		return unapplied(invalidValue(err)), nil
	}
	if inner.PlannedState, err = readablePlan(ctx, r.Request, &inner); err != nil {
		return unapplied(invalidValue(err)), nil
	}

	if changesOnlyTypes(r.Request) {
		resp = &tfprotov5.ApplyResourceChangeResponse{NewState: inner.PlannedState, Private: req.PlannedPrivate, NewIdentity: req.PlannedIdentity}
	} else if resp, err = b.sdk.ApplyResourceChange(r.attach(ctx), &inner); err != nil {
		return resp, err
	}
	answer := r.Resource.DecodeAnswer(resp.NewState)
	if answer.State() == tree.Null {
		return resp, nil // deleted, or never created
	}

	a := &apply{call: r, failed: hasError(resp.Diagnostics)}
	stored := make(request.Attributes)
	for _, f := range r.Resource.Nullables {
		stored[f.Name] = a.nullable(f, answer.Attr(f.Name))
	}
	for _, attribute := range r.Resource.Natives.All {
		stored[attribute.Name] = a.native(attribute)
	}
	record := r.recordIn(req.PlannedPrivate)
	if a.isFailedUpdate() { // which has applied no configuration
		record = r.recordOfDrift(record, stored)
	} else {
		record = r.recordOfApply(record, stored)
	}
	resp.Private = record.AddTo(resp.Private)
	resp.NewState, err = forTerraform(r.Resource, resp.NewState, answer, stored)
	resp.Diagnostics = slices.Concat(resp.Diagnostics, a.warnings, invalidValue(err))
	return resp, nil
}

// changesOnlyTypes reports an update such as from `tags = { a = 1 }` to `tomap({ a = 1 })` in a
// dynamic attribute. The API has nothing to do for it, and the resource may have no Update.
func changesOnlyTypes(r *request.Request) bool {
	if !r.Resource.Shape.HasDynamic || r.Phase != request.Applying || r.IsCreating() {
		return false
	}
	return !slices.ContainsFunc(r.Resource.Shape.Names, func(name string) bool { return !native.Same(r.Plan.Attr(name), r.Prior(name)) })
}

// readablePlan returns the plan of inner, less any set blocks that would make the SDK panic.
// Its own plan may have lost those, and we have put them back. Input still has them.
func readablePlan(ctx context.Context, r *request.Request, inner *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.DynamicValue, error) {
	makeData := func() sdkdata.Data {
		return dataFor(ctx, r.Resource.SDK, inner.Config, inner.PlannedState, inner.PriorState)
	}
	readable := make(request.Attributes)
	for _, f := range r.Resource.Nullables {
		planned := r.Plan.Attr(f.Name)
		if v := sdkdata.WithoutBareMapBlocks(f, planned); !tree.Identical(v, planned) && !sdkdata.CanRead(makeData, f.Name) {
			readable[f.Name] = v
		}
	}
	if len(readable) == 0 {
		return inner.PlannedState, nil
	}
	return forSDK(r, &r.Plan, readable)
}

// An apply is the work on one apply for a resource with an Extension.
type apply struct {
	*call
	failed   bool
	warnings []*tfprotov5.Diagnostic
}

// isFailedUpdate is false for a failed create, whose object is tainted. That keeps what
// was planned, so that Delete can find it.
func (a *apply) isFailedUpdate() bool { return a.failed && !a.IsCreating() }

// keepsPriorState reports a failed update of which nothing is to be stored: it has called
// d.Partial(true), or the SDK never ran it.
func (a *apply) keepsPriorState() bool {
	d, ran := a.data.(*schema.ResourceData)
	return a.isFailedUpdate() && (!ran || sdkdata.IsPartial(d))
}

func (a *apply) nullable(f *sdkdata.Field, answer tree.Value) tree.Value {
	prior, planned, write := a.Prior(f.Name), a.Plan.Attr(f.Name), a.writeTo(f.Name)
	switch {
	case a.keepsPriorState():
		return prior
	case a.isFailedUpdate() && !write.wasMade():
		return nullable.KeepPrior(f, answer, prior)
	}
	// After a success the SDK stores a set that was known as it was planned, whatever was
	// written. Other resources have been planned on that, so it stands.
	deferTo := sdkdata.Rewritten
	if !a.failed && write.wasMade() && tree.IsWhollyKnown(planned) {
		deferTo |= sdkdata.Set
	}
	state := tree.WithoutUnknowns(nullable.Restore(f, answer, write.or(planned), deferTo))
	if !a.failed {
		state = nullable.WithTwinsOf(f, state, planned)
	}
	switch {
	case write.bySet && !a.failed:
		for _, contradicted := range nullable.Contradictions(f, state, planned, a.Config.Attr(f.Name)) {
			a.warnings = append(a.warnings, contradictionWarning(f.Name, contradicted.Path()))
		}
		return state
	case write.bySet || a.IsCreating():
		return state
	}
	return a.withoutChangesThatUpdateSkipped(f, state, write)
}

// withoutChangesThatUpdateSkipped takes back the changes that d.HasChange does not see, such as from
// `flag = false` to unset, in an attribute that Update has not written with Set. Code that has
// not been converted sent nothing for them.
func (a *apply) withoutChangesThatUpdateSkipped(f *sdkdata.Field, state tree.Value, write write) tree.Value {
	prior := a.Prior(f.Name)
	state, skipped := nullable.UndoHidden(f, state, prior)
	if !write.wasMade() && !sdkdata.Same(f, state, prior) && !sdkdata.SeesChange(a.data, f, state, prior) {
		state, skipped = prior, []*sdkdata.Field{f}
	}
	for _, f := range skipped {
		if !a.failed {
			a.warnings = append(a.warnings, unrecordedWarning(f))
		}
	}
	return state
}

func (a *apply) native(attribute *native.Attribute) tree.Value {
	switch {
	case a.keepsPriorState():
		return attribute.In(a.State.Value())
	case a.isFailedUpdate():
		return nativeAfter(a.call, attribute, a.State.Value())
	}
	state := nativeAfter(a.call, attribute, a.Plan.Value())
	if !a.failed && attribute.Contradicts(state, a.Plan.Value()) {
		a.warnings = append(a.warnings, contradictionWarning(attribute.Name, attribute.Name))
	}
	return state
}
