package rewrite

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

const packageName = "tfvalue"

// chooseName settles what the file calls package tfvalue, and how to import it.
func (r *rewriter) chooseName() {
	for _, spec := range r.file.Imports {
		pkg := r.Info.PkgNameOf(spec)
		if pkg != nil && pkg.Imported().Path() == ir.Library && pkg.Name() != "_" && pkg.Name() != "." {
			r.name = pkg.Name()
			return
		}
	}

	taken := make(map[string]bool)
	for n := range ast.Preorder(r.file) {
		if id, ok := n.(*ast.Ident); ok && strings.HasPrefix(id.Name, packageName) {
			taken[id.Name] = true
		}
	}
	r.name = packageName
	for i := 2; taken[r.name] || r.lookUp(r.name, r.file.Name.End()) != nil; i++ {
		r.name = packageName + strconv.Itoa(i)
	}
	spec := strconv.Quote(ir.Library)
	if r.name != packageName {
		spec = r.name + " " + spec
	}
	r.importing = []survey.Edit{r.resolve(r.importEdit(spec))}
}

// importEdit puts spec among the imports of other people's modules. Formatting then sorts it in.
func (r *rewriter) importEdit(spec string) edit {
	var last *ast.GenDecl
	for _, decl := range r.file.Decls {
		imports, ok := decl.(*ast.GenDecl)
		if !ok || imports.Tok != token.IMPORT {
			continue
		}
		last = imports
		for _, neighbour := range imports.Specs {
			neighbour := neighbour.(*ast.ImportSpec)
			if imports.Lparen.IsValid() && r.isThirdParty(neighbour) {
				return insertion(start(neighbour, neighbour.Doc), spec+"\n\t")
			}
		}
	}
	switch {
	case last == nil:
		first := r.file.Decls[0]
		return insertion(start(first, docOf(first)), "import "+spec+"\n\n")
	case last.Lparen.IsValid():
		return insertion(last.Rparen, "\n\t"+spec+"\n")
	}
	return insertion(start(last, last.Doc), "import "+spec+"\n")
}

func (r *rewriter) isThirdParty(spec *ast.ImportSpec) bool {
	host, _, _ := strings.Cut(spec.Path.Value, "/")
	return strings.Contains(host, ".")
}

func insertion(pos token.Pos, text string) edit { return edit{pos, pos, text} }

// start returns where n begins, with its comment.
func start(n ast.Node, doc *ast.CommentGroup) token.Pos {
	if doc != nil {
		return doc.Pos()
	}
	return n.Pos()
}

func docOf(decl ast.Decl) *ast.CommentGroup {
	if f, ok := decl.(*ast.FuncDecl); ok {
		return f.Doc
	}
	return decl.(*ast.GenDecl).Doc
}
