package check

import (
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
	"github.com/tfvalue/tfvalue/vet/internal/trace"
)

// lostZero reports a GetOk that takes a configured false or 0 for unset, where
// the API would not.
func (c *checker) lostZero() {
	attr := c.place.Attr
	if !c.Use.SkipsZero || !attr.Kind.IsScalar() || attr.Kind == model.String || attr.RefusesZero || c.place.IsCount {
		return
	}
	zero, goType := "0", attr.Kind.GoType()
	if attr.Kind == model.Bool {
		zero = "false"
	}
	switch {
	case c.Use.OntoZero:
	case attr.NonZeroDefault:
		c.report(survey.Zero, "%q = %s is never sent, though the default is not %[2]s; always send tfvalue.Get[%s]", c.Key, zero, goType)
	case c.Use.ToPointer && !attr.HasDefault:
		c.report(survey.Zero, "%q = %s is never sent, though a pointer could say it; use tfvalue.Lookup[%s] and Ptr", c.Key, zero, goType)
	case c.Use.ToPointer:
		c.report(survey.Zero, "%q = %s is never sent, though a pointer could say it; always send tfvalue.Get[%s]", c.Key, zero, goType)
	}
}

// lostRemoval reports a patch that has nil, and so "no change", for an attribute that was removed.
func (c *checker) lostRemoval() {
	attr, r := c.place.Attr, c.Resource
	canBeRemoved := attr.Kind != model.Unknown && !attr.Required && !attr.HasDefault && !attr.Computed
	isExact := c.place.Native || r.Unsure || slices.Contains(r.Nullable, c.place.Names)
	if !canBeRemoved || isExact || c.Phase == trace.Planning || c.From.Names != "" {
		return
	}
	if slices.Contains(c.Use.PtrIfChanged, c.Key) {
		p := c.report(survey.Removal, "when %q is removed, Ptr gives nil and nothing is sent; use tfvalue.IfChanged, or declare it Nullable", c.Key)
		p.Awaits = true
	}
}

// blindTest reports d.HasChange on a Nullable path. While planning it is the
// right guard for d.ForceNew.
func (c *checker) blindTest() {
	if c.Use.Ours || c.Use.Verb != ir.Test || c.Phase > trace.Deleting || c.place.IsCount {
		return
	}
	if path := c.Resource.NullableAt(c.place.Names); path != "" {
		p := c.report(survey.Nullable, "%q is Nullable in %s, and the SDK sees no change between unset and zero; use tfvalue.Changed", path, c.Resource.Name)
		p.Alone, p.Awaits = true, true
	}
}

// blindForceNew reports a d.ForceNew that fails when tfvalue.Changed has seen a
// change between unset and zero.
func (c *checker) blindForceNew() {
	if !c.Use.AfterChanged {
		return
	}
	if path := c.Resource.NullableAt(c.place.Names); path != "" {
		p := c.report(survey.Nullable, "%q is Nullable in %s, and this fails for a change that only tfvalue.Changed sees; use sdkv2.ForceNew", path, c.Resource.Name)
		p.Alone, p.Awaits = true, true
	}
}
