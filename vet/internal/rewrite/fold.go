package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// The map of a block has every key of its schema, and none is nil. So in
//
//	if v, ok := rule["port"]; ok && v != nil {
//		out.Port = v.(int)
//	}
//
// both tests always held, and all that is left is out.Port = rule.Get[int]("port").

// decide notes that condition is now a constant.
func (e editor) decide(condition ast.Expr, holds bool) {
	e.decided[condition] = holds
	e.touch(condition)
}

func isLogical(e *ast.BinaryExpr) bool { return e.Op == token.LAND || e.Op == token.LOR }

// truth returns the value of condition, if it is decided and evaluating it has no effect.
func (e editor) truth(condition ast.Expr) (holds, ok bool) {
	if holds, ok := e.decided[condition]; ok || e.touched[condition] == nil {
		return holds, ok
	}
	switch c := condition.(type) {
	case *ast.ParenExpr:
		return e.truth(c.X)
	case *ast.UnaryExpr:
		holds, ok := e.truth(c.X)
		return !holds, ok && c.Op == token.NOT
	case *ast.BinaryExpr:
		decisive := c.Op == token.LOR
		left, leftOK := e.truth(c.X)
		right, rightOK := e.truth(c.Y)
		switch {
		case !isLogical(c):
		case leftOK && left == decisive, rightOK && right == decisive && isPure(c.X):
			return decisive, true
		case leftOK && rightOK:
			return right, true
		}
	}
	return false, false
}

// isPure reports whether e calls nothing but len, and receives nothing.
func isPure(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if spell(n.Fun) != "len" {
				return false
			}
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		}
	}
	return true
}

// condition returns what makes the text of c without its decided terms, or nil if it is no condition.
func (e editor) condition(c ast.Expr) func() string {
	if holds, ok := e.truth(c); ok {
		return func() string { return strconv.FormatBool(holds) }
	}
	chain, ok := c.(*ast.BinaryExpr)
	if !ok || !isLogical(chain) {
		return nil
	}
	return func() string {
		var text string
		var said []string // by the terms that stand for the ok of a GetOk
		all := terms(chain, chain.Op)
		for i, term := range all {
			holds, ok := e.truth(term)
			// Twice the same term, as from ok && v.(string) != "", would not pass go vet.
			if ok && holds == (chain.Op == token.LAND) || slices.Contains(said, sameSense.Replace(e.render(term))) {
				continue
			}
			if e.zeroTests[term] {
				said = append(said, sameSense.Replace(e.render(term)))
			}
			if text != "" {
				text += e.source(all[i-1].End(), term.Pos())
			}
			text += e.render(term)
		}
		return text
	}
}

var sameSense = strings.NewReplacer(") != 0", ") > 0", ") >= 1", ") > 0", ") < 1", ") == 0")

func terms(e ast.Expr, operator token.Token) []ast.Expr {
	if both, ok := e.(*ast.BinaryExpr); ok && both.Op == operator {
		return append(terms(both.X, operator), terms(both.Y, operator)...)
	}
	return []ast.Expr{e}
}

// decidedIf returns the text of an if whose condition is a constant.
func (e editor) decidedIf(s *ast.IfStmt, holds bool) string {
	var taken, other ast.Stmt = s.Body, s.Else
	if !holds {
		taken, other = other, taken
	}
	e.dead[s.Cond], e.dead[other] = true, true

	var lines []string
	if s.Init != nil && !e.inlineInit(s, taken) && e.render(s.Init) != removed {
		lines = append(lines, e.render(s.Init))
	}
	scopes := []*types.Scope{e.Info.Scopes[s]}
	if body, ok := taken.(*ast.BlockStmt); ok {
		lines = append(lines, strings.TrimSpace(e.splice(body, body.Lbrace+1, body.Rbrace)))
		scopes = append(scopes, e.Info.Scopes[body])
	} else if taken != nil {
		lines = append(lines, e.render(taken))
	}
	text := strings.Join(lines, "\n")

	var names []string
	for _, scope := range scopes {
		names = append(names, e.declaredIn(scope)...)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) && len(lines) == 2 {
		text = lines[0] + "\n{\n" + lines[1] + "\n}" // the body declares a name of the header again
	}
	if !e.isInList(s) {
		return "{\n" + text + "\n}"
	}
	if leaves(taken) {
		e.removeAfter(s)
	}
	switch {
	case text == "":
		return removed
	case e.hoist(names, s):
		return text
	}
	return "{\n" + text + "\n}"
}

