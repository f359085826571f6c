// Package request holds one request as its callbacks see it, and finds it from their d.
package request

import (
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Phase says which of Terraform's values d stands for.
type Phase uint8

const (
	// Untrusted is a d for which there is no plan or state that we can rely on: that of
	// a data source, an importer or the provider's configuration, and any under a host
	// that calls the SDK itself.
	Untrusted Phase = iota
	// Planning is CustomizeDiff, whose d stands for the proposal.
	Planning
	// Suppressing is a DiffSuppressFunc, whose d has the configuration over the state.
	Suppressing
	// Applying is Create and Update, whose d stands for the plan.
	Applying
	// Reading is Read and Delete, whose d stands for the state.
	Reading
)

// A Request is what we know about one call of Terraform's for one object. It is kept as
// long as its d is, so it must not refer to that d, or neither would ever be collected.
type Request struct {
	// Resource is nil without NewServer.
	Resource *Resource
	Phase    Phase

	// Config, Plan and State are as Terraform sent them. While planning, Plan is the proposal.
	Config, Plan, State Snapshot

	// Proposed has the Nullable and Native attributes as the server means to plan them,
	// or as a data source has them configured. It is set before any callback runs.
	Proposed Attributes
	// AfterImport marks the first Read after an import, when the state says nothing yet.
	AfterImport bool

	// Forced are the attributes that CustomizeDiff has given to sdkv2.ForceNew.
	Forced []*sdkdata.Field
	// Clearable has the keys that had a diff before CustomizeDiff ran, in the attributes that
	// hold something Nullable and something Computed.
	Clearable sdkdata.KeySet

	attributes []atomic.Pointer[Attribute] // under NewServer, in the order of Resource.Shape.Names
	prepare    sync.Once
	found      *foundSchema // without NewServer

	writes atomic.Pointer[sdkdata.Writes]
}

// New starts a request under NewServer. A value that the call does not have is nil.
func New(resource *Resource, phase Phase, config, plan, state *tfprotov5.DynamicValue) *Request {
	r := &Request{Resource: resource, Phase: phase}
	r.Config.resource, r.Config.wire = resource, config
	r.Plan.resource, r.Plan.wire = resource, plan
	r.State.resource, r.State.wire = resource, state
	return r
}

// IsExtended reports whether the server has more to do for r than pass it on.
func (r *Request) IsExtended() bool { return r != nil && r.Resource.Extended }

// IsCreating reports whether there is no object yet.
func (r *Request) IsCreating() bool { return r.State.Value().State() == tree.Null }

// Prior returns an attribute of the prior state. It is unavailable if there is no object.
func (r *Request) Prior(name string) tree.Value {
	return r.State.Attr(name)
}

// Expected returns what an attribute will be unless the provider writes it: what is
// proposed, planned or stored. It is unavailable if nothing says.
func (r *Request) Expected(name string) tree.Value {
	if proposed, ok := r.Proposed[name]; ok {
		return proposed
	}
	switch {
	case r.Phase == Applying:
		return r.Plan.Attr(name)
	case r.Phase == Reading && !r.AfterImport:
		return r.State.Attr(name)
	}
	return tree.Value{}
}

// Shape returns the type of the whole object. It is of kind Invalid if the SDK rejects the schema.
func (r *Request) Shape() *shape.Shape {
	if r.Resource != nil {
		return r.Resource.Shape
	}
	return r.found.shapeOf(r)
}

// Writes returns what d.Set or d.SetNew has written.
func (r *Request) Writes(d sdkdata.Data) sdkdata.Writes {
	// A writer takes a lock to hand out its map.
	if writes := r.writes.Load(); writes != nil {
		return *writes
	}
	writer := sdkdata.WriterOf(d)
	if writer == nil {
		return sdkdata.Writes{}
	}
	writes := sdkdata.WritesOf(writer)
	r.writes.Store(&writes)
	return writes
}
