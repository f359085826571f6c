package input

import (
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A resolver works out the Planned or Prior value of one attribute. That is Terraform's own
// value (this file), but for the parts that d must be asked for (ask.go).
type resolver struct {
	View
	attribute *request.Attribute
	level     Level
}

// A place is one part of the attribute. Each value is unavailable where there is none.
type place struct {
	field  *sdkdata.Field
	key    string     // as d.Get takes it; "" inside a set or a map, where d is not asked
	raw    tree.Value // the plan, proposal or state, if it can be trusted
	config tree.Value
}

func (r *resolver) resolve() (v tree.Value) {
	var err error
	defer func() {
		if err != nil {
			v = tree.Failed(err)
		}
	}()
	defer sdkdata.CatchPanic(&err)

	f := r.attribute.Field
	at := place{field: f, key: f.Name, raw: r.raw()}
	if r.isPlainValue(f, at.raw) {
		return at.raw.Flat()
	}
	at.config = r.config()
	switch {
	case f.Is(sdkdata.Undeclared):
		return r.idOrTimeouts(at)
	case at.raw.State() == tree.Unavailable, r.phase() == request.Suppressing:
		return r.ask(at)
	}
	v = r.fromRaw(at)
	if r.phase() == request.Planning && f.Holds(sdkdata.Suppressed) {
		return r.withoutSuppressed(f, f.Name, v, r.prior(r.attribute))
	}
	return v
}

// phase is that of the request, but the prior value is always read as in a refresh.
func (r *resolver) phase() request.Phase {
	if r.level == Prior {
		return request.Reading
	}
	return r.Request.Phase
}

func (r *resolver) mayBeUnknown() bool { return r.level != Prior && r.isPlanning() }

// raw returns Terraform's value: the plan in an apply, the state in a refresh, and while planning
// what the SDK will make of the proposal, which has no defaults yet.
func (r *resolver) raw() tree.Value {
	f, req := r.attribute.Field, r.Request
	switch r.phase() {
	case request.Applying:
		return req.Plan.Attr(f.Name)
	case request.Reading:
		if req.IsCreating() {
			return tree.NullOf(f.Shape)
		}
		return req.Prior(f.Name)
	}
	if proposed, ok := req.Proposed[f.Name]; ok {
		return proposed
	}
	proposal := req.Plan.Attr(f.Name)
	if proposal.State() == tree.Unavailable || r.phase() == request.Untrusted {
		return tree.Value{}
	}
	return sdkdata.WithComputed(f, sdkdata.EffectiveConfig(f, proposal), req.Prior(f.Name))
}

func (r *resolver) config() tree.Value {
	req, name := r.Request, r.attribute.Name
	switch {
	case r.level == Prior:
		return tree.Value{}
	case r.phase() == request.Applying && req.Plan.IsLike(&req.Config, name):
		return req.Plan.Attr(name)
	}
	return req.Config.Attr(name)
}

// idOrTimeouts reads the two attributes that the SDK adds to a resource, and that d.Get does not know.
func (r *resolver) idOrTimeouts(at place) tree.Value {
	isID, isCreating := r.attribute.Name == "id", sdkdata.IsCreating(r.Data)
	switch {
	case isID && isCreating && r.mayBeUnknown():
		return tree.UnknownOf(at.field.Shape)
	case at.raw.State() != tree.Unavailable:
		return r.knownUnlessPlanning(at.raw).Flat()
	case isID && !isCreating:
		return tree.FromVerbatim(r.Data.Id())
	case at.config.State() != tree.Unavailable: // the timeouts of a data source
		return at.config.Flat()
	}
	return tree.NullOf(at.field.Shape)
}

func (r *resolver) knownUnlessPlanning(v tree.Value) tree.Value {
	if r.mayBeUnknown() {
		return v
	}
	return tree.WithoutUnknowns(v)
}

// fromRaw returns Terraform's value at a place.
func (r *resolver) fromRaw(at place) tree.Value {
	f := at.field
	if r.readsSetFromConfig(at) {
		at.raw = tree.Rebuild(at.config.Flat(), func(_ int, elem tree.Value) tree.Value { return sdkdata.EffectiveConfig(f.Elem, elem) })
		at.config = at.raw
	}
	at.raw = at.raw.Flat()
	switch {
	case f.Is(sdkdata.WriteOnly) && at.config.State() == tree.Unavailable:
		return tree.NullOf(f.Shape)
	case f.Is(sdkdata.WriteOnly): // no plan or state has it
		return at.config.Flat()
	case at.key != "" && r.mustAsk(at):
		return r.ask(at)
	case r.mayBeUnknown() && sdkdata.IsUnknownAsAWhole(f, at.raw):
		return tree.UnknownOf(f.Shape)
	case at.raw.State() == tree.Unknown, sdkdata.IsBlank(at.raw):
		return r.blank(at, at.raw)
	case f.Shape.Kind.IsPrimitive():
		return at.raw
	case f.Is(sdkdata.Set) && r.phase() == request.Applying:
		at.raw = r.plannedSet(at)
	case f.Is(sdkdata.Map): // a release that had `flags` as Native may have stored { a = null }
		at.raw = sdkdata.WithoutNullEntries(at.raw)
	}
	return r.eachChild(at, at.raw, func(at place, raw tree.Value) tree.Value {
		at.raw = raw
		return r.fromRaw(at)
	})
}

// eachChild rebuilds the container v from what resolve makes of each child at its place.
func (r *resolver) eachChild(at place, v tree.Value, resolve func(place, tree.Value) tree.Value) tree.Value {
	f := at.field
	// With no raw plan, d has `port = 0` for a `rule { name = "a" }` that leaves it out.
	hasNoMadeUpZero := tree.Identical(v, at.raw) || !sdkdata.HoldsBlank(v)
	if !r.mayBeUnknown() && hasNoMadeUpZero && needsNoResolving(f, v, at.config) {
		return v
	}
	raws := sdkdata.CounterpartsIn(f, v, at.raw, sdkdata.Planned)
	configs := sdkdata.CounterpartsIn(f, v, at.config, sdkdata.Planned)
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value {
		inner := place{field: f.Child(i), raw: raws.Of(i), config: configs.Of(i)}
		if r.isPlainValue(inner.field, child) {
			return child
		}
		// An element that is there is never null, although the SDK has nil for `rule {}` and [""].
		// It has that for `rule { port = <unknown> }` too, whose port must still be resolved.
		if f.Elem != nil {
			child = sdkdata.Present(inner.field, child)
			if sdkdata.IsBlank(child) && !holdsUnknown(inner.config) {
				return child
			}
		}
		if at.key != "" && !f.Is(sdkdata.Set|sdkdata.Map) {
			inner.key = sdkdata.ChildKey(at.key, inner.field, i)
		}
		return resolve(inner, child)
	})
}

