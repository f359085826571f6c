package check

import (
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

func (c *checker) types() {
	t, attr := c.Type, c.place.Attr
	switch {
	case t == nil:
	case c.Use.Verb == ir.Front:
		if c.Use.Call == "tfvalue.GetSetChange" && attr.Kind != model.Set && attr.Kind != model.Unknown {
			p := c.report(survey.Type, "%q is a %s in %s, and not a set; use tfvalue.GetChange", c.path(), spell(attr), c.Resource.Name)
			p.Alone = !c.Doubtful
		} else if !getTakes(t, attr) {
			p := c.report(survey.Type, "%q is a %s in %s, and cannot be read as %s; %s",
				c.path(), spell(attr), c.Resource.Name, t.Name, getRemedy(attr))
			p.Alone = !c.Doubtful
		}
	case c.Use.Ours:
		c.misfits()
	case !sdkWrites(t, attr):
		c.report(survey.Type, "%q is a %s in %s, and cannot be set to a value of type %s; convert it to %s",
			c.path(), spell(attr), c.Resource.Name, t.Name, writtenType(attr))
	}
}

// spell names the type of attr, with that of its elements.
func spell(attr *model.Attr) string {
	if attr.Elem == nil || attr.Elem.Kind == model.Unknown {
		return attr.Kind.String()
	}
	if attr.Elem.Kind == model.Object {
		return attr.Kind.String() + " of blocks"
	}
	return attr.Kind.String() + " of " + attr.Elem.Kind.String()
}

func short(typeName string) string {
	return strings.ReplaceAll(typeName, ir.Schema, "schema")
}

// assertion reports a type assertion on what d.Get gave that cannot hold.
func (c *checker) assertion() {
	attr := c.place.Attr
	want, what := attr.Kind.GoType(), "a "+attr.Kind.String()
	if c.Listed {
		want, what = model.List.GoType(), "the List of a TypeSet"
	}
	isReadyForOthers := c.Use.HasRival && (!c.Use.Panics || c.MayBeNil)
	if want == "" || c.Type.Exact == want || hasParam(c.Type) || isReadyForOthers {
		return
	}
	outcome := "never holds"
	if c.Use.Panics {
		outcome = "panics"
	}
	subject := strconv.Quote(c.path())
	if c.IsElement {
		subject = "an element of " + subject
	}
	p := c.report(survey.Type, "%s is %s in %s, so the assertion to %s %s; assert %s",
		subject, what, c.Resource.Name, short(c.Type.Exact), outcome, short(want))
	p.Alone = c.Use.Panics && !c.Doubtful
}

// hasParam reports whether t still depends on a type argument that is not known.
func hasParam(t *ir.Type) bool {
	return t != nil && (t.Param != 0 || hasParam(t.Elem))
}

// sdkWrites reports whether d.Set may take a t for attr.
func sdkWrites(t *ir.Type, attr *model.Attr) bool {
	if t.Kind == ir.Open || t.Kind == ir.Array || t.Bare == ir.JSONNumber || attr.Kind == model.Unknown {
		return true
	}
	switch attr.Kind {
	case model.List:
		return t.Kind == ir.Slice && sdkWrites(t.Elem, attr.Elem)
	case model.Set:
		return t.Kind == ir.SDKSet || t.Kind == ir.Slice && sdkWrites(t.Elem, attr.Elem)
	case model.Map:
		return t.Kind == ir.Dictionary && sdkWrites(t.Elem, attr.Elem)
	case model.Object:
		return t.Kind == ir.Dictionary || t.Kind == ir.Record
	}
	return scalarFits(t, attr)
}

// scalarFits lets any number pass for any other, as d.Set does.
func scalarFits(t *ir.Type, attr *model.Attr) bool {
	switch attr.Kind {
	case model.Bool:
		return t.Kind == ir.Bool
	case model.String:
		return t.Kind == ir.Text
	case model.Int, model.Float:
		return t.Kind == ir.Integer || t.Kind == ir.Float
	}
	return false
}

func writtenType(attr *model.Attr) string {
	switch {
	case attr.Elem == nil:
		return attr.Kind.GoType()
	case attr.Kind == model.Map:
		return "map[string]" + elementType(attr)
	}
	return "[]" + elementType(attr)
}

func elementType(attr *model.Attr) string {
	if t := attr.Elem.Kind.GoType(); t != "" {
		return short(t)
	}
	return "any"
}

// getTakes reports whether tfvalue.Get may read attr as a t.
func getTakes(t *ir.Type, attr *model.Attr) bool {
	if t.Kind == ir.Open || attr.Kind == model.Unknown {
		return true
	}
	mayHoldBlocks := attr.Kind == model.Object || attr.Elem != nil && (attr.HoldsBlocks() || attr.Elem.Kind == model.Unknown)
	switch {
	case t.Pointer:
		return false
	case t.Kind == ir.TFBlock:
		return attr.Kind == model.Object || mayHoldBlocks && attr.MayBeSingle
	case t.Kind == ir.Slice && t.Elem.Kind == ir.TFBlock:
		return mayHoldBlocks
	}
	switch attr.Kind {
	case model.List, model.Set:
		return t.Kind == ir.Slice && getTakes(t.Elem, attr.Elem)
	case model.Map:
		return t.Kind == ir.Dictionary && t.Elem.Kind != ir.TFBlock && getTakes(t.Elem, attr.Elem)
	case model.Int:
		return t.Kind == ir.Integer && t.Wide
	case model.Float:
		return t.Kind == ir.Float && t.Wide
	}
	return scalarFits(t, attr)
}

func getRemedy(attr *model.Attr) string {
	switch {
	case attr.Kind.IsScalar() || attr.Elem != nil && attr.Elem.Kind.IsScalar():
		return "use " + writtenType(attr)
	case attr.Kind == model.Object || attr.HoldsBlocks() && attr.IsSingle:
		return "use tfvalue.Block"
	case attr.HoldsBlocks():
		return "use Blocks"
	}
	return "use Decode"
}
