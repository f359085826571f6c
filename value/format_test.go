package value_test

import (
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// A carelessSource holds its content in plain sight, as another package's Source may.
type carelessSource struct {
	tree.Source
	content string
}

// nestings returns x in each kind of place where fmt may come upon it.
func nestings[T any](x T) []any {
	type private struct{ x T }
	type privatePointer struct{ x *T }
	type privateAny struct{ x any }
	type public struct{ X T }
	return []any{
		x, &x, []T{x}, map[string]T{"k": x}, reflect.ValueOf(x), public{x}, &public{x},
		private{x}, &private{x}, []*private{{x}}, privatePointer{&x}, privateAny{x}, privateAny{&x}, privateAny{[]T{x}},
	}
}

func printEveryWay(x any) string {
	var out strings.Builder
	for _, verb := range "vTtbcdoOqxXUeEfFgGspw" {
		for _, flags := range []string{"", "+", "#"} {
			fmt.Fprintf(&out, "%"+flags+string(verb)+"\n", x)
		}
	}
	slog.New(slog.NewTextHandler(&out, nil)).Info("", "x", x)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("", "x", x)
	return out.String()
}

// wantHidden prints v and its password in every way, and looks for each form of the secret.
func wantHidden(t *testing.T, v value.Value, forms ...string) {
	t.Helper()
	holders := nestings(v)
	if inner, err := v.At("password"); err == nil {
		holders = append(holders, nestings(inner)...)
	}
	for _, holder := range holders {
		for line := range strings.Lines(printEveryWay(holder)) {
			for _, form := range forms {
				if strings.Contains(line, form) {
					t.Fatalf("a %T prints %s", holder, line)
				}
			}
		}
	}
}

func TestNoVerbPrintsText(t *testing.T) {
	secret := cty.StringVal("s3cret")
	object := cty.ObjectVal(map[string]cty.Value{"password": secret})
	keyed := cty.MapVal(map[string]cty.Value{"s3cret": cty.True})
	values := []value.Value{fixture.Must(convert.From("s3cret", cty.String))}
	for _, v := range []cty.Value{secret, object, keyed} {
		values = append(values, value.FromCty(v), flat(v))
	}
	nothing := emptySource{}
	values = append(values, value.Value(tree.Lazy(carelessSource{nothing, "s3cret"})), value.Value(tree.Lazy(&carelessSource{nothing, "s3cret"})))
	for _, v := range values {
		wantHidden(t, v, "s3cret", fmt.Sprintf("%x", "s3cret"), fmt.Sprintf("%X", "s3cret"))
	}
}

// An emptySource answers what Format and wantHidden ask.
type emptySource struct{ tree.Source }

func (emptySource) Shape() *shape.Shape { return shape.Leaf(shape.Invalid) }

func (emptySource) At(string) (tree.Value, error) { return tree.Value{}, value.ErrNoAttribute }

func (emptySource) Scalar(string) (tree.Scalar, error) { return tree.Scalar{}, nil }

func TestFormatSaysWhatKindOfValueItIs(t *testing.T) {
	v := flat(sample)
	for want, at := range map[string]value.Value{
		"Value(string)":         fixture.Must(v.At("name")),
		"Value(null bool)":      fixture.Must(v.At("unset")),
		"Value(unknown string)": fixture.Must(v.At("later")),
		"Value(unavailable)":    {},
	} {
		if got := fmt.Sprintf("%#v", at); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if got := at.LogValue().String(); got != want {
			t.Errorf("logged %s, want %s", got, want)
		}
	}
}

func TestNoVerbPrintsANumber(t *testing.T) {
	const pin = 7316094285
	number := cty.NumberIntVal(pin)
	for _, v := range []value.Value{value.FromCty(number), flat(number), fixture.Must(convert.From(int64(pin), cty.Number))} {
		wantHidden(t, v, fmt.Sprint(int64(pin)), fmt.Sprintf("%x", int64(pin)))
	}
}
