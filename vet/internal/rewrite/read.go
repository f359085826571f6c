package rewrite

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// readOfData starts a web at call, if that is a method of d that reads.
func (f *file) readOfData(call *ast.CallExpr) {
	d, method := f.DataMethod(call)
	if d == nil || len(call.Args) == 0 {
		return
	}
	switch method {
	case "Get", "GetOk":
		f.get(call, d, method)
	case "GetChange":
		f.getChange(call, d)
	case "HasChange", "HasChanges":
		f.hasChange(call, d, method)
	case "GetOkExists":
		fl, known := f.start(call, call.Args[0])
		fl.web.cause = cause{existsTest, f.Position(call.Pos())}
		if known {
			f.follow(call, fl)
		}
	}
}

// start returns the flow of what read gives for key, and whether its shape is known.
func (f *file) start(read, key ast.Expr) (flow, bool) {
	verdict := f.Survey.Judge(f.Position(key.Pos()))
	s, known := shapeOf(verdict.Shape)
	fl := flow{s, f.newWeb()}
	f.stop(fl.web, verdict.Obstacle, key)
	assertion, isAsserted := f.Parent(read).(*ast.TypeAssertExpr)
	if !known {
		if verdict.Kind == model.Unknown || verdict.Elem == model.Unknown {
			f.stop(fl.web, survey.Untraced, key)
		}
		f.stop(fl.web, tooDeep, key)
		if isAsserted {
			f.assertions[assertion] = fl.web
		}
	}

	// Where the attribute is absent, an assertion panics as tfvalue would.
	path, _ := f.Constant(key)
	if verdict.Maybe && (!isAsserted || f.IsCommaOk(assertion) || strings.Contains(path, ".")) {
		f.stop(fl.web, survey.Varies, key)
	}
	if verdict.MayHoldNil {
		f.note(fl.web, mayHoldNil, key)
	}
	if verdict.Reordered {
		f.note(fl.web, isReordered, key)
	}
	return fl, known
}

func (f *file) get(call *ast.CallExpr, d ast.Expr, method string) {
	fl, known := f.start(call, call.Args[0])
	if !known {
		return
	}
	f.plan(fl.web, func(e editor) { e.redirect(call, d, method, f.getter(fl.shape)) })
	if method == "GetOk" {
		f.dropFlag(call, fl.web, &fl.shape)
	}
	f.follow(call, fl)
}

func (f *file) hasChange(call *ast.CallExpr, d ast.Expr, method string) {
	w := f.newWeb()
	for _, key := range call.Args {
		site := f.Position(key.Pos())
		verdict := f.Survey.Judge(site)
		f.stop(w, verdict.Obstacle, key)
		if verdict.Maybe || f.Survey.MayBeNullable(site) {
			f.stop(w, survey.Differs, key)
		}
	}
	f.plan(w, func(e editor) { e.redirect(call, d, method, "Changed") })
}

// redirect turns d.Method(args) into tfvalue.function(d, args).
func (e editor) redirect(call *ast.CallExpr, d ast.Expr, method, function string) {
	e.replaceLater(call, func() string { return e.redirected(call, d, function) })
	e.reads = append(e.reads, Note{e.Position(call.Args[0].Pos()), method + " can be tfvalue." + function})
}

func (e editor) redirected(call *ast.CallExpr, d ast.Expr, function string) string {
	return e.library + "." + function + "(" + e.render(d) + ", " + e.splice(call, call.Lparen+1, call.End())
}

// getChange converts o, n := d.GetChange(key).
func (f *file) getChange(call *ast.CallExpr, d ast.Expr) {
	fl, known := f.start(call, call.Args[0])
	assign, ok := f.Parent(call).(*ast.AssignStmt)
	if !known || !ok || f.setChange(assign, d, fl) {
		return
	}
	for _, target := range assign.Lhs {
		f.assignTo(target, fl)
	}
	f.plan(fl.web, func(e editor) {
		e.redirect(call, d, "GetChange", "GetChange["+f.typeOf(fl.shape)+"]")
		e.replaceLater(assign, func() string {
			change, prefix := e.render(call), ""
			before, after := e.render(assign.Lhs[0]), e.render(assign.Lhs[1])
			operator := " " + assign.Tok.String() + " "
			switch {
			case before == "_":
				return after + operator + change + ".New.OrZero()"
			case after == "_":
				return before + operator + change + ".Old.OrZero()"
			case f.isInList(assign):
				name := e.freshName(assign, "change")
				change, prefix = name, name+" := "+change+"\n"
			}
			return prefix + before + ", " + after + operator + change + ".Old.OrZero(), " + change + ".New.OrZero()"
		})
	})
}

// readOfBlock converts rule["port"], where the web of rule is that of the block.
func (f *file) readOfBlock(index *ast.IndexExpr, ofBlock *web) {
	fl, known := f.start(index, index.Index)
	fl.web.needs = append(fl.web.needs, ofBlock)
	if known && fl.form == scalar && fl.web.stands() {
		fl.web.boxedIn = ofBlock
	} else {
		ofBlock.needs = append(ofBlock.needs, fl.web)
	}
	if !known {
		return
	}

	f.plan(ofBlock, func(e editor) {
		e.replaceLater(index, func() string {
			read := e.render(index.X) + "." + f.getter(fl.shape) + "(" + e.splice(index, index.Lbrack+1, index.Rbrack) + ")"
			if !fl.web.stands() {
				return "any(" + read + ")"
			}
			return read
		})
	})
	if f.IsCommaOk(index) {
		f.dropFlag(index, ofBlock, nil)
	}
	f.follow(index, fl)
}

// isInList reports whether s is one of a list of statements, and not in a header.
func (f *file) isInList(s ast.Stmt) bool {
	switch parent := f.Parent(s).(type) {
	case *ast.BlockStmt, *ast.CaseClause:
		return true
	case *ast.CommClause:
		return parent.Comm != s
	}
	return false
}

// isTarget reports whether e is assigned to.
func (f *file) isTarget(e ast.Expr) bool {
	switch parent := f.Parent(e).(type) {
	case *ast.AssignStmt:
		return e.Pos() < parent.TokPos
	case *ast.RangeStmt:
		return parent.Tok != token.ILLEGAL && e.Pos() < parent.TokPos
	}
	return false
}
