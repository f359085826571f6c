package value_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/value"
)

func TestAnErrorGivesItsPathAsTextAndAsCty(t *testing.T) {
	_, err := value.Get[string](flat(sample), "rule.0.port")
	located, ok := err.(*value.Error)
	if !ok {
		t.Fatalf("got a %T", err)
	}
	if want := cty.GetAttrPath("rule").IndexInt(0).GetAttr("port"); !located.CtyPath().Equals(want) {
		t.Errorf("CtyPath: got %#v", located.CtyPath())
	}
	if got := located.Unwrap().Error(); got != "wrong type: want string, have number" {
		t.Errorf("Unwrap: got %s", got)
	}
}

type retryable struct{ *value.Error }

type ownWords struct{ retryable }

func (ownWords) Error() string { return "try again" }

func TestAnyErrorCanBeGivenAPath(t *testing.T) {
	_, located := value.Get[int](flat(port("1")), "port.x")
	joined := errors.Join(errors.New("one"), errors.New("two"))
	for _, test := range []struct {
		err  error
		want []string
	}{
		{joined, []string{"name: one", "name: two"}},
		{fmt.Errorf("reading: %w", joined), []string{"name: reading: one", "name: reading: two"}},
		{fmt.Errorf("%w, twice", joined), []string{"name: one\ntwo, twice"}},
		{fmt.Errorf("%w and %w", value.ErrType, value.ErrRange), []string{"name: wrong type and out of range"}},
		{located, []string{"name." + located.Error()}},
		{ownWords{}, []string{"name: try again"}},
		{(*value.Error)(nil), []string{"name: <nil>"}},
	} {
		err := paths.FailEach(test.err, paths.Attr("name")).Err()
		var got []string
		for _, e := range err.(interface{ Unwrap() []error }).Unwrap() {
			got = append(got, e.Error())
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
