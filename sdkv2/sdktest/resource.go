package sdktest

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// A Resource is one resource instance, whose state is kept between steps. It is
// not safe for concurrent use.
type Resource struct {
	// Stored is the state. Set it to start from what an earlier release wrote.
	Stored Stored

	provider  *Provider
	typeName  string
	steps     int
	variables map[string]cty.Value
}

// Stored is a resource instance as a state file has it. The zero Stored is a
// resource that does not exist.
type Stored struct {
	SchemaVersion int64
	Attributes    string // a JSON object
	Private       []byte
	Tainted       bool

	identity *tfprotov5.ResourceIdentityData
}

// Resource returns an instance of a resource type, with no state yet.
func (p *Provider) Resource(typeName string) *Resource {
	return &Resource{provider: p, typeName: typeName}
}

// Validate checks a body, as terraform validate does.
func (r *Resource) Validate(body string) Step {
	return r.step("validate", func(s *session) { s.validate(s.parse(body, r.variables).evaluate(s.work, unknown)) })
}

// Plan refreshes and plans, and stores nothing.
func (r *Resource) Plan(body string) Step {
	return r.step("plan", func(s *session) { s.plan(s.parse(body, r.variables)) })
}

// Apply refreshes, plans and applies. As with Terraform, state is stored also when
// the apply fails, and a create that fails leaves the resource tainted.
func (r *Resource) Apply(body string) Step {
	return r.step("apply", func(s *session) {
		c := s.parse(body, r.variables)
		s.plan(c)
		s.store()
		if s.Action == Replace {
			s.destroy()
		}
		if s.Action == None {
			return
		}
		// Terraform plans again once the unknowns are known.
		config := c.evaluate(s.work, known)
		s.validate(config)
		action, planned, resp := s.planChange(c, config, s.current.value)
		switch {
		case action == Replace:
			s.must(errors.New("the provider produced an inconsistent final plan: an update became a replacement"))
		case action != None:
			s.apply(s.encode(config), planned, resp.PlannedPrivate, resp.PlannedIdentity)
		}
	})
}

// Refresh reads the resource and stores the result.
func (r *Resource) Refresh() Step {
	return r.step("refresh", func(s *session) {
		s.load()
		s.store()
	})
}

// Import imports and reads the object with an id, in place of any stored state.
func (r *Resource) Import(id string) Step {
	return r.step("import", func(s *session) {
		resp := call(s.work, s.server.ImportResourceState, &tfprotov5.ImportResourceStateRequest{TypeName: r.typeName, ID: id})
		s.report(resp.Diagnostics)
		for _, imported := range resp.ImportedResources {
			if imported.TypeName == r.typeName && s.current.value.State() == tree.Null {
				s.current = instance{value: s.decode(imported.State), private: imported.Private, identity: imported.Identity}
			}
		}
		if s.refresh(); s.current.value.State() == tree.Null {
			s.must(errors.New("cannot import an object that does not exist"))
		}
		s.store()
	})
}

// Destroy refreshes and deletes the resource.
func (r *Resource) Destroy() Step {
	return r.step("destroy", func(s *session) {
		s.load()
		s.store()
		if s.Planned = value.Value(s.null()); s.current.value.State() != tree.Null {
			s.Action = Delete
			s.destroy()
		}
	})
}

// A session is the work of one step on a resource.
type session struct {
	*work
	resource *Resource
	server   tfprotov5.ProviderServer
	current  instance
}

type instance struct {
	value    tree.Value
	private  []byte
	identity *tfprotov5.ResourceIdentityData
	tainted  bool
}

func (r *Resource) step(verb string, f func(*session)) Step {
	r.steps++
	return run(fmt.Sprintf("step %d (%s %s)", r.steps, verb, r.typeName), func(w *work) {
		w.use(r.provider, r.provider.schemaOf(w, r.typeName, false))
		f(&session{w, r, r.provider.server, instance{value: w.null()}})
	})
}

// load upgrades and refreshes the stored state, as each Terraform command does.
func (s *session) load() {
	if stored := s.resource.Stored; stored.Attributes != "" {
		resp := call(s.work, s.server.UpgradeResourceState, &tfprotov5.UpgradeResourceStateRequest{
			TypeName: s.resource.typeName, Version: stored.SchemaVersion, RawState: &tfprotov5.RawState{JSON: []byte(stored.Attributes)},
		})
		s.report(resp.Diagnostics)
		s.current = instance{s.decode(resp.UpgradedState), stored.Private, stored.identity, stored.Tainted}
		s.refresh()
	}
	s.Prior, s.State = value.Value(s.current.value), value.Value(s.current.value)
}

