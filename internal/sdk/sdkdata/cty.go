package sdkdata

import (
	"fmt"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Cty reads the values of github.com/hashicorp/go-cty, the fork that the SDK uses.
var Cty = &tree.ValueReader[sdkcty.Value, sdkcty.Type]{
	Types: &shape.TypeReader[sdkcty.Type]{
		Bool: sdkcty.Bool, Number: sdkcty.Number, String: sdkcty.String, Dynamic: sdkcty.DynamicPseudoType,
		Shares: true,
	},
	True:   sdkcty.True,
	String: sdkcty.StringVal,
	Int:    sdkcty.NumberIntVal,
	Each:   func(v sdkcty.Value, f func(key, elem sdkcty.Value) bool) { v.ForEachElement(f) },
	Unmark: func(v sdkcty.Value) (sdkcty.Value, cty.ValueMarks) {
		v, marks := v.Unmark()
		return v, cty.ValueMarks(marks)
	},
}

// ShapeOf asks the SDK for the type in which it reads and writes r, with the id and
// the timeouts that it adds.
func ShapeOf(r *schema.Resource) (s *shape.Shape, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the SDK rejects the schema: %v", p)
		}
	}()
	return Cty.Types.Shape(r.CoreConfigSchema().ImpliedType()), nil
}

var kinds = map[schema.ValueType]shape.Kind{
	schema.TypeBool: shape.Bool, schema.TypeInt: shape.Number, schema.TypeFloat: shape.Number, schema.TypeString: shape.String,
	schema.TypeList: shape.List, schema.TypeSet: shape.Set, schema.TypeMap: shape.Map,
}

func shapeOfAttribute(declared *schema.Schema) (*shape.Shape, error) {
	if s := usualShape(declared); s != nil {
		return s, nil
	}
	s, err := ShapeOf(&schema.Resource{Schema: map[string]*schema.Schema{"a": declared}})
	if err != nil {
		return nil, err
	}
	return s.Fields[0], nil // it sorts before the id
}

// usualShape is a shortcut. It knows primitives, collections of them, and blocks of all those. For anything
// else it is nil. Asking the SDK costs more than most reads.
func usualShape(declared *schema.Schema) *shape.Shape {
	if declared == nil {
		return nil
	}
	kind := kinds[declared.Type]
	elem, _ := declared.Elem.(*schema.Schema)
	switch {
	case kind.IsPrimitive():
		return shape.Leaf(kind)
	case kind.IsContainer() && elem != nil && kinds[elem.Type].IsPrimitive():
		return shape.Collection(kind, shape.Leaf(kinds[elem.Type]))
	case kind == shape.Map && declared.Elem == nil:
		return shape.Collection(kind, shape.Leaf(shape.String))
	case !holdsBlocks(declared):
		return nil
	}
	body := BodyOf(declared)
	fields := make(map[string]*shape.Shape, len(body))
	for name, attr := range body {
		fields[name] = usualShape(attr)
		if fields[name] == nil {
			return nil
		}
	}
	return shape.Collection(kind, Cty.Types.ObjectOf(fields))
}

// HasUpdate reports whether r can be changed in place.
func HasUpdate(r *schema.Resource) bool {
	//lint:ignore SA1019 providers still use it
	return r.Update != nil || r.UpdateContext != nil || r.UpdateWithoutTimeout != nil
}
