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

func shapeOfAttribute(declared *schema.Schema) (*shape.Shape, error) {
	// Most reads are of primitives, and asking the SDK costs more than the read.
	switch declared.Type {
	case schema.TypeBool:
		return shape.Leaf(shape.Bool), nil
	case schema.TypeInt, schema.TypeFloat:
		return shape.Leaf(shape.Number), nil
	case schema.TypeString:
		return shape.Leaf(shape.String), nil
	}
	s, err := ShapeOf(&schema.Resource{Schema: map[string]*schema.Schema{"a": declared}})
	if err != nil {
		return nil, err
	}
	return s.Fields[0], nil // it sorts before the id
}

// HasUpdate reports whether r can be changed in place.
func HasUpdate(r *schema.Resource) bool {
	//lint:ignore SA1019 providers still use it
	return r.Update != nil || r.UpdateContext != nil || r.UpdateWithoutTimeout != nil
}
