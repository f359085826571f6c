package survey

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// A Survey is the reports of some packages, with what they say of each use brought together.
type Survey struct {
	reports  []*Report
	whole    bool
	bySite   map[ir.Position][]observed
	injected map[string]bool
	untied   bool
}

type observed struct {
	*Observation
	by *Report
}

// New returns the survey of reports. If whole is set they are all the packages
// of the provider, so that an exported function has no other callers.
func New(reports []*Report, whole bool) *Survey {
	s := &Survey{reports: reports, whole: whole, bySite: make(map[ir.Position][]observed), injected: make(map[string]bool)}
	callers := make(map[string][]string) // the packages that enter each exported name
	for _, r := range reports {
		for i := range r.Observations {
			o := &r.Observations[i]
			s.bySite[o.Site] = append(s.bySite[o.Site], observed{o, r})
		}
		for _, name := range r.Entered {
			callers[name] = append(callers[name], r.Package)
		}
		for _, name := range r.Injected {
			s.injected[name] = true
		}
		s.untied = s.untied || r.Untied
	}

	dynamic := make(map[string]bool) // the methods that may have callers that were not followed
	for _, r := range reports {
		for _, call := range r.Dynamic {
			dynamic[call.Method] = dynamic[call.Method] || len(callers[call.Export]) == 0
		}
	}

	for site, all := range s.bySite {
		s.bySite[site] = slices.DeleteFunc(slices.Clone(all), func(o observed) bool {
			// An exported function was tried with unknown arguments for the sake of
			// callers that could not be seen. Now they have been.
			if !o.Checked {
				method := o.Export[strings.LastIndex(o.Export, ".")+1:]
				return whole && len(callers[o.Export]) > 0 && !dynamic[method]
			}
			return len(o.Problems) > 0 && slices.ContainsFunc(all, func(other observed) bool {
				return supersedes(other, o, callers[o.Export])
			})
		})
	}
	return s
}

// supersedes reports whether later saw the resource of o in a more finished
// state: with its Extension, or after an importer had added to it.
func supersedes(later, o observed, callers []string) bool {
	if later.Test {
		return false
	}
	if later.Served && !o.Served && later.Resource == o.Resource {
		return true
	}
	return later.by.Package != o.by.Package && slices.Contains(callers, later.by.Package)
}

// A Finding is a problem that stands.
type Finding struct {
	Problem
	Resource ir.Position
	Served   bool
}

// Findings returns the findings in the order of their positions.
func (s *Survey) Findings() []Finding {
	var findings []Finding
	for _, all := range s.bySite {
		for _, o := range all {
			for _, p := range o.Problems {
				if !o.Test && s.isCertain(p, o) && (p.Alone || failsForAll(p, o, all)) {
					findings = append(findings, Finding{p, o.Resource, o.Served})
				}
			}
		}
	}
	extended := slices.ContainsFunc(s.reports, func(r *Report) bool { return r.Extended })
	for _, r := range s.reports {
		for _, p := range r.Problems {
			findings = append(findings, Finding{Problem: p})
		}
		for _, p := range r.Factories {
			if extended {
				findings = append(findings, Finding{Problem: p})
			}
		}
	}

	findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Silenced })
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(compare(a.Pos, b.Pos), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Path, b.Path),
			strings.Count(b.Message, "did you mean")-strings.Count(a.Message, "did you mean"), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(findings, func(a, b Finding) bool { return a.isSame(b.Problem) })
}

// isSame reports whether p and q are one problem, perhaps seen with different resources.
func (p Problem) isSame(q Problem) bool {
	return p.Pos == q.Pos && p.Check == q.Check && p.Path == q.Path
}

func compare(a, b ir.Position) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Offset, b.Offset))
}

// isCertain reports whether no code that was not traced could put p right.
func (s *Survey) isCertain(p Problem, o observed) bool {
	if p.Missing != "" && s.injected[p.Missing] {
		return false
	}
	return !p.Awaits || !s.mayBeExtended(o)
}

// mayBeExtended reports whether the resource of o may have an Extension that was not seen.
func (s *Survey) mayBeExtended(o observed) bool {
	return !o.Served && (s.untied || o.Export != "" && !s.whole)
}

// failsForAll reports whether every resource that reaches the use with the key
// of o has the problem p, or lacks the key altogether.
func failsForAll(p Problem, o observed, all []observed) bool {
	sameOrWorse := func(q Problem) bool { return p.isSame(q) || q.Check == Key && p.Check != Key }
	for _, other := range all {
		mayBeSameKey := other.Key == o.Key || other.Key == "" && !other.Checked
		if other.Test || !mayBeSameKey {
			continue
		}
		if !slices.ContainsFunc(other.Problems, sameOrWorse) {
			return false
		}
	}
	return true
}

// Stats counts uses.
type Stats struct {
	Checked, Unchecked int // of those with a constant key
	Computed           int // those whose key is not a constant
	ComputedChecked    int
}

// Count adds the uses in r to stats, and returns those that have a constant key and were not checked.
func (s *Survey) Count(r *Report, stats *Stats) (unchecked []ir.Position) {
	for _, site := range r.Sites {
		checked := slices.ContainsFunc(s.bySite[site.Pos], func(o observed) bool { return o.Checked && !o.Test })
		switch {
		case site.IsAssertion || site.Loose && !checked:
		case site.Constant && checked:
			stats.Checked++
		case site.Constant:
			stats.Unchecked++
			unchecked = append(unchecked, site.Pos)
		case checked:
			stats.Computed++
			stats.ComputedChecked++
		default:
			stats.Computed++
		}
	}
	return unchecked
}

func (s Stats) String() string {
	return fmt.Sprintf("checked %d of %d uses with a constant key, and could not check %d; checked %d of %d other uses",
		s.Checked, s.Checked+s.Unchecked, s.Unchecked, s.ComputedChecked, s.Computed)
}
