package histories_test

import (
	"slices"
	"testing"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestSdktestAgreesWithTheCLI(t *testing.T) {
	t.Parallel()
	tofutest.Find(t)
	draw.Check(t, draw.All(), 6, func(c draw.Case) error {
		w := newWorld(c.Schema, api{client: clients[c.Seed%len(clients)]}, c.Steps[0].Plain)
		w.strictPlan, w.strictApply = c.Seed%5 == 3, c.Seed%5 == 4
		var panicked bool
		err := tofutest.Agree(t, w.server(), typeName, func(d tofutest.Driver) (steps []sdktest.Step) {
			w.driver, w.plain = d, c.Steps[0].Plain
			for _, step := range c.Steps {
				steps = append(steps, w.take(step))
			}
			// After a change of release, only the CLI has a configuration to plan first.
			if steps[len(steps)-1].Planned.Available() && d.Stored().Attributes != "" {
				steps = append(steps, d.Destroy())
			}
			panicked = panicked || slices.ContainsFunc(steps, func(s sdktest.Step) bool { return failsWith(s, errPanic) })
			return steps
		})
		if panicked {
			return draw.ErrSkip
		}
		return err
	})
}
