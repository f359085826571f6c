package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
	"github.com/tfvalue/tfvalue/vet/internal/trace"
)

// Unread returns an observation of the resource, with a problem for each
// attribute that a user can set and that none of its code reads.
func Unread(reads *trace.Reads) survey.Observation {
	r := reads.Resource
	return survey.Observation{
		Site: r.Pos, Checked: true, Export: reads.Origin.Export, Resource: r.Pos, Served: r.Served,
		Problems: unreadIn(r.Schema, "", reads),
	}
}

func unreadIn(block *model.Attr, path string, reads *trace.Reads) []survey.Problem {
	names := slices.Sorted(maps.Keys(block.Attrs))
	inner := func(name string) string { return strings.TrimPrefix(path+"."+name, ".") }
	// Code that names nothing in a block uses it in some other way, or only counts it.
	// A resource that reads nothing has been retired.
	if reads.TakesAll(path) || !slices.ContainsFunc(names, func(name string) bool { return reads.Names(inner(name)) }) {
		return nil
	}

	var problems []survey.Problem
	for _, name := range names {
		attr := block.Attrs[name]
		switch {
		case !attr.IsRequired && !attr.IsOptional:
		case reads.Names(inner(name)):
			if attr.HoldsBlocks() && strings.Count(path, ".") < deepestBlock {
				problems = append(problems, unreadIn(attr.Elem, inner(name), reads)...)
			}
		case !isMeantToBeIdle(attr, inner(name)):
			problems = append(problems, survey.Problem{
				Check:    survey.Unread,
				Pos:      cmp.Or(attr.Mark.Pos, reads.Resource.Pos),
				Path:     inner(name),
				Message:  fmt.Sprintf("%q can be configured in %s, but no code reads it; send it, or make it Computed only", inner(name), reads.Resource.Name),
				Silenced: attr.Mark.Silenced,
			})
		}
	}
	return problems
}

// A schema that holds itself ends here.
const deepestBlock = 8

// isMeantToBeIdle reports whether attr may do its job unread. A map of triggers
// only replaces its resource, and the SDK itself reads the id.
func isMeantToBeIdle(attr *model.Attr, path string) bool {
	isTrigger := attr.ForceNew && attr.Kind == model.Map
	return attr.Deprecated || attr.Maybe || isTrigger || path == "id"
}
