package input

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// IsWritten reports whether the provider has written an attribute of the SDK's, by any
// means. Terraform's value then no longer describes it.
func (v View) IsWritten(a *request.Attribute) bool {
	return v.Request.Writes(v.Data).Has(a.Field, a.CountKey)
}

// A write is what the SDK holds at one part of a written attribute, and what it stands for.
type write struct {
	field *sdkdata.Field
	// meant says which of the SDK's zeros are nulls. It is what our Set wrote, and after a
	// plain d.Set what was there before: a zero that d.Set writes over a null leaves it.
	meant tree.Value
	bySet bool
}

// written returns the value at path in an attribute that was written. It reads no more
// than the path needs, since the provider can write again at any time and so nothing can
// be kept.
func (v View) written(a *request.Attribute, path string, pos int) (_ tree.Value, err error) {
	defer sdkdata.CatchPanic(&err)
	if planner, ok := v.Data.(*schema.ResourceDiff); ok && !planner.NewValueKnown(a.Name) {
		return tree.UnknownOf(a.Shape).Below(path, pos)
	}
	at, writes := v.writeOf(a), v.Request.Writes(v.Data)
	address := append(make([]string, 0, 4), a.Name)
	for pos < len(path) {
		seg, next, err := paths.Next(path, pos)
		if err != nil {
			return tree.Value{}, err
		}
		inner, ok := at.child(writes, address, seg)
		if !ok {
			break
		}
		at, address, pos = inner, append(address, seg.Text), next
	}
	if at.field.Shape.Kind == shape.Map && pos < len(path) {
		if entry, ok := at.missingEntry(path, pos); ok {
			return entry, nil
		}
	}
	got, _, err := writes.Read(address)
	if err != nil {
		return tree.Value{}, err
	}
	return at.value(sdkdata.FromGo(got, at.field.Shape)).Below(path, pos)
}

func (v View) writeOf(a *request.Attribute) write {
	f := a.Field
	switch written := a.Written.Load(); {
	case written != nil:
		return write{field: f, meant: *written, bySet: true}
	case f.Holds(sdkdata.Nullable):
		return write{field: f, meant: v.Request.Expected(f.Name)}
	case f.Shape.HoldsObjects() && v.Request.Phase != request.Planning && !v.Request.AfterImport:
		return write{field: f, meant: v.planned(a)}
	}
	return write{field: f}
}

// child steps into a block, or to an element of a list or map that is there.
func (w write) child(writes sdkdata.Writes, address []string, seg paths.Segment) (_ write, ok bool) {
	inner := write{field: w.field.Elem, bySet: w.bySet}
	switch w.field.Shape.Kind {
	case shape.Object:
		inner.field = w.field.Attr(seg.Text)
		ok = inner.field != nil
	case shape.List:
		i, isIndex := seg.Index()
		ok = isIndex && i < writes.Len(address)
	case shape.Map:
		ok = !sdkdata.IsCountKey(seg.Text) && inner.field.Shape.Kind.IsPrimitive() && writes.HasEntry(address, seg.Text)
	}
	if ok && w.meant.State() == tree.Known {
		inner.meant = childAt(w.meant, seg)
	}
	return inner, ok
}

// childAt is unavailable where the known v has no such child.
func childAt(v tree.Value, seg paths.Segment) tree.Value {
	i, ok := seg.Index()
	if v.Kind().IsMapping() {
		i, ok = sdkdata.FindKey(v, seg.Text)
	}
	if !ok || i >= v.Len() {
		return tree.Value{}
	}
	return v.Child(i)
}

// missingEntry answers for a key that a map lacks, without reading the whole map.
func (w write) missingEntry(path string, pos int) (tree.Value, bool) {
	seg, next, _ := paths.Next(path, pos)
	if sdkdata.IsCountKey(seg.Text) || !w.field.Elem.Shape.Kind.IsPrimitive() || tree.Normalize(seg.Text) != seg.Text {
		return tree.Value{}, false
	}
	entry, err := tree.NullOf(w.field.Elem.Shape).Below(path, next)
	return entry, err == nil
}

// value returns got, which is what the SDK holds, with null where that is meant.
func (w write) value(got tree.Value) tree.Value {
	f := w.field
	if f.Shape.Kind == shape.Map {
		w.meant = sdkdata.WithoutNullEntries(w.meant.Flat())
	}
	switch {
	case got.Err() != nil:
		return got
	case w.bySet && w.isStillAsSet(got):
		got = w.meant.Flat()
	}
	got = sdkdata.Present(f, got)
	switch {
	case f.Shape.Kind.IsPrimitive() && !got.IsZero():
		return got
	case !sdkdata.IsBlank(got):
		return sdkdata.Zip(f, got, w.meant, sdkdata.Alike, func(f *sdkdata.Field, got, meant tree.Value) tree.Value {
			return write{f, meant, w.bySet}.value(got)
		})
	case w.meansNull():
		return tree.NullOf(f.Shape)
	}
	return got
}

func (w write) meansNull() bool {
	f := w.field
	isElement := f.Name == ""
	// The provider's zero for an attribute that it computes is a real one.
	isResult := f.Is(sdkdata.Computed) && !f.Is(sdkdata.Nullable) && !w.bySet
	return w.meant.State() == tree.Null && !isElement && !isResult && !f.Is(sdkdata.Blocks)
}

// isStillAsSet reports whether a set or map differs from what Set wrote only by what the
// SDK cannot hold, and not by a later d.Set. What a custom hash merges stays merged.
func (w write) isStillAsSet(got tree.Value) bool {
	f := w.field
	mayHaveLost := f.Is(sdkdata.Set) && !f.Is(sdkdata.CustomHash) || f.Shape.Kind == shape.Map
	if !mayHaveLost || w.meant.State() != tree.Known || got.Len() >= w.meant.Len() {
		return false
	}
	return sdkdata.LooselyEqual(got, sdkdata.AsStored(f, w.meant))
}
