package check

import (
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
	"github.com/tfvalue/tfvalue/vet/internal/trace"
)

func shapeOf(attr *model.Attr) survey.Shape {
	shape := survey.Shape{Kind: attr.Kind, MayHoldNil: attr.MayHoldNil()}
	if attr.Elem != nil {
		shape.Elem = attr.Elem.Kind
	}
	shape.Reordered = attr.Kind == model.Set && attr.HoldsBlocks() && !attr.IsSingle
	shape.IsPlainSet = attr.Kind == model.Set && isPlainElement(attr, 0)
	return shape
}

// isPlainElement reports whether the SDK tells values of attr apart by all their content, and nothing else.
func isPlainElement(attr *model.Attr, depth int) bool {
	if attr.HasHash || attr.HasStateFunc || attr.Suppressed || attr.Open || depth > 0 && attr.Computed || depth > deepestBlock {
		return false
	}
	for _, inner := range attr.Attrs {
		if !isPlainElement(inner, depth+1) {
			return false
		}
	}
	return attr.Elem == nil || isPlainElement(attr.Elem, depth+1)
}

// tfvalueDiffers reports whether package tfvalue may panic or give another
// answer, where the SDK's way of reading works.
func (c *checker) tfvalueDiffers() bool {
	p := c.place
	switch {
	case !c.Use.InBlock && (p.InSet || p.InMap), p.WriteOnly, !isPlain(c.Key):
		return true
	case c.Phase == trace.Suppressing, c.Phase == trace.Hashing:
		return true // d.Get gives a placeholder there for what is unknown
	case c.Use.Verb == ir.Test:
		return c.changedDiffers() || c.Phase == trace.Planning
	case c.Use.Call == "GetChange" && (c.changedDiffers() || p.Suppressed || p.HasStateFunc):
		return true
	case c.Phase == trace.Planning:
		// d.Get has the configured value of a suppressed diff, and the known
		// elements of a set or a map that has an unknown one.
		return p.Suppressed || p.Attr.Kind == model.Set || p.Attr.Kind == model.Map
	case c.Phase == trace.Deleting:
		// In a replacement, d.Get has the text of the next object.
		return p.HasStateFunc || p.Attr.Elem != nil && p.Attr.Elem.HasStateFunc
	}
	return false
}

// changedDiffers reports whether tfvalue may see another change than the SDK.
func (c *checker) changedDiffers() bool {
	names := c.place.Names
	lastName := names[strings.LastIndex(names, ".")+1:]
	namesAttribute := lastName != "" && strings.HasSuffix(c.Key, lastName)
	mayBeNullable := c.Resource.Unsure || c.Resource.NullableAt(names) != ""
	return !namesAttribute || mayBeNullable || c.Resource.IsReplanned(names)
}

// isPlain reports whether the SDK and tfvalue split path into the same steps.
func isPlain(path string) bool {
	for step := range strings.SplitSeq(path, ".") {
		hasLeadingZero := len(step) > 1 && step[0] == '0'
		if step == "" || hasLeadingZero || strings.Contains(step, "[") {
			return false
		}
	}
	return true
}
