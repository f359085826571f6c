package sdktest

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// ctyPath stops at a set element.
func ctyPath(path *tftypes.AttributePath) (steps cty.Path) {
	for _, step := range path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			steps = steps.GetAttr(string(step))
		case tftypes.ElementKeyString:
			steps = steps.IndexString(string(step))
		case tftypes.ElementKeyInt:
			steps = steps.IndexInt(int(step))
		default:
			return steps
		}
	}
	return steps
}

func formatPath(path cty.Path) string { return paths.Format(pathSteps(path)...) }

func pathSteps(path cty.Path) []paths.Step {
	steps := make([]paths.Step, len(path))
	for i, step := range path {
		if name, ok := nameOf(step); ok {
			steps[i] = paths.Attr(name) // a key is written just the same
		} else {
			steps[i] = paths.Index(indexOf(step))
		}
	}
	return steps
}

func isKey(step cty.PathStep) bool {
	index, ok := step.(cty.IndexStep)
	return ok && index.Key.Type() == cty.String
}

// nameOf returns the name of an attribute, or the key of a map.
func nameOf(step cty.PathStep) (string, bool) {
	if isKey(step) {
		return step.(cty.IndexStep).Key.AsString(), true
	}
	attr, ok := step.(cty.GetAttrStep)
	return attr.Name, ok
}

// indexOf is for a step that has no name.
func indexOf(step cty.PathStep) int {
	i, _ := step.(cty.IndexStep).Key.AsBigFloat().Int64()
	return int(i)
}

// follow returns the value at path, and whether there is one. Unlike Value.At, it
// tells a null from an element that is not there.
func follow(v tree.Value, path cty.Path) (tree.Value, bool) {
	for _, step := range path {
		v = v.Flat()
		if v.State() == tree.Unknown {
			return v, true
		}
		i, ok := childIndex(v, step)
		if !ok {
			return tree.Value{}, false
		}
		v = v.Child(i)
	}
	return v, true
}

func childIndex(v tree.Value, step cty.PathStep) (int, bool) {
	name, isNamed := nameOf(step)
	switch {
	case v.State() != tree.Known:
	case isNamed && v.Kind() == shape.Object:
		return v.Shape().Find(name)
	case isNamed:
		return slices.BinarySearch(v.Keys(), name)
	case v.Kind() == shape.List || v.Kind() == shape.Tuple:
		i := indexOf(step)
		return i, 0 <= i && i < v.Len()
	}
	return 0, false
}
