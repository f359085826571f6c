package draw

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/types"
)

// Source returns a step's configuration as sdktest takes it. It leaves out what s
// does not have and fills in what s requires, so it is valid however a Case shrinks.
func (s Schema) Source(step Step) string {
	source := s.body(step.Config)
	if ignored := s.ignoreChanges(step.Ignore); ignored != "" {
		source += "lifecycle {\nignore_changes = " + ignored + "\n}\n"
	}
	return source
}

// Known returns source with its unknowns resolved.
func Known(source string) string { return strings.ReplaceAll(source, "unknown(", "(") }

// Value returns a configuration as an object of all the fields, with its unknowns
// resolved and no defaults.
func (s Schema) Value(config Expr) cty.Value {
	file, diags := hclsyntax.ParseConfig([]byte(Known(s.body(config))), "", hcl.InitialPos)
	v, more := coerce.DecodeBody(fixture.Must(types.Compile(s.declare())), file.Body, &hcl.EvalContext{Functions: conversions})
	diags = diags.Extend(more)
	if diags.HasErrors() {
		panic(diags)
	}
	return v
}

var conversions = map[string]function.Function{
	"toset":  stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
	"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
	"tomap":  stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
}

func (s Schema) body(config Expr) string {
	var b strings.Builder
	for _, f := range s {
		e, ok := f.configured(config)
		switch {
		case !ok:
		case !f.isBlock():
			fmt.Fprintf(&b, "%s = %s\n", f.Name, f.expression(e, true))
		default:
			for _, block := range e.Items {
				label := ""
				if f.Kind == Map {
					label = strconv.Quote(block.Key) + " "
				}
				fmt.Fprintf(&b, "%s %s{\n%s}\n", f.Name, label, f.Body.body(block))
			}
		}
	}
	return b.String()
}

// configured returns what a block sets f to.
func (f Field) configured(block Expr) (Expr, bool) {
	e, ok := block.Item(f.Name)
	isMissing := !ok || e.Literal == "null" || f.Body != nil && len(e.Items) == 0
	switch {
	case f.Has(Output):
		return Expr{}, false
	case !f.Has(Required) || !isMissing:
		return e, ok
	case f.Body != nil:
		return Expr{Items: []Expr{{}}}, true
	case f.Elem != nil:
		return Expr{}, true
	case f.Kind == Bool:
		return Expr{Literal: "true"}, true
	}
	return Expr{Literal: "1"}, true
}

func (f Field) expression(e Expr, mayBeUnknown bool) string {
	if e.Unknown && mayBeUnknown {
		return "unknown(" + f.expression(e, false) + ")"
	}
	if e.Literal != "" {
		return e.Literal
	}
	parts := make([]string, len(e.Items))
	for i, item := range e.Items {
		if f.Elem != nil {
			parts[i] = f.Elem.expression(item, mayBeUnknown)
		} else {
			parts[i] = f.object(item, mayBeUnknown)
		}
		if f.Kind == Map {
			parts[i] = strconv.Quote(item.Key) + " = " + parts[i]
		}
	}
	switch {
	case f.Kind == List || f.Kind == Set:
		return "[" + strings.Join(parts, ", ") + "]"
	case f.Kind == Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case len(parts) == 0:
		return "null"
	}
	return parts[0]
}

// object writes a block as an object or a tuple, which must have every field.
func (f Field) object(block Expr, mayBeUnknown bool) string {
	parts := make([]string, len(f.Body))
	for i, inner := range f.Body {
		parts[i] = "null"
		if e, ok := inner.configured(block); ok {
			parts[i] = inner.expression(e, mayBeUnknown)
		}
		if f.Kind != Tuple {
			parts[i] = inner.Name + " = " + parts[i]
		}
	}
	if f.Kind == Tuple {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (s Schema) ignoreChanges(paths [][]string) string {
	var traversals []string
	for _, path := range paths {
		if len(path) == 0 {
			return "all"
		}
		if traversal, ok := s.traversal(path); ok {
			traversals = append(traversals, traversal)
		}
	}
	if traversals == nil {
		return ""
	}
	return "[" + strings.Join(traversals, ", ") + "]"
}

func (s Schema) traversal(path []string) (string, bool) {
	f, ok := s.Field(path[0])
	switch {
	case !ok || len(path) == 1:
		return f.Name, ok
	case f.Kind == Object || f.Kind == Group:
		rest, ok := f.Body.traversal(path[1:])
		return f.Name + "." + rest, ok
	}
	element := fmt.Sprintf("%s[%s]", f.Name, path[1])
	if f.Kind == Map {
		element = fmt.Sprintf("%s[%q]", f.Name, path[1])
	}
	if len(path) == 2 {
		return element, true
	}
	rest, ok := f.Body.traversal(path[2:])
	return element + "." + rest, ok
}
