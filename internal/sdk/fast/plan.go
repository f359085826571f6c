package fast

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sample"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// PlanResourceChange spares the SDK the blocks that are not used, its deep copy of the schema,
// and the blocks of a set that have not changed.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	r := s.resources.find(req.TypeName)
	if r == nil || len(r.blocks) == 0 {
		return s.cachedSDK(r, req.TypeName).PlanResourceChange(ctx, req)
	}
	prior, proposed, config := r.decode(req.PriorState), r.decode(req.ProposedNewState), r.decode(req.Config)
	providerReads := r.cached.CustomizeDiff != nil || r.suppresses
	types := r.narrowed([]tree.Value{prior, proposed, config}, providerReads)
	plan := func(shown *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
		resp, err := sdkFor(s.provider, req.TypeName, r.toPlan(types)).PlanResourceChange(ctx, shown)
		if err == nil && resp.PlannedState == shown.PriorState {
			resp.PlannedState = req.PriorState // nothing changes
		}
		return resp, err
	}
	if !providerReads {
		if resp := r.planBySample(req, sample.Pair{Prior: prior, Proposed: proposed}, config, plan); resp != nil {
			return resp, nil
		}
	}
	if slices.ContainsFunc(prior.Children(), isLargeSet) && proposed.State() == tree.Known {
		return plan(r.restated(req, withSetsAsText(prior, prior), withSetsAsText(proposed, prior), withSetsAsText(config, prior)))
	}
	return plan(req)
}

// toPlan returns the resource for one plan.
//
// The SDK gives CustomizeDiff a deep copy of the schema, because d.ForceNew writes to it. That copy
// does not go into a function. So each block's body comes from a SchemaFunc, which is the shared one
// until CustomizeDiff starts, and then copies those that are asked for.
func (r *resource) toPlan(types map[string]*schema.Schema) *schema.Resource {
	customize := r.cached.CustomizeDiff
	if customize == nil {
		return r.typedBy(types, r.fields)
	}
	var hasStarted atomic.Bool
	fields, types := maps.Clone(r.fields), maps.Clone(types)
	for name, inner := range r.blocks {
		own := ownBody(r.declared[name].Elem.(*schema.Resource))
		fields[name] = withElem(r.fields[name], &schema.Resource{SchemaFunc: func() map[string]*schema.Schema {
			if hasStarted.Load() {
				return own()
			}
			return inner.fields
		}})
		if r.fields[name].Computed {
			types[name] = r.fields[name] // SetNew may plan blocks that the request does not have
		}
	}
	forPlan := r.typedBy(types, fields)
	forPlan.CustomizeDiff = func(ctx context.Context, d *schema.ResourceDiff, meta any) error {
		hasStarted.Store(true)
		return customize(ctx, d, meta)
	}
	return forPlan
}

// ownBody returns a SchemaFunc that copies a body when it is first called. One that the provider
// builds anew each time stays so: d.ForceNew is lost in it, and must not begin to replace.
func ownBody(r *schema.Resource) func() map[string]*schema.Schema {
	if r.SchemaFunc != nil {
		return r.SchemaFunc
	}
	return sync.OnceValue(func() map[string]*schema.Schema {
		fields := make(map[string]*schema.Schema, len(r.Schema))
		for name, s := range r.Schema {
			fields[name] = ownField(s)
		}
		return fields
	})
}

func ownField(s *schema.Schema) *schema.Schema {
	switch elem := s.Elem.(type) {
	case *schema.Schema:
		return withElem(s, ownField(elem))
	case *schema.Resource:
		return withElem(s, &schema.Resource{SchemaFunc: ownBody(elem)})
	}
	return new(*s)
}
