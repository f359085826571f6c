package sdktest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A config is a parsed body.
type config struct {
	body      hcl.Body
	variables map[string]cty.Value
	ignored   ignoreChanges
}

// A phase says what unknown(x) gives.
type phase bool

const (
	unknown phase = false
	known   phase = true
)

func (w *work) parse(body string, variables map[string]cty.Value) config {
	// In a file a line break follows the body, and a heredoc needs it.
	file, diags := hclsyntax.ParseConfig([]byte(body+"\n"), "body", hcl.InitialPos)
	w.reportHCL(diags)
	syntax := file.Body.(*hclsyntax.Body)
	for _, name := range []string{"count", "for_each", "depends_on", "provider"} {
		if attr := syntax.Attributes[name]; attr != nil {
			w.unsupported(attr.NameRange, "the meta-argument "+name)
		}
	}
	c := config{variables: variables}
	rest := *syntax
	rest.Blocks = nil
	for _, block := range syntax.Blocks {
		_, err := w.schema.Lookup(block.Type)
		switch {
		case block.Type == "lifecycle":
			c.ignored = w.parseLifecycle(block.Body)
		case err != nil && slices.Contains([]string{"resource", "data", "module", "variable", "locals", "provisioner", "connection"}, block.Type):
			w.unsupported(block.TypeRange, block.Type+" blocks; give only what stands between the braces of one block")
		default:
			rest.Blocks = append(rest.Blocks, block)
		}
	}
	c.body = &rest
	return c
}

var functions = map[string]function.Function{
	"jsonencode": stdlib.JSONEncodeFunc,
	"toset":      stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
	"tolist":     stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
	"tomap":      stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
}

func (c config) evaluate(w *work, in phase) tree.Value {
	ctx := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: maps.Clone(functions)}
	maps.Copy(ctx.Variables, c.variables)
	ctx.Functions["unknown"] = function.New(&function.Spec{
		Params: []function.Parameter{{Name: "value", Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true}},
		Type:   func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
		Impl: func(args []cty.Value, ty cty.Type) (cty.Value, error) {
			if in == known {
				return args[0], nil
			}
			return cty.UnknownVal(ty), nil
		},
	})
	v, diags := coerce.DecodeBody(w.schema, c.body, ctx)
	for _, d := range diags {
		if d.Summary == "Unknown variable" && d.Subject != nil {
			w.unsupported(*d.Subject, "references to other resources, variables or modules; write the value, or unknown(value)")
		}
	}
	w.reportHCL(diags)
	return w.fromCty(v)
}

func (w *work) unsupported(at hcl.Range, what string) {
	w.must(fmt.Errorf("%s: sdktest does not support %s", at, what))
}

func (w *work) reportHCL(diags hcl.Diagnostics) {
	var out []*tfprotov5.Diagnostic
	for _, d := range diags {
		if d.Severity == hcl.DiagError {
			out = append(out, &tfprotov5.Diagnostic{Severity: tfprotov5.DiagnosticSeverityError, Summary: fmt.Sprintf("%s: %s", d.Subject, d.Summary), Detail: d.Detail})
		}
	}
	w.report(out)
}
