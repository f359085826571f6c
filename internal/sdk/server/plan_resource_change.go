package server

import (
	"bytes"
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

// PlanResourceChange adds to the SDK's plan the changes that it cannot see.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (resp *tfprotov5.PlanResourceChangeResponse, err error) {
	defer reportMistake(func(err error) { resp = &tfprotov5.PlanResourceChangeResponse{Diagnostics: mistake(err)} })
	b := s.bound()
	r := newCall(b.resources.begin(req.TypeName, request.Planning, req.Config, req.ProposedNewState, req.PriorState))
	if !r.IsExtended() {
		return b.sdk.PlanResourceChange(r.attach(ctx), req)
	}

	// The SDK gets what it would get with no Extension.
	inner := *req
	if inner.Config, inner.ProposedNewState, inner.PriorState, err = allForSDK(r.Request); err != nil {
		return &tfprotov5.PlanResourceChangeResponse{Diagnostics: invalidValue(err)}, nil
	}
	if r.Plan.Value().State() == tree.Null {
		return b.sdk.PlanResourceChange(r.attach(ctx), &inner) // a destroy
	}

	// What we mean to plan is settled first, so that CustomizeDiff sees it.
	p := &plan{call: r, applied: r.recordIn(req.PriorPrivate), review: nullable.Review{Creating: r.IsCreating()}}
	suppressor := suppressor{ctx: ctx, resource: b.provider.ResourcesMap[req.TypeName], request: &inner}
	r.Proposed = p.propose(suppressor.suppresses)

	if resp, err = b.sdk.PlanResourceChange(r.attach(ctx), &inner); err != nil || resp.PlannedState == nil {
		return resp, err
	}

	answer := r.Resource.DecodeAnswer(resp.PlannedState)
	planned := p.mend(answer)
	if !r.IsCreating() {
		resp.RequiresReplace = p.requiresReplace(resp.RequiresReplace, answer, planned)
		resp.PlannedPrivate, err = p.finishUpdate(answer, planned, resp.PlannedPrivate, req.PriorPrivate)
	}
	if err == nil {
		resp.PlannedState, err = forTerraform(r.Resource, resp.PlannedState, answer, planned)
	}
	if p.departsFromProposal {
		//lint:ignore SA1019 it is there for the SDK's plans, and this is one
		resp.UnsafeToUseLegacyTypeSystem = true
	}
	resp.Diagnostics = slices.Concat(resp.Diagnostics, ignoredZeroWarning(p.review.IgnoredZeros), invalidValue(err))
	return resp, nil
}

// A plan is the work on one plan for a resource with an Extension.
type plan struct {
	*call
	applied nullable.Record
	review  nullable.Review
	edited  map[*sdkdata.Field]bool // see Review.IsEdited

	// departsFromProposal says that a stored value stands in for a configured one, as when false
	// is kept for an unset flag. Terraform allows that only in a plan of the legacy type system,
	// which a resource with EnableLegacyTypeSystemPlanErrors does not ask for.
	departsFromProposal bool
}

// reviewed returns what a review leaves of v, the value that we would plan for f.
func (p *plan) reviewed(review *nullable.Review, f *sdkdata.Field, v, prior, answer tree.Value) tree.Value {
	review.IsEdited = p.edited[f]
	left := review.Attribute(f, v, prior, answer)
	p.departsFromProposal = p.departsFromProposal || !tree.Identical(left, v) && !tree.Equal(left, v)
	return left
}

// proposeNullables returns the attributes of a proposal or a data source's configuration
// that hold something Nullable, as the SDK would plan them if it lost nothing.
func proposeNullables(r *request.Request, proposal tree.Value) request.Attributes {
	proposed := make(request.Attributes)
	for _, f := range r.Resource.Nullables {
		proposed[f.Name] = sdkdata.WithComputed(f, sdkdata.EffectiveConfig(f, proposal.Attr(f.Name)), r.Prior(f.Name))
	}
	return proposed
}

// propose returns the Nullable and Native attributes as we mean to plan them.
func (p *plan) propose(suppresses func(*sdkdata.Field, string, tree.Value, tree.Value) bool) request.Attributes {
	proposed := proposeNullables(p.Request, p.Plan.Value())
	// Whether a change replaces is left to the second review: CustomizeDiff may undo it.
	first := p.review
	first.Suppresses = suppresses
	p.edited = make(map[*sdkdata.Field]bool)
	for _, f := range p.Resource.Nullables {
		// It is judged before CustomizeDiff runs, since what SetNew plans is no edit of the user's.
		p.edited[f] = p.applied.IsAsConfigured(f, p.Prior(f.Name)) && !sdkdata.Same(f, proposed[f.Name], p.Prior(f.Name))
		proposed[f.Name] = p.reviewed(&first, f, proposed[f.Name], p.State.Value().Attr(f.Name), tree.Value{})
	}
	p.review.IgnoredZeros = first.IgnoredZeros
	for _, a := range p.Resource.Natives.All {
		proposed[a.Name] = a.Plan(p.Config.Value(), p.Plan.Value(), p.State.Value(), p.applied, &p.review)
	}
	return proposed
}

