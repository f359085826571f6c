package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

func (l *lowerer) composite(e *ast.CompositeLit) *ir.Node {
	t := pointee(l.Info.TypeOf(e))
	switch shape := t.Underlying().(type) {
	case *types.Struct:
		return l.structLiteral(e, t)
	case *types.Map:
		n := node(ir.Map)
		for _, element := range e.Elts {
			pair := element.(*ast.KeyValueExpr)
			key := l.value(pair.Key)
			if name := source.TypeName(shape.Elem()); name == ir.SDKv2+".Extension" || name == ir.Schema+".Schema" || source.TypeName(t) == ir.Convert+".Names" {
				l.locate(key, pair.Key)
			}
			entry := node(ir.Pair, key, l.value(pair.Value))
			entry.Uses = l.writeUse(t, pair.Key, pair.Value)
			n.Args = append(n.Args, entry)
		}
		return n
	}

	list := node(ir.List)
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			list.Op, element = ir.Lose, pair.Value
		}
		item := l.value(element)
		if item.Op == ir.String {
			l.locate(item, element) // it may be a path in an Extension
		}
		list.Args = append(list.Args, item)
	}
	if _, isParam := types.Unalias(t).(*types.TypeParam); isParam {
		list.Op = ir.Lose
	}
	return list
}

func (l *lowerer) structLiteral(e *ast.CompositeLit, t types.Type) *ir.Node {
	n := l.emptyStruct(t)
	l.locateStruct(n, e)
	for i, element := range e.Elts {
		path := []int{i}
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			_, path, _ = types.LookupFieldOrMethod(t, false, l.Pkg, pair.Key.(*ast.Ident).Name)
			element = pair.Value
		}

		// A promoted field goes into the embedded struct that emptyStruct has made.
		holder, field := n, t.Underlying().(*types.Struct).Field(path[0])
		for _, next := range path[1:] {
			isEmbedded := func(pair *ir.Node) bool { return pair.Args[0].Name == fieldName(field) }
			holder = holder.Args[slices.IndexFunc(holder.Args, isEmbedded)].Args[1]
			l.locateStruct(holder, e)
			field = field.Type().Underlying().(*types.Struct).Field(next)
		}
		key := &ir.Node{Op: ir.String, Name: fieldName(field)}
		holder.Args = append(holder.Args, node(ir.Pair, key, l.value(element)))
	}
	return n
}

// locateStruct locates the structs that findings name.
func (l *lowerer) locateStruct(n *ir.Node, e ast.Expr) {
	switch n.Name {
	case ir.Schema + ".Resource", ir.Schema + ".Provider", ir.SDKv2 + ".Extension":
		l.locate(n, e)
	}
}

// locate gives n the position of e, so that a finding can point at it.
func (l *lowerer) locate(n *ir.Node, e ast.Expr) {
	n.Mark = &ir.Mark{Pos: l.Position(e.Pos()), Silenced: l.IsSilenced(e.Pos())}
}
