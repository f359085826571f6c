package fit_test

import (
	"encoding/json"
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/tfvalue/tfvalue/vet/internal/fit"
	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/lower"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// The library's own tests run this table too. Its README has the format.
const table = "../../../internal/bind/testdata/fields"

func TestTheSharedTableOfFields(t *testing.T) {
	if _, err := os.Stat(table); err != nil {
		t.Skip("the library is not beside this module")
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: table}, ".")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal(err)
	}
	info, count := loaded[0].TypesInfo, 0
	for _, file := range loaded[0].Syntax {
		for n := range ast.Preorder(file) {
			if literal, ok := n.(*ast.CompositeLit); ok && strings.HasSuffix(info.TypeOf(literal).String(), "/fields.Case") && literal.Type == nil {
				c := readCase(info, literal)
				t.Run(c.text["Name"], c.run)
				count++
			}
		}
	}
	if count < 100 {
		t.Errorf("found only %d cases", count)
	}
}

type testCase struct {
	text   map[string]string // the fields that are strings
	goType *ir.Type
	rules  fit.Rules
}

func readCase(info *types.Info, literal *ast.CompositeLit) testCase {
	c := testCase{text: make(map[string]string), rules: fit.Rules{Names: make(map[string]string)}}
	text := func(e ast.Expr) string { return constant.StringVal(info.Types[e].Value) }
	pointee := func(e ast.Expr) types.Type { return info.TypeOf(e).(*types.Pointer).Elem() }
	for _, element := range literal.Elts {
		pair := element.(*ast.KeyValueExpr)
		switch name := pair.Key.(*ast.Ident).Name; name {
		case "Go":
			c.goType = lower.Describe(pointee(pair.Value))
		case "Names":
			for _, entry := range pair.Value.(*ast.CompositeLit).Elts {
				c.rules.Names[text(entry.(*ast.KeyValueExpr).Key)] = text(entry.(*ast.KeyValueExpr).Value)
			}
		case "Via":
			for _, via := range pair.Value.(*ast.CompositeLit).Elts {
				f := pointee(via).(*types.Signature)
				c.rules.Vias = append(c.rules.Vias, fit.Via{Through: lower.Describe(f.Params().At(0).Type()), Field: lower.Describe(f.Results().At(0).Type())})
			}
		default:
			c.text[name] = text(pair.Value)
		}
	}
	return c
}

func (c testCase) run(t *testing.T) {
	var ctyType any
	if err := json.Unmarshal([]byte(strings.ReplaceAll(c.text["Type"], "'", `"`)), &ctyType); err != nil {
		t.Fatal(err)
	}
	attr := attrOf(ctyType)
	for _, c.rules.Reads = range map[string][]bool{"": {true, false}, "read": {true}, "write": {false}, "set": {false}}[c.text["Only"]] {
		result := c.rules.Check(c.goType, attr, "")
		var first fit.Misfit
		if len(result.Misfits) > 0 {
			first = result.Misfits[0]
		}
		if string(first.Kind) != c.text["Error"] {
			t.Fatalf("reading: %t: want the error %q, got %+v", c.rules.Reads, c.text["Error"], result.Misfits)
		}
		for word := range strings.FieldsSeq(c.text["Mentions"]) {
			if !strings.Contains(first.Text, word) {
				t.Errorf("%q does not mention %s", first.Text, word)
			}
		}
		var fields []string
		for _, path := range slices.Sorted(maps.Keys(result.Fields)) {
			if !strings.Contains(path, ".") {
				fields = append(fields, path+"="+result.Fields[path])
			}
		}
		if got := strings.Join(fields, " "); first.Kind == "" && attr.Kind == model.Object && got != c.text["Fields"] {
			t.Errorf("reading: %t: want the fields %q, got %q", c.rules.Reads, c.text["Fields"], got)
		}
	}
}

var kinds = map[any]model.Kind{
	"bool": model.Bool, "number": model.Float, "string": model.String,
	"list": model.List, "set": model.Set, "map": model.Map, "object": model.Object,
}

// attrOf reads a type in cty's JSON.
func attrOf(ctyType any) *model.Attr {
	pair, ok := ctyType.([]any)
	if !ok {
		return &model.Attr{Kind: kinds[ctyType]}
	}
	attr := &model.Attr{Kind: kinds[pair[0]], Attrs: make(map[string]*model.Attr)}
	if attr.Kind != model.Object {
		attr.Elem = attrOf(pair[1])
		return attr
	}
	for name, inner := range pair[1].(map[string]any) {
		attr.Attrs[name] = attrOf(inner)
	}
	return attr
}