// mend returns the attributes that stand in for those of the SDK's answer.
func (p *plan) mend(answer tree.Value) request.Attributes {
	planned := make(request.Attributes)
	p.review.Forced = p.Forced
	for _, a := range p.Resource.Natives.All {
		v := p.Proposed[a.Name]
		if p.review.IsForced(a.Field) {
			v = a.Plan(p.Config.Value(), p.Plan.Value(), p.State.Value(), p.applied, &p.review)
		}
		planned[a.Name] = v
		p.departsFromProposal = p.departsFromProposal || !tree.Equal(v, a.WithUnknowns(a.In(p.Plan.Value())))
	}
	for _, f := range p.Resource.Nullables {
		prior := p.Prior(f.Name)
		want := p.customized(f)
		v := nullable.Restore(f, answer.Attr(f.Name), want, sdkdata.Rewritten)
		if isAsProposed := tree.Identical(want, p.Proposed[f.Name]); isAsProposed && !tree.IsWhollyKnown(want) && !p.isForcedByCustomizeDiff(f) {
			v = nullable.KeepUnknowns(f, v, sdkdata.EffectiveConfig(f, p.Config.Attr(f.Name)))
		}
		v = p.reviewed(&p.review, f, v, prior, answer.Attr(f.Name))
		planned[f.Name] = nullable.WithStoredBlocks(f, v, prior)
	}
	return planned
}

// customized returns what to plan for an attribute after CustomizeDiff has had its say.
func (p *plan) customized(f *sdkdata.Field) tree.Value {
	uncleared, mayBeCustomized := p.uncleared[f.Name]
	if !mayBeCustomized {
		return p.Proposed[f.Name] // SetNew and Clear take only what is Computed
	}
	return p.writeTo(f.Name).or(uncleared)
}

// isForcedByCustomizeDiff reports whether CustomizeDiff has called d.ForceNew on f. An unknown must
// not be put back there, as here:
//
//	tags = <unknown>
//	lifecycle { ignore_changes = [tags] }
//
// Terraform cannot ignore an unknown map. It would see a change at a path that replaces.
func (p *plan) isForcedByCustomizeDiff(f *sdkdata.Field) bool {
	d, ok := p.data.(*schema.ResourceDiff)
	return ok && !p.IsCreating() && slices.Contains(d.UpdatedKeys(), f.Name)
}

// finishUpdate does for the whole object what the SDK does for the changes that it sees,
// and returns the private data for the apply. If nothing changes, the plan is the state
// itself. If something does, new timeouts come with it.
func (p *plan) finishUpdate(answer tree.Value, planned request.Attributes, private, priorPrivate []byte) (_ []byte, err error) {
	timeouts := p.timeouts()
	switch {
	case p.changesNothing(answer, planned):
		for _, f := range p.Resource.Root.Fields {
			if _, ours := planned[f.Name]; ours || !tree.Equal(answer.Attr(f.Name), p.State.Attr(f.Name)) {
				planned[f.Name] = p.State.Attr(f.Name)
			}
		}
	case timeouts.State() != tree.Unavailable:
		planned[schema.TimeoutsConfigKey] = timeouts
		if bytes.Equal(private, priorPrivate) {
			private, err = sdkdata.WithTimeouts(private, p.Resource.SDK, timeouts)
		}
	}
	// The apply needs the Record, to keep it if it fails.
	return p.applied.AddTo(private), err
}

// changesNothing is also true if only the type of a dynamic value changes.
func (p *plan) changesNothing(answer tree.Value, planned request.Attributes) bool {
	for _, f := range p.Resource.Root.Fields {
		v, ours := planned[f.Name]
		if !ours {
			v = answer.Attr(f.Name)
		}
		if !sdkdata.Same(f, v, p.Prior(f.Name)) {
			return false
		}
	}
	return !slices.ContainsFunc(p.Resource.Natives.All, func(a *native.Attribute) bool { return !native.Same(planned[a.Name], p.Prior(a.Name)) })
}

// timeouts returns the configured block, or is unavailable if there is none to plan.
func (p *plan) timeouts() tree.Value {
	if !p.Resource.Root.Attr(schema.TimeoutsConfigKey).Is(sdkdata.Undeclared) {
		return tree.Value{}
	}
	if v := p.Plan.Attr(schema.TimeoutsConfigKey); tree.IsWhollyKnown(v) {
		return v
	}
	return tree.Value{}
}
