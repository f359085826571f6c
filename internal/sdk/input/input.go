// Package input is Input, changes and writes.
//
// Each top-level attribute has one value at each level, and every way to read a path
// looks into that value.
//
//	input.go       which value a read gets
//	source.go      Input, as a value
//	resolve.go     the value of an attribute that was not written, from Terraform
//	ask.go         the parts of it that only d can tell
//	blank.go       the one decision about null, zero and unknown
//	set.go         sets, which d gets wrong in several ways
//	suppressed.go  the prior value, where a DiffSuppressFunc has left no diff
//	written.go     the value of an attribute that was written
//	change.go      whether the plan changes a value
//	write.go       Set and SetNew
//	force.go       ForceNew
//	mistake.go     how a mistake in the provider's code ends its callback
package input

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Level is one of the values that d has for an attribute.
type Level uint8

const (
	// Current is that of d.Get.
	Current Level = iota
	// Planned is the new half of d.GetChange, which sees SetNew and not Set.
	Planned
	// Prior is the old half.
	Prior
)

// A View is a d with its request.
type View struct {
	Data    sdkdata.Data     // the SDK's own
	Request *request.Request // nil if d cannot be read
}

// Of returns the View of d.
func Of(d sdkdata.Data) View {
	d, r, _ := request.Of(d)
	return View{d, r}
}

// Err returns why a View has no request, or nil if it has one.
func (v View) Err() error {
	if v.Request != nil {
		return nil
	}
	_, _, err := request.Of(nil)
	return err
}

// Value returns the whole object as a value that reads d as it is at the time.
func (v View) Value() tree.Value {
	switch d := v.Data.(type) {
	case *schema.ResourceData:
		return tree.Lazy(source[*schema.ResourceData]{d})
	case *schema.ResourceDiff:
		return tree.Lazy(source[*schema.ResourceDiff]{d})
	}
	return tree.Failed(v.Err())
}

// Locate gives err the path that was being read.
func (v View) Locate(path string, err error) paths.Error { return v.Value().Locate(path, err) }

// Find returns the top-level attribute that a path starts with, and where its name ends.
func (v View) Find(path string) (_ *request.Attribute, pos int, err error) {
	if v.Request == nil {
		return nil, 0, v.Err()
	}
	if path == "" {
		return nil, 0, paths.NoAttribute(path, nil)
	}
	first, pos, err := paths.Next(path, 0)
	if err != nil {
		return nil, 0, err
	}
	a, err := v.Request.Attribute(first.Text)
	return a, pos, err
}

// At returns the value at path, which starts with the name of a and goes on at pos.
func (v View) At(level Level, a *request.Attribute, path string, pos int) (tree.Value, error) {
	var whole tree.Value
	switch {
	case a.Native != nil:
		whole = v.native(level, a)
	case level == Prior:
		whole = v.prior(a)
	case level == Current && a.Field.Is(sdkdata.Undeclared) && a.Name == "id":
		whole = v.id(a)
	case (level == Current || v.Request.Phase == request.Planning) && v.IsWritten(a):
		return v.written(a, path, pos)
	default:
		whole = v.planned(a)
	}
	if pos == len(path) {
		return whole, whole.Err()
	}
	return whole.Below(path, pos)
}

// Whole returns a top-level attribute. If that fails it is unavailable, and says why.
func (v View) Whole(level Level, a *request.Attribute) tree.Value {
	whole, err := v.At(level, a, "", 0)
	if err != nil {
		return tree.Failed(err)
	}
	return whole
}

// revision tells a Memo whether it still holds.
func (v View) revision(a *request.Attribute) int {
	switch phase := v.Request.Phase; {
	case phase == request.Suppressing, phase == request.Planning && a.Field.Holds(sdkdata.Computed):
		return sdkdata.Revision(v.Data)
	}
	return 0
}

func (v View) planned(a *request.Attribute) tree.Value {
	revision := v.revision(a)
	planned, ok := a.Planned.Get(revision)
	if !ok {
		planned = (&resolver{View: v, attribute: a, level: Planned}).resolve()
		a.Planned.Put(revision, planned)
	}
	return planned
}

func (v View) prior(a *request.Attribute) tree.Value {
	prior, ok := a.Prior.Get(0)
	if !ok {
		prior = (&resolver{View: v, attribute: a, level: Prior}).resolve()
		a.Prior.Put(0, prior)
	}
	return prior
}

// id is what d.Id has, with the very bytes that SetId was given.
func (v View) id(a *request.Attribute) tree.Value {
	id := v.Data.Id()
	switch planned := v.planned(a); {
	case planned.State() == tree.Known && planned.Text() == id && id != "":
		return planned
	case id != "":
		return tree.FromVerbatim(id)
	case v.isPlanning():
		return tree.UnknownOf(a.Shape)
	}
	return tree.NullOf(a.Shape)
}

// isPlanning reports whether a value may still be unknown.
func (v View) isPlanning() bool {
	return v.Request.Phase == request.Planning || v.Request.Phase == request.Suppressing
}

func (v View) native(level Level, a *request.Attribute) tree.Value {
	r := v.Request
	if written := a.Written.Load(); written != nil && level == Current {
		return *written
	}
	if level == Prior {
		return a.Native.In(r.State.Value())
	}
	planned, ok := a.Planned.Get(0)
	if !ok {
		planned = r.Expected(a.Name)
		switch {
		case planned.State() == tree.Unavailable:
			planned = a.Native.In(r.State.Value())
		case !v.isPlanning():
			planned = tree.WithoutUnknowns(planned)
		}
		a.Planned.Put(0, planned)
	}
	return planned
}

func (v View) shape() (*shape.Shape, error) {
	if v.Request == nil {
		return nil, v.Err()
	}
	if whole := v.Request.Shape(); whole.Kind == shape.Object {
		return whole, nil
	}
	return nil, paths.ErrUnavailable
}

// Names returns those of the top-level attributes.
func (v View) Names() ([]string, error) {
	whole, err := v.shape()
	if err != nil {
		return nil, err
	}
	return whole.Names, nil
}
