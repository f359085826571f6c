package sdktest

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/tree"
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
	planned   *config // the last configuration whose plan succeeded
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
		first := s.plan(c)
		s.store()
		if s.Action == Replace {
			s.delete(first)
		}
		if s.Action == None {
			return
		}
		config := c.evaluate(s.work, known)
		if final := s.planAgain(c.ignored, config, first); final.action != None {
			s.apply(config, final)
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
		s.refresh()
		if s.current.value.State() == tree.Null {
			s.must(errors.New("cannot import an object that does not exist"))
		}
		s.store()
	})
}

// Destroy refreshes and deletes the resource. Terraform first plans the
// configuration, and so does Destroy: the last one whose plan succeeded, if any.
func (r *Resource) Destroy() Step {
	return r.step("destroy", func(s *session) {
		s.load()
		if c := r.planned; c != nil && r.Stored.Attributes != "" {
			s.planWhole(c.ignored, c.evaluate(s.work, known))
		}
		s.Planned = value.Value(s.null())
		s.store()
		s.upgrade() // the deletion is planned from the state that the first plan left
		if s.current.value.State() != tree.Null {
			deletion := s.planDelete()
			s.Action = Delete
			s.delete(deletion)
		}
	})
}