func (s *session) refresh() {
	if s.current.value.State() == tree.Null {
		return
	}
	resp := call(s.work, s.server.ReadResource, &tfprotov5.ReadResourceRequest{
		TypeName: s.resource.typeName, CurrentState: s.encode(s.current.value), Private: s.current.private, CurrentIdentity: s.current.identity,
	})
	s.report(resp.Diagnostics)
	s.current = instance{members.WithoutNullBlocks(members.Root(s.schema), s.decode(resp.NewState)), resp.Private, resp.NewIdentity, s.current.tainted}
}

func (s *session) store() {
	if s.State = value.Value(s.current.value); s.State.IsNull() {
		s.resource.Stored, s.current = Stored{}, instance{value: s.null()}
		return
	}
	v, err := s.State.Cty()
	s.must(err)
	attributes, err := ctyjson.Marshal(v, s.schema.ImpliedType())
	s.must(err)
	s.resource.Stored = Stored{s.version, string(attributes), s.current.private, s.current.tainted, s.current.identity}
}

func (s *session) validate(config tree.Value) {
	resp := call(s.work, s.server.ValidateResourceTypeConfig, &tfprotov5.ValidateResourceTypeConfigRequest{
		TypeName: s.resource.typeName, Config: s.encode(config),
		ClientCapabilities: &tfprotov5.ValidateResourceTypeConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})
	s.report(resp.Diagnostics)
}

func (s *session) plan(c config) {
	config := c.evaluate(s.work, unknown)
	s.validate(config)
	s.load()
	var action Action
	var planned tree.Value
	if !s.current.tainted {
		action, planned, _ = s.planChange(c, config, s.current.value)
	}
	if action == Replace || s.current.tainted {
		action = Replace
		_, planned, _ = s.planChange(c, config, s.null())
	}
	s.Action, s.Planned = action, value.Value(planned)
}

func (s *session) planChange(c config, config, prior tree.Value) (Action, tree.Value, *tfprotov5.PlanResourceChangeResponse) {
	root := members.Root(s.schema)
	if config = c.ignoring(config, prior); c.ignoreAll {
		config = without(root, config, func(m types.Member) bool { return m.Computed && !m.Optional })
	}
	req := &tfprotov5.PlanResourceChangeRequest{
		TypeName: s.resource.typeName, Config: s.encode(config), PriorState: s.encode(prior),
		ProposedNewState: s.encode(propose(root, config, prior)),
	}
	if prior.State() == tree.Known {
		req.PriorPrivate, req.PriorIdentity = s.current.private, s.current.identity
	}
	resp := call(s.work, s.server.PlanResourceChange, req)
	s.report(resp.Diagnostics)
	planned := s.decode(resp.PlannedState)
	//lint:ignore SA1019 Terraform reads it too: the defaults of such a provider may undo ignore_changes
	if resp.UnsafeToUseLegacyTypeSystem {
		planned = c.ignoring(planned, prior)
	}
	return actionOf(prior, planned, resp.RequiresReplace), planned, resp
}

func (s *session) destroy() {
	s.apply(s.encode(s.null()), s.null(), s.current.private, s.current.identity)
}

func (s *session) apply(config *tfprotov5.DynamicValue, planned tree.Value, private []byte, identity *tfprotov5.ResourceIdentityData) {
	resp := call(s.work, s.server.ApplyResourceChange, &tfprotov5.ApplyResourceChangeRequest{
		TypeName: s.resource.typeName, Config: config, PriorState: s.encode(s.current.value), PlannedState: s.encode(planned),
		PlannedPrivate: private, PlannedIdentity: identity,
	})
	s.note(resp.Diagnostics)
	failed := s.Err() != nil
	state := s.decode(resp.NewState)
	if !failed || state.State() == tree.Known { // a failure with no state keeps the prior one
		tainted := failed && (s.current.tainted || s.current.value.State() == tree.Null)
		s.current = instance{tree.WithoutUnknowns(state), resp.Private, resp.NewIdentity, tainted}
		s.store()
	}
	s.report(nil)
	if unknowns := tree.Unknowns(state); unknowns != nil {
		s.must(fmt.Errorf("the provider returned an unknown after apply: %w", unknowns.Err()))
	}
}
