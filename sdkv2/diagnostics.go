package sdkv2

import (
	"errors"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// Diagnostics returns one error diagnostic for each problem in err, with its
// attribute path so that Terraform can point at the configuration. It returns nil
// for nil.
func Diagnostics(err error) diag.Diagnostics {
	var diags diag.Diagnostics
	for _, problem := range paths.Leaves(err) {
		d := diag.Diagnostic{Severity: diag.Error, Summary: problem.Error()}
		var located cty.PathError
		if errors.As(problem, &located) {
			d.AttributePath = forkPath(located.Path)
		}
		diags = append(diags, d)
	}
	return diags
}

// forkPath stops at a set element, whose key is its content.
func forkPath(path cty.Path) (out hcty.Path) {
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			out = append(out, hcty.GetAttrStep{Name: step.Name})
		case cty.IndexStep:
			switch key := step.Key; {
			case key.IsNull() || !key.IsKnown() || key.IsMarked() || !key.Type().IsPrimitiveType() || key.Type() == cty.Bool:
				return out
			case key.Type() == cty.String:
				out = append(out, hcty.IndexStep{Key: hcty.StringVal(key.AsString())})
			default:
				out = append(out, hcty.IndexStep{Key: hcty.NumberVal(key.AsBigFloat())})
			}
		}
	}
	return out
}

// protocolErrors is Diagnostics for the server's own responses.
func protocolErrors(summary string, err error) []*tfprotov5.Diagnostic {
	var diags []*tfprotov5.Diagnostic
	for _, d := range Diagnostics(err) {
		var at *tftypes.AttributePath
		if len(d.AttributePath) > 0 {
			if attr, ok := d.AttributePath[0].(hcty.GetAttrStep); ok {
				at = attributePath(attr.Name)
			}
		}
		diags = append(diags, &tfprotov5.Diagnostic{Severity: tfprotov5.DiagnosticSeverityError, Summary: summary, Detail: d.Summary, Attribute: at})
	}
	return diags
}

func warning(name, summary, detail string) *tfprotov5.Diagnostic {
	return &tfprotov5.Diagnostic{Severity: tfprotov5.DiagnosticSeverityWarning, Summary: summary, Detail: detail, Attribute: attributePath(name)}
}

func attributePath(name string) *tftypes.AttributePath {
	return tftypes.NewAttributePath().WithAttributeName(name)
}

func hasError(diags []*tfprotov5.Diagnostic) bool {
	for _, d := range diags {
		if d.Severity == tfprotov5.DiagnosticSeverityError {
			return true
		}
	}
	return false
}
