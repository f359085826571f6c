package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

func (l *lowerer) statements(list []ast.Stmt) *ir.Node {
	block := node(ir.Block)
	for _, s := range list {
		block.Args = append(block.Args, l.statement(s))
	}
	return block
}

func (l *lowerer) statement(s ast.Stmt) *ir.Node {
	switch s := s.(type) {
	case *ast.BlockStmt:
		return l.statements(s.List)
	case *ast.ExprStmt:
		n := l.value(s.X)
		if n.Op == ir.Call && n.Args[0].Name == "panic" {
			return node(ir.Fail, n.Args[1:]...)
		}
		return n
	case *ast.DeferStmt:
		return node(ir.Defer, l.value(s.Call))
	case *ast.GoStmt:
		return l.value(s.Call)
	case *ast.SendStmt:
		return node(ir.Lose, l.value(s.Chan), l.value(s.Value))
	case *ast.IncDecStmt:
		return assign(l.target(s.X), node(ir.Unknown))
	case *ast.AssignStmt:
		return l.assignment(s)
	case *ast.DeclStmt:
		return l.variables(s.Decl.(*ast.GenDecl))
	case *ast.ReturnStmt:
		return l.returned(s)
	case *ast.BranchStmt:
		return branch(s)
	case *ast.LabeledStmt:
		return l.labeled(s)
	case *ast.IfStmt:
		return node(ir.Block, l.statement(s.Init), node(ir.If, l.value(s.Cond), l.statement(s.Body), l.statement(s.Else)))
	case *ast.ForStmt:
		return l.loop(s)
	case *ast.RangeStmt:
		over := l.place(s.X)
		return node(ir.Range, l.statement(s.Body), l.blur(s, s.Body), over, l.target(s.Key), l.target(s.Value))
	case *ast.SwitchStmt:
		return l.valueSwitch(s)
	case *ast.TypeSwitchStmt:
		return l.typeSwitch(s)
	case *ast.SelectStmt:
		return l.selection(s)
	}
	return node(ir.Block)
}

func assign(target, value *ir.Node) *ir.Node {
	return node(ir.Assign, node(ir.List, target), node(ir.List, value))
}

func (l *lowerer) assignment(s *ast.AssignStmt) *ir.Node {
	switch s.Tok {
	case token.ASSIGN, token.DEFINE:
		targets := node(ir.List)
		for i, e := range s.Lhs {
			target := l.target(e)
			if element, ok := ast.Unparen(e).(*ast.IndexExpr); ok {
				var written ast.Expr
				if len(s.Lhs) == len(s.Rhs) {
					written = s.Rhs[i]
				}
				target.Uses = l.writeUse(l.Info.TypeOf(element.X), element.Index, written)
			}
			targets.Args = append(targets.Args, target)
		}
		return node(ir.Assign, targets, node(ir.List, l.values(s.Rhs)...))
	case token.ADD_ASSIGN:
		return assign(l.target(s.Lhs[0]), node(ir.Concat, l.value(s.Lhs[0]), l.value(s.Rhs[0])))
	}
	return assign(l.target(s.Lhs[0]), node(ir.Unknown, l.value(s.Rhs[0])))
}

func (l *lowerer) variables(decl *ast.GenDecl) *ir.Node {
	block := node(ir.Block)
	if decl.Tok != token.VAR {
		return block
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		targets, values := node(ir.List), node(ir.List, l.values(spec.Values)...)
		for _, name := range spec.Names {
			targets.Args = append(targets.Args, l.target(name))
			if spec.Values == nil {
				values.Args = append(values.Args, l.initial(l.Variable(name)))
			}
		}
		block.Args = append(block.Args, node(ir.Assign, targets, values))
	}
	return block
}

// returned tells apart the returns that give up with an error. What is built
// after one of those is built whenever the function is of any use.
func (l *lowerer) returned(s *ast.ReturnStmt) *ir.Node {
	n := node(ir.Return, l.values(s.Results)...)
	count := len(s.Results)
	if count == 0 || count != l.results.Len() || !isError(l.results.At(count-1).Type()) {
		return n
	}
	for _, result := range n.Args[:count-1] {
		if result.Op != ir.Zero {
			return n
		}
	}
	if l.isFailure(s.Results[count-1], s) {
		n.Op = ir.Fail
	}
	return n
}

// isFailure reports whether the error e, which s returns, is surely not nil.
func (l *lowerer) isFailure(e ast.Expr, s *ast.ReturnStmt) bool {
	if call, ok := e.(*ast.CallExpr); ok && l.Callee(call) != nil {
		switch l.Callee(call).Name() {
		case "Errorf", "New", "AppendErrorf":
			return true
		}
	}
	guard, ok := l.Parent(l.Parent(s)).(*ast.IfStmt)
	if !ok || !source.Contains(guard.Body, s) || l.Info.Types[e].IsNil() {
		return false
	}
	test, ok := guard.Cond.(*ast.BinaryExpr)
	return ok && test.Op == token.NEQ && isError(l.Info.TypeOf(test.X))
}

