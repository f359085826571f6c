package sdktest

import (
	"fmt"
	"maps"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
)

// ignoreChanges is the lifecycle argument of that name.
type ignoreChanges struct {
	all   bool
	paths []cty.Path
}

func (w *work) parseLifecycle(body *hclsyntax.Body) (ignored ignoreChanges) {
	attr, others := body.Attributes["ignore_changes"], len(body.Blocks)+len(body.Attributes)
	if attr != nil {
		others--
	}
	switch {
	case others > 0:
		w.unsupported(body.SrcRange, "anything in lifecycle but ignore_changes")
	case attr == nil:
		return ignored
	case hcl.ExprAsKeyword(w.unquote(attr.Expr)) == "all":
		return ignoreChanges{all: true}
	}
	exprs, diags := hcl.ExprList(attr.Expr)
	w.reportHCL(diags)
	for _, expr := range exprs {
		ignored.paths = append(ignored.paths, w.parsePath(w.unquote(expr)))
	}
	return ignored
}

// unquote reads "name" as name, which is how Terraform 0.11 had it.
func (w *work) unquote(expr hcl.Expression) hcl.Expression {
	template, ok := expr.(*hclsyntax.TemplateExpr)
	if !ok || !template.IsStringLiteral() {
		return expr
	}
	text, _ := template.Value(nil) // a literal cannot fail
	at := expr.Range()
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte(text.AsString()), at.Filename, at.Start)
	w.reportHCL(diags)
	return &hclsyntax.ScopeTraversalExpr{Traversal: traversal, SrcRange: at}
}

func (w *work) parsePath(expr hcl.Expression) (path cty.Path) {
	traversal, diags := hcl.RelTraversalForExpr(expr)
	w.reportHCL(diags)
	for _, step := range traversal {
		if attr, ok := step.(hcl.TraverseAttr); ok {
			path = path.GetAttr(attr.Name)
			continue
		}
		key := step.(hcl.TraverseIndex).Key
		if key.IsNull() || key.Type() == cty.Bool {
			w.unsupported(step.SourceRange(), "this index")
		}
		path = path.Index(key)
	}
	if _, err := w.null().At(formatPath(path)); err != nil {
		w.must(fmt.Errorf("ignore_changes: %w", paths.At(err, pathSteps(path)...)))
	}
	return path
}

// inConfig returns the configuration that the provider is asked to plan.
func (c ignoreChanges) inConfig(w *work, config, prior tree.Value) tree.Value {
	config = c.in(w, config, prior)
	if !c.all {
		return config
	}
	// The state has results, which no configuration may.
	return members.Rewrite(members.Root(w.schema), config, func(m types.Member, v tree.Value) tree.Value {
		if !m.IsBlock && m.Computed && !m.Optional {
			return members.Empty(m)
		}
		return v
	})
}

// in returns v with the prior value on each ignored path.
func (c ignoreChanges) in(w *work, v, prior tree.Value) tree.Value {
	switch {
	case prior.State() != tree.Known:
		return v
	case c.all:
		return prior
	case len(c.paths) == 0:
		return v
	}
	after, before := w.toCty(v), w.toCty(prior)
	for _, path := range c.paths {
		after = keepPrior(path, after, before)
	}
	return w.fromCty(after)
}

// keepPrior changes nothing unless both sides have the path. So tags.a, which is
// not the way into a map, ignores nothing.
func keepPrior(path cty.Path, v, prior cty.Value) cty.Value {
	isMap, endsInKey := v.Type().IsMapType(), len(path) == 1 && isKey(path[0])
	switch {
	case isMap && !v.IsKnown():
		return v // even if all of it is to be ignored
	case isMap && endsInKey:
		key, _ := nameOf(path[0])
		return keepPriorEntry(key, v, prior)
	case len(path) == 0, endsInKey: // a key into what is no map stands for all of it
		return prior
	case !v.IsKnown():
		return v
	}
	child, err := path[0].Apply(v)
	before, priorErr := path[0].Apply(prior)
	if err != nil || priorErr != nil || v.Type().IsSetType() {
		return v
	}
	return withChild(v, path[0], keepPrior(path[1:], child, before))
}

// keepPriorEntry also adds or removes the key, as the prior map has it.
func keepPriorEntry(key string, v, prior cty.Value) cty.Value {
	entries := entriesOf(v)
	delete(entries, key)
	if before, ok := entriesOf(prior)[key]; ok {
		entries[key] = before
	}
	switch {
	case len(entries) > 0 && cty.CanMapVal(entries):
		return cty.MapVal(entries)
	case len(entries) > 0, v.IsNull():
		return v
	}
	return cty.MapValEmpty(v.Type().ElementType())
}

func entriesOf(v cty.Value) map[string]cty.Value {
	entries := make(map[string]cty.Value)
	if !v.IsNull() && (v.Type().IsMapType() || v.Type().IsObjectType()) {
		maps.Copy(entries, v.AsValueMap())
	}
	return entries
}

// withChild leaves v as it is where a dynamic value has changed its type, so that
// the prior element no longer fits among the others.
func withChild(v cty.Value, step cty.PathStep, child cty.Value) cty.Value {
	if name, ok := nameOf(step); ok {
		entries := entriesOf(v)
		entries[name] = child
		switch {
		case v.Type().IsObjectType():
			return cty.ObjectVal(entries)
		case cty.CanMapVal(entries):
			return cty.MapVal(entries)
		}
		return v
	}
	elems := v.AsValueSlice()
	elems[indexOf(step)] = child
	switch {
	case v.Type().IsTupleType():
		return cty.TupleVal(elems)
	case cty.CanListVal(elems):
		return cty.ListVal(elems)
	}
	return v
}
