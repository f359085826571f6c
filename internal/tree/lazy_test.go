package tree_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/value"
)

func decoded(v cty.Value) tree.Value {
	codec := fixture.Must(msgpack.NewCodec(v.Type()))
	return tree.Value(fixture.Must(codec.Decode(fixture.Must(codec.Encode(value.FromCty(v))))))
}

// describe calls each method that reads content, and never Flat.
func describe(v tree.Value) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s state=%d zero=%t len=%d keys=%q children=%d", v.Kind(), v.State(), v.IsZero(), v.Len(), v.Keys(), len(v.Children()))
	switch {
	case v.State() != tree.Known:
	case v.Kind() == shape.Bool:
		fmt.Fprint(&b, " ", v.Bool())
	case v.Kind() == shape.String:
		fmt.Fprint(&b, " ", v.Text())
	case v.Kind() == shape.Number:
		fmt.Fprintf(&b, " %s", v.Number().AppendText(nil))
	}
	for i := range v.Len() {
		fmt.Fprintf(&b, " %s=(%s)", paths.Format(v.Step(i)), describe(v.Child(i)))
		if v.Kind() == shape.Map {
			fmt.Fprintf(&b, " entry=%d", v.Entry(v.Key(i)).State())
		}
	}
	return b.String()
}

func TestLazyValuesAnswerAsFlatOnes(t *testing.T) {
	for seed := range 1000 {
		r := fixture.NewRandom(seed)
		r.Unknowns = seed%2 == 0
		v := r.Value(r.Type(3))
		if got, want := describe(tree.Zclconf.View(v)), describe(decoded(v)); got != want {
			t.Fatalf("seed %d:\ngot  %s\nwant %s", seed, got, want)
		}
	}
}

func TestUnavailableValuesHaveNoContent(t *testing.T) {
	cause := errors.New("why")
	for want, v := range map[error]tree.Value{paths.ErrUnavailable: {}, cause: tree.Failed(cause)} {
		content := fmt.Sprintf("%d %t %t %q %q %d", v.Len(), v.IsZero(), v.Bool(), v.Text(), v.Key(0), v.Number().Bits)
		if content != `0 false false "" "" 0` {
			t.Errorf("got %s", content)
		}
		for _, below := range []tree.Value{v.Flat(), v.Child(0), v.Entry("k"), v.Attr("a")} {
			if below.Err() != want {
				t.Errorf("got %v, want %v", below.Err(), want)
			}
		}
	}
}

func TestAViewIsLaidOutOnce(t *testing.T) {
	set := cty.SetVal([]cty.Value{cty.ListValEmpty(cty.Bool), cty.ListVal([]cty.Value{cty.True})})
	object := tree.Zclconf.View(cty.ObjectVal(map[string]cty.Value{"set": set}))
	first := object.Child(0).Child(1)
	if again := fixture.Must(object.At("set")).Child(1); !tree.Identical(first, again) {
		t.Error("the set was laid out again")
	}
}

func TestAMalformedPathStaysSoBelowALazyChild(t *testing.T) {
	inner := tree.Zclconf.View(cty.ObjectVal(map[string]cty.Value{"b": cty.True}))
	outer := tree.Compose(shape.ObjectOf(map[string]*shape.Shape{"a": inner.Shape()}), nil, []tree.Value{inner})
	good := []string{"a.b", `a["b"]`, `["a"].b`}
	for _, path := range append(good, `["a"]b`, "a.", "a..b", `a.["b"]`) {
		if _, err := outer.At(path); (err == nil) != slices.Contains(good, path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestANameWithADotIsNoPath(t *testing.T) {
	v := decoded(cty.ObjectVal(map[string]cty.Value{
		"a":   cty.ObjectVal(map[string]cty.Value{"b": cty.StringVal("nested")}),
		"a.b": cty.StringVal("dotted"),
	}))
	for path, want := range map[string]string{"a.b": "nested", `["a.b"]`: "dotted"} {
		if got := fixture.Must(v.Scalar(path)).Text; got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestUnknownsAreFoundAtTheirPaths(t *testing.T) {
	list := cty.ListVal([]cty.Value{cty.True, cty.UnknownVal(cty.Bool)})
	v := tree.Zclconf.View(cty.ObjectVal(map[string]cty.Value{"flags": list}))
	if got := fmt.Sprint(tree.Unknowns(v).Err()); got != "flags.1: value is not known yet" {
		t.Errorf("got %s", got)
	}
	if !tree.IsWhollyKnown(tree.WithoutUnknowns(v)) {
		t.Error("an unknown was left")
	}
}
