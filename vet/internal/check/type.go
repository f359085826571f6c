package check

import (
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

var scalarTypes = map[model.Kind]string{
	model.Bool:   "bool",
	model.Int:    "int",
	model.Float:  "float64",
	model.String: "string",
}

func (c *checker) types() {
	t, attr := c.Use.Type, c.place.Attr
	switch {
	case t == nil:
		c.assertions()
	case c.Use.Verb == ir.Front:
		if !frontDoorTakes(t, attr) {
			p := c.report(survey.Type, "%q is a %s in %s, and cannot be read as %s; %s",
				c.Key, spell(attr), c.Resource.Name, t.Name, frontDoorRemedy(attr))
			p.Alone = !c.Doubtful
		}
	case c.Use.Ours:
		c.converts(t, c.place, c.Key)
	case !sdkWrites(t, attr):
		c.report(survey.Type, "%q is a %s in %s, and cannot be set to a value of type %s; convert it to %s",
			c.Key, spell(attr), c.Resource.Name, t.Name, writtenType(attr))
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

// readType returns the type of what d.Get gives for attr, or "".
func readType(attr *model.Attr) string {
	switch attr.Kind {
	case model.List:
		return "[]any"
	case model.Map, model.Object:
		return "map[string]any"
	case model.Set:
		return "*" + ir.Schema + ".Set"
	}
	return scalarTypes[attr.Kind]
}

func short(typeName string) string {
	return strings.ReplaceAll(typeName, ir.Schema, "schema")
}

func (c *checker) assertions() {
	want := readType(c.place.Attr)
	for _, a := range c.Use.Assertions {
		mayBeForOtherKeys := a.Guarded && !c.Use.Constant
		if want == "" || a.Type == want || mayBeForOtherKeys {
			continue
		}
		outcome := "never holds"
		if a.Panics {
			outcome = "panics"
		}
		p := c.report(survey.Type, "%q is a %s in %s, so the assertion to %s %s; assert %s",
			c.Key, c.place.Attr.Kind, c.Resource.Name, short(a.Type), outcome, short(want))
		p.Pos, p.Silenced = a.Pos, a.Silenced
		p.Alone = a.Panics && !a.Guarded && !c.Doubtful
	}
}

// sdkWrites reports whether d.Set may take a t for attr.
func sdkWrites(t *ir.Type, attr *model.Attr) bool {
	if t.Kind == ir.Open || attr.Kind == model.Unknown {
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

// scalarFits lets any number pass for any other, as d.Set and convert do.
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
		return readType(attr)
	case attr.Kind == model.Map:
		return "map[string]" + elementType(attr)
	}
	return "[]" + elementType(attr)
}

func elementType(attr *model.Attr) string {
	if t := readType(attr.Elem); t != "" {
		return short(t)
	}
	return "any"
}

func frontDoorTakes(t *ir.Type, attr *model.Attr) bool {
	if t.Kind == ir.Open || attr.Kind == model.Unknown {
		return true
	}
	if t.Pointer {
		return false
	}
	switch attr.Kind {
	case model.List, model.Set:
		return t.Kind == ir.Slice && isFrontDoorElement(t.Elem, attr.Elem)
	case model.Map:
		return t.Kind == ir.Dictionary && isFrontDoorElement(t.Elem, attr.Elem)
	case model.Int:
		return t.Kind == ir.Integer && t.Wide
	case model.Float:
		return t.Kind == ir.Float && t.Wide
	}
	return scalarFits(t, attr)
}

func isFrontDoorElement(t *ir.Type, attr *model.Attr) bool {
	return attr.Kind != model.Object && frontDoorTakes(t, attr)
}

func frontDoorRemedy(attr *model.Attr) string {
	if attr.Kind.IsScalar() || attr.Elem != nil && attr.Elem.Kind.IsScalar() {
		return "use " + writtenType(attr)
	}
	return "read it with convert.To or a Reader"
}
