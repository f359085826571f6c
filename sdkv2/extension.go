package sdkv2

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/types"
)

// Options holds the Extensions of a provider, by type name.
type Options struct{ Resources, DataSources map[string]Extension }

// An Extension says what [NewServer] adds to one resource or data source.
type Extension struct {
	// Nullable lists the attributes whose null must differ from false, 0, "" and
	// empty, with no indexes: "advertise", "route.advertise". They cannot be
	// Required or write-only or have a default. Inside a set, elements must be
	// matched up by content, so it may have no Computed, StateFunc or
	// DiffSuppressFunc fields, and no custom hash.
	Nullable []string

	// Native declares further attributes and blocks with cty types. The SDK never
	// sees them: use the views, HasChange and Set.
	Native *types.Block

	// ForceNew lists the top-level Native names whose change replaces the resource.
	ForceNew []string
}

func (e Extension) isEmpty() bool {
	return len(e.Nullable) == 0 && e.Native == nil && len(e.ForceNew) == 0
}

func (r *resource) addNullable(root *guide, path string) error {
	var steps []paths.Step
	fail := func(format string, args ...any) error {
		return paths.At(fmt.Errorf("cannot be Nullable: "+format, args...), steps...)
	}
	names := strings.Split(path, ".")
	for _, name := range names {
		steps = append(steps, paths.Attr(name))
	}
	g, body, fixed := root, r.schema, !hasUpdate(r.sdk)
	for _, name := range names {
		s := body[name]
		switch {
		case s == nil && strings.Trim(name, "0123456789*") == "" && name != "":
			return fail("%w %q; leave indexes out of the path", paths.ErrNoAttribute, name)
		case s == nil && g == root && r.natives[name] != nil:
			return fail("it is Native, and so has a real null already")
		case s == nil:
			return fail("%w", paths.NoAttribute(name, slices.Sorted(maps.Keys(body))))
		}
		if g.schema != nil && g.schema.Type == schema.TypeSet {
			if reason := whyUnmatchable(g.schema); reason != "" {
				return fail("the elements of the set %s cannot be matched, because of %s", g.path, reason)
			}
			// Any edit removes the element and adds another, with all its fields.
			for _, sibling := range body {
				fixed = fixed || sibling.ForceNew && sibling.Required
			}
		}
		child := g.child(name)
		if child == nil {
			child = g.newChild(name, s)
			g.children = append(g.children, child)
		}
		g, body = child, bodyOf(s)
	}
	switch s := g.schema; {
	case s.Required:
		return fail("it is Required")
	case s.WriteOnly:
		return fail("it is write-only")
	case hasDefault(s):
		return fail("it has a default")
	case isWrittenAsBlocks(s):
		return fail("blocks are never null; name an attribute inside them, or set ConfigMode to attr")
	}
	if !g.nullable {
		g.nullable, g.fixed = true, !r.isData && (fixed || g.schema.ForceNew)
		r.nullables = append(r.nullables, g)
	}
	inSet := false
	for above := g; above != nil; above = above.parent {
		inSet = inSet || above != g && above.schema != nil && above.schema.Type == schema.TypeSet
		above.anyNullable, above.anyComputed, above.anySet = true, above.anyComputed || g.schema.Computed, above.anySet || inSet
	}
	return nil
}

func whyUnmatchable(set *schema.Schema) string {
	suppressed := func(s *schema.Schema) bool { return s.DiffSuppressFunc != nil }
	switch body := bodyOf(set); {
	case set.Set != nil:
		return "its custom hash"
	case suppressed(set) || anyField(body, suppressed):
		return "a DiffSuppressFunc"
	case anyField(body, func(s *schema.Schema) bool { return s.Computed }):
		return "a Computed field"
	case anyField(body, hasStateFunc):
		return "a StateFunc"
	}
	return ""
}

func hasStateFunc(s *schema.Schema) bool {
	elem, _ := s.Elem.(*schema.Schema)
	return s.StateFunc != nil || elem != nil && hasStateFunc(elem)
}

func (r *resource) addNatives(e Extension) (errs paths.Errors) {
	if e.Native == nil {
		e.Native = new(types.Block)
	}
	compiled, err := types.Compile(e.Native)
	if err != nil {
		return paths.FailEach(err)
	}
	r.native, r.natives = compiled, make(map[string]*native)
	for m := range compiled.Members() {
		n, err := newNative(m, e.Native, slices.Contains(e.ForceNew, m.Name))
		r.natives[m.Name], r.nativeNames = n, append(r.nativeNames, m.Name)
		_, clash := r.sdkShape.Find(m.Name)
		switch {
		case clash:
			err = errors.New("the SDK's schema has this name too")
		case slices.Contains(schema.ReservedResourceFields, m.Name) || m.Name == "for_each" || m.Name == "dynamic":
			err = errors.New("this name is reserved by Terraform")
		case n.forceNew && r.isData:
			err = errors.New("ForceNew does not apply to a data source")
		case n.forceNew && !n.isConfigurable():
			err = errors.New("ForceNew does not apply to a computed-only attribute")
		case !n.forceNew && n.isConfigurable() && !r.isData && !hasUpdate(r.sdk):
			err = errors.New("it can be changed, but the resource has no Update; add one, or list it in ForceNew")
		}
		if err != nil {
			errs.Add(paths.Attr(m.Name), paths.Fail(err))
		}
		errs.Add(paths.Attr(m.Name), checkExpressible(m))
	}
	for _, name := range e.ForceNew {
		if r.natives[name] == nil {
			errs.Add(paths.Attr(name), paths.Failf("ForceNew takes top-level Native names: %w", paths.NoAttribute(name, r.nativeNames)))
		}
	}
	return errs
}

func checkExpressible(m types.Member) (errs paths.Errors) {
	switch {
	case strings.Trim(m.Name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "":
		return paths.Failf("a name in a provider's schema may have only a-z, 0-9 and _")
	case m.WriteOnly:
		return paths.Failf("a Native attribute cannot be write-only; declare it in the SDK's schema")
	case m.IsBlock && (m.Computed || m.Sensitive):
		return paths.Failf("protocol 5 has no Computed or Sensitive blocks; set the flag on their attributes")
	case m.IsBlock:
		for inner := range m.Body.Members() {
			errs.Add(paths.Attr(inner.Name), checkExpressible(inner))
		}
	case m.IsNestedType:
		return paths.Failf("a NestedType needs protocol 6; use an object Type or a block")
	case !m.Constraint.Equals(m.Type):
		return paths.Failf("the SDK's protocol cannot carry optional attributes in a type; use a block")
	case m.Required || m.Optional:
		for inner := range m.Body.Members() {
			if members.Any(inner, members.IsComputed) {
				errs.Add(paths.Attr(inner.Name), paths.Failf("protocol 5 cannot compute part of an attribute that is configured; use blocks"))
			}
		}
	}
	if !m.IsBlock && !m.Sensitive && members.Any(m, members.IsSensitive) {
		return paths.Failf("protocol 5 cannot hide part of an attribute; make all of it Sensitive")
	}
	return errs
}
