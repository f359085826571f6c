package rewrite

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// standIn declares what a draft uses of package tfvalue, which the provider need not have yet.
const standIn = `package tfvalue

type Block struct{ _ [0]func() }

func (Block) Get[T any](string) (_ T) { return }
func (Block) Blocks(string) []Block   { return nil }

type optional[T any] struct{}

func (optional[T]) OrZero() (_ T) { return }

func Get[T any](any, string) (_ T)                                  { return }
func Blocks(any, string) []Block                                    { return nil }
func Changed(any, ...string) bool                                   { return false }
func GetChange[T any](any, string) (_ struct{ Old, New optional[T] }) { return }
func GetSetChange[T any](any, string) (_, _ []T)                    { return }
`

// slicesStandIn is the same for package slices, which the provider may not import yet.
const slicesStandIn = `package slices

func DeleteFunc[S ~[]E, E any](s S, _ func(E) bool) S { return s }
`

// A verifier type-checks a draft. It is the importer of the packages that it checks.
type verifier struct {
	*draft
	packages map[string]*types.Package
	hasFault bool
}

// verify reports whether the draft compiles and has kept its comments. If not, some webs have fallen.
func (d *draft) verify() (bool, error) {
	v := &verifier{draft: d, packages: make(map[string]*types.Package)}
	byPackage := make(map[*source.Index][]*file)
	for _, f := range d.files {
		byPackage[f.Index] = append(byPackage[f.Index], f)
		if d.touched[f.syntax] != nil {
			if err := v.parse(f); err != nil {
				return false, err
			}
		}
	}
	for _, x := range d.Packages {
		for _, pkg := range x.Pkg.Imports() {
			v.packages[pkg.Path()] = pkg
		}
	}

	isNew := make(map[string]bool)
	for _, x := range d.Packages {
		isChanged := slices.ContainsFunc(byPackage[x], func(f *file) bool { return d.drafted[f] != nil })
		if !isChanged && !slices.ContainsFunc(x.Pkg.Imports(), func(pkg *types.Package) bool { return isNew[pkg.Path()] }) {
			continue
		}
		pkg, err := v.check(x, byPackage[x])
		if err != nil {
			return false, err
		}
		// Only then can an exported helper have changed.
		if d.Root != "" {
			v.packages[pkg.Path()], isNew[pkg.Path()] = pkg, true
		}
	}
	return !v.hasFault, nil
}

func (v *verifier) parse(f *file) error {
	text := tidy(editor{v.draft, f, nil}.splice(f.syntax, f.syntax.FileStart, f.syntax.FileEnd))
	syntax, err := parser.ParseFile(f.Fset, f.name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return fmt.Errorf("the rewritten text does not parse: %w", err)
	}
	for _, importPath := range slices.Compact(append(v.imports[f], ir.Library)) {
		f.addImport(syntax, importPath)
	}
	v.drafted[f] = syntax

	kept := make(map[string]int)
	for _, group := range syntax.Comments {
		for _, c := range group.List {
			kept[strings.TrimSpace(c.Text)]++
		}
	}
	var suspects []*ast.Comment
	for _, group := range f.syntax.Comments {
		for _, c := range group.List {
			kept[strings.TrimSpace(c.Text)]--
			suspects = append(suspects, c)
		}
	}
	suspects = slices.DeleteFunc(suspects, func(c *ast.Comment) bool { return kept[strings.TrimSpace(c.Text)] >= 0 })
	for _, c := range suspects {
		holder := f.innermost(c)
		if _, isList := holder.(*ast.BlockStmt); !isList && holder != f.syntax && !v.isDead(f, holder) {
			v.blame(v.touched[holder], cause{comment, f.Position(c.Pos())})
		}
	}
	return nil
}

func (v *verifier) blame(webs []*web, c cause) {
	for _, w := range webs {
		if w != nil {
			w.fall(c)
			v.hasFault = true
		}
	}
}

