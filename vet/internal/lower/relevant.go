package lower

import (
	"go/types"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/source"
)

// isRelevant reports whether a value of type t may hold a schema, a d, or a
// function that takes or returns one.
func (l *lowerer) isRelevant(t types.Type) bool {
	if _, isBasic := t.(*types.Basic); t == nil || isBasic {
		return false
	}
	if relevant, ok := l.relevance[t]; ok {
		return relevant
	}
	seen := make(map[types.Type]bool)
	if l.reaches(t, seen) {
		l.relevance[t] = true
		return true
	}
	for part := range seen {
		l.relevance[part] = false // the search has been through all of each
	}
	return false
}

// reaches searches the parts of t. It caches nothing itself, because inside a
// cycle of types an answer is not final.
func (l *lowerer) reaches(t types.Type, seen map[types.Type]bool) bool {
	if relevant, ok := l.relevance[t]; ok {
		return relevant
	}
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t := t.(type) {
	case *types.TypeParam:
		return true
	case *types.Alias:
		return l.reaches(types.Unalias(t), seen)
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg != nil && hasSchemaTypes(pkg.Path()) {
			return true
		}
		return l.reaches(t.Underlying(), seen)
	case interface{ Elem() types.Type }:
		return l.reaches(t.Elem(), seen)
	case *types.Signature:
		return l.reaches(t.Params(), seen) || l.reaches(t.Results(), seen)
	case *types.Tuple:
		for v := range t.Variables() {
			if l.reaches(v.Type(), seen) {
				return true
			}
		}
	case *types.Struct:
		for field := range t.Fields() {
			if l.reaches(field.Type(), seen) {
				return true
			}
		}
	case *types.Interface:
		for method := range t.Methods() {
			if looksLikeDataMethod(method) || l.reaches(method.Type(), seen) {
				return true
			}
		}
	}
	return false
}

// mayBeData reports whether t is a type that d.Get gives, or one in which code
// builds blocks for d.Set.
func mayBeData(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Interface:
		return t.Empty()
	case *types.Slice:
		return mayBeBlock(t.Elem()) || isAny(t.Elem())
	case *types.Map, *types.Named:
		return mayBeBlock(t)
	}
	return false
}

// mayBeBlock reports whether t is a map from names to values.
func mayBeBlock(t types.Type) bool {
	m, ok := t.Underlying().(*types.Map)
	if !ok || !isText(m.Key()) {
		return false
	}
	switch m.Elem().Underlying().(type) {
	case *types.Basic, *types.Slice:
		return true
	}
	return isAny(m.Elem())
}

func isText(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

func isAny(t types.Type) bool {
	i, ok := types.Unalias(t).(*types.Interface)
	return ok && i.Empty()
}

func hasSchemaTypes(path string) bool {
	return path == ir.Schema || path == ir.SDKv2 || path == ir.Value || path == ir.Library || path == ir.Convert || path == ir.Library+"/types"
}

// dataSignatures are those of the methods of d that take keys. An interface
// with one of them may be standing for a d.
var dataSignatures = map[string]string{
	"Get":              "string:any",
	"GetOk":            "string:anybool",
	"GetOkExists":      "string:anybool",
	"GetChange":        "string:anyany",
	"HasChange":        "string:bool",
	"HasChanges":       "[]string:bool",
	"HasChangeExcept":  "string:bool",
	"HasChangesExcept": "[]string:bool",
	"NewValueKnown":    "string:bool",
	"Set":              "stringany:error",
	"SetNew":           "stringany:error",
	"SetNewComputed":   "string:error",
	"ForceNew":         "string:error",
	"Clear":            "string:error",
}

func looksLikeDataMethod(method *types.Func) bool {
	want, ok := dataSignatures[method.Name()]
	if !ok {
		return false
	}
	var got strings.Builder
	for v := range method.Signature().Params().Variables() {
		got.WriteString(source.Canonical(v.Type()))
	}
	got.WriteString(":")
	for v := range method.Signature().Results().Variables() {
		got.WriteString(source.Canonical(v.Type()))
	}
	return got.String() == want
}
