package sdkv2

import (
	"github.com/tfvalue/tfvalue/internal/loose"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A refiner turns what d has for part of one attribute into what Input says.
type refiner struct {
	*input
	name     string
	basis    tree.Value
	complete bool
	planning bool
	updated  bool       // by SetNew or SetNewComputed
	written  tree.Value // by Set, under NewServer

	key         string // that was read from d
	got         tree.Value
	overwritten *bool
}

func (in *input) newRefiner(name string) *refiner {
	r := &refiner{input: in, name: name}
	r.basis, r.complete = in.basis()
	if _, r.planning = in.planner(); r.planning {
		r.updated = isUpdated(in.d, name)
	}
	if in.call != nil && in.level == current {
		r.written = in.call.writtenTo(name)
	}
	return r
}

func (r *refiner) wasSet() bool { return r.written.Err() == nil }

// reference returns the attribute's value with its nulls in place.
func (r *refiner) reference() tree.Value {
	if r.wasSet() {
		return r.written
	}
	return r.basis.Attr(r.name)
}

// guide returns the exact paths in the attribute. There are none after an import or
// a SetNew, where a plain zero does override null.
func (r *refiner) guide() *guide {
	if r.call == nil {
		return nil
	}
	g := r.model().guide().child(r.name)
	if g != nil && !g.holdsWriteOnly && !r.wasSet() && (r.call.afterImport || r.updated && g.nullable) {
		return nil
	}
	return g
}

func (r *refiner) value(at place) tree.Value {
	got, _ := r.read(at.key)
	if got == nil {
		return r.outsideSchema(at)
	}
	if r.key, r.got = at.key, fromSDK(got, at.shape); r.got.Err() != nil {
		return r.got
	}
	if !r.complete && !r.wasSet() {
		// Inside a set there is no key with which to ask d what a create will compute.
		at.ref = withDefaults(at.ref, at.schema, r.planning && r.d.Id() == "" && !r.updated)
	}
	return r.refine(r.got, at)
}

// outsideSchema reads the id or the timeouts.
func (r *refiner) outsideSchema(at place) tree.Value {
	id := r.d.Id()
	switch {
	case r.name == "id" && r.level == current && id != "":
		return tree.FromScalar(tree.StringScalar(id))
	case r.name == "id" && r.planning && id == "":
		return tree.UnknownOf(at.shape)
	case r.name == "id" && r.level == current, at.ref.Err() != nil:
		return tree.NullOf(at.shape)
	}
	return r.pending(at.ref)
}

// pending keeps unknowns in a plan, and drops them elsewhere.
func (r *refiner) pending(v tree.Value) tree.Value {
	if r.planning {
		return v
	}
	return tree.WithoutUnknowns(v)
}

// isOverwritten reports whether the provider has changed what was read, by any
// means. The raw values then no longer describe it.
func (r *refiner) isOverwritten() bool {
	if r.overwritten == nil {
		updated := r.updated
		r.overwritten = &updated
		if !r.planning && r.level == current {
			_, unwritten := r.d.GetChange(r.key)
			*r.overwritten = !tree.Equal(r.got, fromSDK(unwritten, r.got.Shape()))
		}
	}
	return *r.overwritten
}

// isOverwrittenPlainly reports a write of which we have no exact value.
func (r *refiner) isOverwrittenPlainly() bool { return !r.wasSet() && r.isOverwritten() }

func (r *refiner) refine(got tree.Value, at place) tree.Value {
	g, kind := at.guide, at.shape.Kind
	if got.State() == tree.Null && at.key == "" && at.ref.Err() == nil && at.ref.State() != tree.Null && !r.isOverwritten() {
		got = at.ref.Flat() // reading a configuration, d loses the lists inside a set
	}
	switch {
	case got.Err() != nil:
		return got
	case g != nil && g.writeOnly:
		if v, err := r.view(configSource).At(at.key); err == nil && r.level != prior {
			return v
		}
		return tree.NullOf(at.shape)
	case got.State() == tree.Unknown:
		return r.pending(got)
	case !got.IsFlat():
		return r.refine(got.Flat(), at)
	case kind == shape.Object && got.State() == tree.Null:
		attrs := make([]tree.Value, len(at.shape.Names))
		for i := range attrs {
			attrs[i] = r.refine(tree.NullOf(at.shape.Fields[i]), at.child(i))
		}
		return tree.Compose(at.shape, nil, attrs)
	case kind == shape.Object:
		return r.children(got, at)
	case kind == shape.Set && loose.IsBlank(got):
		if v := r.set(tree.ZeroOf(at.shape), at); v.Len() > 0 {
			return v
		}
		return r.blank(at)
	case loose.IsBlank(got):
		if v := r.blank(at); v.State() != got.State() {
			return v
		}
		return got
	case g.isEmptied(at.ref, got) && !r.wasSet() && !r.isOverwritten():
		return at.ref
	case kind == shape.List:
		return r.children(got, at)
	case kind == shape.Set:
		return r.set(got, at)
	}
	return got
}

func (r *refiner) children(got tree.Value, at place) tree.Value {
	irregular := at.guide != nil && (at.guide.holdsWriteOnly || at.guide.anyComputed)
	return tree.Rebuild(got, func(i int, child tree.Value) tree.Value {
		if !irregular && isPlain(child) {
			return child
		}
		return r.refine(child, at.child(i))
	})
}

// isPlain reports whether v has no set, and nothing that could stand for a null.
func isPlain(v tree.Value) bool {
	return v.IsFlat() && v.State() == tree.Known && v.Kind() != shape.Set && !v.IsZero() && hasPlainChildren(v)
}

func hasPlainChildren(v tree.Value) bool {
	for i := range v.Len() {
		if !isPlain(v.Child(i)) {
			return false
		}
	}
	return true
}

// blank decides whether a zero from d is a zero, null or unknown.
func (r *refiner) blank(at place) tree.Value {
	zero, null := tree.ZeroOf(at.shape), tree.NullOf(at.shape)
	ref := at.ref.State()
	exact := at.guide != nil && at.guide.nullable && !r.call.computes(at.guide)
	if exact && ref == tree.Known && loose.IsBlank(at.ref) {
		return zero
	}
	if r.planning && r.isUnknown(at) {
		return tree.UnknownOf(at.shape)
	}
	switch {
	case ref == tree.Known, ref == tree.Unavailable && at.key == "", isWrittenAsBlocks(at.schema):
		return zero
	case ref == tree.Null && r.isDefaultEmpty(at):
		return zero
	case ref == tree.Null:
		// d has a zero for a value that was removed, and for every null in a block.
		// Any other zero that it has was written.
		if !exact && at.key == r.name && r.level == current && !r.wasSet() && r.exists(at) &&
			r.view(stateSource).Attr(r.name).State() != tree.Known {
			return zero
		}
		return null
	case at.shape.HoldsObjects(), at.key != "" && r.exists(at):
		return zero
	}
	return null
}

// isDefaultEmpty reports a default of "", which the SDK leaves out of a plan.
func (r *refiner) isDefaultEmpty(at place) bool {
	return at.shape.Kind == shape.String && at.schema != nil && hasDefault(at.schema) && r.level != prior && !r.isRefresh() &&
		defaultOf(at.schema, at.shape).State() == tree.Known
}

func (r *refiner) exists(at place) bool {
	key := at.key
	if at.shape.Kind.IsSequence() {
		key += ".#" // a set exists even while it is yet to be computed
	}
	_, exists := r.read(key)
	return exists
}

func (r *refiner) isUnknown(at place) bool {
	if !r.updated && at.ref.Err() == nil && !tree.IsWhollyKnown(at.ref) {
		return at.key == "" || at.shape.Kind.IsContainer() || !r.exists(at)
	}
	p, _ := r.planner()
	switch {
	case at.key == "":
		return false
	case !p.NewValueKnown(at.key):
		return true
	case at.shape.Kind.IsSequence():
		return !p.NewValueKnown(at.key + ".#")
	}
	// The SDK parses the stored count of a map as one of its elements.
	return at.shape.Kind == shape.Map && (at.shape.Elem.Kind != shape.Bool || r.d.Id() == "") && !p.NewValueKnown(at.key+".%")
}
