package check

import (
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// converts checks t against the place at path, by the rules of package convert.
// They cover the getters of package value too, whose types are a subset.
func (c *checker) converts(t *ir.Type, place model.Place, path string) {
	attr := place.Attr
	if t.Kind == ir.Open || t.Custom || attr.Kind == model.Unknown {
		return
	}
	element := place
	element.Attr = attr.Elem
	isSequence := attr.Kind == model.List || attr.Kind == model.Set
	holdsBlocks := attr.Kind == model.Object || isSequence && !attr.Elem.Kind.IsScalar()

	switch {
	case t.Kind == ir.Record && holdsBlocks:
		c.fields(t, place, path)
	case t.Kind == ir.Slice && isSequence, t.Kind == ir.Dictionary && attr.Kind == model.Map:
		c.converts(t.Elem, element, path)
	case t.Kind == ir.Record && attr.Kind == model.Map, t.Kind == ir.Dictionary && holdsBlocks, t.Kind == ir.SDKSet && isSequence:
		// Whether these fit depends on what they hold.
	case !scalarFits(t, attr):
		p := c.report(survey.Type, "%q is a %s in %s, which does not convert to or from %s; use %s",
			path, spell(attr), c.Resource.Name, t.Name, convertedType(attr))
		p.Path = path
	}
}

func (c *checker) fields(t *ir.Type, block model.Place, path string) {
	for _, field := range t.Fields {
		name := c.NameOf(field, block.Block().Attr)
		if name == "" {
			continue
		}
		inner := strings.TrimPrefix(path+"."+name, ".")
		place, fault := block.Name(name)
		if fault == nil {
			c.converts(field.Type, place, inner)
			continue
		}
		if fault.Missing != "" && fault.Nearest == "" {
			fault.Reason = "rename it or leave it out with convert.Names"
		}
		fault.Reason = "it comes from field " + field.GoName + "; " + fault.Reason
		c.badPath(inner, place, fault)
	}
}

func convertedType(attr *model.Attr) string {
	switch {
	case attr.Kind == model.Object:
		return "a struct"
	case attr.Elem != nil && attr.Elem.Kind == model.Object:
		return "a collection of structs"
	}
	return writtenType(attr)
}