func (v *verifier) check(x *source.Index, files []*file) (*types.Package, error) {
	var syntax []*ast.File
	for _, f := range files {
		syntax = append(syntax, f.syntax)
		if v.drafted[f] != nil {
			syntax[len(syntax)-1] = v.drafted[f]
		}
	}
	var faults []types.Error
	config := types.Config{Importer: v, Error: func(err error) { faults = append(faults, err.(types.Error)) }}
	pkg, _ := config.Check(x.Pkg.Path(), x.Fset, syntax, nil) // Error has had the errors

	for _, fault := range faults {
		i := slices.IndexFunc(syntax, func(s *ast.File) bool { return s.FileStart <= fault.Pos && fault.Pos <= s.FileEnd })
		isDrafted := i >= 0 && v.drafted[files[i]] != nil
		if isDrafted && strings.Contains(fault.Msg, `" imported`) && strings.HasSuffix(fault.Msg, "not used") {
			files[i].removeImportAt(syntax[i], fault.Pos)
			continue
		}
		if isDrafted {
			v.blameFault(files[i], syntax[i], fault.Pos)
		}
		if !v.hasFault {
			return nil, fmt.Errorf("the rewritten code does not compile: %w", fault)
		}
	}
	return pkg, nil
}

// blameFault blames the webs that have edited the line on which pos is in the new
// syntax of f. If none has, it blames all in that function.
func (v *verifier) blameFault(f *file, syntax *ast.File, pos token.Pos) {
	decls := slices.DeleteFunc(slices.Clone(syntax.Decls), isImport)
	i := slices.IndexFunc(decls, func(decl ast.Decl) bool { return decl.Pos() <= pos && pos < decl.End() })
	if i < 0 {
		return
	}
	old := slices.DeleteFunc(slices.Clone(f.syntax.Decls), func(decl ast.Decl) bool { return isImport(decl) || v.dead[decl] })[i]
	line := func(pos token.Pos) int { return f.Position(pos).Line }
	first, last := oldLines(f.source(old.Pos(), old.End()), tidy(editor{v.draft, f, nil}.render(old)), line(pos)-line(decls[i].Pos()))

	var webs []*web
	for n := range ast.Preorder(old) {
		if at := line(n.Pos()) - line(old.Pos()); first <= at && at <= last && v.texts[n] != nil {
			webs = append(webs, v.touched[n]...)
		}
	}
	if !slices.ContainsFunc(webs, func(w *web) bool { return w != nil }) {
		webs = v.touched[old]
	}
	v.blame(webs, cause{wontCompile, f.Position(old.Pos())})
}

// oldLines returns the lines of before that have become this line of after. All count from 0.
func oldLines(before, after string, line int) (first, last int) {
	before = strings.ReplaceAll(before, "\r\n", "\n")
	for _, edit := range udiff.Lines(before, after) {
		first = strings.Count(before[:edit.Start], "\n")
		gone, added := strings.Count(before[edit.Start:edit.End], "\n"), strings.Count(edit.New, "\n")
		switch {
		case line < first, line < first+added && gone == added:
			return line, line
		case line < first+added:
			return first, first + gone - 1
		}
		line += gone - added
	}
	return line, line
}

func isImport(decl ast.Decl) bool {
	general, ok := decl.(*ast.GenDecl)
	return ok && general.Tok == token.IMPORT
}

// Import implements types.Importer.
func (v *verifier) Import(path string) (*types.Package, error) {
	if pkg := v.packages[path]; pkg != nil {
		return pkg, nil
	}
	fset := v.Packages[0].Fset
	syntax, err := parser.ParseFile(fset, "", map[string]string{ir.Library: standIn, "slices": slicesStandIn}[path], 0)
	if err != nil {
		return nil, fmt.Errorf("%s is not loaded", path)
	}
	v.packages[path], err = new(types.Config).Check(path, fset, []*ast.File{syntax}, nil)
	return v.packages[path], err
}
