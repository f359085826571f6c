package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// A longer string is a description or a template, and never a path.
const longestConstant = 200

// value lowers e where Go copies it: a struct is then a new object.
func (l *lowerer) value(e ast.Expr) *ir.Node {
	n := l.place(e)
	if t := l.Info.TypeOf(e); t != nil && n.Op != ir.Struct && isStruct(t) {
		return node(ir.Copy, n)
	}
	return n
}

func (l *lowerer) values(list []ast.Expr) []*ir.Node {
	var nodes []*ir.Node
	for _, e := range list {
		nodes = append(nodes, l.value(e))
	}
	return nodes
}

// place lowers e without copying it. A pointer to a struct or a map is the same
// as what it points to.
func (l *lowerer) place(e ast.Expr) *ir.Node {
	tv := l.Info.Types[e]
	if tv.Value != nil {
		return constantNode(tv.Value)
	}
	if tv.IsNil() {
		return node(ir.Zero)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return l.place(e.X)
	case *ast.Ident:
		return l.instance(l.object(l.Info.ObjectOf(e)), e)
	case *ast.SelectorExpr:
		return l.instance(l.selector(e), e.Sel)
	case *ast.FuncLit:
		return l.closure(e)
	case *ast.CompositeLit:
		return l.composite(e)
	case *ast.CallExpr:
		return l.call(e)
	case *ast.StarExpr:
		return l.place(e.X)
	case *ast.UnaryExpr:
		return l.unary(e)
	case *ast.BinaryExpr:
		return l.binary(e)
	case *ast.IndexExpr:
		if l.Info.Types[e.Index].IsType() {
			return l.place(e.X)
		}
		return l.index(e)
	case *ast.IndexListExpr:
		return l.place(e.X)
	case *ast.SliceExpr:
		return node(ir.Lose, l.place(e.X), l.place(e.Low), l.place(e.High), l.place(e.Max))
	case *ast.TypeAssertExpr:
		n := l.assert(l.place(e.X), l.Info.TypeOf(e.Type))
		n.Uses = l.assertionUse(e)
		return n
	}
	return node(ir.Unknown)
}

func constantNode(v constant.Value) *ir.Node {
	if v.Kind() != constant.String {
		return &ir.Node{Op: ir.Literal, Name: v.ExactString()}
	}
	text := constant.StringVal(v)
	if len(text) > longestConstant {
		return node(ir.Unknown)
	}
	return &ir.Node{Op: ir.String, Name: text}
}

func (l *lowerer) object(obj types.Object) *ir.Node {
	switch obj := obj.(type) {
	case *types.Var:
		return l.variable(obj)
	case *types.Func, *types.Builtin:
		return &ir.Node{Op: ir.FuncRef, Name: l.reference(obj)}
	}
	return node(ir.Unknown)
}

// instance gives the function n, which id names, its type arguments.
func (l *lowerer) instance(n *ir.Node, id *ast.Ident) *ir.Node {
	f, ok := l.Info.Uses[id].(*types.Func)
	if !ok || n.Op != ir.FuncRef {
		return n
	}
	var arguments []types.Type
	if receiver := f.Signature().Recv(); receiver != nil && source.Named(receiver.Type()) != nil {
		arguments = slices.Collect(source.Named(receiver.Type()).TypeArgs().Types())
	}
	arguments = slices.AppendSeq(arguments, l.Info.Instances[id].TypeArgs.Types())
	if len(arguments) == 0 {
		return n
	}
	isOurs := func(pkg *types.Package) bool { return strings.HasPrefix(pkg.Path(), ir.Library) }
	mayConvert := f.Pkg() != nil && (isOurs(f.Pkg()) || slices.ContainsFunc(f.Pkg().Imports(), isOurs))
	n = node(ir.Instance, n)
	for _, t := range arguments {
		n.Args = append(n.Args, &ir.Node{Op: ir.GoType, Type: l.describe(t, mayConvert)})
	}
	return n
}

func (l *lowerer) selector(e *ast.SelectorExpr) *ir.Node {
	sel := l.Info.Selections[e]
	if sel == nil || sel.Kind() == types.MethodExpr {
		return l.object(l.Info.ObjectOf(e.Sel))
	}
	path := sel.Index()
	if field, ok := sel.Obj().(*types.Var); ok {
		n := l.fieldPath(l.place(e.X), sel.Recv(), path)
		if l.changesUnseen(field.Origin()) {
			return node(ir.Lose, n)
		}
		return n
	}

	method := sel.Obj().(*types.Func)
	receiver := l.fieldPath(l.place(e.X), sel.Recv(), path[:len(path)-1])
	declared := method.Signature().Recv().Type()
	if types.IsInterface(declared) {
		l.referenced[method.Name()] = true
		return &ir.Node{Op: ir.Dynamic, Name: method.Name(), Args: []*ir.Node{receiver}, Relevant: l.isRelevant(method.Type())}
	}
	if isStruct(declared) {
		receiver = node(ir.Copy, receiver)
	}
	return &ir.Node{Op: ir.FuncRef, Name: l.reference(method), Args: []*ir.Node{receiver}}
}

