package rewrite

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A helper is a function of the provider to which data may be passed.
type helper struct {
	file       *file
	decl       *ast.FuncDecl
	signature  *types.Signature
	references []reference

	// isPinned says that it may have callers that were not seen: tests, files for
	// other build tags, other packages, or an interface.
	isPinned bool
}

// A reference is a mention of a helper.
type reference struct {
	file *file
	name *ast.Ident
	call *ast.CallExpr // nil if it is not called there
}

func (c *converter) findHelpers() error {
	unseen, err := c.namesInOtherFiles()
	if err != nil {
		return err
	}
	abstract := c.interfaceMethods()
	for _, f := range c.files {
		for _, decl := range f.syntax.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Body == nil || !f.editable {
				continue
			}
			function := f.Info.Defs[decl.Name].(*types.Func)
			isPinned := decl.Recv != nil && abstract[function.Name()] || unseen[scopedName(f.name, function.Name())] || function.Exported() && !c.Survey.IsWhole()
			c.helpers[function] = &helper{file: f, decl: decl, signature: function.Signature(), isPinned: isPinned}
		}
	}
	for _, f := range c.files {
		for n := range ast.Preorder(f.syntax) {
			id, _ := n.(*ast.Ident)
			if function, ok := f.Info.Uses[id].(*types.Func); ok && c.helpers[function.Origin()] != nil {
				h := c.helpers[function.Origin()]
				h.references = append(h.references, reference{f, id, f.callOf(id)})
			}
		}
	}
	return nil
}

// interfaceMethods returns the names of the methods of the interfaces that the packages name.
func (c *converter) interfaceMethods() map[string]bool {
	names := make(map[string]bool)
	for _, x := range c.Packages {
		for _, tv := range x.Info.Types {
			if i, ok := tv.Type.Underlying().(*types.Interface); ok && tv.IsType() {
				for method := range i.Methods() {
					names[method.Name()] = true
				}
			}
		}
	}
	return names
}

func (f *file) callOf(id *ast.Ident) *ast.CallExpr {
	var function ast.Expr = id
	if selector, ok := f.Parent(id).(*ast.SelectorExpr); ok {
		if s := f.Info.Selections[selector]; s != nil && s.Kind() == types.MethodExpr {
			return nil // its arguments are shifted by the receiver
		}
		function = selector
	}
	switch instance := f.Parent(function).(type) {
	case *ast.IndexExpr, *ast.IndexListExpr:
		function = instance.(ast.Expr)
	}
	if call, ok := f.Parent(function).(*ast.CallExpr); ok && call.Fun == function {
		return call
	}
	return nil
}

// scopedName returns a key for a name in a file. An exported one may mean the same anywhere.
func scopedName(file, name string) string {
	if token.IsExported(name) {
		return name
	}
	return filepath.Join(filepath.Dir(file), name)
}

// namesInOtherFiles returns the scoped names in the Go files that are not compiled here.
func (c *converter) namesInOtherFiles() (map[string]bool, error) {
	done := make(map[string]bool)
	var roots []string
	for _, f := range c.files {
		done[f.name] = true
		if f.editable {
			roots = append(roots, filepath.Dir(f.name))
		}
	}
	if c.Root != "" {
		roots = []string{c.Root}
	}

	names := make(map[string]bool)
	for _, root := range slices.Compact(roots) {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || path == root || done[path]:
				return err
			case entry.IsDir() && (c.Root == "" || entry.Name() == "vendor" || entry.Name()[0] == '.'):
				return filepath.SkipDir
			case entry.IsDir() || !strings.HasSuffix(path, ".go"):
				return nil
			}
			return addNames(names, path)
		})
		if err != nil {
			return nil, err
		}
	}
	return names, nil
}

func addNames(names map[string]bool, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(path, -1, len(text)), text, nil, 0)
	for _, kind, name := s.Scan(); kind != token.EOF; _, kind, name = s.Scan() {
		if kind == token.IDENT {
			names[scopedName(path, name)] = true
		}
	}
	return nil
}

// helperOf returns the helper of which v is a parameter, and which one it is.
func (f *file) helperOf(v *types.Var) (*helper, int) {
	decl, ok := f.TopLevel(f.Declaration(v)).(*ast.FuncDecl)
	if !ok {
		return nil, 0
	}
	h := f.helpers[f.Info.Defs[decl.Name].(*types.Func)]
	i := slices.Index(slices.Collect(h.signature.Params().Variables()), v)
	if i < 0 {
		return nil, 0 // it is a parameter of a function literal
	}
	return h, i
}

// requireFeeds lets w fall unless each caller of h passes a flow for parameter i.
func (h *helper) requireFeeds(i int, w *web) {
	if h.isPinned || len(h.references) == 0 {
		h.file.stop(w, pinnedHelper, h.decl.Name)
	}
	for _, r := range h.references {
		if r.call == nil || i >= len(r.call.Args) || !r.file.fed[r.call.Args[i]] {
			r.file.stop(w, sharedHelper, r.name)
		}
	}
}

// passTo follows argument i of a call into the helper.
func (f *file) passTo(h *helper, call *ast.CallExpr, i int, fl flow) {
	params := h.signature.Params()
	isShifted := len(call.Args) > params.Len() && !h.signature.Variadic() // a method expression
	if isShifted || h.signature.Variadic() && i >= params.Len()-1 || params.At(i).Name() == "" {
		f.intoInterface(call, fl)
		return
	}
	f.fed[call.Args[i]] = true

	// Some callers can do without a helper that keeps its type. A scalar still fits
	// an any, and what a copier does can be written in place.
	inside := fl
	copier, isCopier := h.asCopier(fl.shape)
	if isCopier || fl.form == scalar && !fl.isElement {
		inside.web = f.newWeb()
		inside.web.needs = []*web{fl.web}
	}
	if isCopier {
		f.inlineCopier(copier, call, fl, inside.web)
	}
	h.file.carry(params.At(i), inside)
}

// retype gives the parameter v, which field declares, the type of s.
func (e editor) retype(field *ast.Field, v *types.Var, s shape) {
	e.newTypes[v] = e.typeOf(s)
	e.replaceLater(field, func() string {
		typeOf := func(name *ast.Ident) string {
			if t, ok := e.newTypes[e.Variable(name)]; ok {
				return t
			}
			return e.render(field.Type)
		}
		var params []string
		for i, name := range field.Names {
			param := e.render(name)
			if i+1 == len(field.Names) || typeOf(name) != typeOf(field.Names[i+1]) {
				param += " " + typeOf(name)
			}
			params = append(params, param)
		}
		return strings.Join(params, ", ")
	})
}

// removeUnusedHelpers removes the copiers whose every call has been written in place.
func (d *draft) removeUnusedHelpers() {
	for _, h := range d.helpers {
		isNeeded := func(r reference) bool { return !d.inlined[r.call] }
		if !h.isPinned && len(h.references) > 0 && !slices.ContainsFunc(h.references, isNeeded) {
			editor{d, h.file, nil}.remove(h.decl)
			d.removedHelpers++
		}
	}
}
