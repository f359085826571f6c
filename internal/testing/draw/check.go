package draw

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

var (
	seedFlag     = flag.Int("seed", -1, "run only this seed of each random test")
	fromFlag     = flag.Int("from", 0, "the first seed of each random test")
	seedsFlag    = flag.Int("seeds", 0, "how many seeds each random test runs, in place of its own number")
	failuresFlag = flag.Int("failures", 3, "how many failures each random test shrinks and prints before it stops")
	shrinkFlag   = flag.Bool("shrink", true, "shrink a random case that fails")
)

// ErrSkip is what a property returns, or wraps, for a case that the plain SDK
// cannot take.
var ErrSkip = errors.New("the plain SDK cannot take this case")

// A Violation is an error that names the rule that was broken. Shrinking keeps to
// that rule, so that one fault does not turn into another.
type Violation struct{ Rule, Detail string }

func (v Violation) Error() string { return v.Rule + ": " + v.Detail }

// Check runs a property on the cases of so many seeds, and then of some further ones, and
// prints the smallest form of those that fail. The property is run again and again while a case shrinks, so
// it must report only by its result. Under -short only the first few of each are run.
//
// A panic is a failure, unless the SDK panics on the case with none of our code,
// or in a call that the test itself makes. Then the seed is skipped, and more than a few skips fail the test.
func Check(t testing.TB, features Features, seeds int, property func(Case) error, further ...int) {
	t.Helper()
	seeds, further = fixture.Seeds(seeds), further[:fixture.Seeds(len(further))]
	if *seedsFlag > 0 {
		seeds, further = *seedsFlag, nil
	}
	var all []int
	for i := range seeds {
		all = append(all, *fromFlag+i)
	}
	all = append(all, further...)
	if *seedFlag >= 0 {
		all = []int{*seedFlag}
	}
	var ran, failed int
	var skipped []int
	for ; ran < len(all) && failed < *failuresFlag; ran++ {
		c := New(all[ran], features)
		switch err := try(c, property); {
		case errors.Is(err, ErrSkip):
			skipped = append(skipped, c.Seed)
		case err != nil:
			failed++
			c, err = smallest(c, err, property)
			t.Errorf("-seed %d\n%s\n%v", c.Seed, c, err)
		}
	}
	t.Logf("%d seeds: %d failed, %d skipped %v", ran, failed, len(skipped), skipped)
	if limit := 2 + ran/25; len(skipped) > limit {
		t.Errorf("%d of %d seeds were skipped, and at most %d may be", len(skipped), ran, limit)
	}
}

func smallest(c Case, failure error, property func(Case) error) (Case, error) {
	if !*shrinkFlag {
		return c, failure
	}
	printed := c.String()
	c = shrink(c, func(candidate Case) bool {
		// Values of fields that are gone can be dropped without a run.
		if candidate.String() == printed {
			return true
		}
		err := try(candidate, property)
		if err == nil || errors.Is(err, ErrSkip) || ruleOf(err) != ruleOf(failure) {
			return false
		}
		failure, printed = err, candidate.String()
		return true
	})
	return c, failure
}

func ruleOf(err error) string {
	var v Violation
	errors.As(err, &v)
	return v.Rule
}

func try(c Case, property func(Case) error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = Violation{"panic", fmt.Sprintf("%v\n%s", p, debug.Stack())}
			if isInACallOfTheTest() || plainSDKPanics(c) {
				err = ErrSkip
			}
		}
	}()
	return property(c)
}

// isInACallOfTheTest reports whether the panic under way is the SDK's, in a call that
// test code has made to it. It is for a deferred function.
func isInACallOfTheTest() (verdict bool) {
	callers := make([]uintptr, 256)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	var isAtPanic, inSDK bool
	for more := true; more; {
		var frame runtime.Frame
		switch frame, more = frames.Next(); {
		case frame.Function == "runtime.gopanic": // if it was raised anew, the last is its origin
			isAtPanic, inSDK = true, false
		case strings.HasPrefix(frame.Function, "github.com/hashicorp/"):
			inSDK = true
		case isAtPanic && !strings.HasPrefix(frame.Function, "runtime."):
			isTest := strings.HasSuffix(frame.File, "_test.go") || strings.Contains(frame.Function, "/internal/testing/")
			isAtPanic, verdict = false, inSDK && isTest
		}
	}
	return verdict
}

// plainSDKPanics applies each configuration with callbacks that only echo.
func plainSDKPanics(c Case) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	plain := c.Schema.Plain()
	echo := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("id")
		for _, f := range plain {
			_ = d.Set(f.Name, d.Get(f.Name)) // only a panic matters
		}
		return nil
	}
	resource := plain.Resource()
	resource.CreateContext, resource.ReadContext, resource.UpdateContext, resource.DeleteContext = echo, echo, echo, schema.NoopContext
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": resource}}
	r := fixture.Must(sdktest.New(provider.GRPCProvider(), "")).Resource("test_thing")
	for _, step := range c.Steps {
		if step.Op == Apply {
			step.Ignore = nil // which could hide the value that the SDK panics on
			r.Apply(plain.Source(step))
		}
	}
	return false
}
