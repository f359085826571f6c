package sdktest

import (
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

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
	state := v.State()
	switch {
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
