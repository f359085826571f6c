package sdktest

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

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
	s.upgrade()
	s.refresh()
	s.Prior, s.State = value.Value(s.current.value), value.Value(s.current.value)
}

// upgrade reads the stored state through the provider, also if its version is current.
func (s *session) upgrade() {
	stored := s.resource.Stored
	if stored.Attributes == "" {
		return
	}
	resp := call(s.work, s.server.UpgradeResourceState, &tfprotov5.UpgradeResourceStateRequest{
		TypeName: s.resource.typeName, Version: stored.SchemaVersion, RawState: &tfprotov5.RawState{JSON: []byte(stored.Attributes)},
	})
	s.report(resp.Diagnostics)
	s.current = instance{s.decode(resp.UpgradedState), stored.Private, stored.identity, stored.Tainted}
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
	s.State = value.Value(s.current.value)
	if s.State.IsNull() {
		s.resource.Stored, s.current = Stored{}, instance{value: s.null()}
		return
	}
	attributes, err := ctyjson.Marshal(s.toCty(s.current.value), s.schema.ImpliedType())
	s.must(err)
	s.resource.Stored = Stored{s.version, string(attributes), s.current.private, s.current.tainted, s.current.identity}
}
