// Package native checks, plans, writes and upgrades the attributes of Extension.Native,
// which the SDK never sees.
package native

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/types"
)

// An Attribute is one top-level attribute or block of Extension.Native.
type Attribute struct {
	types.Member
	Shape    *shape.Shape
	Field    *sdkdata.Field
	ForceNew bool

	codec       *msgpack.Codec
	empty       tree.Value
	hasComputed bool
}

// Attributes are all those of one resource. The zero Attributes has none.
type Attributes struct {
	Schema *types.Schema
	All    []*Attribute // in name order
}

// Named returns the attribute with a name, or nil.
func (as Attributes) Named(name string) *Attribute {
	i, found := slices.BinarySearchFunc(as.All, name, func(a *Attribute, name string) int { return strings.Compare(a.Name, name) })
	if !found {
		return nil
	}
	return as.All[i]
}

// Declare compiles a block that is to stand beside the attributes of sdkShape.
func Declare(block *types.Block, forceNew []string, sdkShape *shape.Shape, lifecycle nullable.Lifecycle) (as Attributes, errs paths.Errors) {
	if block == nil {
		block = new(types.Block)
	}
	compiled, err := types.Compile(block)
	if err != nil {
		return as, paths.FailEach(err)
	}
	as.Schema = compiled
	var names []string
	for m := range compiled.Members() {
		a := &Attribute{
			Member: m, Shape: shape.Of(m.Type), Field: sdkdata.NewNative(m), ForceNew: slices.Contains(forceNew, m.Name),
			empty: members.Empty(m), hasComputed: members.Any(m, members.IsComputed),
		}
		if a.ForceNew {
			a.Field.Mark(sdkdata.ForcesReplace)
		}
		as.All, names = append(as.All, a), append(names, m.Name)
		if a.codec, err = msgpack.NewCodec(m.Type); err == nil {
			err = a.checkPlace(sdkShape, lifecycle)
		}
		errs.Add(paths.Attr(m.Name), paths.FailEach(err))
		errs.Add(paths.Attr(m.Name), checkExpressible(m))
	}
	for _, name := range forceNew {
		if as.Named(name) == nil {
			errs.Add(paths.Attr(name), paths.Failf("ForceNew takes top-level Native names: %w", paths.NoAttribute(name, names)))
		}
	}
	return as, errs
}

func (a *Attribute) checkPlace(sdkShape *shape.Shape, lifecycle nullable.Lifecycle) error {
	_, clashes := sdkShape.Find(a.Name)
	configurable := a.Required || a.Optional
	switch {
	case clashes:
		return errors.New("the SDK's schema has this name too")
	case slices.Contains(schema.ReservedResourceFields, a.Name) || a.Name == "for_each" || a.Name == "dynamic":
		return errors.New("this name is reserved by Terraform")
	case a.ForceNew && lifecycle == nullable.Read:
		return errors.New("ForceNew does not apply to a data source")
	case a.ForceNew && !configurable:
		return errors.New("ForceNew does not apply to a computed-only attribute")
	case !a.ForceNew && configurable && lifecycle == nullable.Replaced:
		return errors.New("it can be changed, but the resource has no Update; add one, or list it in ForceNew")
	}
	return nil
}

// checkExpressible refuses what protocol 5 has no way to tell Terraform.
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

// In returns the attribute of a resource's value, or its empty value if there is none.
func (a *Attribute) In(object tree.Value) tree.Value {
	if state := object.State(); state == tree.Null || state == tree.Unavailable {
		return a.empty
	}
	return object.Attr(a.Name)
}
