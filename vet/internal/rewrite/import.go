package rewrite

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/token"
	"path"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"
)

// importName returns what the file calls the package, or can call it.
func (f *file) importName(importPath string) string {
	for _, spec := range f.syntax.Imports {
		pkg := f.Info.PkgNameOf(spec)
		if pkg != nil && pkg.Imported().Path() == importPath && pkg.Name() != "_" && pkg.Name() != "." {
			return pkg.Name()
		}
	}
	name := path.Base(importPath)
	for i := 2; mentions(f.syntax, name) || f.lookUp(name, f.syntax.Name.End()) != nil; i++ {
		name = path.Base(importPath) + strconv.Itoa(i)
	}
	return name
}

// qualified returns the name of a function of the package, which the file is then to import.
func (e editor) qualified(importPath, function string) string {
	e.imports[e.file] = append(e.imports[e.file], importPath)
	return e.importName(importPath) + "." + function
}

// addImport adds the package to the new syntax of f, if that names it.
func (f *file) addImport(syntax *ast.File, importPath string) {
	name := f.importName(importPath)
	if f.lookUp(name, f.syntax.Name.End()) != nil || !mentions(syntax, name) {
		return
	}
	if name == path.Base(importPath) {
		name = ""
	}
	astutil.AddNamedImport(f.Fset, syntax, name, importPath)
}

// removeImportAt removes the import at pos, which only the code that has gone had used.
func (f *file) removeImportAt(syntax *ast.File, pos token.Pos) {
	spec := syntax.Imports[slices.IndexFunc(syntax.Imports, func(spec *ast.ImportSpec) bool { return spec.Pos() <= pos && pos < spec.End() })]
	name := ""
	if spec.Name != nil {
		name = spec.Name.Name
	}
	importPath, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
	astutil.DeleteNamedImport(f.Fset, syntax, name, importPath)
}

var byteOrderMark = []byte("\ufeff")

// format returns the text of the new syntax, with the line endings and the byte order mark of the old.
func (f *file) format(syntax *ast.File) ([]byte, error) {
	var printed bytes.Buffer
	if err := format.Node(&printed, f.Fset, syntax); err != nil {
		return nil, err
	}
	// The positions of added imports are made up, so only a second pass settles the layout.
	out, err := format.Source(printed.Bytes())
	if err != nil {
		return nil, err
	}
	if 2*bytes.Count(f.text, []byte("\r\n")) > bytes.Count(f.text, []byte("\n")) {
		out = bytes.ReplaceAll(out, []byte("\n"), []byte("\r\n"))
	}
	if bytes.HasPrefix(f.text, byteOrderMark) {
		out = slices.Concat(byteOrderMark, out)
	}
	return out, nil
}
