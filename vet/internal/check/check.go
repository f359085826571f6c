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
		o := observe(v)
		if len(o.Problems) > 0 {
			all = append(all, o)
		} else if !seen[o.Outcome] {
			seen[o.Outcome] = true
			all = append(all, o)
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
	if fault != nil {
		c.badPath(v.Key, place, fault)
	} else {
		c.refusedPath()
		c.types()
		c.lostZero()
		c.lostRemoval()
		c.blindTest()
		o.Scalar, o.Maybe, o.Differs = scalarTypes[place.Attr.Kind], place.Maybe, c.frontDoorDiffers()
	}

	// A key that is not a constant may be one of many, from which a condition
	// that could not be decided picks those that fit.
	if len(c.problems) > 0 && v.Use.Key > 0 && !v.Use.Constant && (v.Conditional || v.Doubtful) {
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
	c.problems = append(c.problems, survey.Problem{
		Check:    check,
		Pos:      c.Use.Pos,
		Path:     c.Key,
		Message:  c.Use.Call + ": " + fmt.Sprintf(format, args...),
		Silenced: c.Use.Silenced,
	})
	return &c.problems[len(c.problems)-1]
}

// isFrontDoor reports whether a mistake in the use is a panic.
func (c *checker) isFrontDoor() bool {
	return c.Use.Verb == ir.Front || c.Use.Call == "tfvalue.Changed"
}

// frontDoorDiffers reports whether the front door may panic or give another
// answer, where the SDK's method works.
func (c *checker) frontDoorDiffers() bool {
	p := c.place
	switch {
	case p.InSet || p.InMap || p.WriteOnly:
		return true
	case c.Phase == trace.Suppressing:
		return true // d.Get gives a placeholder there for what is unknown
	case c.Use.Verb != ir.Test:
		return false
	}
	lastName := p.Names[strings.LastIndex(p.Names, ".")+1:]
	namesAttribute := lastName != "" && strings.HasSuffix(c.Key, lastName)
	mayBeNullable := c.Resource.Unsure || c.Resource.NullableAt(p.Names) != ""
	return !namesAttribute || mayBeNullable || c.Phase == trace.Planning
}
