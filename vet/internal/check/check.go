// Package check compares each use of an attribute with the schema that it was traced to.
package check

import (
	"fmt"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
	"github.com/tfvalue/tfvalue/vet/internal/trace"
)

// A checker collects the problems of one visit.
type checker struct {
	*trace.Visit
	place    model.Place
	problems []survey.Problem
}

// Visits returns the observations for visits, leaving out repeats of those that have no problem.
func Visits(visits []*trace.Visit) []survey.Observation {
	var all []survey.Observation
	seen := make(map[survey.Outcome]bool)
	for _, v := range visits {
		for _, o := range append(mentions(v), observe(v)) {
			if len(o.Problems) > 0 {
				all = append(all, o)
			} else if !seen[o.Outcome] {
				seen[o.Outcome] = true
				all = append(all, o)
			}
		}
	}
	return all
}

func observe(v *trace.Visit) survey.Observation {
	o := survey.Outcome{Site: v.Use.Pos, Key: v.Key, Export: v.Origin.Export, Test: v.Origin.Test}
	if v.Resource == nil || !v.KeyKnown {
		return survey.Observation{Outcome: o}
	}

	place, fault := v.Place()
	c := &checker{Visit: v, place: place}
	switch {
	case fault != nil:
		c.badPath(c.path(), place, fault)
	case v.Use.Verb == ir.Assertion:
		c.assertion()
	default:
		c.refusedPath()
		c.types()
		c.lostZero()
		c.lostRemoval()
		c.blindTest()
		c.blindForceNew()
		o.Shape, o.Maybe, o.Differs = shapeOf(place.Attr), place.Maybe, c.tfvalueDiffers()
	}

	// A key that is not a constant may be one of many, from which a condition
	// that could not be decided picks those that fit.
	if len(c.problems) > 0 && v.Picked && (v.Conditional || v.Doubtful) {
		return survey.Observation{Outcome: o}
	}
	o.Checked, o.Served = fault != nil || !place.Unproven, v.Resource.Served
	if o.Served || len(c.problems) > 0 {
		o.Resource = v.Resource.Pos
	}
	return survey.Observation{Outcome: o, Problems: c.problems}
}

// report adds a problem at the use, and returns it so that the caller can say more.
func (c *checker) report(check, format string, args ...any) *survey.Problem {
	message := fmt.Sprintf(format, args...)
	if c.Use.Call != "" {
		message = c.Use.Call + ": " + message
	}
	c.problems = append(c.problems, survey.Problem{
		Check:    check,
		Pos:      c.Use.Pos,
		Path:     c.Key,
		Message:  message,
		Silenced: c.Use.Silenced,
	})
	return &c.problems[len(c.problems)-1]
}

// path returns the key as messages show it: in a block, after the names that lead there.
func (c *checker) path() string {
	return strings.Trim(c.From.Names+"."+c.Key, ".")
}

// panics reports whether a mistake in the use is a panic.
func (c *checker) panics() bool {
	return c.Use.Verb == ir.Front || strings.HasPrefix(c.Use.Call, "tfvalue.Changed")
}
