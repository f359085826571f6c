package tofutest

import (
	"cmp"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

type stepper interface {
	Plan(body string) sdktest.Step
	Apply(body string) sdktest.Step
	Refresh() sdktest.Step
	Import(id string) sdktest.Step
	Destroy() sdktest.Step
}

// A Run is one pass through a scenario, with sdktest or with the real CLI.
type Run struct {
	*testing.T
	real     bool
	stepper  stepper
	steps    []sdktest.Step
	typeName string
	config   string
}

// Both runs a scenario with sdktest and with the real CLI, and checks that the two
// agree on every action, plan and state.
func Both(t *testing.T, scenario func(*Run)) {
	t.Parallel()
	fake, real := &Run{}, &Run{real: true}
	t.Run("sdktest", func(t *testing.T) { fake.T = t; scenario(fake) })
	t.Run("cli", func(t *testing.T) { real.T = t; scenario(real) })
	if t.Failed() || fake.T == nil || real.T == nil || real.Skipped() {
		return
	}
	if len(fake.steps) != len(real.steps) {
		t.Fatalf("sdktest took %d steps, and the CLI %d", len(fake.steps), len(real.steps))
	}
	for i, want := range real.steps {
		got := fake.steps[i]
		if got.Action != want.Action {
			t.Errorf("%s: sdktest has action %s, and the CLI %s", want.Name, got.Action, want.Action)
		}
		for what, pair := range map[string][2]value.Value{"plan": {got.Planned, want.Planned}, "state": {got.State, want.State}} {
			if a, b := shown(pair[0]), shown(pair[1]); pair[1].Available() && !a.Equal(b) {
				x, _ := a.Cty()
				y, _ := b.Cty()
				t.Errorf("%s: the %s differs\nsdktest: %#v\nCLI:     %#v", want.Name, what, x, y)
			}
		}
	}
}

// shown drops the types of nulls and unknowns, which a plan's JSON does not have.
func shown(v value.Value) value.Value { return value.Value(untyped(tree.Value(v))) }

func untyped(v tree.Value) tree.Value {
	dynamic := shape.Leaf(shape.Dynamic)
	switch v = v.Flat(); {
	case v.State() == tree.Null:
		return tree.NullOf(dynamic)
	case v.State() == tree.Unknown:
		return tree.UnknownOf(dynamic)
	case !v.Kind().IsContainer():
		return v
	}
	children := v.Children()
	for i := range children {
		children[i] = untyped(children[i])
	}
	if v.Kind() == shape.Set {
		slices.SortFunc(children, func(a, b tree.Value) int {
			x, _ := tree.Hash(a)
			y, _ := tree.Hash(b)
			return cmp.Compare(x, y)
		})
	}
	if !v.Kind().IsMapping() {
		return tree.Compose(shape.Record(nil, slices.Repeat([]*shape.Shape{dynamic}, len(children))), nil, children)
	}
	fields := make(map[string]*shape.Shape)
	for i := range children {
		fields[v.Key(i)] = dynamic
	}
	return tree.Compose(shape.ObjectOf(fields), nil, children)
}

// Start begins with a resource that does not exist.
func (r *Run) Start(server tfprotov5.ProviderServer, config, typeName string) {
	r.Helper()
	r.typeName, r.config = typeName, config
	if r.real {
		r.stepper = NewResource(r.T, server, config, typeName)
		return
	}
	p, err := sdktest.New(server, config)
	if err != nil {
		r.Fatal(err)
	}
	r.stepper = p.Resource(typeName)
}

// Upgrade goes on with another server and the same state.
func (r *Run) Upgrade(server tfprotov5.ProviderServer) {
	r.Helper()
	if r.real {
		r.stepper.(*Resource).Use(server)
		return
	}
	stored := r.stepper.(*sdktest.Resource).Stored
	r.Start(server, r.config, r.typeName)
	r.stepper.(*sdktest.Resource).Stored = stored
}

func (r *Run) record(step sdktest.Step) sdktest.Step {
	r.steps = append(r.steps, step)
	return step
}

func (r *Run) must(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

// TryApply applies, and checks nothing.
func (r *Run) TryApply(body string) sdktest.Step { return r.record(r.stepper.Apply(body)) }

// Apply applies, and checks the action and the state.
func (r *Run) Apply(body string, action sdktest.Action, want sdktest.Want) sdktest.Step {
	r.Helper()
	step := r.TryApply(body)
	r.must(step.Check(action, want))
	return step
}

// Plan plans, and checks the action and the plan.
func (r *Run) Plan(body string, action sdktest.Action, want sdktest.Want) sdktest.Step {
	r.Helper()
	step := r.record(r.stepper.Plan(body))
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
	r.must(r.record(r.stepper.Refresh()).Check(sdktest.None, want))
}

// Import imports, and checks the state.
func (r *Run) Import(id string, want sdktest.Want) {
	r.Helper()
	r.must(r.record(r.stepper.Import(id)).Check(sdktest.None, want))
}

// TryDestroy destroys, and checks nothing.
func (r *Run) TryDestroy() sdktest.Step { return r.record(r.stepper.Destroy()) }

// Destroy destroys, and checks that no state is left.
func (r *Run) Destroy() {
	r.Helper()
	r.must(r.TryDestroy().Check(sdktest.Delete, sdktest.Want{"": nil}))
}