func branch(s *ast.BranchStmt) *ir.Node {
	switch {
	case s.Label != nil:
		return node(ir.Jump)
	case s.Tok == token.BREAK:
		return node(ir.Break)
	case s.Tok == token.CONTINUE:
		return node(ir.Continue)
	}
	return node(ir.Block) // fallthrough, which valueSwitch handles
}

// labeled treats the label of a goto as the head of a loop.
func (l *lowerer) labeled(s *ast.LabeledStmt) *ir.Node {
	switch s.Stmt.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt:
		return l.statement(s.Stmt)
	}
	return node(ir.Block, l.blur(l.Parent(s), &ast.BlockStmt{Lbrace: s.Pos()}), l.statement(s.Stmt))
}

func (l *lowerer) loop(s *ast.ForStmt) *ir.Node {
	round := node(ir.Block)
	if s.Cond != nil {
		round.Args = append(round.Args, l.value(s.Cond))
	}
	round.Args = append(round.Args, l.statement(s.Body), l.statement(s.Post))
	return node(ir.Block, l.statement(s.Init), node(ir.Loop, round, l.blur(s, s.Body)))
}

// A clause is one case of a switch. That of the default has no condition.
type clause struct{ condition, body *ir.Node }

// chain turns the clauses of a switch into ifs and elses.
func chain(clauses []clause) *ir.Node {
	rest := node(ir.Block)
	for _, c := range clauses {
		if c.condition == nil {
			rest = c.body
		}
	}
	for _, clause := range slices.Backward(clauses) {
		if clause.condition != nil {
			rest = node(ir.If, clause.condition, clause.body, rest)
		}
	}
	return node(ir.Breakable, rest)
}

func or(left, right *ir.Node) *ir.Node {
	if left == nil {
		return right
	}
	return node(ir.Or, left, right)
}

// temporary returns a statement that evaluates n once, and an expression for the result.
func (l *lowerer) temporary(n *ir.Node) (define, read *ir.Node) {
	number := l.number(new(types.Var))
	return assign(&ir.Node{Op: ir.Define, Var: number}, n), &ir.Node{Op: ir.Local, Var: number}
}

func (l *lowerer) valueSwitch(s *ast.SwitchStmt) *ir.Node {
	block := node(ir.Block, l.statement(s.Init))
	var tag *ir.Node
	if s.Tag != nil {
		var define *ir.Node
		define, tag = l.temporary(l.value(s.Tag))
		block.Args = append(block.Args, define)
	}
	clauses := make([]clause, len(s.Body.List))
	for i := len(clauses) - 1; i >= 0; i-- {
		syntax := s.Body.List[i].(*ast.CaseClause)
		for _, e := range syntax.List {
			test := l.value(e)
			if tag != nil {
				test = node(ir.Equal, tag, test)
			}
			clauses[i].condition = or(clauses[i].condition, test)
		}
		clauses[i].body = l.statements(syntax.Body)
		if fallsThrough(syntax) {
			clauses[i].body = node(ir.Block, clauses[i].body, clauses[i+1].body)
		}
	}
	block.Args = append(block.Args, chain(clauses))
	return block
}

func fallsThrough(c *ast.CaseClause) bool {
	if len(c.Body) == 0 {
		return false
	}
	last, ok := c.Body[len(c.Body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}

func (l *lowerer) typeSwitch(s *ast.TypeSwitchStmt) *ir.Node {
	var header ast.Expr
	switch guard := s.Assign.(type) {
	case *ast.AssignStmt:
		header = guard.Rhs[0]
	case *ast.ExprStmt:
		header = guard.X
	}
	define, subject := l.temporary(l.place(ast.Unparen(header).(*ast.TypeAssertExpr).X))
	block := node(ir.Block, l.statement(s.Init), define)

	var clauses []clause
	for _, syntax := range s.Body.List {
		syntax := syntax.(*ast.CaseClause)
		var condition *ir.Node
		narrowed := subject
		for _, e := range syntax.List {
			assertion := l.assert(subject, l.Info.TypeOf(e))
			holds := l.number(new(types.Var))
			targets := node(ir.List, node(ir.Zero), &ir.Node{Op: ir.Define, Var: holds})
			block.Args = append(block.Args, node(ir.Assign, targets, node(ir.List, assertion)))
			condition = or(condition, &ir.Node{Op: ir.Local, Var: holds})
			if len(syntax.List) == 1 {
				narrowed = assertion
			}
		}
		body := node(ir.Block)
		if v, ok := l.Info.Implicits[syntax].(*types.Var); ok {
			body.Args = append(body.Args, assign(&ir.Node{Op: ir.Define, Var: l.number(v)}, narrowed))
		}
		body.Args = append(body.Args, l.statements(syntax.Body))
		clauses = append(clauses, clause{condition, body})
	}
	block.Args = append(block.Args, chain(clauses))
	return block
}

func (l *lowerer) selection(s *ast.SelectStmt) *ir.Node {
	var clauses []clause
	for _, syntax := range s.Body.List {
		syntax := syntax.(*ast.CommClause)
		clauses = append(clauses, clause{node(ir.Unknown), node(ir.Block, l.statement(syntax.Comm), l.statements(syntax.Body))})
	}
	return chain(clauses)
}
