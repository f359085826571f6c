package tofutest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/proto"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// A Resource takes the steps of an sdktest.Resource with the real CLI.
type Resource struct {
	*CLI
	typeName string
	config   string // of the provider
	ty       cty.Type
	body     string
	steps    int
}

// NewResource serves server, whose type names begin with the provider's local name.
func NewResource(t testing.TB, server tfprotov5.ProviderServer, config, typeName string) *Resource {
	t.Helper()
	r := &Resource{CLI: NewCLI(t, ""), typeName: typeName, config: config}
	r.Use(server)
	return r
}

// Use changes the provider, as an upgrade does, and keeps the state.
func (r *Resource) Use(server tfprotov5.ProviderServer) {
	schemas := fixture.Must(server.GetProviderSchema(r.t.Context(), &tfprotov5.GetProviderSchemaRequest{}))
	r.ty = fixture.Must(types.Compile(fixture.Ptr(proto.ToBlock(schemas.ResourceSchemas[r.typeName].Block)))).ImpliedType()
	r.Serve(server)
}

var unknownCall = regexp.MustCompile(`unknown\(([^()]*)\)`)

// Configure writes the configuration, with more beside the resource.
func (r *Resource) Configure(body, more string) {
	r.body = body
	if unknownCall.MatchString(body) {
		// The id of a resource that is replaced in each step is unknown in its plan.
		body = unknownCall.ReplaceAllString(body, `(length(terraform_data.later.id) > 1 ? $1 : null)`)
		more += fmt.Sprintf("\nresource \"terraform_data\" \"later\" { triggers_replace = %d }", r.steps)
	}
	name, _, _ := strings.Cut(r.typeName, "_")
	r.Write("main.tf", fmt.Sprintf("terraform {\nrequired_providers {\n%s = { source = %q }\n}\n}\nprovider %[1]q {\n%[3]s\n}\nresource %q \"it\" {\n%s\n}\n%s\n",
		name, Address, r.config, r.typeName, body, more))
}

func (r *Resource) begin(verb, body string) *sdktest.Step {
	r.steps++
	r.Configure(body, "")
	return &sdktest.Step{Name: fmt.Sprintf("step %d (%s %s)", r.steps, verb, r.typeName)}
}

// Plan is sdktest's Plan.
func (r *Resource) Plan(body string) sdktest.Step {
	step := r.begin("plan", body)
	r.plan(step)
	return *step
}

// Apply is sdktest's Apply.
func (r *Resource) Apply(body string) sdktest.Step { return r.apply(r.begin("apply", body)) }

// Destroy is sdktest's Destroy.
func (r *Resource) Destroy() sdktest.Step { return r.apply(r.begin("destroy", r.body), "-destroy") }

// Refresh is sdktest's Refresh.
func (r *Resource) Refresh() sdktest.Step {
	step := r.begin("refresh", r.body)
	r.run(step, "apply", "-refresh-only", "-auto-approve")
	step.State = r.State()
	return *step
}

// Import is sdktest's Import.
func (r *Resource) Import(id string) sdktest.Step {
	step := r.begin("import", r.body)
	_ = os.Remove(filepath.Join(r.Dir, "terraform.tfstate")) // there may be none
	if _, stderr, code := r.Run("import", "-no-color", r.typeName+".it", id); code != 0 {
		step.Diagnostics = []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: stderr}}
	}
	step.State = r.State()
	return *step
}

func (r *Resource) apply(step *sdktest.Step, flags ...string) sdktest.Step {
	if r.plan(step, flags...) {
		r.run(step, "apply", "plan")
		step.State = r.State()
	}
	return *step
}

func (r *Resource) run(step *sdktest.Step, command string, args ...string) bool {
	stdout, stderr, code := r.Run(append([]string{command, "-json"}, args...)...)
	for line := range strings.Lines(stdout) {
		var message struct {
			Diagnostic *struct{ Severity, Summary, Detail string }
		}
		if json.Unmarshal([]byte(line), &message) != nil || message.Diagnostic == nil {
			continue
		}
		d := &tfprotov5.Diagnostic{Severity: tfprotov5.DiagnosticSeverityWarning, Summary: message.Diagnostic.Summary, Detail: message.Diagnostic.Detail}
		if message.Diagnostic.Severity == "error" {
			d.Severity = tfprotov5.DiagnosticSeverityError
		}
		step.Diagnostics = append(step.Diagnostics, d)
	}
	if code != 0 && step.Err() == nil {
		r.t.Fatalf("%s: exit code %d\n%s%s", step.Name, code, stdout, stderr)
	}
	return code == 0
}

var actions = map[string]sdktest.Action{
	"no-op": sdktest.None, "create": sdktest.Create, "update": sdktest.Update, "delete create": sdktest.Replace, "delete": sdktest.Delete,
}

func (r *Resource) plan(step *sdktest.Step, flags ...string) bool {
	if !r.run(step, "plan", append(flags, "-out=plan")...) {
		return false
	}
	var plan struct {
		Changes []struct {
			Type   string
			Change struct {
				Actions       []string
				Before, After json.RawMessage
				AfterUnknown  any `json:"after_unknown"`
			}
		} `json:"resource_changes"`
	}
	fixture.Must(0, json.Unmarshal([]byte(r.Must("show", "-json", "plan")), &plan))
	for _, c := range plan.Changes {
		if c.Type == r.typeName {
			step.Action = actions[strings.Join(c.Change.Actions, " ")]
			step.Prior, step.Planned = r.decode(c.Change.Before, nil), r.decode(c.Change.After, c.Change.AfterUnknown)
			step.State = step.Prior
		}
	}
	return true
}

func (r *Resource) decode(data []byte, unknown any) value.Value {
	return value.FromCty(fixture.FromPlanJSON(fixture.ParseJSON(data), unknown, r.ty))
}

// State reads the resource from the state file.
func (r *Resource) State() value.Value {
	var state struct {
		Resources []struct {
			Mode, Type string
			Instances  []struct{ Attributes json.RawMessage }
		}
	}
	if data, err := os.ReadFile(filepath.Join(r.Dir, "terraform.tfstate")); err == nil {
		fixture.Must(0, json.Unmarshal(data, &state))
	}
	for _, stored := range state.Resources {
		if stored.Mode == "managed" && stored.Type == r.typeName && len(stored.Instances) > 0 {
			return r.decode(stored.Instances[0].Attributes, nil)
		}
	}
	return value.FromCty(cty.NullVal(r.ty))
}
