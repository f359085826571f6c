package draw

import (
	"reflect"
	"slices"
)

// shrink returns a case that still fails, and from which no one thing can be taken.
func shrink(c Case, fails func(Case) bool) Case {
	// After a success it goes on from the same place in the list, since what could
	// not be taken a moment ago seldom can now.
	for progress := true; progress; {
		progress = false
		candidates := c.smaller()
		for i := 0; i < len(candidates); i++ {
			if candidates[i].isValid() && fails(candidates[i]) {
				c, progress = candidates[i], true
				candidates = c.smaller()
				i--
			}
		}
	}
	return c
}

func (c Case) isValid() bool {
	_, hasOther := c.Schema.Field(Other)
	return hasOther && len(c.Steps) > 0 && c.Steps[0].Op == Apply && c.Schema.isValid(nil)
}

func (c Case) smaller() (cases []Case) {
	withSteps := func(steps []Step) { cases = append(cases, Case{c.Seed, c.Schema, steps}) }
	for _, steps := range slices.Backward(withoutOne(c.Steps)) {
		withSteps(steps)
	}
	for _, s := range c.Schema.smaller() {
		cases = append(cases, Case{c.Seed, s, c.Steps})
	}
	for _, steps := range c.smallerThroughout() {
		withSteps(steps)
	}
	for _, steps := range withOneSmaller(c.Steps, Step.smaller) {
		withSteps(steps)
	}
	return cases
}

// smallerThroughout shrinks a value in every step that has it, for a failure that
// needs the value to stay unedited.
func (c Case) smallerThroughout() (histories [][]Step) {
	for i, step := range c.Steps[:len(c.Steps)-1] {
		for _, old := range step.Config.Items {
			next, _ := c.Steps[i+1].Config.Item(old.Key)
			if _, inSchema := c.Schema.Field(old.Key); !inSchema || !reflect.DeepEqual(old, next) {
				continue
			}
			histories = append(histories, replaceThroughout(c.Steps, old))
			for _, smaller := range old.smaller() {
				histories = append(histories, replaceThroughout(c.Steps, old, smaller))
			}
		}
	}
	return histories
}

func replaceThroughout(steps []Step, old Expr, with ...Expr) []Step {
	steps = slices.Clone(steps)
	for i, step := range steps {
		if at := slices.IndexFunc(step.Config.Items, func(e Expr) bool { return reflect.DeepEqual(e, old) }); at >= 0 {
			steps[i].Config.Items = slices.Concat(step.Config.Items[:at], with, step.Config.Items[at+1:])
		}
	}
	return steps
}

func (s Schema) smaller() (schemas []Schema) {
	if len(s) > 1 {
		schemas = withoutOne(s)
	}
	return append(schemas, withOneSmaller(s, Field.smaller)...)
}

func (f Field) smaller() (fields []Field) {
	for _, body := range f.Body.smaller() {
		fields = append(fields, Field{f.Name, f.Kind, f.Flags, f.Elem, body})
	}
	for i := range flagNames {
		if f.Has(1 << i) {
			fields = append(fields, Field{f.Name, f.Kind, f.Flags &^ (1 << i), f.Elem, f.Body})
		}
	}
	if f.Kind == Set {
		fields = append(fields, Field{f.Name, List, f.Flags, f.Elem, f.Body})
	}
	return fields
}

func (s Step) smaller() (steps []Step) {
	try := func(change func(*Step)) {
		changed := s
		change(&changed)
		if !reflect.DeepEqual(changed, s) {
			steps = append(steps, changed)
		}
	}
	try(func(s *Step) { s.Plain = false })
	try(func(s *Step) { s.NoRefresh = false })
	try(func(s *Step) { s.Failure, s.Partial = NoFailure, false })
	try(func(s *Step) { s.Partial = false })
	for _, paths := range withoutOne(s.Ignore) {
		try(func(s *Step) { s.Ignore = paths })
	}
	for _, config := range s.Config.smaller() {
		try(func(s *Step) { s.Config = config })
	}
	return steps
}

// plainer maps an odd literal to an ordinary one of its kind.
var plainer = map[string]string{
	`"plumless"`: `"x"`, `"buckeroo"`: `"y"`, `"X"`: `"x"`, "9007199254740993": "1", "2": "1",
	"0.3*100": "0.5", "1/3": "0.5", "0.1+0.2": "0.5", "0.30000000000000004": "0.5", "1e-7": "0.5", "0.1": "0.5",
	`{k = unknown("v")}`: `{k = "v"}`,
}

func (e Expr) smaller() (exprs []Expr) {
	for _, items := range slices.Concat(withoutOne(e.Items), withOneSmaller(e.Items, Expr.smaller)) {
		exprs = append(exprs, Expr{e.Key, e.Literal, items, e.Unknown})
	}
	if e.Unknown {
		exprs = append(exprs, Expr{e.Key, e.Literal, e.Items, false})
	}
	if literal, ok := plainer[e.Literal]; ok {
		exprs = append(exprs, Expr{e.Key, literal, e.Items, e.Unknown})
	}
	return exprs
}

func withoutOne[S ~[]E, E any](s S) (all []S) {
	for i := range s {
		all = append(all, slices.Concat(s[:i], s[i+1:]))
	}
	return all
}

func withOneSmaller[S ~[]E, E any](s S, smaller func(E) []E) (all []S) {
	for i := range s {
		for _, elem := range smaller(s[i]) {
			all = append(all, slices.Concat(s[:i], S{elem}, s[i+1:]))
		}
	}
	return all
}
