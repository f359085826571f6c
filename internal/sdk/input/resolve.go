package input

import (
	"strconv"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A resolver works out the Planned or Prior value of one attribute. That is Terraform's
// own value, but for the parts that d must be asked for.
type resolver struct {
	View
	attribute *request.Attribute
	level     Level
}

// A place is one part of the attribute. Each value is unavailable where there is none.
type place struct {
	field  *sdkdata.Field
	key    string     // as d.Get takes it; "" inside a set, and for a key with a dot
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
	if r.isFinal(f, at.raw) {
		return at.raw.Flat()
	}
	at.config = r.config()
	switch {
	case f.Is(sdkdata.Undeclared):
		return r.outsideSchema(at)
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

func (r *resolver) raw() tree.Value {
	f, req := r.attribute.Field, r.Request
	switch r.phase() {
	case request.Applying:
		return req.Plan.Attr(f.Name)
	case request.Reading:
		if req.IsCreating() {
			return tree.NullOf(f.Shape)
		}
		return req.State.Attr(f.Name)
	}
	if proposed, ok := req.Proposed[f.Name]; ok {
		return proposed
	}
	proposal := req.Plan.Attr(f.Name)
	if proposal.State() == tree.Unavailable || r.phase() == request.Untrusted {
		return tree.Value{}
	}
	return sdkdata.WithComputed(f, sdkdata.AsTaken(f, proposal), req.Prior(f.Name))
}

func (r *resolver) config() tree.Value {
	if r.level == Prior {
		return tree.Value{}
	}
	if r.phase() == request.Applying && r.Request.Plan.IsLike(&r.Request.Config, r.attribute.Name) {
		return r.Request.Plan.Attr(r.attribute.Name) // spares decoding the configuration
	}
	return r.Request.Config.Attr(r.attribute.Name)
}

// isOutsideSchema reports whether the attribute is one that the SDK adds to a resource,
// and that d.Get does not know.
func (View) isOutsideSchema(a *request.Attribute) bool { return a.Field.Is(sdkdata.Undeclared) }

func (r *resolver) outsideSchema(at place) tree.Value {
	isID := r.attribute.Name == "id"
	switch {
	case isID && r.mayBeUnknown() && r.Data.Id() == "":
		return tree.UnknownOf(at.field.Shape)
	case at.raw.State() != tree.Unavailable:
		return r.knownUnlessPlanning(at.raw).Flat()
	case isID && !r.isCreating():
		return tree.FromVerbatim(r.Data.Id())
	case at.config.State() != tree.Unavailable:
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
	if r.isSetAsConfigured(at) {
		at.raw = tree.Rebuild(at.config.Flat(), func(_ int, elem tree.Value) tree.Value { return sdkdata.AsTaken(f.Elem, elem) })
		at.config = at.raw
	}
	at.raw = at.raw.Flat()
	switch {
	case f.Is(sdkdata.WriteOnly):
		return r.writeOnly(at)
	case at.key != "" && r.mustAsk(at):
		return r.ask(at)
	case r.mayBeUnknown() && sdkdata.IsUnknownAsAWhole(f, at.raw):
		return tree.UnknownOf(f.Shape)
	case at.raw.State() == tree.Unknown, sdkdata.IsBlank(at.raw):
		return r.blank(at, at.raw)
	case f.Shape.Kind.IsPrimitive():
		return at.raw
	case f.Is(sdkdata.Set) && r.phase() == request.Applying:
		return r.plannedSet(at)
	case f.Is(sdkdata.Map):
		at.raw = sdkdata.WithoutNullEntries(at.raw) // a release that had it as Native may have stored some
	}
	return r.eachChild(at, at.raw, func(at place, raw tree.Value) tree.Value {
		at.raw = raw
		return r.fromRaw(at)
	})
}

// mustAsk reports whether something other than Terraform's value decides what d has.
func (r *resolver) mustAsk(at place) bool {
	f, raw := at.field, at.raw
	switch r.phase() {
	case request.Applying:
		// For a value that is yet to be computed, d keeps the prior one. Providers send
		// that as an etag.
		leftOut := f.Is(sdkdata.Computed) && f.Is(sdkdata.Blocks) && sdkdata.IsBlank(at.config)
		toCompute := raw.State() == tree.Unknown || leftOut && !tree.IsWhollyKnown(raw)
		// It also has the text from before a StateFunc, but may not know of a Nullable "".
		isExact := f.Is(sdkdata.Nullable) && sdkdata.IsBlank(raw) && sdkdata.IsBlank(at.config)
		// And it may have a default that ignore_changes has kept out of the plan.
		mayDefault := f.Is(sdkdata.Defaulted) && raw.State() == tree.Null
		return toCompute || mayDefault || f.Is(sdkdata.StateFunc) && f.Shape.Kind.IsPrimitive() && !isExact
	case request.Planning:
		// Only the SDK knows whether it will compute a blank.
		isExact := f.Is(sdkdata.Nullable) && sdkdata.IsBlank(raw)
		mayCompute := f.Is(sdkdata.Computed) && !isExact && (raw.State() == tree.Unknown || sdkdata.IsBlank(raw))
		return mayCompute || isMergedByCustomHash(at)
	}
	// Not even for a StateFunc: in the Delete of a replacement, d.Get has the text that is
	// configured for the next object.
	return false
}

// writeOnly is the configured value, since no plan or state has it.
func (r *resolver) writeOnly(at place) tree.Value {
	if at.config.State() == tree.Unavailable {
		return tree.NullOf(at.field.Shape)
	}
	return at.config.Flat()
}

// ask returns what d has at a place that has a key.
func (r *resolver) ask(at place) tree.Value {
	got, exists := r.get(at.key)
	v := sdkdata.FromGo(got, at.field.Shape)
	if v.State() == tree.Known && at.field.Shape.Kind.IsPrimitive() && v.IsZero() && !exists {
		v = tree.NullOf(at.field.Shape) // spares asking again
	}
	return r.fromData(at, v)
}

func (r *resolver) get(key string) (got any, exists bool) {
	if r.level == Prior {
		got, _ = r.Data.GetChange(key)
		return got, !r.isCreating()
	}
	got, exists = r.Data.GetOkExists(key)
	if r.IsWritten(r.attribute) {
		_, got = r.Data.GetChange(key)
	}
	return got, exists
}

// fromData returns got, which is what d has at a place, with null and unknown where d
// has made up a zero.
func (r *resolver) fromData(at place, got tree.Value) tree.Value {
	f := at.field
	at.config = at.config.Flat()
	switch {
	case got.Err() != nil:
		return got
	case sdkdata.IsUnknownAsAWhole(f, at.config):
		return tree.UnknownOf(f.Shape)
	case f.Is(sdkdata.Set):
		got = r.mendedSet(at, got)
	case f.Shape.Kind == shape.List && at.config.Len() > 0 && sdkdata.IsBlank(got) && r.hasLostList(at):
		got = sdkdata.AsTaken(f, at.config)
	}
	switch {
	case sdkdata.IsBlank(got):
		return r.blank(at, got)
	case f.Shape.Kind.IsPrimitive():
		return got
	}
	return r.eachChild(at, got, r.fromData)
}

// hasLostList reports whether d has no elements for a list only because it cannot read
// them: one is unknown, or the list lies in a set of a configuration.
func (r *resolver) hasLostList(at place) bool {
	return holdsUnknown(at.config) || at.key == "" && r.mayBeUnknown()
}

// eachChild rebuilds the container v from what resolve makes of each child at its place.
func (r *resolver) eachChild(at place, v tree.Value, resolve func(place, tree.Value) tree.Value) tree.Value {
	f := at.field
	// What d has made up cannot be told from a zero that is stored, but by looking closer.
	if fromRaw := tree.Identical(v, at.raw); !r.mayBeUnknown() && (fromRaw || !sdkdata.HoldsBlank(v)) && isAsItStands(f, v, at.config) {
		return v
	}
	raws := sdkdata.CounterpartsIn(f, v, at.raw, sdkdata.Planned)
	configs := sdkdata.CounterpartsIn(f, v, at.config, sdkdata.Planned)
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value {
		inner := place{field: f.Child(i), raw: raws.Of(i), config: configs.Of(i)}
		if r.isFinal(inner.field, child) {
			return child
		}
		if f.Elem != nil {
			child = sdkdata.Present(inner.field, child)
			if sdkdata.IsBlank(child) && !holdsUnknown(inner.config) {
				return child // an element that is there is never null
			}
		}
		inner.key = childKey(at.key, v, i)
		return resolve(inner, child)
	})
}

// isFinal reports whether v is a primitive that no rule is about.
func (r *resolver) isFinal(f *sdkdata.Field, v tree.Value) bool {
	return f.Shape.Kind.IsPrimitive() && v.State() == tree.Known && !v.IsZero() && !f.Is(sdkdata.WriteOnly|sdkdata.StateFunc) && !r.mayBeUnknown()
}

// isAsItStands reports whether resolving the children of v would leave each as it is. It
// is a shortcut for the usual case, which builds nothing and pairs no sets.
func isAsItStands(f *sdkdata.Field, v, config tree.Value) bool {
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
			if inner.Is(sdkdata.Set) && configured.Len() > child.Len() || !isAsItStands(inner, child, configured) {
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

func childKey(key string, v tree.Value, i int) string {
	switch {
	case key == "", v.Kind() == shape.Set:
		return ""
	case v.Kind() == shape.List:
		return key + "." + strconv.Itoa(i)
	case v.Kind() == shape.Map:
		return "" // d applies no StateFunc to an entry, and computes none
	}
	return key + "." + v.Key(i)
}
