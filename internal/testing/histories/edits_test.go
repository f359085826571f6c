package histories_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// edits follows what the user has configured for the parts of each field that can
// force a replacement. It holds every such configuration since one was last applied.
type edits map[string][]string

// has reports whether f is configured otherwise than when it was last applied.
func (e edits) has(f draw.Field, config cty.Value) bool {
	now := forcing(f, config)
	return slices.ContainsFunc(e[f.Name], func(earlier string) bool { return earlier != now })
}

func (e edits) record(fields draw.Schema, step draw.Step, result outcome) {
	if step.Op != draw.Apply {
		return
	}
	config := fields.Value(step.Config)
	for _, f := range fields {
		if result.Err() == nil && result.sent && (creates(result.Step) || !ignores(step, f)) {
			e[f.Name] = nil
		}
		configured := forcing(f, config.GetAttr(f.Name))
		if step.Plain && f.IsNativeOnly() {
			configured = "absent" // the user has yet to write it
		}
		e[f.Name] = append(e[f.Name], configured)
	}
}

func creates(result sdktest.Step) bool {
	return result.Action == sdktest.Create || result.Action == sdktest.Replace
}

// forcing writes out the parts of v whose change can force a replacement. Any edit
// of a set's element removes it and adds another, with all its fields.
func forcing(f draw.Field, v cty.Value) string {
	switch {
	case !f.Holds(draw.ForceNew):
		return ""
	case f.Has(draw.ForceNew) || f.Kind == draw.Set:
		return v.GoString()
	}
	var parts []string
	for _, p := range partsOf(f, v) {
		parts = append(parts, forcing(p.field, p.value))
	}
	return fmt.Sprintf("[%s]", strings.Join(parts, ","))
}

// ignores reports whether ignore_changes has f or a part of it.
func ignores(step draw.Step, f draw.Field) bool {
	return slices.ContainsFunc(step.Ignore, func(path []string) bool { return len(path) == 0 || path[0] == f.Name })
}

func ignoresAllOf(step draw.Step, f draw.Field) bool {
	return slices.ContainsFunc(step.Ignore, func(path []string) bool { return len(path) == 0 || slices.Equal(path, []string{f.Name}) })
}

// isUnknown reports whether a step's first plan has an unknown in f.
func isUnknown(step draw.Step, f draw.Field) bool {
	return strings.Contains(draw.Schema{f}.Source(draw.Step{Config: step.Config}), "unknown(")
}

// hasUnknownBlocks reports whether e has an unknown in place of blocks that hold a ForceNew field.
func hasUnknownBlocks(f draw.Field, e draw.Expr) bool {
	if e.Unknown {
		return slices.ContainsFunc(f.Body, func(inner draw.Field) bool { return inner.Holds(draw.ForceNew) })
	}
	return slices.ContainsFunc(e.Items, func(item draw.Expr) bool {
		inner, isField := f.Body.Field(item.Key)
		if !isField {
			inner = f // the item is one of its blocks
		}
		return hasUnknownBlocks(inner, item)
	})
}