// isPlainValue is a shortcut. It reports whether v is a primitive that no rule is about, such as
// `name = "a"` in an apply.
func (r *resolver) isPlainValue(f *sdkdata.Field, v tree.Value) bool {
	return f.Shape.Kind.IsPrimitive() && v.State() == tree.Known && !v.IsZero() && !f.Is(sdkdata.WriteOnly|sdkdata.StateFunc) && !r.mayBeUnknown()
}

// needsNoResolving is a shortcut for the usual blocks, whose nulls and zeros are all as configured.
// It reports whether resolving the children of v would leave each as it is, and builds nothing.
func needsNoResolving(f *sdkdata.Field, v, config tree.Value) bool {
	if f.Holds(sdkdata.WriteOnly | sdkdata.StateFunc) {
		return false
	}
	if tree.Identical(v, config) && !f.Holds(sdkdata.Defaulted) {
		return true
	}
	if config.State() == tree.Known && (f.Is(sdkdata.Set) || f.Is(sdkdata.Map)) {
		// Their children have no index by which to find them in the configuration.
		return !sdkdata.HoldsBlank(v) && !f.Elem.Holds(sdkdata.Set)
	}
	for i := range v.Len() {
		inner, child := f.Child(i), v.Child(i).Flat()
		if inner.Shape.Kind.IsPrimitive() && child.State() == tree.Known && !child.IsZero() {
			continue
		}
		var configured tree.Value
		if i < config.Len() {
			configured = config.Child(i)
		}
		switch state := child.State(); {
		case state == tree.Known && !child.IsZero():
			if inner.Is(sdkdata.Set) && configured.Len() > child.Len() || !needsNoResolving(inner, child, configured) {
				return false
			}
		case state == tree.Unknown, state == tree.Null && (inner.Name == "" || inner.Is(sdkdata.Blocks|sdkdata.Defaulted)):
			return false
		case configured.State() != tree.Unavailable && configured.State() != state:
			return false
		}
	}
	return true
}

func holdsUnknown(v tree.Value) bool { return v.State() != tree.Unavailable && !tree.IsWhollyKnown(v) }
