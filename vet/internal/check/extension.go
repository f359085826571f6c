package check

import (
	"fmt"
	"go/ast"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/source"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
	"github.com/tfvalue/tfvalue/vet/internal/trace"
)

// Extension returns the problems of one Extension.
func Extension(e *trace.Extension) []survey.Problem {
	var problems []survey.Problem
	report := func(check string, at trace.Text, format string, args ...any) {
		message := "Extension: " + fmt.Sprintf(format, args...)
		problems = append(problems, survey.Problem{Check: check, Pos: at.Pos, Path: at.Value, Message: message, Silenced: at.Silenced})
	}

	if e.Known != nil {
		provider := &model.Attr{Kind: model.Object, Attrs: make(map[string]*model.Attr)}
		for _, name := range e.Known {
			provider.Attrs[name] = new(model.Attr)
		}
		if _, fault := model.Root(provider).Name(e.Name.Value); fault != nil {
			report(survey.Key, e.Name, "%q is not in the provider; %s", e.Name.Value, nearestOr(fault, "add it, or remove the Extension"))
		}
	}
	r := e.Resource
	if r == nil {
		return problems
	}

	for _, path := range e.Nullable {
		top, _, _ := strings.Cut(path.Value, ".")
		if fault := followNames(r.Schema, path.Value); fault != nil {
			report(survey.Key, path, "%q is not in the schema of %s; %s", path.Value, r.Name, nearestOr(fault, "name an attribute, with no indexes"))
		} else if e.Unwritten(top) {
			report(survey.Nullable, path, "%q is Nullable in %s, but is never written with sdkv2.Set; write %q with it in Read and Update", path.Value, r.Name, top)
		}
	}
	for _, name := range e.ForceNew {
		place, fault := model.Root(r.View).Name(name.Value)
		switch {
		case fault != nil:
			report(survey.Key, name, "%q is not a Native name of %s; %s", name.Value, r.Name, nearestOr(fault, "declare it in Native"))
		case !place.Native && !place.Unproven:
			report(survey.Key, name, "%q is not a Native name of %s; set ForceNew in its schema", name.Value, r.Name)
		}
	}
	return problems
}

func followNames(schema *model.Attr, path string) *model.Fault {
	place := model.Root(schema)
	for name := range strings.SplitSeq(path, ".") {
		next, fault := place.Name(name)
		if fault != nil {
			return fault
		}
		place = next
	}
	return nil
}

func nearestOr(fault *model.Fault, remedy string) string {
	if fault.Nearest != "" {
		return fault.Reason
	}
	return remedy
}

// Factories returns the places where an acceptance test serves a provider with
// the SDK's own server.
func Factories(x *source.Index) []survey.Problem {
	var problems []survey.Problem
	for _, file := range x.Files {
		for n := range ast.Preorder(file) {
			literal, ok := n.(*ast.CompositeLit)
			if !ok || !isTestCase(source.TypeName(x.Info.TypeOf(literal))) {
				continue
			}
			for _, element := range literal.Elts {
				pair, ok := element.(*ast.KeyValueExpr)
				if !ok {
					continue
				}
				field := x.Variable(pair.Key).Name()
				if field == "ProviderFactories" || field == "Providers" {
					problems = append(problems, survey.Problem{
						Check:    survey.Nullable,
						Pos:      x.Position(pair.Pos()),
						Message:  field + " serves the provider without its Extensions; use ProtoV5ProviderFactories with sdkv2.NewServer",
						Silenced: x.IsSilenced(pair.Pos()),
					})
				}
			}
		}
	}
	return problems
}

func isTestCase(typeName string) bool {
	name, ok := strings.CutPrefix(typeName, "github.com/hashicorp/terraform-plugin-testing")
	if !ok {
		name = strings.TrimPrefix(typeName, ir.SDK)
	}
	return name == "/helper/resource.TestCase" || name == "/helper/resource.TestStep"
}
