// Package rewrite proposes the edits that convert calls on d to tfvalue's front
// door. It makes sure that they compile. Whether they keep the behaviour depends
// on the schemas, and is for package survey to say.
package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// A rewriter works on one file.
type rewriter struct {
	*source.Index
	file      *ast.File
	name      string // of package tfvalue in this file
	importing []survey.Edit
	rewrites  []survey.Rewrite
}

// An edit is a survey.Edit in the positions of the syntax.
type edit struct {
	start, end token.Pos
	text       string
}

// Package returns the rewrites for x, leaving out tests and generated files.
func Package(x *source.Index) []survey.Rewrite {
	var all []survey.Rewrite
	for _, file := range x.Files {
		if x.InTest(file.Pos()) || ast.IsGenerated(file) {
			continue
		}
		r := &rewriter{Index: x, file: file}
		r.chooseName()
		for n := range ast.Preorder(file) {
			if call, ok := n.(*ast.CallExpr); ok {
				r.call(call)
			}
		}
		all = append(all, r.rewrites...)
	}
	return all
}

func (r *rewriter) call(call *ast.CallExpr) {
	d, method := r.DataMethod(call)
	isComputed := func(key ast.Expr) bool {
		path, ok := r.Constant(key)
		return !ok || !isPlain(path)
	}
	if d == nil || len(call.Args) == 0 || slices.ContainsFunc(call.Args, isComputed) || r.isShadowed(call.Pos()) {
		return
	}
	switch method {
	case "Get":
		r.get(call, d)
	case "GetOk":
		r.getOk(call, d)
	case "HasChange", "HasChanges":
		r.add(call, survey.Rewrite{}, r.redirect(call, d, "", "Changed"))
	}
}

// isPlain reports whether the SDK and tfvalue split path into the same steps.
func isPlain(path string) bool {
	for step := range strings.SplitSeq(path, ".") {
		hasLeadingZero := len(step) > 1 && step[0] == '0'
		if step == "" || hasLeadingZero || strings.Contains(step, "[") {
			return false
		}
	}
	return true
}

// get rewrites d.Get(key).(T).
func (r *rewriter) get(call *ast.CallExpr, d ast.Expr) {
	assertion, scalar := r.scalarAssertion(call)
	if assertion == nil {
		return
	}
	// An assertion that holds for a top-level name shows that T is the attribute's
	// type, and one that fails panics as tfvalue.Get would.
	path, _ := r.Constant(call.Args[0])
	rewrite := survey.Rewrite{Scalar: scalar, Lenient: !strings.Contains(path, ".")}
	r.add(call, rewrite, append(r.redirect(call, d, "", "Get["+scalar+"]"), dropAssertion(assertion)))
}

// scalarAssertion returns the assertion that is applied to e and its type, if
// that is a scalar's, spelt as the language does, and the assertion can panic.
func (r *rewriter) scalarAssertion(e ast.Expr) (*ast.TypeAssertExpr, string) {
	assertion, ok := r.Parent(e).(*ast.TypeAssertExpr)
	if !ok || r.IsCommaOk(assertion) {
		return nil, ""
	}
	name, ok := assertion.Type.(*ast.Ident)
	if !ok || !slices.Contains(scalars, name.Name) || r.Info.Uses[name].Parent() != types.Universe {
		return nil, ""
	}
	return assertion, name.Name
}

var scalars = []string{"bool", "float64", "int", "string"}

func dropAssertion(a *ast.TypeAssertExpr) edit { return edit{a.X.End(), a.End(), ""} }

// redirect turns d.Method(args) into tfvalue.function(d, args), after prefix.
func (r *rewriter) redirect(call *ast.CallExpr, d ast.Expr, prefix, function string) []edit {
	separator := ", "
	if r.Position(call.Args[0].Pos()).Line > r.Position(call.Lparen).Line {
		separator = ","
	}
	return []edit{
		{d.Pos(), d.Pos(), prefix + r.name + "." + function + "("},
		{d.End(), call.Lparen + 1, separator},
	}
}

// add records the rewrite of call, unless it would remove a comment.
func (r *rewriter) add(call *ast.CallExpr, rewrite survey.Rewrite, edits []edit) {
	if slices.ContainsFunc(edits, r.removesComment) {
		return
	}
	for _, key := range call.Args {
		rewrite.Sites = append(rewrite.Sites, r.Position(key.Pos()))
	}
	for _, e := range edits {
		rewrite.Edits = append(rewrite.Edits, r.resolve(e))
	}
	rewrite.Import = r.importing
	rewrite.Message = r.Callee(call).Name() + " can be tfvalue.Changed"
	if rewrite.Scalar != "" {
		rewrite.Message = r.Callee(call).Name() + " can be tfvalue.Get[" + rewrite.Scalar + "]"
	}
	r.rewrites = append(r.rewrites, rewrite)
}

func (r *rewriter) removesComment(e edit) bool {
	// The comments are in order, so only the first at or after the start matters.
	i, _ := slices.BinarySearchFunc(r.file.Comments, e.start, func(c *ast.CommentGroup, start token.Pos) int {
		return int(c.Pos() - start)
	})
	return i < len(r.file.Comments) && r.file.Comments[i].Pos() < e.end
}

func (r *rewriter) resolve(e edit) survey.Edit {
	return survey.Edit{Start: r.Position(e.start).Offset, End: r.Position(e.end).Offset, Text: e.text}
}

func (r *rewriter) lookUp(name string, pos token.Pos) types.Object {
	_, obj := r.Info.Scopes[r.file].Innermost(pos).LookupParent(name, pos)
	return obj
}

// isShadowed reports whether the name of package tfvalue means something else at pos.
func (r *rewriter) isShadowed(pos token.Pos) bool {
	obj := r.lookUp(r.name, pos)
	pkg, isPackage := obj.(*types.PkgName)
	return obj != nil && (!isPackage || pkg.Imported().Path() != ir.Library)
}