// fieldPath spells out the fields, embedded ones too, that path selects from n, of type t.
func (l *lowerer) fieldPath(n *ir.Node, t types.Type, path []int) *ir.Node {
	for _, i := range path {
		fields, ok := pointee(t).Underlying().(*types.Struct)
		if !ok {
			return node(ir.Lose, n)
		}
		t = fields.Field(i).Type()
		n = &ir.Node{Op: ir.Field, Name: fieldName(fields.Field(i)), Args: []*ir.Node{n}}
		if isStruct(t) {
			n.Args = append(n.Args, l.emptyStruct(t))
		}
	}
	return n
}

func fieldName(field *types.Var) string {
	if field.Embedded() {
		return ir.Embedded + field.Name()
	}
	return field.Name()
}

func (l *lowerer) unary(e *ast.UnaryExpr) *ir.Node {
	switch e.Op {
	case token.AND:
		return l.place(e.X)
	case token.NOT:
		return node(ir.Not, l.value(e.X))
	}
	return node(ir.Unknown, l.value(e.X))
}

func (l *lowerer) binary(e *ast.BinaryExpr) *ir.Node {
	x, y := l.value(e.X), l.value(e.Y)
	switch e.Op {
	case token.LAND:
		return node(ir.And, x, y)
	case token.LOR:
		return node(ir.Or, x, y)
	case token.ADD:
		return node(ir.Concat, x, y)
	case token.EQL, token.NEQ:
		if isError(l.Info.TypeOf(e.X)) {
			return node(ir.Either, x, y)
		}
		if e.Op == token.NEQ {
			return node(ir.Not, node(ir.Equal, x, y))
		}
		return node(ir.Equal, x, y)
	}
	return node(ir.Unknown, x, y)
}

func (l *lowerer) assert(x *ir.Node, t types.Type) *ir.Node {
	n := node(ir.Assert, x)
	if t != nil && !types.IsInterface(t) {
		n.Type = &ir.Type{Exact: source.Canonical(t)}
	}
	if t != nil && isStruct(pointee(t)) {
		n.Name = source.TypeName(t)
	}
	return n
}

func (l *lowerer) call(e *ast.CallExpr) *ir.Node {
	callee := l.Info.Types[e.Fun]
	if callee.IsType() {
		return l.conversion(e.Args[0], callee.Type)
	}
	if id, ok := ast.Unparen(e.Fun).(*ast.Ident); ok && callee.IsBuiltin() {
		switch id.Name {
		case "new":
			return l.allocated(e.Args[0])
		case "make":
			return l.made(e)
		case "len", "cap", "min", "max":
			return node(ir.Unknown, l.values(e.Args)...)
		}
	}

	n := node(ir.Call, l.place(e.Fun))
	n.Args = append(n.Args, l.values(e.Args)...)
	if n.Args[0].Name == ir.Convert+".OmitsZero" {
		for i, field := range e.Args {
			l.locate(n.Args[i+1], field)
		}
	}
	if e.Ellipsis.IsValid() {
		last := len(n.Args) - 1
		n.Args[last] = node(ir.Spread, n.Args[last])
	}
	if len(e.Args) == 1 {
		if _, several := l.Info.TypeOf(e.Args[0]).(*types.Tuple); several {
			n.Args[1] = node(ir.Spread, node(ir.Lose, n.Args[1])) // f(g())
			return n
		}
	}
	n.Uses = l.record(l.usesOf(e)...)
	return n
}

// allocated lowers new(T) and new(value).
func (l *lowerer) allocated(operand ast.Expr) *ir.Node {
	tv := l.Info.Types[operand]
	switch {
	case !isStruct(tv.Type):
		return node(ir.Lose, l.value(operand))
	case tv.IsType():
		return l.emptyStruct(tv.Type)
	}
	return l.value(operand)
}

func (l *lowerer) conversion(operand ast.Expr, to types.Type) *ir.Node {
	from := l.Info.TypeOf(operand)
	if types.IsInterface(to) || types.Identical(core(from), core(to)) && !isStruct(to) {
		return l.value(operand)
	}
	return node(ir.Lose, l.value(operand))
}

func (l *lowerer) made(e *ast.CallExpr) *ir.Node {
	var empty *ir.Node
	switch core(l.Info.TypeOf(e)).(type) {
	case *types.Map:
		empty = node(ir.Map)
	case *types.Slice:
		if length := l.Info.Types[e.Args[1]].Value; length != nil && constant.Sign(length) == 0 {
			empty = node(ir.List)
		} else {
			return node(ir.Sized, l.values(e.Args[1:])...)
		}
	}
	sizes := node(ir.Unknown, l.values(e.Args[1:])...)
	if empty == nil {
		return sizes
	}
	return node(ir.Then, sizes, empty) // a size may be read from d
}

// core returns the underlying type of t or, for a type parameter with a
// constraint such as ~string or ~map[K]V, that of all its arguments.
func core(t types.Type) types.Type {
	constraint, ok := t.Underlying().(*types.Interface)
	if !ok || constraint.NumEmbeddeds() != 1 {
		return t.Underlying()
	}
	union, ok := constraint.EmbeddedType(0).(*types.Union)
	if !ok || union.Len() != 1 {
		return constraint
	}
	return union.Term(0).Type().Underlying()
}

func isStruct(t types.Type) bool {
	_, ok := t.Underlying().(*types.Struct)
	return ok
}

func isError(t types.Type) bool {
	name := source.TypeName(t)
	return name == "error" || name == ir.SDK+"/diag.Diagnostics"
}

func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}
