package survey

import (
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// An Obstacle is why a use cannot be converted to tfvalue, in the words of the
// summary of tfvalue-fix.
type Obstacle string

// The obstacles that the schemas put up.
const (
	Reported Obstacle = "tfvalue-vet reports it"
	Untraced Obstacle = "its key or its schema is not known"
	Varies   Obstacle = "its resources do not all have the attribute, with one type"
	Differs  Obstacle = "tfvalue would give another answer"
)

// A Verdict says what a use reads, for every resource that reaches it.
type Verdict struct {
	Shape
	Maybe    bool // some resource lacks the attribute, or may
	Obstacle Obstacle
}

// Judge returns the verdict on the use at site.
func (s *Survey) Judge(site ir.Position) Verdict {
	v := Verdict{IsPlainSet: true}
	proven, reported := false, false
	for _, o := range s.bySite[site] {
		reported = reported || slices.ContainsFunc(o.Problems, func(p Problem) bool { return p.Alone || failsForAll(p, o, s.bySite[site]) })
		switch {
		case o.Checked && o.Shape.Kind == model.Unknown && len(o.Problems) > 0:
			v.Maybe = true
			continue
		case !o.Checked:
			v.Obstacle = Untraced
			continue
		case o.Differs:
			v.Obstacle = Differs
		case len(o.Problems) > 0, proven && (v.Kind != o.Shape.Kind || v.Elem != o.Shape.Elem):
			v.Obstacle = Varies
		}
		v.Kind, v.Elem, v.IsPlainSet = o.Shape.Kind, o.Shape.Elem, v.IsPlainSet && o.Shape.IsPlainSet
		v.MayHoldNil, v.Reordered, v.Maybe = v.MayHoldNil || o.Shape.MayHoldNil, v.Reordered || o.Shape.Reordered, v.Maybe || o.Maybe
		proven = true
	}
	switch {
	case reported:
		v.Obstacle = Reported
	case !s.IsOfData(site):
		v.Obstacle = Untraced
	}
	return v
}

// MayBeNullable reports whether an Extension that was not seen may make the path
// at site Nullable. There tfvalue sees changes that the SDK does not.
func (s *Survey) MayBeNullable(site ir.Position) bool {
	all := s.bySite[site]
	served := slices.ContainsFunc(all, func(o observed) bool { return o.Served })
	return !served && slices.ContainsFunc(all, func(o observed) bool { return o.by.UsesSDKv2 && s.mayBeExtended(o) })
}

// IsOfData reports whether the use at site was seen to have a value from a d.
func (s *Survey) IsOfData(site ir.Position) bool {
	return slices.ContainsFunc(s.bySite[site], func(o observed) bool { return o.Checked && !o.Test })
}

// IsWhole reports whether the survey has all the packages of the provider.
func (s *Survey) IsWhole() bool { return s.whole }
