package draw

import (
	"slices"
	"strconv"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

func (d drawer) history(s Schema) []Step {
	on := d.features
	var steps []Step
	var last Step // the last apply
	plain := on.Releases && d.OneIn(2)
	length := 3 + d.IntN(4)
	if on.NullAgainstZero {
		length += 2
	}
	if on.Returns {
		length += 2
	}
	for i := range length {
		step := Step{Plain: plain}
		switch {
		case i > 0 && on.Returns && d.OneIn(3):
			step = d.back(steps[i-1], last)
			if step.Op == Apply {
				step.Plain = plain
				last = step
			}
		case i > 0 && on.Drift && d.OneIn(7):
			step = Step{Op: Drift, Config: d.drift(s)}
		case i > 0 && on.RefreshOnly && d.OneIn(10):
			step.Op = Refresh
		case i > 0 && on.Import && d.OneIn(8):
			step.Op = Import
		default:
			step = d.apply(s, last, i == 0)
			step.Plain = plain
			last = step
		}
		steps = append(steps, step)
		if on.Releases && (plain && d.OneIn(2) || !plain && d.OneIn(8)) {
			plain = !plain
		}
	}
	return steps
}

// back returns a step that brings the API and the configuration together, or leaves them so.
func (d drawer) back(previous, last Step) Step {
	again := Step{Config: last.Config, Ignore: last.Ignore}
	if previous.Op != Drift {
		return again
	}
	drifted := previous.Config.Items[0]
	others := slices.DeleteFunc(slices.Clone(last.Config.Items), func(e Expr) bool { return e.Key == drifted.Key })
	if d.OneIn(2) {
		again.Config = Expr{Items: append(others, drifted)}
		return again
	}
	configured, ok := last.Config.Item(drifted.Key)
	if !ok {
		configured = Expr{Key: drifted.Key, Literal: "null"}
	}
	return Step{Op: Drift, Config: Expr{Items: []Expr{configured}}}
}

func (d drawer) apply(s Schema, last Step, isFirst bool) Step {
	on := d.features
	step := Step{Config: d.block(s, last.Config, isFirst), Ignore: last.Ignore}
	switch {
	case !on.IgnoreChanges:
	case step.Ignore != nil && d.OneIn(2):
		step.Ignore = nil
	case d.OneIn(60):
		step.Ignore = [][]string{{}}
	case d.OneIn(6), on.NullAgainstZero && d.OneIn(4):
		step.Ignore = append(slices.Clip(step.Ignore), d.path(s))
	}
	step.NoRefresh = on.NoRefresh && !isFirst && d.OneIn(7)
	if on.Failures && d.OneIn(8) {
		step.Failure, step.Partial = fixture.Pick(d.Random, FailsEarly, FailsLate), d.OneIn(2)
	}
	return step
}

func (d drawer) drift(s Schema) Expr {
	d.features.Unknowns = false
	f := fixture.Pick(d.Random, s...)
	e := Expr{Literal: "null"}
	if !d.OneIn(4) {
		e = d.value(f, Expr{})
	}
	e.Key = f.Name
	return Expr{Items: []Expr{e}}
}

func (d drawer) path(s Schema) []string {
	f := fixture.Pick(d.Random, s...)
	switch {
	case d.OneIn(2):
	case f.Kind == Map && f.Elem != nil:
		return []string{f.Name, d.key()}
	case d.features.Returns && f.Kind == Map:
		return append([]string{f.Name, d.key()}, d.path(f.Body)...)
	case d.features.Returns && (f.Kind == Object || f.Kind == Group):
		return append([]string{f.Name}, d.path(f.Body)...)
	case f.Kind == List && f.Body != nil:
		return append([]string{f.Name, strconv.Itoa(d.IntN(2))}, d.path(f.Body)...)
	case f.Kind == List:
		return []string{f.Name, "0"}
	}
	return []string{f.Name}
}
