package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// Diagnostics is sdkv2.Diagnostics.
func Diagnostics(err error) (diags diag.Diagnostics) {
	for _, problem := range paths.Leaves(err) {
		d := diag.Diagnostic{Severity: diag.Error, Summary: problem.Error()}
		if located, ok := errors.AsType[cty.PathError](problem); ok {
			d.AttributePath = sdkPath(located.Path)
		}
		diags = append(diags, d)
	}
	return diags
}

// sdkPath stops at a set element, whose key is its content.
func sdkPath(path cty.Path) (out sdkcty.Path) {
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			out = out.GetAttr(step.Name)
		case cty.IndexStep:
			switch key := step.Key; {
			case key.IsNull() || !key.IsKnown() || key.IsMarked():
				return out
			case key.Type() == cty.String:
				out = out.IndexString(key.AsString())
			case key.Type() == cty.Number:
				out = out.Index(sdkcty.NumberVal(key.AsBigFloat()))
			default:
				return out
			}
		}
	}
	return out
}

func protocolPath(path sdkcty.Path) *tftypes.AttributePath {
	if len(path) == 0 {
		return nil
	}
	out := tftypes.NewAttributePath()
	for _, step := range path {
		switch step := step.(type) {
		case sdkcty.GetAttrStep:
			out = out.WithAttributeName(step.Name)
		case sdkcty.IndexStep:
			if step.Key.Type() == sdkcty.String {
				out = out.WithElementKeyString(step.Key.AsString())
			} else {
				i, _ := step.Key.AsBigFloat().Int64()
				out = out.WithElementKeyInt(int(i))
			}
		}
	}
	return out
}

// errorsOf is Diagnostics for the server's own responses.
func errorsOf(summary string, err error) (diags []*tfprotov5.Diagnostic) {
	for _, d := range Diagnostics(err) {
		diags = append(diags, &tfprotov5.Diagnostic{
			Severity: tfprotov5.DiagnosticSeverityError, Summary: summary, Detail: d.Summary, Attribute: protocolPath(d.AttributePath),
		})
	}
	return diags
}

func invalidValue(err error) []*tfprotov5.Diagnostic { return errorsOf("Invalid value", err) }

func hasError(diags []*tfprotov5.Diagnostic) bool {
	return slices.ContainsFunc(diags, func(d *tfprotov5.Diagnostic) bool { return d.Severity == tfprotov5.DiagnosticSeverityError })
}

// reportMistake, when deferred, hands report the error with which package tfvalue
// has stopped a callback. Any other panic goes on.
func reportMistake(report func(error)) {
	if err := input.Stopped(recover()); err != nil {
		report(err)
	}
}

const mistakeSummary = "Mistake in the provider's code"

func mistake(err error) []*tfprotov5.Diagnostic { return errorsOf(mistakeSummary, err) }

func mistakeForSDK(err error) diag.Diagnostics {
	diags := Diagnostics(err)
	for i, d := range diags {
		diags[i].Summary, diags[i].Detail = mistakeSummary, d.Summary
	}
	return diags
}

func warning(name, summary, detail string) *tfprotov5.Diagnostic {
	return &tfprotov5.Diagnostic{
		Severity: tfprotov5.DiagnosticSeverityWarning, Summary: summary, Detail: detail,
		Attribute: tftypes.NewAttributePath().WithAttributeName(name),
	}
}

// ignoredZeroWarning returns one warning for a whole resource, or none.
func ignoredZeroWarning(ignored []*sdkdata.Field) []*tfprotov5.Diagnostic {
	if ignored == nil {
		return nil
	}
	var all []string
	for _, f := range ignored {
		all = append(all, f.Path())
	}
	slices.Sort(all)
	return []*tfprotov5.Diagnostic{warning(ignored[0].Top().Name, "Difference between unset and zero is ignored", fmt.Sprintf(
		"The configuration has false, 0 or an empty value for %s, which the state lacks. That may come from the API, an import or "+
			"an older release of the provider, and it cannot be changed in place, so no change is planned. To apply it, replace the "+
			"resource with -replace. To end this warning, make the configuration match the state.", strings.Join(slices.Compact(all), ", ")))}
}

func unrecordedWarning(f *sdkdata.Field) *tfprotov5.Diagnostic {
	return warning(f.Top().Name, "Change between unset and zero was not recorded", fmt.Sprintf(
		"The provider may not have applied the change to %s, so the state keeps its prior value and the next plan "+
			"will show it again. To fix this, the provider's Update must test for the change with tfvalue.Changed, "+
			"and record it with sdkv2.Set(d, %q, ...).", f.Path(), f.Top().Name))
}

func contradictionWarning(name, path string) *tfprotov5.Diagnostic {
	return warning(name, "Write contradicts the plan on unset against zero", fmt.Sprintf(
		"Of the plan and what the provider stored, one has %s as unset and the other as false, 0 or empty, so the next plan will "+
			"differ again. If the API cannot tell the two apart, the provider should give sdkv2.Set(d, %q, ...) a plain "+
			"bool, number, string, slice or map, and not a pointer, an Optional, a Value or nil.", path, name))
}
