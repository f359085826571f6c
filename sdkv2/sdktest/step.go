package sdktest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// An Action is what a plan does to a resource.
type Action int

// The actions.
const (
	None Action = iota
	Create
	Update
	Replace
	Delete
)

func (a Action) String() string {
	if a < None || a > Delete {
		return "Action(" + strconv.Itoa(int(a)) + ")"
	}
	return [...]string{"none", "create", "update", "replace", "delete"}[a]
}

func actionOf(prior, planned tree.Value, requiresReplace []*tftypes.AttributePath) Action {
	switch {
	case prior.State() == tree.Null:
		return Create
	case tree.Equal(prior, planned):
		return None
	}
	for _, path := range requiresReplace {
		before, _ := prior.At(pathOf(path))
		if after, _ := planned.At(pathOf(path)); !tree.Equal(before, after) {
			return Replace
		}
	}
	return Update
}

// pathOf stops at a set element.
func pathOf(path *tftypes.AttributePath) string {
	var steps []paths.Step
	for _, step := range path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			steps = append(steps, paths.Attr(string(step)))
		case tftypes.ElementKeyString:
			steps = append(steps, paths.Key(string(step)))
		case tftypes.ElementKeyInt:
			steps = append(steps, paths.Index(int(step)))
		default:
			return paths.Format(steps...)
		}
	}
	return paths.Format(steps...)
}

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
func (s Step) Err() error {
	var errs []error
	for _, d := range s.Diagnostics {
		if d != nil && d.Severity == tfprotov5.DiagnosticSeverityError {
			parts := []string{s.Name, pathOf(d.Attribute), d.Summary, d.Detail}
			if strings.HasPrefix(d.Summary, parts[1]+": ") || strings.HasPrefix(d.Detail, parts[1]+": ") {
				parts[1] = ""
			}
			errs = append(errs, errors.New(strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), ": ")))
		}
	}
	return errors.Join(errs...)
}

// Want maps paths to the values wanted there: anything that convert.From takes.
// Use nil for null, and value.Unknown for an unknown.
type Want map[string]any

// Check returns an error unless the step succeeded, had the action, and left a
// State that has the wanted values. Sensitive values are hidden in the error.
func (s Step) Check(action Action, want Want) error { return s.check(action, "state", s.State, want) }

// CheckPlan is like Check, for the Planned value.
func (s Step) CheckPlan(action Action, want Want) error {
	return s.check(action, "plan", s.Planned, want)
}

func (s Step) check(action Action, what string, v value.Value, want Want) error {
	if err := s.Err(); err != nil {
		return err
	}
	var errs []error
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
		if before, _ := s.Prior.At(name); !before.Equal(after) && (s.Action == Update || !after.IsUnknown()) {
			fmt.Fprintf(&b, "; %s: %s -> %s", name, s.show(name, before), s.show(name, after))
		}
	}
	return b.String()
}

// show writes v, which is at path, much as HCL would.
func (s Step) show(path string, v value.Value) string {
	m := members.Root(s.schema)
	segs, _ := paths.Split(path)
	isElement := false
	for _, seg := range segs {
		if m.Body == nil || m.Sensitive || m.WriteOnly {
			break
		}
		if !members.IsOne(m) && !isElement {
			isElement = true
			continue
		}
		m, _ = m.Body.Lookup(paths.Format(paths.Attr(seg.Text)))
		isElement = false
	}
	return show(m, isElement, tree.Value(v))
}

func show(m types.Member, isElement bool, v tree.Value) string {
	v = v.Flat()
	switch state := v.State(); {
	case state != tree.Known:
		return [...]string{tree.Null: "null", tree.Unknown: "(unknown)", tree.Unavailable: "(unavailable)"}[state]
	case m.Sensitive || m.WriteOnly:
		return "(sensitive)"
	case v.Kind() == shape.String:
		return strconv.Quote(v.Text())
	case v.Kind() == shape.Bool:
		return strconv.FormatBool(v.Bool())
	case v.Kind() == shape.Number:
		return string(v.Number().AppendText(nil))
	}
	parts := make([]string, v.Len())
	for i := range parts {
		if m.Body != nil && (isElement || members.IsOne(m)) && v.Kind() == shape.Object {
			inner, _ := m.Body.Lookup(paths.Format(v.Step(i)))
			parts[i] = show(inner, false, v.Child(i))
		} else {
			parts[i] = show(m, true, v.Child(i))
		}
		if v.Kind().IsMapping() {
			parts[i] = paths.Format(v.Step(i)) + " = " + parts[i]
		}
	}
	if v.Kind().IsMapping() {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
