package bind

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/tfvalue/tfvalue/internal/bind/testdata/fields"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

func TestTheSharedTableOfFields(t *testing.T) {
	ways := map[string][]mode{
		"":      {{toGo: true}, {}, {forSet: true}},
		"read":  {{toGo: true}},
		"write": {{}, {forSet: true}},
		"set":   {{forSet: true}},
	}
	for _, c := range fields.Cases {
		t.Run(c.Name, func(t *testing.T) {
			s := fixture.Must(shape.ParseJSON(strings.ReplaceAll(c.Type, "'", `"`)))
			var via []viaTypes
			for _, f := range c.Via {
				signature := reflect.TypeOf(f).Elem()
				via = append(via, viaTypes{signature.In(0), signature.Out(0)})
			}
			if ways[c.Only] == nil {
				t.Fatalf("Only is %q", c.Only)
			}
			for _, m := range ways[c.Only] {
				m.rules = intern(c.Names, nil, false, via)
				checkCase(t, c, m.planFor(reflect.TypeOf(c.Go).Elem(), s))
			}
		})
	}
}

func checkCase(t *testing.T, c fields.Case, p *plan) {
	err := p.mistakes.Err()
	if got := kindOf(err); got != c.Error {
		t.Fatalf("%+v: want the error %q, got %q: %v", p.mode, c.Error, got, err)
	}
	for word := range strings.FieldsSeq(c.Mentions) {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%v does not mention %s", err, word)
		}
	}
	var matched []string
	for _, f := range p.fields {
		matched = append(matched, p.shape.Names[f.attr]+"="+f.goName)
	}
	if got := strings.Join(matched, " "); err == nil && p.op == opStruct && got != c.Fields {
		t.Errorf("%+v: want the fields %q, got %q", p.mode, c.Fields, got)
	}
}

func kindOf(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, paths.ErrNoAttribute):
		return "unmatched"
	case strings.Contains(err.Error(), "both stand for") || strings.Contains(err.Error(), "is spelt like"):
		return "ambiguous"
	}
	return "type"
}
