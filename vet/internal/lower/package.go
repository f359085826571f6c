// Package lower turns the functions of a package that touch schemas into [ir].
package lower

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

type lowerer struct {
	*source.Index
	relevance  map[types.Type]bool
	numbers    map[types.Object]int
	referenced map[string]bool // functions and variables by full name, interface methods by their own
	needs      map[string]bool
	uses       []*ir.Use
	assertions map[operandKey][]*ast.TypeAssertExpr

	// The function that is being lowered.
	name     string
	inTest   bool
	literals []*literal // the function literals around the current node, outermost first
	results  *types.Tuple
}

type literal struct {
	syntax   *ast.FuncLit
	captures map[int]bool
}

// Package returns the lowered code of x, and the uses in it outside its tests.
func Package(x *source.Index) (*ir.Package, []*ir.Use) {
	l := &lowerer{
		Index:      x,
		relevance:  make(map[types.Type]bool),
		numbers:    make(map[types.Object]int),
		referenced: make(map[string]bool),
		needs:      make(map[string]bool),
		assertions: make(map[operandKey][]*ast.TypeAssertExpr),
	}
	pkg := &ir.Package{Path: x.Pkg.Path()}
	initialize := l.initializers()
	for _, file := range x.Files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || !l.isWorthLowering(decl) {
				continue
			}
			f := l.declaration(decl)
			if decl.Recv == nil && decl.Name.Name == "init" && !f.InTest {
				initialize = append(initialize, node(ir.Call, &ir.Node{Op: ir.Closure, Func: f}))
			} else {
				pkg.Funcs = append(pkg.Funcs, f)
			}
		}
	}
	pkg.Init = &ir.Func{Body: node(ir.Block, initialize...)}

	for _, f := range pkg.Funcs {
		f.Referenced = l.referenced[f.Name] || l.referenced[f.Name[strings.LastIndex(f.Name, ".")+1:]]
	}
	for _, name := range x.Pkg.Scope().Names() {
		v, ok := x.Pkg.Scope().Lookup(name).(*types.Var)
		if ok && (v.Exported() || len(x.Uses(v)) == 0) && !x.InTest(v.Pos()) {
			pkg.Exposed = append(pkg.Exposed, source.ObjectName(v))
		}
	}
	pkg.Needs = slices.Sorted(maps.Keys(l.needs))
	return pkg, l.uses
}

// isWorthLowering reports whether decl can affect a finding. A test can only
// by handing a d of its own to the provider's code.
func (l *lowerer) isWorthLowering(decl *ast.FuncDecl) bool {
	if decl.Body == nil {
		return false
	}
	if l.InTest(decl.Pos()) {
		return l.mentions(decl, source.IsData)
	}
	return l.mentions(decl, l.isRelevant) || l.mentions(decl, mayBeData) || l.takesOwnInterface(decl) || l.returnsName(decl)
}

// takesOwnInterface reports whether a parameter of decl is an interface of
// its own package. What is passed may be a struct that holds a d.
func (l *lowerer) takesOwnInterface(decl *ast.FuncDecl) bool {
	for param := range l.Info.Defs[decl.Name].(*types.Func).Signature().Params().Variables() {
		named := source.Named(param.Type())
		if named != nil && types.IsInterface(named) && named.Obj().Pkg() == l.Pkg {
			return true
		}
	}
	return false
}

// returnsName reports whether decl only returns a string that is a constant or a
// field, as the methods do that give a resource or an attribute its name.
func (l *lowerer) returnsName(decl *ast.FuncDecl) bool {
	if len(decl.Body.List) != 1 {
		return false
	}
	statement, ok := decl.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(statement.Results) != 1 {
		return false
	}
	result := statement.Results[0]
	_, isConstant := l.Constant(result)
	return isConstant || l.Variable(result) != nil && isText(l.Info.TypeOf(result))
}

func (l *lowerer) mentions(root ast.Node, matches func(types.Type) bool) bool {
	for n := range ast.Preorder(root) {
		if e, ok := n.(ast.Expr); ok && matches(l.Info.TypeOf(e)) {
			return true
		}
	}
	return false
}

func (l *lowerer) initializers() []*ir.Node {
	var statements []*ir.Node
	for _, initializer := range l.Info.InitOrder {
		if l.InTest(initializer.Rhs.Pos()) {
			continue
		}
		targets := node(ir.List)
		for _, v := range initializer.Lhs {
			targets.Args = append(targets.Args, &ir.Node{Op: ir.Global, Name: source.ObjectName(v)})
		}
		statements = append(statements, node(ir.Assign, targets, node(ir.List, l.value(initializer.Rhs))))
	}
	return statements
}

func (l *lowerer) declaration(decl *ast.FuncDecl) *ir.Func {
	obj := l.Info.Defs[decl.Name].(*types.Func)
	l.name, l.inTest = source.ObjectName(obj), l.InTest(decl.Pos())
	f := l.function(obj.Signature(), decl.Body)
	f.Name, f.Exported, f.InTest = l.name, obj.Exported(), l.inTest
	return f
}

func (l *lowerer) closure(syntax *ast.FuncLit) *ir.Node {
	lit := &literal{syntax, make(map[int]bool)}
	l.literals = append(l.literals, lit)
	f := l.function(l.Info.TypeOf(syntax).(*types.Signature), syntax.Body)
	l.literals = l.literals[:len(l.literals)-1]
	f.Captures = slices.Sorted(maps.Keys(lit.captures))
	return &ir.Node{Op: ir.Closure, Func: f}
}

func (l *lowerer) function(sig *types.Signature, body *ast.BlockStmt) *ir.Func {
	f := &ir.Func{Variadic: sig.Variadic()}
	if sig.Recv() != nil {
		f.Params = append(f.Params, l.number(sig.Recv()))
	}
	for _, list := range []*types.TypeParamList{sig.RecvTypeParams(), sig.TypeParams()} {
		for param := range list.TypeParams() {
			f.Types = append(f.Types, l.number(param.Obj()))
		}
	}
	for v := range sig.Params().Variables() {
		f.Params = append(f.Params, l.number(v))
		f.TakesData = f.TakesData || l.isRelevant(v.Type())
	}
	for v := range sig.Results().Variables() {
		if v.Name() != "" {
			f.Results = append(f.Results, l.number(v))
		}
		f.Builds = f.Builds || l.isRelevant(v.Type())
	}
	outer := l.results
	l.results = sig.Results()
	f.Body = l.statement(body)
	l.results = outer
	return f
}

func (l *lowerer) number(v types.Object) int {
	if l.numbers[v] == 0 {
		l.numbers[v] = len(l.numbers) + 1
	}
	return l.numbers[v]
}

// reference returns the name of the package-level obj, and notes that it is used.
func (l *lowerer) reference(obj types.Object) string {
	name := source.ObjectName(obj)
	if !l.inTest && name != l.name {
		l.referenced[name] = true
	}
	l.need(obj.Pkg())
	return name
}

func (l *lowerer) need(pkg *types.Package) {
	if pkg != nil && pkg != l.Pkg {
		l.needs[pkg.Path()] = true
	}
}

func node(op ir.Op, args ...*ir.Node) *ir.Node {
	return &ir.Node{Op: op, Args: args}
}
