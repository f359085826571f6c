package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/fit"
	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
	"github.com/tfvalue/tfvalue/vet/internal/trace"
)

// misfits reports what keeps a Go type from converting by the rules of package
// convert. They cover value.Get too, whose types are a subset.
func (c *checker) misfits() {
	for _, m := range c.Fit.Misfits {
		check, where := survey.Key, c.Resource.Name
		if m.Kind == fit.WrongType {
			check = survey.Type
		}
		var p *survey.Problem
		if m.Text == "" {
			p = c.report(check, "%q is a %s in %s, which does not convert to or from %s; use %s, or convert.Via",
				m.Path, spell(m.Attr), where, m.Type.Name, convertedType(m.Attr))
		} else {
			if m.Path != "" {
				where = fmt.Sprintf("%q of %s", m.Path, where)
			}
			p = c.report(check, "in %s, %s", where, m.Text)
		}
		p.Path, p.Alone = m.Path, strings.HasSuffix(c.Use.Call, "Decode") && !c.Doubtful
		// A field of the whole resource may be for a Native attribute.
		p.Awaits = m.Kind == fit.Unmatched && c.place.Names == "" && !strings.Contains(m.Path, ".") && c.Resource.Schema.Attrs[m.Path] == nil
	}
}

func convertedType(attr *model.Attr) string {
	switch {
	case attr.Kind == model.Object:
		return "a struct with exported fields"
	case attr.HoldsBlocks():
		return "a collection of structs"
	}
	return writtenType(attr)
}

// mentions returns an observation of each name in the options of v. The library
// ignores one that matches nothing, since one Names may serve several structs. So
// it is a slip only if it matches nothing wherever it is used.
func mentions(v *trace.Visit) []survey.Observation {
	var all []survey.Observation
	for _, name := range v.Options.Mentions {
		o := survey.Observation{Site: name.Pos, Key: name.Value, Export: v.Origin.Export, Test: v.Origin.Test}
		o.Checked = v.Fit != nil && !v.Fit.Unsure
		if o.Checked && !v.Fit.Spellings[name.Value] && name.Pos.File != "" {
			message := fmt.Sprintf("%s: the option for %q matches no field and no attribute, wherever it is used", v.Use.Call, name.Value)
			if nearest := model.Nearest(name.Value, slices.Sorted(maps.Keys(v.Fit.Spellings))); nearest != "" {
				message += fmt.Sprintf("; did you mean %q?", nearest)
			}
			o.Resource, o.Served = v.Resource.Pos, v.Resource.Served
			o.Problems = []survey.Problem{{Check: survey.Key, Pos: name.Pos, Path: name.Value, Message: message, Silenced: name.Silenced}}
		}
		all = append(all, o)
	}
	return all
}
