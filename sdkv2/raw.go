package sdkv2

import (
	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// fork reads the values of github.com/hashicorp/go-cty.
var fork = &tree.ValueReader[hcty.Value, hcty.Type]{
	Types:  &shape.TypeReader[hcty.Type]{Bool: hcty.Bool, Number: hcty.Number, String: hcty.String, Dynamic: hcty.DynamicPseudoType},
	True:   hcty.True,
	String: hcty.StringVal,
	Int:    hcty.NumberIntVal,
	Unmark: func(v hcty.Value) (hcty.Value, cty.ValueMarks) {
		v, marks := v.Unmark()
		return v, cty.ValueMarks(marks)
	},
}

func (src source) raw(d Data) hcty.Value {
	switch src {
	case configSource:
		return d.GetRawConfig()
	case planSource:
		return d.GetRawPlan()
	}
	return d.GetRawState()
}

// rawView returns a view of one of the SDK's raw values, unavailable if it is null.
func rawView(d Data, rec *record, src source) tree.Value {
	if rec != nil && rec.null[src].Load() {
		return tree.Value{}
	}
	raw := src.raw(d)
	if raw.IsNull() {
		// ResourceData rebuilds its whole type each time that it returns a null.
		if _, ok := d.(*schema.ResourceData); ok {
			ensureRecord(d).null[src].Store(true)
		}
		return tree.Value{}
	}
	switch d := d.(type) {
	case *schema.ResourceData:
		return rootView(d, src)
	case *schema.ResourceDiff:
		return rootView(d, src)
	}
	return fork.View(raw)
}

func rootView[D Data](d D, src source) tree.Value {
	switch src {
	case configSource:
		return tree.Lazy(root[D, [configSource]bool]{d})
	case planSource:
		return tree.Lazy(root[D, [planSource]bool]{d})
	}
	return tree.Lazy(root[D, [stateSource]bool]{d})
}

// A root is the view of a raw value that asks d for it on each read. It is just a
// pointer, with the source in its type as the length of S, so that making the view
// allocates nothing. The SDK never changes the raw values of a d.
type root[D Data, S [0]bool | [1]bool | [2]bool] struct{ d D }

func (r root[D, S]) raw() hcty.Value {
	var s S
	return source(len(s)).raw(r.d)
}

func (r root[D, S]) Scalar(path string) (tree.Scalar, error) { return fork.Scalar(r.raw(), path) }
func (r root[D, S]) At(path string) (tree.Value, error)      { return fork.View(r.raw()).At(path) }
func (r root[D, S]) Cty() (cty.Value, error)                 { return fork.View(r.raw()).Cty() }
func (r root[D, S]) Shape() *shape.Shape                     { return fork.View(r.raw()).Shape() }
func (r root[D, S]) Flat(*shape.Shape) tree.Value            { return fork.View(r.raw()).Flat() }
