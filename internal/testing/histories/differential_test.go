package histories_test

import (
	"flag"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

var underCLI = flag.Bool("cli", false, "take the histories that have an Extension under the real CLI")

// rareSeeds each need a rule that none of the first seeds does.
var rareSeeds = []int{
	50, 82, 192, 238, 242, 387, 418, 479, 536, 570, 598, 669, 784, 950, 975,
	1406, 1515, 1563, 1743, 1760, 1904, 2030, 2085, 2381, 2412, 2493, 2550, 2812,
}

func TestAnExtensionNeverMakesThingsWorse(t *testing.T) {
	narrow := draw.All()
	narrow.NullAgainstZero = true
	returning := narrow
	returning.Returns = true
	for name, features := range map[string]draw.Features{"wide": draw.All(), "narrow": narrow, "returning": returning} {
		for _, client := range clients {
			t.Run(fmt.Sprintf("%s/%s", name, client), func(t *testing.T) {
				t.Parallel()
				draw.Check(t, features, 50, func(c draw.Case) error { return compare(t, c, client) }, rareSeeds...)
			})
		}
	}
}

// A hash only finds candidates, so no answer may depend on it. Making them collide is
// global, so this test is not parallel.
func TestHistoriesHoldWhenAllHashesCollide(t *testing.T) {
	defer tree.CollideAllHashes()()
	draw.Check(t, draw.All(), 40, func(c draw.Case) error { return compare(t, c, clients[c.Seed%len(clients)]) })
}

// An outcome is what a step led to.
type outcome struct {
	sdktest.Step
	api      api          // after the step
	sent     bool         // false for an update that its resolved unknowns have made needless
	nextPlan sdktest.Step // of the same configuration, if the step should have settled it
}

func (w *world) outcomeOf(step draw.Step) outcome {
	o := outcome{Step: w.take(step), api: w.snapshot(), sent: w.hasSent()}
	if step.Op == draw.Apply && !step.NoRefresh && o.Err() == nil {
		o.nextPlan = w.driver.Plan(w.knownSource())
	}
	return o
}

func (o outcome) panicked() bool {
	return failsWith(o.Step, errPanic) || failsWith(o.nextPlan, errPanic)
}

// compare takes a history through a world that never has the Extension, and through
// one that has it where the steps say so.
func compare(t *testing.T, c draw.Case, client client) error {
	plain, opted := newWorld(c.Schema, api{client: client}, true), newWorld(c.Schema, api{client: client}, c.Steps[0].Plain)
	plain.driver = tofutest.InProcess(t, plain.server(), "", typeName)
	if *underCLI {
		cli := tofutest.NewResource(t, opted.server(), "", typeName)
		defer cli.Close()
		opted.driver = cli
	} else {
		opted.driver = tofutest.InProcess(t, opted.server(), "", typeName)
	}
	judge := newJudge(c.Schema)
	var last trial
	for i, step := range withLastApply(c.Steps) {
		last = trial{step: step, fromHere: opted.plainFromHere(t, step)}
		last.fromScratch = func() outcome {
			fresh := newWorld(c.Schema, api{client: client}, true)
			fresh.driver = tofutest.InProcess(t, fresh.server(), "", typeName)
			return fresh.outcomeOf(withoutExtension(step))
		}
		last.plain, last.opted = plain.outcomeOf(withoutExtension(step)), opted.outcomeOf(step)
		if last.plain.panicked() || last.opted.panicked() && last.fromHere().panicked() {
			return draw.ErrSkip
		}
		if v := judge.judge(last); v != nil {
			v.Detail = fmt.Sprintf("%s: %s", stepName(c, i), v.Detail)
			return *v
		}
	}
	if !last.opted.nextPlan.Planned.Available() {
		return nil // Terraform would plan this configuration before it destroys
	}
	if err := opted.driver.Destroy().Err(); err != nil && plain.driver.Destroy().Err() == nil {
		return draw.Violation{Rule: "added error", Detail: err.Error()}
	}
	return nil
}

func withoutExtension(step draw.Step) draw.Step {
	step.Plain = true
	return step
}

// withLastApply ends a history by applying its last configuration with the
// Extension, and with nothing in the way.
func withLastApply(steps []draw.Step) []draw.Step {
	var last draw.Step
	for _, step := range steps {
		if step.Op == draw.Apply {
			last = draw.Step{Config: step.Config, Ignore: step.Ignore}
		}
	}
	return append(slices.Clip(steps), last)
}

func stepName(c draw.Case, i int) string {
	if i == len(c.Steps) {
		return "on applying the last configuration again"
	}
	return fmt.Sprintf("in step %d", i+1)
}

// plainFromHere returns what the step would lead to with no Extension, from the
// state and the API that w has now. It is worked out only if it is asked for.
func (w *world) plainFromHere(t *testing.T, step draw.Step) func() outcome {
	stored, api := w.driver.Stored(), w.snapshot()
	return sync.OnceValue(func() outcome {
		fork := newWorld(w.schema, api, true)
		fork.driver = tofutest.InProcessFrom(t, stored, fork.server(), typeName)
		return fork.outcomeOf(withoutExtension(step))
	})
}
