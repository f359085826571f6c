package pass

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// A code is the fact that a package leaves for its importers. Drivers pass on
// the facts of direct imports only, so it includes the code that its own needs.
type code struct {
	Packages []packed
	Extended bool // it or one of its imports declares an Extension
}

func (*code) AFact() {}

func (c *code) String() string { return fmt.Sprintf("the code of %d packages", len(c.Packages)) }

// A packed is an ir.Package, which is decoded only if a trace enters it.
type packed struct {
	Path  string
	Needs []string
	Data  []byte
}

// A library is the code that a package's imports have left.
type library struct {
	packages map[string]packed
	extended bool
	err      error
}

func importedCode(pass *analysis.Pass) *library {
	l := &library{packages: make(map[string]packed)}
	for _, pkg := range pass.Pkg.Imports() {
		var fact code
		pass.ImportPackageFact(pkg, &fact)
		l.extended = l.extended || fact.Extended
		for _, p := range fact.Packages {
			l.packages[p.Path] = p
		}
	}
	return l
}

func (l *library) load(path string) *ir.Package {
	p, ok := l.packages[path]
	if !ok {
		return nil
	}
	pkg := new(ir.Package)
	if err := gob.NewDecoder(bytes.NewReader(p.Data)).Decode(pkg); err != nil {
		l.err = fmt.Errorf("reading the code of %s: %w", path, err)
		return nil
	}
	return pkg
}

func (l *library) export(pass *analysis.Pass, pkg *ir.Package, extended bool) error {
	own := *pkg
	own.Funcs = slices.DeleteFunc(slices.Clone(pkg.Funcs), func(f *ir.Func) bool { return f.InTest && !f.Exported })
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(own); err != nil {
		return fmt.Errorf("writing the code of %s: %w", pkg.Path, err)
	}
	l.packages[pkg.Path] = packed{pkg.Path, pkg.Needs, data.Bytes()}

	needed := make(map[string]bool)
	l.collect(pkg.Path, needed)
	fact := &code{Extended: extended}
	for _, path := range slices.Sorted(maps.Keys(needed)) {
		fact.Packages = append(fact.Packages, l.packages[path])
	}
	pass.ExportPackageFact(fact)
	return nil
}

func (l *library) collect(path string, needed map[string]bool) {
	p, ok := l.packages[path]
	if !ok || needed[path] {
		return
	}
	needed[path] = true
	for _, next := range p.Needs {
		l.collect(next, needed)
	}
}
