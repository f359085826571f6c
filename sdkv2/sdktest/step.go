package sdktest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// A Step is the outcome of one command. Values that it did not get as far as are
// unavailable.
type Step struct {
	Name        string // such as "step 2 (apply sdwan_edge)"
	Action      Action
	Prior       value.Value // the state after the refresh that comes first
	Planned     value.Value
	State       value.Value // the state after the step
	Diagnostics []*tfprotov5.Diagnostic

	schema *types.Schema
}

// Err joins the error diagnostics, or returns nil if there are none.
func (s Step) Err() error { return s.join(isError) }

func isError(d *tfprotov5.Diagnostic) bool { return d.Severity == tfprotov5.DiagnosticSeverityError }

// isLostWrite picks the warnings with which sdkv2.NewServer reports a fault in the
// provider. Terraform only prints them, but a test should not pass over them.
func isLostWrite(d *tfprotov5.Diagnostic) bool {
	return d.Summary == "Change between unset and zero was not recorded" || d.Summary == "Write contradicts the plan on unset against zero"
}

func (s Step) join(pick func(*tfprotov5.Diagnostic) bool) error {
	var errs []error
	for _, d := range s.Diagnostics {
		if d == nil || !pick(d) {
			continue
		}
		path := formatPath(ctyPath(d.Attribute))
		if strings.HasPrefix(d.Summary, path+": ") || strings.HasPrefix(d.Detail, path+": ") {
			path = ""
		}
		parts := slices.DeleteFunc([]string{s.Name, path, d.Summary, d.Detail}, func(part string) bool { return part == "" })
		errs = append(errs, errors.New(strings.Join(parts, ": ")))
	}
	return errors.Join(errs...)
}

// Want maps paths to the values wanted there: anything that convert.From takes.
// Use nil for null, and value.Unknown for an unknown.
type Want map[string]any

// Check returns an error unless the step succeeded, had the action, and left a
// State that has the wanted values. It also fails on a warning from
// sdkv2.NewServer that a write was not recorded, or contradicts the plan.
// Sensitive values are hidden in the error.
func (s Step) Check(action Action, want Want) error { return s.check(action, "state", s.State, want) }

// CheckPlan is like Check, for the Planned value.
func (s Step) CheckPlan(action Action, want Want) error {
	return s.check(action, "plan", s.Planned, want)
}

func (s Step) check(action Action, what string, v value.Value, want Want) error {
	if err := s.Err(); err != nil {
		return err
	}
	errs := []error{s.join(isLostWrite)}
	if s.Action != action {
		errs = append(errs, fmt.Errorf("%s: want action %s, found %s%s", s.Name, action, s.Action, s.changes()))
	}
	for _, path := range slices.Sorted(maps.Keys(want)) {
		found, err := v.At(path)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %s: %w", s.Name, what, err))
			continue
		}
		wanted, err := convert.From(want[path], found.Type())
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %s: %s: the wanted value: %w", s.Name, what, path, err))
		} else if !wanted.Equal(found) {
			errs = append(errs, fmt.Errorf("%s: %s: %s: want %s, found %s", s.Name, what, path, s.show(path, wanted), s.show(path, found)))
		}
	}
	return errors.Join(errs...)
}

// changes says what an unwanted update or replacement is about.
func (s Step) changes() string {
	if s.Action != Update && s.Action != Replace {
		return ""
	}
	var b strings.Builder
	entries, _ := s.Planned.Entries()
	for name, after := range entries {
		before, _ := s.Prior.At(name)
		isComputedAnew := s.Action == Replace && after.IsUnknown()
		if !before.Equal(after) && !isComputedAnew {
			fmt.Fprintf(&b, "; %s: %s -> %s", name, s.show(name, before), s.show(name, after))
		}
	}
	return b.String()
}
