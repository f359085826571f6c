package tofutest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// disagreement returns the first way in which sdktest's steps differ from the CLI's.
func disagreement(simulated, real []sdktest.Step) error {
	if len(simulated) != len(real) {
		return fmt.Errorf("sdktest took %d steps, and the CLI %d", len(simulated), len(real))
	}
	for i, want := range real {
		got := simulated[i]
		differ := func(what string, ours, theirs any) error {
			return fmt.Errorf("%s: the %s differs\nsdktest: %v\nCLI:     %v", want.Name, what, ours, theirs)
		}
		switch {
		case (got.Err() == nil) != (want.Err() == nil):
			return differ("error", got.Err(), want.Err())
		case got.Action != want.Action:
			return differ("action", got.Action, want.Action)
		case want.Planned.Available() && !alike(tree.Value(got.Planned), tree.Value(want.Planned)):
			return differ("plan", Show(got.Planned), Show(want.Planned))
		case want.State.Available() && !alike(tree.Value(got.State), tree.Value(want.State)):
			return differ("state", Show(got.State), Show(want.State))
		}
	}
	return nil
}

// alike compares data and not types, which a plan's JSON does not have.
func alike(a, b tree.Value) bool {
	a, b = a.Flat(), b.Flat()
	switch {
	case a.State() != tree.Known || b.State() != tree.Known:
		return a.State() == b.State()
	case !a.Kind().IsContainer() || !b.Kind().IsContainer():
		return tree.Equal(a, b)
	case a.Len() != b.Len() || a.Kind().IsMapping() != b.Kind().IsMapping():
		return false
	case a.Kind() == shape.Set || b.Kind() == shape.Set:
		return alikeInAnyOrder(a.Children(), b.Children())
	}
	for i := range a.Len() {
		if a.Kind().IsMapping() && a.Key(i) != b.Key(i) || !alike(a.Child(i), b.Child(i)) {
			return false
		}
	}
	return true
}

func alikeInAnyOrder(elems, others []tree.Value) bool {
	for _, elem := range elems {
		i := slices.IndexFunc(others, func(other tree.Value) bool { return alike(elem, other) })
		if i < 0 {
			return false
		}
		others[i] = others[0]
		others = others[1:]
	}
	return true
}

// Show writes v on one line, much as HCL would. It hides nothing.
func Show(v value.Value) string {
	flat := tree.Value(v).Flat()
	switch {
	case flat.State() != tree.Known:
		return [...]string{tree.Null: "null", tree.Unknown: "unknown", tree.Unavailable: "unavailable"}[flat.State()]
	case flat.Kind() == shape.String:
		return strconv.Quote(flat.Text())
	case flat.Kind() == shape.Bool:
		return strconv.FormatBool(flat.Bool())
	case flat.Kind() == shape.Number:
		return string(flat.Number().AppendText(nil))
	}
	parts := make([]string, flat.Len())
	for i := range parts {
		parts[i] = Show(value.Value(flat.Child(i)))
		if flat.Kind().IsMapping() {
			parts[i] = flat.Key(i) + "=" + parts[i]
		}
	}
	if flat.Kind().IsMapping() {
		return "{" + strings.Join(parts, " ") + "}"
	}
	return "[" + strings.Join(parts, " ") + "]"
}
