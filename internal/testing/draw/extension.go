package draw

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
)

// Extension returns the Extension that goes with [Schema.Resource].
func (s Schema) Extension() sdkv2.Extension {
	e := sdkv2.Extension{Nullable: s.nullablePaths("")}
	var natives Schema
	for _, f := range s {
		if !f.Has(Native) {
			continue
		}
		natives = append(natives, f)
		if f.Has(ForceNew) {
			e.ForceNew = append(e.ForceNew, f.Name)
		}
	}
	if natives != nil {
		e.Native = natives.declare()
	}
	return e
}

func (s Schema) nullablePaths(prefix string) (paths []string) {
	for _, f := range s {
		if f.Has(Nullable) {
			paths = append(paths, prefix+f.Name)
		}
		paths = append(paths, f.Body.nullablePaths(prefix+f.Name+".")...)
	}
	return paths
}

var nestings = map[Kind]types.NestingMode{
	List: types.NestingList, Set: types.NestingSet, Map: types.NestingMap, Object: types.NestingSingle, Group: types.NestingGroup,
}

func (s Schema) declare() *types.Block {
	b := &types.Block{Attributes: map[string]*types.Attribute{}, BlockTypes: map[string]*types.NestedBlock{}}
	for _, f := range s {
		if !f.isBlock() {
			b.Attributes[f.Name] = &types.Attribute{
				Type: f.ctyType(), Required: f.Has(Required), Optional: !f.Has(Required | Output), Computed: f.Has(Computed | Output),
			}
			continue
		}
		nested := &types.NestedBlock{Block: *f.Body.declare(), Nesting: nestings[f.Kind]}
		if f.Has(MaxOne) {
			nested.MaxItems = 1
		}
		b.BlockTypes[f.Name] = nested
	}
	return b
}

// ctyType is for an attribute.
func (f Field) ctyType() cty.Type {
	var elem cty.Type
	var inOrder []cty.Type
	if f.Elem != nil {
		elem = f.Elem.ctyType()
	} else {
		byName := make(map[string]cty.Type)
		for _, inner := range f.Body {
			byName[inner.Name] = inner.ctyType()
			inOrder = append(inOrder, byName[inner.Name])
		}
		elem = cty.Object(byName)
	}
	switch f.Kind {
	case Bool:
		return cty.Bool
	case Int, Float:
		return cty.Number
	case String:
		return cty.String
	case List:
		return cty.List(elem)
	case Set:
		return cty.Set(elem)
	case Map:
		return cty.Map(elem)
	case Tuple:
		return cty.Tuple(inOrder)
	case Dynamic:
		return cty.DynamicPseudoType
	}
	return elem
}