func (e editor) declaredIn(scope *types.Scope) []string {
	names := slices.Clone(e.claimed[scope])
	for _, name := range scope.Names() {
		if v, ok := scope.Lookup(name).(*types.Var); !ok {
			names = append(names, name)
		} else if !e.gone[v] {
			names = append(names, e.nameOf(v))
		}
	}
	return names
}

// hoist declares the names in the scope around s, unless one would clash or hide another.
func (e editor) hoist(names []string, s *ast.IfStmt) bool {
	scope := e.Info.Scopes[s].Parent()
	for _, name := range names {
		if slices.Contains(e.declaredIn(scope), name) {
			return false
		}
		for id, obj := range e.named(e.Parent(s), name) {
			isDeclaredLater := obj == nil || s.End() < obj.Pos() && obj.Pos() < e.Parent(s).End()
			if id.Pos() > s.End() && !isDeclaredLater {
				return false
			}
		}
	}
	e.claimed[scope] = append(e.claimed[scope], names...)
	return true
}

// leaves reports whether s ends by going elsewhere.
func leaves(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.BlockStmt:
		return len(s.List) > 0 && leaves(s.List[len(s.List)-1])
	}
	return false
}

// removeAfter removes the statements that follow s in its list, since they cannot be reached.
func (e editor) removeAfter(s ast.Stmt) {
	var list []ast.Stmt
	switch parent := e.Parent(s).(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	}
	for _, later := range list[slices.Index(list, s)+1:] {
		e.remove(later)
	}
}

// inlineInit does without the variable that the header of s reads from a block,
// if the branch that is taken can read it again. A block never changes.
func (e editor) inlineInit(s *ast.IfStmt, taken ast.Stmt) bool {
	assign, ok := s.Init.(*ast.AssignStmt)
	if !ok || assign.Tok != token.DEFINE || len(assign.Lhs) > 1 && !e.single[assign] {
		return false
	}
	v := e.Holder(assign.Rhs[0], 0)
	read, isIndex := e.stripped(assign.Rhs[0]).(*ast.IndexExpr)
	if v == nil || e.gone[v] || e.newNames[v] != "" || e.IsPointedTo(v) || !isIndex || e.texts[read] == nil {
		return false
	}
	holder := e.Variable(read.X)
	if _, isConstant := e.Constant(read.Index); !isConstant || holder == nil || e.IsAssigned(holder) {
		return false
	}

	uses := slices.DeleteFunc(slices.Clone(e.Uses(v)), func(use *ast.Ident) bool { return taken == nil || !source.Contains(taken, use) })
	if len(uses) > mostInlined || len(uses) > 0 && e.mayHide(taken, read) {
		return false
	}
	for _, use := range uses {
		e.replace(use, e.render(assign.Rhs[0]))
	}
	e.gone[v] = true
	return true
}

// More reads than this of one attribute are better kept in their variable.
const mostInlined = 2

// mayHide reports whether s declares a name that is in read.
func (e editor) mayHide(s ast.Stmt, read ast.Expr) bool {
	for n := range ast.Preorder(read) {
		id, ok := n.(*ast.Ident)
		if !ok {
			continue
		}
		for _, obj := range e.named(s, e.render(id)) {
			if obj == nil || s.Pos() < obj.Pos() && obj.Pos() < s.End() {
				return true
			}
		}
	}
	return false
}
