package sdkdata

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/types"
)

var errNilResource = errors.New("the resource is nil")

// Declare restates r as the SDK shows it to Terraform, with the id and the timeouts.
func Declare(r *schema.Resource) (*types.Schema, error) {
	if r == nil {
		return nil, errNilResource
	}
	d := declarer{blocks: make(map[*schema.Schema]*types.NestedBlock)}
	b := d.body(r.SchemaMap())
	if d.errs != nil {
		return nil, d.errs.Err()
	}
	b.Description, b.Deprecated = schema.ResourceDescriptionBuilder(r), r.DeprecationMessage != ""
	if b.Attributes["id"] == nil && b.BlockTypes["id"] == nil {
		b.Attributes["id"] = &types.Attribute{Type: cty.String, Optional: true, Computed: true}
	}
	if t := r.Timeouts; t != nil && b.Attributes["timeouts"] == nil && b.BlockTypes["timeouts"] == nil {
		attrs := make(map[string]*types.Attribute)
		for name, limit := range map[string]*time.Duration{"create": t.Create, "read": t.Read, "update": t.Update, "delete": t.Delete, "default": t.Default} {
			if limit != nil {
				attrs[name] = &types.Attribute{Type: cty.String, Optional: true}
			}
		}
		b.BlockTypes["timeouts"] = &types.NestedBlock{Attributes: attrs, Nesting: types.NestingSingle}
	}
	return types.Compile(&b)
}

// A declarer restates SDK schemas. It leaves ConfigMode, and cycles, to Compile.
type declarer struct {
	blocks  map[*schema.Schema]*types.NestedBlock
	path    []paths.Step
	errs    paths.Errors
	tooDeep bool
}

func (d *declarer) fail(err error) { d.errs = append(d.errs, paths.At(err, d.path...)) }

// enter is false for a SchemaFunc or an Elem that never ends.
func (d *declarer) enter(depth int) bool {
	if !d.tooDeep && 2*depth > shape.MaxDepth {
		d.tooDeep = true
		d.errs = append(d.errs, paths.At(shape.ErrDepth, d.path[0]))
	}
	return !d.tooDeep
}

func (d *declarer) body(fields map[string]*schema.Schema) types.Block {
	b := types.Block{Attributes: make(map[string]*types.Attribute), BlockTypes: make(map[string]*types.NestedBlock)}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		d.path = append(d.path, paths.Attr(name))
		switch s := fields[name]; {
		case s == nil:
			b.Attributes[name] = nil
		case !d.enter(len(d.path)):
		case holdsBlocks(s):
			b.BlockTypes[name] = d.block(s)
		default:
			required := isRequired(s)
			b.Attributes[name] = &types.Attribute{
				Type: d.typeOf(s, len(d.path)), Description: schema.SchemaDescriptionBuilder(s),
				Required: required, Optional: s.Optional || s.Required && !required, Computed: s.Computed,
				Sensitive: s.Sensitive, WriteOnly: s.WriteOnly, Deprecated: s.Deprecated != "",
			}
		}
		d.path = d.path[:len(d.path)-1]
	}
	return b
}

// isRequired is false while the environment supplies a default.
func isRequired(s *schema.Schema) bool {
	if !s.Required || s.DefaultFunc == nil {
		return s.Required
	}
	v, err := s.DefaultFunc()
	return v == nil && err == nil
}

func (d *declarer) block(s *schema.Schema) *types.NestedBlock {
	if b, ok := d.blocks[s]; ok {
		return b
	}
	b := &types.NestedBlock{Nesting: types.NestingList, MaxItems: s.MaxItems, Optional: s.Optional, Computed: s.Computed, Sensitive: s.Sensitive}
	d.blocks[s] = b
	b.Block = d.body(BodyOf(s))
	b.Description, b.Deprecated = schema.SchemaDescriptionBuilder(s), s.Deprecated != ""
	if s.Type == schema.TypeSet {
		b.Nesting = types.NestingSet
	}
	if s.ConfigMode == schema.SchemaConfigModeAttr {
		b.ConfigMode = types.ConfigModeAttr
	}
	if s.Required { // the SDK checks the least number of optional blocks itself
		b.MinItems = max(s.MinItems, 1)
	}
	return b
}

func (d *declarer) typeOf(s *schema.Schema, depth int) cty.Type {
	switch s.Type {
	case schema.TypeBool:
		return cty.Bool
	case schema.TypeInt, schema.TypeFloat:
		return cty.Number
	case schema.TypeString:
		return cty.String
	case schema.TypeList:
		return cty.List(d.elemType(s, depth+1))
	case schema.TypeSet:
		return cty.Set(d.elemType(s, depth+1))
	case schema.TypeMap:
		return cty.Map(d.elemType(s, depth+1))
	}
	d.fail(errors.New("the Type is invalid"))
	return cty.String
}

func (d *declarer) elemType(s *schema.Schema, depth int) cty.Type {
	elem, _ := s.Elem.(*schema.Schema)
	valueType, isValueType := s.Elem.(schema.ValueType)
	r, _ := s.Elem.(*schema.Resource)
	switch {
	case s.Elem == nil || !d.enter(depth):
	case r != nil && s.Type == schema.TypeMap && depth == len(d.path)+1: // the SDK takes it for strings
	case elem != nil:
		return d.typeOf(elem, depth)
	case isValueType:
		return d.typeOf(&schema.Schema{Type: valueType}, depth)
	case r != nil: // objects in a collection of collections
		block := d.body(r.SchemaMap())
		compiled, err := types.Compile(&block)
		for _, e := range paths.Leaves(err) {
			d.fail(e)
		}
		return compiled.ImpliedType()
	default:
		d.fail(fmt.Errorf("the Elem is a %T, and not a *schema.Schema or a *schema.Resource", s.Elem))
	}
	return cty.String
}
