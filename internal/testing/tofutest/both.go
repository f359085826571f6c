package tofutest

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// A Run is one pass through a scenario, with sdktest or with the real CLI.
type Run struct {
	*testing.T
	usesCLI bool
	driver  Driver
	steps   []sdktest.Step
}

// Both runs a scenario with sdktest and with the real CLI, and checks that the two
// agree on every error, action, plan and state.
func Both(t *testing.T, scenario func(*Run)) {
	t.Parallel()
	simulated, real := &Run{}, &Run{usesCLI: true}
	pass := func(r *Run) func(*testing.T) {
		return func(t *testing.T) {
			r.T = t
			scenario(r)
		}
	}
	t.Run("sdktest", pass(simulated))
	t.Run("cli", pass(real))
	bothRan := simulated.T != nil && real.T != nil && !real.Skipped()
	if t.Failed() || !bothRan {
		return
	}
	if err := disagreement(simulated.steps, real.steps); err != nil {
		t.Error(err)
	}
}

// Start begins with a resource that does not exist.
func (r *Run) Start(server tfprotov5.ProviderServer, config, typeName string) {
	r.Helper()
	if r.usesCLI {
		r.driver = NewResource(r.T, server, config, typeName)
	} else {
		r.driver = InProcess(r.T, server, config, typeName)
	}
}

// Upgrade goes on with another server and the same state.
func (r *Run) Upgrade(server tfprotov5.ProviderServer) {
	r.Helper()
	r.driver.Use(server)
}

// SkipRefresh says whether later plans and applies have -refresh=false.
func (r *Run) SkipRefresh(skip bool) { r.driver.SkipRefresh(skip) }

func (r *Run) record(step sdktest.Step) sdktest.Step {
	r.steps = append(r.steps, step)
	return step
}

func (r *Run) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// TryApply applies, and checks nothing.
func (r *Run) TryApply(body string) sdktest.Step { return r.record(r.driver.Apply(body)) }

// Apply applies, and checks the action and the state.
func (r *Run) Apply(body string, action sdktest.Action, want sdktest.Want) sdktest.Step {
	r.Helper()
	step := r.TryApply(body)
	r.must(step.Check(action, want))
	return step
}

// ApplyImporting is Apply with an import block, in place of any state.
func (r *Run) ApplyImporting(id, body string, action sdktest.Action, want sdktest.Want) sdktest.Step {
	r.Helper()
	step := r.record(r.driver.ApplyImporting(id, body))
	r.must(step.Check(action, want))
	return step
}

// TryPlan plans, and checks nothing.
func (r *Run) TryPlan(body string) sdktest.Step { return r.record(r.driver.Plan(body)) }

// Plan plans, and checks the action and the plan.
func (r *Run) Plan(body string, action sdktest.Action, want sdktest.Want) sdktest.Step {
	r.Helper()
	step := r.TryPlan(body)
	r.must(step.CheckPlan(action, want))
	return step
}

// Settle is Apply, and then a plan that must be empty.
func (r *Run) Settle(body string, action sdktest.Action, want sdktest.Want) {
	r.Helper()
	r.Apply(body, action, want)
	r.Plan(body, sdktest.None, want)
}

// Refresh refreshes, and checks the state.
func (r *Run) Refresh(want sdktest.Want) {
	r.Helper()
	r.must(r.record(r.driver.Refresh()).Check(sdktest.None, want))
}

// Import imports, and checks the state.
func (r *Run) Import(id string, want sdktest.Want) {
	r.Helper()
	r.must(r.record(r.driver.Import(id)).Check(sdktest.None, want))
}

// TryDestroy destroys, and checks nothing.
func (r *Run) TryDestroy() sdktest.Step { return r.record(r.driver.Destroy()) }

// Destroy destroys, and checks that no state is left.
func (r *Run) Destroy() {
	r.Helper()
	r.must(r.TryDestroy().Check(sdktest.Delete, sdktest.Want{"": nil}))
}
